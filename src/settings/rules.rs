//! `skill-rules.json`, which other hooks made common: each skill's triggers on prompts and on files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ElementTuning, Layer, Written};
use crate::base::config::{Node, Shape, Syntax, decode_at};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{Boundary, Stamp};
use crate::base::paths;
use crate::base::spelling::{did_you_mean, same_key};
use crate::catalog::{Element, Kind, Source};
use crate::host::Environment;

const FILE_NAME: &str = "skill-rules.json";
/// Real files are tens of kilobytes.
const MAX_FILE_BYTES: u64 = 4 << 20;
const TRIGGERS: &str = "promptTriggers";
const FILE_TRIGGER_KEYS: [&str; 4] =
    ["pathPatterns", "pathExclusions", "contentPatterns", "createOnly"];
const TRIGGER_KEYS: [&str; 2] = ["keywords", "intentPatterns"];

/// Decides only who is named when more is triggered than can be shown. The highest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    /// From `skillcue.toml`, which is the user's own word.
    Personal,
    Critical,
    High,
    Medium,
    Low,
}

/// One skill's `fileTriggers`, with its `enforcement` and `skipConditions`.
pub struct FileTriggers {
    pub name: Written,
    pub paths: Vec<Written>,
    pub exclusions: Vec<Written>,
    pub contents: Vec<Written>,
    pub skip_markers: Vec<Written>,
    pub skip_variable: Option<String>,
    pub only_new_files: bool,
    pub blocks: bool,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Enforcement {
    Suggest,
    Warn,
    Block,
}

#[derive(Default)]
pub struct RuleFiles {
    pub file_triggers: Vec<FileTriggers>,
    pub entries: Vec<(ElementTuning, Priority)>,
    /// One for each file that could not be used.
    pub faults: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub watched: Vec<(PathBuf, Stamp)>,
}

pub fn load(environment: &Environment, elements: &[Option<Element>]) -> RuleFiles {
    let mut files = RuleFiles::default();
    let mut seen = HashSet::new();
    for (folder, layer) in folders(environment, elements) {
        let path = folder.join(FILE_NAME);
        if seen.insert(paths::real_or_given(&path)) {
            files.watched.push((path.clone(), Stamp::of(&path)));
            if let Err(fault) = files.read(&path, layer, &environment.boundary()) {
                files.faults.push(fault);
            }
        }
    }
    files
}

/// Beside the user's skills and the project's, which may be in a parent of the launch directory.
/// `hooks/` is where the dialect that is not read lives, so that it can be pointed out.
fn folders(environment: &Environment, elements: &[Option<Element>]) -> Vec<(PathBuf, Layer)> {
    let own = ["skills", "hooks"].map(|name| environment.project_claude_dir().join(name));
    let skills = elements.iter().flatten();
    let skills = skills.filter(|it| it.kind == Kind::Skill && it.source == Source::Project);
    let parents = skills.filter_map(|skill| Some(skill.path.ancestors().nth(2)?.to_owned()));
    let mut folders = vec![(environment.claude_dir.join("skills"), Layer::User)];
    folders.extend(own.into_iter().chain(parents).map(|folder| (folder, Layer::Project)));
    folders.dedup();
    folders
}

impl RuleFiles {
    fn read(&mut self, path: &Path, layer: Layer, boundary: &Boundary) -> Result<(), Diagnostic> {
        let text = boundary.read(path, MAX_FILE_BYTES)?.unwrap_or_default();
        if text.trim().is_empty() {
            return Ok(());
        }
        let root = Syntax::Json.parse(&text, Place::file(path))?;
        let skills = root.get("skills").filter(|skills| skills.is_map());
        let skills = skills.ok_or_else(|| Diagnostic::new(path, "skills must be an object"))?;
        let has = |key| skills.entries().iter().any(|(_, skill)| field(skill, key).is_some());
        if has("triggers") && !has(TRIGGERS) {
            let message = format!(
                "skipped: this is the dialect with triggers and scoring; only {TRIGGERS} is read"
            );
            self.warnings.push(Diagnostic::new(path, message));
            return Ok(());
        }
        for (name, skill) in skills.entries() {
            self.read_skill(layer.one(name.clone()), skill);
        }
        Ok(())
    }

    /// Other hooks read this file too, so a fault costs only the value that has it.
    fn read_skill(&mut self, name: Written, skill: &Node) {
        let triggers = field(skill, TRIGGERS);
        if !skill.is_map() || triggers.is_some_and(|it| !it.is_map()) {
            let message = format!("skipped {}: it and its {TRIGGERS} must be objects", name.text);
            return self.warnings.push(name.problem(message));
        }
        if let Some(triggers) = field(skill, "fileTriggers") {
            self.read_file_triggers(name.clone(), triggers, skill);
        }
        let Some(triggers) = triggers else { return };
        self.check_keys(triggers, &TRIGGER_KEYS);
        let [keywords, patterns] = TRIGGER_KEYS.map(|key| self.texts(&name, key, triggers));
        let priority = self.value(&name, "priority", skill).unwrap_or(Priority::Medium);
        let (negative_keywords, examples, negative_examples) = Default::default();
        let tuning = ElementTuning {
            name,
            keywords,
            negative_keywords,
            patterns,
            examples,
            negative_examples,
            boost: None,
        };
        self.entries.push((tuning, priority));
    }

    fn read_file_triggers(&mut self, name: Written, triggers: &Node, skill: &Node) {
        if !triggers.is_map() {
            let message =
                format!("skipped the fileTriggers of {}: they must be an object", name.text);
            return self.warnings.push(triggers.place.problem(message));
        }
        self.check_keys(triggers, &FILE_TRIGGER_KEYS);
        let [paths, exclusions, contents, only_new_files] = FILE_TRIGGER_KEYS;
        let skip = field(skill, "skipConditions");
        let rule = FileTriggers {
            paths: self.texts(&name, paths, triggers),
            exclusions: self.texts(&name, exclusions, triggers),
            contents: self.texts(&name, contents, triggers),
            only_new_files: self.value(&name, only_new_files, triggers).unwrap_or(false),
            skip_markers: skip.map(|it| self.texts(&name, "fileMarkers", it)).unwrap_or_default(),
            skip_variable: skip.and_then(|it| self.value(&name, "envOverride", it)),
            blocks: self.value(&name, "enforcement", skill) == Some(Enforcement::Block),
            name,
        };
        self.file_triggers.push(rule);
    }

    fn check_keys(&mut self, object: &Node, known: &[&str]) {
        for (key, _) in object.entries() {
            if !known.iter().any(|known| same_key(known, key)) {
                let guess = did_you_mean(key, known.iter().copied());
                self.warnings.push(key.place.problem(format!("unknown key {}{guess}", key.value)));
            }
        }
    }

    fn value<T: DeserializeOwned>(&mut self, of: &Written, key: &str, object: &Node) -> Option<T> {
        let decoded = decode_at(field(object, key)?, &format!("{}.{key}", of.text));
        decoded.map_err(|problem| self.warnings.push(problem)).ok().map(|it| it.value)
    }

    fn texts(&mut self, of: &Written, key: &str, object: &Node) -> Vec<Written> {
        let items = || object.get(key).into_iter().flat_map(Node::items);
        if items().any(|item| item.text().is_none()) {
            let message = format!("skipped those {key} of {} that are not in quotes", of.text);
            self.warnings.push(of.problem(message));
        }
        of.layer.all(items().filter_map(Node::text))
    }
}

/// A null counts as absent.
fn field<'a>(object: &'a Node, key: &str) -> Option<&'a Node> {
    object.get(key).filter(|node| !matches!(node.shape, Shape::Null))
}

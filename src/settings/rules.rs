//! `skill-rules.json`, which other prompt hooks made common. Only each skill's `promptTriggers` and
//! `priority` are read: skillcue never blocks a prompt, and watches no files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{ElementTuning, Layer, Written};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Stamp, read_optional_text};
use crate::base::paths;
use crate::base::spelling::did_you_mean;
use crate::catalog::{Element, Kind, Source};
use crate::host::Environment;

const FILE_NAME: &str = "skill-rules.json";
/// Real files are tens of kilobytes.
const MAX_FILE_BYTES: u64 = 4 << 20;
const TRIGGERS: &str = "promptTriggers";
const TRIGGER_KEYS: [&str; 2] = ["keywords", "intentPatterns"];
const PRIORITIES: [(&str, Priority); 4] = [
    ("critical", Priority::Critical),
    ("high", Priority::High),
    ("medium", Priority::Medium),
    ("low", Priority::Low),
];

/// Decides only who is named when more is triggered than can be shown. The highest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Priority {
    /// From `skillcue.toml`, which is the user's own word.
    Personal,
    Critical,
    High,
    Medium,
    Low,
}

#[derive(Default)]
pub struct RuleFiles {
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
            if let Err(fault) = files.read(&path, layer) {
                files.faults.push(fault);
            }
        }
    }
    files
}

/// Beside the user's skills and the project's, which may be in a parent of the launch directory.
/// `hooks/` is where the dialect that is not read lives, so that it can be pointed out.
fn folders(environment: &Environment, elements: &[Option<Element>]) -> Vec<(PathBuf, Layer)> {
    let own = ["skills", "hooks"].map(|name| environment.project.join(".claude").join(name));
    let skills = elements.iter().flatten();
    let skills = skills.filter(|it| it.kind == Kind::Skill && it.source == Source::Project);
    let parents = skills.filter_map(|skill| Some(skill.path.ancestors().nth(2)?.to_owned()));
    let mut folders = vec![(environment.claude_dir.join("skills"), Layer::User)];
    folders.extend(own.into_iter().chain(parents).map(|folder| (folder, Layer::Project)));
    folders.dedup();
    folders
}

impl RuleFiles {
    fn read(&mut self, path: &Path, layer: Layer) -> Result<(), Diagnostic> {
        let text = read_optional_text(path, MAX_FILE_BYTES)?.unwrap_or_default();
        if text.trim().is_empty() {
            return Ok(());
        }
        let root: Value = serde_json::from_str(&text).map_err(|error| {
            Diagnostic::new(path, format!("not valid JSON: {error}")).at_line(error.line() as u32)
        })?;
        let skills = field(&root, "skills").as_object();
        let skills = skills.ok_or_else(|| Diagnostic::new(path, "skills must be an object"))?;
        let has = |key| skills.values().any(|skill| !field(skill, key).is_null());
        if has("triggers") && !has(TRIGGERS) {
            let message = format!(
                "skipped: this is the dialect with triggers and scoring; only {TRIGGERS} is read"
            );
            self.warnings.push(Diagnostic::new(path, message));
            return Ok(());
        }
        let mut file = File { path, layer, text: &text, warnings: &mut self.warnings };
        self.entries.extend(skills.iter().filter_map(|(name, skill)| file.entry(name, skill)));
        Ok(())
    }
}

struct File<'a> {
    path: &'a Path,
    layer: Layer,
    text: &'a str,
    warnings: &'a mut Vec<Diagnostic>,
}

impl File<'_> {
    fn entry(&mut self, name: &str, skill: &Value) -> Option<(ElementTuning, Priority)> {
        let name = self.written(name);
        let triggers = field(skill, TRIGGERS);
        if !skill.is_object() || !(triggers.is_object() || triggers.is_null()) {
            let message = format!("skipped {}: it and its {TRIGGERS} must be objects", name.text);
            self.warnings.push(name.problem(message));
            return None;
        }
        for key in triggers.as_object()?.keys() {
            if !TRIGGER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                let guess = did_you_mean(key, TRIGGER_KEYS);
                self.warnings.push(self.written(key).problem(format!("unknown key {key}{guess}")));
            }
        }
        let [keywords, patterns] = TRIGGER_KEYS.map(|key| self.texts(&name, key, triggers));
        let priority = self.priority(&name, field(skill, "priority"));
        let negative_keywords = Vec::new();
        Some((ElementTuning { name, keywords, negative_keywords, patterns, boost: None }, priority))
    }

    fn priority(&mut self, of: &Written, value: &Value) -> Priority {
        let word = value.as_str().unwrap_or_default().trim();
        let known = PRIORITIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        if known.is_none() && !value.is_null() {
            let message =
                format!("the priority of {} must be critical, high, medium or low", of.text);
            self.warnings.push(of.problem(message));
        }
        known.map_or(Priority::Medium, |&(_, priority)| priority)
    }

    /// One text by itself is a list of one. Blank ones are left out.
    fn texts(&mut self, of: &Written, key: &str, triggers: &Value) -> Vec<Written> {
        let value = field(triggers, key);
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        if items.iter().any(|item| !item.is_string() && !item.is_null()) {
            let message = format!("skipped those {key} of {} that are not in quotes", of.text);
            self.warnings.push(of.problem(message));
        }
        let texts = items.iter().filter_map(Value::as_str).filter(|it| !it.trim().is_empty());
        texts.map(|text| self.written(text)).collect()
    }

    /// The parser keeps no positions, so the line is that of the text's first appearance.
    fn written(&self, text: &str) -> Written {
        let offset = self.text.find(&Value::from(text).to_string());
        let line = offset.map(|at| self.text[..at].matches('\n').count() as u32 + 1);
        Written { text: text.to_owned(), layer: self.layer, path: self.path.to_owned(), line }
    }
}

/// In any letter case. Null if it is absent.
fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    let mut members = object.as_object().into_iter().flatten();
    members
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
        .map_or(&Value::Null, |(_, value)| value)
}

//! Reading what goes into the prompt.

use std::path::{Path, PathBuf};

use super::choose::{self, Criteria};
use super::markers::without_region;
use super::part::Material;
use super::{Level, Part, PartKind};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::read_text;
use crate::base::inert;
use crate::base::paths;
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{Kind, MAX_FILE_BYTES, Source};
use crate::host::{Environment, instructions};
use crate::index::{self, Index, Inventory, Item};
use crate::tech::stack::Stack;

/// By convention the rules that nothing overrides, so it needs no marking.
const CONSTITUTION: &str = "constitution.md";
/// The specification's limit on a description.
const MAX_DESCRIPTION_CHARS: usize = 1_024;

pub struct Request<'a> {
    pub environment: &'a Environment,
    pub index: &'a Index,
    pub inventory: &'a Inventory,
    pub criteria: Criteria<'a>,
    /// The fullest forms that rules and skills may take.
    pub rule_level: Level,
    pub skill_level: Level,
    /// Whether the user marked this name as always included.
    pub is_required: &'a dyn Fn(&str) -> bool,
    /// The names on the command line. Unlike settings, a clone cannot bring them.
    pub trusted: &'a [String],
    /// The file that the text goes into, which must not be fed back into itself.
    pub destination: Option<&'a Path>,
}

#[derive(Default)]
pub struct Gathered {
    /// In the order of the text.
    pub parts: Vec<Part>,
    /// Files that could not be used, and were not required.
    pub warnings: Vec<Diagnostic>,
    /// A required file that could not be used.
    pub fault: Option<Diagnostic>,
}

pub fn gather(request: &Request) -> Result<Gathered, index::Error> {
    let Request { environment, index, inventory, criteria, is_required, .. } = request;
    let seen = request.destination.and_then(|path| paths::real(path).ok()).into_iter().collect();
    let mut gatherer = Gatherer { request, seen, gathered: Gathered::default() };

    for folder in [&environment.claude_dir, &environment.project_claude_dir()] {
        let constitution = folder.join(CONSTITUTION);
        if constitution.exists() {
            gatherer.add(PartKind::Rule, "constitution", &constitution, String::new(), true);
        }
    }
    for path in instructions::shared(environment) {
        let name = gatherer.location(&path);
        gatherer.add(PartKind::Rule, &name, &path, String::new(), is_required(&name));
    }
    let stack = Stack::of(index.stack());
    let mut rules: Vec<&Item> = inventory.of_kind(Kind::Rule).collect();
    rules.retain(|rule| is_required(rule.name()) || !choose::is_foreign(rule, &stack));
    rules
        .sort_by_key(|rule| (rule.element.source != Source::Project, !rule.facts.paths.is_empty()));
    let own = rules.partition_point(|rule| rule.element.source == Source::Project);

    rules[..own].iter().for_each(|rule| gatherer.add_item(rule));
    // The hook leaves a bare stack unsaid, but this prompt's reader may not see the project's files.
    let stack = Some(index.stack()).filter(|it| !it.is_empty());
    let briefing =
        index.briefing()?.for_model.or(stack.map(|it| format!("Stack: {}.", it.join(", "))));
    gatherer.gathered.parts.extend(briefing.as_deref().map(toolbox));
    rules[own..].iter().for_each(|rule| gatherer.add_item(rule));

    let others = inventory.of_kind(Kind::Skill).chain(inventory.of_kind(Kind::Agent));
    others.filter(|item| is_required(item.name())).for_each(|item| gatherer.add_item(item));
    choose::skills(index, inventory, criteria)?
        .into_iter()
        .for_each(|item| gatherer.add_item(item));
    Ok(gatherer.gathered)
}

/// The briefing has one topic a line, after words of introduction that suit only the hook.
fn toolbox(briefing: &str) -> Part {
    let topics = briefing.find("Stack:").map_or(briefing, |at| &briefing[at..]);
    Part::toolbox(&topics.lines().collect::<Vec<_>>())
}

struct Gatherer<'a> {
    request: &'a Request<'a>,
    /// Real paths: `CLAUDE.md` is often a link to `AGENTS.md`.
    seen: Vec<PathBuf>,
    gathered: Gathered,
}

impl Gatherer<'_> {
    fn add_item(&mut self, item: &Item) {
        let (kind, when_to_use) = match (item.element.kind, &item.facts.paths[..]) {
            (Kind::Rule, []) => (PartKind::Rule, String::new()),
            (Kind::Rule, paths) => {
                (PartKind::Rule, format!("For files that match {}", paths.join(", ")))
            }
            _ => (PartKind::Skill, item.facts.full_description()),
        };
        let is_required = (self.request.is_required)(item.name());
        self.add(kind, item.name(), &item.element.path, when_to_use, is_required);
    }

    fn add(
        &mut self,
        kind: PartKind,
        name: &str,
        path: &Path,
        when_to_use: String,
        is_required: bool,
    ) {
        let real = paths::real_or_given(path);
        if self.seen.contains(&real) {
            return;
        }
        let body = self.check_link(name, path).and_then(|()| body_of(path));
        self.seen.push(real);
        let body = match body {
            Ok(body) if kind == PartKind::Rule && body.trim().is_empty() => return,
            Ok(body) => body,
            Err(fault) if is_required => return self.gathered.fault = Some(fault),
            Err(warning) => return self.gathered.warnings.push(warning),
        };
        let when_to_use =
            inert::line(&when_to_use, if is_required { usize::MAX } else { MAX_DESCRIPTION_CHARS });
        let material =
            Material { name: name.into(), location: self.location(path), when_to_use, body };
        self.gathered.parts.push(match kind {
            _ if is_required => Part::required(kind, &material),
            PartKind::Skill => Part::skill(&material, self.request.skill_level),
            _ => Part::rule(&material, self.request.rule_level),
        });
    }

    /// Even a `SKILL.md`, which the host would load, may be private, and the text may be committed.
    fn check_link(&self, name: &str, path: &Path) -> Result<(), Diagnostic> {
        let is_trusted = self.request.trusted.iter().any(|it| it == name);
        if is_trusted || self.request.environment.boundary().check(path).is_ok() {
            return Ok(());
        }
        let advice = format!("pass --always {name} if you trust it");
        Err(Diagnostic::new(path, format!("a link out of the repository is not read; {advice}")))
    }

    /// Short, and free of the user's name: the text may well be committed.
    fn location(&self, path: &Path) -> String {
        let Environment { project, home, .. } = self.request.environment;
        let from_home = || Some(Path::new("~").join(path.strip_prefix(home.as_ref()?).ok()?));
        let from_parent = || {
            let is_own =
                |folder: &&Path| home.as_ref().is_none_or(|home| !home.starts_with(folder));
            let mut parents = project.ancestors().take_while(is_own).enumerate();
            parents.find_map(|(levels, parent)| {
                Some(Path::new(&"../".repeat(levels)).join(path.strip_prefix(parent).ok()?))
            })
        };
        let short = from_parent().or_else(from_home).unwrap_or_else(|| path.to_owned());
        inert::escaped(&paths::with_slashes(&short))
    }
}

/// A header that does not parse may be text between two rules, so only a sound one is dropped.
fn body_of(path: &Path) -> Result<String, Diagnostic> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    let header = Frontmatter::parse(&text);
    let body = if header.is_dropped() { &text } else { header.body };
    // A stray marker in a file that is only read does no harm.
    Ok(without_region(path, body).unwrap_or_else(|_| body.to_owned()))
}

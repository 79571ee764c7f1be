//! Reading one element's file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::frontmatter::{self, Cause, Dialect, Frontmatter, SyntaxError};
use super::{ElementFile, Kind, Naming, Source, StandardNaming};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Text;
use crate::base::{inert, json, name};

/// Claude Code skips larger files.
pub const MAX_FILE_BYTES: u64 = 1_000_000;
/// Room for the longest real descriptions, agents' with worked examples in them.
const MAX_FIELD_CHARS: usize = 4_000;
/// A body's first line is often a whole paragraph, and stands in for a description only.
const MAX_FALLBACK_CHARS: usize = 200;
const KEYWORD_KEYS: [&str; 4] = ["keywords", "tags", "triggers", "trigger-keywords"];
/// Room for the longest real lists, and too little to drown a description.
const MAX_KEYWORDS: usize = 48;
const MAX_KEYWORD_CHARS: usize = 120;
const OUTSIDE: &str = "it is a link that leads outside the project";

#[derive(Debug, Default)]
pub struct Parsed {
    pub facts: Facts,
    /// The Markdown after the frontmatter.
    pub body: String,
}

/// What one file says. It knows no project, so a corpus can cache it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The invocable name. Absent if the host skips the file, or the name is not safe to show.
    pub name: Option<String>,
    /// Other names that the host accepts.
    pub aliases: Vec<String>,
    /// One line.
    pub description: String,
    /// One line, empty if the file has none.
    pub when_to_use: String,
    /// What the author declares as `triggers`, `keywords` and `tags`, each once.
    pub keywords: Vec<String>,
    /// `disable-model-invocation: true`.
    pub hidden_from_model: bool,
    /// `user-invocable: false`.
    pub hidden_from_user: bool,
    /// The host loads the element only after reading a file that matches one of these.
    pub paths: Vec<String>,
    /// The globs of the files that a skill is for, whether or not the host honours them.
    pub claimed_paths: Vec<String>,
    /// Regexes for the shell commands that it is for.
    pub claimed_commands: Vec<String>,
    /// An agent's tools. Absent means all.
    pub tools: Option<Vec<String>>,
    /// An agent's `disallowedTools`.
    pub denied_tools: Vec<String>,
    /// The skills that an agent preloads.
    pub skills: Vec<String>,
    /// The `metadata` mapping, with lists joined by commas.
    pub metadata: BTreeMap<String, String>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Whom a skill's author meant to start it. The user's settings do not change that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SkillKind {
    /// The user alone.
    Task,
    Hybrid,
    /// The model alone.
    Knowledge,
}

impl SkillKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Hybrid => "hybrid",
            Self::Knowledge => "knowledge",
        }
    }
}

impl Facts {
    pub fn skill_kind(&self) -> SkillKind {
        match (self.hidden_from_model, self.hidden_from_user) {
            (true, _) => SkillKind::Task,
            (false, false) => SkillKind::Hybrid,
            (false, true) => SkillKind::Knowledge,
        }
    }

    /// Whether an agent may call the tool. A rule such as `Skill(x)` grants it, and `Task` is the
    /// earlier name of `Agent`.
    pub fn has_tool(&self, tool: &str) -> bool {
        let is_it = |name: &str| name == tool || (name == "Task" && tool == "Agent");
        let grants =
            |rules: &String| rules.split([' ', '(']).any(|name| name == "*" || is_it(name));
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(grants))
            && !self.denied_tools.iter().any(|names| names.split(' ').any(is_it))
    }

    /// All that the author wrote about when the element applies.
    pub fn full_description(&self) -> String {
        format!("{} {}", self.description, self.when_to_use).trim().to_owned()
    }

    /// What the ranker takes for the description. Each keyword is a sentence of its own, so that none
    /// is read as a part of its neighbour, or of a last sentence on what the element is not for.
    pub fn ranked_description(&self) -> String {
        let mut text = self.full_description();
        for keyword in &self.keywords {
            text += if text.ends_with('.') { " " } else { ". " };
            text += keyword;
        }
        text
    }
}

/// Never fails: a file that cannot be used has no name, and a diagnostic says why.
pub fn parse(file: &ElementFile) -> Parsed {
    let interpreted = Text::read(&file.path, MAX_FILE_BYTES).and_then(|text| {
        if file.naming.dialect() == Some(Dialect::Codex) && !text.is_plain_utf8() {
            return Err(Diagnostic::new(
                &file.path,
                "the host reads only UTF-8 without a byte-order mark",
            ));
        }
        let unreadable = text.is_utf16().then_some(SyntaxError { line: 1, cause: Cause::Utf16 });
        interpret(file, text.into_string(), unreadable)
    });
    match interpreted {
        Ok(parsed) if file.is_outside => without_text(file, parsed.facts),
        Err(_) if file.is_outside => skipped(Diagnostic::new(&file.path, OUTSIDE)),
        interpreted => interpreted.unwrap_or_else(skipped),
    }
}

/// The host loads such a file, so it keeps its name and what decides who may invoke it.
fn without_text(file: &ElementFile, facts: Facts) -> Parsed {
    let Facts { name, hidden_from_model, hidden_from_user, paths, tools, .. } = facts;
    let message = format!("{OUTSIDE}, so only its name is indexed");
    let diagnostics = vec![Diagnostic::new(&file.path, message)];
    let facts = Facts {
        name,
        hidden_from_model,
        hidden_from_user,
        paths,
        tools,
        diagnostics,
        ..Facts::default()
    };
    Parsed { facts, body: String::new() }
}

/// Like [`parse`], for a file whose text is in memory already.
pub fn parse_text(file: &ElementFile, text: String) -> Parsed {
    interpret(file, text, None).unwrap_or_else(skipped)
}

fn skipped(diagnostic: Diagnostic) -> Parsed {
    let message = format!("skipped: {}", diagnostic.message);
    let diagnostics = vec![Diagnostic { message, ..diagnostic }];
    Parsed { facts: Facts { diagnostics, ..Facts::default() }, body: String::new() }
}

/// `unreadable` is what keeps the host from the header, however sound its text is.
fn interpret(
    file: &ElementFile,
    mut text: String,
    unreadable: Option<SyntaxError>,
) -> Result<Parsed, Diagnostic> {
    let mut header = match file.naming.dialect() {
        Some(dialect) => dialect.parse(&text),
        None => Frontmatter::parse(&text),
    };
    header.fault = unreadable.or(header.fault.take());

    // A dropped header still says best what the element is for. It decides nothing else.
    let line = |key| Some(inert::line(&inert::lines(&header.text(key)?), MAX_FIELD_CHARS));
    let (description, when_to_use) = (line("description"), line("when_to_use"));
    if header.is_dropped() {
        header.fields.clear();
    }

    let (name, aliases) = names(file, &header)?;
    let facts = Facts {
        name: Some(name),
        aliases,
        diagnostics: warning(file, &header).into_iter().collect(),
        description: description.unwrap_or_else(|| first_line(header.body)),
        when_to_use: when_to_use.unwrap_or_default(),
        keywords: keywords(&header),
        hidden_from_model: header.flag("disable-model-invocation") == Some(true),
        hidden_from_user: header.flag("user-invocable") == Some(false),
        paths: gating_paths(file, &header),
        claimed_paths: claimed_paths(&header),
        claimed_commands: patterns(&header, "bashPatterns"),
        tools: header.list("tools"),
        denied_tools: header.list("disallowedTools").unwrap_or_default(),
        skills: header.list("skills").unwrap_or_default(),
        metadata: metadata(&header),
    };
    text.drain(..text.len() - header.body.len());
    Ok(Parsed { facts, body: text })
}

/// The invocable name and the aliases.
fn names(file: &ElementFile, header: &Frontmatter) -> Result<(String, Vec<String>), Diagnostic> {
    let declared = header.text("name");
    let mut aliases = Vec::new();
    let name = match &file.naming {
        Naming::Path(name) => name.clone(),
        Naming::PathWithAlias { name, prefix } => {
            aliases.extend(declared.iter().map(|alias| format!("{prefix}{alias}")));
            aliases.extend(declared.filter(|_| !prefix.is_empty()));
            aliases.retain(|alias| alias != name && name::is_safe(alias));
            name.clone()
        }
        Naming::Frontmatter { prefix, fallback } => {
            format!("{prefix}{}", declared.as_ref().unwrap_or(fallback))
        }
        Naming::FrontmatterOnly => match required_name(file, header, None)? {
            name if name::prefix(&name).is_some() => {
                let message = "the name has a colon, which only plugins may use";
                return Err(field_problem(file, header, "name", message));
            }
            name => name,
        },
        Naming::Standard(naming) => standard_name(file, header, naming)?,
    };
    if !name::is_safe(&name) {
        let name = inert::line(&inert::escaped(&name), MAX_FALLBACK_CHARS);
        let message = format!("the name \"{name}\" cannot be shown safely; rename it");
        return Err(Diagnostic::new(&file.path, message));
    }
    Ok((name, aliases))
}

/// The name under a host that follows the Agent Skills standard, if the file keeps to its limits.
fn standard_name(
    file: &ElementFile,
    header: &Frontmatter,
    naming: &StandardNaming,
) -> Result<String, Diagnostic> {
    let name = required_name(file, header, naming.fallback.as_deref())?;
    let description = header.text("description").unwrap_or_default();
    for (key, text, max) in [
        ("name", &name, naming.max_chars),
        ("description", &description, naming.max_description_chars),
    ] {
        if let Some(max) = max.filter(|&max| text.chars().count() > max) {
            let message = format!("the {key} is over the host's limit of {max} characters");
            return Err(field_problem(file, header, key, &message));
        }
    }
    if let Some(others) = naming.ascii_with {
        let is_allowed =
            |(at, c): (usize, char)| c.is_ascii_alphanumeric() || at > 0 && others.contains(c);
        if !name.char_indices().all(is_allowed) {
            let message = "the name has a character that the host refuses; use a-z, 0-9 and -";
            return Err(field_problem(file, header, "name", message));
        }
    }
    Ok(format!("{}{}", naming.prefix, name.replace(|c| naming.dashed.contains(c), "-")))
}

/// The name of a file that the host loads only with a description.
fn required_name(
    file: &ElementFile,
    header: &Frontmatter,
    fallback: Option<&str>,
) -> Result<String, Diagnostic> {
    if let Some(fault) = header.fault.as_ref().filter(|_| header.is_dropped()) {
        return Err(Diagnostic::new(&file.path, &fault.cause).at_line(fault.line));
    }
    let missing = |key| field_problem(file, header, key, &format!("the {key} is missing"));
    let name =
        header.text("name").or(fallback.map(str::to_owned)).ok_or_else(|| missing("name"))?;
    if header.text("description").is_none() && file.naming.dialect() != Some(Dialect::Copilot) {
        return Err(missing("description"));
    }
    Ok(name)
}

fn field_problem(file: &ElementFile, header: &Frontmatter, key: &str, message: &str) -> Diagnostic {
    Diagnostic::new(&file.path, message).at_line(header.line_of(key).unwrap_or(1))
}

/// What is wrong with a file that loads all the same.
fn warning(file: &ElementFile, header: &Frontmatter) -> Option<Diagnostic> {
    if let Some(fault) = &header.fault {
        let lost = if header.is_dropped() { "all its fields" } else { "the rest of it" };
        let message = format!("{}, so the host ignores {lost}", fault.cause);
        return Some(Diagnostic::new(&file.path, message).at_line(fault.line));
    }
    (file.kind == Kind::Skill && header.text("description").is_none()).then(|| {
        Diagnostic::new(&file.path, "the description is missing, so the first line stands in")
            .at_line(header.line_of("description").unwrap_or(1))
    })
}

fn first_line(body: &str) -> String {
    let mut lines = body.lines().map(|line| line.trim().trim_start_matches('#').trim_start());
    inert::line(lines.find(|line| !line.is_empty()).unwrap_or_default(), MAX_FALLBACK_CHARS)
}

/// Claude Code honours `paths` only in rules and in skills outside plugins, and `**` gates nothing.
fn gating_paths(file: &ElementFile, header: &Frontmatter) -> Vec<String> {
    let is_honoured = matches!(file.kind, Kind::Skill | Kind::Rule)
        && !matches!(file.source, Source::Plugin(_))
        && !matches!(file.naming, Naming::Standard(_));
    let gates = |paths: &Vec<String>| is_honoured && paths.iter().any(|path| path != "**");
    header.list("paths").filter(gates).unwrap_or_default()
}

fn claimed_paths(header: &Frontmatter) -> Vec<String> {
    let mut paths = header.list("paths").unwrap_or_default();
    paths.extend(patterns(header, "pathPatterns"));
    paths.retain(|path| path != "**");
    paths
}

/// A list at the top or under `metadata`. A single text is not split, since a pattern may hold commas.
fn patterns(header: &Frontmatter, key: &str) -> Vec<String> {
    let value = header.fields.get(key).or_else(|| header.fields.get("metadata")?.get(key));
    let items = value.into_iter().flat_map(json::one_or_more);
    items.filter_map(frontmatter::scalar).filter(|text| !text.trim().is_empty()).collect()
}

/// Some authors group their triggers, as in `triggers: {files: [..], keywords: [..]}`.
fn keywords(header: &Frontmatter) -> Vec<String> {
    let metadata = header.fields.get("metadata").and_then(Value::as_object);
    let mut lists = Vec::new();
    for fields in [Some(&header.fields), metadata].into_iter().flatten() {
        for value in KEYWORD_KEYS.iter().filter_map(|key| fields.get(*key)) {
            lists.push(value.get("keywords").unwrap_or(value));
        }
    }
    let mut keywords: Vec<String> = Vec::new();
    for item in lists.into_iter().filter_map(frontmatter::items).flatten() {
        let keyword = inert::line(&item, MAX_KEYWORD_CHARS);
        let is_new = !keywords.iter().any(|known| known.eq_ignore_ascii_case(&keyword));
        if is_new && keywords.len() < MAX_KEYWORDS {
            keywords.push(keyword);
        }
    }
    keywords
}

fn metadata(header: &Frontmatter) -> BTreeMap<String, String> {
    let as_text = |value: &Value| match value {
        Value::Array(items) => {
            Some(items.iter().filter_map(frontmatter::scalar).collect::<Vec<_>>().join(", "))
        }
        _ => frontmatter::scalar(value),
    };
    let entries = header.fields.get("metadata").and_then(Value::as_object).into_iter().flatten();
    entries
        .filter_map(|(key, value)| {
            Some((key.clone(), inert::line(&as_text(value)?, MAX_FIELD_CHARS)))
        })
        .collect()
}

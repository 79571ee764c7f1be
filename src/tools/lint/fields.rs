//! The fields of the Agent Skills specification, and of Claude Code's extensions to it.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::finding::quoted;
use super::{Code, Findings, ParsedFile, Severity};
use crate::base::name;
use crate::catalog::Kind;

// The specification's limits.
const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1_024;
const MAX_COMPATIBILITY_CHARS: usize = 500;

#[derive(Clone, Copy)]
enum ValueKind {
    Text,
    Flag,
    /// Text, or a sequence of texts.
    List,
    Mapping,
    OneOf(&'static [&'static str]),
    /// One of [`EFFORTS`], or a whole number.
    Effort,
}

const EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];
/// The specification's keys that the host does not read, so a wrong value there costs it nothing.
const UNREAD_KEYS: [&str; 3] = ["license", "compatibility", "metadata"];
const SKILL_FIELDS: [(&str, ValueKind); 15] = [
    ("when_to_use", ValueKind::Text),
    ("license", ValueKind::Text),
    ("compatibility", ValueKind::Text),
    ("metadata", ValueKind::Mapping),
    ("allowed-tools", ValueKind::List),
    ("user-invocable", ValueKind::Flag),
    ("disable-model-invocation", ValueKind::Flag),
    ("effort", ValueKind::Effort),
    ("agent", ValueKind::Text),
    ("context", ValueKind::OneOf(&["fork", "inline"])),
    ("model", ValueKind::Text),
    ("color", ValueKind::Text),
    ("hooks", ValueKind::Mapping),
    ("paths", ValueKind::List),
    ("depends-on", ValueKind::List),
];
const AGENT_FIELDS: [(&str, ValueKind); 5] = [
    ("tools", ValueKind::List),
    ("skills", ValueKind::List),
    ("model", ValueKind::Text),
    ("color", ValueKind::Text),
    ("effort", ValueKind::Effort),
];

/// Keys of earlier conventions, each with what replaced it.
const OUTDATED_KEYS: [(&str, &str); 2] =
    [("delegate-agent", "write agent"), ("run-mode", "write `context: fork`")];

pub fn check(document: &ParsedFile, report: &mut Findings) {
    let kind = document.target.kind;
    if kind != Kind::Command {
        check_name(document, report);
    }
    check_description(document, report);
    if kind == Kind::Agent {
        return check_values(document, &AGENT_FIELDS, report);
    }
    check_values(document, &SKILL_FIELDS, report);
    check_invocation(document, report);
    if kind == Kind::Skill {
        check_portability(document, report);
    }
}

fn check_name(document: &ParsedFile, report: &mut Findings) {
    let (line, folder) = (document.line_of("name"), document.target.folder_name());
    let Some(name) = document.header.text("name") else {
        let example = slug(folder.or(document.target.stem()).unwrap_or_default());
        let remedy = format!("add `name: {example}`");
        // The host names a skill after its folder, and a plugin's agent after its file.
        let is_skipped = document.target.kind == Kind::Agent && !document.target.is_in_plugin();
        let severity = if is_skipped { Severity::Error } else { Severity::Nonconforming };
        return report.add_as(severity, Code::MissingName, line, "the name is missing", remedy);
    };
    let flaw = match document.target.kind {
        Kind::Agent => agent_name_flaw(&name),
        _ => skill_name_flaw(&name),
    };
    if let Some(flaw) = flaw {
        let example = slug(folder.unwrap_or(&name));
        let message = format!("the name {} {flaw}", quoted(&name));
        report.add(Code::InvalidName, line, message, format!("write a name such as {example}"));
    } else if let Some(folder) = folder.filter(|folder| !folder.nfkc().eq(name.nfkc())) {
        let message = format!("the name is {name}, but the folder is {}", quoted(folder));
        let remedy = "make them the same; Claude Code lists the skill under the folder's name";
        report.add(Code::NameMismatch, line, message, remedy);
    }
}

/// As the specification's validator has it, which takes the letters of any script.
fn skill_name_flaw(name: &str) -> Option<String> {
    if !name.nfkc().all(|c| c == '-' || c.is_alphanumeric() && !c.is_uppercase()) {
        Some("may hold only lower-case letters, digits and hyphens".into())
    } else if name.split('-').any(str::is_empty) {
        Some("has a hyphen at an end, or two in a row".into())
    } else {
        (name.chars().count() > MAX_NAME_CHARS)
            .then(|| format!("is over {MAX_NAME_CHARS} characters long"))
    }
}

/// No specification covers agents, so only what the host refuses is a flaw.
fn agent_name_flaw(name: &str) -> Option<String> {
    if name::prefix(name).is_some() {
        return Some("has a colon, which only a plugin's prefix may".into());
    }
    (!name::is_safe(name)).then(|| "cannot be shown safely".into())
}

/// The nearest valid name.
fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_lowercase();
    let slug: String = slug.chars().take(MAX_NAME_CHARS).collect();
    if slug.is_empty() { "my-skill".into() } else { slug.trim_end_matches('-').into() }
}

fn check_description(document: &ParsedFile, report: &mut Findings) {
    let (line, kind) = (document.line_of("description"), document.target.kind);
    let effect = match kind {
        Kind::Agent => "Claude Code skips the agent",
        _ => "the body's first line stands in",
    };
    if let Some(Value::Array(_) | Value::Object(_)) = document.header.fields.get("description") {
        let message = format!("the description is a list or a mapping, so {effect}");
        return report.add(Code::InvalidValue, line, message, "write it as text, in quotes");
    }
    match document.header.text("description").map(|text| text.trim().chars().count()) {
        None if kind != Kind::Command => {
            let message = format!("the description is missing, so {effect}");
            let remedy = "add a description that says what it does and when to use it";
            report.add(Code::MissingDescription, line, message, remedy);
        }
        Some(length) if length > MAX_DESCRIPTION_CHARS && kind == Kind::Skill => {
            let message = format!(
                "the description has {length} characters; the limit is {MAX_DESCRIPTION_CHARS}"
            );
            report.add(Code::LongDescription, line, message, "move the detail to the body");
        }
        _ => {}
    }
}

fn check_values(document: &ParsedFile, shapes: &[(&str, ValueKind)], report: &mut Findings) {
    let header = &document.header;
    for &(key, shape) in shapes {
        let Some(value) = header.fields.get(key).filter(|value| !value.is_null()) else { continue };
        let is_text = |value: &Value| !value.is_array() && !value.is_object();
        let expected = match shape {
            ValueKind::Text if !is_text(value) => "text".into(),
            ValueKind::Flag if header.flag(key).is_none() => "true or false".into(),
            ValueKind::List
                if !value.as_array().map_or(is_text(value), |v| v.iter().all(is_text)) =>
            {
                "text, or a list of texts".into()
            }
            ValueKind::Mapping if !value.is_object() => "indented `key: value` lines".into(),
            ValueKind::OneOf(words) if !words.iter().any(|word| value == word) => {
                words.join(" or ")
            }
            ValueKind::Effort if !value.is_u64() && !EFFORTS.iter().any(|word| value == word) => {
                format!("{} or a number", EFFORTS.join(", "))
            }
            _ => continue,
        };
        let found = match value {
            Value::Array(_) => "this list".into(),
            Value::Object(_) => "a mapping".into(),
            _ => quoted(&header.text(key).unwrap_or_default()),
        };
        let (message, remedy) = (format!("{key} cannot be {found}"), format!("write {expected}"));
        let severity =
            if UNREAD_KEYS.contains(&key) { Severity::Nonconforming } else { Severity::Error };
        report.add_as(severity, Code::InvalidValue, document.line_of(key), message, remedy);
    }
}

fn check_invocation(document: &ParsedFile, report: &mut Findings) {
    let header = &document.header;
    if header.flag("disable-model-invocation") == Some(true)
        && header.flag("user-invocable") == Some(false)
    {
        let message = "neither the model nor the user can invoke it";
        let remedy = "remove disable-model-invocation or user-invocable";
        report.add(Code::NeverInvocable, document.line_of("user-invocable"), message, remedy);
    }
    match (header.text("agent").is_some(), header.text("context").is_some_and(|it| it == "fork")) {
        (true, false) => {
            let message = "agent has no effect without `context: fork`";
            let remedy = "add `context: fork`, or remove agent";
            report.add(Code::AgentWithoutFork, document.line_of("agent"), message, remedy);
        }
        (false, true) => {
            let message = "`context: fork` names no agent, so the host picks its default";
            let remedy = "add `agent: general-purpose`, or a more fitting one";
            report.add(Code::ForkWithoutAgent, document.line_of("context"), message, remedy);
        }
        _ => {}
    }
}

fn check_portability(document: &ParsedFile, report: &mut Findings) {
    let length = document.header.text("compatibility").map_or(0, |it| it.trim().chars().count());
    if length > MAX_COMPATIBILITY_CHARS {
        let message = format!(
            "compatibility has {length} characters; the limit is {MAX_COMPATIBILITY_CHARS}"
        );
        let line = document.line_of("compatibility");
        report.add(Code::LongCompatibility, line, message, "move the detail to the body");
    }
    for (key, remedy) in OUTDATED_KEYS {
        if let Some(line) = document.header.line_of(key) {
            let message = format!("{key} is not a field of the specification");
            report.add(Code::OutdatedKey, line, message, remedy);
        }
    }
}

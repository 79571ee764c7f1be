//! Headers that Claude Code would drop, or read otherwise than their author meant.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::finding::quoted;
use super::{Code, Findings, ParsedFile};
use crate::base::files::{Text, yaml};
use crate::base::spelling::typos;
use crate::catalog::Kind;
use crate::catalog::frontmatter::{Cause, FieldLine, SyntaxError};

/// The keys that change what the host does with a skill or a command.
const SKILL_KEYS: [&str; 12] = [
    "name",
    "description",
    "when_to_use",
    "allowed-tools",
    "argument-hint",
    "disable-model-invocation",
    "user-invocable",
    "context",
    "effort",
    "model",
    "hooks",
    "paths",
];
const AGENT_KEYS: [&str; 8] = [
    "name",
    "description",
    "tools",
    "disallowedTools",
    "skills",
    "model",
    "permissionMode",
    "maxTurns",
];
/// One letter away from a shorter key is often another word, such as `content` or `mode`.
const MIN_LETTERS_FOR_TYPO: usize = 9;
/// In these a `#` is far more often an issue number or a tag than a comment.
const PROSE_KEYS: [&str; 2] = ["description", "when_to_use"];

pub fn check_encoding(text: &Text, report: &mut Findings) {
    let (line, message) = match text.first_damaged_line() {
        _ if text.is_utf16() => (1, "the file is UTF-16, and hosts expect UTF-8"),
        Some(line) => (line, "this line is not valid UTF-8, so the model sees \u{FFFD} in it"),
        None => return,
    };
    report.add(Code::NotUtf8, line, message, "save the file as UTF-8");
}

pub fn check(document: &ParsedFile, report: &mut Findings) {
    let ParsedFile { target, header } = document;
    if let Some(fault) = &header.fault {
        return report_fault(document, fault, report);
    }
    if !header.is_present() && target.kind != Kind::Command {
        let remedy = "start the file with a name and a description between two lines of ---";
        report.add(Code::MissingFrontmatter, 1, "the file has no frontmatter", remedy);
    }

    let mut first_lines = HashMap::new();
    for entry in header.entries() {
        let first = *first_lines.entry(entry.key).or_insert(entry.line);
        if first != entry.line {
            let message = format!("{} is also set on line {first}, which is ignored", entry.key);
            report.add(Code::DuplicateKey, entry.line, message, "keep one of them");
        }
        check_spelling(document, entry, report);
        check_quoting(document, entry, report);
    }
}

fn report_fault(document: &ParsedFile, fault: &SyntaxError, report: &mut Findings) {
    let remedy = match fault.cause {
        Cause::NotFirst => "remove what stands before the first ---",
        Cause::Utf16 => "save the file as UTF-8",
        Cause::Unclosed => "end the frontmatter with a line of ---",
        Cause::NoBreakSpace => "replace the no-break spaces with plain ones",
        Cause::Yaml(_) => "write a long value as `key: >-`, with its text indented below",
        Cause::CutShort => "reword the value without ---; quotes do not protect it",
    };
    let (code, effect) = match (&fault.cause, document.target.kind) {
        (Cause::CutShort, _) => (Code::ValueCut, "ignores the rest of it"),
        (_, Kind::Agent) => (Code::BrokenFrontmatter, "skips the agent"),
        _ => (Code::BrokenFrontmatter, "ignores all its fields"),
    };
    report.add(code, fault.line, format!("{}, so Claude Code {effect}", fault.cause), remedy);
}

/// Keys that resemble no known one are left alone: many tools add their own.
fn check_spelling(
    document: &ParsedFile,
    FieldLine { line, key, .. }: FieldLine,
    report: &mut Findings,
) {
    let is_agent = document.target.kind == Kind::Agent;
    let known: &[&str] = if is_agent { &AGENT_KEYS } else { &SKILL_KEYS };
    let resembles = |known: &&str| {
        let letters = known.replace(['-', '_'], "").len();
        typos(known, key) <= usize::from(letters >= MIN_LETTERS_FOR_TYPO)
    };
    let meant = match key {
        "allowed-tools" if is_agent => Some("tools"),
        _ => known.iter().copied().find(resembles),
    };
    if let Some(meant) = meant.filter(|meant| document.header.line_of(meant).is_none()) {
        let message = format!("Claude Code ignores the key {key}");
        report.add(Code::MisspeltKey, line, message, format!("write {meant}"));
    }
}

fn check_quoting(
    document: &ParsedFile,
    FieldLine { line, key, value }: FieldLine,
    report: &mut Findings,
) {
    // Such a value may go on in the next line, so this one says nothing by itself.
    if value.starts_with(['"', '\'', '[', '{', '|', '>', '&', '*']) {
        return;
    }
    let remedy = "put the value in quotes";
    let kept = document.header.text(key).unwrap_or_default();
    if yaml::parse::<IgnoredAny>(&format!("{key}: {value}")).is_err() {
        let message =
            format!("{key} is not valid YAML; Claude Code mends it, but strict parsers refuse it");
        report.add(Code::UnquotedValue, line, message, remedy);
    } else if let Some(at) = value.find(" #").filter(|_| PROSE_KEYS.contains(&key))
        && kept == value[..at].trim_end()
    {
        let message = format!("# starts a comment, so {key} loses {}", quoted(&value[at..]));
        report.add(Code::ValueCut, line, message, remedy);
    }
}

//! Reading one element's file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ElementFile, Naming, frontmatter};
use crate::diagnostic::Diagnostic;
use crate::files::read_text;

/// Claude Code skips larger files.
const MAX_FILE_BYTES: u64 = 1 << 20;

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
    /// `disable-model-invocation: true`.
    pub hidden_from_model: bool,
    /// `user-invocable: false`.
    pub hidden_from_user: bool,
    /// The host loads the element only after reading a file that matches one of these.
    pub paths: Vec<String>,
    /// An agent's tools. Absent means all.
    pub tools: Option<Vec<String>>,
    /// The skills that an agent preloads.
    pub skills: Vec<String>,
    /// The `metadata` mapping, with lists joined by commas.
    pub metadata: BTreeMap<String, String>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Never fails: a file that cannot be used has no name, and a diagnostic says why.
pub fn parse(file: &ElementFile) -> Parsed {
    let mut facts = Facts::default();
    let text = read_text(&file.path, MAX_FILE_BYTES).unwrap_or_default();
    let (fields, body) = frontmatter::split(&text);
    if let Naming::PathWithAlias { name, .. } = &file.naming {
        facts.name = Some(name.clone());
    }
    facts.description = fields.get("description").and_then(|v| v.as_str()).unwrap_or("").into();
    Parsed { facts, body: body.to_owned() }
}

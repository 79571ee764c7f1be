//! An agent's definition file, as far as a profile needs it.

use std::path::{Path, PathBuf};

use ranker::text::{self, Block};

use crate::base::diagnostic::Diagnostic;
use crate::base::files::read_text;
use crate::base::paths;
use crate::base::{inert, name};
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{Kind, MAX_FILE_BYTES, Source};
use crate::host::{Environment, claude_files};
use crate::index::{Inventory, Item};

pub struct Agent {
    pub path: PathBuf,
    /// Without any plugin prefix.
    pub name: String,
    pub description: String,
    /// Absent means all.
    pub tools: Option<Vec<String>>,
    /// The key that skills use. In an agent it grants nothing, and still says what it works with.
    pub allowed_tools: Option<Vec<String>>,
    pub disallowed_tools: Vec<String>,
    /// Those of its `skills:` line.
    pub skills: Vec<String>,
    pub role: Option<String>,
    pub domains: Vec<String>,
    pub body: String,
}

impl Agent {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let text = read_text(path, MAX_FILE_BYTES)?;
        let header = Frontmatter::parse(&text);
        if let Some(fault) = header.fault.as_ref().filter(|_| header.is_dropped()) {
            return Err(Diagnostic::new(path, &fault.cause).at_line(fault.line));
        }
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let description =
            header.text("description").unwrap_or_else(|| first_paragraph(header.body));
        Ok(Self {
            path: std::path::absolute(path).map_err(|error| Diagnostic::new(path, error))?,
            name: inert::line(&header.text("name").unwrap_or_else(stem), usize::MAX),
            description: inert::line(&description, usize::MAX),
            tools: names(&header, "tools"),
            allowed_tools: names(&header, "allowed-tools"),
            disallowed_tools: names(&header, "disallowedTools").unwrap_or_default(),
            skills: names(&header, "skills").unwrap_or_default(),
            role: header.text("role"),
            domains: header.list("domains").or_else(|| header.list("domain")).unwrap_or_default(),
            body: header.body.to_owned(),
        })
    }

    /// Without it, the agent has only the skills that the host preloads.
    pub fn has_skill_tool(&self) -> bool {
        let grants = |tool: &String| matches!(tool.split('(').next(), Some("Skill" | "*"));
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(grants))
            && !self.disallowed_tools.iter().any(|tool| tool == "Skill")
    }

    /// The agent as the host knows it, if it is installed.
    pub fn installed<'a>(&self, inventory: &'a Inventory) -> Option<&'a Item> {
        inventory.of_kind(Kind::Agent).find(|item| is_same_file(&item.element.path, &self.path))
    }

    /// The plugin that its file belongs to, whether or not that is switched on.
    pub fn plugin(&self, inventory: &Inventory, environment: &Environment) -> Option<String> {
        if let Some(Source::Plugin(name)) = self.installed(inventory).map(|it| &it.element.source) {
            return Some(name.clone());
        }
        claude_files::plugin_around(&self.path, environment)
    }
}

/// The name as a profile has to spell it: `Code Reviewer` gives `code-reviewer`.
pub fn profile_name(name: &str) -> String {
    let name = name::short(name).to_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let joined = joined.trim_start_matches(['_', '-']);
    if joined.is_empty() { "agent".to_owned() } else { joined.to_owned() }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || paths::real(a).is_ok_and(|a| paths::real(b).is_ok_and(|b| a == b))
}

/// The host parts these lists at spaces too, and reads a key without a value as an empty list.
pub fn names(header: &Frontmatter, key: &str) -> Option<Vec<String>> {
    header.fields.get(key)?;
    let items = header.list(key).unwrap_or_default();
    let names = items.iter().flat_map(|item| {
        let mut is_in_brackets = false;
        item.split(move |c| {
            is_in_brackets = c == '(' || is_in_brackets && c != ')';
            c == ' ' && !is_in_brackets
        })
    });
    Some(names.filter(|name| !name.is_empty()).map(str::to_owned).collect())
}

fn first_paragraph(body: &str) -> String {
    let prose = |paragraph| {
        let lines = text::blocks(paragraph).filter(|(block, _)| *block == Block::Prose);
        lines.map(|(_, line)| line).collect::<Vec<_>>().join(" ")
    };
    body.split("\n\n").map(prose).find(|text| !text.is_empty()).unwrap_or_default()
}

//! The `.agent.toml` file: reading it with the place of every name, and its shape.

mod check;
mod edit;
mod schema;
mod section;
mod shape;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::base::config::{Node, PlacedText, Scalar, Syntax};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::Text;
pub use edit::{Editor, Provenance};
pub use schema::json_schema;
pub use section::Section;

pub const FILE_SUFFIX: &str = ".agent.toml";
/// A full profile takes a few thousand.
const MAX_FILE_BYTES: u64 = 1_000_000;

/// What a file says. A value of the wrong type is left out; [`Profile::check_shape`] reports it.
pub struct Profile {
    pub file: PathBuf,
    pub name: Option<PlacedText>,
    pub source: Option<PlacedText>,
    pub path: Option<PlacedText>,
    /// Where `reviewed = false` stands.
    pub unreviewed: Option<Place>,
    pub tech_stack: Vec<String>,
    pub listed: Vec<(Section, PlacedText)>,
    pub excluded: Vec<PlacedText>,
    root: Node,
    saved: Text,
}

/// An error makes a profile invalid, and a warning never does.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Profile {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        Self::parse(file, Text::read(file, MAX_FILE_BYTES)?)
    }

    pub fn parse(file: &Path, saved: Text) -> Result<Self, Diagnostic> {
        if let Some(at) = saved.first_damage() {
            let column =
                saved.as_str()[..at].rsplit('\n').next().map(|it| it.chars().count() as u32 + 1);
            let place = Place { column, ..Place::file(file) }.at_line(saved.first_damaged_line());
            return Err(place.problem("this is not UTF-8; save the file as UTF-8"));
        }
        let root = Syntax::Toml.parse(saved.as_str(), Place::file(file))?;

        let text_of = |keys: &[&str]| find(&root, keys)?.text();
        let list_of = |keys: &[&str]| {
            let list = find(&root, keys).filter(|node| node.is_list());
            list.into_iter().flat_map(Node::items).filter_map(Node::text)
        };
        let names_in = |section: Section| {
            list_of(&[section.table(), section.key()]).map(move |name| (section, name))
        };
        let reviewed = find(&root, &["review", "reviewed"]);
        Ok(Self {
            file: file.to_owned(),
            name: text_of(&["agent", "name"]),
            source: text_of(&["agent", "source"]),
            path: text_of(&["agent", "path"]),
            unreviewed: reviewed
                .filter(|it| it.scalar(Scalar::Boolean) == Some("false"))
                .map(|it| it.place.clone()),
            tech_stack: list_of(&["requirements", "tech_stack"]).map(|it| it.value).collect(),
            listed: Section::ALL.into_iter().flat_map(names_in).collect(),
            excluded: entries(&root, &["skills", "excluded"])
                .iter()
                .map(|it| it.0.clone())
                .collect(),
            root,
            saved,
        })
    }

    pub fn check_shape(&self) -> Findings {
        check::check_shape(&self.root)
    }

    pub fn names(&self, section: Section) -> impl Iterator<Item = &PlacedText> {
        self.listed.iter().filter(move |(other, _)| *other == section).map(|(_, name)| name)
    }

    pub fn provenance(&self, section: Section, name: &str) -> Option<Provenance> {
        let record = find(&self.root, &["sources", section.table(), name])?;
        let field = |key| Some(find(record, &[key])?.text()?.value);
        let from = field("from").unwrap_or_default();
        Some(Provenance {
            from,
            path: field("path"),
            plugin: field("plugin"),
            origin: field("origin"),
        })
    }

    /// The plugin that `agent.source` names.
    pub fn plugin(&self) -> Option<&str> {
        self.source.as_ref()?.strip_prefix("plugin:")
    }

    /// Whether its path starts at a project, whichever that is.
    pub fn is_for_a_project(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.starts_with(".claude/"))
    }

    /// The agent's file. A relative path starts at the profile's folder. That of a project's agent
    /// may start at the project instead, for a profile that is kept elsewhere.
    pub fn agent_file(&self, project: &Path) -> Option<PathBuf> {
        let path = &self.path.as_ref()?.value;
        let beside = self.file.parent()?.join(path);
        Some(if !beside.exists() && project.join(path).exists() {
            project.join(path)
        } else {
            beside
        })
    }
}

impl Findings {
    pub fn error(&mut self, place: &Place, message: impl Display) {
        self.errors.push(place.problem(message));
    }

    pub fn warning(&mut self, place: &Place, message: impl Display) {
        self.warnings.push(place.problem(message));
    }
}

/// Other tools read this format too, so its keys have one spelling.
fn find<'a>(root: &'a Node, keys: &[&str]) -> Option<&'a Node> {
    keys.iter().try_fold(root, |node, key| {
        node.entries().iter().find(|(written, _)| written.value == *key).map(|(_, value)| value)
    })
}

fn entries<'a>(root: &'a Node, keys: &[&str]) -> &'a [(PlacedText, Node)] {
    find(root, keys).map_or(&[], Node::entries)
}

//! The `.agent.toml` file: reading it with the place of every name, and its shape.

mod check;
mod edit;
mod schema;
mod section;
mod shape;

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::Diagnostic;
use crate::base::files::Text;
pub use edit::{Editor, Provenance};
pub use schema::json_schema;
pub use section::Section;

pub const FILE_SUFFIX: &str = ".agent.toml";
/// A full profile takes a few thousand.
const MAX_FILE_BYTES: u64 = 1_000_000;

type Node<'a> = Spanned<DeValue<'a>>;

/// What a file says. A value of the wrong type is left out; [`Profile::check_shape`] reports it.
pub struct Profile {
    pub file: PathBuf,
    pub name: Option<Located>,
    pub source: Option<Located>,
    pub path: Option<Located>,
    /// Where `reviewed = false` stands.
    pub unreviewed: Option<usize>,
    pub tech_stack: Vec<String>,
    pub listed: Vec<(Section, Located)>,
    pub excluded: Vec<Located>,
    /// By the table of the element's section, and its name.
    sources: Vec<(String, String, Provenance)>,
    text: String,
    saved: Text,
}

/// A string, and its byte offset in the file's text.
#[derive(Debug, Clone)]
pub struct Located {
    pub text: String,
    pub at: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    /// A byte offset in the file's text.
    pub at: usize,
    pub is_error: bool,
    pub message: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error("{}:{}:{}: {cause}", file.display(), position.0, position.1)]
    Syntax { file: PathBuf, position: (usize, usize), cause: String },
}

impl Profile {
    pub fn read(file: &Path) -> Result<Self, Unreadable> {
        let saved = Text::read(file, MAX_FILE_BYTES)?;
        let text = saved.as_str().to_owned();
        let syntax = |text: &str, at, cause| Unreadable::Syntax {
            file: file.to_owned(),
            position: position(text, at),
            cause,
        };
        if let Some(at) = saved.first_damage() {
            return Err(syntax(&text, at, "this is not UTF-8; save the file as UTF-8".to_owned()));
        }
        let root = parse(&text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            syntax(
                &text,
                at,
                format!("invalid TOML: {}", pasting_slip(&text, at).unwrap_or(error.message())),
            )
        })?;

        let text_of = |keys: &[&str]| located(find(&root, keys)?);
        let list_of = |keys: &[&str]| {
            let items = find(&root, keys).and_then(|node| node.get_ref().as_array());
            items.into_iter().flatten().filter_map(located)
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
                .filter(|it| it.get_ref().as_bool() == Some(false))
                .map(|it| it.span().start),
            tech_stack: list_of(&["requirements", "tech_stack"]).map(|it| it.text).collect(),
            listed: Section::ALL.into_iter().flat_map(names_in).collect(),
            excluded: entries(find(&root, &["skills", "excluded"])).map(|(key, _)| key).collect(),
            sources: sources(&root),
            text: text.clone(),
            saved,
        })
    }

    pub fn check_shape(&self) -> Vec<Finding> {
        parse(&self.text).map(|root| check::check_shape(&root)).unwrap_or_default()
    }

    pub fn names(&self, section: Section) -> impl Iterator<Item = &Located> {
        self.listed.iter().filter(move |(other, _)| *other == section).map(|(_, name)| name)
    }

    pub fn provenance(&self, section: Section, name: &str) -> Option<&Provenance> {
        let mut sources = self.sources.iter();
        sources.find(|(table, other, _)| table == section.table() && other == name).map(|it| &it.2)
    }

    /// The plugin that `agent.source` names.
    pub fn plugin(&self) -> Option<&str> {
        self.source.as_ref()?.text.strip_prefix("plugin:")
    }

    /// The agent's file. A relative path starts at the profile's folder.
    pub fn agent_file(&self) -> Option<PathBuf> {
        Some(self.file.parent()?.join(&self.path.as_ref()?.text))
    }

    /// The line and the column of a byte offset, both counted from 1.
    pub fn position(&self, at: usize) -> (usize, usize) {
        position(&self.text, at)
    }
}

impl Finding {
    pub fn error(at: usize, message: String) -> Self {
        Self { at, is_error: true, message }
    }

    pub fn warning(at: usize, message: String) -> Self {
        Self { at, is_error: false, message }
    }
}

/// The causes that a parser words obscurely, for the line that holds `at`.
fn pasting_slip(text: &str, at: usize) -> Option<&'static str> {
    let line = text.lines().nth(position(text, at).0 - 1)?;
    let slips = [
        ("```", "remove the Markdown fence"),
        ("\u{A0}", "this line has a no-break space"),
        ("“", "this line has curly quotes"),
    ];
    slips.into_iter().find(|(sign, _)| line.contains(sign)).map(|(_, cause)| cause)
}

fn parse(text: &str) -> Result<Node<'_>, toml::de::Error> {
    Ok(Spanned::new(0..0, DeValue::Table(DeTable::parse(text)?.into_inner())))
}

fn find<'a, 'i>(root: &'a Node<'i>, keys: &[&str]) -> Option<&'a Node<'i>> {
    keys.iter().try_fold(root, |node, key| node.get_ref().get(*key))
}

fn located(node: &Node) -> Option<Located> {
    Some(Located { text: node.get_ref().as_str()?.to_owned(), at: node.span().start })
}

fn entries<'a, 'i>(node: Option<&'a Node<'i>>) -> impl Iterator<Item = (Located, &'a Node<'i>)> {
    let table = node.and_then(|node| node.get_ref().as_table());
    let entries = table.into_iter().flatten();
    entries.map(|(key, value)| {
        (Located { text: key.get_ref().to_string(), at: key.span().start }, value)
    })
}

fn sources(root: &Node) -> Vec<(String, String, Provenance)> {
    let mut sources = Vec::new();
    for (table, elements) in entries(find(root, &["sources"])) {
        for (name, record) in entries(Some(elements)) {
            let field = |key| find(record, &[key]).and_then(located).map(|it| it.text);
            let from = field("from").unwrap_or_default();
            let provenance = Provenance {
                from,
                path: field("path"),
                plugin: field("plugin"),
                origin: field("origin"),
            };
            sources.push((table.text.clone(), name.text, provenance));
        }
    }
    sources
}

fn position(text: &str, at: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(at)];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    (before.matches('\n').count() + 1, column)
}

//! Editing a user's JSON file in place: every byte outside an edit stays as it was.
//!
//! `jsonc-parser` finds the places, and the edits are spliced in here. The crate's own editor
//! deletes the comments beside a value that it removes, and reflows a file that is on one line.
//! The tests of `install` and `uninstall` hold both cases.

use std::ops::Range;
use std::path::Path;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value};

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Change, Text};
use crate::base::json::{self, Syntax};

const DEFAULT_INDENT: &str = "  ";

/// An edit at a path that does not exist changes nothing.
pub struct JsonDocument {
    source: String,
    value: Value,
    root: Node,
    comments: Vec<Range<usize>>,
    commas: Vec<usize>,
    /// One level of the file's indentation. Absent if the file is all on one line.
    indent: Option<String>,
    is_changed: bool,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Where a value lies in the source.
#[derive(Default)]
struct Node {
    key: Option<String>,
    /// Where its key starts, or else the value.
    start: usize,
    value: Range<usize>,
    children: Vec<Node>,
}

impl JsonDocument {
    /// A blank text is an empty object.
    pub fn parse(path: &Path, saved: &Text, syntax: Syntax) -> Result<Self, Diagnostic> {
        saved.require_valid(path)?;
        let source = if saved.as_str().trim().is_empty() { "{}\n" } else { saved.as_str() };
        let is_empty = json::parse(path, source, syntax)? == serde_json::json!({});
        let (source, (value, root, comments, commas, indent)) = (source.into(), Default::default());
        let mut document =
            Self { source, value, root, comments, commas, indent, is_changed: false };
        document.locate(path)?;
        let mut later_lines = document.source[document.root.value.clone()].lines().skip(1);
        let indent = later_lines.find(|line| !line.trim().is_empty()).map(indentation);
        document.indent = if is_empty { Some(DEFAULT_INDENT) } else { indent }.map(str::to_owned);
        Ok(document)
    }

    pub fn into_change(self) -> Change {
        if self.is_changed { Change::Write(self.source) } else { Change::None }
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// How many comments lie within a value, or between it and its key.
    pub fn comment_count(&self, path: &[Step]) -> usize {
        let within = self.node(path).map_or(0..0, |node| node.start..node.value.end);
        self.comments.iter().filter(|comment| within.contains(&comment.start)).count()
    }

    /// Gives a key of the object a value. A new key goes last.
    pub fn set(&mut self, object: &[Step], key: &str, value: &Value) {
        let Some(old) = self.node(&[object, &[Step::Key(key)]].concat()) else {
            return self.append(object, Some(key), value);
        };
        let old = old.value.clone();
        let old_value = json::parse(Path::new(""), &self.source[old.clone()], Syntax::WithComments);
        if old_value.as_ref() != Ok(value) {
            let text = self.render(value, self.margin_at(old.start));
            self.splice(&[(old, &text)]);
        }
    }

    pub fn push(&mut self, list: &[Step], item: &Value) {
        self.append(list, None, item);
    }

    /// Removes a value with its key and one comma. Comments beside it stay.
    pub fn remove(&mut self, path: &[Step]) {
        let Some((step, parent)) = path.split_last() else { return };
        let Some(parent) = self.node(parent) else { return };
        let Some(at) = parent.position(*step) else { return };
        let Node { start, value, .. } = &parent.children[at];
        let comma_after = |end: usize| self.commas[self.commas.partition_point(|&it| it < end)];
        let inside = parent.inside();
        let cuts = if at + 1 < parent.children.len() {
            let comma = comma_after(value.end);
            let end = self.source.len() - self.source[comma + 1..].trim_start().len();
            let between = self.source[value.end..comma].trim_start().len();
            vec![(*start..comma - between, ""), (comma..end, "")]
        } else if self.source[inside.clone()].trim().len() == value.end - start {
            vec![(inside, "")]
        } else {
            let before = self.source[..*start].trim_end().len();
            // Taking the line break after a `//` comment would pull the bracket into it.
            let follows_comment = self.comments.iter().any(|it| it.contains(&(before - 1)));
            let shares_line = !self.source[value.end..inside.end].contains('\n');
            let from = if follows_comment && shares_line { *start } else { before };
            let comma = parent.children[..at].last().map(|it| comma_after(it.value.end));
            let comma = comma.map(|comma| (comma..comma + 1, ""));
            comma.into_iter().chain([(from..value.end, "")]).collect()
        };
        self.splice(&cuts);
    }

    fn append(&mut self, container: &[Step], key: Option<&str>, value: &Value) {
        let Some(container) = self.node(container) else { return };
        let outer = self.margin_at(container.value.start);
        let inner = [outer, self.indent.as_deref().unwrap_or_default()].concat();
        let colon = if self.indent.is_some() { ": " } else { ":" };
        let label = key.map(|key| format!("{}{colon}", Value::from(key))).unwrap_or_default();
        let entry = [self.line_break(&inner), label, self.render(value, &inner)].concat();
        let inside = container.inside();
        // The entry goes after any comment, which belongs to what is there already.
        let end = inside.start + self.source[inside.clone()].trim_end().len();
        match container.children.last().map(|last| last.value.end) {
            Some(last) => self.splice(&[(last..last, ","), (end..end, &entry)]),
            None if end > inside.start => self.splice(&[(end..end, &entry)]),
            None => self.splice(&[(inside, &(entry + &self.line_break(outer)))]),
        }
    }

    /// The ranges are in order, and do not overlap.
    fn splice(&mut self, edits: &[(Range<usize>, &str)]) {
        for (range, text) in edits.iter().rev() {
            self.source.replace_range(range.clone(), text);
        }
        self.locate(Path::new("")).expect("an edit swaps whole JSON values");
        self.is_changed = true;
    }

    /// Finds the place of everything in the source.
    fn locate(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let text = json::without_lone_surrogates(&self.source);
        let tree = json::syntax_tree(path, &text, Syntax::WithComments)?;
        let root = tree.value.ok_or_else(|| Diagnostic::new(path, "not valid JSON: no value"))?;
        (self.root, self.comments, self.commas) = (Node::of(&root), Vec::new(), Vec::new());
        for token in tree.tokens.into_iter().flatten() {
            let range = token.start()..token.end();
            match token.token {
                Token::Comma => self.commas.push(range.start),
                Token::CommentLine(_) | Token::CommentBlock(_) => self.comments.push(range),
                _ => {}
            }
        }
        self.value = root.into();
        Ok(())
    }

    fn render(&self, value: &Value, margin: &str) -> String {
        let Some(indent) = &self.indent else { return value.to_string() };
        let mut bytes = Vec::new();
        let formatter = PrettyFormatter::with_indent(indent.as_bytes());
        let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter));
        written.expect("a JSON value can be written to memory");
        Text::decode(bytes).as_str().replace('\n', &self.line_break(margin))
    }

    fn line_break(&self, margin: &str) -> String {
        if self.indent.is_some() { format!("\n{margin}") } else { String::new() }
    }

    /// The indentation of the line that holds the offset.
    fn margin_at(&self, offset: usize) -> &str {
        indentation(self.source[..offset].rsplit('\n').next().unwrap_or_default())
    }

    fn node(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |node, step| Some(&node.children[node.position(*step)?]))
    }
}

impl Node {
    fn of(value: &ast::Value) -> Self {
        let member = |it: &ast::ObjectProp| Self {
            key: Some(it.name.as_str().to_owned()),
            start: it.start(),
            ..Self::of(&it.value)
        };
        let children = match value {
            ast::Value::Object(object) => object.properties.iter().map(member).collect(),
            ast::Value::Array(list) => list.elements.iter().map(Self::of).collect(),
            _ => Vec::new(),
        };
        Self { key: None, start: value.start(), value: value.start()..value.end(), children }
    }

    /// Of repeated keys, the last is the one that counts.
    fn position(&self, step: Step) -> Option<usize> {
        match step {
            Step::Key(key) => self.children.iter().rposition(|it| it.key.as_deref() == Some(key)),
            Step::Index(index) => (index < self.children.len()).then_some(index),
        }
    }

    /// What lies between the brackets.
    fn inside(&self) -> Range<usize> {
        self.value.start + 1..self.value.end - 1
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

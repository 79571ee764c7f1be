//! Editing a user's JSON file in place: every byte outside an edit stays as it was.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use serde::Serialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::ser::PrettyFormatter;
use serde_json::value::RawValue;
use serde_json::{Serializer, Value};

use super::json_comments::without_comments;
use crate::base::diagnostic::Diagnostic;
use crate::base::files;

/// Far above any settings file.
const MAX_BYTES: u64 = 16 << 20;
const BOM: &str = "\u{FEFF}";
const DEFAULT_INDENT: &str = "  ";

/// An edit at a path that does not exist changes nothing.
pub struct JsonDocument {
    source: String,
    /// The source with its comments blanked. An offset means the same in both.
    text: String,
    value: Value,
    has_bom: bool,
    /// One level of the file's indentation. Absent if the file is all on one line.
    indent: Option<String>,
    is_changed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    WithComments,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A member of an object, or an item of a list.
struct Child {
    key: Option<String>,
    /// Where its key starts, or else its value.
    start: usize,
    value: Range<usize>,
}

impl JsonDocument {
    /// A missing or blank file is an empty object.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        Self::open_as(path, Syntax::Plain)
    }

    pub fn open_as(path: &Path, syntax: Syntax) -> Result<Self, Diagnostic> {
        let bytes = files::read_optional_bytes(path, MAX_BYTES)?.unwrap_or_default();
        let text = if files::is_utf16(&bytes) {
            // Windows PowerShell saves UTF-16. It is written back as UTF-8, as hosts expect.
            files::decode(bytes)
        } else {
            String::from_utf8(bytes)
                .map_err(|error| Diagnostic::new(path, format!("not valid UTF-8: {error}")))?
        };
        let has_bom = text.starts_with(BOM);
        let mut source = text.trim_start_matches(BOM).to_owned();
        if source.trim().is_empty() {
            source = "{}\n".into();
        }
        let text = if syntax == Syntax::Plain { source.clone() } else { without_comments(&source) };
        let value: Value = serde_json::from_str(&text).map_err(|error| {
            Diagnostic::new(path, format!("not valid JSON: {error}")).at_line(error.line() as u32)
        })?;
        let is_empty = value.as_object().is_some_and(|object| object.is_empty());
        let second_line = text.trim().lines().skip(1).find(|line| !line.trim().is_empty());
        let indent = if is_empty { Some(DEFAULT_INDENT) } else { second_line.map(indentation) };
        let indent = indent.map(str::to_owned);
        Ok(Self { source, text, value, has_bom, indent, is_changed: false })
    }

    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        files::replace_user_file(path, self.contents().as_bytes())
    }

    pub fn contents(&self) -> String {
        [if self.has_bom { BOM } else { "" }, &self.source].concat()
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// How much comment lies within a value, or between it and its key.
    pub fn comment_bytes(&self, path: &[Step]) -> usize {
        let Some((_, children, at)) = self.place(path) else { return 0 };
        let range = children[at].start..children[at].value.end;
        let pairs = self.source[range.clone()].bytes().zip(self.text[range].bytes());
        pairs.filter(|(source, blanked)| source != blanked).count()
    }

    /// Gives a key of the object a value. A new key goes last.
    pub fn set(&mut self, object: &[Step], key: &str, value: &Value) {
        let Some(old) = self.span(&[object, &[Step::Key(key)]].concat()) else {
            return self.append(object, Some(key), value);
        };
        if !serde_json::from_str::<Value>(&self.text[old.clone()]).is_ok_and(|old| old == *value) {
            let text = self.render(value, self.margin_at(old.start));
            self.splice(&[(old, &text)]);
        }
    }

    pub fn push(&mut self, list: &[Step], item: &Value) {
        self.append(list, None, item);
    }

    /// Comments beside the value stay.
    pub fn remove(&mut self, path: &[Step]) {
        let Some((parent, children, at)) = self.place(path) else { return };
        let Child { start, value, .. } = &children[at];
        let comma_after = |end: usize| end + self.text[end..].find(',').unwrap_or_default();
        let inside = parent.start + 1..parent.end - 1;
        if at + 1 < children.len() {
            let comma = comma_after(value.end);
            let end = self.source.len() - self.source[comma + 1..].trim_start().len();
            let between = self.source[value.end..comma].trim_start().len();
            self.cut(&[*start..comma - between, comma..end]);
        } else if self.source[inside.clone()].trim().len() == value.end - start {
            self.cut(&[inside]);
        } else {
            let before = self.source[..*start].trim_end().len();
            // Taking the line break after a `//` comment would pull what follows into it.
            let ends_line =
                self.text[value.end..].lines().next().is_none_or(|it| it.trim().is_empty());
            let follows_comment = self.text[..before].ends_with(' ');
            let from = if follows_comment && !ends_line { *start } else { before };
            let comma = at.checked_sub(1).map(|previous| comma_after(children[previous].value.end));
            let ranges = comma.map(|comma| comma..comma + 1).into_iter();
            self.cut(&ranges.chain(Some(from..value.end)).collect::<Vec<_>>());
        }
    }

    /// The container of a value, its children, and which of them the value is.
    fn place(&self, path: &[Step]) -> Option<(Range<usize>, Vec<Child>, usize)> {
        let (step, parent) = path.split_last()?;
        let parent = self.span(parent)?;
        let children = self.children(&parent);
        let at = position(&children, *step)?;
        Some((parent, children, at))
    }

    fn append(&mut self, container: &[Step], key: Option<&str>, value: &Value) {
        let Some(container) = self.span(container) else { return };
        let outer = self.margin_at(container.start);
        let inner = [outer, self.indent.as_deref().unwrap_or_default()].concat();
        let colon = if self.indent.is_some() { ": " } else { ":" };
        let label = key.map(|key| format!("{}{colon}", Value::from(key))).unwrap_or_default();
        let entry = [self.line_break(&inner), label, self.render(value, &inner)].concat();
        let inside = container.start + 1..container.end - 1;
        // The entry goes after any comment, which belongs to what is there already.
        let end = inside.start + self.source[inside.clone()].trim_end().len();
        match self.children(&container).last().map(|last| last.value.end) {
            Some(last) => self.splice(&[(last..last, ","), (end..end, &entry)]),
            None if end > inside.start => self.splice(&[(end..end, &entry)]),
            None => self.splice(&[(inside, &(entry + &self.line_break(outer)))]),
        }
    }

    fn cut(&mut self, ranges: &[Range<usize>]) {
        self.splice(&ranges.iter().map(|range| (range.clone(), "")).collect::<Vec<_>>());
    }

    /// The ranges are in order, and do not overlap.
    fn splice(&mut self, edits: &[(Range<usize>, &str)]) {
        for (range, text) in edits.iter().rev() {
            self.source.replace_range(range.clone(), text);
            self.text.replace_range(range.clone(), text);
        }
        self.value = serde_json::from_str(&self.text).expect("an edit swaps whole JSON values");
        self.is_changed = true;
    }

    fn render(&self, value: &Value, margin: &str) -> String {
        let Some(indent) = &self.indent else { return value.to_string() };
        let mut bytes = Vec::new();
        let formatter = PrettyFormatter::with_indent(indent.as_bytes());
        let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter));
        written.expect("a JSON value can be written to memory");
        String::from_utf8_lossy(&bytes).replace('\n', &self.line_break(margin))
    }

    fn line_break(&self, margin: &str) -> String {
        match self.indent {
            None => String::new(),
            Some(_) if self.text.contains("\r\n") => format!("\r\n{margin}"),
            Some(_) => format!("\n{margin}"),
        }
    }

    /// The indentation of the line that holds the offset.
    fn margin_at(&self, offset: usize) -> &str {
        indentation(self.source[..offset].rsplit('\n').next().unwrap_or_default())
    }

    fn span(&self, path: &[Step]) -> Option<Range<usize>> {
        path.iter().try_fold(self.range_of(self.text.trim()), |parent, step| {
            let children = self.children(&parent);
            Some(children[position(&children, *step)?].value.clone())
        })
    }

    fn children(&self, container: &Range<usize>) -> Vec<Child> {
        let mut parser = serde_json::Deserializer::from_str(&self.text[container.clone()]);
        let child = |(key, value): (Option<&RawValue>, &RawValue)| Child {
            key: key.and_then(|key| serde_json::from_str(key.get()).ok()),
            start: self.range_of(key.unwrap_or(value).get()).start,
            value: self.range_of(value.get()),
        };
        parser.deserialize_any(RawChildren).unwrap_or_default().into_iter().map(child).collect()
    }

    /// Where a slice of the text lies in it.
    fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }
}

/// Of repeated keys, the last is the one that counts.
fn position(children: &[Child], step: Step) -> Option<usize> {
    match step {
        Step::Key(key) => children.iter().rposition(|child| child.key.as_deref() == Some(key)),
        Step::Index(index) => (index < children.len()).then_some(index),
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Splits an object or a list into the source text of its keys and values.
struct RawChildren;

impl<'a> Visitor<'a> for RawChildren {
    type Value = Vec<(Option<&'a RawValue>, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.map(|entry| entry.map(|(key, value)| (Some(key), value))).collect()
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.map(|item| item.map(|value| (None, value))).collect()
    }
}

//! Changing a list in a `skillcue.toml`, with its comments, order, encoding and line ends kept.

use std::path::PathBuf;

use toml_edit::{Array, DocumentMut, Item, RawString, Value};

use super::{Layer, MAX_FILE_BYTES, parse, plain_key};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{self, Text};
use crate::host::Environment;

pub struct Editor {
    path: PathBuf,
    document: DocumentMut,
    saved: Text,
}

impl Editor {
    /// A missing file is an empty one.
    pub fn open(environment: &Environment, layer: Layer) -> Result<Self, Diagnostic> {
        let path = layer.path(environment);
        let saved = Text::read_optional(&path, MAX_FILE_BYTES)?.unwrap_or_default();
        saved.require_valid(&path)?;
        let text = saved.as_str().to_owned();
        let mut document: DocumentMut =
            text.parse().map_err(|error| parse::syntax_fault(&error, &text, &path))?;
        if document.is_empty() {
            // A file of comments alone keeps them on top.
            let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            document.set_trailing("");
            document.decor_mut().set_prefix(text + ending);
        }
        Ok(Self { path, document, saved })
    }

    /// Adds to the end of a top-level list, in the layout of the item before.
    pub fn add(&mut self, key: &str, text: &str) {
        let list = self.list(key);
        let indent = list
            .iter()
            .last()
            .and_then(|last| Some(raw(last.decor().prefix()).rsplit_once('\n')?.1.to_owned()));
        let Some(indent) = indent else { return list.push(text) };
        // What follows the last item, such as its comment, stays on its line.
        let mut after = raw(Some(list.trailing())).to_owned();
        if let Some(last) = list.iter_mut().last() {
            after.insert_str(0, raw(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        let (comments, margin) = after.rsplit_once('\n').unwrap_or((&after, ""));
        list.push_formatted(Value::from(text).decorated(format!("{comments}\n{indent}"), ""));
        list.set_trailing(format!("\n{margin}"));
    }

    /// Takes a text out of a top-level list. The comments around it stay.
    pub fn remove(&mut self, key: &str, text: &str) {
        let list = self.list(key);
        let position = |list: &Array| list.iter().position(|item| item.as_str() == Some(text));
        while let Some(at) = position(list) {
            let removed = list.remove(at);
            let before = raw(removed.decor().prefix());
            let comments = before.rsplit_once('\n').map_or("", |(comments, _)| comments);
            let kept = [comments, raw(removed.decor().suffix())].concat();
            match list.get_mut(at) {
                Some(next) => {
                    let own = raw(next.decor().prefix());
                    let prefix = if own.contains('\n') { kept + own } else { before.to_owned() };
                    next.decor_mut().set_prefix(prefix);
                }
                None => {
                    let mut trailing = kept + raw(Some(list.trailing()));
                    if trailing.contains('#') && !trailing.trim_end_matches(' ').ends_with('\n') {
                        trailing.push('\n');
                    }
                    list.set_trailing(trailing);
                }
            }
        }
    }

    pub fn save(self) -> Result<PathBuf, Diagnostic> {
        files::replace_user_file(&self.path, &self.saved.encode(&self.document.to_string()))?;
        Ok(self.path)
    }

    /// Makes the list if it is missing, or written as one text.
    fn list(&mut self, key: &str) -> &mut Array {
        let mut keys = self.document.iter().map(|(written, _)| written);
        let key = keys.find(|written| plain_key(written) == key).unwrap_or(key).to_owned();
        drop(keys);
        let item = &mut self.document[&key];
        if !item.is_array() {
            let mut list = Array::from_iter(item.as_str());
            if let Some(old) = item.as_value() {
                *list.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(list.into());
        }
        item.as_array_mut().expect("the item was just made a list")
    }
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

//! Changing a list in a `skillcue.toml`, with its comments, order and line ends kept.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

use super::Layer;
use crate::base::config::{Syntax, toml_list};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{self, Change, Text};
use crate::base::spelling::same_key;
use crate::host::Environment;

pub struct Editor {
    document: DocumentMut,
}

/// Changes one layer's file, and gives its path. See [`files::edit`] for how often `change` runs.
pub fn edit(
    environment: &Environment,
    layer: Layer,
    change: impl Fn(&mut Editor),
) -> Result<PathBuf, Diagnostic> {
    let path = layer.path(environment);
    files::edit(&path, &environment.boundary(), |old| {
        let mut editor = Editor::parse(&path, old)?;
        change(&mut editor);
        Ok::<_, Diagnostic>(Change::Write(editor.document.to_string()))
    })?;
    Ok(path)
}

impl Editor {
    fn parse(path: &Path, saved: &Text) -> Result<Self, Diagnostic> {
        saved.require_valid(path)?;
        let text = saved.as_str().to_owned();
        Syntax::Toml.parse(&text, Place::file(path))?;
        let mut document: DocumentMut =
            text.parse().map_err(|error| Diagnostic::new(path, error))?;
        if document.is_empty() {
            // A file of comments alone keeps them on top.
            let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            document.set_trailing("");
            document.decor_mut().set_prefix(text + ending);
        }
        Ok(Self { document })
    }

    /// Adds to the end of a top-level list, unless the text is in it.
    pub fn add(&mut self, key: &str, text: &str) {
        let list = list(self.document.as_table_mut(), key);
        if !holds(list, text) {
            toml_list::append(list, text);
        }
    }

    /// Takes a text out of a top-level list.
    pub fn remove(&mut self, key: &str, text: &str) {
        toml_list::remove(list(self.document.as_table_mut(), key), text);
    }

    /// Puts a text into the list `key` of `[elements.NAME]`, and takes it out of the list `opposite`.
    /// Each gets a line of its own, so that deleting the line undoes it.
    pub fn file_under(&mut self, name: &str, key: &str, opposite: &str, text: &str) {
        let root = self.document.as_table_mut();
        let heading = spelling(root, "elements");
        let elements = table(root, &heading);
        let own = table(elements, name);
        if own.contains_key(&spelling(own, opposite)) {
            toml_list::remove(list(own, opposite), text);
        }
        let list = list(own, key);
        if list.is_empty() {
            list.push_formatted(toml_edit::Value::from(text).decorated("\n  ", ""));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        } else if !holds(list, text) {
            toml_list::append(list, text);
        }
    }
}

/// Makes the table if it is missing. One that only holds other tables gets no heading.
fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    if !parent.get(key).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).expect("the item was just made a table")
}

/// Makes the list if it is missing, or written as one text.
fn list<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Array {
    let key = spelling(table, key);
    let item = table.entry(&key).or_insert(Item::Value(Array::new().into()));
    if !item.is_array() {
        let mut list = Array::from_iter(item.as_str());
        if let Some(old) = item.as_value() {
            *list.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(list.into());
    }
    item.as_array_mut().expect("the item was just made a list")
}

/// The key as the file has it, which may be in another letter case or with other separators.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(written, _)| written)
        .find(|written| same_key(written, key))
        .unwrap_or(key)
        .to_owned()
}

fn holds(list: &Array, text: &str) -> bool {
    list.iter().any(|item| item.as_str() == Some(text))
}

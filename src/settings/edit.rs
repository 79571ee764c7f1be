//! Changing a list in a `skillcue.toml`, with its comments, order and line ends kept.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item};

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
        let list = self.list(key);
        if !list.iter().any(|item| item.as_str() == Some(text)) {
            toml_list::append(list, text);
        }
    }

    /// Takes a text out of a top-level list.
    pub fn remove(&mut self, key: &str, text: &str) {
        toml_list::remove(self.list(key), text);
    }

    /// Makes the list if it is missing, or written as one text.
    fn list(&mut self, key: &str) -> &mut Array {
        let mut keys = self.document.iter().map(|(written, _)| written);
        let key = keys.find(|written| same_key(written, key)).unwrap_or(key).to_owned();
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

//! Changing a list in a `skillcue.toml`, with its comments, order, encoding and line ends kept.

use std::path::PathBuf;

use toml_edit::{Array, DocumentMut, Item};

use super::{Layer, MAX_FILE_BYTES};
use crate::base::config::{Syntax, toml_list};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{self, Text};
use crate::base::spelling::same_key;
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
        Syntax::Toml.parse(&text, Place::file(&path))?;
        let mut document: DocumentMut =
            text.parse().map_err(|error| Diagnostic::new(&path, error))?;
        if document.is_empty() {
            // A file of comments alone keeps them on top.
            let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            document.set_trailing("");
            document.decor_mut().set_prefix(text + ending);
        }
        Ok(Self { path, document, saved })
    }

    /// Adds to the end of a top-level list.
    pub fn add(&mut self, key: &str, text: &str) {
        toml_list::append(self.list(key), text);
    }

    /// Takes a text out of a top-level list.
    pub fn remove(&mut self, key: &str, text: &str) {
        toml_list::remove(self.list(key), text);
    }

    pub fn save(self) -> Result<PathBuf, Diagnostic> {
        files::replace_user_file(&self.path, &self.saved.encode(&self.document.to_string()))?;
        Ok(self.path)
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

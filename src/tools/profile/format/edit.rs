//! Changing a profile with its comments, order kept.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Profile, Section};
use crate::base::config::toml_list;
use crate::base::diagnostic::Diagnostic;

/// Where a listed element came from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Provenance {
    /// `index`, `path`, `marketplace` or `agent`.
    pub from: String,
    pub path: Option<String>,
    /// `name@marketplace`.
    pub plugin: Option<String>,
    pub origin: Option<String>,
}

pub struct Editor<'a> {
    profile: &'a Profile,
    document: DocumentMut,
}

impl Provenance {
    /// As a TOML inline table.
    pub fn to_value(&self) -> Value {
        let optional = [("path", &self.path), ("plugin", &self.plugin), ("origin", &self.origin)];
        let present = optional.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        InlineTable::from_iter([("from", &self.from)].into_iter().chain(present)).into()
    }
}

impl<'a> Editor<'a> {
    pub fn of(profile: &'a Profile) -> Result<Self, Diagnostic> {
        let document = profile
            .saved
            .as_str()
            .parse()
            .map_err(|error| Diagnostic::new(&profile.file, error))?;
        Ok(Self { profile, document })
    }

    pub fn push(&mut self, section: Section, name: &str) -> Result<(), Diagnostic> {
        let wrong = Diagnostic::new(&self.profile.file, format!("{section} must be a list"));
        let list = self.table(&[section.table()])?.entry(section.key());
        toml_list::append(list.or_insert(Array::new().into()).as_array_mut().ok_or(wrong)?, name);
        Ok(())
    }

    pub fn remove(&mut self, section: Section, name: &str) {
        let list = self
            .document
            .get_mut(section.table())
            .and_then(|it| it.as_table_like_mut()?.get_mut(section.key()));
        if let Some(list) = list.and_then(Item::as_array_mut) {
            toml_list::remove(list, name);
        }
    }

    pub fn lift_exclusion(&mut self, name: &str) -> Result<(), Diagnostic> {
        let table = self.table(&["skills", "excluded"])?;
        let above = table.key(name).and_then(|key| key.leaf_decor().prefix()?.as_str());
        let comments = above.filter(|it| it.contains('#')).unwrap_or_default().to_owned();
        let next =
            table.iter().skip_while(|(key, _)| *key != name).nth(1).map(|it| it.0.to_owned());
        table.remove(name);
        // The comments above the entry may speak of the whole table.
        if let Some(mut next) = next.and_then(|next| table.key_mut(&next)) {
            let own = next.leaf_decor().prefix().and_then(|it| it.as_str()).unwrap_or_default();
            let joined = comments + own;
            next.leaf_decor_mut().set_prefix(joined);
        } else if let Some(table) = self.document["skills"]["excluded"].as_table_mut() {
            let own = table.decor().prefix().and_then(|it| it.as_str()).unwrap_or("\n").to_owned();
            table.decor_mut().set_prefix(own + &comments);
        }
        Ok(())
    }

    pub fn record(
        &mut self,
        section: Section,
        name: &str,
        provenance: &Provenance,
    ) -> Result<(), Diagnostic> {
        self.table(&["sources", section.table()])?.insert(name, provenance.to_value().into());
        Ok(())
    }

    pub fn set_agent(&mut self, path: &str) -> Result<(), Diagnostic> {
        let table = self.table(&["agent"])?;
        for (key, text) in [("source", "path"), ("path", path)] {
            let item = table.entry(key).or_insert(Item::None);
            let mut value = Value::from(text);
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = value.into();
        }
        Ok(())
    }

    pub fn into_text(self) -> String {
        self.document.to_string()
    }

    /// Makes the tables that are missing. Those go to the end, below any closing comments.
    fn table(&mut self, keys: &[&str]) -> Result<&mut dyn TableLike, Diagnostic> {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        let is_new =
            keys.iter().try_fold(self.document.as_item(), |item, key| item.get(key)).is_none();
        let closing = self.document.trailing().as_str().filter(|it| is_new && it.contains('#'));
        if let Some(closing) = closing.map(|it| format!("{}\n\n", it.trim_end())) {
            fresh.decor_mut().set_prefix(closing);
            self.document.set_trailing("");
        }
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in keys {
            let wrong = || Diagnostic::new(&self.profile.file, format!("{key} must be a table"));
            table = table
                .entry(key)
                .or_insert(fresh.clone().into())
                .as_table_like_mut()
                .ok_or_else(wrong)?;
        }
        Ok(table)
    }
}

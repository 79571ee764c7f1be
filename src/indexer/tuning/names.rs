//! Which documents a name in a settings file or a rule file means.

use crate::base::diagnostic::Diagnostic;
use crate::base::name;
use crate::base::spelling::{closest, did_you_mean};
use crate::catalog::{Access, Element};
use crate::settings::{Layer, Written};

/// The elements that could be suggested, if the host allowed it.
pub struct Names<'a>(Vec<Known<'a>>);

struct Known<'a> {
    document: usize,
    name: &'a str,
    aliases: &'a [String],
}

impl<'a> Names<'a> {
    pub fn of(elements: &'a [Option<Element>], aliases: impl Fn(usize) -> &'a [String]) -> Self {
        let known = elements.iter().enumerate().filter_map(|(document, element)| {
            let element = element.as_ref().filter(|element| element.access != Access::Passive)?;
            Some(Known { document, name: &element.name, aliases: aliases(document) })
        });
        Self(known.collect())
    }

    /// By the exact name, else by an alias, else without a plugin's prefix and in any letter case.
    pub fn find(&self, written: &Written) -> Vec<usize> {
        let text = &written.text;
        let tests: [&dyn Fn(&Known) -> bool; 3] = [
            &|known| written.covers(known.name),
            &|known| known.aliases.contains(text),
            &|known| name::ends_with(known.name, text),
        ];
        let mut found = tests.into_iter().map(|test| {
            self.0.iter().filter(|known| test(known)).map(|it| it.document).collect::<Vec<_>>()
        });
        found.find(|documents| !documents.is_empty()).unwrap_or_default()
    }

    pub fn is_covered(&self, written: &Written) -> bool {
        self.0.iter().any(|known| written.covers(known.name))
    }

    /// The user's own files serve every project, so there a name is at fault only if it looks it.
    pub fn complaint(&self, unknown: &Written) -> Option<Diagnostic> {
        let names = || self.0.iter().map(|known| known.name);
        (unknown.layer == Layer::Project || closest(&unknown.text, names()).is_some()).then(|| {
            let guess = did_you_mean(&unknown.text, names());
            unknown.problem(format!("no skill, command or agent is named {}{guess}", unknown.text))
        })
    }
}

//! Which documents a name in a settings file or a rule file means.

use std::cell::Cell;
use std::collections::HashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::name;
use crate::base::spelling::{closest, did_you_mean};
use crate::catalog::{Access, Element};
use crate::settings::{Layer, Written};

/// Each guess compares a name with every element. Settings with more unknown names than
/// this are stale, not mistyped.
const MAX_GUESSES: usize = 50;

/// The elements that could be suggested, if the host allowed it.
pub struct Names<'a> {
    known: Vec<Known<'a>>,
    /// Places in `known`, by the last part of each name and alias, in lower case.
    by_ending: HashMap<String, Vec<usize>>,
    unknown_count: Cell<usize>,
}

struct Known<'a> {
    document: usize,
    name: &'a str,
    aliases: &'a [String],
}

impl<'a> Names<'a> {
    pub fn of(elements: &'a [Option<Element>], aliases: impl Fn(usize) -> &'a [String]) -> Self {
        let mut names =
            Self { known: Vec::new(), by_ending: HashMap::new(), unknown_count: Cell::new(0) };
        for (document, element) in elements.iter().enumerate() {
            let Some(element) = element.as_ref().filter(|it| it.access != Access::Passive) else {
                continue;
            };
            for name in aliases(document).iter().chain([&element.name]) {
                let places = names.by_ending.entry(ending(name)).or_default();
                places.push(names.known.len());
                places.dedup();
            }
            names.known.push(Known { document, name: &element.name, aliases: aliases(document) });
        }
        names
    }

    /// By the exact name, else by an alias, else without a plugin's prefix and in any letter case.
    pub fn find(&self, written: &Written) -> Vec<usize> {
        let (text, candidates) = (&written.text, self.candidates(written));
        let tests: [&dyn Fn(&Known) -> bool; 3] = [
            &|known| written.covers(known.name),
            &|known| known.aliases.contains(text),
            &|known| name::ends_with(known.name, text),
        ];
        let mut found = tests.into_iter().map(|test| {
            candidates.iter().filter(|known| test(known)).map(|it| it.document).collect::<Vec<_>>()
        });
        found.find(|documents| !documents.is_empty()).unwrap_or_default()
    }

    /// The documents whose own name the text is, or matches with wildcards.
    pub fn covered(&self, written: &Written) -> Vec<usize> {
        let candidates = self.candidates(written).into_iter();
        candidates.filter(|known| written.covers(known.name)).map(|it| it.document).collect()
    }

    /// The user's own files serve every project, so there a name is at fault only if it looks it.
    pub fn complaint(&self, unknown: &Written) -> Option<Diagnostic> {
        let is_guessed = self.unknown_count.replace(self.unknown_count.get() + 1) < MAX_GUESSES;
        let names = || self.known.iter().take_while(|_| is_guessed).map(|known| known.name);
        (unknown.layer == Layer::Project || closest(&unknown.text, names()).is_some()).then(|| {
            let guess = did_you_mean(&unknown.text, names());
            unknown.problem(format!("no skill, command or agent is named {}{guess}", unknown.text))
        })
    }

    /// Without wildcards, only an element whose name ends alike can be meant.
    fn candidates(&self, written: &Written) -> Vec<&Known<'a>> {
        if written.text.contains(['*', '?']) {
            return self.known.iter().collect();
        }
        let places = self.by_ending.get(&ending(&written.text)).into_iter().flatten();
        places.map(|&at| &self.known[at]).collect()
    }
}

fn ending(text: &str) -> String {
    name::short(text).to_lowercase()
}

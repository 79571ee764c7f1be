//! What an element is about: its categories, languages and frameworks.
//!
//! They follow from the name, the description and the `metadata` that the index keeps, so they are
//! worked out when a command asks, and cost a reindex nothing.

mod category;

use std::collections::BTreeMap;

use crate::base::words::distinct;
use crate::catalog::{Facts, Kind};
use crate::tech::stack;
use crate::tech::{Technology, mentions};
pub use category::{CATEGORIES, infer as categories_of};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Facets {
    /// The main one first. Never empty.
    pub categories: Vec<String>,
    pub languages: Vec<String>,
    pub frameworks: Vec<String>,
    /// The technologies that it is made for: those of its `metadata` or name, else all it names.
    pub subjects: Vec<&'static Technology>,
    /// Whether the subjects are the author's word, and not a reading of the description.
    pub is_dedicated: bool,
}

impl Facets {
    /// An author's `metadata` wins over what is inferred, facet by facet.
    pub fn of(kind: Kind, name: &str, facts: &Facts) -> Self {
        let description = facts.full_description();
        let (in_name, in_description) = technologies(name, &description);
        let named = || in_name.iter().chain(&in_description).copied();

        let stated_languages = stated(&facts.metadata, ["languages", "language"])
            .or_else(|| served_languages(kind, &description));
        let stated_frameworks = stated(&facts.metadata, ["frameworks", "framework"]);
        let stated_names = stated_languages.iter().chain(&stated_frameworks).flatten();
        let mut subjects: Vec<_> = stated_names.filter_map(|it| Technology::named(it)).collect();
        let is_stated = |it: &&Technology| match it.is_language {
            true => stated_languages.is_some(),
            false => stated_frameworks.is_some(),
        };
        subjects.extend(in_name.iter().copied().filter(|it| !is_stated(it)));
        let is_dedicated = !subjects.is_empty();
        if !is_dedicated {
            subjects.extend(in_description.iter().copied().filter(|it| !is_stated(it)));
        }

        let frameworks = stated_frameworks.unwrap_or_else(|| {
            let frameworks = named().filter(|it| !it.is_language);
            distinct(frameworks.map(|it| it.name.clone()))
        });
        let languages = stated_languages.unwrap_or_else(|| {
            let implied = frameworks.iter().filter_map(|it| Technology::named(it)?.runs_on.first());
            let languages = named().filter(|it| it.is_language).map(|it| &it.name);
            distinct(languages.chain(implied).cloned())
        });
        let categories = categories_for(name, &description, &facts.metadata);
        Self { categories, languages, frameworks, subjects: distinct(subjects), is_dedicated }
    }
}

/// Those of the name and those of the description. A name has no capitals to tell Go from go, so
/// the description has to bear it out.
fn technologies(
    name: &str,
    description: &str,
) -> (Vec<&'static Technology>, Vec<&'static Technology>) {
    let described = mentions(description);
    let sure = described.iter().filter(|it| !it.is_doubtful).map(|it| it.technology);
    let in_description: Vec<_> = sure.collect();
    let in_name = mentions(name)
        .into_iter()
        .filter(|it| !it.is_doubtful || in_description.contains(&it.technology));
    (in_name.map(|it| it.technology).collect(), in_description)
}

/// A language server's description ends with the extensions that it serves.
fn served_languages(kind: Kind, description: &str) -> Option<Vec<String>> {
    let extensions = description.split(' ').filter_map(|word| word.strip_prefix('.'));
    let languages = extensions.filter(|_| kind == Kind::Lsp).filter_map(stack::language_of);
    Some(distinct(languages.map(str::to_owned))).filter(|it| !it.is_empty())
}

/// Authors use `category` for schemes of their own too. Such a value is read as a hint.
fn categories_for(
    name: &str,
    description: &str,
    metadata: &BTreeMap<String, String>,
) -> Vec<String> {
    let given = stated(metadata, ["category", "categories"]).unwrap_or_default();
    let mut found: Vec<_> =
        given.iter().filter_map(|it| CATEGORIES.into_iter().find(|known| known == it)).collect();
    if found.is_empty() {
        found = category::infer(&format!("{name} {}", given.join(" ")), description);
    }
    if found.is_empty() {
        found.push(category::FALLBACK);
    }
    found.into_iter().map(str::to_owned).collect()
}

fn stated(metadata: &BTreeMap<String, String>, keys: [&str; 2]) -> Option<Vec<String>> {
    let list = keys.iter().find_map(|&key| metadata.get(key))?;
    Some(distinct(list.split(',').map(Technology::usual_name).filter(|it| !it.is_empty())))
}

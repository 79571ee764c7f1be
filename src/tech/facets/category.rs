//! Which of the 16 categories a text belongs to. Their words are in `categories.toml`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::base::words::term_set;

pub const CATEGORIES: [&str; 16] = [
    "ai-llm",
    "cli-tools",
    "code-quality",
    "data-ml",
    "debugging",
    "devops-cicd",
    "infrastructure",
    "mobile",
    "plugin-dev",
    "project-mgmt",
    "research",
    "security",
    "testing",
    "visualization",
    "web-backend",
    "web-frontend",
];
pub const FALLBACK: &str = "cli-tools";
/// A word of the name says as much as this many of the description.
const NAME_WEIGHT: usize = 3;
/// One passing word does not put an element in a second category.
const MIN_SECONDARY_POINTS: usize = 2;
const MAX_CATEGORIES: usize = 3;

static WORDS: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("categories.toml")).expect("it is tested"));

static BY_TERM: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let terms = WORDS.iter().map(|(category, words)| (category.as_str(), term_set(words)));
    terms
        .flat_map(|(category, terms)| terms.into_iter().map(move |term| (term, category)))
        .collect()
});

/// The best first. Empty if no word points anywhere.
pub fn infer(name: &str, description: &str) -> Vec<&'static str> {
    let mut points = BTreeMap::<&str, usize>::new();
    for (text, weight) in [(name, NAME_WEIGHT), (description, 1)] {
        for category in term_set(text).iter().filter_map(|term| BY_TERM.get(term)) {
            *points.entry(category).or_default() += weight;
        }
    }
    let mut ranked: Vec<_> = points.into_iter().collect();
    ranked.sort_by_key(|&(_, points)| Reverse(points));
    let best = ranked.first().map_or(0, |first| first.1);
    ranked.retain(|&(_, points)| points >= MIN_SECONDARY_POINTS.min(best));
    ranked.into_iter().take(MAX_CATEGORIES).map(|(category, _)| category).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_category_has_words() {
        assert_eq!(WORDS.keys().collect::<Vec<_>>(), CATEGORIES);
    }
}

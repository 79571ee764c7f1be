//! Comparing short texts by their words, outside the ranker's hot path.

use std::collections::BTreeSet;

use ranker::model::lexicon::{self, Traits};
use ranker::text;

/// The text's terms, as the index would hold them.
pub fn term_set(text: &str) -> BTreeSet<String> {
    let mut set = BTreeSet::new();
    for word in text::words(text) {
        text::terms(word.text, |term, role| {
            if role == text::Role::Whole {
                set.insert(term.to_owned());
            }
        });
    }
    set
}

/// The term that the fewest public skills hold. Of a name, it is the subject.
pub fn rarest_term(text: &str) -> Option<String> {
    term_set(text).into_iter().max_by(|a, b| traits(a).rarity.total_cmp(&traits(b).rarity))
}

pub fn traits(term: &str) -> Traits {
    lexicon::row(lexicon::hash(term)).map_or(Traits::UNKNOWN, |row| row.traits)
}

/// The words in lower case, each between spaces, so that a phrase is found as a substring.
pub fn spaced(text: &str) -> String {
    let words = text::words(text).flat_map(|word| [word.text, " "]);
    [" "].into_iter().chain(words).collect::<String>().to_lowercase()
}

/// Keeps the first of each. For short lists.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

//! Which words a text turns down, as in "don't use jest" or "without helm".
//!
//! A bare "not" turns nothing down: "does not build" is about the build.

use super::{Word, is_any, terms, words};

/// "instead of styled components" turns down two words; more would swallow the next clause.
const REFUSED_WORDS: u8 = 2;
const ENDS_REACH: [&str; 14] = [
    "use", "but", "and", "for", "to", "in", "on", "with", "because", "just", "when", "here",
    "please", "this",
];
const CLAUSE_MARKS: [char; 8] = [',', '.', ';', ':', '!', '?', '\n', ')'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Polarity {
    Wanted,
    /// It opens a negation, and is no part of the subject.
    Marker,
    Refused,
    /// It follows "no", "without" or "avoid". That may turn down a tool ("without jest") or state a
    /// goal ("without downtime"), and only the word can tell which.
    Shunned {
        ends_clause: bool,
    },
}

/// The text's words in order, each with its polarity.
pub fn polarities(text: &str) -> impl Iterator<Item = (Word<'_>, Polarity)> {
    let mut words = words(text).peekable();
    let (mut before, mut refusing, mut is_shunning) = ("", 0, false);
    std::iter::from_fn(move || {
        let word = words.next()?;
        let next = words.peek().copied();
        if ends_reach(word) {
            (refusing, is_shunning) = (0, false);
        }
        let is_compound = next.is_some_and(|next| next.gap == "-");
        let polarity = if starts_refusal(before, word) {
            (refusing, is_shunning) = (REFUSED_WORDS, false);
            Polarity::Marker
        } else if refusing > 0 {
            refusing -= u8::from(has_terms(word.text) && !is_compound);
            Polarity::Refused
        } else if is_any(word.text, &["no", "without", "avoid", "never", "except"]) {
            is_shunning = true;
            Polarity::Wanted
        } else if is_shunning && has_terms(word.text) {
            is_shunning = is_compound;
            Polarity::Shunned { ends_clause: next.is_none_or(ends_reach) }
        } else {
            Polarity::Wanted
        };
        before = word.text;
        Some((word, polarity))
    })
}

fn ends_reach(word: Word) -> bool {
    word.gap.contains(CLAUSE_MARKS) || is_any(word.text, &ENDS_REACH)
}

fn has_terms(word: &str) -> bool {
    let mut has_any = false;
    terms(word, |_, _| has_any = true);
    has_any
}

/// Whether what follows `word` is turned down beyond doubt.
#[rustfmt::skip]
fn starts_refusal(before: &str, word: Word) -> bool {
    let is = |these: &[&str]| is_any(word.text, these);
    let follows = |these: &[&str]| is_any(before, these);
    if is(&["of"]) {
        follows(&["instead"])
    } else if is(&["than"]) {
        follows(&["rather"])
    } else if is(&["not"]) {
        word.gap.contains([',', '(', '—']) || follows(&["but", "and"])
    } else if is(&["using"]) && follows(&["of"]) {
        true
    } else {
        is(&["use", "using", "want", "need", "suggest", "suggesting", "recommend", "recommending"])
            && follows(&["don't", "don’t", "dont", "not", "never", "without", "stop", "avoid", "longer", "no"])
    }
}

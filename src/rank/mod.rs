//! From a prompt to the elements that fit it. Pure: it reads corpora, and knows no host.

mod build;
mod shelf;

use skillcue_index::{DocId, Error};

use crate::text::{self, Role};
pub use build::{Entry, build_corpus};
pub use shelf::{Shelf, Standing};

/// Changes with the format, the tokeniser and the model: a corpus built under another is useless.
pub const FINGERPRINT: u64 = 1;

/// A longer list reads as optional.
pub const MAX_SHOWN: usize = 3;
/// The score at which a match is as likely right as wrong.
const EVEN_ODDS_SCORE: f32 = 9.5;
/// A runner-up is shown only when it all but ties with the best.
const RUNNER_UP_SHARE: f32 = 0.96;
const MATCHED_WORDS: usize = 3;

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// How many candidates to return at most.
    pub top: usize,
    /// The project's languages and frameworks, in lower case.
    pub stack: &'a [String],
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { top: MAX_SHOWN, stack: &[] }
    }
}

#[derive(Debug, Default)]
pub struct Ranking {
    /// Best first.
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub shelf: usize,
    pub doc: DocId,
    /// From 0 to 1.
    pub confidence: f32,
    /// Whether it passes the gate.
    pub shown: bool,
    /// The prompt's words that count most for it, in lower case.
    pub matched: Vec<String>,
}

pub fn rank(prompt: &str, shelves: &[Shelf], options: &Options) -> Result<Ranking, Error> {
    let mut query: Vec<(String, &str, Role)> = Vec::new();
    for word in text::words(prompt).take(2000) {
        text::terms(word.text, |term, role| {
            if query.iter().all(|(known, ..)| known != term) {
                query.push((term.to_owned(), word.text, role));
            }
        });
    }
    // Stands in for the skills that a small library lacks, so that its terms can be rare.
    let total =
        shelves.iter().map(|shelf| shelf.corpus.doc_count()).sum::<usize>().max(1000) as f32;
    let mut buffer = Vec::new();
    let mut found = Vec::new();
    for (text, word, role) in &query {
        let first = found.len();
        let terms = shelves.iter().enumerate();
        found.extend(
            terms.filter_map(|(at, shelf)| Some((at, shelf.corpus.term(text)?, 0.0, *word))),
        );
        let holders = found[first..].iter().map(|hit| hit.1.doc_count).sum::<u32>() as f32;
        let rarity = (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln() * 2.2 / 255.0;
        for hit in &mut found[first..] {
            hit.2 = if *role == Role::Part { rarity / 2.0 } else { rarity };
        }
    }
    let mut scored: Vec<(f32, usize, DocId)> = Vec::new();
    for (at, shelf) in shelves.iter().enumerate() {
        let mut scores = vec![0.0; shelf.corpus.doc_count()];
        for &(_, term, rarity, _) in found.iter().filter(|hit| hit.0 == at) {
            shelf.corpus.postings(term, &mut buffer)?.for_each(|posting| {
                if let Some(score) = scores.get_mut(posting.doc() as usize) {
                    *score += rarity * f32::from(posting.weight());
                }
            });
        }
        for (doc, score) in (0..).zip(scores) {
            let to_beat = scored.get(options.top - 1).map_or(0.0, |last| last.0);
            if score > to_beat && shelf.standing_of(doc).competes() {
                scored.insert(scored.partition_point(|other| other.0 >= score), (score, at, doc));
                scored.truncate(options.top);
            }
        }
    }
    let best = scored.first().map_or(0.0, |first| first.0);
    let mut candidates = Vec::new();
    for (place, (score, shelf, doc)) in scored.into_iter().enumerate() {
        let confidence = score / (score + EVEN_ODDS_SCORE);
        let shown = place < MAX_SHOWN && confidence >= 0.5 && score >= best * RUNNER_UP_SHARE;
        let mut hits = Vec::new();
        for &(_, term, rarity, word) in found.iter().filter(|hit| shown && hit.0 == shelf) {
            shelves[shelf].corpus.postings(term, &mut buffer)?.for_each(|posting| {
                if posting.doc() == doc {
                    hits.push((rarity * f32::from(posting.weight()), word));
                }
            });
        }
        hits.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut matched: Vec<_> = hits.iter().map(|hit| hit.1.to_lowercase()).collect();
        matched.dedup();
        matched.truncate(MATCHED_WORDS);
        candidates.push(Candidate { shelf, doc, confidence, shown, matched });
    }
    Ok(Ranking { candidates })
}

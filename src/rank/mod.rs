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
    let mut hits = std::collections::BTreeMap::<_, Vec<(f32, &str)>>::new();
    let mut buffer = Vec::new();
    for (text, word, role) in &query {
        let terms = || {
            shelves
                .iter()
                .enumerate()
                .filter_map(|(at, shelf)| Some((at, shelf.corpus.term(text)?)))
        };
        let holders = terms().map(|(_, term)| term.doc_count).sum::<u32>() as f32;
        let rarity = (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln();
        let rarity = if *role == Role::Part { rarity / 2.0 } else { rarity };
        for (at, term) in terms() {
            shelves[at].corpus.postings(term, &mut buffer)?.for_each(|posting| {
                if shelves[at].standing_of(posting.doc()).competes() {
                    let score = rarity * f32::from(posting.weight()) / 255.0 * 2.2;
                    hits.entry((at, posting.doc())).or_default().push((score, word));
                }
            });
        }
    }
    let mut scored: Vec<_> = hits
        .into_iter()
        .map(|(id, hits)| (hits.iter().map(|hit| hit.0).sum::<f32>(), id, hits))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.truncate(options.top);
    let best = scored.first().map_or(0.0, |first| first.0);
    let candidates =
        scored.into_iter().enumerate().map(|(place, (score, (shelf, doc), mut hits))| {
            hits.sort_by(|a, b| b.0.total_cmp(&a.0));
            let confidence = score / (score + EVEN_ODDS_SCORE);
            let shown = place < MAX_SHOWN && confidence >= 0.5 && score >= best * RUNNER_UP_SHARE;
            let mut matched: Vec<_> = hits.iter().map(|hit| hit.1.to_lowercase()).collect();
            matched.dedup();
            matched.truncate(MATCHED_WORDS);
            Candidate { shelf, doc, confidence, shown, matched }
        });
    Ok(Ranking { candidates: candidates.collect() })
}

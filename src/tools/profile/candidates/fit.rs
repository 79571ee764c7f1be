//! How well each document fits one long text.
//!
//! The scorer keeps 32 terms of a query, so a text ranked whole shows only its main subject. Each
//! passage is therefore ranked too, and a document adds the score of its best passage.

use std::collections::BTreeMap;

use ranker::{Relevant, Shelf};
use skillcue_index::Error;

use super::ByDocument;

/// About as many words as hold the terms of one query.
const PASSAGE_WORDS: usize = 60;
/// Bounds the work. A longer text gets longer passages.
const MAX_PASSAGES: usize = 200;
/// How far down each ranking is read.
const DEPTH: usize = 60;

/// A score is relative, so something is always best. A text has candidates only if one of them
/// reaches this.
const TEXT_FITS: Bar = Bar { log_odds: 5.0, similarity: 0.4 };
/// What counts for a passage. Of many passages, some share a word with anything.
const PASSAGE_FITS: Bar = Bar { log_odds: 4.0, similarity: 0.3 };
/// Below this, a word shared with the whole text is a stray one.
const PLAUSIBLE: Bar = Bar { log_odds: 2.0, similarity: 0.15 };
/// What a high confidence takes, on the whole text.
const SURE_LOG_ODDS: f32 = 6.0;

/// Either is enough. A long text needs the cosine, since any one skill speaks to little of it.
struct Bar {
    log_odds: f32,
    similarity: f32,
}

pub struct Text<'a> {
    /// What the text as a whole is about. It may be empty.
    pub summary: &'a str,
    pub detail: &'a str,
}

#[derive(Default)]
pub struct Fit {
    pub score: f32,
    pub is_sure: bool,
    pub matched: Vec<String>,
}

impl Text<'_> {
    pub fn fits(&self, shelves: &[Shelf]) -> Result<ByDocument<Fit>, Error> {
        let rank = |text: &str| ranker::relevant(text, shelves, DEPTH);
        let whole = rank(&format!("{}\n{}", self.summary, self.detail))?;
        let mut by_passage = Vec::new();
        for passage in passages(if self.detail.is_empty() { self.summary } else { self.detail }) {
            by_passage.extend(rank(passage)?);
        }
        // One passage does not make an agent's trade, but each requirement stands for itself.
        let gist = if self.summary.is_empty() { &by_passage } else { &rank(self.summary)? };
        if !whole.iter().chain(gist).any(|it| TEXT_FITS.admits(it)) {
            return Ok(BTreeMap::new());
        }

        by_passage.retain(|it| PASSAGE_FITS.admits(it));
        by_passage.sort_by(|a, b| a.score.total_cmp(&b.score));
        let best: BTreeMap<_, _> = by_passage.iter().map(|it| ((it.shelf, it.doc), it)).collect();
        let is_plausible = |it: &&Relevant| {
            PASSAGE_FITS.admits(it) || !it.matched.is_empty() && PLAUSIBLE.admits(it)
        };
        let mut fits: BTreeMap<_, Fit> = BTreeMap::new();
        for found in whole.iter().filter(is_plausible) {
            let Relevant { score, log_odds, ref matched, .. } = *found;
            let fit = Fit { score, is_sure: log_odds >= SURE_LOG_ODDS, matched: matched.clone() };
            fits.insert((found.shelf, found.doc), fit);
        }
        for (document, found) in best {
            let fit = fits.entry(document).or_default();
            fit.score += found.score;
            fit.matched.extend_from_slice(&found.matched);
        }
        Ok(fits)
    }
}

impl Bar {
    fn admits(&self, found: &Relevant) -> bool {
        found.log_odds >= self.log_odds || found.similarity >= self.similarity
    }
}

/// Runs of whole lines.
fn passages(text: &str) -> impl Iterator<Item = &str> {
    let least = PASSAGE_WORDS.max(text.split_whitespace().count() / MAX_PASSAGES);
    let mut rest = text;
    std::iter::from_fn(move || {
        let (mut words, mut end) = (0, 0);
        for line in rest.split_inclusive('\n') {
            (words, end) = (words + line.split_whitespace().count(), end + line.len());
            if words >= least {
                break;
            }
        }
        let passage;
        (passage, rest) = rest.split_at(end);
        (words > 0).then_some(passage)
    })
}

//! How well each document fits one long text.
//!
//! The scorer keeps 32 terms of a query, so a text ranked whole shows only its main subject. Each
//! passage is therefore ranked too, and a document adds the score of its best passage.

use std::collections::BTreeMap;

use ranker::{Relevant, Segment};
use skillcue_index::Error;

use super::ByDocument;

/// About as many words as hold the terms of one query.
const PASSAGE_WORDS: usize = 60;
/// Bounds the work. A longer text gets longer passages.
const MAX_PASSAGES: usize = 200;
/// How far down each ranking is read.
const DEPTH: usize = 60;

/// A cosine runs to about 0.7 where the log-odds run to 14, and the two are to count alike.
const SIMILARITY_WEIGHT: f32 = 20.0;
/// A short text gives higher log-odds than a long one for the same fit.
const SHORT_TEXT_HANDICAP: f32 = 2.0;
/// One passage can put a skill in the lower tiers, and never in the first.
const MAX_PASSAGE_STRENGTH: f32 = 12.0;
/// Below this a passage adds nothing to a document's score.
const MIN_PASSAGE_STRENGTH: f32 = 7.0;

pub struct Text<'a> {
    /// What the text as a whole is about. It may be empty.
    pub summary: &'a str,
    pub detail: &'a str,
}

#[derive(Default)]
pub struct Fit {
    /// Relative to the other documents, so that something is always best.
    pub score: f32,
    /// On a fixed scale, which can say that nothing fits.
    pub strength: f32,
    pub matched: Vec<String>,
}

impl Text<'_> {
    pub fn fits(&self, segments: &[Segment]) -> Result<ByDocument<Fit>, Error> {
        let rank = |text: &str| ranker::relevant(text, segments, DEPTH);
        let whole = rank(&format!("{}\n{}", self.summary, self.detail))?;
        let mut by_passage = Vec::new();
        for passage in passages(if self.detail.is_empty() { self.summary } else { self.detail }) {
            by_passage.extend(rank(passage)?);
        }
        by_passage.retain(|it| strength(it) >= MIN_PASSAGE_STRENGTH);
        by_passage.sort_by(|a, b| a.score.total_cmp(&b.score));

        let mut fits: BTreeMap<_, Fit> = BTreeMap::new();
        for found in &whole {
            let fit = Fit {
                score: found.score,
                strength: strength(found),
                matched: found.matched.clone(),
            };
            fits.insert(found.address, fit);
        }
        let best: BTreeMap<_, _> = by_passage.iter().map(|it| (it.address, it)).collect();
        for (document, found) in best {
            let fit = fits.entry(document).or_default();
            fit.score += found.score;
            fit.strength =
                fit.strength.max((strength(found) - SHORT_TEXT_HANDICAP).min(MAX_PASSAGE_STRENGTH));
            fit.matched.extend_from_slice(&found.matched);
        }
        // One passage does not make an agent's trade, but each requirement stands for itself.
        let (gist, handicap) = match self.summary {
            "" => (by_passage, 0.0),
            summary => (rank(summary)?, SHORT_TEXT_HANDICAP),
        };
        for found in &gist {
            if let Some(fit) = fits.get_mut(&found.address) {
                fit.strength = fit.strength.max(strength(found) - handicap);
            }
        }
        Ok(fits)
    }
}

/// Shared words alone can be chance, and closeness in meaning alone can be a neighbouring trade.
fn strength(found: &Relevant) -> f32 {
    found.log_odds + SIMILARITY_WEIGHT * found.similarity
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

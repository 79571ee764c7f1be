//! From a prompt to the elements that fit it. Pure: it reads corpora, and knows no host.
//!
//! `query` reads the prompt, `shortlist` finds a few documents, `rerank` scores them from their
//! cards, `pass` puts them in order with a confidence, and `decision` chooses what to show.
//!
//! Internal: this crate serves the `skillcue` executable, and offers no stable API.
#![doc(hidden)]

pub mod build;
mod card;
mod decision;
mod evidence;
pub mod explanation;
pub mod features;
pub mod fields;
pub mod languages;
pub mod model;
mod names;
pub mod pass;
pub mod query;
mod rerank;
mod shelf;
mod shortlist;
mod stack;
pub mod text;
mod vector;

use skillcue_index::{DocId, Error, FarReader};

pub use build::{Analysed, Entry, build_corpus};
pub use decision::Verdict;
use model::Model;
pub use names::Mention;
use pass::{Pass, Placed, Ranker};
use query::focus::{self, Stretch};
pub use shelf::{Shelf, Spot, Standing};
pub use shortlist::Size;

/// Raised by any change to the tokeniser, the fields or the cards.
const REVISION: u64 = 2;
/// A corpus built under another fingerprint is useless.
pub const FINGERPRINT: u64 = model::LEXICON_HASH ^ REVISION << 32 ^ skillcue_index::VERSION as u64;

/// A longer list reads as optional.
pub const MAX_SHOWN: usize = 3;
pub const DEFAULT_THRESHOLD: f32 = model::SHIPPED.threshold;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// How many candidates to return at most. What is shown does not depend on it.
    pub top: usize,
    /// The project's languages and frameworks, in lower case.
    pub stack: &'a [String],
    pub boosts: &'a [Boost],
    /// The confidence from which the best candidate is shown.
    pub threshold: f32,
    /// A cheaper way to read the embedded lexicon, for a process that ranks one prompt.
    pub lexicon: Option<&'a dyn FarReader>,
    pub model: &'a Model,
}

/// The user's preference for or against one document.
#[derive(Debug, Clone, Copy)]
pub struct Boost {
    pub shelf: usize,
    pub doc: DocId,
    /// In log-odds.
    pub amount: f32,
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
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
    /// Whether it passes the gate.
    pub shown: bool,
    /// The prompt's words that count most for it, in lower case.
    pub matched: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Relevant {
    pub shelf: usize,
    pub doc: DocId,
    /// BM25F as a share of the best, plus a part for meaning. At least 0.
    pub score: f32,
    /// The cosine with the text, which unlike `score` can say that nothing fits.
    pub similarity: f32,
    /// The reranker's log-odds against the others.
    pub log_odds: f32,
    pub matched: Vec<String>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            top: MAX_SHOWN,
            stack: &[],
            boosts: &[],
            threshold: DEFAULT_THRESHOLD,
            lexicon: None,
            model: &model::SHIPPED,
        }
    }
}

pub fn rank(prompt: &str, shelves: &[Shelf], options: &Options) -> Result<Ranking, Error> {
    let mut ranker = Ranker::new(shelves, options);
    let decision = decision::decide(&mut ranker, prompt, options.top.max(MAX_SHOWN))?;
    let candidate = |pass: &Pass, placed: &Placed, confidence, shown| {
        let Spot { shelf, doc } = placed.spot;
        Candidate { shelf, doc, confidence, shown, matched: pass.matched(placed) }
    };
    let mut candidates: Vec<_> = (decision.choices.iter())
        .map(|it| {
            candidate(
                &decision.passes[it.pass],
                &it.placed,
                it.confidence,
                it.verdict == Verdict::Shown,
            )
        })
        .collect();

    if options.top > candidates.len().max(MAX_SHOWN) {
        let documents = shelves.iter().map(|shelf| shelf.corpus.doc_count()).sum();
        let wider = ranker.pass(
            &focus::stretches(prompt),
            Size::exactly(options.top.min(documents)),
            None,
        )?;
        for placed in &wider.order {
            if candidates.iter().all(|it| Spot { shelf: it.shelf, doc: it.doc } != placed.spot) {
                let ceiling = candidates.last().map_or(1.0, |last| last.confidence);
                candidates.push(candidate(
                    &wider,
                    placed,
                    wider.confidence(placed).min(ceiling),
                    false,
                ));
            }
        }
    }
    candidates.truncate(options.top);
    Ok(Ranking { candidates })
}

/// The `count` documents nearest to a description of any length, by `score`, with no gate.
pub fn relevant(text: &str, shelves: &[Shelf], count: usize) -> Result<Vec<Relevant>, Error> {
    let options = Options::default();
    let pass =
        Ranker::new(shelves, &options).pass(&[Stretch::typed(text)], Size::exactly(count), None)?;
    let relevant = pass.order.iter().map(|placed| {
        let (Spot { shelf, doc }, scored) = (placed.spot, pass.scored(placed));
        let (score, similarity) = (scored.listed.score.max(0.0), scored.features.meaning);
        Relevant {
            shelf,
            doc,
            score,
            similarity,
            log_odds: scored.score,
            matched: pass.matched(placed),
        }
    });
    let mut relevant: Vec<_> = relevant.collect();
    relevant.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(relevant)
}

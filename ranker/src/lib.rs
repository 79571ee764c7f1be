//! From a prompt to the elements that fit it. Pure: it reads corpora, and knows no host.
//!
//! `query` reads the prompt and `tasks` tells what it asks for. `shortlist` finds a few documents,
//! `rerank` scores their subjects from their cards, and `pass` puts them in order. `appraisal` gives
//! each contender a confidence from subject and task together, `favourite` picks one of several skills
//! for one task, and `decision` chooses what to show.

pub mod appraisal;
pub mod build;
mod card;
mod decision;
mod evidence;
pub mod explanation;
mod favourite;
pub mod features;
pub mod fields;
pub mod languages;
pub mod model;
mod names;
pub mod pass;
pub mod project;
pub mod query;
mod rerank;
mod segment;
mod shortlist;
mod stack;
pub mod tasks;
pub mod text;
mod vector;

use std::borrow::Cow;

use skillcue_index::{DocId, Error, FarReader};

use appraisal::Appraisal;
pub use build::{Entry, build_corpus, write_corpus};
pub use decision::Verdict;
pub use favourite::Habit;
use model::Model;
pub use model::judge::{Thresholds, thresholds};
pub use names::Mention;
use pass::{Pass, Ranker};
use query::focus::Stretch;
pub use segment::{DocAddress, Eligibility, Segment};
pub use shortlist::Size;
use tasks::{Intent, Task};

/// Raised by any change to the tokeniser, the fields or the cards.
const REVISION: u64 = 3;
/// A corpus built under another fingerprint is useless.
pub const FINGERPRINT: u64 =
    model::LEXICON_HASH ^ tasks::TABLES_HASH ^ REVISION << 32 ^ skillcue_index::VERSION as u64;

/// A longer list reads as optional.
pub const MAX_SHOWN: usize = 3;
/// Of a longer prompt only the ends are read, so no more than this is glossed at either.
const GLOSSED_BYTES: usize = 8000;

/// A prompt as it was written, and in English.
pub struct Prompt<'a> {
    pub written: &'a str,
    pub english: Cow<'a, str>,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// How many candidates to return at most. What is shown does not depend on it.
    pub top: usize,
    /// The project's languages and frameworks, in lower case.
    pub stack: &'a [String],
    /// From [`project::nouns`].
    pub project_nouns: &'a [u32],
    pub boosts: &'a [Boost],
    /// Asked only about a candidate that has a chance.
    pub habits: Option<&'a dyn Fn(DocAddress) -> Habit>,
    /// The confidence from which the best candidate is shown.
    pub threshold: f32,
    /// A cheaper way to read the embedded lexicon, for a process that ranks one prompt.
    pub lexicon: Option<&'a dyn FarReader>,
    pub model: &'a Model,
}

/// The user's preference for or against one document.
#[derive(Debug, Clone, Copy)]
pub struct Boost {
    pub address: DocAddress,
    /// In log-odds.
    pub amount: f32,
}

#[derive(Debug, Default)]
pub struct Ranking {
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// What kinds of task the prompt asks for.
    pub intent: Intent,
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub address: DocAddress,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
    /// Whether it passes the gate.
    pub shown: bool,
    /// The kind of task by which it suits the prompt, if it is a general skill for one.
    pub task: Option<Task>,
    /// The prompt's words that count most for it, in lower case.
    pub matched: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Relevant {
    pub address: DocAddress,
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
            project_nouns: &[],
            boosts: &[],
            habits: None,
            threshold: thresholds().normal,
            lexicon: None,
            model: &model::SHIPPED,
        }
    }
}

impl<'a> Prompt<'a> {
    pub fn new(written: &'a str) -> Self {
        let english = match query::focus::ends(written, GLOSSED_BYTES, GLOSSED_BYTES) {
            (whole, "") => text::gloss(whole),
            (head, tail) => format!("{}\n{}", text::gloss(head), text::gloss(tail)).into(),
        };
        Self { written, english }
    }
}

impl Candidate {
    fn new(pass: &Pass, appraisal: &Appraisal, shown: bool) -> Self {
        let Appraisal { placed, confidence, task, .. } = *appraisal;
        Self { address: placed.address, confidence, shown, task, matched: pass.matched(&placed) }
    }
}

pub fn rank(prompt: &str, segments: &[Segment], options: &Options) -> Result<Ranking, Error> {
    let prompt = Prompt::new(prompt);
    let mut ranker = Ranker::new(segments, options);
    let decision = decision::decide(&mut ranker, &prompt, options.top.max(MAX_SHOWN))?;
    let mut candidates = Vec::with_capacity(decision.choices.len());
    for choice in &decision.choices {
        let shown = choice.verdict == Verdict::Shown;
        candidates.push(Candidate::new(&decision.passes[choice.pass], &choice.appraisal, shown));
    }

    if options.top > candidates.len().max(MAX_SHOWN) {
        let documents = segments.iter().map(|segment| segment.corpus.doc_count()).sum();
        let wider = ranker.whole_pass(&prompt, Size::exactly(options.top.min(documents)), None)?;
        for placed in &wider.order {
            if candidates.iter().all(|it| it.address != placed.address) {
                let mut next =
                    Candidate::new(&wider, &Appraisal::of(&wider, placed, options), false);
                let ceiling = candidates.last().map_or(1.0, |last| last.confidence);
                next.confidence = next.confidence.min(ceiling);
                candidates.push(next);
            }
        }
    }
    candidates.truncate(options.top);
    Ok(Ranking { candidates, intent: decision.passes[0].intent })
}

/// What a document is for, as its corpus has stored it.
pub fn purpose_of(corpus: &skillcue_index::Corpus, doc: DocId) -> Result<tasks::Purpose, Error> {
    let mut buffer = Vec::new();
    Ok(tasks::Purpose::from_bytes(card::Card::read(corpus.card(doc)?.fetch(&mut buffer))?.purpose))
}

/// The `count` documents nearest to a description of any length, by `score`, with no gate.
pub fn relevant(text: &str, segments: &[Segment], count: usize) -> Result<Vec<Relevant>, Error> {
    let options = Options::default();
    let english = text::gloss(text);
    let pass = Ranker::new(segments, &options).pass(
        &[Stretch::typed(&english)],
        None,
        Size::exactly(count),
        None,
    )?;
    let relevant = pass.order.iter().map(|placed| {
        let scored = pass.scored(placed);
        let (score, similarity) = (scored.listed.score.max(0.0), scored.features.meaning);
        Relevant {
            address: placed.address,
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

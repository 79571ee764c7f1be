//! The first stage: from the whole library to a few documents, by words and by meaning.

use skillcue_index::{DocId, Error, Posting, Postings};

use super::card::Sketch;
use super::query::Query;
use super::segment::{DocAddress, Eligibility, Segment};
use super::vector::{BLOCK, accelerated, bits_where, places};

/// What meaning counts for, where the best match by words scores 1.
const MEANING_WEIGHT: f32 = 1.3;
/// Few sketches are more similar to a prompt than this. The cap lets most go unread.
const MAX_SIMILARITY: f32 = 0.6;
/// The best match by words scores less than 1 if it holds less of the prompt than this. Otherwise
/// one word shared by chance would outweigh all meaning.
const FAIR_MATCH: f32 = 0.6;
/// The right skill is further behind the best for few prompts, and then it hardly ever wins.
const CONTENDING_MARGIN: f32 = 0.7;
/// Scores are 16-bit: the terms' weights add up to this, a posting's is under 2⁸, and products
/// lose 4 bits. That leaves room for the stack's share.
const TOTAL_TERM_WEIGHT: f32 = 3200.0;
const PRODUCT_SHIFT: u32 = 4;
/// A posting this heavy is in the name or the description.
const BRIEF_WEIGHT: u8 = 100;
/// A document about the project's stack gains one part in this many.
const STACK_SHARE: u16 = 4;
/// From this chance that a prompt sets a subject, it gets a list of the full size.
const SURELY_SUBJECT: f32 = 0.6;
/// Beside the documents that are required, a list always has room for this many.
const OPEN_PLACES: usize = 3;

/// Past the least, a list takes only documents within [`CONTENDING_MARGIN`] of its best.
#[derive(Clone, Copy)]
pub struct Size {
    least: usize,
    most: usize,
}

impl Size {
    /// What a prompt gets. Most of the time goes into reading these documents' cards.
    pub const CONTENDERS: Self = Self { least: 4, most: 20 };

    pub fn exactly(count: usize) -> Self {
        Self { least: count.max(1), most: count.max(1) }
    }

    /// Shortens the list for a prompt that hardly sets a subject, as most real turns do not. Many
    /// documents then match about as weakly, and would fill it, though none far down can win.
    pub(crate) fn fitted(self, sets_subject: f32, required: usize) -> Self {
        let share = (sets_subject / SURELY_SUBJECT).min(1.0);
        let wanted = self.least + ((self.most - self.least) as f32 * share) as usize;
        Self { most: wanted.max(required + OPEN_PLACES).min(self.most), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub address: DocAddress,
    pub eligibility: Eligibility,
    /// BM25F as a share of the best document's, or of a [`FAIR_MATCH`].
    pub by_words: f32,
    pub score: f32,
    pub sketch: Sketch<'a>,
}

pub struct Shortlist<'a> {
    /// Best first. Of copies of one skill, only one.
    pub listed: Vec<Listed<'a>>,
    size: Size,
}

pub struct Request<'a> {
    pub query: &'a Query<'a>,
    /// The terms of the project's stack.
    pub stack: &'a [String],
    /// Documents that make the list whatever they score, ahead of their copies.
    pub required: &'a [DocAddress],
    pub size: Size,
    /// Whether to skip the documents that provably cannot make the list. Only tests do not.
    pub prunes: bool,
}

impl<'a> Shortlist<'a> {
    pub fn new(
        request: &Request,
        segments: &[Segment<'a>],
        buffer: &mut Vec<u8>,
    ) -> Result<Self, Error> {
        let mut scores = vec![0; segments.iter().map(|segment| segment.corpus.doc_count()).sum()];
        accelerated(
            #[inline(always)]
            || {
                let mut rest = &mut scores[..];
                for (at, segment) in segments.iter().enumerate() {
                    let scores =
                        rest.split_off_mut(..segment.corpus.doc_count()).unwrap_or_default();
                    score_words(request, at, segment, scores, buffer)?;
                }
                Self::choose(request, segments, &scores)
            },
        )
    }

    #[inline(always)]
    fn choose(request: &Request, segments: &[Segment<'a>], scores: &[u16]) -> Result<Self, Error> {
        let best = f32::from(scores.iter().copied().max().unwrap_or(0).max(1));
        let unit = 1.0 / best.max(fair_score(request.query));
        let mut list =
            Self { listed: Vec::with_capacity(request.size.most + 1), size: request.size };
        let mut required = Vec::new();
        let mut rest = scores;
        for (at, segment) in segments.iter().enumerate() {
            let scores = rest.split_off(..segment.corpus.doc_count()).unwrap_or_default();
            let sketches = segment.corpus.sketches().bytes().as_chunks().0;
            if sketches.len() != scores.len() {
                return Err(Error::Damaged("sketches of the wrong size"));
            }
            let listed = |doc: DocId| {
                let (sketch, by_words) =
                    (Sketch(&sketches[doc as usize]), f32::from(scores[doc as usize]) * unit);
                let similarity = request.query.probe.similarity(sketch.signs()).min(MAX_SIMILARITY);
                let score = by_words + MEANING_WEIGHT * similarity;
                Listed {
                    address: DocAddress { segment: at, doc },
                    eligibility: segment.eligibility_of(doc),
                    by_words,
                    score,
                    sketch,
                }
            };
            let ours = request
                .required
                .iter()
                .filter(|address| address.segment == at && (address.doc as usize) < scores.len());
            required.extend(ours.map(|address| listed(address.doc)));

            let mut to_beat = list.score_to_beat();
            let may_beat = |to_beat: f32, score: u16, similarity: f32| {
                f32::from(score) * unit + MEANING_WEIGHT * similarity > to_beat || !request.prunes
            };
            let mut next = 0;
            while let Some(rest) = scores.get(next..).filter(|rest| !rest.is_empty()) {
                let (first, bar) = (next, to_beat);
                next += BLOCK;
                // Two ceilings on a score: one without the sketch, one from half the work on it.
                for at in places(bits_where(rest, |score| may_beat(bar, score, MAX_SIMILARITY))) {
                    let signs = Sketch(&sketches[first + at]).signs();
                    if !may_beat(to_beat, rest[at], request.query.probe.ceiling(signs)) {
                        continue;
                    }
                    let listed = listed((first + at) as DocId);
                    if listed.score > to_beat && listed.eligibility.competes() {
                        list.offer(listed);
                        to_beat = list.score_to_beat();
                    }
                    // A preferred copy with a lower score lowers the bar: the rest is tested again.
                    if to_beat < bar {
                        next = first + at + 1;
                        break;
                    }
                }
            }
        }
        list.require(&required);
        Ok(list)
    }

    fn score_to_beat(&self) -> f32 {
        let score = |place: usize| self.listed.get(place - 1).map_or(0.0, |it| it.score);
        (score(1) - CONTENDING_MARGIN).min(score(self.size.least)).max(score(self.size.most))
    }

    #[inline(always)]
    fn offer(&mut self, new: Listed<'a>) {
        if let Some(at) = self.listed.iter().position(|old| old.sketch.is_copy_of(new.sketch)) {
            let old = self.listed[at];
            if (new.eligibility.preference(), new.score)
                <= (old.eligibility.preference(), old.score)
            {
                return;
            }
            self.listed.remove(at);
        }
        self.listed.insert(self.listed.partition_point(|old| old.score >= new.score), new);
        let bar = self.listed[0].score - CONTENDING_MARGIN;
        let contenders = self.listed.partition_point(|it| it.score > bar);
        self.listed.truncate(contenders.clamp(self.size.least, self.size.most));
    }

    fn require(&mut self, required: &[Listed<'a>]) {
        let mut first = Self { listed: Vec::new(), size: Size::exactly(self.size.most) };
        required.iter().for_each(|listed| first.offer(*listed));
        self.listed.retain(|old| !first.listed.iter().any(|new| new.sketch.is_copy_of(old.sketch)));
        self.listed.splice(..0, first.listed);
        self.listed.truncate(self.size.most);
    }
}

/// The score of a [`FAIR_MATCH`], as a share of the length of the terms' weights.
fn fair_score(query: &Query) -> f32 {
    let weights = query.terms.iter().map(|term| term.telling());
    let (total, squares) = weights.fold((f32::EPSILON, 0.0), |(a, b), it| (a + it, b + it * it));
    let full_posting = f32::from(u8::MAX) / (1 << PRODUCT_SHIFT) as f32;
    FAIR_MATCH * f32::sqrt(squares) / total * TOTAL_TERM_WEIGHT * full_posting
}

/// BM25F for each of a segment's documents, in arbitrary units. Those that do not compete get 0.
#[inline(always)]
fn score_words(
    request: &Request,
    at: usize,
    segment: &Segment,
    scores: &mut [u16],
    buffer: &mut Vec<u8>,
) -> Result<(), Error> {
    let terms = &request.query.terms;
    let total: f32 = terms.iter().map(|term| term.telling()).sum();
    for term in terms {
        let Some(entry) = term.entries[at] else { continue };
        let factor = (term.telling() / total * TOTAL_TERM_WEIGHT) as u16;
        let add = |score: &mut u16, weight: u8| {
            *score = score
                .saturating_add(((u32::from(weight) * u32::from(factor)) >> PRODUCT_SHIFT) as u16);
        };
        each_score(segment.corpus.postings(entry, buffer)?, scores, add);
    }
    // A document gains once, however many of the stack's terms it has: the low bit marks it.
    scores.iter_mut().zip(segment.eligibility).for_each(|(score, &eligibility)| {
        *score = if eligibility == Eligibility::Out as u8 { 0 } else { *score & !1 };
    });
    for entry in request.stack.iter().filter_map(|term| segment.corpus.term(term)) {
        each_score(segment.corpus.postings(entry, buffer)?, scores, |score, weight| {
            let gains = weight >= BRIEF_WEIGHT && *score & 1 == 0 && *score > 0;
            *score = if gains { score.saturating_add(*score / STACK_SHARE) | 1 } else { *score };
        });
    }
    Ok(())
}

/// May also call `update` with a weight of 0.
#[inline(always)]
fn each_score(postings: Postings, scores: &mut [u16], update: impl Fn(&mut u16, u8)) {
    match postings {
        Postings::Dense(weights) => {
            scores.iter_mut().zip(weights).for_each(|(score, &weight)| update(score, weight))
        }
        Postings::Sparse(entries) => {
            for posting in entries.iter().copied().map(Posting::from_bytes) {
                if let Some(score) = scores.get_mut(posting.doc() as usize) {
                    update(score, posting.weight());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use skillcue_index::Corpus;

    use super::*;
    use crate::model::lexicon::Reader;
    use crate::query::focus::Stretch;
    use crate::{Entry, build_corpus};

    #[rustfmt::skip]
    const WORDS: [&str; 20] = [
        "docker", "image", "container", "build", "test", "python", "go", "database", "query", "index",
        "slow", "cache", "deploy", "cloud", "bread", "oven", "garden", "invoice", "zzqx", "数据库",
    ];

    fn text(words: std::ops::Range<usize>) -> impl Strategy<Value = String> {
        vec(select(&WORDS[..]), words).prop_map(|words| words.join(" "))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn pruning_changes_nothing(
            skills in vec((text(1..3), text(1..6), 0..6u8), 1..150),
            prompts in vec(text(1..8), 8),
            (least, more) in (1..8usize, 0..8usize),
        ) {
            let size = Size { least, most: least + more };
            let bytes = build_corpus(None, skills.len(), |at| Entry::Fresh {
                name: skills[at].0.clone(),
                description: skills[at].1.clone(),
                body: String::new(),
                record: Vec::new(),
            })?;
            let corpus = Corpus::open(&bytes)?;
            let eligibility: Vec<_> = skills.iter().map(|skill| skill.2).collect();
            let segments = [Segment { corpus: &corpus, eligibility: &eligibility }];
            for prompt in &prompts {
                let query = Query::new(&[Stretch::typed(prompt)], &segments, &mut Reader::new(None));
                let [pruned, exhaustive] = [true, false].map(|prunes| {
                    let request = Request { query: &query, stack: &["go".into()], required: &[], size, prunes };
                    let listed = Shortlist::new(&request, &segments, &mut Vec::new()).unwrap().listed;
                    listed.iter().map(|it| (it.address, it.score)).collect::<Vec<_>>()
                });
                prop_assert_eq!(pruned, exhaustive);
            }
        }
    }
}

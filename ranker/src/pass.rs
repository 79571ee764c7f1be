//! One text against the library: its candidates, in the order of how well their subjects fit.

use skillcue_index::Error;

use super::features::{GateFeatures, MatchFeatures, PromptFeatures, RivalryFeatures};
use super::model::Model;
use super::model::lexicon::Reader;
use super::names::{self, Mention};
use super::query::Query;
use super::query::focus::{self, Stretch};
use super::rerank::{Reranked, Scored};
use super::segment::{DocAddress, Eligibility, Segment};
use super::shortlist::{Request, Shortlist, Size};
use super::stack::Stack;
use super::tasks::{Grams, Intent, Traces, routes};
use super::vector::{accelerated, differing_signs};
use super::{Options, Prompt};

/// Documents whose sketches differ in fewer signs are on one subject: a cosine of about 0.35.
const SIBLING_SIGNS: u32 = 98;
/// In log-odds. Enough to decide between siblings, not to bring in another subject.
const STACK_BOOST: f32 = 2.0;
const NAMED_BOOST: f32 = 3.0;
const REFUSED_PENALTY: f32 = 6.0;
/// An installed skill wins what is nearly a tie.
const LIBRARY_PENALTY: f32 = 0.3;
/// Among hundreds of skills, some have any three initials. The one that is meant is this near in meaning.
const INITIALS_COSINE: f32 = 0.2;
/// Holds any card. A buffer that grew would move, and touch new pages each time.
const BUFFER_BYTES: usize = 16 << 10;
const MATCHED_WORDS: usize = 3;
/// A word that counts less than this, beside the best one, is not worth showing.
const MATCHED_SHARE: f32 = 0.15;

pub struct Pass<'a> {
    pub query: Query<'a>,
    pub reranked: Reranked<'a>,
    /// Best first, without the host's bundled skills.
    pub order: Vec<Placed>,
    /// The best of the bundled skills.
    pub bundled: Option<Placed>,
    pub prompt: PromptFeatures,
    pub intent: Intent,
    /// The general skills for the tasks that the text asks for.
    pub routed: Vec<DocAddress>,
    model: &'a Model,
}

/// A candidate, with all that moves it from the model's score.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Its place in [`Reranked::candidates`].
    pub candidate: usize,
    pub address: DocAddress,
    pub eligibility: Eligibility,
    pub mention: Option<Mention>,
    pub is_stack_boosted: bool,
    /// Its name has a word that the prompt turns down.
    pub is_refused: bool,
    /// The user's own, in log-odds.
    pub boost: f32,
    pub score: f32,
    /// Its share of the softmax.
    pub share: f32,
}

/// What all passes over one prompt share.
pub struct Ranker<'a> {
    pub segments: &'a [Segment<'a>],
    pub options: &'a Options<'a>,
    lexicon: Reader<'a>,
    buffer: Vec<u8>,
}

impl<'a> Ranker<'a> {
    pub fn new(segments: &'a [Segment], options: &'a Options) -> Self {
        let buffer = Vec::with_capacity(BUFFER_BYTES);
        Self { segments, options, lexicon: Reader::new(options.lexicon), buffer }
    }

    /// The whole prompt, by subject and by task. `also` is examined whatever it scores.
    pub fn whole_pass(
        &mut self,
        prompt: &'a Prompt,
        size: Size,
        also: Option<DocAddress>,
    ) -> Result<Pass<'a>, Error> {
        let grams = Intent::grams(prompt.written, &prompt.english);
        self.pass(&focus::stretches(&prompt.english), Some(grams), size, also)
    }

    /// One line or clause of a prompt, as if it had been typed alone.
    pub fn part_pass(&mut self, part: &'a str) -> Result<Pass<'a>, Error> {
        self.pass(&[Stretch::typed(part)], Some(Intent::grams(part, part)), Size::CONTENDERS, None)
    }

    /// Without `grams`, only the subject counts.
    pub fn pass(
        &mut self,
        stretches: &[Stretch<'a>],
        grams: Option<Grams>,
        size: Size,
        also: Option<DocAddress>,
    ) -> Result<Pass<'a>, Error> {
        let Self { segments, options, lexicon, buffer } = self;
        let query = Query::new(stretches, segments, lexicon);
        let mentions = names::mentioned(stretches, &query, segments, buffer)?;
        let traces = grams.map(|grams| Traces { grams, vector: query.probe.packed });
        let intent = traces.as_ref().map_or_else(Intent::default, Intent::new);
        let routed = routes::find(&intent, segments, buffer)?;
        let named = mentions.iter().map(|&(address, _)| address);
        let required: Vec<_> =
            also.into_iter().chain(named).chain(routed.iter().copied()).collect();
        let size = size.fitted(intent.sets_subject, required.len());
        let stack = Stack::new(options.stack, query.languages);
        let request =
            Request { query: &query, stack: &stack.terms, required: &required, size, prunes: true };
        let listed = Shortlist::new(&request, segments, buffer)?.listed;
        let reranked = Reranked::new(&query, &listed, &stack, options.model, segments, buffer)?;

        let mut order = place(&reranked.candidates, &mentions, options);
        let bundled =
            order.iter().copied().find(|placed| placed.eligibility == Eligibility::Bundled);
        order.retain(|placed| placed.eligibility != Eligibility::Bundled);
        share_out(&mut order);
        let documents = segments.iter().map(|segment| segment.corpus.doc_count()).sum();
        let prompt = PromptFeatures::new(&query, options.model.chatter(&query), documents);
        Ok(Pass { query, reranked, order, bundled, prompt, intent, routed, model: options.model })
    }
}

impl Pass<'_> {
    pub fn scored(&self, placed: &Placed) -> &Scored<'_> {
        &self.reranked.candidates[placed.candidate]
    }

    /// What the gate sees of the candidate, and its log-odds that the subject is right.
    pub fn gate(&self, placed: &Placed) -> (GateFeatures, f32) {
        accelerated(
            #[inline(always)]
            || {
                let features = self.gate_features(placed);
                (features, self.model.gate(&features))
            },
        )
    }

    #[inline(always)]
    fn gate_features(&self, placed: &Placed) -> GateFeatures {
        let (scored, found) = (self.scored(placed), self.reranked.matches(placed.candidate));
        let strangers = self.order.iter().filter(|other| !are_siblings(self.scored(other), scored));
        let scatter = strangers.map(|other| other.share).sum();
        let mut matches = [0.0; MatchFeatures::COUNT];
        for (at, term) in self.query.terms.iter().enumerate() {
            let values = self.reranked.match_features(placed.candidate, at);
            matches
                .iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value * term.weight() / self.query.norm);
        }
        let rivalry =
            RivalryFeatures::new(&self.query, found, placed.share, scatter, scored.fullness);
        GateFeatures { prompt: self.prompt, rivalry, document: scored.features, matches }
    }

    /// The prompt's words that count most for the candidate, in lower case.
    pub fn matched(&self, placed: &Placed) -> Vec<String> {
        let terms = self.query.terms.iter().zip(self.reranked.matches(placed.candidate));
        let mut left: Vec<_> =
            terms.map(|(term, found)| (term.telling() * found.weight, term.word)).collect();
        let least = MATCHED_SHARE * left.iter().fold(0.0, |most, &(weight, _)| weight.max(most));
        let mut words = Vec::new();
        while words.len() < MATCHED_WORDS {
            left.retain(|&(weight, _)| weight > least);
            let Some(&(_, best)) = left.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            left.retain(|&(_, word)| word != best);
            words.push(best.to_lowercase());
        }
        words
    }
}

impl Placed {
    /// What is added to the model's score, each as a name, a value and a weight.
    pub fn adjustments(&self) -> [(&'static str, f32, f32); 5] {
        [
            ("your_boost", self.boost, 1.0),
            ("named", f32::from(self.mention.is_some()), NAMED_BOOST),
            ("suits_stack", f32::from(self.is_stack_boosted), STACK_BOOST),
            ("turned_down", f32::from(self.is_refused), -REFUSED_PENALTY),
            (
                "not_installed",
                f32::from(self.eligibility == Eligibility::Library),
                -LIBRARY_PENALTY,
            ),
        ]
    }
}

/// Best first, and what the prompt names before all else.
fn place(
    candidates: &[Scored],
    mentions: &[(DocAddress, Mention)],
    options: &Options,
) -> Vec<Placed> {
    let leader = candidates.iter().max_by(|a, b| a.score.total_cmp(&b.score));
    let mut order: Vec<Placed> = Vec::with_capacity(candidates.len());
    for (candidate, scored) in candidates.iter().enumerate() {
        let (address, eligibility) = (scored.listed.address, scored.listed.eligibility);
        let mention = match mentions.iter().find(|(named, _)| *named == address) {
            Some((_, Mention::Initials)) => {
                (scored.features.meaning >= INITIALS_COSINE).then_some(Mention::Called)
            }
            other => other.map(|&(_, mention)| mention),
        };
        let is_stack_boosted =
            scored.suits_stack && leader.is_some_and(|leader| are_siblings(leader, scored));
        let boosts = options.boosts.iter().filter(|boost| boost.address == address);
        let boost: f32 = boosts.map(|boost| boost.amount).sum();
        let mut placed = Placed {
            candidate,
            address,
            eligibility,
            mention,
            is_stack_boosted,
            is_refused: scored.is_refused,
            boost,
            score: 0.0,
            share: 0.0,
        };
        placed.score = placed
            .adjustments()
            .iter()
            .fold(scored.score, |sum, (_, value, weight)| sum + value * weight);
        let at =
            order.partition_point(|other| (other.mention, other.score) >= (mention, placed.score));
        order.insert(at, placed);
    }
    order
}

fn share_out(order: &mut [Placed]) {
    let best = order.iter().fold(f32::MIN, |best, placed| placed.score.max(best));
    order.iter_mut().for_each(|placed| placed.share = (placed.score - best).exp());
    let total: f32 = order.iter().map(|placed| placed.share).sum();
    order.iter_mut().for_each(|placed| placed.share /= total);
}

fn are_siblings(a: &Scored, b: &Scored) -> bool {
    differing_signs(a.listed.sketch.signs(), b.listed.sketch.signs()) < SIBLING_SIGNS
}

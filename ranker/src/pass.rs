//! One text against the library: candidates in order, each with the chance that it is right.

use skillcue_index::Error;

use super::Options;
use super::features::{GateFeatures, MatchFeatures, PromptFeatures, RivalryFeatures};
use super::model::Model;
use super::model::lexicon::Reader;
use super::names::{self, Mention};
use super::query::Query;
use super::query::focus::Stretch;
use super::rerank::{Reranked, Scored};
use super::shelf::{Shelf, Spot, Standing};
use super::shortlist::{Request, Shortlist, Size};
use super::stack::Stack;
use super::vector::{accelerated, differing_signs};

/// Documents whose sketches differ in fewer signs are on one subject: a cosine of about 0.35.
const SIBLING_SIGNS: u32 = 98;
/// In log-odds. Enough to decide between siblings, not to bring in another subject.
const STACK_BOOST: f32 = 2.0;
const NAMED_BOOST: f32 = 3.0;
const REFUSED_PENALTY: f32 = 6.0;
/// An installed skill wins what is nearly a tie.
const LIBRARY_PENALTY: f32 = 0.3;
/// The user asked for it by name, and could at worst have meant something else.
const EXPLICIT_CONFIDENCE: f32 = 0.97;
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
    model: &'a Model,
}

/// A candidate, with all that moves it from the model's score.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Its place in [`Reranked::candidates`].
    pub candidate: usize,
    pub spot: Spot,
    pub standing: Standing,
    pub mention: Option<Mention>,
    pub is_stack_boosted: bool,
    /// The user's own, in log-odds.
    pub boost: f32,
    pub score: f32,
    /// Its share of the softmax.
    pub share: f32,
}

/// What all passes over one prompt share.
pub struct Ranker<'a> {
    pub shelves: &'a [Shelf<'a>],
    pub options: &'a Options<'a>,
    lexicon: Reader<'a>,
    buffer: Vec<u8>,
}

impl<'a> Ranker<'a> {
    pub fn new(shelves: &'a [Shelf], options: &'a Options) -> Self {
        let buffer = Vec::with_capacity(BUFFER_BYTES);
        Self { shelves, options, lexicon: Reader::new(options.lexicon), buffer }
    }

    /// `also` is examined whatever it scores.
    pub fn pass(
        &mut self,
        stretches: &[Stretch<'a>],
        size: Size,
        also: Option<Spot>,
    ) -> Result<Pass<'a>, Error> {
        let Self { shelves, options, lexicon, buffer } = self;
        let query = Query::new(stretches, shelves, lexicon);
        let mentions = names::mentioned(stretches, &query, shelves, buffer)?;
        let required: Vec<_> =
            also.into_iter().chain(mentions.iter().map(|&(spot, _)| spot)).collect();
        let stack = Stack::new(options.stack, query.languages);
        let request =
            Request { query: &query, stack: &stack.terms, required: &required, size, prunes: true };
        let listed = Shortlist::new(&request, shelves, buffer)?.listed;
        let reranked = Reranked::new(&query, &listed, &stack, options.model, shelves, buffer)?;

        let mut order = place(&reranked.candidates, &mentions, options);
        let bundled = order.iter().copied().find(|placed| placed.standing == Standing::Bundled);
        order.retain(|placed| placed.standing != Standing::Bundled);
        share_out(&mut order);
        let documents = shelves.iter().map(|shelf| shelf.corpus.doc_count()).sum();
        let prompt = PromptFeatures::new(&query, options.model.chatter(&query), documents);
        Ok(Pass { query, reranked, order, bundled, prompt, model: options.model })
    }
}

impl Pass<'_> {
    pub fn scored(&self, placed: &Placed) -> &Scored<'_> {
        &self.reranked.candidates[placed.candidate]
    }

    /// The chance that the candidate is right, from 0 to 1.
    pub fn confidence(&self, placed: &Placed) -> f32 {
        let log_odds = accelerated(
            #[inline(always)]
            || self.model.gate(&self.gate_features(placed)) + placed.boost,
        );
        let floor =
            if placed.mention == Some(Mention::Explicit) { EXPLICIT_CONFIDENCE } else { 0.0 };
        // `max` also turns the NaN of a damaged card into the floor.
        (1.0 / (1.0 + (-log_odds).exp())).max(floor)
    }

    #[inline(always)]
    pub fn gate_features(&self, placed: &Placed) -> GateFeatures {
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
    pub fn adjustments(&self, scored: &Scored) -> [(&'static str, f32, f32); 5] {
        [
            ("your_boost", self.boost, 1.0),
            ("named", f32::from(self.mention.is_some()), NAMED_BOOST),
            ("suits_stack", f32::from(self.is_stack_boosted), STACK_BOOST),
            ("turned_down", f32::from(scored.is_refused), -REFUSED_PENALTY),
            ("not_installed", f32::from(self.standing == Standing::Library), -LIBRARY_PENALTY),
        ]
    }
}

/// Best first, and what the prompt names before all else.
fn place(candidates: &[Scored], mentions: &[(Spot, Mention)], options: &Options) -> Vec<Placed> {
    let leader = candidates.iter().max_by(|a, b| a.score.total_cmp(&b.score));
    let mut order: Vec<Placed> = Vec::with_capacity(candidates.len());
    for (candidate, scored) in candidates.iter().enumerate() {
        let (spot, standing) = (scored.listed.spot, scored.listed.standing);
        let mention =
            mentions.iter().find(|(named, _)| *named == spot).map(|&(_, mention)| mention);
        let is_stack_boosted =
            scored.suits_stack && leader.is_some_and(|leader| are_siblings(leader, scored));
        let boosts = options
            .boosts
            .iter()
            .filter(|boost| Spot { shelf: boost.shelf, doc: boost.doc } == spot);
        let boost: f32 = boosts.map(|boost| boost.amount).sum();
        let mut placed = Placed {
            candidate,
            spot,
            standing,
            mention,
            is_stack_boosted,
            boost,
            score: 0.0,
            share: 0.0,
        };
        placed.score = placed
            .adjustments(scored)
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

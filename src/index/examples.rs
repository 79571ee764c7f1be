//! Taught examples, and how near a prompt is to one.
//!
//! Both are read as the ranker reads a prompt, so that pasted text and words that are turned down
//! count for little or nothing. Each term is then paired with the other side's term that is closest
//! in meaning. Nearness is high when most of the example is in the prompt, and the prompt has little
//! else: "CI is red again" is near to "why is CI red", and "make the button red" is not.

use ranker::model::lexicon::{self, Reader};
use ranker::query::{Query, QueryTerm, focus};
use serde::{Deserialize, Serialize};

/// From this nearness an example names its element. On real turns, a lower one soon costs more than
/// half a wrong name in 100 prompts.
pub const NEAR_ENOUGH_TO_NAME: f32 = 0.5;
/// A wrong suggestion shares its subject with the prompts for which the element is right, so a
/// negative example has to match more closely.
pub const NEAR_ENOUGH_TO_VETO: f32 = 0.7;

/// People add detail to a request more often than they leave its point out, so the share of the
/// example that is matched counts for more than the share of the prompt.
const EXAMPLE_SIDE_WEIGHT: f32 = 0.65;
/// Two terms' cosine is noise up to the first of these, and marks a synonym from the second.
const UNRELATED_COSINE: f32 = 0.15;
const SYNONYM_COSINE: f32 = 0.65;
/// The magnitude of an ordinary word, which stands in for that of a term without a vector.
const USUAL_MAGNITUDE: f32 = 2.0;

/// What a text says: each term's hash in the lexicon, and its weight.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gist(Vec<(u32, f32)>);

impl Gist {
    pub fn of(text: &str) -> Self {
        let query = Query::new(&focus::stretches(text), &[], &mut Reader::new(None));
        Self(query.terms.iter().map(|term| (lexicon::hash(&term.text), weight(term))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// From 0 to 1. Without a term in common it is 0, which spares most prompts any vector's read.
    pub fn nearness(&self, prompt: &Self) -> f32 {
        if !self.0.iter().any(|(own, _)| prompt.0.iter().any(|(other, _)| own == other)) {
            return 0.0;
        }
        self.share_in(prompt).powf(EXAMPLE_SIDE_WEIGHT)
            * prompt.share_in(self).powf(1.0 - EXAMPLE_SIDE_WEIGHT)
    }

    /// How much of this text's weight the other has, word for word or in meaning.
    fn share_in(&self, other: &Self) -> f32 {
        let (mut matched, mut total) = (0.0, f32::EPSILON);
        for &(term, weight) in &self.0 {
            matched +=
                weight * other.0.iter().map(|&(it, _)| likeness(term, it)).fold(0.0, f32::max);
            total += weight;
        }
        matched / total
    }
}

fn weight(term: &QueryTerm) -> f32 {
    let magnitude =
        if term.traits.magnitude > 0.0 { term.traits.magnitude } else { USUAL_MAGNITUDE };
    term.emphasis * term.topicality * magnitude
}

/// From 0 for unrelated terms to 1 for the same one.
fn likeness(a: u32, b: u32) -> f32 {
    if a == b {
        return 1.0;
    }
    let (Some(a), Some(b)) = (lexicon::row(a), lexicon::row(b)) else { return 0.0 };
    let (a, b) = (a.vector, b.vector);
    let cosine = a.dot(b) / (a.dot(a) * b.dot(b)).sqrt().max(f32::EPSILON);
    ((cosine - UNRELATED_COSINE) / (SYNONYM_COSINE - UNRELATED_COSINE)).clamp(0.0, 1.0)
}

//! What the gate knows: how well the candidate fits in absolute terms, how far it leads, and what
//! kind of prompt this is. Scores relative to the best match could never say "nothing fits".

use super::{DocumentFeatures, MatchFeatures, TermMatch, features};
use crate::fields::Field;
use crate::model::lexicon::Traits;
use crate::query::Query;

/// More skills than this no longer make it likelier that the right one is among them.
const LARGE_LIBRARY: usize = 1000;
/// A term that so few skills hold belongs to them.
const SCARCE: u32 = 3;

features! {
    PromptFeatures {
        /// Log-odds that it carries on a conversation and sets no task.
        chatter,
        /// How much it says, in rare terms and in words of substance.
        information,
        magnitude,
        /// Its most telling term.
        top_term,
        /// Its share of terms that no skill in the library holds.
        unknown,
        library_size,
        /// How many different terms it has.
        length,
        /// Its most telling term that no skill holds, and that few do.
        top_unknown,
        top_scarce,
    }
}

features! {
    RivalryFeatures {
        /// The logarithm of the candidate's share of the softmax, and that share.
        log_share,
        share,
        /// The shares of the candidates on other subjects, which show that none stands out.
        scatter,
        /// How much of the prompt it holds: anywhere, and in its name or description.
        covered,
        covered_brief,
        /// The most telling term that it holds in its name or description, and that it lacks.
        best_term,
        worst_gap,
        /// The same for jargon, such as a product's name, and the jargon that it holds anywhere.
        best_jargon,
        jargon_gap,
        jargon_held,
        /// How many terms it holds, and how many of those in its name or description.
        held,
        held_brief,
        /// How far it has a body, in which a term's absence means something.
        fullness,
    }
}

#[derive(Clone, Copy)]
pub struct GateFeatures {
    pub prompt: PromptFeatures,
    pub rivalry: RivalryFeatures,
    pub document: DocumentFeatures,
    /// Summed over the terms, each by its weight.
    pub matches: [f32; MatchFeatures::COUNT],
}

impl PromptFeatures {
    pub fn new(query: &Query, chatter: f32, documents: usize) -> Self {
        let (mut magnitude, mut top_term, mut unknown, mut total) = (0.0, 0.0, 0.0, 1.0);
        for term in &query.terms {
            magnitude += term.emphasis * term.traits.magnitude;
            top_term = term.telling().max(top_term);
            unknown += term.telling() * f32::from(term.holders() == 0);
            total += term.telling();
        }
        let top_held_by = |most| {
            let terms = query.terms.iter().filter(|term| term.holders() <= most);
            terms.fold(0.0, |top, term| term.telling().max(top)).sqrt()
        };
        Self {
            chatter,
            length: f32::ln(1.0 + query.length as f32),
            top_unknown: top_held_by(0),
            top_scarce: top_held_by(SCARCE),
            information: query.norm.ln(),
            magnitude: f32::ln(1.0 + magnitude),
            top_term: f32::ln(1.0 + top_term),
            unknown: unknown / total,
            library_size: (documents.clamp(1, LARGE_LIBRARY) as f32).ln(),
        }
    }
}

impl RivalryFeatures {
    pub fn new(
        query: &Query,
        matches: &[TermMatch],
        share: f32,
        scatter: f32,
        fullness: f32,
    ) -> Self {
        let mut features =
            Self { log_share: (share + 0.001).ln(), share, scatter, fullness, ..Self::default() };
        let total = query.terms.iter().fold(1.0, |sum, term| sum + term.telling());
        for (term, found) in query.terms.iter().zip(matches) {
            let jargon = term.telling().sqrt() * f32::from(term.traits.word_rank >= Traits::JARGON);
            if found.fields == 0 {
                features.jargon_gap = features.jargon_gap.max(jargon);
                features.worst_gap = features.worst_gap.max(term.telling() / query.norm);
                continue;
            }
            features.covered += term.telling() / total;
            features.jargon_held = features.jargon_held.max(jargon * found.weight);
            features.held += 1.0;
            if found.is_in(Field::Name) || found.is_in(Field::Description) {
                features.held_brief += 1.0;
                features.best_jargon = features.best_jargon.max(jargon);
                features.covered_brief += term.telling() / total;
                features.best_term = features.best_term.max(term.telling().sqrt());
            }
        }
        Self { held: features.held.sqrt(), held_brief: features.held_brief.sqrt(), ..features }
    }
}

impl GateFeatures {
    pub const COUNT: usize = PromptFeatures::COUNT
        + RivalryFeatures::COUNT
        + DocumentFeatures::COUNT
        + MatchFeatures::COUNT;

    pub fn names() -> Vec<&'static str> {
        [
            &PromptFeatures::NAMES[..],
            &RivalryFeatures::NAMES,
            &DocumentFeatures::NAMES,
            &MatchFeatures::NAMES,
        ]
        .concat()
    }

    #[inline(always)]
    pub fn values(&self) -> [f32; Self::COUNT] {
        let (prompt, rivalry) = (self.prompt.values(), self.rivalry.values());
        let (mut values, mut start) = ([0.0; Self::COUNT], 0);
        for part in [&prompt[..], &rivalry, &self.document.values(), &self.matches] {
            values[start..start + part.len()].copy_from_slice(part);
            start += part.len();
        }
        values
    }
}

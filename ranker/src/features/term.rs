//! One term of the prompt: how a document answers it, and what part it plays in the prompt.

use super::features;
use crate::card::Card;
use crate::evidence::Evidence;
use crate::fields::{Field, Norms};
use crate::query::Query;
use crate::vector::Packed;

/// Cosines under these are chance, for a whole document and for its shorter description.
const RELATED_TO_WHOLE: f32 = 0.2;
const RELATED_TO_BRIEF: f32 = 0.25;

features! {
    /// How one document answers one term.
    MatchFeatures {
        /// BM25F.
        weight,
        present,
        in_name,
        in_description,
        /// BM25F again, saturating much sooner.
        mentioned,
        /// The document's share of the term, among the candidates.
        exclusive,
        /// The term's cosine with the document.
        akin,
        /// For a term that the document lacks: that cosine, the one with the description, and how
        /// far each is beyond chance.
        absent_akin,
        absent_akin_brief,
        absent_related,
        absent_related_brief,
        /// A long document that lacks the term is surely not about it.
        absent_from_body,
        /// It follows the same term as in the prompt: in the name or description, and in the body.
        paired_brief,
        paired_body,
        /// It stands near another of the prompt's terms.
        near_another,
    }
}

features! {
    /// What decides how much each way of matching a term counts.
    RoleFeatures {
        always,
        rarity_here,
        rarity_in_public,
        incidentality,
        word_rank,
        magnitude,
        /// Its cosine with the whole prompt.
        centrality,
        /// Its rarity among the likely candidates, which tells siblings apart.
        rarity_among_rivals,
        held_by_rivals,
        akin_to_rivals,
        repetition,
        /// How far into the prompt it first comes.
        lateness,
        /// What comes before the request itself is often only its setting.
        in_last_sentence,
        in_question,
        prompt_length,
    }
}

/// The facts behind [`MatchFeatures`], small enough to keep for every candidate and term.
#[derive(Clone, Copy)]
pub struct TermMatch {
    pub weight: f32,
    in_description: f32,
    akin: f32,
    akin_brief: f32,
    /// Bit *i* is set if the term is in [`Field`] *i*.
    pub fields: u8,
    paired: [bool; 2],
    near_another: bool,
}

/// How the candidates share one term. Each counts by its chance of being right.
#[derive(Clone, Copy, Default)]
pub struct TermSpread {
    weight: f32,
    present: f32,
    akin: f32,
    paired: f32,
    /// Unlike the others, a plain sum.
    squared_weights: f32,
}

impl TermMatch {
    #[inline(always)]
    pub fn new(
        term: usize,
        query: &Query,
        card: &Card,
        norms: &Norms,
        evidence: &Evidence,
    ) -> Self {
        let counts = &evidence.counts[term];
        let fields = counts.iter().rev().fold(0, |bits, &count| bits << 1 | u8::from(count > 0.0));
        let direction = Packed::read(&query.directions[term]);
        Self {
            weight: norms.weight(counts),
            in_description: norms.weight_in(Field::Description, counts),
            akin: direction.dot(card.vectors[0]),
            akin_brief: if fields == 0 { direction.dot(card.vectors[1]) } else { 0.0 },
            fields,
            paired: [evidence.pairs[0][term] != 0, evidence.pairs[1][term] != 0],
            near_another: evidence.neighbours[0][term] | evidence.neighbours[1][term] != 0,
        }
    }

    pub fn is_in(&self, field: Field) -> bool {
        self.fields & 1 << field as u8 != 0
    }

    pub fn is_paired(&self) -> bool {
        self.paired[0] || self.paired[1]
    }

    #[inline(always)]
    pub fn features(&self, spread: &TermSpread, fullness: f32) -> MatchFeatures {
        let absent = f32::from(self.fields == 0);
        MatchFeatures {
            weight: self.weight,
            present: 1.0 - absent,
            in_name: f32::from(self.is_in(Field::Name)),
            in_description: self.in_description,
            mentioned: 1.25 * self.weight / (self.weight + 0.12),
            exclusive: self.weight * self.weight / (spread.squared_weights + 0.05),
            akin: 3.0 * self.akin,
            absent_akin: 3.0 * absent * self.akin,
            absent_akin_brief: 3.0 * self.akin_brief,
            absent_related: 5.0 * absent * (self.akin - RELATED_TO_WHOLE).max(0.0),
            absent_related_brief: 5.0 * (self.akin_brief - RELATED_TO_BRIEF).max(0.0),
            absent_from_body: absent * fullness,
            paired_brief: f32::from(self.paired[0]),
            paired_body: f32::from(self.paired[1]),
            near_another: f32::from(self.near_another),
        }
    }
}

impl TermSpread {
    #[inline(always)]
    pub fn add(&mut self, found: &TermMatch, chance: f32) {
        self.weight += chance * found.weight;
        self.present += chance * f32::from(found.fields != 0);
        self.akin += chance * found.akin;
        self.paired += chance * f32::from(found.is_paired());
        self.squared_weights += found.weight * found.weight;
    }

    pub fn pair_rarity(&self) -> f32 {
        -(self.paired + 0.05).ln()
    }
}

impl RoleFeatures {
    #[inline(always)]
    pub fn new(query: &Query, at: usize, spread: &TermSpread) -> Self {
        let (term, count) = (&query.terms[at], query.terms.len() as f32);
        let centrality = Packed::read(&query.directions[at]).dot(query.probe.vector());
        Self {
            always: 1.0,
            rarity_here: term.rarity / 2.0 - 1.5,
            rarity_in_public: term.traits.rarity / 2.0 - 1.5,
            incidentality: term.traits.incidentality - 3.0,
            word_rank: term.traits.word_rank / 2.0 - 4.0,
            magnitude: term.traits.magnitude / 2.0 - 1.5,
            centrality: 5.0 * centrality - 1.5,
            rarity_among_rivals: -(spread.weight + 0.03).ln() - 1.7,
            held_by_rivals: 3.0 * spread.present - 1.5,
            akin_to_rivals: 8.0 * spread.akin - 1.0,
            repetition: 2.0 * term.emphasis.ln(),
            lateness: 3.0 * at as f32 / count - 1.5,
            in_last_sentence: 1.5 * f32::from(term.sentence == query.last_sentence),
            in_question: 1.5 * f32::from(term.is_in_question),
            prompt_length: 1.5 * count.ln() - 3.5,
        }
    }
}

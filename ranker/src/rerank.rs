//! The second stage: each shortlisted document's card is read, and the learnt model scores it.

use skillcue_index::Error;

use super::card::Card;
use super::evidence::Matcher;
use super::features::{DocumentFeatures, MatchFeatures, RoleFeatures, TermMatch, TermSpread};
use super::fields::{Field, Norms};
use super::model::{self, Model};
use super::query::Query;
use super::segment::Segment;
use super::shortlist::Listed;
use super::stack::Stack;
use super::tasks::Purpose;
use super::vector::accelerated;

/// Turns first-stage scores into rough chances of being right: a lead of 0.2 is odds of e to 1.
const FIRST_STAGE_SHARPNESS: f32 = 5.0;

pub struct Reranked<'a> {
    /// In the shortlist's order.
    pub candidates: Vec<Scored<'a>>,
    /// One for each of the query's terms.
    pub terms: Vec<TermRole>,
    /// A row for each candidate, a column for each term.
    matches: Vec<TermMatch>,
}

pub struct Scored<'a> {
    pub listed: Listed<'a>,
    pub features: DocumentFeatures,
    pub fullness: f32,
    /// In terms.
    pub description_length: f32,
    /// Its name has a word that the prompt turns down.
    pub is_refused: bool,
    pub suits_stack: bool,
    /// Its name has another language than the prompt or, failing that, the project.
    pub is_for_other_language: bool,
    pub purpose: [u8; Purpose::BYTES],
    /// Log-odds against the other candidates.
    pub score: f32,
}

pub struct TermRole {
    pub features: RoleFeatures,
    /// The term's share of the prompt, apart from its rarity.
    pub scale: f32,
    spread: TermSpread,
    worth: [f32; MatchFeatures::COUNT],
}

impl<'a> Reranked<'a> {
    pub fn new(
        query: &Query,
        listed: &[Listed<'a>],
        stack: &Stack,
        model: &Model,
        segments: &[Segment],
        buffer: &mut Vec<u8>,
    ) -> Result<Self, Error> {
        let (candidates, matches) = (
            Vec::with_capacity(listed.len()),
            Vec::with_capacity(listed.len() * query.terms.len()),
        );
        let mut reranked = Self { candidates, matches, terms: Vec::new() };
        let matcher = Matcher::new(query);
        accelerated(
            #[inline(always)]
            || {
                for listed in listed {
                    let card = segments[listed.address.segment].corpus.card(listed.address.doc)?;
                    reranked.examine(
                        *listed,
                        &Card::read(card.fetch(buffer))?,
                        query,
                        &matcher,
                        stack,
                    );
                }
                reranked.cast_terms(query, model);
                reranked.score(model);
                Ok(())
            },
        )?;
        Ok(reranked)
    }

    /// One for each of the query's terms.
    pub fn matches(&self, candidate: usize) -> &[TermMatch] {
        &self.matches[candidate * self.terms.len()..][..self.terms.len()]
    }

    #[inline(always)]
    pub fn match_features(&self, candidate: usize, term: usize) -> [f32; MatchFeatures::COUNT] {
        self.matches(candidate)[term]
            .features(&self.terms[term].spread, self.candidates[candidate].fullness)
            .values()
    }

    /// What the term adds to the candidate's score.
    #[inline(always)]
    pub fn contribution(&self, candidate: usize, term: usize) -> f32 {
        model::dot(&self.terms[term].worth, &self.match_features(candidate, term))
    }

    #[inline(always)]
    fn examine(
        &mut self,
        listed: Listed<'a>,
        card: &Card,
        query: &Query,
        matcher: &Matcher,
        stack: &Stack,
    ) {
        let (evidence, norms) = (matcher.gather(card), Norms::new(card.lengths));
        for term in 0..query.terms.len() {
            self.matches.push(TermMatch::new(term, query, card, &norms, &evidence));
        }
        self.candidates.push(Scored {
            listed,
            features: DocumentFeatures {
                by_words: listed.by_words,
                ..DocumentFeatures::new(query, matcher, card, &evidence)
            },
            fullness: card.fullness(),
            description_length: card.lengths[Field::Description as usize],
            is_refused: query.refuses_skill(card),
            suits_stack: stack.suits(card),
            is_for_other_language: stack.excludes(card)
                || query.languages.excludes(card.languages[0]),
            purpose: card.purpose,
            score: 0.0,
        });
    }

    /// Works out each term's role, now that it is known how the candidates share it.
    #[inline(always)]
    fn cast_terms(&mut self, query: &Query, model: &Model) {
        let odds = self.candidates.iter().map(|it| (FIRST_STAGE_SHARPNESS * it.listed.score).exp());
        let odds: Vec<f32> = odds.collect();
        let total: f32 = odds.iter().sum();
        self.terms.reserve_exact(query.terms.len());
        for (at, term) in query.terms.iter().enumerate() {
            let mut spread = TermSpread::default();
            let column = self.matches.iter().skip(at).step_by(query.terms.len());
            column.clone().zip(&odds).for_each(|(found, odds)| spread.add(found, odds / total));

            let (scale, pair_rarity) = (term.emphasis / query.norm, spread.pair_rarity());
            for (found, candidate) in column.zip(&mut self.candidates) {
                candidate.features.pairs_exclusive +=
                    f32::from(found.is_paired()) * scale * pair_rarity;
            }
            let features = RoleFeatures::new(query, at, &spread);
            self.terms.push(TermRole {
                features,
                scale,
                spread,
                worth: model.worth_of_matches(&features, scale),
            });
        }
    }

    #[inline(always)]
    fn score(&mut self, model: &Model) {
        for at in 0..self.candidates.len() {
            let mut score = model::dot(&model.document, &self.candidates[at].features.values());
            for term in 0..self.terms.len() {
                score += self.contribution(at, term);
            }
            self.candidates[at].score = score;
        }
    }
}

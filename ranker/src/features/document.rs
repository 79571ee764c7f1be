//! How a document as a whole suits the prompt. Nothing here describes the document alone: that
//! would learn which collections have labels, not what fits.

use super::features;
use crate::card::{Card, Token};
use crate::evidence::{Evidence, Matcher};
use crate::fields::Field;
use crate::query::{MAX_TERMS, Query, TermSet};
use crate::vector::SIGN_BYTES;

features! {
    DocumentFeatures {
        /// The first stage's BM25F.
        by_words,
        /// Cosines of the prompt with the whole text, the name and description, and the name.
        meaning,
        meaning_brief,
        meaning_name,
        /// With the best sentence or quoted phrase of the description, and stretch of the body.
        meaning_phrase,
        meaning_passage,
        /// The first cosine again, as far as the document has no body to match words in.
        meaning_without_body,
        /// The prompt's word pairs in the name or description, and in the body.
        pairs_brief,
        pairs_body,
        /// Its terms that stand close together in the body.
        neighbours_body,
        /// Pairs that the other candidates lack.
        pairs_exclusive,
        /// The most of the prompt that one line holds, and one window of text.
        best_line,
        best_window,
        /// How much of the document's name, key terms and best phrase the prompt has.
        name_covered,
        key_terms_covered,
        phrase_covered,
        /// The rarest word of its name, and its first key term, that the prompt lacks. This keeps
        /// a vendor's skill quiet until the vendor is named.
        name_missing,
        key_term_missing,
        /// The prompt's terms that it has only in "do not use for" clauses.
        disclaimed,
        /// The prompt names a programming language: another than the name's, another than the
        /// description's, or the same.
        language_against_name,
        language_against_brief,
        language_same,
    }
}

impl DocumentFeatures {
    /// All but `by_words` and `pairs_exclusive`, which need the other candidates.
    #[inline(always)]
    pub fn new(query: &Query, matcher: &Matcher, card: &Card, evidence: &Evidence) -> Self {
        let prompt = query.probe.vector();
        let [whole, brief, name] = card.vectors;
        let (meaning, meaning_brief) = (whole.dot(prompt), brief.dot(prompt));
        let [first_key, ..] = card.key_terms.map(Token::read);
        let has = |token| f32::from(matcher.term_of(token).is_some());
        let key_terms = card.key_terms.iter().zip(2u8..);
        let disclaimed = query.terms.iter().zip(&evidence.counts).filter(|(_, counts)| {
            let [name, description, disclaimer, ..] = **counts;
            disclaimer > 0.0 && name + description == 0.0
        });
        Self {
            meaning,
            meaning_brief,
            meaning_name: name.dot(prompt),
            meaning_phrase: most_similar(query, card.phrases, meaning_brief),
            meaning_passage: most_similar(query, card.passages, meaning_brief),
            meaning_without_body: meaning * (1.0 - card.fullness()),
            pairs_brief: pair_weight(query, &evidence.pairs[0]),
            pairs_body: pair_weight(query, &evidence.pairs[1]),
            neighbours_body: pair_weight(query, &evidence.neighbours[1]),
            best_line: evidence.best_line / query.norm,
            best_window: evidence.best_window / query.norm,
            key_terms_covered: key_terms
                .map(|(&token, place)| has(Token::read(token)) / f32::from(place))
                .sum(),
            key_term_missing: (1.0 - has(first_key)) * first_key.rarity(),
            disclaimed: disclaimed.map(|(term, _)| term.weight() / query.norm).sum(),
            language_against_name: f32::from(query.languages.excludes(card.languages[0])),
            language_against_brief: f32::from(query.languages.excludes(card.languages[1])),
            language_same: f32::from(query.languages.overlaps(card.languages[1])),
            ..Self::coverage(matcher, card)
        }
    }

    #[inline(always)]
    fn coverage(matcher: &Matcher, card: &Card) -> Self {
        let mut features = Self::default();
        for line in card.brief_lines() {
            let whole = line.iter().copied().map(Token::read).filter(|token| !token.is_part());
            let (mut found, mut total) = (0.0, 0.0);
            for token in whole.clone() {
                total += token.rarity();
                found += if matcher.term_of(token).is_some() { token.rarity() } else { 0.0 };
            }
            if Token::read(line[0]).field() == Field::Name as usize {
                let missing = whole.filter(|&token| matcher.term_of(token).is_none());
                features.name_missing = missing.map(Token::rarity).fold(0.0, f32::max);
                features.name_covered = found / total.max(0.5);
            } else {
                // The added 3 keeps a phrase of one common word from counting in full.
                features.phrase_covered = features.phrase_covered.max(found / (total + 3.0));
            }
        }
        features
    }
}

#[inline(always)]
fn most_similar(query: &Query, sketches: &[[u8; SIGN_BYTES]], mut best: f32) -> f32 {
    for signs in sketches {
        best = best.max(query.probe.similarity(signs));
    }
    best
}

/// A pair weighs as much as its lighter term, and counts once in whichever order it stands.
fn pair_weight(query: &Query, partners: &[TermSet; MAX_TERMS]) -> f32 {
    let mut sum = 0.0;
    for (at, term) in query.terms.iter().enumerate() {
        let mut others = partners[at];
        while others != 0 {
            let other = others.trailing_zeros() as usize;
            others &= others - 1;
            if other < at || partners[other] & 1 << at == 0 {
                sum += term.weight().min(query.terms[other].weight()) + 0.5;
            }
        }
    }
    f32::ln(1.0 + sum)
}

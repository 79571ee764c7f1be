//! Reading "dokcer" as "docker".

use super::QueryTerm;
use crate::card::Token;
use crate::model::lexicon::{self, Reader};
use crate::segment::Segment;

/// Shorter words have too many neighbours.
const MIN_LETTERS: usize = 5;
const MIN_TERM_LETTERS: usize = 4;
/// A correction may be wrong.
const CORRECTED_EMPHASIS: f32 = 0.9;

/// Identifiers and acronyms are unknown by nature, and meant as written.
pub fn may_be_typo(term: &QueryTerm, lexicon: &mut Reader) -> bool {
    let is_plain =
        term.word.is_ascii() && term.word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    term.word.len() >= MIN_LETTERS && is_plain && lexicon.row(&term.text).is_none()
}

/// Changes the term to the one, a single edit away, that most documents hold.
pub fn correct(term: &mut QueryTerm, segments: &[Segment]) {
    let mut best: Option<(u32, String)> = None;
    for segment in segments {
        segment.corpus.terms_near(&term.text, |text, entry| {
            if text.len() >= MIN_TERM_LETTERS
                && best.as_ref().is_none_or(|(most, _)| entry.doc_count > *most)
            {
                best = Some((entry.doc_count, text.to_owned()));
            }
        });
    }
    if let Some((_, text)) = best {
        term.key = Token::key_of(lexicon::hash(&text));
        term.text = text;
        term.emphasis *= CORRECTED_EMPHASIS;
        term.look_up(segments);
    }
}

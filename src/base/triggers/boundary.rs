//! Where in a word a phrase may stand.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    /// "orm" is found in "format".
    Anywhere,
    /// "orm" is found in "ORMs", but not in "format".
    WordStart,
    /// "orm" is found in "an ORM?", but not in "ORMs".
    WholeWord,
}

impl Boundary {
    /// In the order of their numbers.
    pub(super) const ALL: [Self; 3] = [Self::Anywhere, Self::WordStart, Self::WholeWord];

    pub(super) fn allows(self, text: &str, found: Range<usize>) -> bool {
        match self {
            Self::Anywhere => true,
            Self::WordStart => !splits_word(text, found.start),
            Self::WholeWord => !splits_word(text, found.start) && !splits_word(text, found.end),
        }
    }
}

fn splits_word(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at(offset);
    before.ends_with(is_in_spaced_word) && after.starts_with(is_in_spaced_word)
}

/// Thai, Lao, Burmese, Khmer, Chinese and Japanese put no spaces between words, and Korean joins
/// particles to them, so a word may start or end at any of their letters.
fn is_in_spaced_word(letter: char) -> bool {
    letter.is_alphanumeric()
        && !matches!(letter,
            '\u{0E00}'..='\u{0EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}'
            | '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}'
            | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{3FFFF}')
}

//! Cutting a description at the end of a sentence.

use crate::base::inert;

/// Shorter than this, a description tells the model too little, so a brief first sentence such as
/// "Expert in Go." brings the next along.
const MIN_CHARS: usize = 80;
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 5] = ["e.g", "i.e", "vs", "incl", "cf"];

/// In characters. The cut is at the last end of a sentence within `aim`, else at the first within
/// `most`. Only a sentence that runs on past that is cut at a word.
#[derive(Clone, Copy)]
pub struct Length {
    aim: usize,
    most: usize,
}

impl Length {
    /// Says what a skill does.
    pub const BRIEF: Self = Self { aim: 110, most: 160 };
    /// Mostly says when to use it too.
    pub const SHORT: Self = Self { aim: 160, most: 240 };
    /// The most that the host shows.
    pub const FULL: Self = Self { aim: 1_536, most: 1_536 };
}

/// The start of the description, as one harmless line.
pub fn shorten(description: &str, Length { aim, most }: Length) -> String {
    // Two more than can be kept, so that the ellipsis of a longer text is never part of the result.
    let chars: Vec<char> = inert::line(description, most + 2).chars().collect();
    let ends = || (MIN_CHARS..=most.min(chars.len())).filter(|&end| ends_sentence(&chars, end));
    let end = ends().rfind(|&end| end <= aim).or_else(|| ends().next());
    match end {
        _ if chars.len() <= aim => chars.iter().collect(),
        Some(end) => chars[..end].iter().collect(),
        None => {
            let space = (MIN_CHARS..aim).rfind(|&at| chars[at] == ' ');
            chars[..space.unwrap_or(aim - 1)].iter().chain(&['…']).collect()
        }
    }
}

/// Whether a sentence ends just before `end`.
fn ends_sentence(chars: &[char], end: usize) -> bool {
    let (before, after) = chars.split_at(end);
    match (before, after) {
        (_, []) | ([.., '。' | '！' | '？'], _) => true,
        ([word @ .., '.' | '!' | '?'], [' ', ..]) => {
            let last = word.rsplit(|&c| c == ' ' || c == '(').next().unwrap_or_default();
            !ABBREVIATIONS.iter().any(|it| it.chars().eq(last.iter().copied()))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_is_cut_at_the_best_end_of_a_sentence() {
        let sentence = |chars: usize| format!("{}.", "x".repeat(chars - 1));
        let join = |lengths: &[usize]| lengths.iter().map(|&it| sentence(it)).collect::<Vec<_>>();
        for (sentences, kept) in [
            (&[30, 40][..], 2),
            (&[50, 50, 50], 2),
            (&[85, 20, 200], 2),
            (&[20, 130, 30], 2),
            (&[150], 1),
        ] {
            let sentences = join(sentences);
            assert_eq!(shorten(&sentences.join(" "), Length::BRIEF), sentences[..kept].join(" "));
        }
    }

    #[test]
    fn text_with_no_such_end_is_cut_at_a_word_or_a_character() {
        let examples = format!("{}(e.g. {}", "word ".repeat(17), "more ".repeat(40));
        assert!(shorten(&examples, Length::BRIEF).ends_with("more more…"));
        assert_eq!(shorten(&"語".repeat(500), Length::BRIEF), "語".repeat(109) + "…");
        let unspaced = format!("{}。", "語".repeat(99));
        assert_eq!(shorten(&unspaced.repeat(3), Length::BRIEF), unspaced);
    }
}

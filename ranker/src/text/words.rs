//! Cutting text into words.

use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word<'a> {
    pub text: &'a str,
    /// What lies between the word before and this one.
    pub gap: &'a str,
}

/// Runs of letters and digits. `C++`, `C#`, `.NET`, `node.js` and `don't` stay whole, and a run
/// of Chinese, Japanese or Korean is a word of its own even where it touches a Latin one.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut start = run_length(rest, Script::Other);
        let script = Script::of(rest[start..].chars().next()?);
        let mut end = start + run_length(&rest[start..], script);
        if script == Script::Spaced {
            end += suffix_length(&rest[start..end], &rest[end..]);
            start -= usize::from(is_dot_net(&rest[..start], &rest[start..end]));
        }
        let word = Word { text: &rest[start..end], gap: &rest[..start] };
        rest = &rest[end..];
        Some(word)
    })
}

/// Whether the character belongs to a script that is matched by pairs of characters.
pub fn is_unspaced(character: char) -> bool {
    matches!(character,
        '\u{1100}'..='\u{11FF}' | '\u{AC00}'..='\u{D7AF}' // Hangul
        | '\u{3005}' | '\u{3041}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}' // kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{2FA1F}' // Han
        | '\u{0E01}'..='\u{0E4E}' // Thai
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Spaced,
    Unspaced,
    Other,
}

impl Script {
    fn of(character: char) -> Self {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' => Self::Spaced,
            // The second range is punctuation, symbols and arrows, and the rest choose emoji.
            '\0'..='\u{BF}' | '\u{2000}'..='\u{2BFF}' | '\u{FE0E}' | '\u{FE0F}' => Self::Other,
            _ if is_unspaced(character) => Self::Unspaced,
            _ if character.is_alphanumeric() || is_combining_mark(character) => Self::Spaced,
            _ => Self::Other,
        }
    }
}

#[inline(always)]
fn run_length(text: &str, script: Script) -> usize {
    // Nearly all text is ASCII, which needs no decoding.
    let ascii = match script {
        Script::Spaced => text.bytes().position(|byte| !byte.is_ascii_alphanumeric()),
        Script::Other => text.bytes().position(|byte| byte.is_ascii_alphanumeric() || byte > 0x7F),
        Script::Unspaced => Some(0),
    };
    let Some(ascii) = ascii else { return text.len() };
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    ascii + decoded_run_length(&text[ascii..], script)
}

fn decoded_run_length(text: &str, script: Script) -> usize {
    text.find(|character| Script::of(character) != script).unwrap_or(text.len())
}

/// How much of the punctuation after a word, and of what follows that, belongs to the word.
#[inline]
fn suffix_length(word: &str, after: &str) -> usize {
    let ends_at = |at: usize| !after.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    match after.as_bytes() {
        [b'+', b'+', ..] if matches!(word, "c" | "C") => 2,
        [b'#', ..] if matches!(word, "c" | "C" | "f" | "F") => 1,
        [b'.', b'j' | b'J', b's' | b'S', ..] if ends_at(3) => 3,
        [b'.', b'n' | b'N', b'e' | b'E', b't' | b'T', ..] if word.eq_ignore_ascii_case("asp") => 4,
        [b'\'', ..] => contraction_length(after, 1),
        [0xE2, 0x80, 0x99, ..] => contraction_length(after, '’'.len_utf8()),
        _ => 0,
    }
}

fn contraction_length(after: &str, apostrophe: usize) -> usize {
    let ending = &after[apostrophe..][..run_length(&after[apostrophe..], Script::Spaced)];
    let known =
        ["s", "t", "d", "m", "ll", "re", "ve"].iter().any(|e| ending.eq_ignore_ascii_case(e));
    if known { apostrophe + ending.len() } else { 0 }
}

/// The dot must stand apart from the word before, or it is a domain name.
fn is_dot_net(gap: &str, word: &str) -> bool {
    word.eq_ignore_ascii_case("net") && gap.ends_with('.') && (gap.len() > 1 || word == "NET")
}

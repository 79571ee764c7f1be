//! JSON with comments, as Gemini CLI and opencode accept it.
//!
//! What JSON does not allow is overwritten with spaces, so every offset and line stays the same.

use std::ops::Range;

/// The text with its `//` and `/* */` comments blanked.
pub fn without_comments(text: &str) -> String {
    blank(text, |rest| {
        if rest.starts_with("//") {
            Some(rest.find(['\r', '\n']).unwrap_or(rest.len()))
        } else {
            Some(rest.strip_prefix("/*")?.find("*/")? + "/**/".len())
        }
    })
}

/// The text, which has no comments, with each comma before a closing bracket blanked.
pub fn without_trailing_commas(text: &str) -> String {
    blank(text, |rest| rest.strip_prefix(',')?.trim_start().starts_with(['}', ']']).then_some(1))
}

/// `unwanted` sees the text from each place outside a string, and says how many bytes must go.
fn blank(text: &str, unwanted: impl Fn(&str) -> Option<usize>) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some(next) = text[result.len()..].chars().next() {
        let rest = &text[result.len()..];
        if next == '"' {
            result.push_str(&rest[string_at_start(rest)]);
        } else if let Some(length) = unwanted(rest) {
            let space = |byte: u8| if byte.is_ascii_whitespace() { char::from(byte) } else { ' ' };
            result.extend(rest[..length].bytes().map(space));
        } else {
            result.push(next);
        }
    }
    result
}

/// All of the text if the string never ends.
fn string_at_start(text: &str) -> Range<usize> {
    let mut is_escaped = true;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    0..text.bytes().position(closes).map_or(text.len(), |quote| quote + 1)
}

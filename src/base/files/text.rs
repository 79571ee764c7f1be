//! Text as people really save it: with a byte-order mark, as UTF-16, or with any line ends.

use std::collections::HashMap;
use std::path::Path;

use encoding_rs::UTF_8;

use super::read::read_optional_bytes;
use crate::base::diagnostic::Diagnostic;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Decoded text with `\n` line ends, which remembers how it was saved so that an edit can keep that.
#[derive(Debug, Clone, Default)]
pub struct Text {
    text: String,
    /// The bytes as they were saved. UTF-16 is held as UTF-8, which is what an edit writes.
    saved: Vec<u8>,
    is_utf16: bool,
    is_damaged: bool,
}

impl Text {
    /// Follows a byte-order mark, and replaces what is not valid with U+FFFD.
    pub fn decode(bytes: Vec<u8>) -> Self {
        let (decoded, encoding, is_damaged) = UTF_8.decode(&bytes);
        let text = if decoded.contains('\r') {
            decoded.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            decoded.to_string()
        };
        let is_utf16 = encoding != UTF_8;
        let saved = if is_utf16 { decoded.into_owned().into_bytes() } else { bytes };
        Self { text, saved, is_utf16, is_damaged }
    }

    /// Reads a regular file of at most `max_bytes`.
    pub fn read(path: &Path, max_bytes: u64) -> Result<Self, Diagnostic> {
        Self::read_optional(path, max_bytes)?.ok_or_else(|| Diagnostic::new(path, "no such file"))
    }

    /// Like [`Self::read`], for a file that need not exist.
    pub fn read_optional(path: &Path, max_bytes: u64) -> Result<Option<Self>, Diagnostic> {
        Ok(read_optional_bytes(path, max_bytes)?.map(Self::decode))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn into_string(self) -> String {
        self.text
    }

    pub fn is_utf16(&self) -> bool {
        self.is_utf16
    }

    /// Whether it was valid UTF-8 without a byte-order mark.
    pub fn is_plain_utf8(&self) -> bool {
        !self.is_utf16 && !self.is_damaged && !self.saved.starts_with(BYTE_ORDER_MARK)
    }

    /// The offset in the text at which the first invalid bytes were replaced.
    pub fn first_damage(&self) -> Option<usize> {
        self.text.find(char::REPLACEMENT_CHARACTER).filter(|_| self.is_damaged)
    }

    /// Like [`Self::first_damage`], as a line counted from 1.
    pub fn first_damaged_line(&self) -> Option<u32> {
        Some(1 + self.text[..self.first_damage()?].matches('\n').count() as u32)
    }

    /// Refuses invalid bytes, for a format in which they are an error.
    pub fn require_valid(&self, path: &Path) -> Result<(), Diagnostic> {
        let Some(line) = self.first_damaged_line() else { return Ok(()) };
        Err(Diagnostic::new(path, "not valid UTF-8; save the file as UTF-8").at_line(line))
    }

    /// Encodes `edited`, a changed copy of this text, as UTF-8.
    ///
    /// A line that the edit left alone keeps its bytes, so the file keeps its byte-order mark, its
    /// line ends even where they are mixed, and any bytes that are not UTF-8. A new line ends as
    /// the line did at which the changes begin.
    pub fn encode(&self, edited: &str) -> Vec<u8> {
        let body = self.saved.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.saved);
        let old: Vec<_> = self.text.split('\n').zip(saved_lines(body)).collect();
        let new: Vec<_> = edited.split('\n').collect();
        let is_same = |((old, _), new): &(&(&str, SavedLine), &&str)| old == *new;
        let head = old.iter().zip(&new).take_while(is_same).count();
        let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = from_the_end.take_while(is_same).count();

        let ends = old.iter().take(head + 1).map(|(_, line)| line.end);
        let usual_end = ends.rev().find(|end| !end.is_empty()).unwrap_or(b"\n");
        let moved: HashMap<_, _> = old[head..old.len() - tail].iter().copied().rev().collect();
        let mut bytes = self.saved[..self.saved.len() - body.len()].to_vec();
        for (at, text) in new.iter().enumerate() {
            let lines_left = new.len() - at;
            let line = if at < head {
                old[at].1
            } else if lines_left <= tail {
                old[old.len() - lines_left].1
            } else {
                moved.get(text).copied().unwrap_or(SavedLine { bytes: text.as_bytes(), end: b"" })
            };
            bytes.extend(line.bytes);
            if lines_left > 1 {
                bytes.extend(if line.end.is_empty() { usual_end } else { line.end });
            }
        }
        bytes
    }
}

#[derive(Clone, Copy)]
struct SavedLine<'a> {
    bytes: &'a [u8],
    /// Empty for the last line.
    end: &'a [u8],
}

/// The lines of `rest`, and then empty ones without end.
fn saved_lines(mut rest: &[u8]) -> impl Iterator<Item = SavedLine<'_>> {
    std::iter::repeat_with(move || {
        let (bytes, after) =
            rest.split_at(memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()));
        let end;
        (end, rest) =
            after.split_at(if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) });
        SavedLine { bytes, end }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_the_bytes_of_other_lines() {
        let cases: [(&[u8], &str, &[u8]); 6] = [
            (b"", "a\n", b"a\n"),
            (b"\xEF\xBB\xBFa\r\nb\n", "a\nx\nb\n", b"\xEF\xBB\xBFa\r\nx\nb\n"),
            (b"a\r\nb", "a\nb\nc\n", b"a\r\nb\r\nc\r\n"),
            (b"a\r\xE9\rb\r", "x\n\u{FFFD}\ny\n", b"x\r\xE9\ry\r"),
            (b"a\r\nb\r\n", "a", b"a"),
            (b"\xFF\xFEa\0\r\0\n\0", "a\nb\n", b"a\r\nb\r\n"),
        ];
        for (saved, edited, expected) in cases {
            assert_eq!(Text::decode(saved.to_vec()).encode(edited), expected, "{edited:?}");
        }
    }
}

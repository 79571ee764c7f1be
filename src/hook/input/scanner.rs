//! Finding the end of a JSON object across reads, and cutting the middle out of its long strings.

use memchr::arch::all::memchr::One;

use crate::hook::Failure;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// A request stands before or after a paste. Keeping a 10 MB paste whole would take longer, in
/// page faults alone, than all the rest of the hook.
const KEPT_AT_EACH_END: usize = 256 << 10;
/// Stands for the middle, so that the words on either side stay apart.
const GAP: &[u8] = br"\n";
/// `\uXXXX`.
const LONGEST_ESCAPE: usize = 6;
/// Bytes that are tested at once for the end of a string.
const BLOCK: usize = 64;

/// Only matches braces and quotes. Whether the rest is JSON is the parser's business.
#[derive(Default)]
pub struct Scanner {
    position: usize,
    depth: usize,
    /// Where the text of the open string starts.
    string: Option<usize>,
}

impl Scanner {
    /// Goes on through `bytes`, to which the caller has added, and may shorten them.
    pub fn find_end(&mut self, bytes: &mut Vec<u8>) -> Result<Option<usize>, Failure> {
        while let Some(&byte) = bytes.get(self.position) {
            if let Some(start) = self.string {
                self.pass_string(bytes, start);
                continue;
            }
            self.position += 1;
            match byte {
                b'{' => self.depth += 1,
                _ if byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(&byte) => {}
                _ if self.depth == 0 => return Err(Failure::NoObject),
                b'"' => self.string = Some(self.position),
                b'}' if self.depth == 1 => return Ok(Some(self.position)),
                b'}' => self.depth -= 1,
                _ => {}
            }
        }
        Ok(None)
    }

    fn pass_string(&mut self, bytes: &mut Vec<u8>, start: usize) {
        let quote = closing_quote(bytes, self.position);
        self.position = quote.unwrap_or(bytes.len());
        // An open string may grow for a while, since each cut moves its whole end.
        let allowed = KEPT_AT_EACH_END * if quote.is_some() { 2 } else { 3 };
        if self.position - start > allowed + GAP.len() + LONGEST_ESCAPE {
            let from = boundary(bytes, start + KEPT_AT_EACH_END);
            let to = boundary(bytes, self.position - KEPT_AT_EACH_END);
            bytes.splice(from..to, GAP.iter().copied());
            self.position = self.position + GAP.len() - (to - from);
        }
        if quote.is_some() {
            (self.string, self.position) = (None, self.position + 1);
        }
    }
}

/// `from` lies within a string, and so at least two bytes into the object.
fn closing_quote(bytes: &[u8], mut from: usize) -> Option<usize> {
    // The portable search, since choosing a faster one takes longer than a usual event's scan.
    let quotes = One::new(b'"');
    loop {
        let quote = from + quotes.find(&bytes[from..])?;
        if !is_escaped(bytes, quote) {
            return Some(quote);
        }
        // Pasted JSON has an escaped quote every few bytes, too many to search for one by one.
        from = quote + 1;
        while bytes[from - 2..].first_chunk().is_some_and(has_only_escaped_quotes) {
            from += BLOCK;
        }
    }
}

/// The block comes after its two preceding bytes. Having no branch, the loop is vectorised.
fn has_only_escaped_quotes(block: &[u8; BLOCK + 2]) -> bool {
    (0..BLOCK).fold(true, |so_far, at| {
        so_far & ((block[at + 2] != b'"') | ((block[at + 1] == b'\\') & (block[at] != b'\\')))
    })
}

fn is_escaped(bytes: &[u8], at: usize) -> bool {
    bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// A place at most a few bytes before `at` that splits neither an escape nor a character.
fn boundary(bytes: &[u8], at: usize) -> usize {
    let mut near = (at + 1 - LONGEST_ESCAPE..=at).rev();
    match near.clone().find(|&place| bytes[place] == b'\\') {
        Some(backslash) => backslash - usize::from(is_escaped(bytes, backslash)),
        None => near.find(|&place| bytes[place] & 0xC0 != 0x80).unwrap_or(at),
    }
}

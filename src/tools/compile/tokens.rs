//! A token count that errs on the high side, since the model and its tokeniser are not known.

/// English words average five or six letters a token; names and other languages far fewer.
const LETTERS_PER_TOKEN: usize = 4;
/// English Markdown averages about four.
const BYTES_PER_TOKEN: usize = 3;

/// The greater of a count by pieces and a count by size.
pub fn count(text: &str) -> usize {
    pieces(text.as_bytes()).max(text.len().div_ceil(BYTES_PER_TOKEN))
}

/// Letters go a few to a token, a capital starts a new one, and a single space joins the word after
/// it. Any other byte is a token, which is the worst that a byte-level tokeniser can do.
fn pieces(bytes: &[u8]) -> usize {
    let mut letters = 0;
    let starts_token = |&(at, byte): &(usize, &u8)| {
        letters = match byte {
            b'a'..=b'z' => letters % LETTERS_PER_TOKEN + 1,
            b'A'..=b'Z' => 1,
            _ => 0,
        };
        match byte {
            b' ' => !bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic),
            _ => letters <= 1,
        }
    };
    bytes.iter().enumerate().filter(starts_token).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dense_text_counts_for_more() {
        for (text, expected) in
            [("", 0), ("tune this query well", 7), ("x[0]=42;", 8), ("aBcDeF", 4), ("数据库", 9)]
        {
            assert_eq!(count(text), expected, "{text}");
        }
    }
}

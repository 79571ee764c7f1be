//! How a file was saved, so that an edit can save it the same way.

use super::read::decode_utf16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

const MARK: &str = "\u{FEFF}";

impl Encoding {
    /// The contents as UTF-8 without a byte-order mark. Line ends and stray bytes stay as they are.
    pub fn strip(bytes: Vec<u8>) -> (Self, Vec<u8>) {
        match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => {
                (Self::Utf16Le, decode_utf16(rest, u16::from_le_bytes).into())
            }
            [0xFE, 0xFF, rest @ ..] => {
                (Self::Utf16Be, decode_utf16(rest, u16::from_be_bytes).into())
            }
            [0xEF, 0xBB, 0xBF, rest @ ..] => (Self::Utf8WithMark, rest.to_vec()),
            _ => (Self::Utf8, bytes),
        }
    }

    /// The reverse of [`Self::strip`].
    pub fn restore(self, contents: &[u8]) -> Vec<u8> {
        let marked = [MARK.as_bytes(), contents].concat();
        let as_utf16 = |unit: fn(u16) -> [u8; 2]| {
            String::from_utf8_lossy(&marked).encode_utf16().flat_map(unit).collect()
        };
        match self {
            Self::Utf8 => contents.to_vec(),
            Self::Utf8WithMark => marked,
            Self::Utf16Le => as_utf16(u16::to_le_bytes),
            Self::Utf16Be => as_utf16(u16::to_be_bytes),
        }
    }
}

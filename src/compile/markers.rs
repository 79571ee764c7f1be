//! The one region of a user's file that `compile --into` owns. All other bytes are kept.

use std::ops::Range;
use std::path::Path;

use crate::diagnostic::Diagnostic;

const START: &str = "skillcue:start";
const END: &str = "skillcue:end";

/// A file's bytes, and where in them the compiled text goes.
pub struct MarkedFile<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
    newline: &'static str,
    /// In bytes. Empty, at the place to add them, if the file has no markers.
    region: Range<usize>,
    /// What a new region needs before it. `None` if the file has its markers.
    lead: Option<String>,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or anything else that writes ASCII as it is.
    Bytes,
    Utf16Le,
    Utf16Be,
}

/// Offsets in a file's [outline](Encoding::outline).
enum Place {
    Between(Range<usize>),
    NewAt(usize),
}

impl<'a> MarkedFile<'a> {
    /// Refuses markers that do not form one pair: a guess could take the user's text for ours.
    pub fn parse(path: &Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let encoding = Encoding::of(bytes);
        let outline = encoding.outline(bytes);
        if outline.contains('\0') || outline.len() * encoding.width() != bytes.len() {
            return Err(Diagnostic::new(path, "not a text file; save it as UTF-8"));
        }
        let newline = match lines(&outline).next() {
            Some(line) if line.ends_with("\r\n") => "\r\n",
            Some(line) if line.ends_with('\r') => "\r",
            _ => "\n",
        };
        let (region, lead) = match find(path, &outline)? {
            Place::Between(region) => (region, None),
            Place::NewAt(at) => {
                let breaks = match lines(&outline[..at]).last() {
                    None => 0,
                    Some(line) if line.ends_with(['\r', '\n']) => {
                        usize::from(!line.trim().is_empty())
                    }
                    Some(line) if line.len() == at && line.trim().is_empty() => 0,
                    Some(_) => 2,
                };
                (at..at, Some(newline.repeat(breaks)))
            }
        };
        let region = region.start * encoding.width()..region.end * encoding.width();
        Ok(Self { bytes, encoding, newline, region, lead })
    }

    /// The text between its markers, as the file will have it.
    pub fn marked(&self, text: &str) -> String {
        let newline = self.newline;
        format!("<!-- {START} -->{newline}{}<!-- {END} -->{newline}", self.enclosed(text))
    }

    /// The whole file, with `text` in the region.
    pub fn with(&self, text: &str) -> Vec<u8> {
        let added = match &self.lead {
            Some(lead) => format!("{lead}{}", self.marked(text)),
            None => self.enclosed(text),
        };
        let (before, after) = (&self.bytes[..self.region.start], &self.bytes[self.region.end..]);
        [before, &self.encoding.encode(&added), after].concat()
    }

    /// Whole lines that end as the file's do, and of which none reads as a marker.
    fn enclosed(&self, text: &str) -> String {
        let safe = |line: &str| {
            let line = line.trim_end_matches(['\r', '\n']);
            let lower = line.to_ascii_lowercase();
            let has_marker = lower.contains(START) || lower.contains(END);
            let line = if has_marker { line.replace("<!--", "&lt;!--") } else { line.to_owned() };
            line + self.newline
        };
        lines(text).map(safe).collect()
    }
}

/// A text without what an earlier run put there, so that compiled text is not compiled again.
pub fn without_region(path: &Path, text: &str) -> Result<String, Diagnostic> {
    let Place::Between(region) = find(path, text)? else { return Ok(text.to_owned()) };
    let start_marker = lines(&text[..region.start]).last().unwrap_or_default();
    let end_marker = lines(&text[region.end..]).next().unwrap_or_default();
    Ok([&text[..region.start - start_marker.len()], &text[region.end + end_marker.len()..]]
        .concat())
}

/// A marker stands alone on its line. One in the user's own code block is only an example.
fn find(path: &Path, text: &str) -> Result<Place, Diagnostic> {
    let unbalanced = |line: u32, problem: &str| {
        let message = format!("unbalanced markers: {problem}; mend them by hand");
        Err(Diagnostic::new(path, message).at_line(line))
    };
    let (mut opened, mut region, mut fence) = (None, None, None::<(usize, &str)>);
    let mut next = 0;
    for (number, line) in (1..).zip(lines(text)) {
        let at = next;
        next += line.len();
        if let Some((_, opener)) = fence {
            let closes =
                fence_of(line).is_some_and(|it| it.starts_with(opener) && it == line.trim());
            fence = fence.filter(|_| !closes);
        } else if is_marker(line, START) {
            if opened.is_some() || region.is_some() {
                return unbalanced(number, &format!("this is a second {START}"));
            }
            opened = Some((number, next));
        } else if is_marker(line, END) {
            let Some((_, start)) = opened.take() else {
                return unbalanced(number, &format!("this {END} has no {START}"));
            };
            region = Some(start..at);
        } else if opened.is_none() {
            fence = fence_of(line).map(|opener| (at + line.find(opener).unwrap_or(0), opener));
        }
    }
    match (opened, region) {
        (Some((number, _)), _) => unbalanced(number, &format!("this {START} has no {END}")),
        (None, Some(region)) => Ok(Place::Between(region)),
        // After a code block that never closes, the next run would take our markers for examples.
        (None, None) => Ok(Place::NewAt(fence.map_or(text.len(), |(at, _)| at))),
    }
}

fn is_marker(line: &str, name: &str) -> bool {
    let comment = line.trim().strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"));
    comment.is_some_and(|comment| comment.trim().eq_ignore_ascii_case(name))
}

/// The run of backticks or tildes with which a line opens or closes a code block.
fn fence_of(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = ["```", "~~~"].into_iter().find(|mark| line.starts_with(mark))?;
    let rest = line.trim_start_matches(&mark[..1]);
    (!rest.contains('`')).then(|| &line[..line.len() - rest.len()])
}

/// Each line with its ending, which may be `\n`, `\r\n` or `\r`.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ending = |at: usize| if text[at..].starts_with("\r\n") { at + 2 } else { at + 1 };
        let line;
        (line, text) = text.split_at(text.find(['\r', '\n']).map_or(text.len(), ending));
        (!line.is_empty()).then_some(line)
    })
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            _ => Self::Bytes,
        }
    }

    fn width(self) -> usize {
        if matches!(self, Self::Bytes) { 1 } else { 2 }
    }

    /// One ASCII character for each code unit, so that offsets carry over even where the file is
    /// not valid. A byte-order mark becomes space, and all else beyond ASCII `?`.
    fn outline(self, bytes: &[u8]) -> String {
        let mark_units = match self {
            Self::Bytes if bytes.starts_with("\u{FEFF}".as_bytes()) => 3,
            Self::Bytes => 0,
            Self::Utf16Le | Self::Utf16Be => 1,
        };
        let ascii = |(at, unit): (usize, &[u8])| match (self, unit) {
            _ if at < mark_units => ' ',
            (Self::Bytes, &[low]) | (Self::Utf16Le, &[low, 0]) | (Self::Utf16Be, &[0, low])
                if low.is_ascii() =>
            {
                char::from(low)
            }
            _ => '?',
        };
        bytes.chunks_exact(self.width()).enumerate().map(ascii).collect()
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

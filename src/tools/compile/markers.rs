//! The one region of a user's file that `compile --into` owns. All other bytes are kept.

use std::ops::Range;
use std::path::Path;

use crate::base::diagnostic::Diagnostic;
use crate::base::markdown;

const START: &str = "skillcue:start";
const END: &str = "skillcue:end";
/// Stands in for a new region, to see whether a code block that is never closed would swallow it.
const PROBE: &str = "\n\nx";

/// A file's text, and where in it the compiled text goes.
pub struct MarkedFile {
    text: String,
    /// Empty, at the place to add them, if the file has no markers.
    region: Range<usize>,
    /// What a new region needs before it. `None` if the file has its markers.
    lead: Option<String>,
}

enum Region {
    Between(Range<usize>),
    NewAt(usize),
}

impl MarkedFile {
    /// Refuses markers that do not form one pair: a guess could take the user's text for ours.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        if text.contains('\0') {
            return Err(Diagnostic::new(path, "not a text file; save it as UTF-8"));
        }
        let (region, lead) = match find(path, text)? {
            Region::Between(region) => (region, None),
            Region::NewAt(at) => {
                let breaks = match lines(&text[..at]).next_back() {
                    None => 0,
                    Some(line) if line.ends_with('\n') => usize::from(!line.trim().is_empty()),
                    Some(_) => 2,
                };
                (at..at, Some("\n".repeat(breaks)))
            }
        };
        Ok(Self { text: text.to_owned(), region, lead })
    }

    /// The text between its markers.
    pub fn marked(&self, text: &str) -> String {
        format!("<!-- {START} -->\n{}<!-- {END} -->\n", enclosed(text))
    }

    /// The whole file, with `text` in the region.
    pub fn with(&self, text: &str) -> String {
        let added = match &self.lead {
            Some(lead) => format!("{lead}{}", self.marked(text)),
            None => enclosed(text),
        };
        let mut file = self.text.clone();
        file.replace_range(self.region.clone(), &added);
        file
    }
}

/// Whole lines, of which none reads as a marker.
fn enclosed(text: &str) -> String {
    let safe = |line: &str| {
        let lower = line.to_ascii_lowercase();
        let has_marker = lower.contains(START) || lower.contains(END);
        let line = if has_marker { line.replace("<!--", "&lt;!--") } else { line.to_owned() };
        line + "\n"
    };
    text.lines().map(safe).collect()
}

/// A text without what an earlier run put there, so that compiled text is not compiled again.
pub fn without_region(path: &Path, text: &str) -> Result<String, Diagnostic> {
    let Region::Between(region) = find(path, text)? else { return Ok(text.to_owned()) };
    let start_marker = lines(&text[..region.start]).next_back().unwrap_or_default();
    let end_marker = lines(&text[region.end..]).next().unwrap_or_default();
    Ok([&text[..region.start - start_marker.len()], &text[region.end + end_marker.len()..]]
        .concat())
}

/// A marker stands alone on its line. One in the user's own code block is only an example.
fn find(path: &Path, text: &str) -> Result<Region, Diagnostic> {
    let unbalanced = |line: u32, problem: &str| {
        let message = format!("unbalanced markers: {problem}; mend them by hand");
        Err(Diagnostic::new(path, message).at_line(line))
    };
    let (mut opened, mut region) = (None, None);
    let mut code_blocks = code_blocks_from(text, 0);
    let mut next = 0;
    for (number, line) in (1..).zip(lines(text)) {
        let at = next;
        next += line.len();
        if opened.is_none() && enclosing(&code_blocks, at + line.trim_end().len()).is_some() {
            continue;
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
            // A fence that the region leaves open does not reach into the user's text.
            code_blocks = code_blocks_from(text, next);
        }
    }
    match (opened, region) {
        (Some((number, _)), _) => unbalanced(number, &format!("this {START} has no {END}")),
        (None, Some(region)) => Ok(Region::Between(region)),
        // After a code block that never closes, the next run would take our markers for examples.
        (None, None) => {
            let unclosed = enclosing(&code_blocks, text.len() + PROBE.len());
            let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
            Ok(Region::NewAt(unclosed.map_or(text.len(), |block| line_start(block.start))))
        }
    }
}

fn is_marker(line: &str, name: &str) -> bool {
    let comment = line.trim().strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"));
    comment.is_some_and(|comment| comment.trim().eq_ignore_ascii_case(name))
}

/// The fenced blocks of the text from `start` on, as if [`PROBE`] followed it.
fn code_blocks_from(text: &str, start: usize) -> Vec<Range<usize>> {
    let rest = text[start..].to_owned() + PROBE;
    markdown::fenced_blocks(&rest).into_iter().map(|it| start + it.start..start + it.end).collect()
}

/// The block that holds the byte before `end`.
fn enclosing(blocks: &[Range<usize>], end: usize) -> Option<&Range<usize>> {
    blocks.get(blocks.partition_point(|block| block.end < end)).filter(|block| block.start < end)
}

/// Each line with its ending.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

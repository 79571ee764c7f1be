//! The size of the instructions, all of which enter the context when a skill loads.

use super::{Code, Findings, ParsedFile};
use crate::catalog::Kind;

/// The specification advises this many lines, and 5,000 tokens: about 20,000 bytes of English.
const MAX_LINES: usize = 500;
const MAX_BYTES: usize = 20_000;
/// Close enough to the limit that the next edit may pass it.
const WARNING_BYTES: usize = 18_000;

pub fn check(document: &ParsedFile, report: &mut Findings) {
    let (body, line) = (document.header.body.trim(), document.header.body_line());
    if body.is_empty() && document.has_sound_header() {
        let remedy = "write the instructions below the frontmatter";
        report.add(Code::EmptyBody, line, "there are no instructions", remedy);
    }
    if document.target.kind != Kind::Skill {
        return;
    }
    let (bytes, lines) = (body.len(), body.lines().count());
    let (code, excess) = if bytes > MAX_BYTES {
        (Code::OversizedBody, format!("{bytes} bytes; the limit is {MAX_BYTES}"))
    } else if lines > MAX_LINES {
        (Code::LongBody, format!("{lines} lines; the specification advises {MAX_LINES} at most"))
    } else if bytes > WARNING_BYTES {
        (Code::LongBody, format!("{bytes} bytes, near the limit of {MAX_BYTES}"))
    } else {
        return;
    };
    let remedy = "move reference material to files beside it, and link to them";
    report.add(code, line, format!("the body has {excess}"), remedy);
}

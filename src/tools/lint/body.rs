//! The size of the instructions, all of which enter the context when a skill loads.

use super::{Code, Findings, ParsedFile};
use crate::catalog::Kind;

/// The specification advises this many lines, and 5,000 tokens: about 20,000 bytes of English.
/// Neither is a limit, so passing them is only a warning.
const ADVISED_LINES: usize = 500;
const ADVISED_BYTES: usize = 20_000;
/// Nobody splits a skill for a few lines too many, and bytes only estimate tokens.
const LEEWAY_PERCENT: usize = 25;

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
    let is_well_over = |size, advised: usize| size > advised + advised * LEEWAY_PERCENT / 100;
    let (code, size, advised) = if is_well_over(bytes, ADVISED_BYTES) {
        (Code::OversizedBody, format!("{bytes} bytes"), ADVISED_BYTES)
    } else if is_well_over(lines, ADVISED_LINES) {
        (Code::LongBody, format!("{lines} lines"), ADVISED_LINES)
    } else {
        return;
    };
    let message = format!("the body has {size}; the specification advises about {advised}");
    report.add(code, line, message, "move reference material to files beside it, and link to them");
}

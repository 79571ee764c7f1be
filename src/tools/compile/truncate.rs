//! Ever shorter forms of a text that no level can shorten further.
//!
//! Whole paragraphs and list items go, from the end backwards, and commands go last. A heading goes
//! with the last thing under it, and a lead-in with what it leads to.

use pulldown_cmark::{Event, HeadingLevel, Tag};

use super::commands::has_command;
use super::compress::is_lead_in;
use crate::base::markdown;

/// Each form has at most this share of the one before, which keeps the forms few.
const STEP_PERCENT: usize = 75;

/// A top-level block or list item, with the blank lines after it.
struct Block<'a> {
    text: &'a str,
    heading: Option<HeadingLevel>,
    is_dropped: bool,
}

/// The fullest first.
pub fn truncations(text: &str) -> Vec<String> {
    let mut blocks = blocks(text);
    let is_lead_in = |at: usize| at + 1 < blocks.len() && is_lead_in(blocks[at].text);
    let mut order: Vec<usize> = (0..blocks.len())
        .rev()
        .filter(|&at| blocks[at].heading.is_none() && !is_lead_in(at))
        .collect();
    order.sort_by_cached_key(|&at| has_command(blocks[at].text));

    let mut forms = Vec::new();
    let (mut length, mut longest) = (text.len(), text.len() * STEP_PERCENT / 100);
    for at in order {
        blocks[at].is_dropped = true;
        length -= blocks[at].text.len();
        if length <= longest {
            forms.push(kept(&blocks));
            longest = length * STEP_PERCENT / 100;
        }
    }
    forms
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut starts, mut depth) = (Vec::new(), 0);
    for (event, range) in markdown::parser(text).into_offset_iter() {
        match event {
            Event::Start(Tag::List(_)) | Event::End(pulldown_cmark::TagEnd::List(_)) => {}
            Event::Start(tag) => {
                let heading = if let Tag::Heading { level, .. } = tag { Some(level) } else { None };
                let line_start = text[..range.start].rfind('\n').map_or(0, |end| end + 1);
                starts.extend((depth == 0).then_some((line_start, heading)));
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&(start, heading), end)| Block {
            text: &text[start..end],
            heading,
            is_dropped: false,
        })
        .collect()
}

/// Works backwards, since headings and lead-ins depend on what follows them.
fn kept(blocks: &[Block]) -> String {
    let mut pieces = Vec::new();
    let (mut is_next_kept, mut has_text, mut kept_level) = (true, false, None);
    for block in blocks.iter().rev() {
        is_next_kept = match block.heading {
            Some(level) => has_text || kept_level > Some(level),
            None => !block.is_dropped && (is_next_kept || !is_lead_in(block.text)),
        };
        has_text = block.heading.is_none() && (has_text || is_next_kept);
        if is_next_kept {
            kept_level = block.heading.or(kept_level);
            pieces.push(block.text);
        } else if block.text.ends_with("\n\n") {
            pieces.push("\n");
        }
    }
    let mut text = String::new();
    for piece in pieces.into_iter().rev() {
        if piece != "\n" || !(text.is_empty() || text.ends_with("\n\n")) {
            text += piece;
        }
    }
    text.trim_end().to_owned()
}

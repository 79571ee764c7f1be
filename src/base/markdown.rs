//! Fenced code in Markdown, found by a CommonMark parser.
//!
//! Counting fence lines goes wrong where a fence opens a list item, stands in a quotation, or is
//! shown inside a longer fence.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
}

/// The bytes of each fenced code block, with its fences.
pub fn fenced_blocks(markdown: &str) -> Vec<Range<usize>> {
    let is_fenced =
        |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let events = parser(markdown).into_offset_iter();
    events.filter(|(event, _)| is_fenced(event)).map(|(_, range)| range).collect()
}

/// The text with its fences blanked and their code kept. Every line keeps its number.
pub fn without_fences(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    for block in fenced_blocks(markdown).into_iter().rev() {
        let source = &markdown[block.clone()];
        let code = &source[source.find('\n').unwrap_or(source.len())..];
        // The parser has the block end at its closing fence, if it has one.
        text.replace_range(block, code.trim_end_matches(&source[..1]));
    }
    text
}

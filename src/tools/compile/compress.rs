//! Shortening Markdown by leaving things out. Nothing is reworded.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use crate::base::markdown::parser;

/// A command or a short idiom. Anything longer is a worked example.
const MAX_SHORT_CODE_LINES: usize = 10;
/// Their full stops end no sentence.
const ABBREVIATIONS: [&str; 5] = ["e.g.", "i.e.", "vs.", "etc.", "cf."];
/// Fewer characters are a label, such as "Note." or "Step 1.", and the point comes after it.
const MIN_SENTENCE_CHARS: usize = 12;

/// From the shortest text to the fullest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    UltraLight,
    Light,
    Standard,
    Extended,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::UltraLight, Self::Light, Self::Standard, Self::Extended];

    pub fn usual_budget(self) -> usize {
        2_048 << self as usize
    }

    /// The fullest level whose usual budget is within this one, but always one with some text.
    pub fn for_budget(budget: usize) -> Self {
        let suits = |level: &Self| level.usual_budget() <= budget;
        [Self::Extended, Self::Standard].into_iter().find(suits).unwrap_or(Self::Light)
    }
}

/// The headings come out at level three or below, to stand under a part's own.
pub fn compress(markdown: &str, level: Level) -> String {
    // Backwards, since a heading stays only if something under it does.
    let (mut kept, mut next_kept_depth, mut next_depth) = (Vec::new(), None, None);
    for Section { heading, text } in sections(markdown).into_iter().rev() {
        let shortened = without(text, &omissions(text, level));
        let has_text = !shortened.is_empty();
        kept.extend(has_text.then_some(shortened));
        let Some((depth, title)) = heading else { continue };
        // A heading that never had text may be a rule in itself.
        let stands_alone = text.trim().is_empty() && next_depth <= Some(depth);
        if has_text || stands_alone || next_kept_depth > Some(depth) {
            kept.push(format!("{} {title}", "#".repeat((depth as usize + 1).clamp(3, 6))));
            next_kept_depth = Some(depth);
        }
        next_depth = Some(depth);
    }
    kept.reverse();
    kept.join("\n\n")
}

pub fn first_sentence(text: &str) -> &str {
    &text[..sentence_end(text, 0..text.len(), 0).unwrap_or(text.len())]
}

struct Section<'a> {
    heading: Option<(HeadingLevel, &'a str)>,
    text: &'a str,
}

fn sections(markdown: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let (mut heading, mut start) = (None, 0);
    for (event, range) in parser(markdown).into_offset_iter() {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        let (before, source) = (&markdown[..range.start], &markdown[range.clone()]);
        if source.starts_with('#') && (before.is_empty() || before.ends_with('\n')) {
            sections.push(Section { heading, text: &markdown[start..range.start] });
            (heading, start) = (Some((level, source.trim_start_matches('#').trim())), range.end);
        }
    }
    sections.push(Section { heading, text: &markdown[start..] });
    sections
}

/// What the level leaves out, in order and without overlaps.
fn omissions(markdown: &str, level: Level) -> Vec<Range<usize>> {
    let mut omitted: Vec<Range<usize>> = Vec::new();
    // A run is the text of one paragraph or list item.
    let (mut run_start, mut first_sentence_end, mut open_spans) = (None, None, 0);
    for (event, range) in parser(markdown).into_offset_iter() {
        let source = &markdown[range.clone()];
        if !is_inline(&event) {
            (run_start, first_sentence_end) = (None, None);
        }
        if omitted.last().is_some_and(|last| range.start < last.end) && first_sentence_end.is_none()
        {
            continue;
        }
        match event {
            Event::Start(Tag::HtmlBlock) if is_comment(source) => omitted.push(range),
            Event::Rule if level < Level::Extended => omitted.push(range),
            Event::Start(Tag::Table(_)) if level <= Level::Light => omitted.push(range),
            Event::Start(Tag::CodeBlock(_)) if level < Level::Extended => {
                let is_long = source.lines().count() > MAX_SHORT_CODE_LINES + 2;
                omitted.extend((is_long || level <= Level::Light).then_some(range));
            }
            _ if level > Level::UltraLight || !is_inline(&event) => {}
            _ => {
                let start = *run_start.get_or_insert(range.start);
                match event {
                    Event::Start(_) => open_spans += 1,
                    Event::End(_) => open_spans -= 1,
                    Event::Text(_) if open_spans == 0 && first_sentence_end.is_none() => {
                        first_sentence_end = sentence_end(markdown, range.clone(), start);
                        omitted.extend(first_sentence_end.map(|end| end..end));
                    }
                    _ => {}
                }
                if let Some(rest) = omitted.last_mut().filter(|_| first_sentence_end.is_some()) {
                    rest.end = rest.end.max(range.end);
                }
            }
        }
    }
    omitted
}

/// The end of the first sentence that starts at `start` and ends `within` a range.
fn sentence_end(text: &str, within: Range<usize>, start: usize) -> Option<usize> {
    let stops = text[within.clone()].match_indices(['.', '!', '?', '。']);
    stops.map(|(at, stop)| within.start + at + stop.len()).find(|&end| {
        let sentence = &text[start.min(end)..end];
        (sentence.ends_with('。') || text[end..].starts_with(char::is_whitespace))
            && sentence.chars().count() >= MIN_SENTENCE_CHARS
            && !ABBREVIATIONS.iter().any(|short| sentence.ends_with(short))
    })
}

fn without(text: &str, omitted: &[Range<usize>]) -> String {
    let mut kept = String::new();
    let mut next = 0;
    for range in omitted.iter().chain([&(text.len()..text.len())]) {
        let piece = &text[next..range.start];
        // A block leaves its indentation and its blank line behind.
        let has_gap = kept.trim_end_matches(' ').ends_with("\n\n");
        if kept.trim_end_matches(' ').ends_with('\n') {
            kept.truncate(kept.trim_end_matches(' ').len());
        }
        kept += if has_gap { piece.trim_start_matches('\n') } else { piece };
        next = range.end;
    }
    kept.trim_start_matches('\n').trim_end().to_owned()
}

fn is_comment(html: &str) -> bool {
    html.trim_start().starts_with("<!--") && html.trim_end().ends_with("-->")
}

fn is_inline(event: &Event) -> bool {
    let is_span =
        |tag| matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image);
    match event {
        Event::Start(tag) => is_span(tag.to_end()),
        Event::End(tag) => is_span(*tag),
        Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_leaves_out_more() {
        let long = format!("```\n{}```", "x\n".repeat(11));
        let prose = "Test **first. Always**, e.g. with `a. b`. Then\nfix it.";
        let list = "- Note. Keep commits small. Squash later.\n  - Sign each one of them. Really.";
        let (short, table) = ("```sh\n# make\n```", "| a |\n|---|\n| b |");
        let text = format!(
            "# Work\n<!-- draft -->\n{prose}\n\n{short}\n\n{list}\n\n{table}\n\n### Examples\n#### One\n{long}\n"
        );
        let standard = format!("### Work\n\n{prose}\n\n{short}\n\n{list}\n\n{table}");
        assert_eq!(
            compress(&text, Level::Extended),
            format!("{standard}\n\n#### Examples\n\n##### One\n\n{long}")
        );
        assert_eq!(compress(&text, Level::Standard), standard);
        assert_eq!(compress(&text, Level::Light), format!("### Work\n\n{prose}\n\n{list}"));
        assert_eq!(
            compress(&text, Level::UltraLight),
            "### Work\n\nTest **first. Always**, e.g. with `a. b`.\n\n\
             - Note. Keep commits small.\n  - Sign each one of them."
        );
    }
}

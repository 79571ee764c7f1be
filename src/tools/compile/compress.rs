//! Shortening Markdown by leaving things out. Nothing is reworded.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::commands::is_command;
use crate::base::markdown::parser;

/// A command or a short idiom. Anything longer is a worked example.
const MAX_SHORT_CODE_LINES: usize = 10;
/// With these a sentence points to the code or the table before it.
const BACK_REFERENCES: [&str; 2] = ["above", "preceding"];
const FORWARD_REFERENCES: [&str; 3] = ["below", "the following", "as follows"];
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
        let text_without_blocks = without(text, &omitted_blocks(text, level));
        let shortened = match level {
            Level::UltraLight => {
                without(&text_without_blocks, &later_sentences(&text_without_blocks))
            }
            _ => text_without_blocks,
        };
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

/// Whether a paragraph only makes sense with the block after it.
pub fn is_lead_in(paragraph: &str) -> bool {
    let last = paragraph[last_sentence_start(paragraph.trim_end())..].to_lowercase();
    last.trim_end().trim_end_matches(['*', '_']).ends_with([':', '：'])
        || !last.contains("```") && FORWARD_REFERENCES.iter().any(|words| last.contains(words))
}

/// The blocks that the level leaves out, each with the sentences that point to it. They are in
/// order, and do not overlap.
fn omitted_blocks(markdown: &str, level: Level) -> Vec<Range<usize>> {
    let runs = runs(markdown);
    let mut omitted: Vec<Range<usize>> = Vec::new();
    for (event, block) in parser(markdown).into_offset_iter() {
        let source = &markdown[block.clone()];
        let is_omitted = match &event {
            Event::Start(Tag::HtmlBlock) => is_comment(source),
            Event::Rule => level < Level::Extended,
            Event::Start(Tag::Table(_)) => level <= Level::Light,
            Event::Start(Tag::CodeBlock(kind))
                if level < Level::Extended && !is_command(kind, source) =>
            {
                level <= Level::Light || source.lines().count() > MAX_SHORT_CODE_LINES + 2
            }
            _ => false,
        };
        if is_omitted && matches!(event, Event::Start(Tag::Table(_) | Tag::CodeBlock(_))) {
            omitted.extend(pointers_to(&block, markdown, &runs));
        }
        omitted.extend(is_omitted.then_some(block));
    }
    omitted.sort_by_key(|range| range.start);
    omitted.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    omitted
}

/// The sentence that leads to a block, and the one after it that refers back.
fn pointers_to(block: &Range<usize>, markdown: &str, runs: &[Range<usize>]) -> Vec<Range<usize>> {
    let is_gap = |gap: Range<usize>| markdown.get(gap).is_some_and(|gap| gap.trim().is_empty());
    let mut pointers = Vec::new();
    let before = runs[..runs.partition_point(|run| run.end <= block.start)].last();
    if let Some(run) =
        before.filter(|run| is_gap(run.end..block.start) && is_lead_in(&markdown[(*run).clone()]))
    {
        let start = match last_sentence_start(&markdown[run.clone()]) {
            // A list item's marker goes with its text.
            0 => markdown[..run.start].rfind('\n').map_or(0, |end| end + 1)..block.start,
            sentence => run.start + sentence..run.end,
        };
        pointers.push(start);
    }
    let after = runs.get(runs.partition_point(|run| run.start < block.end));
    if let Some(run) = after.filter(|run| is_gap(block.end..run.start)) {
        let sentence = first_sentence(&markdown[run.clone()]);
        if BACK_REFERENCES.iter().any(|word| sentence.contains(word)) {
            pointers.push(
                run.start
                    ..run.end - markdown[run.start + sentence.len()..run.end].trim_start().len(),
            );
        }
    }
    pointers
}

/// The text of each paragraph, list item and table cell.
fn runs(markdown: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let (mut is_open, mut is_in_code) = (false, false);
    for (event, range) in parser(markdown).into_offset_iter() {
        if !is_inline(&event) {
            (is_open, is_in_code) = (false, matches!(event, Event::Start(Tag::CodeBlock(_))));
        } else if let Some(run) = runs.last_mut().filter(|_| is_open) {
            run.end = run.end.max(range.end);
        } else if !is_in_code {
            runs.push(range);
            is_open = true;
        }
    }
    runs
}

/// All but the first sentence of each run. A lead-in stays whole, or its block would stand bare.
fn later_sentences(markdown: &str) -> Vec<Range<usize>> {
    let leads_to_code = |run: &Range<usize>| {
        let rest = markdown[run.end..].trim_start();
        rest.starts_with("```") && is_lead_in(&markdown[run.clone()])
    };
    let rest_of = |run: Range<usize>| {
        Some(run.start + first_plain_sentence_end(&markdown[run.clone()])?..run.end)
    };
    runs(markdown).into_iter().filter(|run| !leads_to_code(run)).filter_map(rest_of).collect()
}

/// A full stop inside a code span, a link or emphasis ends nothing.
fn first_plain_sentence_end(run: &str) -> Option<usize> {
    let mut open_spans = 0;
    for (event, range) in parser(run).into_offset_iter().filter(|(event, _)| is_inline(event)) {
        match event {
            Event::Start(_) => open_spans += 1,
            Event::End(_) => open_spans -= 1,
            Event::Text(_) if open_spans == 0 => {
                if let end @ Some(_) = sentence_end(run, range, 0) {
                    return end;
                }
            }
            _ => {}
        }
    }
    None
}

fn last_sentence_start(text: &str) -> usize {
    let mut start = 0;
    while let Some(end) =
        sentence_end(text, start..text.len(), start).filter(|&end| end < text.len())
    {
        start = end;
    }
    start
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
        let (short, table) = ("```py\n# make\n```", "| a |\n|---|\n| b |");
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

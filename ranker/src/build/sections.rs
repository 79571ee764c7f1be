//! Which field each line of a document belongs to.

use crate::fields::Field;
use crate::text::{self, Block};

/// From one of these on, a sentence of a description says what the skill is not for.
#[rustfmt::skip]
const DISCLAIMERS: [&str; 24] = [
    "do not use", "do not trigger", "do not activate", "do not invoke", "do not load", "don't use",
    "don't trigger", "never use", "not for ", "not when ", "not a ", "not the ", "not intended",
    "not meant", "does not ", "doesn't ", "skip for", "skip when", "skip if", "out of scope",
    "excludes ", "refuse ", "should not ", "avoid for",
];
const OVERVIEW_HEADINGS: [&str; 9] = [
    "when ",
    "use this",
    "use case",
    "trigger",
    "example prompt",
    "overview",
    "purpose",
    "scope",
    "capabilit",
];
const ASIDE_HEADINGS: [&str; 8] =
    [" not ", "n't", "out of scope", "related", "see also", "cross-ref", "limitations", "boundar"];

/// The document's lines in order. A description is cut into sentences and quoted phrases.
pub fn lines<'a>(
    name: &'a str,
    description: &'a str,
    body: &'a str,
    mut visit: impl FnMut(Field, &'a str),
) {
    let (plugin, bare) = text::split_name(name);
    visit(Field::Name, bare);
    // All of a plugin's skills share its name, so it says less than their own.
    visit(Field::Description, plugin);
    for sentence in text::sentences(description) {
        let (claim, disclaimer) = sentence.split_at(disclaimer_start(sentence));
        claim
            .split(['"', '“', '”', '「', '」'])
            .for_each(|phrase| visit(Field::Description, phrase));
        visit(Field::Disclaimer, disclaimer);
    }

    let mut section = Field::Overview;
    let mut has_begun = false;
    for (block, line) in text::blocks(body) {
        match block {
            Block::Heading => {
                section = section_under(line).unwrap_or(if has_begun {
                    Field::Prose
                } else {
                    Field::Overview
                });
                visit(Field::Heading, line);
            }
            Block::Code => visit(Field::Code, line),
            Block::Prose => {
                has_begun = true;
                visit(section, line);
            }
        }
    }
}

/// The sentence's length if it disclaims nothing.
fn disclaimer_start(sentence: &str) -> usize {
    let lower = sentence.to_ascii_lowercase();
    let points_elsewhere =
        lower.starts_with("for ") && (lower.contains(", see ") || lower.contains(" use "));
    if points_elsewhere || lower.trim_end_matches(['.', ')', ' ']).ends_with(" instead") {
        return 0;
    }
    // Within quotes it is something that a user might say: "the build does not start".
    let is_own_words = |at: usize| {
        !lower[..at].ends_with(char::is_alphanumeric)
            && lower[..at].matches(['"', '“', '”']).count().is_multiple_of(2)
    };
    // Testing for a text is vectorised, and finding it is not.
    let present = DISCLAIMERS.iter().filter(|marker| lower.contains(*marker));
    let starts = present.filter_map(|marker| lower.find(marker));
    starts.filter(|&at| is_own_words(at)).min().unwrap_or(sentence.len())
}

fn section_under(heading: &str) -> Option<Field> {
    let lower = heading.to_ascii_lowercase();
    let has_any = |markers: &[&str]| markers.iter().any(|marker| lower.contains(marker));
    if has_any(&ASIDE_HEADINGS) {
        Some(Field::Aside)
    } else {
        has_any(&OVERVIEW_HEADINGS).then_some(Field::Overview)
    }
}

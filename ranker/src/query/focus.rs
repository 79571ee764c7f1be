//! Telling what the user typed from what they pasted, and one task from the next.

use smallvec::{SmallVec, smallvec};

use crate::text::{self, is_any};

/// A prompt this short is read whole.
pub const SHORT_BYTES: usize = 500;
/// Of a longer prompt, only this much of each end is read. Questions stand at the ends.
const HEAD_BYTES: usize = 5000;
const TAIL_BYTES: usize = 2000;
/// Pasted text gives hints, such as a library's name in a stack trace, among much noise.
const PASTE_EMPHASIS: f32 = 0.3;
/// Quoted prose is what to work on, and says still less about what to do.
const QUOTE_EMPHASIS: f32 = 0.1;
/// The first line of a long text is its title or its request.
const OPENING_EMPHASIS: f32 = 2.0;
/// A prompt is mostly a paste if fewer of its bytes than one in this many were typed.
const TYPED_ONE_IN: usize = 3;
const MAX_CLAUSES: usize = 3;
/// With fewer words, what follows "and" is more likely an item in a list than a request.
const MIN_CLAUSE_WORDS: usize = 3;

const PASTE_OPENS: &str = "<pasted_content";
const PASTE_CLOSES: &str = "</pasted_content";

#[derive(Debug, Clone, Copy)]
pub struct Stretch<'a> {
    pub text: &'a str,
    pub emphasis: f32,
}

pub type Stretches<'a> = SmallVec<[Stretch<'a>; 4]>;

impl<'a> Stretch<'a> {
    pub fn typed(text: &'a str) -> Self {
        Self { text, emphasis: 1.0 }
    }

    pub fn is_typed(&self) -> bool {
        self.emphasis >= 1.0
    }
}

/// The parts of the prompt that are read, typed ones first.
pub fn stretches(prompt: &str) -> Stretches<'_> {
    let prompt = prompt.trim();
    let has_quotation =
        prompt.contains(PASTE_OPENS) || prompt.contains("\n```") || prompt.contains("\n>");
    if prompt.len() <= SHORT_BYTES && !has_quotation {
        return smallvec![Stretch::typed(prompt)];
    }
    let (head, tail) = ends(prompt, HEAD_BYTES, TAIL_BYTES);
    let mut stretches = Stretches::new();
    read_lines(head, false, &mut stretches);
    let closes_paste =
        tail.find(PASTE_CLOSES).is_some_and(|end| !tail[..end].contains(PASTE_OPENS));
    read_lines(tail, closes_paste, &mut stretches);
    if let [opening, _, ..] = &mut stretches[..]
        && opening.is_typed()
        && prompt.len() > SHORT_BYTES
    {
        opening.emphasis = OPENING_EMPHASIS;
    }
    let (mut typed, pasted): (Stretches, Stretches) =
        stretches.into_iter().partition(Stretch::is_typed);
    typed.extend(pasted);
    typed
}

/// The lines that may hold the question, if the prompt looks like a question and a paste: its
/// last and its first.
pub fn edges<'a>(prompt: &'a str, stretches: &[Stretch]) -> SmallVec<[&'a str; 2]> {
    let prompt = prompt.trim();
    if prompt.len() <= SHORT_BYTES {
        return SmallVec::new();
    }
    let (head, tail) = ends(prompt, HEAD_BYTES, TAIL_BYTES);
    let tail = if tail.is_empty() { head } else { tail };
    let last =
        tail.rsplit_once('\n').map(|(_, line)| line).or_else(|| text::sentences(tail).last());
    let first =
        head.split_once('\n').map(|(line, _)| line).or_else(|| text::sentences(head).next());

    let typed: usize = stretches.iter().filter(|it| it.is_typed()).map(|it| it.text.len()).sum();
    let is_mostly_pasted = typed * TYPED_ONE_IN < prompt.len();
    let outside_tags = |line: &'a str| {
        let line = line.rsplit_once(PASTE_CLOSES).map_or(line, |(_, rest)| after_tag(rest));
        line.split_once(PASTE_OPENS).map_or(line, |(before, _)| before).trim()
    };
    let may_ask = |line: &&str| {
        let leads_on = prompt.len() > 2 * SHORT_BYTES && line.ends_with(['?', ':', '？']);
        line.len() <= SHORT_BYTES && !is_machine_made(line) && (is_mostly_pasted || leads_on)
    };
    [last, first].into_iter().flatten().map(outside_tags).filter(may_ask).collect()
}

/// The clauses of a short prompt that joins several requests.
pub fn clauses(prompt: &str) -> SmallVec<[&str; MAX_CLAUSES]> {
    let mut clauses = SmallVec::new();
    if prompt.len() > SHORT_BYTES || prompt.contains("```") || prompt.contains("\n>") {
        return clauses;
    }
    let (mut start, mut end, mut before) = (0, 0, "");
    for word in text::words(prompt) {
        let at = end + word.gap.len();
        let has_room = end > start && clauses.len() + 1 < MAX_CLAUSES;
        if has_room && starts_clause(before, word.gap, &prompt[at..]) {
            clauses.push(&prompt[start..end]);
            start = at;
        }
        (end, before) = (at + word.text.len(), word.text);
    }
    if start > 0 {
        clauses.push(&prompt[start..]);
    }
    clauses
}

/// No list of verbs could be whole, so any phrase of some length after "and" may be a request. One
/// that is not costs only time, since it then has no winner.
fn starts_clause(before: &str, gap: &str, rest: &str) -> bool {
    let after_and = before.eq_ignore_ascii_case("and");
    if !after_and && !gap.contains([',', '.', ';', '?', '\n']) {
        return false;
    }
    let mut phrase = text::words(rest).take_while(|word| !word.gap.contains([',', ';', '?', '\n']));
    let Some(first) = phrase.next() else { return false };
    is_any(first.text, &["then", "also", "additionally", "afterwards", "separately", "plus"])
        || after_and
            && !is_any(first.text, &["the", "a", "an", "my", "our", "its", "it", "i", "we"])
            && 1 + phrase.take(MIN_CLAUSE_WORDS).count() >= MIN_CLAUSE_WORDS
}

/// The text whole if it is no longer than both together, and otherwise its start and its end.
pub fn ends(text: &str, head_bytes: usize, tail_bytes: usize) -> (&str, &str) {
    if text.len() <= head_bytes + tail_bytes {
        return (text, "");
    }
    let tail = &text[text.ceil_char_boundary(text.len() - tail_bytes)..];
    (&text[..text.floor_char_boundary(head_bytes)], tail)
}

/// Where the path or address ends that holds the word at `start`, or 0 if that is in none. The gap
/// before the word begins at `gap_start`. "CI/CD" is no path: one has a root, two slashes or a dot.
pub fn path_end(text: &str, gap_start: usize, start: usize) -> usize {
    let gap = &text[gap_start..start];
    let from = match gap.rfind(|c: char| c.is_ascii_whitespace()) {
        Some(space) => gap_start + space + 1,
        None if gap_start == 0 => 0,
        None => return 0,
    };
    let end = text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length);
    let chunk = text[from..end].trim_matches(['`', '"', '\'', '(', ')', ',', ':', '?']);
    let Some((folders, file)) = chunk.trim_end_matches('.').rsplit_once('/') else { return 0 };
    let has_extension = file.contains('.') && !file.ends_with(".js") || folders == "src";
    let has_root = folders.starts_with(['/', '~', '.', '@']);
    let is_deep =
        folders.contains('/') && (file.contains('.') || file.is_empty() || folders.contains('.'));
    if has_extension || has_root || is_deep { end } else { 0 }
}

fn read_lines<'a>(text: &'a str, mut in_paste: bool, stretches: &mut Stretches<'a>) {
    for (line, in_code) in text::lines(text) {
        let mut line = line.trim_end_matches(['\r', '\n']);
        loop {
            let tag = line.split_once(if in_paste { PASTE_CLOSES } else { PASTE_OPENS });
            let text = tag.map_or(line, |(before, _)| before);
            if !text.trim().is_empty() {
                let emphasis = if text.starts_with("> ") && !is_machine_made(text) {
                    QUOTE_EMPHASIS
                } else if in_paste || in_code || is_machine_made(text) {
                    PASTE_EMPHASIS
                } else {
                    1.0
                };
                stretches.push(Stretch { text, emphasis });
            }
            let Some((_, rest)) = tag else { break };
            (line, in_paste) = (after_tag(rest), !in_paste);
        }
    }
}

fn after_tag(rest: &str) -> &str {
    rest.split_once('>').map_or(rest, |(_, after)| after)
}

/// Logs, traces and code have digits and signs where sentences have letters: one in six or more.
fn is_machine_made(line: &str) -> bool {
    let is_sign = |byte: &u8| byte.is_ascii_digit() || b"=:;{}[]<>()/\\_|@\"".contains(byte);
    let line = line.trim_start();
    line.bytes().filter(is_sign).count() * 6 >= line.len()
        || line.starts_with("at ") && line.contains(['(', ':'])
}

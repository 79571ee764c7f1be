//! Telling what the user typed from what they pasted, and one task from the next.

use smallvec::{SmallVec, smallvec};

use crate::text;

/// A prompt this short is read whole.
const SHORT_BYTES: usize = 500;
/// Of a longer prompt, only this much of each end is read. Questions stand at the ends.
const HEAD_BYTES: usize = 5000;
const TAIL_BYTES: usize = 2000;
/// Pasted text gives hints, such as a library's name in a stack trace, among much noise.
const PASTE_EMPHASIS: f32 = 0.3;
/// The first line of a long text is its title or its request.
const OPENING_EMPHASIS: f32 = 2.0;
/// A prompt is mostly a paste if fewer of its bytes than one in this many were typed.
const TYPED_ONE_IN: usize = 3;
const MAX_TASKS: usize = 3;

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
    if prompt.len() <= SHORT_BYTES && !prompt.contains(PASTE_OPENS) {
        return smallvec![Stretch::typed(prompt)];
    }
    let (head, tail) = ends(prompt);
    let mut stretches = Stretches::new();
    read_lines(head, false, &mut stretches);
    let closes_paste =
        tail.find(PASTE_CLOSES).is_some_and(|end| !tail[..end].contains(PASTE_OPENS));
    read_lines(tail, closes_paste, &mut stretches);
    if let [opening, _, ..] = &mut stretches[..]
        && opening.is_typed()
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
    let (head, tail) = ends(prompt);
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
pub fn tasks(prompt: &str) -> SmallVec<[&str; MAX_TASKS]> {
    let mut tasks = SmallVec::new();
    if prompt.len() > SHORT_BYTES || prompt.contains("```") {
        return tasks;
    }
    let (mut start, mut end, mut before) = (0, 0, "");
    for word in text::words(prompt) {
        let at = end + word.gap.len();
        if end > start && tasks.len() + 1 < MAX_TASKS && starts_task(before, word.gap, word.text) {
            tasks.push(&prompt[start..end]);
            start = at;
        }
        (end, before) = (at + word.text.len(), word.text);
    }
    if start > 0 {
        tasks.push(&prompt[start..]);
    }
    tasks
}

#[rustfmt::skip]
fn starts_task(before: &str, gap: &str, word: &str) -> bool {
    let is_any = |these: &[&str]| these.iter().any(|other| word.eq_ignore_ascii_case(other));
    let after_and = before.eq_ignore_ascii_case("and");
    let after_pause = gap.contains([',', '.', ';', '?', '\n']);
    (after_and || after_pause) && is_any(&["then", "also", "additionally", "afterwards", "separately", "plus"])
        || after_and && is_any(&[
            "add", "build", "can", "check", "convert", "create", "deploy", "draft", "find", "fix",
            "generate", "give", "help", "how", "make", "migrate", "open", "optimize", "provide",
            "recommend", "review", "set", "show", "suggest", "tell", "tune", "update", "what", "write",
        ])
}

fn ends(prompt: &str) -> (&str, &str) {
    if prompt.len() <= HEAD_BYTES + TAIL_BYTES {
        return (prompt, "");
    }
    let tail = &prompt[prompt.ceil_char_boundary(prompt.len() - TAIL_BYTES)..];
    (&prompt[..prompt.floor_char_boundary(HEAD_BYTES)], tail)
}

fn read_lines<'a>(text: &'a str, mut in_paste: bool, stretches: &mut Stretches<'a>) {
    let mut in_code = false;
    for mut line in text.lines() {
        in_code ^= line.trim_start().starts_with("```");
        loop {
            let tag = line.split_once(if in_paste { PASTE_CLOSES } else { PASTE_OPENS });
            let text = tag.map_or(line, |(before, _)| before);
            if !text.trim().is_empty() {
                let is_pasted = in_paste || in_code || is_machine_made(text);
                stretches
                    .push(Stretch { text, emphasis: if is_pasted { PASTE_EMPHASIS } else { 1.0 } });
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

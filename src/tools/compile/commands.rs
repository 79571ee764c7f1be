//! Telling commands from other code. A model can guess at style, but not at how a project is built
//! and tested, so commands outlast all else in a shortened text.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use crate::base::markdown;

const SHELLS: [&str; 12] = [
    "sh",
    "bash",
    "zsh",
    "fish",
    "shell",
    "console",
    "terminal",
    "shell-session",
    "powershell",
    "pwsh",
    "cmd",
    "bat",
];
/// Anything longer is a script.
const MAX_LINES: usize = 30;
/// A block that names no language has only its first line to go by, so it must be short too.
const MAX_UNLABELLED_LINES: usize = 12;

/// Whether some Markdown holds a block of shell commands.
pub fn has_command(text: &str) -> bool {
    let mut events = markdown::parser(text).into_offset_iter();
    events.any(|(event, range)| matches!(&event, Event::Start(Tag::CodeBlock(kind)) if is_command(kind, &text[range])))
}

/// `source` is the block as it is written, with any fences.
pub fn is_command(kind: &CodeBlockKind, source: &str) -> bool {
    let (language, fences) = match kind {
        CodeBlockKind::Fenced(info) => (info.split_whitespace().next(), 1),
        CodeBlockKind::Indented => (None, 0),
    };
    let mut lines = source.lines().skip(fences).map(str::trim);
    let length = source.lines().count();
    match language {
        Some(language) => {
            length <= MAX_LINES && SHELLS.iter().any(|shell| shell.eq_ignore_ascii_case(language))
        }
        None => {
            length <= MAX_UNLABELLED_LINES
                && lines
                    .find(|line| !line.is_empty() && !line.starts_with('#'))
                    .is_some_and(reads_as_command)
        }
    }
}

/// A program's name and its arguments, without the punctuation of a programming language.
fn reads_as_command(line: &str) -> bool {
    let program = line.split(' ').next().unwrap_or_default();
    let is_in_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "$./_-".contains(c);
    program.chars().all(is_in_name)
        && !program.ends_with('/')
        && !line.ends_with([';', '{', ':', ',', ')'])
        && !line.contains(" = ")
}

//! The toolbox in words, for the model and the user. Only names that resolve are ever spoken.

mod briefing;
mod checks;
mod lines;

use super::merge::{Hook, Research};
use super::names::Target;
use super::{Resolution, Severity};
use crate::base::inert;
use crate::catalog::Kind;
pub use briefing::briefing;
pub use checks::{Check, checks};
pub use lines::{ToolboxLine, ToolboxLines};

const MAX_WORD_CHARS: usize = 64;
const MAX_SENTENCE_CHARS: usize = 160;
const MAX_NOTICE_CHARS: usize = 400;

/// One line, however much is wrong.
pub fn notice(resolution: &Resolution) -> Option<String> {
    let worst = resolution.worst(Severity::Problem)?;
    let text = inert::line(&worst.text, MAX_NOTICE_CHARS);
    let stop = if text.ends_with(['?', '.']) { "" } else { "." };
    let rest = match worst.severity {
        Severity::Invalid => " The toolbox goes on without that file; presets and plugins apply.",
        _ => "",
    };
    Some(format!("skillcue: {text}{stop}{rest} Run \"skillcue toolbox check\" for details."))
}

fn mention(target: Target) -> String {
    format!("{} `{}`", target.kind, target.name)
}

/// The lines of `text` that [`mention`] nothing of this kind. Quoted words hold no backtick.
pub fn without_mentions(text: &str, kind: Kind) -> String {
    let start = format!("{kind} `");
    text.lines().filter(|line| !line.contains(&start)).collect::<Vec<_>>().join("\n")
}

fn word(text: &str) -> String {
    inert::quotable(text, MAX_WORD_CHARS)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", inert::quotable(text, MAX_SENTENCE_CHARS))
}

/// What a hook is to research, in quotes.
fn subject(hook: &Hook<Research>) -> Option<String> {
    hook.details.context.as_deref().filter(|context| !context.trim().is_empty()).map(quoted)
}

//! Output made for reading. `anstream` drops the colour off a terminal and under `NO_COLOR`.

mod progress;
mod prose;
mod table;
mod yaml;

use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::inert;
pub use crate::base::spelling::did_you_mean;
pub use progress::{IndexingBar, reading_bar};
pub use prose::{paragraph, remark, say, warn, wrapped};
pub use table::Table;
pub use yaml::{inline_yaml, yaml};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// In columns, if stdout is a terminal.
fn width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}

/// In columns, if stderr is a terminal.
fn error_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0.into())
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(json(value)?.as_bytes()).and_then(|()| out.flush())
}

/// Indented JSON. It often ends up on a terminal, so whatever could steer one is escaped.
pub fn json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(inert::json(&serde_json::to_string_pretty(value)?) + "\n")
}

/// One warning a line, on stderr.
pub fn print_diagnostics<'a>(all: impl IntoIterator<Item = &'a Diagnostic>) -> io::Result<()> {
    all.into_iter().try_for_each(|diagnostic| warn(inert::escaped(&diagnostic.to_string())))
}

/// A title over the first `most` rows, for a command that has `--all`. No rows print nothing.
pub fn section<T>(
    title: &str,
    rows: &[T],
    most: usize,
    print: fn(&[T]) -> io::Result<()>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let (shown, rest) = rows.split_at(most.min(rows.len()));
    say(format_args!("\n{BOLD}{title}{BOLD:#}"))?;
    print(shown)?;
    if !rest.is_empty() {
        say(format_args!("{DIM}and {} more; --all shows them{DIM:#}", rest.len()))?;
    }
    Ok(())
}

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    inert::escaped(&path.to_string_lossy())
}

/// "1 skill", "2 skills".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "just now", "5 minutes ago", "2 days ago".
pub fn ago(age: std::time::Duration) -> String {
    let seconds = age.as_secs() as usize;
    let units = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{} ago", counted(seconds / length, unit)),
        None => "just now".to_owned(),
    }
}

//! Output made for reading. `anstream` drops the colour off a terminal and under `NO_COLOR`.

mod progress;
mod table;

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::inert;
pub use progress::IndexingBar;
pub use table::Table;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// Below this Jaro-Winkler similarity, a guess is more puzzling than helpful.
const MIN_SIMILARITY: f64 = 0.8;

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// One warning a line, on stderr.
pub fn print_diagnostics<'a>(all: impl IntoIterator<Item = &'a Diagnostic>) -> io::Result<()> {
    let mut out = anstream::stderr().lock();
    all.into_iter().try_for_each(|diagnostic| {
        writeln!(out, "{WARNING}warning:{WARNING:#} {}", inert::escaped(&diagnostic.to_string()))
    })
}

/// "1 skill", "2 skills".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The end of a message about an unknown name: "; did you mean x?", or nothing.
pub fn did_you_mean<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let given = given.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let unprefixed = name.rsplit(':').next().unwrap_or(&name);
        strsim::jaro_winkler(&given, &name).max(strsim::jaro_winkler(&given, unprefixed))
    };
    known
        .into_iter()
        .map(|name| (similarity(name), name))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!("; did you mean {}?", inert::escaped(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_only_what_is_close() {
        let known = ["data:alembic-patterns", "docker"];
        assert_eq!(did_you_mean("Dokcer", known), "; did you mean docker?");
        assert_eq!(did_you_mean("alembic", known), "; did you mean data:alembic-patterns?");
        assert_eq!(did_you_mean("knitting", known), "");
    }
}

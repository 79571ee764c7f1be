//! `skillcue toolbox check`, for CI. It fetches nothing and writes nothing.

use serde_json::json;

use crate::base::inert;
use crate::cli::Outcome;
use crate::cli::terminal::{self, GOOD, WARNING, counted, say};
use crate::toolbox::{Resolution, Severity, Warning};

pub fn run(resolution: &Resolution, json: bool) -> anyhow::Result<Outcome> {
    let texts = |is_problem: bool| -> Vec<&str> {
        let is_wanted = |warning: &&Warning| (warning.severity > Severity::Note) == is_problem;
        resolution.warnings.iter().filter(is_wanted).map(|it| it.text.as_str()).collect()
    };
    let (problems, notes) = (texts(true), texts(false));
    let outcome = if problems.is_empty() { Outcome::Fine } else { Outcome::Problems };
    if json {
        let report = json!({"ok": problems.is_empty(), "problems": problems, "notes": notes});
        return outcome.after(terminal::print_json(&report));
    }
    outcome.after(print(&problems, &notes))
}

fn print(problems: &[&str], notes: &[&str]) -> std::io::Result<()> {
    for note in notes {
        say(format_args!("note: {}", inert::escaped(note)))?;
    }
    for problem in problems {
        say(format_args!("{WARNING}problem:{WARNING:#} {}", inert::escaped(problem)))?;
    }
    match problems.len() {
        0 => say(format_args!("{GOOD}the toolbox's configuration is in order{GOOD:#}")),
        count => say(counted(count, "problem")),
    }
}

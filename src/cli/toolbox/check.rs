//! `skillcue toolbox check`, for CI. It fetches nothing and writes nothing.

use std::io::Write;

use serde_json::json;

use crate::cli::Outcome;
use crate::cli::terminal::{self, GOOD, WARNING, counted};
use crate::inert;
use crate::toolbox::{Gravity, Resolution, Warning};

pub fn run(resolution: &Resolution, json: bool) -> anyhow::Result<Outcome> {
    let texts = |is_problem: bool| -> Vec<&str> {
        let is_wanted = |warning: &&Warning| (warning.gravity > Gravity::Note) == is_problem;
        resolution.warnings.iter().filter(is_wanted).map(|it| it.text.as_str()).collect()
    };
    let (problems, notes) = (texts(true), texts(false));
    let outcome = if problems.is_empty() { Outcome::Fine } else { Outcome::Problems };
    if json {
        terminal::print_json(
            &json!({"ok": problems.is_empty(), "problems": problems, "notes": notes}),
        )?;
        return Ok(outcome);
    }
    let mut out = anstream::stdout().lock();
    for note in notes {
        writeln!(out, "note: {}", inert::escaped(note))?;
    }
    for problem in &problems {
        writeln!(out, "{WARNING}problem:{WARNING:#} {}", inert::escaped(problem))?;
    }
    match outcome {
        Outcome::Fine => writeln!(out, "{GOOD}the toolbox's configuration is in order{GOOD:#}")?,
        Outcome::Problems => writeln!(out, "{}", counted(problems.len(), "problem"))?,
    }
    Ok(outcome)
}

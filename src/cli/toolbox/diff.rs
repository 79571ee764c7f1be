//! `skillcue toolbox diff`

use std::io::Write;

use serde_json::json;

use crate::base::inert;
use crate::cli::Outcome;
use crate::cli::terminal::{self, BOLD, GOOD, WARNING, inline_yaml};
use crate::toolbox::{Resolution, Severity, report};

pub fn run(resolution: &Resolution, json: bool) -> anyhow::Result<Outcome> {
    let changes = report::differences(resolution);
    // A refused override is no change, and a missing base makes changes look larger.
    let problems = resolution.warnings.iter().filter(|it| it.severity >= Severity::Problem);
    let problems: Vec<_> = problems.map(|warning| &warning.text).collect();
    if json {
        terminal::print_json(&json!({"changes": changes, "problems": problems}))?;
        return Ok(Outcome::Fine);
    }
    let mut out = anstream::stdout().lock();
    if changes.is_empty() {
        writeln!(out, "the project changes nothing in what it inherits")?;
    }
    for change in changes {
        writeln!(out, "{BOLD}{}{BOLD:#}", inert::escaped(&change.path))?;
        for (sign, style, value) in [('-', WARNING, change.before), ('+', GOOD, change.after)] {
            if !value.is_null() {
                writeln!(out, "  {style}{sign} {}{style:#}", inline_yaml(&value)?)?;
            }
        }
    }
    for problem in problems {
        terminal::warn(inert::escaped(problem))?;
    }
    Ok(Outcome::Fine)
}

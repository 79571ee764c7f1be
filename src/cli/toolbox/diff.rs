//! `skillcue toolbox diff`

use serde_json::json;

use crate::base::inert;
use crate::cli::Outcome;
use crate::cli::terminal::{self, BOLD, GOOD, WARNING, inline_yaml, say};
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
    if changes.is_empty() {
        say("the project changes nothing in what it inherits")?;
    }
    for change in changes {
        say(format_args!("{BOLD}{}{BOLD:#}", inert::escaped(&change.path)))?;
        for (sign, style, value) in [('-', WARNING, change.before), ('+', GOOD, change.after)] {
            if !value.is_null() {
                say(format_args!("  {style}{sign} {}{style:#}", inline_yaml(&value)?))?;
            }
        }
    }
    for problem in problems {
        terminal::warn(inert::escaped(problem))?;
    }
    Ok(Outcome::Fine)
}

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::read_profile;
use crate::base::diagnostic::Diagnostic;
use crate::base::inert;
use crate::cli::terminal::{self, BAD, WARNING, counted, say, shown};
use crate::cli::{Globals, Outcome};
use crate::index::Inventory;
use crate::tech::stack::Stack;
use crate::tools::profile::{self, Surroundings};

/// Check a profile. Exits 0 if it is valid, 1 if it has errors, and 2 if it cannot be read
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue profile validate reviewer.agent.toml --check-index --verbose"
)]
pub struct Validate {
    /// The .agent.toml
    file: PathBuf,
    /// Also require each name to be installed
    #[arg(long)]
    check_index: bool,
    /// Show the warnings, which never fail a profile
    #[arg(long, short)]
    verbose: bool,
    /// Print JSON, with the warnings
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    valid: bool,
    errors: Vec<Entry>,
    warnings: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    line: u32,
    column: u32,
    message: String,
}

impl Entry {
    fn of(Diagnostic { line, column, message, .. }: Diagnostic) -> Self {
        Self { line: line.unwrap_or(1), column: column.unwrap_or(1), message }
    }
}

impl Validate {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let profile = read_profile(&self.file)?;
        let project = globals.project()?;
        let (inventory, declared) = match globals.index() {
            Ok(index) => (Inventory::installed(&index)?, index.stack().to_vec()),
            Err(error) if self.check_index => return Err(error),
            // Only warnings need it, and a CI job may have nowhere to keep one.
            Err(_) => Default::default(),
        };
        let project_stack = &Stack::of_project(&project, &declared);
        let surroundings = Surroundings {
            inventory: &inventory,
            project: &project,
            project_stack,
            checks_index: self.check_index,
        };
        let findings = profile::validate(&profile, &surroundings);

        let entries = |problems: Vec<Diagnostic>| problems.into_iter().map(Entry::of).collect();
        let report = Report {
            valid: findings.errors.is_empty(),
            errors: entries(findings.errors),
            warnings: entries(findings.warnings),
        };
        let outcome = if report.valid { Outcome::Fine } else { Outcome::Problems };
        outcome.after(if self.json { terminal::print_json(&report) } else { self.print(&report) })
    }

    fn print(&self, Report { valid, errors, warnings }: &Report) -> std::io::Result<()> {
        let file = shown(&self.file);
        let shown_warnings = if self.verbose { &warnings[..] } else { &[] };
        for (style, label, entries) in
            [(BAD, "error", &errors[..]), (WARNING, "warning", shown_warnings)]
        {
            for Entry { line, column, message } in entries {
                let message = inert::escaped(message);
                say(format_args!("{file}:{line}:{column}: {style}{label}:{style:#} {message}"))?;
            }
        }
        let mut verdict = match valid {
            true => format!("{file} is valid"),
            false => format!("{file} is invalid: {}", counted(errors.len(), "error")),
        };
        if !warnings.is_empty() {
            let hint = if self.verbose { "" } else { " (see --verbose)" };
            verdict += &format!(", with {}{hint}", counted(warnings.len(), "warning"));
        }
        say(verdict)
    }
}

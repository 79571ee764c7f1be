//! `skillcue doctor`: one file a group of checks.

mod finding;
mod hooks;
mod host;
mod index;
mod listing;
mod live;
mod process;
mod settings;

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::terminal::{self, DIM, counted};
use super::{Globals, Outcome};
use crate::base::inert;
use crate::host::{Environment, Host};
use finding::{Diagnosis, Status};

type Check = fn(&Environment) -> Vec<Diagnosis>;

/// In the order in which they run. `index` brings the index up to date for those after it.
const CHECKS: &[(&str, Check)] = &[
    ("host", host::version),
    ("hooks", hooks::registration),
    ("state", index::state_directory),
    ("index", index::soundness),
    ("files", index::skipped_files),
    ("settings", settings::files),
    ("libraries", settings::libraries),
    ("toolbox", index::toolbox),
    ("listing", listing::the_mod),
    ("last run", live::last_run),
    ("last error", live::last_error),
    ("round trip", live::round_trip),
];

/// Check that all is working, and say how to mend what is not
///
/// Exits 1 if a problem stops suggestions. A warning leaves the exit code at 0.
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue doctor\n  skillcue doctor --fix")]
pub struct Doctor {
    /// Apply the safe remedies: mend your own hook entries, and rebuild the index
    #[arg(long)]
    fix: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    findings: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    check: &'static str,
    #[serde(flatten)]
    finding: Diagnosis,
}

impl Doctor {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let environment = globals.environment()?;
        let mut findings = Vec::new();
        for &(check, run) in CHECKS {
            let found = if self.fix { mend(run, &environment) } else { run(&environment) };
            findings.extend(found.into_iter().map(|finding| Row { check, finding }));
        }
        let ok = findings.iter().all(|row| row.finding.status != Status::Problem);
        let report = Report { ok, findings };
        let outcome = if ok { Outcome::Fine } else { Outcome::Problems };
        outcome.after(if self.json {
            terminal::print_json(&report)
        } else {
            report.print(environment.host)
        })
    }
}

/// What was mended, and then what the check finds afterwards.
fn mend(check: Check, environment: &Environment) -> Vec<Diagnosis> {
    let findings = check(environment);
    if !findings.iter().any(Diagnosis::is_fixable) {
        return findings;
    }
    let mut findings: Vec<_> = findings.into_iter().filter_map(|it| it.fix(environment)).collect();
    findings.extend(check(environment));
    findings
}

impl Report {
    fn print(&self, host: Host) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let width = CHECKS.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let indent = format!("{:<8} {:<width$}  ", "", "").len();
        for Row { check, finding } in &self.findings {
            let (status, style) = finding.status.label();
            let message = terminal::wrapped(&inert::escaped(&finding.message), indent);
            writeln!(out, "{style}{status:<8}{style:#} {check:<width$}  {message}")?;
            if let Some(remedy) = &finding.remedy {
                let remedy = terminal::wrapped(&inert::escaped(remedy), indent + "-> ".len());
                writeln!(out, "{:indent$}{DIM}-> {remedy}{DIM:#}", "")?;
            }
        }
        let findings = || self.findings.iter().map(|row| &row.finding);
        let count = |status| findings().filter(|finding| finding.status == status).count();
        let (problems, warnings) = (count(Status::Problem), count(Status::Warning));
        let (problems, warnings) = (counted(problems, "problem"), counted(warnings, "warning"));
        let offer = match findings().filter(|finding| finding.is_fixable()).count() {
            0 => String::new(),
            fixable => format!("; {} mends {fixable}", host.command("doctor --fix")),
        };
        terminal::say(format_args!("\n{problems}, {warnings}{offer}"))
    }
}

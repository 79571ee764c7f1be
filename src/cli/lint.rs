use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use serde::Serialize;

use super::terminal::{self, BAD, BOLD, DIM, WARNING, counted, say};
use super::{BadInput, Globals, Outcome};
use crate::base::inert;
use crate::catalog::{Source, Survey};
use crate::host::Environment;
use crate::tools::lint::{self, Code, Finding, Severity, Targets};

/// Check skills, commands and agents for mistakes
///
/// Each finding has a code, a place and a remedy. The exit code is 1 if there is an error.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue lint\n  skillcue lint skills/ --strict --ignore long-body"
)]
pub struct Lint {
    /// Files, or folders to search at any depth [default: the project, and your own skills]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out the findings with these codes
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    ignore: Vec<Code>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    files: usize,
    errors: usize,
    warnings: usize,
    findings: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    code: Code,
    severity: Severity,
    path: String,
    line: u32,
    message: &'a str,
    remedy: &'a str,
}

impl Lint {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let environment = Environment::new(globals.host, globals.project()?);
        // A CI job may have no home directory, and so nothing installed.
        let installed =
            environment.as_ref().map(|it| it.host.adapter().survey(it)).unwrap_or_default();
        let targets = if self.paths.is_empty() {
            own_targets(globals.project.as_deref(), environment.ok().as_ref(), &installed)?
        } else {
            named_targets(&self.paths)?
        };
        let mut findings = lint::lint(&targets.all, &installed)?;
        findings.retain(|finding| !self.ignore.contains(&finding.code));

        let report = Json::of(targets.all.len(), &findings);
        let printed = if self.json { terminal::print_json(&report) } else { print(&report) };
        let fails = report.errors > 0 || (self.strict && report.warnings > 0);
        let outcome = if fails { Outcome::Problems } else { Outcome::Fine };
        outcome.after(printed)
    }
}

/// A path that yields nothing is refused, or a typo in CI would pass for ever.
fn named_targets(paths: &[PathBuf]) -> anyhow::Result<Targets> {
    let mut targets = Targets::default();
    for path in paths {
        if search(&mut targets, path)? == 0 {
            anyhow::bail!(BadInput(format!("no skill, command or agent in {}", path.display())));
        }
    }
    Ok(targets)
}

fn own_targets(
    project: Option<&Path>,
    environment: Option<&Environment>,
    installed: &Survey,
) -> anyhow::Result<Targets> {
    let mut targets = Targets::default();
    // The home directory is no project: it holds every checkout, and each plugin's cache.
    if environment.is_none_or(|it| !it.claude_dir.starts_with(&it.project)) {
        search(&mut targets, project.unwrap_or(Path::new(".")))?;
    }
    targets.add_installed(installed, |source| matches!(source, Source::User | Source::Project));
    Ok(targets)
}

fn search(targets: &mut Targets, path: &Path) -> anyhow::Result<usize> {
    targets.add_path(path).with_context(|| BadInput(format!("cannot read {}", path.display())))
}

/// `path:line:` starts each finding, so that editors and terminals can jump to it.
fn print(report: &Json) -> io::Result<()> {
    for FindingJson { code, severity, path, line, message, remedy } in &report.findings {
        let (style, severity) = match severity {
            Severity::Error => (BAD, "error"),
            Severity::Warning => (WARNING, "warning"),
        };
        let [path, message, remedy] = [path, *message, remedy].map(inert::escaped);
        say(format_args!(
            "{BOLD}{path}:{line}:{BOLD:#} {style}{severity}[{code}]{style:#}: {message}"
        ))?;
        say(format_args!("  {DIM}fix: {remedy}{DIM:#}"))?;
    }
    let files = counted(report.files, "file");
    if report.findings.is_empty() {
        say(format_args!("no problems in {files}"))
    } else {
        let (errors, warnings) = (report.errors, report.warnings);
        let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
        say(format_args!("\n{errors} and {warnings} in {files}"))
    }
}

impl<'a> Json<'a> {
    fn of(files: usize, findings: &'a [Finding]) -> Self {
        let as_json = |Finding { path, line, code, message, remedy }: &'a Finding| FindingJson {
            code: *code,
            severity: code.severity(),
            path: path.to_string_lossy().into_owned(),
            line: *line,
            message,
            remedy,
        };
        let errors = findings.iter().filter(|it| it.code.severity() == Severity::Error).count();
        let warnings = findings.len() - errors;
        Self { files, errors, warnings, findings: findings.iter().map(as_json).collect() }
    }
}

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
use crate::tools::lint::{self, AuditedFiles, Code, Finding, Targets};

/// Check skills for mistakes, or audit them before you install
///
/// Each finding has a code, a place and a remedy. The exit code is 1 if there is an error.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue lint\n  skillcue lint skills/ --strict --ignore long-body\n  \
                        skillcue lint --audit ~/Downloads/some-plugin"
)]
pub struct Lint {
    /// Files, or folders to search at any depth [default: the project, and all that is installed]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Report what the files and their scripts could do to the machine, in place of mistakes.
    /// Nothing is run
    #[arg(long)]
    audit: bool,
    /// Fail on warnings too, and count what the Agent Skills specification forbids as an error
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
    severity: &'static str,
    path: String,
    line: u32,
    message: &'a str,
    remedy: &'a str,
}

impl Lint {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let environment = Environment::new(globals.host, globals.project()?);
        // A CI job may have no home directory, and so nothing installed.
        let installed = environment.as_ref().map(|it| it.survey()).unwrap_or_default();
        let targets = if self.paths.is_empty() {
            own_targets(globals.project.as_deref(), environment.ok().as_ref(), &installed)?
        } else {
            named_targets(&self.paths, self.audit)?
        };
        let (files, mut findings) = if self.audit {
            let files = AuditedFiles::around(&targets);
            (files.all.len(), lint::audit(&files))
        } else {
            (targets.all.len(), lint::lint(&targets.all, &installed)?)
        };
        findings.retain(|finding| !self.ignore.contains(&finding.code));

        let report = Json::of(files, &findings, self.strict);
        let printed =
            if self.json { terminal::print_json(&report) } else { print(&report, self.audit) };
        let fails = report.errors > 0 || (self.strict && report.warnings > 0);
        let outcome = if fails { Outcome::Problems } else { Outcome::Fine };
        outcome.after(printed)
    }
}

/// A path that yields nothing is refused, or a typo in CI would pass for ever.
fn named_targets(paths: &[PathBuf], is_audit: bool) -> anyhow::Result<Targets> {
    let mut targets = Targets::default();
    for path in paths {
        // A plugin that has only hooks has nothing to lint, and much to audit.
        let plugins = targets.plugins.len();
        if search(&mut targets, path)? == 0 && !(is_audit && targets.plugins.len() > plugins) {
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
    targets.add_installed(installed, |source| *source != Source::Managed);
    targets.plugins.extend(installed.plugins.iter().map(|plugin| plugin.root.clone()));
    Ok(targets)
}

fn search(targets: &mut Targets, path: &Path) -> anyhow::Result<usize> {
    targets.add_path(path).with_context(|| BadInput(format!("cannot read {}", path.display())))
}

/// `path:line:` starts each finding, so that editors and terminals can jump to it.
fn print(report: &Json, is_audit: bool) -> io::Result<()> {
    for FindingJson { code, severity, path, line, message, remedy } in &report.findings {
        let style = if *severity == "error" { BAD } else { WARNING };
        let [path, message, remedy] = [path, *message, remedy].map(inert::escaped);
        say(format_args!(
            "{BOLD}{path}:{line}:{BOLD:#} {style}{severity}[{code}]{style:#}: {message}"
        ))?;
        say(format_args!("  {DIM}fix: {remedy}{DIM:#}"))?;
    }
    let files = counted(report.files, "file");
    if report.findings.is_empty() {
        say(format_args!(
            "{} in {files}",
            if is_audit { "nothing flagged" } else { "no problems" }
        ))?;
    } else {
        let (errors, warnings) =
            (counted(report.errors, "error"), counted(report.warnings, "warning"));
        say(format_args!("\n{errors} and {warnings} in {files}"))?;
    }
    if is_audit {
        say(
            "This is no proof of safety: the audit finds only known patterns. Read what you install.",
        )?;
    }
    Ok(())
}

impl<'a> Json<'a> {
    fn of(files: usize, findings: &'a [Finding], is_strict: bool) -> Self {
        let as_json =
            |Finding { path, line, code, severity, message, remedy }: &'a Finding| FindingJson {
                code: *code,
                severity: if severity.is_error(is_strict) { "error" } else { "warning" },
                path: path.to_string_lossy().into_owned(),
                line: *line,
                message,
                remedy,
            };
        let errors = findings.iter().filter(|it| it.severity.is_error(is_strict)).count();
        let warnings = findings.len() - errors;
        Self { files, errors, warnings, findings: findings.iter().map(as_json).collect() }
    }
}

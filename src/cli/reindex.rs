use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::terminal::{self, IndexingBar, Table, counted, remark, say, shown};
use super::{Globals, Outcome};
use crate::base::diagnostic::Diagnostic;
use crate::base::inert;
use crate::catalog::{Access, Element, Kind, Source};
use crate::host::Environment;
use crate::index::Index;
use crate::{index, indexer};

/// Build the project's index now, and report what is in it
///
/// Other commands and the hook do this by themselves when a file has changed.
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue reindex --all")]
pub struct Reindex {
    /// Also build the index of every other project that has one
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One project's build.
struct Report {
    project: PathBuf,
    elements: Vec<Element>,
    diagnostics: Vec<Diagnostic>,
    notice: Option<String>,
    took: Duration,
}

#[derive(Serialize)]
struct Json<'a> {
    /// Summed over the projects.
    elements: usize,
    kinds: BTreeMap<Kind, usize>,
    sources: BTreeMap<String, usize>,
    diagnostics: Vec<&'a Diagnostic>,
    projects: Vec<String>,
}

impl Reindex {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let here = globals.environment()?;
        let known = if self.all { index::known_projects(&here) } else { Vec::new() };
        let mut projects: Vec<_> = known.into_iter().map(|it| it.environment.project).collect();
        // `--all` may be run from anywhere, and that does not make the place a project.
        if projects.is_empty() || (globals.project.is_some() && !projects.contains(&here.project)) {
            projects.push(here.project.clone());
        }
        let build = |project| Report::build(&Environment { project, ..here.clone() });
        let reports = projects.into_iter().map(build).collect::<Result<Vec<_>, _>>()?;

        // The hook goes on without a broken file, so its index has been built first.
        globals.settings()?;
        match reports.as_slice() {
            _ if self.json => terminal::print_json(&Json::of(&reports))?,
            [only] => only.print()?,
            _ => {
                terminal::print_diagnostics(distinct_diagnostics(&reports))?;
                reports.iter().try_for_each(Report::print_headline)?;
            }
        }
        Ok(Outcome::Fine)
    }
}

/// Builds one project's index, and prints its diagnostics and its summary.
pub fn build_and_report(environment: &Environment) -> anyhow::Result<()> {
    Ok(Report::build(environment)?.print()?)
}

impl Report {
    fn build(environment: &Environment) -> Result<Self, index::Error> {
        let start = Instant::now();
        let index = indexer::rebuild(environment, &IndexingBar::default())?;
        Ok(Self {
            took: start.elapsed(),
            project: environment.project.clone(),
            elements: index.bare_elements()?,
            diagnostics: index.diagnostics()?,
            notice: index.briefing()?.for_user,
        })
    }

    fn print(&self) -> std::io::Result<()> {
        terminal::print_diagnostics(&self.diagnostics)?;
        self.print_headline()?;
        if self.elements.is_empty() {
            return Ok(());
        }
        let mut table = Table::new([
            "kind",
            "user",
            "project",
            "plugins",
            "managed",
            "library",
            "total",
            "invocable",
        ])
        .align_right(1..8);
        for group in self.elements.chunk_by(|a, b| a.kind == b.kind) {
            let count =
                |belongs: fn(&Element) -> bool| match group.iter().filter(|it| belongs(it)).count()
                {
                    0 => "-".to_owned(),
                    count => count.to_string(),
                };
            table.row([
                group[0].kind.as_str(),
                &count(|it| it.source == Source::User),
                &count(|it| it.source == Source::Project),
                &count(|it| matches!(it.source, Source::Plugin(_))),
                &count(|it| it.source == Source::Managed),
                &count(|it| matches!(it.source, Source::Library(_))),
                &count(|_| true),
                &count(|it| it.access == Access::Model),
            ]);
        }
        table.print()
    }

    fn print_headline(&self) -> std::io::Result<()> {
        let is_news =
            |notice: &&str| !self.diagnostics.iter().any(|it| notice.contains(&it.to_string()));
        for notice in self.notice.iter().flat_map(|notice| notice.lines()).filter(is_news) {
            remark(inert::escaped(notice))?;
        }
        let warnings = match self.diagnostics.len() {
            0 => String::new(),
            count => format!(", with {}", counted(count, "warning")),
        };
        say(format_args!(
            "indexed {} for {} in {} ms{warnings}",
            counted(self.elements.len(), "item"),
            shown(&self.project),
            self.took.as_millis(),
        ))
    }
}

impl<'a> Json<'a> {
    fn of(reports: &'a [Report]) -> Self {
        let (mut kinds, mut sources) = (BTreeMap::new(), BTreeMap::new());
        for element in reports.iter().flat_map(|report| &report.elements) {
            *kinds.entry(element.kind).or_default() += 1;
            *sources.entry(element.source.to_string()).or_default() += 1;
        }
        Self {
            elements: kinds.values().sum(),
            kinds,
            sources,
            diagnostics: distinct_diagnostics(reports),
            projects: reports.iter().map(|it| it.project.to_string_lossy().into()).collect(),
        }
    }
}

/// A bad file of the user's is met by every project, and reported once.
fn distinct_diagnostics(reports: &[Report]) -> Vec<&Diagnostic> {
    let mut seen = std::collections::HashSet::new();
    let all = reports.iter().flat_map(|report| &report.diagnostics);
    all.filter(|it| seen.insert((&it.path, it.line, &it.message))).collect()
}

/// Refreshes this project's index after a change of the settings, and those of all others, so that
/// the change reaches conversations that are under way.
pub(super) fn refresh_everywhere(environment: &Environment) -> anyhow::Result<Index> {
    /// More than anyone has conversations open in. The rest are left to a background process.
    const AWAITED_PROJECTS: usize = 16;
    // It is not kept open, which on Windows would hold up a builder that this process waits for.
    indexer::refresh(environment, &IndexingBar::default())?;
    if !indexer::refresh_known(environment, AWAITED_PROJECTS)? {
        crate::hook::refresh_all_in_background(environment)?;
    }
    Ok(indexer::refresh(environment, &IndexingBar::default())?)
}

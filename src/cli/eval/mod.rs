mod report;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use ranker::MAX_SHOWN;
use rayon::prelude::*;

use super::{BadInput, Globals, Outcome, terminal};
use crate::base::{inert, name};
use crate::catalog::{Element, Kind};
use crate::suggest::{self, Depth};
use crate::tools::eval::library::Library;
use crate::tools::eval::{Answer, Case, Measure, authored, suite};
use report::Report;

/// Score the hook's ranking on labelled prompts
///
/// A suite (a folder with queries.jsonl and skills.jsonl.gz) is scored against its own skills.
/// An author's file (evals/evals.json, or a list of {query, should_trigger}) is scored against
/// what is installed. Any other folder is searched for such files.
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue eval .claude/skills --min found=0.8 --min near_miss=0.9"
)]
pub struct Eval {
    /// Suites, authors' files, or folders of skills
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The skill that the authors' files test [default: the one that they name or lie in]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Exit 1 if a measure is under a value, such as top1=0.8
    #[arg(long, value_name = "MEASURE=VALUE", value_parser = parse_minimum)]
    min: Vec<(Measure, f64)>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Scored = Vec<(Case, Vec<Answer>)>;

impl Eval {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let mut scored = Scored::new();
        for path in &self.paths {
            scored.extend(if suite::is_suite(path) {
                score_suite(path)?
            } else {
                self.score_authored(path, globals)?
            });
        }
        let report = Report::new(&scored);
        let printed = if self.json { terminal::print_json(&report.json()) } else { report.print() };

        let mut outcome = Outcome::Fine;
        for &(measure, minimum) in &self.min {
            let problem = match report.overall.rate(measure) {
                Some(rate) if rate.value() >= minimum => continue,
                Some(rate) => format!("is {:.3}, under the minimum of {minimum}", rate.value()),
                None => "has a minimum, but no prompt measures it".to_owned(),
            };
            terminal::remark(format_args!("skillcue: {} {problem}", measure.name()))?;
            outcome = Outcome::Problems;
        }
        outcome.after(printed)
    }

    fn score_authored(&self, path: &Path, globals: &Globals) -> anyhow::Result<Scored> {
        let files = if path.is_dir() { authored::find(path) } else { vec![path.to_owned()] };
        if files.is_empty() {
            bail!(BadInput(format!(
                "{}: holds neither queries.jsonl nor an evals file",
                path.display()
            )));
        }
        let index = globals.index()?;
        let elements = index.elements()?;
        let mut cases = Vec::new();
        for file in files {
            cases.extend(
                authored::read(&file, self.skill.as_deref(), |name| installed(name, &elements))
                    .map_err(BadInput::quoting)?,
            );
        }
        score(cases, |prompt| {
            let suggestions = suggest::suggest(&index, prompt, Depth::Top(MAX_SHOWN))?;
            let answers = suggestions.into_iter().map(|suggestion| Answer {
                name: suggestion.element.name,
                confidence: suggestion.confidence,
                shown: suggestion.shown,
            });
            Ok(answers.collect())
        })
    }
}

fn score_suite(folder: &Path) -> anyhow::Result<Scored> {
    let cases = suite::read_cases(folder).map_err(BadInput::quoting)?;
    if cases.is_empty() {
        bail!(BadInput(format!("{}: queries.jsonl has no prompts", folder.display())));
    }
    let skills = suite::read_skills(folder).map_err(BadInput::quoting)?;
    if skills.is_empty() {
        bail!(BadInput(format!("{}: skills.jsonl has no skills", folder.display())));
    }
    let library = Library::new(&skills)?;
    warn_of_unknown_labels(folder, &cases, &library.names)?;
    score(cases, |prompt| Ok(library.answer(prompt)?))
}

/// A misspelt label would count as a miss, or as a near miss that was avoided.
fn warn_of_unknown_labels(folder: &Path, cases: &[Case], skills: &[String]) -> io::Result<()> {
    let known: BTreeSet<&str> = skills.iter().map(String::as_str).collect();
    let labels = cases.iter().flat_map(|case| case.expectation.names()).map(String::as_str);
    labels.collect::<BTreeSet<_>>().difference(&known).try_for_each(|name| {
        let guess = terminal::did_you_mean(name, known.iter().copied());
        let warning = format!("{}: no skill has the id {name}{guess}", folder.display());
        terminal::warn(inert::escaped(&warning))
    })
}

fn score(
    cases: Vec<Case>,
    answer: impl Fn(&str) -> anyhow::Result<Vec<Answer>> + Sync,
) -> anyhow::Result<Scored> {
    cases.into_par_iter().map(|case| answer(&case.prompt).map(|answers| (case, answers))).collect()
}

/// Authors write a skill's name without its plugin's prefix.
fn installed(name: &str, elements: &[Element]) -> Result<String, String> {
    let suggested =
        elements.iter().filter(|e| matches!(e.kind, Kind::Skill | Kind::Command | Kind::Agent));
    let names: Vec<&str> = suggested.map(|element| element.name.as_str()).collect();
    name::resolve(name, &names).map(str::to_owned)
}

fn parse_minimum(text: &str) -> anyhow::Result<(Measure, f64)> {
    let (name, value) = text.split_once('=').context("expected MEASURE=VALUE, such as top1=0.8")?;
    let name = name.trim().to_lowercase().replace('-', "_");
    let measure = Measure::ALL.into_iter().find(|measure| measure.name() == name);
    let measure = measure.with_context(|| {
        format!("the measures are {}", Measure::ALL.map(Measure::name).join(", "))
    })?;
    let value = value.trim().parse().ok().filter(|value| (0.0..=1.0).contains(value));
    Ok((measure, value.context("the value must be a number from 0 to 1")?))
}

mod conversations;
mod report;

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use ranker::MAX_SHOWN;
use rayon::prelude::*;

use super::{BadInput, Globals, Outcome, terminal};
use crate::base::words::distinct;
use crate::base::{inert, name};
use crate::catalog::Kind;
use crate::host::Environment;
use crate::index::{Inventory, Item};
use crate::suggest::{self, Depth};
use crate::tools::eval::conversations::{Scores, Suite, is_suite as is_conversation_suite};
use crate::tools::eval::library::{self, Library};
use crate::tools::eval::{Answer, Case, Measure, Tally, authored, checkout, suite};
use report::Report;

/// Test whether prompts find the skills that they should
///
/// An author's file (evals/evals.json, or a list of {query, should_trigger}) is scored against the
/// skills in the folders given, which need not be installed, and against what is installed. A folder
/// is searched for such files. A suite (a folder with queries.jsonl and skills.jsonl.gz) is scored
/// against its own skills, and so is a suite of conversations (a folder with conversations.jsonl.gz).
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue eval skills/ --isolated --min found=0.8 --min near_miss=0.9"
)]
pub struct Eval {
    /// Suites, authors' files, or folders of skills
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The skill that the authors' files test [default: the one that they name or lie in]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Leave out your installed skills and your settings, so that every machine gives the same result
    #[arg(long)]
    isolated: bool,
    /// Exit 1 if a measure is under a value, such as top1=0.8
    #[arg(long, value_name = "MEASURE=VALUE", value_parser = parse_minimum)]
    min: Vec<(Measure, f64)>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Scored = Vec<(Case, Vec<Answer>)>;
/// What each skill says of itself, by its name.
type Descriptions = HashMap<String, String>;

/// How far down a wanted skill is looked for, to give its confidence.
const DEEPEST_PLACE: usize = 20;

impl Eval {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        if self.paths.iter().any(|path| is_conversation_suite(path)) {
            return self.run_conversations();
        }
        let (mut scored, mut descriptions) = (Scored::new(), Descriptions::new());
        let (suites, authored): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|path| suite::is_suite(path));
        for suite in suites {
            scored.extend(score_suite(suite, &mut descriptions)?);
        }
        if !authored.is_empty() {
            scored.extend(self.score_authored(&authored, globals, &mut descriptions)?);
        }
        let report = Report::new(&scored, &descriptions);
        let printed = if self.json { terminal::print_json(&report.json()) } else { report.print() };
        self.check_minimums(&report.overall)?.after(printed)
    }

    fn run_conversations(&self) -> anyhow::Result<Outcome> {
        if let Some(other) = self.paths.iter().find(|path| !is_conversation_suite(path)) {
            let problem =
                "holds no conversations, and single prompts cannot be scored together with them";
            bail!(BadInput(format!("{}: {problem}", other.display())));
        }
        let mut scores = Scores::default();
        for path in &self.paths {
            scores.add(&Suite::read(path).map_err(BadInput::quoting)?)?;
        }
        let printed = if self.json {
            terminal::print_json(&conversations::json(&scores))
        } else {
            conversations::print(&scores)
        };
        self.check_minimums(&scores.all)?.after(printed)
    }

    fn check_minimums(&self, tally: &Tally) -> io::Result<Outcome> {
        let mut outcome = Outcome::Fine;
        for &(measure, minimum) in &self.min {
            let problem = match tally.rate(measure) {
                Some(rate) if rate.value() >= minimum => continue,
                Some(rate) => format!("is {:.3}, under the minimum of {minimum}", rate.value()),
                None => "has a minimum, but no prompt measures it".to_owned(),
            };
            terminal::remark(format_args!("skillcue: {} {problem}", measure.name()))?;
            outcome = Outcome::Problems;
        }
        Ok(outcome)
    }

    fn score_authored(
        &self,
        paths: &[&PathBuf],
        globals: &Globals,
        descriptions: &mut Descriptions,
    ) -> anyhow::Result<Scored> {
        let (mut files, mut skills) = (Vec::new(), BTreeSet::new());
        let no_prompts = |path: &Path| {
            BadInput(format!("{}: holds neither queries.jsonl nor an evals file", path.display()))
        };
        for path in paths {
            let own_files =
                if path.is_dir() { authored::find(path) } else { vec![path.to_path_buf()] };
            let own_skills = checkout::skills(path);
            if own_files.is_empty() && own_skills.is_empty() {
                bail!(no_prompts(path));
            }
            files.extend(own_files);
            skills.extend(own_skills);
        }
        if files.is_empty() {
            bail!(no_prompts(paths[0]));
        }
        // A CI job may have no home directory, and so nothing installed.
        let environment =
            Environment::new(globals.host, globals.project()?).ok().filter(|_| !self.isolated);
        if environment.is_some() {
            globals.settings()?;
        }
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let index = checkout::index(&skills, environment, scratch.path())?;
        let inventory = Inventory::of(&index)?;
        descriptions.extend(
            inventory.items.iter().map(|it| (it.name().to_owned(), it.facts.ranked_description())),
        );
        let mut cases = Vec::new();
        for file in files {
            cases.extend(
                authored::read(&file, self.skill.as_deref(), |name| installed(name, &inventory))
                    .map_err(BadInput::quoting)?,
            );
        }
        score(cases, |case| {
            let suggestions = suggest::suggest(&index, &case.prompt, Depth::Top(DEEPEST_PLACE))?;
            let answers = suggestions.into_iter().map(|suggestion| Answer {
                name: suggestion.element.name,
                confidence: suggestion.confidence,
                shown: suggestion.shown,
            });
            let is_kept = |(place, it): &(usize, Answer)| {
                *place < MAX_SHOWN || case.expectation.names().contains(&it.name)
            };
            Ok(answers.enumerate().filter(is_kept).map(|(_, answer)| answer).collect())
        })
    }
}

fn score_suite(folder: &Path, descriptions: &mut Descriptions) -> anyhow::Result<Scored> {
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
    descriptions.extend(
        skills.iter().map(|it| (it.id.clone(), library::parse(it).facts.ranked_description())),
    );
    score(cases, |case| Ok(library.answer(&case.prompt)?))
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
    answer: impl Fn(&Case) -> anyhow::Result<Vec<Answer>> + Sync,
) -> anyhow::Result<Scored> {
    cases.into_par_iter().map(|case| answer(&case).map(|answers| (case, answers))).collect()
}

/// Authors write a skill's name without its plugin's prefix, or as its frontmatter has it.
fn installed(name: &str, inventory: &Inventory) -> Result<String, String> {
    let suggested = inventory.of_kind(Kind::Skill).chain(inventory.of_kind(Kind::Agent));
    let by_name = name::resolve(name, &suggested.map(Item::name).collect::<Vec<_>>());
    by_name
        .or_else(|fault| inventory.find(Kind::Skill, name).map(Item::name).ok_or(fault))
        .map(str::to_owned)
}

fn parse_minimum(text: &str) -> anyhow::Result<(Measure, f64)> {
    let (name, value) = text.split_once('=').context("expected MEASURE=VALUE, such as top1=0.8")?;
    let name = name.trim().to_lowercase().replace('-', "_");
    let measures = distinct(Measure::OF_PROMPTS.into_iter().chain(Measure::OF_CONVERSATIONS));
    let names: Vec<&str> = measures.iter().map(|measure| measure.name()).collect();
    let measure = measures.into_iter().find(|measure| measure.name() == name);
    let measure = measure.with_context(|| format!("the measures are {}", names.join(", ")))?;
    let value = value.trim().parse().ok().filter(|value| (0.0..=1.0).contains(value));
    Ok((measure, value.context("the value must be a number from 0 to 1")?))
}

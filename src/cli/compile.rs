use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use serde::Serialize;

use super::terminal::{self, did_you_mean, say, shown};
use super::{BadInput, Globals, Outcome, input};
use crate::base::{files, inert};
use crate::catalog::{Kind, MAX_FILE_BYTES, Source};
use crate::host::Environment;
use crate::index::{Inventory, Item};
use crate::session::usage;
use crate::settings::{Layer, Settings, Written};
use crate::tools::compile::{
    self, Criteria, Extent, Format, Gathered, Level, MarkedFile, Output, Packed, Part, PartKind,
    Request,
};

/// Pack the project's rules, toolbox and skills into one prompt
///
/// It is for hosts that have no hooks, and for small local models.
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillcue compile --into AGENTS.md
  skillcue compile --budget 2000 --task \"tune the slow queries\" --format ollama")]
pub struct Compile {
    /// The most tokens to emit [default: 4096; with --level 2048, 4096, 8192 or 16384]
    #[arg(long, value_name = "TOKENS")]
    budget: Option<NonZeroUsize>,
    /// How much of each text to keep, if it fits [default: whole rules, and skills by the budget]
    #[arg(long, ignore_case = true)]
    level: Option<Level>,
    /// How to wrap the text
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: Format,
    /// Prefer the skills that fit this task; - reads it from stdin
    #[arg(long, value_name = "TEXT")]
    task: Option<String>,
    /// Prefer the skills that this installed agent names or would use
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Include these rules or skills in full, besides those that skillcue.toml names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    always: Vec<String>,
    /// Keep the text between two markers in this file, and leave the rest of it alone
    #[arg(long, value_name = "FILE")]
    into: Option<PathBuf>,
    /// Print JSON: the text, its size, and how much of each part it holds
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    text: String,
    tokens: usize,
    budget: usize,
    parts: Vec<PartJson<'a>>,
}

#[derive(Serialize)]
struct PartJson<'a> {
    name: &'a str,
    kind: PartKind,
    always: bool,
    extent: Extent,
}

impl Compile {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let usual = self.level.unwrap_or(Level::Light).usual_budget();
        let budget = self.budget.map_or(usual, NonZeroUsize::get);
        let environment = globals.environment()?;
        let file = self.into.as_deref().map(|path| self.open(path, &environment)).transpose()?;

        let parts = self.gather(globals, budget)?;
        let output = Output { format: self.format, file: file.as_ref() };
        let packed = compile::pack(&parts, budget, &output)?;

        let news =
            self.into.as_deref().map(|it| write(it, &environment, &packed.text)).transpose()?;
        let text = output.emitted(&packed.text);
        if self.json {
            let parts = packed.parts.iter().map(PartJson::of).collect();
            terminal::print_json(&Json { text, tokens: packed.tokens, budget, parts })?;
        } else if let Some(news) = news {
            say(format_args!("{news}: {}", summary(&packed, budget)))?;
        } else {
            anstream::stdout().write_all(text.as_bytes())?;
            terminal::remark(summary(&packed, budget))?;
        }
        Ok(Outcome::Fine)
    }

    /// A file that does not exist yet is an empty one.
    fn open(&self, path: &Path, environment: &Environment) -> anyhow::Result<MarkedFile> {
        if !matches!(self.format, Format::Raw | Format::Aider) {
            bail!(BadInput("--into writes Markdown; use --format raw or aider".into()));
        }
        let refusal = |link| BadInput::quoting(format!("{link}; name the real file"));
        environment.boundary().check(path).map_err(refusal)?;
        // Far more than the rest of the file and any region could come to.
        let limit = 64 * MAX_FILE_BYTES;
        let text = files::read_optional_text(path, limit).map_err(BadInput::quoting)?;
        Ok(MarkedFile::parse(path, &text.unwrap_or_default()).map_err(BadInput::quoting)?)
    }

    fn gather(&self, globals: &Globals, budget: usize) -> anyhow::Result<Vec<Part>> {
        let (environment, settings) = (globals.environment()?, globals.settings()?);
        let task = self.task.clone().map(input::prompt).transpose()?;
        let index = globals.index()?;
        let inventory = Inventory::of(&index)?;
        let agent = self.agent.as_deref().map(|name| agent(&inventory, name)).transpose()?;
        let uses = usage::uses(&environment);
        let Gathered { parts, warnings, fault } = compile::gather(&Request {
            environment: &environment,
            index: &index,
            inventory: &inventory,
            criteria: Criteria { task: task.as_deref(), agent, uses: &uses, settings: &settings },
            rule_level: self.level.unwrap_or(Level::Extended),
            skill_level: self.level.unwrap_or(Level::for_budget(budget)),
            is_required: &|name| {
                self.always.iter().any(|always| always == name)
                    || settings
                        .always
                        .iter()
                        .any(|it| it.covers(name) && may_require(it, name, &inventory))
            },
            trusted: &self.always,
            destination: self.into.as_deref(),
        })?;
        terminal::print_diagnostics(&warnings)?;
        fault.map_or(Ok(()), |fault| Err(BadInput::quoting(fault)))?;
        self.check_always(&settings, &inventory, &parts)?;
        Ok(parts)
    }

    /// A name that marks nothing would drop, in silence, the one thing that must not be dropped.
    fn check_always(
        &self,
        settings: &Settings,
        inventory: &Inventory,
        parts: &[Part],
    ) -> Result<(), BadInput> {
        let items = [Kind::Rule, Kind::Skill, Kind::Agent].map(|kind| inventory.of_kind(kind));
        let mut names: Vec<&str> = items.into_iter().flatten().map(Item::name).collect();
        names
            .extend(parts.iter().filter(|it| it.kind == PartKind::Rule).map(|it| it.name.as_str()));
        names.extend(self.into.iter().filter_map(|path| path.to_str()));
        let unknown = |name: &str| {
            let guess = did_you_mean(name, names.iter().copied());
            format!("cannot always include {name}: no rule or skill has that name{guess}")
        };
        if let Some(name) = self.always.iter().find(|name| !names.contains(&name.as_str())) {
            return Err(BadInput::quoting(unknown(name)));
        }
        let mut exact = settings.always.iter().filter(|always| !always.text.ends_with('*'));
        for always in exact.clone().filter(|it| !may_require(it, &it.text, inventory)) {
            let advice = format!("pass --always {} to include it", always.text);
            let message =
                format!("a project's settings cannot require a file of your own; {advice}");
            // Without stderr the text is still right.
            let _ = terminal::print_diagnostics([&always.problem(message)]);
        }
        match exact.find(|always| !names.contains(&always.text.as_str())) {
            Some(always) => Err(BadInput::quoting(always.problem(unknown(&always.text)))),
            None => Ok(()),
        }
    }
}

/// The text is often committed, so a project's settings cannot pull the user's own files into it.
/// They reach the project's files, and a plugin's by their exact names.
fn may_require(entry: &Written, name: &str, inventory: &Inventory) -> bool {
    let is_within_reach = |item: &Item| match item.element.source {
        Source::Project => true,
        Source::Plugin(_) => entry.text == name,
        _ => false,
    };
    let mut named = inventory.items.iter().filter(|item| item.name() == name);
    entry.layer == Layer::User || named.all(is_within_reach)
}

/// Says what became of the file.
fn write(path: &Path, environment: &Environment, text: &str) -> anyhow::Result<String> {
    let is_changed = files::edit(path, &environment.boundary(), |old| {
        MarkedFile::parse(path, old.as_str()).map(|file| files::Change::Write(file.with(text)))
    })?;
    Ok(format!("{} is {}", shown(path), if is_changed { "written" } else { "up to date" }))
}

fn agent<'a>(inventory: &'a Inventory, name: &str) -> Result<&'a Item, BadInput> {
    inventory.find(Kind::Agent, name).ok_or_else(|| {
        let guess = did_you_mean(name, inventory.of_kind(Kind::Agent).map(Item::name));
        BadInput(format!("no agent is named {}{guess}", inert::escaped(name)))
    })
}

/// Rules that did not fit are named: the user wrote them to be followed.
fn summary(packed: &Packed, budget: usize) -> String {
    let included = |role, noun| {
        let parts = packed.parts.iter().filter(|(part, _)| part.kind == role);
        terminal::counted(parts.filter(|(_, extent)| *extent != Extent::Omitted).count(), noun)
    };
    let (rules, skills) = (included(PartKind::Rule, "rule"), included(PartKind::Skill, "skill"));
    let mut summary = format!("{rules} and {skills} in {} of {budget} tokens", packed.tokens);
    for (extent, label) in [(Extent::Shortened, "shortened"), (Extent::Omitted, "left out")] {
        let parts = packed.parts.iter().filter(|it| it.0.kind != PartKind::Skill && it.1 == extent);
        let names: Vec<&str> = parts.map(|(part, _)| part.name.as_str()).collect();
        if !names.is_empty() {
            summary += &format!("\n{label}: {}", names.join(", "));
        }
    }
    summary
}

impl<'a> PartJson<'a> {
    fn of(&(part, extent): &(&'a Part, Extent)) -> Self {
        Self { name: &part.name, kind: part.kind, always: part.is_required, extent }
    }
}

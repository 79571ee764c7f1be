use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;
use serde::Serialize;

use super::{bad_input, read_profile, warn};
use crate::base::files::{self, Change, Text};
use crate::base::inert;
use crate::catalog::SKILL_FILE;
use crate::cli::terminal::{self, Table, say, shown};
use crate::cli::{Globals, Outcome};
use crate::index::Inventory;
use crate::tools::profile::{self, Agent, Section, placement, preload};

/// Write a profile's primary skills into its agent's `skills:` line, which the host preloads
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue profile apply ~/.claude/agents/reviewer.agent.toml --dry-run"
)]
pub struct Apply {
    /// The .agent.toml
    file: PathBuf,
    /// Show the change and its cost, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    agent_path: PathBuf,
    changed: bool,
    dry_run: bool,
    skills: Vec<Skill>,
    removed: Vec<String>,
    tokens: usize,
    tokens_before: usize,
}

#[derive(Serialize)]
struct Skill {
    name: String,
    tokens: usize,
    not_preloaded: Option<String>,
}

impl Apply {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let profile = read_profile(&self.file)?;
        if let Some(error) = profile::check_format(&profile).errors.into_iter().min() {
            bail!("nothing was applied: {}", inert::escaped(&error.with_column()));
        }
        let agent = Agent::read(&profile.agent_file(&globals.project()?).unwrap_or_default())
            .map_err(bad_input)?;
        let (environment, inventory) =
            (globals.environment()?, Inventory::installed(&globals.index()?)?);
        if let Some(plugin) =
            agent.plugin(&inventory, &environment).or(profile.plugin().map(Into::into))
        {
            bail!(
                "{} belongs to the plugin {}, whose files skillcue never edits. \"skillcue profile copy {}\" gives you one of your own. \
                 As it is, the hook names the skills of {} to the agent, once that is reviewed, if the agent has the Skill tool",
                shown(&agent.path),
                inert::escaped(&plugin),
                inert::escaped(&format!("{plugin}:{}", agent.name)),
                shown(&placement::default_path(&environment, &agent.name)),
            );
        }
        if agent.path.ends_with(SKILL_FILE)
            || agent.path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("md"))
        {
            bail!("nothing was applied: {} is not an agent's .md file", shown(&agent.path));
        }

        let primary: Vec<_> = profile.names(Section::Primary).map(|it| it.value.clone()).collect();
        if primary != agent.skills {
            let change = |old: &Text| {
                profile::with_skills(old.as_str(), &primary).map(Change::Write).with_context(|| {
                let line = inert::escaped(&primary.join(", "));
                format!("{} was left as it is: it needs frontmatter that can take the line skills: {line}", shown(&agent.path))
            })
            };
            if self.dry_run {
                files::would_edit(&agent.path, &environment.boundary(), change)?;
            } else {
                files::edit(&agent.path, &environment.boundary(), change)?;
            }
        }
        if !self.dry_run {
            placement::link(&environment, &agent.path, &self.file)?;
        }

        let report = Report::new(&agent, primary, &inventory, self.dry_run);
        if self.json {
            terminal::print_json(&report)?
        } else {
            report.print()?
        }
        for skill in &report.skills {
            if let Some(why) = &skill.not_preloaded {
                warn(&format!("the host will not preload {}: {why}", skill.name))?;
            }
        }
        if profile.unreviewed.is_some() {
            warn("the profile is an unreviewed draft")?;
        }
        Ok(Outcome::Fine)
    }
}

impl Report {
    fn new(agent: &Agent, primary: Vec<String>, inventory: &Inventory, dry_run: bool) -> Self {
        let cost = |name: &String| preload::cost(name, inventory);
        let total = |names: &[String]| names.iter().filter_map(|name| cost(name).ok()).sum();
        let skill = |name: &String| {
            let cost = cost(name);
            Skill {
                name: name.clone(),
                tokens: *cost.as_ref().unwrap_or(&0),
                not_preloaded: cost.err(),
            }
        };
        Self {
            agent_path: agent.path.to_string_lossy().into_owned().into(),
            changed: primary != agent.skills,
            dry_run,
            skills: primary.iter().map(skill).collect(),
            removed: agent.skills.iter().filter(|it| !primary.contains(it)).cloned().collect(),
            tokens: total(&primary),
            tokens_before: total(&agent.skills),
        }
    }

    fn print(&self) -> anyhow::Result<()> {
        let verb = match (self.changed, self.dry_run) {
            (false, _) => "already in",
            (true, true) => "would write to",
            (true, false) => "wrote to",
        };
        let names: Vec<_> = self.skills.iter().map(|it| &*it.name).collect();
        say(format_args!("{verb} {}:\n  skills: {}", shown(&self.agent_path), names.join(", ")))?;
        if !self.removed.is_empty() {
            say(format_args!("  no longer listed: {}", inert::escaped(&self.removed.join(", "))))?;
        }
        say("")?;
        let mut table = Table::new(["skill", "tokens"]).align_right([1]);
        self.skills.iter().for_each(|it| table.row([&it.name, &it.tokens.to_string()]));
        table.print()?;
        say(format_args!(
            "\nabout {} tokens on each run of the agent (before: {})",
            self.tokens, self.tokens_before
        ))?;
        Ok(())
    }
}

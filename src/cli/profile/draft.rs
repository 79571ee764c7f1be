use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use serde::Serialize;

use super::subject::Subject;
use super::{bad_input, warn};
use crate::base::files;
use crate::base::name;
use crate::base::words::distinct;
use crate::catalog::Kind;
use crate::cli::terminal::{self, did_you_mean, say, shown};
use crate::cli::{Globals, Outcome};
use crate::index::{Inventory, Item};
use crate::tools::profile::draft::{Choices, Heading, Selection, render};
use crate::tools::profile::{Section, placement, profile_name};

/// Write a first profile for an agent, marked as unreviewed. Exits 1 if no skill fits
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue profile draft reviewer --requirements prd.md --exclude jest-testing"
)]
pub struct Draft {
    /// An agent's .md file, name or PLUGIN:NAME
    agent: PathBuf,
    /// Documents that say what the project needs
    #[arg(long, value_name = "FILE", num_args = 1..)]
    requirements: Vec<PathBuf>,
    /// Skills, agents or other names to list whatever their score
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    include: Vec<String>,
    /// Names to leave out, even the agent's own
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    exclude: Vec<String>,
    /// Where to write it; - is stdout [default: agents/NAME.agent.toml in the Claude config directory]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a profile that is there
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    path: &'a str,
    primary: Vec<&'a str>,
    secondary: Vec<&'a str>,
    specialized: Vec<&'a str>,
    excluded: Vec<&'a str>,
}

impl Draft {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let subject = Subject::find(&self.agent, &self.requirements, globals)?;
        let Subject { agent: Some(agent), brief, stack, environment, inventory, .. } = &subject
        else {
            bail!(bad_input("a draft needs the agent's file, which a descriptor does not name"));
        };
        let path = self
            .output
            .clone()
            .unwrap_or_else(|| placement::default_path(environment, &agent.name));
        self.check_output(&path)?;

        let own: Vec<_> = agent
            .skills
            .iter()
            .filter(|it| name::is_safe(it))
            .map(|it| (Kind::Skill, it.clone()))
            .collect();
        let (included, refused) =
            (resolve(&self.include, &own, inventory)?, resolve(&self.exclude, &own, inventory)?);
        if let Some((_, name)) = included.iter().find(|it| refused.contains(it)) {
            bail!(bad_input(format!("{name} is both included and excluded")));
        }
        let choices = Choices { kept: &[own, included].concat(), refused: &refused };
        let selection = Selection::new(subject.search().candidates()?, &choices, inventory, stack);
        if selection.names(Section::Primary).is_empty() {
            selection
                .excluded
                .iter()
                .try_for_each(|(_, name, why)| warn(&format!("left out {name}. {why}")))?;
            bail!(
                "no installed skill fits {}, so nothing was written; name one with --include",
                agent.name
            );
        }

        let plugin = agent.plugin(inventory, environment);
        let file_name =
            |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let heading = Heading {
            name: &profile_name(&agent.name),
            plugin: plugin.as_deref(),
            path: placement::agent_path(environment, &agent.path, &path),
            requirement_files: self.requirements.iter().map(file_name).collect(),
            project_type: brief.project_type(),
            stack,
        };
        let text = render(&heading, &selection);
        if path == Path::new("-") {
            write!(anstream::stdout(), "{text}")?;
        } else {
            files::overwrite(&path, &environment.boundary(), &text)?;
            placement::unlink(environment, &agent.path, &path);
            self.report(&path, &selection)?;
        }
        for name in &selection.missing {
            warn(&format!("the agent's own skill {name} is not installed"))?;
        }
        Ok(Outcome::Fine)
    }

    fn check_output(&self, path: &Path) -> anyhow::Result<()> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md")) {
            bail!(bad_input(format!(
                "a profile cannot go into the Markdown file {}",
                path.display()
            )));
        }
        if !self.force && path.symlink_metadata().is_ok() {
            bail!("{} exists; pass --force to replace it, or --output", shown(path));
        }
        Ok(())
    }

    fn report(&self, path: &Path, selection: &Selection) -> std::io::Result<()> {
        let [primary, secondary, specialized] = Section::TIERS.map(|tier| selection.names(tier));
        let excluded: Vec<_> = selection.excluded.iter().map(|it| it.1.as_str()).collect();
        if self.json {
            let path = &path.to_string_lossy();
            return terminal::print_json(&Report {
                path,
                primary,
                secondary,
                specialized,
                excluded,
            });
        }
        let [primary, secondary, specialized, excluded] =
            [primary, secondary, specialized, excluded].map(|it| it.len());
        say(shown(path))?;
        terminal::remark(format_args!(
            "an unreviewed draft: {primary} primary, {secondary} secondary and {specialized} specialized skills, {excluded} excluded\n\
             read it, and then put it into effect with skillcue profile apply"
        ))
    }
}

/// A name that is not installed is a slip, unless the agent's own line has it.
fn resolve(
    names: &[String],
    own: &[(Kind, String)],
    inventory: &Inventory,
) -> anyhow::Result<Vec<(Kind, String)>> {
    let resolve_one = |name: &str| {
        let installed =
            Section::ALL.iter().find_map(|section| inventory.find(section.kind(), name));
        (installed.map(|item| (item.element.kind, item.name().to_owned())))
            .or_else(|| own.iter().find(|it| it.1 == name).cloned())
            .ok_or_else(|| {
                bad_input(format!(
                    "{name} is not installed{}",
                    did_you_mean(name, inventory.items.iter().map(Item::name))
                ))
            })
    };
    Ok(distinct(names.iter().map(|it| resolve_one(it.trim())).collect::<Result<Vec<_>, _>>()?))
}

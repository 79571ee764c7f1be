use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;

use super::subject::agent_file;
use super::{bad_input, warn};
use crate::base::files::{self, Change, read_text};
use crate::catalog::MAX_FILE_BYTES;
use crate::catalog::frontmatter::Frontmatter;
use crate::cli::terminal::{say, shown};
use crate::cli::{Globals, Outcome};
use crate::host::Environment;
use crate::index::Inventory;
use crate::settings::Layer;
use crate::tools::profile::placement;
use crate::tools::profile::{Agent, Editor, Profile, profile_name};

/// The host ignores these in a plugin's agent, and obeys them in any other.
const POWERFUL_KEYS: [&str; 3] = ["hooks", "mcpServers", "permissionMode"];

/// Copy a plugin's agent to a folder of your own, so that a profile can be applied to it
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue profile copy kit:reviewer --scope project")]
pub struct Copy {
    /// The agent's name, PLUGIN:NAME or .md file
    agent: PathBuf,
    /// Whose agents to add it to
    #[arg(long, value_enum, default_value_t)]
    scope: Layer,
}

impl Copy {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (environment, inventory) =
            (globals.environment()?, Inventory::installed(&globals.index()?)?);
        let agent = Agent::read(&agent_file(&self.agent, &inventory)?).map_err(bad_input)?;
        if agent.plugin(&inventory, &environment).is_none() {
            bail!(bad_input(format!(
                "{} is no plugin's, so a profile applies to it as it is",
                shown(&agent.path)
            )));
        }
        let name = profile_name(&agent.name);
        let path = self.scope.folder(&environment).join("agents").join(format!("{name}.md"));
        let text = read_text(&agent.path, MAX_FILE_BYTES)?;
        files::edit(&path, &environment.boundary(), |_| {
            if path.symlink_metadata().is_ok() {
                bail!("{} already exists, and is left as it is", shown(&path));
            }
            Ok(Change::Write(with_name_and_description(&text, &agent)))
        })?;
        say(format_args!("copied {name} to {}", shown(&path)))?;

        let profile = agent
            .installed(&inventory)
            .and_then(|it| placement::find_any(&environment, &it.element).ok()?);
        match profile {
            Some(profile) => {
                point_at(&path, &profile.file, &environment)?;
                say(format_args!(
                    "its profile is now for the copy: skillcue profile apply {}",
                    shown(&profile.file)
                ))?;
            }
            None => say(format_args!("next: skillcue profile draft {name}"))?,
        }
        let header = Frontmatter::parse(&text);
        for key in POWERFUL_KEYS.iter().filter(|key| header.fields.contains_key(**key)) {
            warn(&format!(
                "the host ignores {key} in a plugin's agent and obeys it in the copy; read it first"
            ))?;
        }
        if text.contains("${CLAUDE_PLUGIN_") {
            warn(
                "the agent uses its plugin's folders through ${CLAUDE_PLUGIN_...}, which the copy lacks",
            )?;
        }
        Ok(Outcome::Fine)
    }
}

/// A plugin's agent needs no `name` or `description`, and any other is skipped without them.
fn with_name_and_description(text: &str, agent: &Agent) -> String {
    let header = Frontmatter::parse(text);
    let mut added = String::new();
    for (key, value) in [("name", &agent.name), ("description", &agent.description)] {
        if !header.fields.contains_key(key) {
            added += &format!("{key}: {}\n", serde_json::Value::from(value.as_str()));
        }
    }
    match text.split_once('\n').filter(|_| header.body.len() < text.len()) {
        Some((fence, rest)) => format!("{fence}\n{added}{rest}"),
        None => format!("---\n{added}---\n{text}"),
    }
}

fn point_at(copy: &Path, profile: &Path, environment: &Environment) -> anyhow::Result<()> {
    files::edit(profile, &environment.boundary(), |old| {
        let parsed = Profile::parse(profile, old.clone())?;
        let mut editor = Editor::of(&parsed)?;
        editor.set_agent(&placement::agent_path(environment, copy, profile))?;
        anyhow::Ok(Change::Write(editor.into_text()))
    })?;
    Ok(())
}

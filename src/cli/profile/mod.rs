//! `skillcue profile`: one file a subcommand.

mod add;
mod apply;
mod candidates;
mod copy;
mod descriptor;
mod draft;
mod subject;
mod validate;

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::Path;

use clap::{Args, Subcommand};

use super::{BadInput, Globals, Outcome, terminal};
use crate::base::inert;
use crate::tools::profile::{Profile, json_schema};

/// The older spelling of `profile candidates`.
const AGENT_PROFILE_FLAG: &str = "--agent-profile";

/// Choose an agent's skills, and keep them in an .agent.toml
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue profile draft reviewer --requirements prd.md\n  \
    skillcue profile validate ~/.claude/agents/reviewer.agent.toml -v\n  \
    skillcue profile apply ~/.claude/agents/reviewer.agent.toml")]
pub struct Profiles {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Candidates(candidates::Candidates),
    Draft(draft::Draft),
    Add(add::Add),
    Validate(validate::Validate),
    Apply(apply::Apply),
    Copy(copy::Copy),
    /// Print the JSON Schema of an .agent.toml
    #[command(after_help = "Example:\n  skillcue profile schema > agent-profile.schema.json")]
    Schema,
}

impl Profiles {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        match self.action {
            Action::Candidates(command) => command.run(globals),
            Action::Draft(command) => command.run(globals),
            Action::Add(command) => command.run(globals),
            Action::Validate(command) => command.run(globals),
            Action::Apply(command) => command.run(globals),
            Action::Copy(command) => command.run(globals),
            Action::Schema => Ok(terminal::print_json(&json_schema()).map(|()| Outcome::Fine)?),
        }
    }
}

/// The process's arguments, with `--agent-profile FILE` turned into `profile candidates FILE`.
pub fn respelled_arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let mut options =
        arguments.iter().map(|it| it.to_str().unwrap_or_default()).take_while(|it| *it != "--");
    let Some(at) = options.position(|it| it.split('=').next() == Some(AGENT_PROFILE_FLAG)) else {
        return arguments;
    };
    let flag = arguments.remove(at);
    let file = flag.to_str().and_then(|flag| flag.split_once('=')).map(|(_, file)| file);
    arguments.splice(1..1, ["profile", "candidates"].into_iter().chain(file).map(OsString::from));
    arguments
}

fn read_profile(file: &Path) -> anyhow::Result<Profile> {
    Profile::read(file).map_err(|problem| bad_input(problem.with_column()))
}

fn bad_input(error: impl Display) -> anyhow::Error {
    BadInput::quoting(error).into()
}

fn warn(message: &str) -> io::Result<()> {
    terminal::warn(inert::escaped(message))
}

//! `skillcue toolbox`: the resolved toolbox, and the commands that look after its files.

mod check;
mod diff;
mod init;
mod lock;
mod request;
mod show;

use clap::{Args, Subcommand};

use super::{BadInput, Globals, Outcome};
use crate::host::Environment;
use crate::toolbox::{Installed, Resolution, Severity};
use crate::{index, indexer};

/// Show who builds, researches and reviews for this project's stack
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillcue toolbox --explain
  skillcue toolbox --stage build-task --task \"add authorization to invoices\"
  printf 'Stage: blueprint\\nTech Stack: rails\\n' | skillcue toolbox -")]
pub struct Toolbox {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    show: show::Show,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Write a commented .agents.yml with the stack and the roles, unless there is one
    #[command(after_help = "Example:\n  skillcue toolbox init --stack rails --stack react")]
    Init,
    /// Fetch the bases that .agents.yml extends, and record them in .agents.lock
    #[command(after_help = "Example:\n  skillcue toolbox lock && git add .agents.lock")]
    Lock {
        /// In every project that has an index
        #[arg(long)]
        all: bool,
    },
    /// Exit with 1 on drift from the lock file, a broken rule or an invalid file
    #[command(after_help = "Example:\n  skillcue toolbox check")]
    Check,
    /// Show what the project changes in what it inherits
    #[command(after_help = "Example:\n  skillcue toolbox diff")]
    Diff,
}

impl Toolbox {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let Some(action) = self.action else { return self.show.run(globals, self.json) };
        let stack = self.show.into_stack_only()?;
        let environment = globals.environment()?;
        match action {
            Action::Init => init::run(globals, stack, self.json),
            Action::Lock { all: false } => lock::run(&environment, self.json),
            Action::Lock { all: true } => lock::run_everywhere(&environment, self.json),
            Action::Check => check::run(&checked(&environment, &stack)?, self.json),
            Action::Diff => {
                let resolution =
                    Resolution::new(&environment, &environment.survey().plugins, &stack);
                diff::run(&valid(resolution)?, self.json)
            }
        }
    }
}

/// The toolbox with its required names checked. The index is used only if it has any, since a CI job
/// may have nowhere to keep one.
pub(super) fn checked(
    environment: &Environment,
    stack: &[String],
) -> Result<Resolution, index::Error> {
    let survey = environment.survey();
    let mut resolution = Resolution::new(environment, &survey.plugins, stack);
    if resolution.requires_names() {
        let elements = indexer::refresh(environment, &indexer::Silent)?.elements()?;
        resolution.check_names(&Installed::new(&elements, &survey.bundled));
    }
    Ok(resolution)
}

/// The hook goes on without an invalid file. Here someone is waiting to hear of it.
fn valid(resolution: Resolution) -> Result<Resolution, BadInput> {
    match resolution.worst(Severity::Invalid) {
        Some(fault) => Err(BadInput::quoting(&fault.text)),
        None => Ok(resolution),
    }
}

use anyhow::Context;
use clap::Args;

use super::install::{Target, command_for, refusal, shown};
use super::terminal::say;
use super::{Globals, Outcome, setup_skill};
use crate::host::Setup;

/// Remove skillcue's hooks from the host's settings, and nothing else
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue uninstall\n  skillcue uninstall --scope project")]
pub struct Uninstall {
    #[command(flatten)]
    target: Target,
}

impl Uninstall {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let Self { target } = self;
        let environment = globals.environment()?;
        let program = command_for(target.scope)?;
        let setup = Setup { environment: &environment, scope: target.scope, program: &program };
        let edit = environment.host.uninstall(&setup).with_context(refusal)?;

        let report = match (edit.changes_anything(), target.dry_run) {
            (false, _) => "skillcue has no hooks in",
            (true, true) => "would remove skillcue's hooks from",
            (true, false) => {
                edit.apply()?;
                "removed skillcue's hooks from"
            }
        };
        say(format_args!("{report} {}", shown(&edit.path)))?;
        setup_skill::uninstall(&setup, &target)?;
        Ok(Outcome::Fine)
    }
}

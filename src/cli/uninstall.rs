use std::io::Write;

use clap::Args;

use super::install::{Target, shown};
use super::{Globals, Outcome};
use crate::host::claude::hooks;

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
        let (path, mut settings) = target.open(&globals.environment()?)?;
        hooks::unregister(&mut settings, &target.command()?);

        let report = match (settings.is_changed(), target.dry_run) {
            (false, _) => "skillcue has no hooks in",
            (true, true) => "would remove skillcue's hooks from",
            (true, false) => {
                settings.save(&path)?;
                "removed skillcue's hooks from"
            }
        };
        writeln!(anstream::stdout(), "{report} {}", shown(&path))?;
        Ok(Outcome::Fine)
    }
}

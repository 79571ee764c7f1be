use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use super::{Outcome, grammar};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue completions zsh > ~/.zfunc/_skillcue")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Outcome> {
        // The generator panics on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar(), "skillcue", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Outcome::Fine)
    }
}

mod print;
mod removal;
mod report;

use std::num::NonZeroU32;

use clap::Args;

use super::{Globals, Outcome, terminal};
use crate::session::usage;
use report::{Evidence, Report};

/// Show which skills you use, and how to remove the rest
///
/// The figures come from a local log of names and times, which `stats = false` in skillcue.toml
/// stops, and from Claude Code's own counts. Nothing is removed: the commands are only printed.
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue stats --days 30")]
pub struct Stats {
    /// Count only the last N days
    #[arg(long, value_name = "N")]
    days: Option<NonZeroU32>,
    /// Show every row, however many there are
    #[arg(long)]
    all: bool,
    /// Delete the log
    #[arg(long, conflicts_with_all = ["days", "all", "json"])]
    clear: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let environment = globals.environment()?;
        if self.clear {
            usage::clear(&environment)?;
            terminal::say("deleted the usage log")?;
            return Ok(Outcome::Fine);
        }
        let since = self.days.map_or(0, usage::days_ago);
        let mut entries = usage::read(&environment)?;
        entries.retain(|entry| entry.at >= since);
        let evidence = Evidence::new(&entries, &environment, since);
        let report =
            Report::new(&evidence, &environment, &globals.index()?, globals.settings()?.stats)?;
        if self.json {
            terminal::print_json(&report)?;
        } else {
            print::report(&report, self.all)?;
        }
        Ok(Outcome::Fine)
    }
}

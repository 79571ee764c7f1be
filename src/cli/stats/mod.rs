mod print;
mod report;

use std::io::Write;
use std::num::NonZeroU32;

use clap::Args;

use super::{Globals, Outcome, terminal};
use crate::session::usage;
use report::Report;

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

/// Show what was suggested, what was used, and what each plugin costs in the host's listing
///
/// The figures come from a local log of names and times. `stats = false` in skillcue.toml stops it.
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
            writeln!(anstream::stdout(), "deleted the usage log")?;
            return Ok(Outcome::Fine);
        }
        let mut entries = usage::read(&environment)?;
        if let Some(days) = self.days {
            let start = usage::now().saturating_sub(u64::from(days.get()) * SECONDS_PER_DAY);
            entries.retain(|entry| entry.at >= start);
        }
        let report = Report::new(&entries, &globals.index()?, globals.settings()?.stats)?;
        if self.json {
            terminal::print_json(&report)?;
        } else {
            print::report(&report, self.all)?;
        }
        Ok(Outcome::Fine)
    }
}

use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::terminal::{self, DIM, GOOD, Table, ago, remark, say};
use super::{Globals, Outcome};
use crate::session::usage::{self, Event, Suggested, Tool};

/// Show the latest suggestions, and what came of each
///
/// They come from a local log of names and times, which holds no prompts. The newest is first.
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue log\n  skillcue log -n 100 --json")]
pub struct Log {
    /// How many to show
    #[arg(short = 'n', long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SuggestionJson<'a> {
    at: u64,
    name: &'a str,
    tool: Tool,
    used: bool,
    /// Whether the use was the user's own slash command.
    typed: bool,
}

impl Log {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let entries = usage::read(&globals.environment()?)?;
        let all = usage::suggestions(&entries);
        let latest: Vec<&Suggested> = all.iter().rev().take(self.limit).collect();
        if self.json {
            terminal::print_json(&latest.into_iter().map(SuggestionJson::of).collect::<Vec<_>>())?;
            return Ok(Outcome::Fine);
        }
        if !globals.settings()?.stats {
            remark("nothing is being recorded: skillcue.toml has stats = false")?;
        }
        if all.is_empty() {
            say("nothing has been suggested yet; skillcue replay shows what would have been")?;
            return Ok(Outcome::Fine);
        }
        let mut table = Table::new(["when", "name", "what came of it"]);
        for Suggested { entry, answer } in latest {
            let (style, outcome) = match (answer.map(|it| it.event), entry.tool) {
                (None, _) => (DIM, "not used"),
                (Some(Event::Typed), _) => (GOOD, "you ran it"),
                (Some(_), Tool::Skill) => (GOOD, "the model loaded it"),
                (Some(_), Tool::Agent) => (GOOD, "the model delegated to it"),
            };
            let age = Duration::from_secs(usage::now().saturating_sub(entry.at));
            table.styled_row(style, [&ago(age), &entry.name, outcome]);
        }
        table.print()?;
        Ok(Outcome::Fine)
    }
}

impl<'a> SuggestionJson<'a> {
    fn of(Suggested { entry, answer }: &Suggested<'a>) -> Self {
        let typed = answer.is_some_and(|it| it.event == Event::Typed);
        Self { at: entry.at, name: &entry.name, tool: entry.tool, used: answer.is_some(), typed }
    }
}

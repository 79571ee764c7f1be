use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroU32;

use anyhow::bail;
use clap::Args;
use serde::Serialize;

use super::terminal::{self, BOLD, DIM, Table, counted, say, section, shown};
use super::{BadInput, Globals, Outcome};
use crate::catalog::Kind;
use crate::session::usage;
use crate::tools::history::{self, Replay as Replayed, Selection, Turn, Verdict};

/// The summary and three tables of this many rows fit on a screen.
const USUAL_ROWS: usize = 6;

/// See what it would have suggested in your past conversations
///
/// It reads Claude Code's transcripts of all your projects, or of the one that --project names, and
/// ranks each prompt against what is installed today. It needs no install, and stores and sends
/// nothing.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue replay\n  skillcue replay --days 7 --project . --all"
)]
pub struct Replay {
    /// Count only the last N days
    #[arg(long, value_name = "N")]
    days: Option<NonZeroU32>,
    /// Show every row, however many there are
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReplayJson<'a> {
    conversations: usize,
    prompts: usize,
    #[serde(flatten)]
    total: Tally,
    /// The busiest first.
    elements: Vec<NamedTally<'a>>,
    /// Oldest first.
    turns: &'a [Turn],
}

#[derive(Serialize)]
struct NamedTally<'a> {
    name: &'a str,
    kind: Kind,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Default, Clone, Copy, Serialize)]
struct Tally {
    suggested: usize,
    /// Of those suggested.
    used: usize,
    missed: usize,
}

impl Replay {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (environment, adapter) = (globals.environment()?, globals.host.adapter());
        let Some(history) = adapter.history() else {
            bail!(BadInput(format!(
                "replay cannot read {}'s conversations, only Claude Code's",
                adapter.product()
            )));
        };
        globals.settings()?;
        let selection = Selection {
            since: self.days.map_or(0, usage::days_ago),
            is_for_one_project: globals.project.is_some(),
        };
        let transcripts = history::transcripts(history, &environment, selection.since);
        let bar = terminal::reading_bar(transcripts.iter().map(|it| it.bytes).sum());
        let replayed = history::replay(history, &environment, &transcripts, &selection, |file| {
            bar.wrap_read(file)
        });
        bar.finish_and_clear();
        let replayed = replayed?;
        terminal::print_diagnostics(&replayed.diagnostics)?;

        let report = ReplayJson::of(&replayed);
        if self.json {
            terminal::print_json(&report)?;
        } else if report.prompts == 0 {
            let is_narrowed = self.days.is_some() || selection.is_for_one_project;
            let which = if is_narrowed { " that --days and --project select" } else { "" };
            say(format_args!(
                "found no past prompts{which} in {}",
                shown(&history.folder(&environment))
            ))?;
        } else {
            print(&report, if self.all { usize::MAX } else { USUAL_ROWS })?;
        }
        Ok(Outcome::Fine)
    }
}

fn print(report: &ReplayJson, most: usize) -> io::Result<()> {
    let Tally { suggested, used, missed } = report.total;
    let (prompts, conversations) =
        (counted(report.prompts, "prompt"), counted(report.conversations, "conversation"));
    say(format_args!("{prompts} in {conversations}, against what is installed today"))?;
    say(format_args!(
        "{BOLD}skillcue would have made {}{BOLD:#}",
        counted(suggested, "suggestion")
    ))?;
    say(format_args!(
        "  Claude used {used} of them anyway, and went without {}",
        suggested - used
    ))?;
    say(format_args!("  Claude picked {missed} by itself that skillcue would have missed"))?;

    section("By name", &report.elements, most, by_name)?;
    let latest = |outcome| {
        report.turns.iter().rev().filter(|turn| turn.outcome == outcome).collect::<Vec<_>>()
    };
    section(
        "Suggested where Claude went without, latest first",
        &latest(Verdict::Unused),
        most,
        turns,
    )?;
    section("Picked by Claude and missed by skillcue", &latest(Verdict::Missed), most, turns)?;
    if suggested + missed > used {
        say(format_args!(
            "\n{DIM}skillcue teach NAME \"PROMPT\" mends a miss, and with --not a wrong suggestion{DIM:#}"
        ))?;
    }
    Ok(())
}

fn by_name(rows: &[NamedTally]) -> io::Result<()> {
    let mut table = Table::new(["name", "suggested", "used anyway", "missed"]).align_right(1..4);
    for NamedTally { name, tally, .. } in rows {
        let [suggested, used, missed] =
            [tally.suggested, tally.used, tally.missed].map(|it| it.to_string());
        table.row([name, &suggested, &used, &missed]);
    }
    table.print()
}

fn turns(rows: &[&Turn]) -> io::Result<()> {
    let mut table = Table::new(["name", "prompt"]);
    rows.iter().for_each(|turn| table.row([&turn.name, &turn.prompt]));
    table.print()
}

impl<'a> ReplayJson<'a> {
    fn of(Replayed { conversations, prompts, turns, .. }: &'a Replayed) -> Self {
        let (mut total, mut by_name) = (Tally::default(), BTreeMap::<_, Tally>::new());
        for turn in turns {
            total.add(turn.outcome);
            by_name.entry((turn.name.as_str(), turn.kind)).or_default().add(turn.outcome);
        }
        let mut elements: Vec<_> = by_name
            .into_iter()
            .map(|((name, kind), tally)| NamedTally { name, kind, tally })
            .collect();
        elements.sort_by_key(|it| Reverse(it.tally.suggested + it.tally.missed));
        Self { conversations: *conversations, prompts: *prompts, total, elements, turns }
    }
}

impl Tally {
    fn add(&mut self, outcome: Verdict) {
        self.suggested += usize::from(outcome != Verdict::Missed);
        self.used += usize::from(outcome == Verdict::Used);
        self.missed += usize::from(outcome == Verdict::Missed);
    }
}

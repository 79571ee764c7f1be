//! The report as a few short tables.

use std::io::{self, Write};

use super::removal::Removal;
use super::report::{Activity, Report, SourceCost, TaskGroup, Unused};
use crate::base::inert;
use crate::cli::terminal::{DIM, Table, counted, say, section};
use crate::session::usage::{self, Counts, SECONDS_PER_DAY};

/// A few tables of this many rows fit on a screen.
const USUAL_ROWS: usize = 8;
/// Before this many uses, most skills are unused only because their turn has not come.
const TELLING_USES: usize = 30;
/// The table never cuts a last column of this width.
const BAR_CELLS: usize = 12;

pub fn report(report: &Report, every_row: bool) -> io::Result<()> {
    let most = if every_row { usize::MAX } else { USUAL_ROWS };
    headline(report)?;
    section("Suggested or used, in all projects", &report.elements, most, activity)?;
    section("Characters in the host's listing, before its budget", &report.sources, most, sources)?;
    section("For the same task, so one may be enough", &report.same_task, most, task_groups)?;
    // With no use on record, everything would count as never used.
    if report.total.used == 0 {
        return Ok(());
    }
    if every_row {
        section("Listed here and never used", &report.never_used, most, never_used)?;
    } else if !report.never_used.is_empty() {
        let listed: usize = report.sources.iter().map(|source| source.listed).sum();
        say(format_args!(
            "{} of these {listed} were never used; --all lists them",
            report.never_used.len()
        ))?;
    }
    section("To remove what is never used", &report.removable, most, removals)?;
    if !report.removable.is_empty() && report.total.used < TELLING_USES {
        let uses = counted(report.total.used, "use");
        say(format_args!("with only {uses} on record, it is too early to go by this"))?;
    }
    if report.removable.iter().any(|it| it.name.contains('@')) {
        say(format_args!(
            "{DIM}skillcue library add PLUGIN@MARKETPLACE keeps a disabled plugin's skills within reach{DIM:#}"
        ))?;
    }
    Ok(())
}

fn headline(report: &Report) -> io::Result<()> {
    if !report.enabled {
        say("nothing is being recorded: skillcue.toml has stats = false")?;
    }
    if report.host_uses > 0 {
        say(format_args!(
            "Claude Code has counted {} of skills by itself",
            counted(report.host_uses, "use")
        ))?;
    }
    let Some(since) = report.since else {
        return say(if report.host_uses > 0 {
            "skillcue's own log is empty"
        } else {
            "no usage has been recorded"
        });
    };
    let days = counted((usage::now().saturating_sub(since) / SECONDS_PER_DAY) as usize + 1, "day");
    let Counts { suggested, followed, unsuggested, .. } = report.total;
    let share = (100 * followed).checked_div(suggested).map(|share| format!(" ({share}%)"));
    say(format_args!("{} in {days}", counted(report.conversations, "conversation")))?;
    let suggestions = counted(suggested, "suggestion");
    say(format_args!("{suggestions}, {followed} followed{}", share.unwrap_or_default()))?;
    say(format_args!(
        "{}, {unsuggested} without a suggestion",
        counted(followed + unsuggested, "use")
    ))
}

/// A command is never wrapped, so that it can be pasted.
fn removals(rows: &[Removal]) -> io::Result<()> {
    for Removal { command, also_has, .. } in rows {
        let kinds: Vec<&str> = also_has.iter().map(|kind| kind.as_str()).collect();
        let caution = if kinds.is_empty() {
            String::new()
        } else {
            format!("  {DIM}# also has: {}{DIM:#}", kinds.join(", "))
        };
        writeln!(anstream::stdout(), "{}{caution}", inert::escaped(command))?;
    }
    Ok(())
}

fn activity(rows: &[Activity]) -> io::Result<()> {
    let mut table = Table::new(["name", "suggested", "followed", "used", ""]).align_right(1..4);
    for Activity { name, counts, .. } in rows {
        let [suggested, followed, used] =
            [counts.suggested, counts.followed, counts.used].map(|it| it.to_string());
        table.row([name, &suggested, &followed, &used, &bar(counts.used, rows[0].counts.used)]);
    }
    table.print()
}

fn task_groups(groups: &[TaskGroup]) -> io::Result<()> {
    let mut table = Table::new(["task", "used", "name"]).align_right([1]);
    for TaskGroup { task, skills } in groups {
        for (at, skill) in skills.iter().enumerate() {
            table.row([if at == 0 { task } else { "" }, &skill.used.to_string(), &skill.name]);
        }
    }
    table.print()
}

fn never_used(rows: &[Unused]) -> io::Result<()> {
    let mut table = Table::new(["name", "kind", "characters", "source"]).align_right([2]);
    for Unused { name, kind, source, listing_chars } in rows {
        table.row([name, kind.as_str(), &listing_chars.to_string(), source]);
    }
    table.print()
}

fn sources(rows: &[SourceCost]) -> io::Result<()> {
    let mut table = Table::new(["source", "listed", "used", "characters", ""]).align_right(1..4);
    for SourceCost { source, listed, used, listing_chars } in rows {
        let [listed, used, characters] = [listed, used, listing_chars].map(usize::to_string);
        table.row([
            source,
            &listed,
            &used,
            &characters,
            &bar(*listing_chars, rows[0].listing_chars),
        ]);
    }
    table.print()
}

/// To an eighth of a cell. Anything above nothing shows.
fn bar(value: usize, largest: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (value * BAR_CELLS * PARTS.len()).div_ceil(largest.max(1));
    "█".repeat(eighths / PARTS.len()) + PARTS[eighths % PARTS.len()]
}

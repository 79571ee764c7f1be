//! The report as three short tables.

use std::io;

use super::SECONDS_PER_DAY;
use super::report::{Activity, Report, SourceCost, Unused};
use crate::cli::terminal::{BOLD, DIM, Table, counted, say};
use crate::session::usage::{self, Counts};

/// Three tables of this many rows fit on a screen.
const USUAL_ROWS: usize = 10;
/// The table never cuts a last column of this width.
const BAR_CELLS: usize = 12;

pub fn report(report: &Report, every_row: bool) -> io::Result<()> {
    let most = if every_row { usize::MAX } else { USUAL_ROWS };
    headline(report)?;
    section("Suggested or used, in all projects", &report.elements, most, activity)?;
    // With nothing recorded, everything would count as never used.
    if report.since.is_some() {
        section("Listed here and never used", &report.never_used, most, never_used)?;
    }
    section("Characters in the host's listing, before its budget", &report.sources, most, sources)
}

fn headline(report: &Report) -> io::Result<()> {
    if !report.enabled {
        say("nothing is being recorded: skillcue.toml has stats = false")?;
    }
    let Some(since) = report.since else { return say("no usage has been recorded") };
    let days = counted((usage::now().saturating_sub(since) / SECONDS_PER_DAY) as usize + 1, "day");
    let Counts { suggested, followed, unsuggested, used, .. } = report.total;
    let share = (100 * followed).checked_div(suggested).map(|share| format!(" ({share}%)"));
    say(format_args!("{} in {days}", counted(report.conversations, "conversation")))?;
    let suggestions = counted(suggested, "suggestion");
    say(format_args!("{suggestions}, {followed} followed{}", share.unwrap_or_default()))?;
    say(format_args!("{}, {unsuggested} without a suggestion", counted(used, "use")))
}

fn section<T>(
    title: &str,
    rows: &[T],
    most: usize,
    print: fn(&[T]) -> io::Result<()>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let (shown, rest) = rows.split_at(most.min(rows.len()));
    say(format_args!("\n{BOLD}{title}{BOLD:#}"))?;
    print(shown)?;
    if !rest.is_empty() {
        say(format_args!("{DIM}and {} more; --all shows them{DIM:#}", rest.len()))?;
    }
    Ok(())
}

fn activity(rows: &[Activity]) -> io::Result<()> {
    let headings = ["name", "kind", "suggested", "followed", "unsuggested", "used", ""];
    let mut table = Table::new(headings).align_right(2..6);
    for Activity { name, kind, counts } in rows {
        let [suggested, followed, unsuggested, used] =
            [counts.suggested, counts.followed, counts.unsuggested, counts.used]
                .map(|it| it.to_string());
        let bar = bar(counts.used, rows[0].counts.used);
        table.row([name, kind.as_str(), &suggested, &followed, &unsuggested, &used, &bar]);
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

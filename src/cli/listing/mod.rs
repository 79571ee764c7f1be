//! `skillcue listing`, and what `install` and `doctor` say about the listings.

mod report;

use std::cmp::Reverse;
use std::io;

use clap::Args;

use super::terminal::{self, BOLD, PLAIN, Table, ago, say, section};
use super::{BadInput, Globals, Outcome};
use crate::base::{inert, name};
use crate::host::{Environment, Host};
use crate::session::LastListing;
use crate::settings::ListingMode;
pub(super) use report::Report;
use report::Share;

/// With dozens of plugins, this many of them keep the report to about a screen.
const USUAL_ROWS: usize = 5;

/// Show what Claude Code's list of skills costs, and what it drops
///
/// Claude Code tells the model of every skill and agent at the start of each conversation. Past a
/// budget it drops skills' descriptions. The setting `listing` in skillcue.toml says what skillcue
/// does about that: "fit", "lean" or "off".
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue listing\n  skillcue listing --json")]
pub struct Listing {
    /// Show every plugin, however many there are
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Listing {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let environment = globals.environment()?;
        if environment.host != Host::Claude {
            let product = environment.host.adapter().product();
            return Err(BadInput(format!(
                "skillcue can change only Claude Code's listings, not {product}'s"
            ))
            .into());
        }
        let report = Report::new(&environment, &globals.index()?)?;
        if self.json {
            terminal::print_json(&report)?;
        } else if report.sources.is_empty() {
            say("no skill or agent is installed here, so the listings hold only the host's own")?;
        } else {
            print(&report, &environment, if self.all { usize::MAX } else { USUAL_ROWS })?;
        }
        Ok(Outcome::Fine)
    }
}

fn print(report: &Report, environment: &Environment, most: usize) -> io::Result<()> {
    print_modes(report)?;
    section("In the host's own listings, the costliest first", &report.sources, most, sources)?;
    let mut bare: Vec<_> = report.sources.iter().filter(|it| !it.name_only.is_empty()).collect();
    bare.sort_by_key(|share| Reverse(share.name_only.len()));
    section("Bare there: a name with no description", &bare, most, bare_names)?;
    print_notes(report, environment)
}

fn sources(shares: &[Share]) -> io::Result<()> {
    let headings = ["source", "skills", "bare", "agents", "chars", "tokens"];
    let mut table = Table::new(headings).align_right(1..6);
    for share in shares {
        let numbers =
            [share.skills, share.name_only.len(), share.agents, share.chars, share.tokens];
        let [skills, bare, agents, chars, tokens] = &numbers.map(|number| number.to_string());
        table.row([&share.source, skills, bare, agents, chars, tokens]);
    }
    table.print()
}

fn bare_names(shares: &[&Share]) -> io::Result<()> {
    for Share { source, name_only, .. } in shares {
        let is_plugin = |full: &str| name::prefix(full) == Some(source);
        let short =
            name_only.iter().map(|it| if is_plugin(it) { name::without_prefix(it) } else { it });
        say(inert::escaped(&format!("{source}: {}", Vec::from_iter(short).join(", "))))?;
    }
    Ok(())
}

fn print_modes(report: &Report) -> io::Result<()> {
    let headings = ["listing", "mode", "described", "bare", "chars", "tokens"];
    let mut table = Table::new(headings).align_right(2..6);
    let modes = [(ListingMode::Off, "off"), (ListingMode::Fit, "fit"), (ListingMode::Lean, "lean")];
    for (listing, sizes) in [("skills", &report.skills), ("agents", &report.agents)] {
        for (mode, word) in modes.into_iter().filter(|_| sizes.host.chars > 0) {
            let size = sizes.size(mode);
            let numbers = [size.described, size.name_only, size.chars, size.tokens];
            let [described, bare, chars, tokens] = &numbers.map(|number| number.to_string());
            let (style, mark) = if mode == report.mode { (BOLD, " (set)") } else { (PLAIN, "") };
            table.styled_row(
                style,
                [listing, &format!("{word}{mark}"), described, bare, chars, tokens],
            );
        }
    }
    table.print()
}

fn print_notes(report: &Report, environment: &Environment) -> io::Result<()> {
    say(format_args!(
        "\nthese are estimates, for a budget of {} characters, of which the host's own skills take \
         about {}; a model with a context of under a million tokens has a smaller budget",
        report.budget_chars, report.bundled_chars
    ))?;
    say(last_run(environment)
        .unwrap_or("the mod has not run yet, so the mode has had no effect".into()))
}

/// When the mod last ran, in any project, and what came of it.
pub(super) fn last_run(environment: &Environment) -> Option<String> {
    let (LastListing { host_chars, chars, .. }, age) = LastListing::read(environment)?;
    let result = match chars == host_chars {
        true => format!("kept the host's {host_chars} characters of skills"),
        false => format!("made {chars} characters of the host's {host_chars}"),
    };
    Some(format!("the mod last ran {}, and {result}", ago(age)))
}

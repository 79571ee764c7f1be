//! `skillcue listing`, and what `install` and `doctor` say about the listings.

mod report;

use std::io;

use clap::Args;

use super::terminal::{self, BOLD, PLAIN, Table, ago, say};
use super::{BadInput, Globals, Outcome};
use crate::base::{inert, name};
use crate::host::{Environment, Host};
use crate::session::LastListing;
use crate::settings::ListingMode;
pub(super) use report::Report;

/// Show what the host's lists of skills and agents cost and lose
///
/// Claude Code tells the model of every skill and agent at the start of each conversation. Past a
/// budget it drops skills' descriptions. The setting `listing` in skillcue.toml says what skillcue
/// does about that: "fit", "lean" or "off".
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue listing\n  skillcue listing --json")]
pub struct Listing {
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
            print_sources(&report)?;
            print_bare_names(&report)?;
            print_modes(&report)?;
            print_notes(&report, &environment)?;
        }
        Ok(Outcome::Fine)
    }
}

fn print_sources(report: &Report) -> io::Result<()> {
    let headings = ["source", "skills", "bare", "agents", "chars", "tokens"];
    let mut table = Table::new(headings).align_right(1..6);
    for share in &report.sources {
        let numbers =
            [share.skills, share.name_only.len(), share.agents, share.chars, share.tokens];
        let [skills, bare, agents, chars, tokens] = &numbers.map(|number| number.to_string());
        table.row([&share.source, skills, bare, agents, chars, tokens]);
    }
    table.print()
}

fn print_bare_names(report: &Report) -> io::Result<()> {
    let bare: Vec<_> = report.sources.iter().filter(|it| !it.name_only.is_empty()).collect();
    if !bare.is_empty() {
        say("\nthe host leaves these as bare names:")?;
    }
    for share in bare {
        let is_plugin = |full: &str| name::prefix(full) == Some(&share.source);
        let short = share
            .name_only
            .iter()
            .map(|it| if is_plugin(it) { name::without_prefix(it) } else { it });
        let line = format!("{}: {}", share.source, short.collect::<Vec<_>>().join(", "));
        say(format_args!("  {}", inert::escaped(&line)))?;
    }
    Ok(())
}

fn print_modes(report: &Report) -> io::Result<()> {
    say("")?;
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

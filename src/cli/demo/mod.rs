mod sample;

use std::io;

use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use super::terminal::{self, BOLD, DIM, GOOD, paragraph};
use super::{Outcome, input};
use crate::base::inert;
use sample::{AGENTS, SKILLS, Sample};

/// One conversation: a skill, a toolbox hook, a skill that only the user can run, and silence.
const PROMPTS: [&str; 4] = [
    "why does this alembic migration fail with multiple heads?",
    "let people log in with OAuth",
    "ship the release: bump the version and publish to PyPI",
    "thanks, that looks right",
];
/// Enough of a prompt to recognise it.
const MAX_PROMPT_CHARS: usize = 200;

/// Show the hook at work on a small sample project
///
/// The project is written to a temporary folder. Nothing of yours is read or changed.
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue demo \"this postgres query is slow, which index would help?\""
)]
pub struct Demo {
    /// A prompt to send in place of the samples, or - to read it from stdin
    prompt: Option<String>,
    /// Print the events and the hook's replies as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Exchange {
    event: Value,
    reply: Value,
}

impl Demo {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let prompts = match self.prompt {
            Some(given) => vec![input::prompt(given)?],
            None => PROMPTS.map(String::from).into(),
        };
        let start = json!({"hook_event_name": "SessionStart", "source": "startup"});
        let submit = |prompt| json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt});
        let sample = Sample::create()?;
        let exchanges = (std::iter::once(start).chain(prompts.into_iter().map(submit)))
            .map(|event| Ok(Exchange { reply: sample.send(event.clone())?, event }))
            .collect::<anyhow::Result<Vec<_>>>()?;
        if self.json {
            terminal::print_json(&exchanges)?
        } else {
            print(&exchanges)?
        }
        Ok(Outcome::Fine)
    }
}

fn print(exchanges: &[Exchange]) -> io::Result<()> {
    paragraph("A sample Python project, and what skillcue tells the model in it.")?;
    paragraph(format_args!("{DIM}skills: {}{DIM:#}", SKILLS.map(|(name, _)| name).join(", ")))?;
    paragraph(format_args!("{DIM}agents: {}{DIM:#}", AGENTS.map(|(name, _)| name).join(", ")))?;
    for Exchange { event, reply } in exchanges {
        let quoted = |prompt| format!("> {}", inert::line(prompt, MAX_PROMPT_CHARS));
        let heading = event["prompt"].as_str().map_or("A conversation starts".into(), quoted);
        paragraph(format_args!("\n{BOLD}{heading}{BOLD:#}"))?;
        let context = reply["hookSpecificOutput"]["additionalContext"].as_str();
        let (style, text) = context.map_or((DIM, "(nothing)"), |text| (GOOD, text));
        text.lines().try_for_each(|line| paragraph(format_args!("  {style}{line}{style:#}")))?;
    }
    paragraph("\nTo use it with your own skills in Claude Code: skillcue install")
}

mod sample;

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use super::terminal::{self, BOLD, DIM, GOOD};
use super::{Outcome, prompt};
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
            Some(given) => vec![prompt::read(given)?],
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
    let mut out = anstream::stdout().lock();
    let opening = "A sample Python project, and what the hook adds to the model's context in it.";
    writeln!(out, "{}", terminal::wrapped(opening, 0))?;
    let listed = |names: &[&str]| terminal::wrapped(&names.join(", "), "skills: ".len());
    writeln!(out, "{DIM}skills: {}{DIM:#}", listed(&SKILLS.map(|(name, _)| name)))?;
    writeln!(out, "{DIM}agents: {}{DIM:#}", listed(&AGENTS.map(|(name, _)| name)))?;
    for Exchange { event, reply } in exchanges {
        let name = event["hook_event_name"].as_str().unwrap_or_default();
        let quoted = |prompt| format!("  > {}", inert::line(prompt, MAX_PROMPT_CHARS));
        let prompt = event["prompt"].as_str().map(quoted).unwrap_or_default();
        terminal::say(format_args!("\n{BOLD}{name}{BOLD:#}{prompt}"))?;
        match reply["hookSpecificOutput"]["additionalContext"].as_str() {
            Some(text) => {
                let mut lines = text.lines().map(|line| terminal::wrapped(line, 2));
                lines.try_for_each(|line| writeln!(out, "  {GOOD}{line}{GOOD:#}"))?
            }
            None => writeln!(out, "  {DIM}(nothing){DIM:#}")?,
        }
    }
    terminal::say("\nTo use it with your own skills in Claude Code: skillcue install")
}

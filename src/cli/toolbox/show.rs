//! `skillcue toolbox` without a further command.

use std::io::Write;

use clap::Args;

use super::request::Request;
use crate::cli::{BadInput, Globals, Outcome, terminal};
use crate::toolbox::format::TechStack;
use crate::toolbox::report::{self, Query, Stage};
use crate::toolbox::{Installed, Resolution};

#[derive(Args)]
pub struct Show {
    /// Only what this stage uses
    #[arg(long, ignore_case = true)]
    stage: Option<Stage>,
    /// Use this stack, whatever .agents.yml says; may be repeated
    #[arg(long, global = true)]
    stack: Vec<String>,
    /// Mark the research hooks that this task triggers, and give its agent route
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    task: Option<String>,
    /// Name the file and line behind each value
    #[arg(long)]
    explain: bool,
    /// Wait for a request on stdin, with the lines Stage:, Tech Stack:, Task Title: and Task
    /// Description:
    #[arg(value_name = "-", value_parser = ["-"], hide_possible_values = true)]
    stdin: Option<String>,
}

impl Show {
    pub fn run(self, globals: &Globals, json: bool) -> anyhow::Result<Outcome> {
        let request = if self.stdin.is_some() {
            Request::read()?
        } else if self.stage.is_none() && self.task.is_none() {
            Request::read_if_piped()?
        } else {
            Request::default()
        };
        let stack = if self.stack.is_empty() { request.stack } else { TechStack::new(self.stack) };
        let query = Query {
            stage: self.stage.or(request.stage),
            task: self.task.or(request.task),
            explain: self.explain,
        };
        let environment = globals.environment()?;
        let survey = environment.survey();
        let mut resolution =
            super::valid(Resolution::new(&environment, &survey.plugins, &stack.0))?;
        let elements = globals.index()?.elements()?;
        let installed = Installed::new(&elements, &survey.bundled);
        resolution.fill_roles(&installed);
        let report = report::report(&resolution, &installed, &query);
        if json {
            terminal::print_json(&report)?;
        } else {
            let yaml = terminal::yaml(&serde_json::to_value(&report)?)?;
            write!(anstream::stdout(), "## Toolbox Configuration\n\n{yaml}")?;
        }
        Ok(Outcome::Fine)
    }

    /// The one option that also goes with a further command.
    pub fn into_stack_only(self) -> Result<Vec<String>, BadInput> {
        if self.stage.is_some() || self.task.is_some() || self.explain {
            let message = "--stage, --task and --explain do not go with a further command";
            return Err(BadInput(message.to_owned()));
        }
        Ok(TechStack::new(self.stack).0)
    }
}

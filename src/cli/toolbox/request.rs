//! The request that an orchestrator would send to a resolver agent.

use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;

use crate::base::inert;
use crate::base::spelling::same_key;
use crate::cli::{BadInput, input, terminal};
use crate::toolbox::format::TechStack;
use crate::toolbox::report::Stage;

/// How long an open, silent stdin is given to begin. `-` waits without limit.
const PATIENCE: Duration = Duration::from_secs(3);
const MAX_BYTES: u64 = 16 << 20;
/// Enough of a wrong value to recognise it.
const MAX_QUOTED_CHARS: usize = 40;
const FIELDS: [&str; 4] = ["Stage", "Tech Stack", "Task Title", "Task Description"];

#[derive(Default)]
pub struct Request {
    pub stage: Option<Stage>,
    pub stack: TechStack,
    pub task: Option<String>,
}

impl Request {
    pub fn read() -> anyhow::Result<Self> {
        Ok(Self::parse(&input::stdin("request", MAX_BYTES)?)?)
    }

    /// A script often passes on a stdin that nobody writes to, and that must not hang the command.
    /// Nothing tells such a stdin from a slow one, so giving up on it is never silent.
    pub fn read_if_piped() -> anyhow::Result<Self> {
        if io::stdin().is_terminal() {
            return Ok(Self::default());
        }
        let (sender, begun) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok()))?;
        if begun.recv_timeout(PATIENCE).is_ok() {
            return Self::read();
        }
        terminal::warn("no request came on stdin, so none is used; pass - to wait for one")?;
        Ok(Self::default())
    }

    /// A field runs until the next one. Each counts once, so a description may quote a request.
    fn parse(text: &str) -> Result<Self, BadInput> {
        let mut values: [Option<String>; 4] = Default::default();
        let mut current = None;
        for line in text.lines() {
            let (key, rest) = line.split_once(':').unwrap_or_default();
            let field = FIELDS.iter().position(|field| same_key(field, key));
            if let Some(field) = field.filter(|&field| values[field].is_none()) {
                values[field] = Some(rest.trim_start().to_owned());
                current = Some(field);
            } else if let Some(value) = current.and_then(|field| values[field].as_mut()) {
                value.extend(["\n", line]);
            }
        }
        if current.is_none() && !text.trim().is_empty() {
            let fields = FIELDS.join(":, ");
            return Err(BadInput(format!("stdin is not a request: no line begins with {fields}:")));
        }
        let [stage, stack, title, description] = values;
        let task: Vec<_> = [title, description].into_iter().flatten().collect();
        Ok(Self {
            stage: parse_stage(&stage.unwrap_or_default())?,
            stack: parse_stack(&stack.unwrap_or_default()),
            task: (!task.is_empty()).then(|| task.join("\n")),
        })
    }
}

fn parse_stage(text: &str) -> Result<Option<Stage>, BadInput> {
    let name = text.lines().next().unwrap_or_default().trim().trim_matches(['"', '\'']);
    let unknown = |_| {
        let name = inert::line(name, MAX_QUOTED_CHARS);
        BadInput(format!("stdin: the stage {name} is not blueprint, build-task or quality-gate"))
    };
    (!name.is_empty()).then(|| Stage::from_str(name, true).map_err(unknown)).transpose()
}

/// `rails`, `rails, react`, `[rails, react]`, or a list on the lines below.
fn parse_stack(text: &str) -> TechStack {
    let mut lines = text.lines().map(str::trim);
    let first = lines.next();
    let items = lines.map_while(|line| line.strip_prefix('-'));
    TechStack::new(first.into_iter().chain(items).map(|it| it.replace(['[', ']', '"', '\''], "")))
}

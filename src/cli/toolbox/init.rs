//! `skillcue toolbox init`

use std::fs::File;
use std::io::{ErrorKind, Write};

use anyhow::{Context, bail};
use serde_json::json;

use crate::cli::{Outcome, terminal};
use crate::host::Environment;
use crate::tech::stack;
use crate::toolbox;

const TEMPLATE: &str = include_str!("template.yml");

pub fn run(environment: &Environment, given: Vec<String>, json: bool) -> anyhow::Result<Outcome> {
    let detected = || stack::detect(&environment.project, &mut Vec::new()).names();
    let mut stack = if given.is_empty() { detected() } else { given };
    if stack.is_empty() {
        stack.push("generic".to_owned());
    }
    let names = terminal::inline_yaml(&json!(stack))?;
    let path = toolbox::config_path(&environment.project);
    // This also refuses a link, even one that leads nowhere.
    let mut file = match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is left as it is", path.display())
        }
        other => other.with_context(|| format!("cannot create {}", path.display()))?,
    };
    let text = TEMPLATE.replace("[generic]", &names);
    file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
    if json {
        terminal::print_json(&json!({"path": path.display().to_string(), "tech_stack": stack}))?;
    } else {
        writeln!(anstream::stdout(), "wrote {} for the stack {names}", path.display())?;
    }
    Ok(Outcome::Fine)
}

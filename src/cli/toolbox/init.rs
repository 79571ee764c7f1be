//! `skillcue toolbox init`

use std::io::Write;

use anyhow::bail;
use serde_json::json;

use crate::base::files::{self, Change};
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
    files::edit(&path, &environment.boundary(), |_| {
        // This also refuses a link, even one that leads nowhere.
        if path.symlink_metadata().is_ok() {
            bail!("{} already exists, and is left as it is", path.display());
        }
        Ok(Change::Write(TEMPLATE.replace("[generic]", &names)))
    })?;
    if json {
        terminal::print_json(&json!({"path": path.display().to_string(), "tech_stack": stack}))?;
    } else {
        writeln!(anstream::stdout(), "wrote {} for the stack {names}", path.display())?;
    }
    Ok(Outcome::Fine)
}

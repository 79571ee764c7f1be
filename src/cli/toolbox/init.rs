//! `skillcue toolbox init`

use anyhow::bail;
use serde_json::json;

use crate::base::files::{self, Change};
use crate::cli::{Globals, Outcome, terminal};
use crate::tech::stack;
use crate::toolbox::{self, Installed, Resolution};

const TEMPLATE: &str = include_str!("template.yml");

const CHOICES: &str = "# Chosen from what is installed here. Delete a key to have it chosen anew.";

pub fn run(globals: &Globals, given: Vec<String>, json: bool) -> anyhow::Result<Outcome> {
    let environment = &globals.environment()?;
    let detected = || stack::detect(&environment.project, &mut Vec::new()).names();
    let mut stack = if given.is_empty() { detected() } else { given };
    let (survey, elements) = (environment.survey(), globals.index()?.elements()?);
    let mut resolution = Resolution::new(environment, &survey.plugins, &stack);
    resolution.fill_roles(&Installed::new(&elements, &survey.bundled));
    let choices = resolution.choices();
    if stack.is_empty() {
        stack.push("generic".to_owned());
    }
    let names = terminal::inline_yaml(&json!(stack))?;
    let path = toolbox::config_path(&environment.project);
    let mut text = TEMPLATE.replace("[generic]", &names);
    if choices != json!({}) {
        let yaml = terminal::yaml(&json!({"toolbox": choices}))?;
        text = text.replacen(
            "# Hooks are added",
            &format!(
                "{CHOICES}\n{yaml}\n# An example of all that the section takes.\n# Hooks are added"
            ),
            1,
        );
    }
    files::edit(&path, &environment.boundary(), |_| {
        // This also refuses a link, even one that leads nowhere.
        if path.symlink_metadata().is_ok() {
            bail!("{} already exists, and is left as it is", path.display());
        }
        Ok(Change::Write(text.clone()))
    })?;
    if json {
        terminal::print_json(
            &json!({"path": path.display().to_string(), "tech_stack": stack, "chosen": choices}),
        )?;
    } else {
        terminal::say(format_args!("wrote {} for the stack {names}", path.display()))?;
    }
    Ok(Outcome::Fine)
}

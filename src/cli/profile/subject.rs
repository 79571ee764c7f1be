//! From the arguments of `candidates` and `draft` to an agent, its brief and its project.

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::descriptor::Descriptor;
use super::{bad_input, warn};
use crate::base::files::read_text;
use crate::base::name;
use crate::catalog::Kind;
use crate::cli::terminal::did_you_mean;
use crate::cli::{Globals, input};
use crate::host::Environment;
use crate::index::{Index, Inventory, Item};
use crate::tech::stack::Stack;
use crate::tools::profile::{Agent, Brief, Search};

/// For a descriptor or a requirements document. A book has about half of this.
const MAX_INPUT_BYTES: u64 = 1_000_000;

pub struct Subject {
    /// Absent for a descriptor.
    pub agent: Option<Agent>,
    pub brief: Brief,
    pub stack: Stack,
    pub environment: Environment,
    pub inventory: Inventory,
    index: Index,
}

impl Subject {
    pub fn find(given: &Path, requirements: &[PathBuf], globals: &Globals) -> anyhow::Result<Self> {
        let descriptor = descriptor(given)?;
        let mut globals = globals.clone();
        match descriptor
            .as_ref()
            .and_then(|it| it.cwd.clone())
            .filter(|it| !it.as_os_str().is_empty())
        {
            Some(cwd) if cwd.is_dir() => _ = globals.project.get_or_insert(cwd),
            Some(cwd) => warn(&format!(
                "the descriptor's cwd {} is not a folder, and is ignored",
                cwd.display()
            ))?,
            None => {}
        }
        let (environment, index) = (globals.environment()?, globals.index()?);
        let inventory = Inventory::installed(&index)?;
        let (agent, mut brief) = match descriptor {
            Some(descriptor) => (None, descriptor.into_brief()),
            None => {
                let agent = Agent::read(&agent_file(given, &inventory)?).map_err(bad_input)?;
                let brief = Brief::of(&agent);
                (Some(agent), brief)
            }
        };
        for path in requirements {
            let text = read_text(path, MAX_INPUT_BYTES).map_err(bad_input)?;
            if text.contains('\0') || text.starts_with("%PDF") {
                bail!(bad_input(format!(
                    "{}: not a text file; export it as Markdown or plain text",
                    path.display()
                )));
            }
            brief.requirements.extend(["\n", &text]);
        }
        let stack = brief.stack(&Stack::of_project(&environment.project, index.stack()));
        Ok(Self { agent, brief, stack, environment, inventory, index })
    }

    pub fn search(&self) -> Search<'_> {
        let Self { index, inventory, brief, stack, .. } = self;
        Search { index, inventory, brief, stack }
    }
}

/// `-` is stdin. A file is a descriptor by its extension, or else by its first character.
fn descriptor(given: &Path) -> anyhow::Result<Option<Descriptor>> {
    let has_extension =
        |wanted| given.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let text = if given == Path::new("-") || given == Path::new("/dev/stdin") {
        input::stdin("descriptor", MAX_INPUT_BYTES)?
    } else if has_extension("json") {
        read_text(given, MAX_INPUT_BYTES).map_err(bad_input)?
    } else {
        match read_text(given, MAX_INPUT_BYTES) {
            Ok(text) if !has_extension("md") && text.trim_start().starts_with(['{', '[']) => text,
            _ => return Ok(None),
        }
    };
    let fault = |cause: &dyn std::fmt::Display| {
        bad_input(format!("{}: not a descriptor: {cause}", given.display()))
    };
    if text.trim_start().starts_with("```") {
        return Err(fault(&"remove the Markdown fence"));
    }
    let descriptor: Descriptor = serde_json::from_str(&text).map_err(|error| fault(&error))?;
    if descriptor.name.trim().is_empty() {
        return Err(fault(&"the name is blank"));
    }
    for key in descriptor.unknown.keys() {
        warn(&format!("{}: unknown key {key}", given.display()))?;
    }
    Ok(Some(descriptor))
}

pub fn agent_file(given: &Path, inventory: &Inventory) -> anyhow::Result<PathBuf> {
    let name = given.to_string_lossy();
    let agents = || inventory.of_kind(Kind::Agent);
    let is_path = name.contains(['/', '\\']) || name.to_lowercase().ends_with(".md");
    let installed = inventory.find(Kind::Agent, &name).or_else(|| {
        agents().find(|it| !is_path && name::agent_key(it.name()) == name::agent_key(&name))
    });
    match installed {
        Some(item) => Ok(item.element.path.clone()),
        None if is_path || given.is_file() => Ok(given.to_owned()),
        None => bail!(bad_input(format!(
            "no agent or file is called {name}{}",
            did_you_mean(&name, agents().map(Item::name))
        ))),
    }
}

//! `skillcue toolbox lock`

use serde_json::{Value, json};

use crate::base::inert;
use crate::cli::terminal::{self, DIM, WARNING, counted, say, shown};
use crate::cli::{BadInput, Outcome};
use crate::host::Environment;
use crate::index::known_projects;
use crate::toolbox::shared::{self, Consent, LockError, Locked, Pin};

pub fn run(environment: &Environment, json: bool) -> anyhow::Result<Outcome> {
    let Locked { path, pins, is_changed } =
        shared::lock(environment, Consent::Give).map_err(|error| {
            let message = inert::escaped(&error.to_string());
            match error {
                LockError::Invalid(_) => BadInput(message).into(),
                LockError::Failed(_) => anyhow::Error::msg(message),
            }
        })?;
    let path = path.strip_prefix(&environment.project).unwrap_or(&path).display().to_string();
    if json {
        let bases: Vec<_> = pins.iter().map(base).collect();
        terminal::print_json(&json!({"path": path, "changed": is_changed, "bases": bases}))?;
        return Ok(Outcome::Fine);
    }
    for pin in &pins {
        say(inert::escaped(&pin.source))?;
        if let Some(commit) = &pin.commit {
            say(format_args!("  {DIM}commit {commit}{DIM:#}"))?;
        }
        say(format_args!("  {DIM}sha256 {}{DIM:#}", pin.sha256))?;
    }
    match (is_changed, pins.len()) {
        (false, 0) => say("nothing to lock: the project extends no base")?,
        (false, _) => say(format_args!("{path} is up to date"))?,
        (true, count) => {
            say(format_args!("locked {} in {path}; commit it", counted(count, "base")))?
        }
    }
    Ok(Outcome::Fine)
}

/// A project that fails does not stop the others. One that extends nothing is passed over.
pub fn run_everywhere(environment: &Environment, json: bool) -> anyhow::Result<Outcome> {
    let (mut rows, mut outcome) = (Vec::<Value>::new(), Outcome::Fine);
    let mut done = Vec::new();
    for project in known_projects(environment) {
        let folder = &project.environment.project;
        // Sessions in a repository's subfolders share its lock file.
        let lock_path = shared::lock_path(&project.environment);
        if done.contains(&lock_path) {
            continue;
        }
        done.push(lock_path);
        let (row, line) = match shared::lock(&project.environment, Consent::AsBefore) {
            Ok(Locked { pins, is_changed: false, .. }) if pins.is_empty() => continue,
            Ok(Locked { path, pins, is_changed }) => {
                let bases: Vec<_> = pins.iter().map(base).collect();
                let state = if is_changed { "changed; commit it" } else { "is up to date" };
                (
                    json!({"project": folder.to_string_lossy(), "path": path.to_string_lossy(), "changed": is_changed, "bases": bases}),
                    format!("{} {state}", shown(&path)),
                )
            }
            Err(error) => {
                outcome = Outcome::Problems;
                let cause = inert::escaped(&error.to_string());
                (
                    json!({"project": folder.to_string_lossy(), "error": error.to_string()}),
                    format!("{WARNING}{} failed:{WARNING:#} {cause}", shown(folder)),
                )
            }
        };
        rows.push(row);
        if !json {
            say(line)?;
        }
    }
    if json {
        terminal::print_json(&rows)?;
    } else if rows.is_empty() {
        say("nothing to lock: no known project extends a base")?;
    }
    Ok(outcome)
}

fn base(pin: &Pin) -> Value {
    json!({"source": pin.source, "commit": pin.commit, "sha256": pin.sha256})
}

//! `skillcue toolbox lock`

use std::io::Write;

use serde_json::json;

use crate::base::inert;
use crate::cli::terminal::{self, DIM, counted};
use crate::cli::{BadInput, Outcome};
use crate::host::Environment;
use crate::toolbox::shared::{self, LockError, Locked, Pin};

pub fn run(environment: &Environment, json: bool) -> anyhow::Result<Outcome> {
    let Locked { path, pins, is_changed } = shared::lock(environment).map_err(|error| {
        let message = inert::escaped(&error.to_string());
        match error {
            LockError::Invalid(_) => BadInput(message).into(),
            LockError::Failed(_) => anyhow::Error::msg(message),
        }
    })?;
    let path = path.strip_prefix(&environment.project).unwrap_or(&path).display().to_string();
    if json {
        let base =
            |pin: &Pin| json!({"source": pin.source, "commit": pin.commit, "sha256": pin.sha256});
        let bases: Vec<_> = pins.iter().map(base).collect();
        terminal::print_json(&json!({"path": path, "changed": is_changed, "bases": bases}))?;
        return Ok(Outcome::Fine);
    }
    let mut out = anstream::stdout().lock();
    for pin in &pins {
        writeln!(out, "{}", inert::escaped(&pin.source))?;
        if let Some(commit) = &pin.commit {
            writeln!(out, "  {DIM}commit {commit}{DIM:#}")?;
        }
        writeln!(out, "  {DIM}sha256 {}{DIM:#}", pin.sha256)?;
    }
    match (is_changed, pins.len()) {
        (false, 0) => writeln!(out, "nothing to lock: the project extends no base")?,
        (false, _) => writeln!(out, "{path} is up to date")?,
        (true, count) => writeln!(out, "locked {} in {path}; commit it", counted(count, "base"))?,
    }
    Ok(Outcome::Fine)
}

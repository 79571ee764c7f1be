//! The one file that `install` gives opencode. The host's own configuration is never edited.

use std::path::PathBuf;

use serde_json::Value;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Change, MAX_JSON_BYTES, read_optional_text};
use crate::host::{Edit, Environment, Handler, Scope, Setup, Wiring};

const TEMPLATE: &str = include_str!("plugin.js");
/// How every release's plugin starts.
const SIGNATURE: &str = "// Written by skillcue.";
const PROGRAM_LINE: &str = "const PROGRAM = ";
const EVENTS: [&str; 2] = ["chat.message", "tool.execute.after"];

pub fn path(environment: &Environment, scope: Scope) -> PathBuf {
    match scope {
        Scope::User => environment.host_dir.join("plugins/skillcue.js"),
        _ => environment.project.join(".opencode/plugins/skillcue.js"),
    }
}

pub fn install(path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
    let line = |program: &str| format!("{PROGRAM_LINE}{};", Value::from(program));
    let text = TEMPLATE.replace("\r\n", "\n").replacen(&line("skillcue"), &line(setup.program), 1);
    let edit = Edit::plan(setup.environment, path, move |path, old| {
        if !is_ours(old.as_str()) && !old.as_str().trim().is_empty() {
            return Err(Diagnostic::new(path, "skillcue did not write this file; move it away"));
        }
        Ok(Change::Write(text.clone()))
    });
    Ok(edit?.for_events(EVENTS.into()))
}

pub fn uninstall(path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
    Edit::plan(setup.environment, path, |_, old| {
        Ok(if is_ours(old.as_str()) { Change::Remove } else { Change::None })
    })
}

pub fn wiring(environment: &Environment) -> Wiring {
    let files = Scope::SHARED.map(|scope| (scope, path(environment, scope)));
    Wiring::of_files(EVENTS.into(), files, |path| {
        let text = read_optional_text(path, MAX_JSON_BYTES)?.filter(|text| is_ours(text));
        let program = text.as_deref().and_then(program);
        let handler =
            |event: &str| Some(Handler { event: event.into(), program: program.clone()? });
        Ok(EVENTS.into_iter().filter_map(handler).collect())
    })
}

fn is_ours(text: &str) -> bool {
    text.trim_start().starts_with(SIGNATURE)
}

fn program(text: &str) -> Option<String> {
    let literal = text.lines().find_map(|line| line.strip_prefix(PROGRAM_LINE))?;
    serde_json::from_str(literal.trim_end().trim_end_matches(';')).ok()
}

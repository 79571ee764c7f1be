//! The one file that `install` gives Copilot CLI, which runs every file in a folder of hooks.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{SKILL_TOOL, TOOL_EVENT, WIRE};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Change, Text};
use crate::base::json::{self, Syntax};
use crate::base::paths;
use crate::host::hook_table::Registration;
use crate::host::scanner::Scanner;
use crate::host::{Edit, Environment, Handler, Scope, Setup, Wiring};

const ARGUMENTS: [&str; 3] = ["hook", "--host", "copilot"];
const REGISTRATIONS: [Registration; 3] = [
    Registration { event: "SessionStart", matcher: None, timeout_seconds: 60 },
    Registration { event: WIRE.prompt, matcher: None, timeout_seconds: 5 },
    Registration { event: TOOL_EVENT, matcher: Some(SKILL_TOOL), timeout_seconds: 5 },
];

/// The host takes a project's hooks from the repository's root, wherever it is launched.
pub fn path(environment: &Environment, scope: Scope) -> PathBuf {
    let project = &environment.project;
    match scope {
        Scope::User => environment.host_dir.join("hooks/skillcue.json"),
        _ => paths::git_root(project).unwrap_or(project).join(".github/hooks/skillcue.json"),
    }
}

pub fn install(path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
    let mut file = json!({"version": 1, "hooks": {}});
    for Registration { event, matcher, timeout_seconds } in REGISTRATIONS {
        // With `exec` the host runs no shell, so any path is safe as it is.
        let mut hook = json!({"type": "command", "exec": setup.program, "args": ARGUMENTS});
        hook["timeoutSec"] = timeout_seconds.into();
        if let Some(matcher) = matcher {
            hook["matcher"] = matcher.into();
        }
        file["hooks"][event] = json!([hook]);
    }
    let edit = Edit::plan(setup.environment, path, move |path, old| {
        let is_current = parse_ours(path, old)? == file;
        Ok(if is_current { Change::None } else { Change::Write(format!("{file:#}\n")) })
    });
    Ok(edit?.for_events(events()))
}

pub fn uninstall(path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
    Edit::plan(setup.environment, path, |path, old| {
        Ok(if parse_ours(path, old)?.is_null() { Change::None } else { Change::Remove })
    })
}

pub fn wiring(environment: &Environment) -> Wiring {
    let files = Scope::SHARED.map(|scope| (scope, path(environment, scope)));
    let mut wiring = Wiring::of_files(events(), files, |path| {
        Ok(entries(&json::read(path, Syntax::Plain)?).filter_map(our_handler).collect())
    });
    let settings = environment.host_dir.join("settings.json");
    if Scanner::default().json_with_comments(&settings)["disableAllHooks"] == true {
        wiring.switched_off = Some((settings, "disableAllHooks"));
    }
    wiring
}

fn events() -> Vec<&'static str> {
    REGISTRATIONS.iter().map(|registration| registration.event).collect()
}

/// The file is replaced or removed whole, so one that holds anything of the user's is refused.
fn parse_ours(path: &Path, text: &Text) -> Result<Value, Diagnostic> {
    let file = json::parse(path, text.as_str(), Syntax::Plain)?;
    let is_ours = file["hooks"].is_object() && entries(&file).all(|it| our_handler(it).is_some());
    if is_ours || file.is_null() {
        return Ok(file);
    }
    Err(Diagnostic::new(path, "this file holds what skillcue did not write; move that to another"))
}

/// Each hook, with its event.
fn entries(file: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let events = file["hooks"].as_object().into_iter().flatten();
    events.flat_map(|(event, list)| json::items(list).iter().map(move |it| (event, it)))
}

fn our_handler((event, hook): (&String, &Value)) -> Option<Handler> {
    let program = hook["exec"].as_str().filter(|_| hook["args"] == json!(ARGUMENTS))?;
    Some(Handler { event: event.clone(), program: program.to_owned() })
}

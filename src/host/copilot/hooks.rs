//! The one file that `install` gives Copilot CLI, which runs every file in a folder of hooks.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{SKILL_TOOL, TOOL_EVENT, WIRE};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{MAX_JSON_BYTES, read_optional_text};
use crate::base::json::{self, Syntax};
use crate::base::paths;
use crate::host::hook_table::Registration;
use crate::host::scanner::Scanner;
use crate::host::setup::Change;
use crate::host::{Edit, Environment, Handler, Registered, Scope, Wiring};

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

pub fn install(path: PathBuf, program: &str) -> Result<Edit, Diagnostic> {
    let mut file = json!({"version": 1, "hooks": {}});
    for Registration { event, matcher, timeout_seconds } in REGISTRATIONS {
        // With `exec` the host runs no shell, so any path is safe as it is.
        let mut hook = json!({"type": "command", "exec": program, "args": ARGUMENTS});
        hook["timeoutSec"] = timeout_seconds.into();
        if let Some(matcher) = matcher {
            hook["matcher"] = matcher.into();
        }
        file["hooks"][event] = json!([hook]);
    }
    let change = match read_ours(&path)? {
        old if old == file => Change::None,
        _ => Change::Write(format!("{file:#}\n").into()),
    };
    Ok(Edit { events: events(), ..Edit::new(path, change) })
}

pub fn uninstall(path: PathBuf) -> Result<Edit, Diagnostic> {
    let change = if read_ours(&path)?.is_null() { Change::None } else { Change::Remove };
    Ok(Edit::new(path, change))
}

pub fn wiring(environment: &Environment) -> Wiring {
    let mut wiring = Wiring { events: events(), ..Wiring::default() };
    for scope in Scope::SHARED {
        let path = path(environment, scope);
        match read(&path) {
            Ok(file) => {
                let handlers: Vec<_> = entries(&file).filter_map(our_handler).collect();
                if !handlers.is_empty() {
                    let scope = Some(scope);
                    wiring.places.push(Registered { path, scope, link: None, handlers });
                }
            }
            Err(cause) => wiring.unreadable.push(cause),
        }
    }
    let settings = environment.host_dir.join("settings.json");
    if Scanner::default().json_with_comments(&settings)["disableAllHooks"] == true {
        wiring.switched_off = Some((settings, "disableAllHooks"));
    }
    wiring
}

fn events() -> Vec<&'static str> {
    REGISTRATIONS.iter().map(|registration| registration.event).collect()
}

/// Null if there is no file.
fn read(path: &Path) -> Result<Value, Diagnostic> {
    let text = read_optional_text(path, MAX_JSON_BYTES)?.unwrap_or_default();
    json::parse(path, &text, Syntax::Plain)
}

/// The file is replaced or removed whole, so one that holds anything of the user's is refused.
fn read_ours(path: &Path) -> Result<Value, Diagnostic> {
    let file = read(path)?;
    let is_ours = file["hooks"].is_object() && entries(&file).all(|it| our_handler(it).is_some());
    if is_ours || file.is_null() {
        return Ok(file);
    }
    Err(Diagnostic::new(path, "this file holds what skillcue did not write; move that to another"))
}

/// Each hook, with its event.
fn entries(file: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let events = file["hooks"].as_object().into_iter().flatten();
    events
        .flat_map(|(event, list)| list.as_array().into_iter().flatten().map(move |it| (event, it)))
}

fn our_handler((event, hook): (&String, &Value)) -> Option<Handler> {
    let program = hook["exec"].as_str().filter(|_| hook["args"] == json!(ARGUMENTS))?;
    Some(Handler { event: event.clone(), program: program.to_owned() })
}

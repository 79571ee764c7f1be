//! skillcue's entries in Claude Code's settings.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::environment::Environment;
use crate::host::Scope;
use crate::host::json_document::{JsonDocument, Step};

pub struct Registration {
    pub event: &'static str,
    /// For a tool's event, the tools that it is wanted for.
    matcher: Option<&'static str>,
    /// After this the host drops the hook's output and goes on.
    timeout_seconds: u32,
}

/// The events that skillcue handles. A test holds `hooks/hooks.json` and `settings.example.json`
/// to this table. A start or a change waits a second for a build; a prompt never does.
pub const REGISTRATIONS: [Registration; 5] = [
    Registration { event: "SessionStart", matcher: None, timeout_seconds: 60 },
    Registration { event: "UserPromptSubmit", matcher: None, timeout_seconds: 5 },
    Registration { event: "ConfigChange", matcher: None, timeout_seconds: 5 },
    Registration { event: "UserPromptExpansion", matcher: None, timeout_seconds: 5 },
    Registration { event: "PostToolUse", matcher: Some(super::uses::TOOLS), timeout_seconds: 5 },
];

const HOOKS: Step = Step::Key("hooks");

/// The settings hold something other than an object or a list where hooks have to go.
#[derive(Debug, thiserror::Error)]
#[error("{place} must be {expected}")]
pub struct WrongShape {
    place: String,
    expected: &'static str,
}

pub fn settings_path(environment: &Environment, scope: Scope) -> PathBuf {
    match scope {
        Scope::User => environment.claude_dir.join("settings.json"),
        Scope::Project => environment.project.join(".claude/settings.json"),
        Scope::Local => environment.project.join(".claude/settings.local.json"),
    }
}

/// Leaves one handler for each event. One that is there already keeps its place and its timeout.
pub fn register(settings: &mut JsonDocument, command: &str) -> Result<(), WrongShape> {
    check_shape(settings.value())?;
    if settings.value()["hooks"].is_null() {
        settings.set(&[], "hooks", &json!({}));
    }
    for Registration { event, matcher, timeout_seconds } in REGISTRATIONS {
        let list = [HOOKS, Step::Key(event)];
        while let [_, .., last] = ours(settings.value(), event, command)[..] {
            remove_handler(settings, event, last);
        }
        if let Some(&(group, handler)) = ours(settings.value(), event, command).first() {
            let handler = handler_path(event, group, handler);
            settings.set(&handler, "command", &json!(command));
            settings.set(&handler, "args", &json!(["hook"]));
            continue;
        }
        if settings.value()["hooks"][event].is_null() {
            settings.set(&[HOOKS], event, &json!([]));
        }
        // With `args` the host runs no shell, so any path is safe as it is.
        let handler = json!({
            "type": "command", "command": command, "args": ["hook"], "timeout": timeout_seconds
        });
        let group = match matcher {
            Some(matcher) => json!({ "matcher": matcher, "hooks": [handler] }),
            None => json!({ "hooks": [handler] }),
        };
        settings.push(&list, &group);
    }
    Ok(())
}

/// Removes skillcue's handlers from every event, whichever release added them.
pub fn unregister(settings: &mut JsonDocument, command: &str) {
    let events = settings.value()["hooks"].as_object().into_iter().flat_map(|events| events.keys());
    for event in events.cloned().collect::<Vec<_>>() {
        while let Some(place) = ours(settings.value(), &event, command).pop() {
            remove_handler(settings, &event, place);
        }
    }
}

fn check_shape(settings: &Value) -> Result<(), WrongShape> {
    let wrong = |place: &str, expected| Err(WrongShape { place: place.to_owned(), expected });
    let hooks = &settings["hooks"];
    if !settings.is_object() {
        return wrong("the top level", "an object");
    }
    if !hooks.is_object() && !hooks.is_null() {
        return wrong("hooks", "an object");
    }
    let mut events = REGISTRATIONS.iter().map(|registration| registration.event);
    match events.find(|event| !hooks[event].is_array() && !hooks[event].is_null()) {
        Some(event) => wrong(&format!("hooks.{event}"), "a list"),
        None => Ok(()),
    }
}

/// The group's and the handler's position, for each handler of the event that runs skillcue.
fn ours(settings: &Value, event: &str, command: &str) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (group, entry) in settings["hooks"][event].as_array().into_iter().flatten().enumerate() {
        let handlers = entry["hooks"].as_array().into_iter().flatten().enumerate();
        let handlers = handlers.filter(|(_, handler)| our_program(handler, command).is_some());
        places.extend(handlers.map(|(handler, _)| (group, handler)));
    }
    places
}

/// Also knows a copy at another path, and the shell form that people write by hand.
pub fn our_program<'a>(handler: &'a Value, command: &str) -> Option<&'a str> {
    let line = handler["command"].as_str()?;
    let program = match handler["args"].as_array() {
        Some(args) if args.first().is_none_or(|first| first == "hook") => line,
        Some(_) => return None,
        None => {
            let word = line.trim().strip_suffix(" hook").unwrap_or(line).trim();
            let quoted = ['"', '\''].iter().find_map(|&q| word.strip_prefix(q)?.strip_suffix(q));
            match quoted {
                Some(program) => program,
                // More words make it someone's own command line, such as `notify && skillcue`.
                None if word.contains(' ') => return None,
                None => word,
            }
        }
    };
    let name = Path::new(program).file_name().unwrap_or_default();
    (program == command || name == "skillcue" || name == "skillcue.exe").then_some(program)
}

fn handler_path(event: &str, group: usize, handler: usize) -> [Step<'_>; 5] {
    [HOOKS, Step::Key(event), Step::Index(group), HOOKS, Step::Index(handler)]
}

/// Takes along each group, event and `hooks` key that held nothing else.
fn remove_handler(settings: &mut JsonDocument, event: &str, (group, handler): (usize, usize)) {
    let events = &settings.value()["hooks"];
    let is_alone = |list: &Value| list.as_array().is_some_and(|list| list.len() == 1);
    let depth = if !is_alone(&events[event][group]["hooks"]) {
        5
    } else if !is_alone(&events[event]) {
        3
    } else if events.as_object().is_some_and(|events| events.len() > 1) {
        2
    } else {
        1
    };
    settings.remove(&handler_path(event, group, handler)[..depth]);
}

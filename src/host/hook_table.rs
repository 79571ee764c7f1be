//! skillcue's entries in a JSON file of the shape `hooks.EVENT[].hooks[]`, which three hosts share.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::json_document::{JsonDocument, Step};
use super::{Edit, Handler, Scope, Setup, Wiring, command_line};
use crate::base::diagnostic::Diagnostic;
use crate::base::json::{self, Syntax};
use crate::base::process::own_path;

const HOOKS: Step = Step::Key("hooks");

/// What one host is to run, and how it wants that written.
pub struct HookTable {
    pub registrations: &'static [Registration],
    pub syntax: Syntax,
    /// The fields of a handler that say what to run.
    pub command: fn(program: &str) -> Value,
    pub timeout_units_a_second: u32,
}

pub struct Registration {
    pub event: &'static str,
    /// For a tool's event, the tools that it is wanted for.
    pub matcher: Option<&'static str>,
    /// After this the host drops the hook's output and goes on.
    pub timeout_seconds: u32,
}

impl HookTable {
    pub fn events(&self) -> Vec<&'static str> {
        self.registrations.iter().map(|registration| registration.event).collect()
    }

    /// Leaves one handler for each event. One that is there already keeps its place and its timeout.
    pub fn install(&'static self, path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
        let program = setup.program.to_owned();
        let edit = Edit::plan(setup.environment, path, move |path, old| {
            let mut settings = JsonDocument::parse(path, old, self.syntax)?;
            self.check_shape(settings.value()).map_err(|cause| Diagnostic::new(path, cause))?;
            if settings.value()["hooks"].is_null() {
                settings.set(&[], "hooks", &json!({}));
            }
            for registration in self.registrations {
                self.register(&mut settings, registration, &program);
            }
            Ok(settings.into_change())
        });
        Ok(edit?.for_events(self.events()))
    }

    /// Removes skillcue's handlers from every event, whichever release added them.
    pub fn uninstall(&'static self, path: PathBuf, setup: &Setup) -> Result<Edit, Diagnostic> {
        let program = setup.program.to_owned();
        Edit::plan(setup.environment, path, move |path, old| {
            let mut settings = JsonDocument::parse(path, old, self.syntax)?;
            let events = settings.value()["hooks"].as_object().into_iter().flat_map(|it| it.keys());
            for event in events.cloned().collect::<Vec<_>>() {
                while let Some(place) = ours(settings.value(), &event, &program).pop() {
                    remove_handler(&mut settings, &event, place);
                }
            }
            Ok(settings.into_change())
        })
    }

    /// What the given files register, the widest scope first.
    pub fn wiring(&self, files: impl IntoIterator<Item = (Scope, PathBuf)>) -> Wiring {
        let own_path = own_path().unwrap_or_default();
        Wiring::of_files(self.events(), files, |path| {
            Ok(handlers(&json::read(path, self.syntax)?, &own_path.to_string_lossy()))
        })
    }

    fn register(&self, settings: &mut JsonDocument, registration: &Registration, program: &str) {
        let &Registration { event, matcher, timeout_seconds } = registration;
        while let [_, .., last] = ours(settings.value(), event, program)[..] {
            remove_handler(settings, event, last);
        }
        let command = (self.command)(program);
        let fields = command.as_object().into_iter().flatten();
        if let Some(&(group, handler)) = ours(settings.value(), event, program).first() {
            let handler = handler_path(event, group, handler);
            return fields.for_each(|(key, value)| settings.set(&handler, key, value));
        }

        if settings.value()["hooks"][event].is_null() {
            settings.set(&[HOOKS], event, &json!([]));
        }
        let mut handler = json!({ "type": "command" });
        fields.for_each(|(key, value)| handler[key] = value.clone());
        handler["timeout"] = json!(timeout_seconds * self.timeout_units_a_second);
        let group = match matcher {
            Some(matcher) => json!({ "matcher": matcher, "hooks": [handler] }),
            None => json!({ "hooks": [handler] }),
        };
        settings.push(&[HOOKS, Step::Key(event)], &group);
    }

    fn check_shape(&self, settings: &Value) -> Result<(), String> {
        let hooks = &settings["hooks"];
        if !settings.is_object() {
            return Err("the top level must be an object".into());
        }
        if !hooks.is_object() && !hooks.is_null() {
            return Err("hooks must be an object".into());
        }
        match self.events().iter().find(|event| !hooks[event].is_array() && !hooks[event].is_null())
        {
            Some(event) => Err(format!("hooks.{event} must be a list")),
            None => Ok(()),
        }
    }
}

/// Each handler in the file that runs skillcue.
pub fn handlers(file: &Value, own_path: &str) -> Vec<Handler> {
    let mut found = Vec::new();
    for (event, groups) in file["hooks"].as_object().into_iter().flatten() {
        let all = json::items(groups).iter().flat_map(|group| json::items(&group["hooks"]));
        let programs = all.filter_map(|handler| our_program(handler, own_path));
        found.extend(programs.map(|program| Handler { event: event.clone(), program }));
    }
    found
}

/// The group's and the handler's position, for each handler of the event that runs skillcue.
fn ours(settings: &Value, event: &str, own_path: &str) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (group, entry) in settings["hooks"][event].as_array().into_iter().flatten().enumerate() {
        let handlers = entry["hooks"].as_array().into_iter().flatten().enumerate();
        let handlers = handlers.filter(|(_, handler)| our_program(handler, own_path).is_some());
        places.extend(handlers.map(|(handler, _)| (group, handler)));
    }
    places
}

/// Also knows a copy at another path, and what people write by hand.
fn our_program(handler: &Value, own_path: &str) -> Option<String> {
    let line = handler["command"].as_str()?;
    let program = match handler["args"].as_array() {
        Some(args) if args.first().is_none_or(|first| first == "hook") => line.to_owned(),
        Some(_) => return None,
        None => command_line::hook_program(line)?,
    };
    let name = Path::new(&program).file_name().unwrap_or_default();
    (program == own_path || name == "skillcue" || name == "skillcue.exe").then_some(program)
}

fn handler_path(event: &str, group: usize, handler: usize) -> [Step<'_>; 5] {
    [HOOKS, Step::Key(event), Step::Index(group), HOOKS, Step::Index(handler)]
}

/// Takes along each group, event and `hooks` key that held nothing else, not even a comment.
fn remove_handler(settings: &mut JsonDocument, event: &str, (group, handler): (usize, usize)) {
    let path = handler_path(event, group, handler);
    let events = &settings.value()["hooks"];
    let is_alone = |list: &Value| list.as_array().is_some_and(|list| list.len() == 1);
    let holders = [
        (3, is_alone(&events[event][group]["hooks"])),
        (2, is_alone(&events[event])),
        (1, events.as_object().is_some_and(|events| events.len() == 1)),
    ];
    let is_spare = |&(depth, is_alone): &(usize, bool)| {
        is_alone && settings.comment_count(&path[..depth]) == settings.comment_count(&path)
    };
    let depth = holders.into_iter().take_while(is_spare).last().map_or(path.len(), |it| it.0);
    settings.remove(&path[..depth]);
}

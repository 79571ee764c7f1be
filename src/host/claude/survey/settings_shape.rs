//! The mistakes for which Claude Code ignores a whole settings file.
//!
//! The host checks each file against a schema. One value of the wrong type voids all of the file,
//! skillcue's hooks and the user's deny rules with it. Only types are checked here, and only those
//! that the real host was seen to insist on, since a newer host may know more keys and values.

use serde_json::Value;

type Shape = (fn(&Value) -> bool, &'static str);

const TEXT: Shape = (Value::is_string, "a string");
const NUMBER: Shape = (Value::is_number, "a number");
const FLAG: Shape = (Value::is_boolean, "true or false");
const LIST: Shape = (Value::is_array, "a list");
const OBJECT: Shape = (Value::is_object, "an object");
const SWITCH: Shape = (|value| value.is_boolean() || value.is_array(), "true or false");

/// Each path, where `*` stands for every member or item, and the shape of a value there.
const SHAPES: [(&str, Shape); 21] = [
    ("permissions", OBJECT),
    ("permissions.allow", LIST),
    ("permissions.ask", LIST),
    ("permissions.deny", LIST),
    ("permissions.additionalDirectories", LIST),
    ("permissions.defaultMode", TEXT),
    ("enabledPlugins", OBJECT),
    ("enabledPlugins.*", SWITCH),
    ("skillOverrides", OBJECT),
    ("skillOverrides.*", TEXT),
    ("env", OBJECT),
    ("sandbox", OBJECT),
    ("statusLine", OBJECT),
    ("model", TEXT),
    ("outputStyle", TEXT),
    ("apiKeyHelper", TEXT),
    ("cleanupPeriodDays", NUMBER),
    ("disableAllHooks", FLAG),
    ("disableBundledSkills", FLAG),
    ("includeCoAuthoredBy", FLAG),
    ("alwaysThinkingEnabled", FLAG),
];

/// The events whose hooks can refuse a tool call. A faulty hook of any other is merely dropped.
const GUARDING_EVENTS: [&str; 2] = ["PreToolUse", "PermissionRequest"];
/// Like [`SHAPES`], below such an event.
const HOOK_SHAPES: [(&str, Shape); 6] = [
    ("", LIST),
    (".*", (|group| group["hooks"].is_array(), "an object with a list of hooks")),
    (".*.matcher", TEXT),
    (".*.hooks.*", (|hook| hook["type"].is_string(), "an object with a type")),
    (".*.hooks.*.command", TEXT),
    (".*.hooks.*.timeout", NUMBER),
];

/// What voids the file, if anything does.
pub fn fault(settings: &Value) -> Option<String> {
    let hooks = GUARDING_EVENTS.into_iter().flat_map(|event| {
        HOOK_SHAPES.map(|(below, shape)| (format!("hooks.{event}{below}"), shape))
    });
    let mut all = SHAPES.map(|(path, shape)| (path.to_owned(), shape)).into_iter().chain(hooks);
    all.find_map(|(path, (fits, shape))| {
        let (place, _) = values_at(settings, &path).into_iter().find(|(_, value)| !fits(value))?;
        Some(format!("{} must be {shape}", place.trim_start_matches('.')))
    })
}

/// Each value that the path reaches, with its own path.
fn values_at<'a>(root: &'a Value, path: &str) -> Vec<(String, &'a Value)> {
    let mut reached = vec![(String::new(), root)];
    for step in path.split('.') {
        let mut next = Vec::new();
        for (place, value) in reached {
            let members = value.as_object().into_iter().flatten();
            let members = members.filter(|(key, _)| step == "*" || step == *key);
            next.extend(members.map(|(key, member)| (format!("{place}.{key}"), member)));
            let items = value.as_array().filter(|_| step == "*").into_iter().flatten();
            next.extend(items.enumerate().map(|(at, item)| (format!("{place}[{at}]"), item)));
        }
        reached = next;
    }
    reached
}

//! A toolbox as single values under dotted paths, for `--explain` and `diff`.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::wire::{PreShipHook, ResearchHook};
use crate::base::config::{Placed, PlacedText};
use crate::base::diagnostic::Place;
use crate::toolbox::Resolution;
use crate::toolbox::format::Routes;
use crate::toolbox::merge::Toolbox;

/// A value that the project adds (`before` is null), removes (`after` is) or changes.
#[derive(Debug, Serialize)]
pub struct Difference {
    pub path: String,
    pub before: Value,
    pub after: Value,
}

struct Entry {
    path: String,
    value: Value,
    /// Each with what it adds to the path: the item, for a list whose items have many origins.
    origins: Vec<(String, String)>,
}

/// The file and line behind each value. Built-in routes are the same everywhere, and left out.
pub fn origins(toolbox: &Toolbox, shown: impl Fn(&str) -> bool) -> Map<String, Value> {
    let mut origins = Map::new();
    for entry in entries(toolbox).into_iter().filter(|entry| shown(&entry.path)) {
        for (item, origin) in entry.origins {
            if !(entry.path.starts_with("routes") && origin.starts_with(Place::BUILT_IN)) {
                origins.insert(format!("{}{item}", entry.path), origin.into());
            }
        }
    }
    origins
}

/// What the project's own files change in what it inherits.
pub fn differences(resolution: &Resolution) -> Vec<Difference> {
    let inherited = entries(&resolution.inherited());
    let mut before: HashMap<_, _> = inherited.into_iter().map(|it| (it.path, it.value)).collect();
    // A later file can empty a value, but its path stays.
    let changed = entries(&resolution.toolbox).into_iter().filter_map(|entry| {
        let before = before.remove(&entry.path).unwrap_or_default();
        (before != entry.value).then_some(Difference {
            path: entry.path,
            before,
            after: entry.value,
        })
    });
    changed.collect()
}

fn entries(toolbox: &Toolbox) -> Vec<Entry> {
    let mut entries = vec![
        single("tech_stack", Some(&toolbox.tech_stack)),
        list("build_task.methodology", &toolbox.methodology),
        single("build_task.executor.build_agent", toolbox.build_agent.as_ref()),
        single("build_task.executor.fix_agent", toolbox.fix_agent.as_ref()),
        list("build_task.coding_styles", &toolbox.coding_styles),
        single("build_task.design_system_path", toolbox.design_system_path.as_ref()),
    ];
    entries.extend(toolbox.research_hooks.iter().map(|it| {
        hook(format!("build_task.research_hooks.{}", it.id), ResearchHook::new(it), &it.places)
    }));
    entries.extend(toolbox.pre_ship_hooks.iter().map(|it| {
        hook(format!("build_task.pre_ship_hooks.{}", it.id), PreShipHook::new(it), &it.places)
    }));
    entries.push(list("quality_gate.reviewers", &toolbox.reviewers));
    entries.push(single("quality_gate.strictness", toolbox.strictness.as_ref()));
    entries.push(list("guards", &toolbox.guards));
    for (name, route) in Routes::TYPES.iter().zip(&toolbox.routes) {
        let path = |key| format!("routes.{name}.{key}");
        entries.extend([
            single(&path("primary"), route.primary.as_ref()),
            single(&path("supporting"), route.supporting.as_ref()),
            single(&path("reminder"), route.reminder.as_ref()),
            single(&path("phrases"), route.phrases.as_ref()),
            single(&path("hints"), route.hints.as_ref()),
        ]);
    }
    entries
}

fn single<T: Serialize>(path: &str, value: Option<&Placed<T>>) -> Entry {
    let origins = value.iter().map(|it| (String::new(), it.place.to_string())).collect();
    Entry { path: path.to_owned(), value: json!(value), origins }
}

fn list(path: &str, items: &[PlacedText]) -> Entry {
    let origins = items.iter().map(|it| (format!(".{}", it.value), it.place.to_string())).collect();
    Entry { path: path.to_owned(), value: json!(items), origins }
}

fn hook(path: String, hook: impl Serialize, places: &[Place]) -> Entry {
    let places: Vec<_> = places.iter().map(Place::to_string).collect();
    Entry { path, value: json!(hook), origins: vec![(String::new(), places.join(", "))] }
}

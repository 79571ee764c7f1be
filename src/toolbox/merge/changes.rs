//! An `.agents.yml` taken apart into single changes, so that a base can rule on each.

use super::hooks::{self, Source};
use super::model::{Hook, PreShip, Research, Toolbox};
use super::{design_path, overlay_route, unite};
use crate::base::config::{Placed, PlacedText};
use crate::base::diagnostic::Place;
use crate::toolbox::Warning;
use crate::toolbox::format::{List, Route, Routes, Settings, Strictness};

#[derive(Clone)]
pub struct Change {
    /// Dotted, down to a hook's id.
    pub path: String,
    pub place: Place,
    value: Value,
}

#[derive(Clone)]
enum Value {
    List(fn(&mut Toolbox) -> &mut Vec<PlacedText>, List),
    Scalar(fn(&mut Toolbox) -> &mut Option<PlacedText>, Option<PlacedText>),
    Strictness(Placed<Strictness>),
    Research(Hook<Research>),
    PreShip(Hook<PreShip>),
    Route(usize, Box<Route>),
}

impl Change {
    pub fn all_in(settings: &Settings, warnings: &mut Vec<Warning>) -> Vec<Self> {
        let Settings { build_task: build, quality_gate: gate, routes, guards, .. } =
            settings.clone();
        let mut changes = Vec::new();
        let mut set = |path: &str, place: Place, value| {
            changes.push(Self { path: path.to_owned(), place, value });
        };
        if let Some(list) = build.methodology {
            set(
                "build_task.methodology",
                list.place.clone(),
                Value::List(|it| &mut it.methodology, list),
            );
        }
        if let Some(Placed { value: executor, place }) = build.executor {
            let build_agent = Value::Scalar(|it| &mut it.build_agent, executor.build_agent);
            let fix_agent = Value::Scalar(|it| &mut it.fix_agent, executor.fix_agent);
            set("build_task.executor.build_agent", place.clone(), build_agent);
            set("build_task.executor.fix_agent", place, fix_agent);
        }
        if let Some(list) = build.coding_styles {
            set(
                "build_task.coding_styles",
                list.place.clone(),
                Value::List(|it| &mut it.coding_styles, list),
            );
        }
        if let Some(path) = build.design_system_path {
            let place = path.place.clone();
            let value = Value::Scalar(|it| &mut it.design_system_path, design_path(path));
            set("build_task.design_system_path", place, value);
        }
        for written in build.research_hooks {
            let place = written.place.clone();
            let hook = hooks::research(written, &Source::user(), warnings);
            set(&format!("build_task.research_hooks.{}", hook.id), place, Value::Research(hook));
        }
        for written in build.pre_ship_hooks {
            let place = written.place.clone();
            let hook = hooks::pre_ship(written, &Source::user());
            set(&format!("build_task.pre_ship_hooks.{}", hook.id), place, Value::PreShip(hook));
        }
        if let Some(list) = gate.reviewers {
            set(
                "quality_gate.reviewers",
                list.place.clone(),
                Value::List(|it| &mut it.reviewers, list),
            );
        }
        if let Some(list) = guards {
            set("guards", list.place.clone(), Value::List(|it| &mut it.guards, list));
        }
        if let Some(level) = gate.strictness {
            set("quality_gate.strictness", level.place.clone(), Value::Strictness(level));
        }
        for (number, route) in routes.into_array().into_iter().enumerate() {
            if let Some(place) = route.place().cloned() {
                set(
                    &format!("routes.{}", Routes::TYPES[number]),
                    place,
                    Value::Route(number, route.into()),
                );
            }
        }
        changes
    }

    /// The path's first two parts, as `overrides_applied` lists them.
    pub fn section(&self) -> String {
        self.path.split('.').take(2).collect::<Vec<_>>().join(".")
    }

    pub fn alters(&self, toolbox: &Toolbox) -> bool {
        let mut changed = toolbox.clone();
        self.clone().apply(&mut changed);
        changed != *toolbox
    }

    pub fn apply(self, toolbox: &mut Toolbox) {
        match self.value {
            Value::List(field, list) => {
                field(toolbox).clear();
                unite(field(toolbox), Some(list));
            }
            Value::Scalar(field, value) => *field(toolbox) = value,
            Value::Strictness(level) => toolbox.strictness = Some(level),
            Value::Research(hook) => hooks::replace(&mut toolbox.research_hooks, hook),
            Value::PreShip(hook) => hooks::replace(&mut toolbox.pre_ship_hooks, hook),
            Value::Route(number, route) => overlay_route(&mut toolbox.routes[number], *route),
        }
    }
}

impl Route {
    /// Where its first key is, if it has any.
    fn place(&self) -> Option<&Place> {
        let lists = [&self.primary, &self.supporting, &self.phrases, &self.hints];
        let list = lists.into_iter().flatten().next().map(|list| &list.place);
        list.or(self.reminder.as_ref().map(|reminder| &reminder.place))
    }
}

//! The lines that a prompt can trigger, made ready at reindex.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{assignment, quoted, word};
use crate::base::triggers::{Boundary, Matcher};
use crate::catalog::Kind;
use crate::toolbox::Resolution;
use crate::toolbox::format::Mode;
use crate::toolbox::names::{GENERAL_PURPOSE, Installed};
use crate::toolbox::routes::{self, RouteAgents};

const MAX_HOOKS_A_PROMPT: usize = 2;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolboxLines {
    /// Its rules are the hooks, and after them the routes.
    matcher: Matcher,
    /// The highest priority first.
    hooks: Vec<ToolboxLine>,
    /// A type with nothing to say still competes, or a mixed prompt would seem clear.
    routes: Vec<Option<ToolboxLine>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolboxLine {
    /// Names the line in conversation memory.
    pub key: String,
    pub line: String,
    /// The skills and agents that the line names.
    pub names: Vec<String>,
}

impl ToolboxLines {
    pub fn all(&self) -> impl Iterator<Item = &ToolboxLine> {
        self.hooks.iter().chain(self.routes.iter().flatten())
    }

    /// What to say for this prompt, before conversation memory.
    pub fn fire(&self, prompt: &str) -> Vec<&ToolboxLine> {
        let hits = self.matcher.matches(prompt);
        let (hooks, routes) = hits.split_at(hits.partition_point(|it| it.rule < self.hooks.len()));
        let route = routes::clear_type(routes)
            .and_then(|rule| self.routes.get(rule - self.hooks.len())?.as_ref());
        hooks
            .iter()
            .take(MAX_HOOKS_A_PROMPT)
            .map(|hit| &self.hooks[hit.rule])
            .chain(route)
            .collect()
    }

    pub(in crate::toolbox) fn new(resolution: &Resolution, installed: &Installed) -> Self {
        let toolbox = &resolution.toolbox;
        let mut lines = Self::default();
        let mut hooks: Vec<_> = toolbox.research_hooks.iter().collect();
        hooks.sort_by_key(|hook| Reverse(hook.source.priority));
        for hook in hooks.into_iter().filter(|hook| hook.details.mode() == Mode::Auto) {
            // Where the stack was only detected, nobody asked for a stand-in.
            let stand_in = toolbox.is_declared.then_some(GENERAL_PURPOSE);
            let Some(target) = installed.resolve(&hook.agent, Kind::Agent).or(stand_in) else {
                continue;
            };
            hook.details.add_triggers_to(
                &mut lines.matcher,
                lines.hooks.len(),
                Boundary::WordStart,
            );
            let (id, assignment) = (word(&hook.id), assignment(hook, target));
            let line = format!("Toolbox research hook {id} applies: {assignment}.");
            lines.hooks.push(ToolboxLine {
                key: format!("hook:{}", hook.id),
                line,
                names: vec![target.name.into()],
            });
        }
        let route = |number| route_line(&RouteAgents::of(&toolbox.routes, number, installed));
        let routes: Vec<_> = (0..toolbox.routes.len()).map(route).collect();
        if resolution.has_stack() && routes.iter().any(Option::is_some) {
            routes::add_phrases(&toolbox.routes, &mut lines.matcher, lines.hooks.len());
            lines.routes = routes;
        }
        lines
    }
}

fn route_line(route: &RouteAgents) -> Option<ToolboxLine> {
    if route.is_empty() {
        return None;
    }
    let supporting: Vec<_> = route.supporting.iter().map(|name| format!("`{name}`")).collect();
    let agents = if supporting.len() == 1 { "agent" } else { "agents" };
    let parts = [
        route.primary.map(|name| format!("primary agent `{name}`")),
        (!supporting.is_empty()).then(|| format!("supporting {agents} {}", supporting.join(", "))),
        route.reminder.map(|reminder| format!("reminder {}", quoted(reminder))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let task = route.task_type.replace('_', " ");
    let line = format!("Toolbox route, if this is a {task} task: {}.", parts.join("; "));
    let names = route.primary.iter().chain(&route.supporting).map(|&name| name.into()).collect();
    Some(ToolboxLine { key: format!("route:{}", route.task_type), line, names })
}

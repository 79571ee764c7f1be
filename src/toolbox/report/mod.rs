//! The canonical form of a toolbox, as `skillcue toolbox` prints it. Names stay as written.

mod values;
mod wire;

use std::collections::HashSet;

use super::Resolution;
use super::format::Mode;
use super::merge::Toolbox;
use super::names::Installed;
use super::routes::{self, RouteAgents};
use crate::base::config::PlacedText;
use crate::base::triggers::{Boundary, Matcher};
use crate::catalog::Kind;
pub use values::differences;
pub use wire::Report;

#[derive(Debug, Default)]
pub struct Query {
    pub stage: Option<Stage>,
    pub task: Option<String>,
    pub explain: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Blueprint,
    BuildTask,
    QualityGate,
}

/// The merge is the same for every query. A stage narrows the view, and a task marks it.
pub fn report<'a>(
    resolution: &'a Resolution,
    installed: &Installed<'a>,
    query: &Query,
) -> Report<'a> {
    let toolbox = &resolution.toolbox;
    let task = query.task.as_deref();
    let shown = |path: &str| query.stage.is_none_or(|stage| stage.shows(path));
    let route = |task| {
        let number = routes::likeliest_type(&toolbox.routes, task)?;
        Some(RouteAgents::of(&toolbox.routes, number, installed))
    };
    let is_detected = !toolbox.is_declared && !resolution.detected.is_empty();
    let triggered = task.map(|task| triggered(toolbox, task, query.stage));
    Report {
        stage: query.stage.map(Stage::name),
        tech_stack: &toolbox.tech_stack,
        sources: &toolbox.sources,
        overrides_applied: &toolbox.overrides_applied,
        warnings: resolution.warnings.iter().map(|warning| warning.text.as_str()).collect(),
        build_task: shown("build_task.research_hooks")
            .then(|| wire::BuildTask::new(toolbox, triggered.as_ref(), shown)),
        quality_gate: shown("quality_gate").then(|| wire::QualityGate::new(toolbox)),
        guards: if query.stage.is_none() { &toolbox.guards } else { &[] },
        route: task.map(route),
        unresolved: unresolved(toolbox, installed, shown),
        detected: is_detected.then_some(&resolution.detected),
        origins: query.explain.then(|| values::origins(toolbox, shown)),
    }
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Self::Blueprint => "blueprint",
            Self::BuildTask => "build-task",
            Self::QualityGate => "quality-gate",
        }
    }

    fn shows(self, path: &str) -> bool {
        let parts: &[_] = match self {
            Self::Blueprint => &["build_task.research_hooks", "build_task.coding_styles"],
            Self::BuildTask => &["build_task"],
            Self::QualityGate => &["quality_gate"],
        };
        parts.iter().chain(&["tech_stack", "routes"]).any(|part| path.starts_with(part))
    }
}

/// The positions of the research hooks whose triggers occur anywhere in the task.
fn triggered(toolbox: &Toolbox, task: &str, stage: Option<Stage>) -> HashSet<usize> {
    let mut matcher = Matcher::default();
    for (number, hook) in toolbox.research_hooks.iter().enumerate() {
        // Building runs unattended, so it leaves out what waits to be asked for.
        if stage != Some(Stage::BuildTask) || hook.details.mode() == Mode::Auto {
            hook.details.add_triggers_to(&mut matcher, number, Boundary::Anywhere);
        }
    }
    matcher.matches(task).iter().map(|hit| hit.rule).collect()
}

fn unresolved<'a>(
    toolbox: &'a Toolbox,
    installed: &Installed,
    shown: impl Fn(&str) -> bool,
) -> Vec<&'a str> {
    let written =
        |names: &'a [PlacedText]| names.iter().map(|name| name.as_str()).collect::<Vec<_>>();
    let research = toolbox.research_hooks.iter().map(|hook| hook.agent.as_str()).collect();
    let pre_ship = toolbox.pre_ship_hooks.iter().map(|hook| hook.agent.as_str()).collect();
    let routed = toolbox.routes.iter().flat_map(|route| [&route.primary, &route.supporting]);
    let routed = routed.flatten().filter(|list| !list.place.is_built_in());
    let fields = [
        ("build_task.executor", Kind::Agent, written(toolbox.build_agent.as_slice())),
        ("build_task.executor", Kind::Agent, written(toolbox.fix_agent.as_slice())),
        ("build_task.coding_styles", Kind::Skill, written(&toolbox.coding_styles)),
        ("build_task.research_hooks", Kind::Agent, research),
        ("build_task.pre_ship_hooks", Kind::Agent, pre_ship),
        ("quality_gate.reviewers", Kind::Agent, written(&toolbox.reviewers)),
        ("routes", Kind::Agent, routed.flat_map(|list| written(list)).collect()),
    ];
    let mut seen = HashSet::new();
    let mut missing = Vec::new();
    for (_, kind, names) in fields.into_iter().filter(|(path, ..)| shown(path)) {
        let unknown = names.into_iter().filter(|name| installed.resolve(name, kind).is_none());
        missing.extend(unknown.filter(|name| seen.insert(*name)));
    }
    missing
}

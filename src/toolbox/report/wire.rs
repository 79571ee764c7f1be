//! The keys of the canonical output. Orchestrators depend on them.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::base::config::PlacedText;
use crate::tech::stack::Detected;
use crate::toolbox::format::{Executor, Mode, Strictness};
use crate::toolbox::merge::{Hook, PreShip, Research, Toolbox};
use crate::toolbox::routes::RouteAgents;

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stage: Option<&'static str>,
    pub(super) tech_stack: &'a [String],
    pub(super) sources: &'a [String],
    pub(super) overrides_applied: &'a [String],
    pub(super) warnings: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) build_task: Option<BuildTask<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) quality_gate: Option<QualityGate<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(super) guards: &'a [PlacedText],
    /// Absent without a task, and null for a task of no known type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) route: Option<Option<RouteAgents<'a>>>,
    pub(super) unresolved: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) detected: Option<&'a Detected>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) origins: Option<Map<String, Value>>,
}

/// A field is absent only when the stage does not use it.
#[derive(Serialize)]
pub struct BuildTask<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    methodology: Option<&'a [PlacedText]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    executor: Option<Executor>,
    coding_styles: &'a [PlacedText],
    #[serde(skip_serializing_if = "Option::is_none")]
    design_system_path: Option<&'a Option<PlacedText>>,
    research_hooks: Vec<ResearchHook<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pre_ship_hooks: Option<Vec<PreShipHook<'a>>>,
}

#[derive(Serialize)]
pub struct ResearchHook<'a> {
    id: &'a str,
    agent: &'a str,
    mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<&'a str>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    triggers: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    triggered: Option<bool>,
}

#[derive(Serialize)]
pub struct PreShipHook<'a> {
    id: &'a str,
    agent: &'a str,
    required: bool,
}

#[derive(Serialize)]
pub struct QualityGate<'a> {
    reviewers: &'a [PlacedText],
    #[serde(skip_serializing_if = "Option::is_none")]
    strictness: Option<Strictness>,
}

impl<'a> BuildTask<'a> {
    pub fn new(
        toolbox: &'a Toolbox,
        triggered: Option<&HashSet<usize>>,
        shown: impl Fn(&str) -> bool,
    ) -> Self {
        let marked = |(number, hook)| ResearchHook {
            triggered: triggered.map(|triggered| triggered.contains(&number)),
            ..ResearchHook::new(hook)
        };
        Self {
            methodology: shown("build_task.methodology").then_some(&toolbox.methodology),
            executor: shown("build_task.executor").then(|| Executor {
                build_agent: toolbox.build_agent.clone(),
                fix_agent: toolbox.fix_agent.clone(),
            }),
            coding_styles: &toolbox.coding_styles,
            design_system_path: shown("build_task.design_system_path")
                .then_some(&toolbox.design_system_path),
            research_hooks: toolbox.research_hooks.iter().enumerate().map(marked).collect(),
            pre_ship_hooks: shown("build_task.pre_ship_hooks")
                .then(|| toolbox.pre_ship_hooks.iter().map(PreShipHook::new).collect()),
        }
    }
}

impl<'a> ResearchHook<'a> {
    pub fn new(hook: &'a Hook<Research>) -> Self {
        let Research { any_substring, all_substring, regex, context, .. } = &hook.details;
        let kinds = [
            ("any_substring", (!any_substring.is_empty()).then(|| json!(any_substring))),
            ("all_substring", one_or_several(all_substring)),
            ("regex", one_or_several(regex)),
        ];
        Self {
            id: &hook.id,
            agent: &hook.agent,
            mode: hook.details.mode(),
            context: context.as_deref(),
            triggers: kinds.into_iter().filter_map(|(key, it)| Some((key.into(), it?))).collect(),
            triggered: None,
        }
    }
}

impl<'a> PreShipHook<'a> {
    pub fn new(hook: &'a Hook<PreShip>) -> Self {
        Self { id: &hook.id, agent: &hook.agent, required: hook.details.required == Some(true) }
    }
}

impl<'a> QualityGate<'a> {
    pub fn new(toolbox: &'a Toolbox) -> Self {
        let strictness = toolbox.strictness.as_ref().map(|level| level.value);
        Self { reviewers: &toolbox.reviewers, strictness }
    }
}

/// As it was written, unless several sources each gave one.
fn one_or_several<T: Serialize>(items: &[T]) -> Option<Value> {
    match items {
        [] => None,
        [one] => Some(json!(one)),
        several => Some(json!(several)),
    }
}

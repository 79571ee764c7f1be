//! Presets, then plugins, then bases, then the project's own file. Pure: it reads no file.

mod changes;
mod guards;
mod hooks;
mod model;
mod policy;
#[cfg(test)]
mod tests;

use super::format::{AgentsFile, List, Route, Settings};
use super::{Severity, Warning};
use crate::base::config::{Placed, PlacedText};
use crate::base::diagnostic::Place;
use crate::base::spelling::closest;
use crate::tech::Technology;
use changes::Change;
pub use model::{Hook, PreShip, Research, Toolbox};
use policy::Policy;

pub const GENERIC: &str = "generic";

pub struct Inputs<'a> {
    /// Beats every file.
    pub given_stack: &'a [String],
    /// Used when no file declares one.
    pub detected_stack: &'a [String],
    pub presets: &'a [Layer],
    /// What every stack starts from: the routes, and the rules of the built-in guards.
    pub shared: &'a Settings,
    pub plugins: &'a [Layer],
    /// The bases, farthest first, and last the project's own file.
    pub overrides: &'a [Overrides],
}

/// A preset or a plugin's manifest. Layers add to each other.
#[derive(Debug, Clone)]
pub struct Layer {
    pub name: String,
    pub is_preset: bool,
    pub stacks: Vec<String>,
    pub priority: i64,
    pub settings: Settings,
}

impl Layer {
    /// A preset also serves its stack's other spellings, and the languages that run on it.
    fn is_for(&self, stack: &str) -> bool {
        let is_ours =
            |it: &Technology| it.name == self.name || it.runtime.as_ref() == Some(&self.name);
        self.stacks.iter().any(|own| own == stack)
            || self.is_preset && Technology::named(stack).is_some_and(is_ours)
    }
}

/// An `.agents.yml`. What it sets replaces what came before.
#[derive(Debug, Clone)]
pub struct Overrides {
    /// The base's source; `None` for the project's own file.
    pub base: Option<String>,
    pub file: AgentsFile,
}

pub fn merge(inputs: &Inputs) -> (Toolbox, Vec<Warning>) {
    let mut warnings = Vec::new();
    let mut toolbox =
        Toolbox { routes: inputs.shared.routes.clone().into_array(), ..Toolbox::default() };
    choose_stack(&mut toolbox, inputs, &mut warnings);
    if toolbox.is_declared {
        warnings.extend(misspelt_stacks(&toolbox.tech_stack, inputs));
    }
    for layer in layers_for(&toolbox.tech_stack.clone(), inputs) {
        add_layer(&mut toolbox, layer, &mut warnings);
    }
    let mut policy = Policy::default();
    for overrides in inputs.overrides {
        apply_overrides(&mut toolbox, overrides, &policy, &mut warnings);
        policy.tighten(&overrides.file.enforce, &mut warnings);
        policy.restore_lists(&mut toolbox);
    }
    policy.check_hooks(&toolbox, &mut warnings);
    toolbox.rules = policy.0;
    toolbox.guard_rules = guards::rules_in_force(&toolbox, inputs, &mut warnings);
    (toolbox, warnings)
}

fn choose_stack(toolbox: &mut Toolbox, inputs: &Inputs, warnings: &mut Vec<Warning>) {
    let mut declared: Option<Placed<Vec<String>>> = None;
    let mut policy = Policy::default();
    for Overrides { file, .. } in inputs.overrides {
        if let Some(stack) = file.tech_stack.as_ref().filter(|stack| !stack.0.is_empty())
            && declared.as_ref().is_none_or(|before| before.value != stack.0)
        {
            match policy.objection("tech_stack", file) {
                Some(objection) => warnings.push(objection.at(&stack.place)),
                None => declared = Some(stack.place.holding(stack.0.clone())),
            }
        }
        // The full merge reports the rules' own faults.
        policy.tighten(&file.enforce, &mut Vec::new());
    }
    if !inputs.given_stack.is_empty() {
        declared = Some(Place::file("(argument)").holding(inputs.given_stack.to_vec()));
    }
    toolbox.is_declared = declared.is_some();
    toolbox.tech_stack = declared.unwrap_or_else(|| match inputs.detected_stack {
        [] => Place::file("(default)").holding(vec![GENERIC.to_owned()]),
        detected => Place::file("(detected)").holding(detected.to_vec()),
    });
}

/// A stack need have no preset, but `rials` was meant to.
fn misspelt_stacks(stacks: &Placed<Vec<String>>, inputs: &Inputs) -> Vec<Warning> {
    let layers = inputs.presets.iter().chain(inputs.plugins);
    let mut served: Vec<&str> = layers.flat_map(|it| &it.stacks).map(String::as_str).collect();
    let has_preset = |name: &&str| inputs.presets.iter().any(|preset| preset.is_for(name));
    served.extend(Technology::all().map(|it| it.name.as_str()).filter(has_preset));
    let is_unknown =
        |it: &&String| !served.contains(&it.as_str()) && Technology::named(it).is_none();
    let warning = |name: &String| {
        let meant = closest(name, served.iter().copied())?;
        let message = format!("no preset or plugin is for the stack {name}; did you mean {meant}?");
        Some(Severity::Note.warning(stacks.place.problem(message)))
    };
    stacks.iter().filter(is_unknown).filter_map(warning).collect()
}

/// Each stack's preset, then each stack's plugins by priority and name; failing both, generic.
fn layers_for<'a>(stacks: &[String], inputs: &Inputs<'a>) -> Vec<&'a Layer> {
    let mut chosen: Vec<&Layer> = Vec::new();
    for pool in [inputs.presets, inputs.plugins] {
        for stack in stacks {
            let mut layers: Vec<_> = pool.iter().filter(|it| it.is_for(stack)).collect();
            layers.retain(|layer| !chosen.iter().any(|earlier| std::ptr::eq(*earlier, *layer)));
            layers.sort_by_key(|layer| (layer.priority, &layer.name));
            chosen.extend(layers);
        }
    }
    if chosen.is_empty() {
        chosen.extend(inputs.presets.iter().find(|preset| preset.name == GENERIC));
    }
    chosen
}

fn add_layer(toolbox: &mut Toolbox, layer: &Layer, warnings: &mut Vec<Warning>) {
    let Settings { build_task: build, quality_gate: gate, routes, .. } = layer.settings.clone();
    let source = hooks::Source::of(layer);
    toolbox.sources.push(if layer.is_preset { source.name.clone() } else { source.to_string() });

    let executor = build.executor.unwrap_or_default().value;
    let has_names = |list: &Option<List>| list.as_ref().is_some_and(|it| !it.is_empty());
    for (path, is_given) in [
        ("build_task.executor.build_agent", executor.build_agent.is_some()),
        ("build_task.executor.fix_agent", executor.fix_agent.is_some()),
        ("build_task.coding_styles", has_names(&build.coding_styles)),
        ("quality_gate.reviewers", has_names(&gate.reviewers) && !layer.is_preset),
    ] {
        toolbox.given.extend(is_given.then(|| path.to_owned()));
    }
    unite(&mut toolbox.methodology, build.methodology);
    unite(&mut toolbox.coding_styles, build.coding_styles);
    unite(&mut toolbox.reviewers, gate.reviewers);
    last_wins(&mut toolbox.build_agent, executor.build_agent);
    last_wins(&mut toolbox.fix_agent, executor.fix_agent);
    last_wins(&mut toolbox.design_system_path, build.design_system_path.and_then(design_path));
    last_wins(&mut toolbox.strictness, gate.strictness);
    for hook in build.research_hooks {
        let hook = hooks::research(hook, &source, warnings);
        hooks::add(&mut toolbox.research_hooks, hook, "research_hooks", warnings);
    }
    for hook in build.pre_ship_hooks {
        let hook = hooks::pre_ship(hook, &source);
        hooks::add(&mut toolbox.pre_ship_hooks, hook, "pre_ship_hooks", warnings);
    }
    for (route, over) in toolbox.routes.iter_mut().zip(routes.into_array()) {
        overlay_route(route, over);
    }
}

fn apply_overrides(
    toolbox: &mut Toolbox,
    overrides: &Overrides,
    policy: &Policy,
    warnings: &mut Vec<Warning>,
) {
    let Overrides { base, file } = overrides;
    toolbox.sources.extend(base.iter().map(|source| format!("base:{source}")));
    for change in Change::all_in(&file.toolbox, warnings) {
        if let Some(objection) = policy.objection(&change.path, file) {
            // Repeating the inherited value overrides nothing.
            if change.alters(toolbox) {
                warnings.push(objection.at(&change.place));
            }
            continue;
        }
        let section = change.section();
        if base.is_none() && !toolbox.overrides_applied.contains(&section) {
            toolbox.overrides_applied.push(section);
        }
        toolbox.given.push(change.path.clone());
        change.apply(toolbox);
    }
    policy.check_lists(toolbox, file, warnings);
}

fn unite(list: &mut Vec<PlacedText>, added: Option<List>) {
    for item in added.unwrap_or_default().value {
        let item = item.place.holding(item.trim().to_owned());
        if !item.is_empty() && !list.contains(&item) {
            list.push(item);
        }
    }
}

fn last_wins<T>(value: &mut Option<T>, later: Option<T>) {
    if later.is_some() {
        *value = later;
    }
}

/// `null`, `false` and an empty text all mean that there is none.
fn design_path(written: Placed<Option<String>>) -> Option<PlacedText> {
    let path = written.value?.trim().to_owned();
    (!path.is_empty() && path != "false").then(|| written.place.holding(path))
}

fn overlay_route(route: &mut Route, over: Route) {
    last_wins(&mut route.primary, over.primary);
    last_wins(&mut route.supporting, over.supporting);
    last_wins(&mut route.reminder, over.reminder);
    last_wins(&mut route.phrases, over.phrases);
    last_wins(&mut route.hints, over.hints);
}

//! The rules that bases lay down under `enforce`. They only ever add up.

use super::{Toolbox, unite};
use crate::base::config::PlacedText;
use crate::base::diagnostic::Place;
use crate::base::spelling::{closest, same_key};
use crate::toolbox::format::{AgentsFile, Enforce, Routes};
use crate::toolbox::{Severity, Warning};

/// Long enough that "needed" or "tmp" does not pass for a reason.
const MIN_JUSTIFICATION_CHARS: usize = 20;

/// A hook's id may follow each of these.
const HOOK_LISTS: [&str; 2] = ["build_task.research_hooks", "build_task.pre_ship_hooks"];
const OTHER_PATHS: [&str; 9] = [
    "guards",
    "tech_stack",
    "build_task.methodology",
    "build_task.executor.build_agent",
    "build_task.executor.fix_agent",
    "build_task.coding_styles",
    "build_task.design_system_path",
    "quality_gate.reviewers",
    "quality_gate.strictness",
];

#[derive(Default)]
pub struct Policy(pub Enforce);

/// Why a change is not applied.
pub struct Objection(String);

impl Policy {
    pub fn tighten(&mut self, rules: &Enforce, warnings: &mut Vec<Warning>) {
        let own = &mut self.0;
        own.required_reviewers.extend_from_slice(&rules.required_reviewers);
        own.required_hooks.extend_from_slice(&rules.required_hooks);
        own.required_plugins.extend_from_slice(&rules.required_plugins);
        own.required_agents.extend_from_slice(&rules.required_agents);
        own.required_guards.extend_from_slice(&rules.required_guards);
        own.ask_before_shipping |= rules.ask_before_shipping;
        own.forbid_override.extend_from_slice(&rules.forbid_override);
        own.justify_override.extend_from_slice(&rules.justify_override);
        for path in rules.forbid_override.iter().chain(&rules.justify_override) {
            warnings.extend(unknown_path(path));
        }
    }

    /// Whether `file` may change the value at `path`.
    pub fn objection(&self, path: &str, file: &AgentsFile) -> Option<Objection> {
        if let Some(rule) = self.0.forbid_override.iter().find(|rule| covers(rule, path)) {
            return Some(Objection(format!("{} forbids overriding {path}", rule.place)));
        }
        let id = HOOK_LISTS.iter().find_map(|list| path.strip_prefix(list)?.strip_prefix('.'));
        if let Some(rule) =
            self.0.required_hooks.iter().find(|required| Some(required.as_str()) == id)
        {
            let message = format!("{} requires the hook {} as it is", rule.place, rule.value);
            return Some(Objection(message));
        }
        let rule = self.0.justify_override.iter().find(|rule| covers(rule, path))?;
        let is_justified = file.justifications.iter().any(|(about, reason)| {
            covers(about, path) && reason.trim().chars().count() >= MIN_JUSTIFICATION_CHARS
        });
        (!is_justified).then(|| {
            Objection(format!(
                "{} wants a justification for overriding {path}: give one of at least \
                 {MIN_JUSTIFICATION_CHARS} characters under justifications, with the key {}",
                rule.place, rule.value
            ))
        })
    }

    /// Objects to a list of reviewers or guards in `file` that leaves out a required one.
    pub fn check_lists(&self, toolbox: &Toolbox, file: &AgentsFile, warnings: &mut Vec<Warning>) {
        let (rules, written) = (&self.0, &file.toolbox);
        for (path, list, required, merged) in [
            (
                "quality_gate.reviewers",
                &written.quality_gate.reviewers,
                &rules.required_reviewers,
                &toolbox.reviewers,
            ),
            ("guards", &written.guards, &rules.required_guards, &toolbox.guards),
        ] {
            let Some(list) = list else { continue };
            for missing in required.iter().filter(|it| !merged.contains(it)) {
                let message = format!(
                    "{path} leaves out {}, which {} requires; it is kept",
                    missing.value, missing.place
                );
                warnings.push(Severity::Problem.warning(list.place.problem(message)));
            }
        }
    }

    pub fn restore_lists(&self, toolbox: &mut Toolbox) {
        let list = |required: &Vec<PlacedText>| Some(Place::default().holding(required.clone()));
        unite(&mut toolbox.reviewers, list(&self.0.required_reviewers));
        unite(&mut toolbox.guards, list(&self.0.required_guards));
    }

    pub fn check_hooks(&self, toolbox: &Toolbox, warnings: &mut Vec<Warning>) {
        let research = toolbox.research_hooks.iter().map(|hook| &hook.id);
        let ids: Vec<_> = research.chain(toolbox.pre_ship_hooks.iter().map(|it| &it.id)).collect();
        for missing in self.0.required_hooks.iter().filter(|id| !ids.contains(&&id.value)) {
            let message = format!("the required hook {} is not defined", missing.value);
            warnings.push(Severity::Problem.warning(missing.place.problem(message)));
        }
    }
}

impl Objection {
    pub fn at(&self, place: &Place) -> Warning {
        Severity::Problem.warning(place.problem(format!("{}; the override is ignored", self.0)))
    }
}

/// Whether `path` is `rule` or lies under it. A rule may begin with `toolbox`, as the file does.
fn covers(rule: &str, path: &str) -> bool {
    let mut parts = path.split('.');
    let mut rule = rule.split('.').skip_while(|part| same_key(part, "toolbox"));
    rule.all(|part| parts.next().is_some_and(|own| same_key(part, own)))
}

/// A misspelt rule would protect nothing, and nobody would notice.
fn unknown_path(rule: &PlacedText) -> Option<Warning> {
    let routes = Routes::TYPES.map(|name| format!("routes.{name}"));
    let known = OTHER_PATHS.into_iter().chain(HOOK_LISTS).chain(routes.iter().map(String::as_str));
    let written = rule.strip_prefix("toolbox.").unwrap_or(rule);
    let is_hook = HOOK_LISTS.iter().any(|list| covers(list, written));
    if is_hook || known.clone().any(|path| covers(rule, path)) {
        return None;
    }
    let parents = known.clone().filter_map(|path| Some(path.rsplit_once('.')?.0));
    let mut known = known.chain(parents);
    let guess = closest(written, known.clone()).or_else(|| known.find(|it| it.ends_with(written)));
    let hint = guess.map_or(String::new(), |path| format!("; did you mean {path}?"));
    let message = format!("{} is not a value that a rule can name{hint}", rule.value);
    Some(Severity::Problem.warning(rule.place.problem(message)))
}

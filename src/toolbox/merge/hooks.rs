//! Hooks merge by id.

use std::cmp::Ordering;
use std::fmt;

use super::Layer;
use super::model::{Hook, PreShip, Research};
use crate::base::config::Placed;
use crate::base::triggers::Matcher;
use crate::toolbox::format::{PreShipHook, ResearchHook};
use crate::toolbox::{Severity, Warning};

#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub priority: i64,
    pub is_preset: bool,
}

/// What two hooks with one id and one agent have between them.
pub trait Details {
    fn absorb(&mut self, later: Self, later_wins: bool);
}

/// With the same agent the two become one. With another, the higher priority takes the entry, and
/// on a tie the later source.
pub fn add<T: Details>(
    all: &mut Vec<Hook<T>>,
    hook: Hook<T>,
    list: &str,
    warnings: &mut Vec<Warning>,
) {
    let Some(known) = all.iter_mut().find(|known| known.id == hook.id) else {
        return all.push(hook);
    };
    let order = hook.source.priority.cmp(&known.source.priority);
    if known.agent == hook.agent {
        known.details.absorb(hook.details, order.is_ge());
        known.places.extend(hook.places);
        if order.is_ge() {
            known.source = hook.source;
        }
        return;
    }
    let (winner, reason) = match order {
        Ordering::Less => (&known.agent, "higher priority"),
        Ordering::Equal => (&hook.agent, "same priority, later source"),
        Ordering::Greater => (&hook.agent, "higher priority"),
    };
    warnings.push(Severity::Note.warning(format!(
        "Collision: {list}.{} - {}: {}; {}: {}. Using: {winner} ({reason})",
        hook.id, known.source, known.agent, hook.source, hook.agent
    )));
    if order.is_ge() {
        *known = hook;
    }
}

/// A known id is replaced where it stands, and a new one goes last.
pub fn replace<T>(all: &mut Vec<Hook<T>>, hook: Hook<T>) {
    match all.iter_mut().find(|known| known.id == hook.id) {
        Some(known) => *known = hook,
        None => all.push(hook),
    }
}

pub fn research(
    written: Placed<ResearchHook>,
    source: &Source,
    warnings: &mut Vec<Warning>,
) -> Hook<Research> {
    let ResearchHook { id, agent, mode, context, triggers } = written.value;
    for regex in triggers.regex.iter().filter(|regex| !regex.is_empty()) {
        if let Err(error) = Matcher::default().add_regex(0, regex) {
            let fault = regex.place.problem(format!("research_hooks.{id}: {error}"));
            warnings.push(Severity::Flaw.warning(fault));
        }
    }
    let details = Research {
        mode,
        context,
        any_substring: triggers.any_substring,
        all_substring: Some(triggers.all_substring)
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect(),
        regex: triggers.regex.into_iter().map(|regex| regex.value).collect(),
    };
    Hook::new(&id, &agent, written.place.holding(details), source)
}

pub fn pre_ship(written: Placed<PreShipHook>, source: &Source) -> Hook<PreShip> {
    let PreShipHook { id, agent, required } = written.value;
    Hook::new(&id, &agent, written.place.holding(PreShip { required }), source)
}

impl<T> Hook<T> {
    fn new(id: &str, agent: &str, details: Placed<T>, source: &Source) -> Self {
        Self {
            id: id.trim().to_owned(),
            agent: agent.trim().to_owned(),
            details: details.value,
            source: source.clone(),
            places: vec![details.place],
        }
    }
}

impl Details for Research {
    fn absorb(&mut self, later: Self, later_wins: bool) {
        choose(&mut self.mode, later.mode, later_wins);
        choose(&mut self.context, later.context, later_wins);
        unite(&mut self.any_substring, later.any_substring);
        unite(&mut self.all_substring, later.all_substring);
        unite(&mut self.regex, later.regex);
    }
}

impl Details for PreShip {
    fn absorb(&mut self, later: Self, later_wins: bool) {
        choose(&mut self.required, later.required, later_wins);
    }
}

fn choose<T>(value: &mut Option<T>, later: Option<T>, later_wins: bool) {
    if value.is_none() || later_wins && later.is_some() {
        *value = later;
    }
}

fn unite<T: PartialEq>(list: &mut Vec<T>, mut added: Vec<T>) {
    added.retain(|item| !list.contains(item));
    list.extend(added);
}

impl Source {
    pub fn of(layer: &Layer) -> Self {
        let kind = if layer.is_preset { "preset" } else { "plugin" };
        let name = format!("{kind}:{}", layer.name);
        Self { name, priority: layer.priority, is_preset: layer.is_preset }
    }

    pub fn is_users(&self) -> bool {
        self.priority == Self::user().priority
    }

    /// An `.agents.yml`, which is above every priority.
    pub fn user() -> Self {
        Self { name: "user".to_owned(), priority: i64::MAX, is_preset: false }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (priority: {})", self.name, self.priority)
    }
}

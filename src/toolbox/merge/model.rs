//! The merged toolbox. Each value knows the file that it came from.

use super::hooks::Source;
use crate::base::config::{Placed, PlacedText};
use crate::base::diagnostic::Place;
use crate::base::triggers::{Boundary, Matcher};
use crate::toolbox::Guard;
use crate::toolbox::format::{Enforce, Mode, Route, Strictness};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Toolbox {
    pub tech_stack: Placed<Vec<String>>,
    /// Someone named the stack, as opposed to its being detected or the default.
    pub is_declared: bool,
    pub sources: Vec<String>,
    pub overrides_applied: Vec<String>,
    /// The dotted paths that a plugin, a base or the project has set, even to nothing.
    pub given: Vec<String>,
    pub methodology: Vec<PlacedText>,
    pub build_agent: Option<PlacedText>,
    pub fix_agent: Option<PlacedText>,
    pub coding_styles: Vec<PlacedText>,
    pub design_system_path: Option<PlacedText>,
    pub research_hooks: Vec<Hook<Research>>,
    pub pre_ship_hooks: Vec<Hook<PreShip>>,
    pub reviewers: Vec<PlacedText>,
    pub strictness: Option<Placed<Strictness>>,
    /// In the order of `Routes::TYPES`.
    pub routes: [Route; 6],
    pub guards: Vec<PlacedText>,
    /// The rules of those guards.
    pub guard_rules: Vec<Guard>,
    /// What all the files lay down under `enforce`.
    pub rules: Enforce,
}

#[derive(Debug, Clone)]
pub struct Hook<T> {
    pub id: String,
    pub agent: String,
    pub details: T,
    pub source: Source,
    /// Several, when sources agree on the agent.
    pub places: Vec<Place>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Research {
    pub mode: Option<Mode>,
    pub context: Option<String>,
    pub any_substring: Vec<String>,
    /// Each source's group stays apart: joined, they would ask for more than either did.
    pub all_substring: Vec<Vec<String>>,
    pub regex: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PreShip {
    pub required: Option<bool>,
}

impl<T: PartialEq> PartialEq for Hook<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.agent, &self.details) == (&other.id, &other.agent, &other.details)
    }
}

impl Research {
    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(if self.has_triggers() { Mode::Auto } else { Mode::Manual })
    }

    fn has_triggers(&self) -> bool {
        !(self.any_substring.is_empty() && self.all_substring.is_empty() && self.regex.is_empty())
    }

    pub fn add_triggers_to(&self, matcher: &mut Matcher, rule: usize, boundary: Boundary) {
        for phrase in &self.any_substring {
            matcher.add_phrase(rule, phrase, boundary);
        }
        for group in &self.all_substring {
            matcher.add_all(rule, group, boundary);
        }
        for regex in &self.regex {
            // The merge has warned of one that is refused.
            let _ = matcher.add_regex(rule, regex);
        }
    }
}

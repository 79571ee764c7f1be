//! From a name as someone wrote it to the name that the host accepts today.

use std::collections::HashMap;

use crate::base::name;
use crate::catalog::{Access, Element, Kind};

/// What a hook falls back to, and what a missing executor means.
pub const GENERAL_PURPOSE: Target = Target { name: "general-purpose", kind: Kind::Agent };
/// The host's own agents, which no file defines.
const BUILT_IN_AGENTS: [&str; 3] = [GENERAL_PURPOSE.name, "Explore", "Plan"];

/// What the model can call now, by the last segment of its name.
pub struct Installed<'a>(HashMap<String, Vec<Target<'a>>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target<'a> {
    pub name: &'a str,
    /// `Agent` or `Skill`: the model loads a command as it does a skill.
    pub kind: Kind,
}

impl<'a> Installed<'a> {
    pub fn new(elements: &'a [Element]) -> Self {
        let mut by_segment: HashMap<_, Vec<_>> = HashMap::new();
        for element in elements.iter().filter(|element| element.access == Access::Model) {
            let kind = if element.kind == Kind::Agent { Kind::Agent } else { Kind::Skill };
            let target = Target { name: &element.name, kind };
            by_segment.entry(last_segment(target.name)).or_default().push(target);
        }
        Self(by_segment)
    }

    /// The exact name, else the same plugin and last segment, else the only such last segment.
    /// Fields often name the other kind, so `preferred` only settles a tie.
    pub fn resolve(&self, written: &str, preferred: Kind) -> Option<Target<'a>> {
        let candidates = self.0.get(&last_segment(written)).map_or(&[][..], Vec::as_slice);
        let among = |fits: &dyn Fn(&Target) -> bool| {
            let fitting = candidates.iter().copied().filter(|target| fits(target));
            only(fitting.clone()).or_else(|| only(fitting.filter(|it| it.kind == preferred)))
        };
        let built_in = BUILT_IN_AGENTS.into_iter().find(|name| name.eq_ignore_ascii_case(written));
        among(&|target| target.name.eq_ignore_ascii_case(written))
            .or(built_in.map(|name| Target { name, kind: Kind::Agent }))
            .or_else(|| {
                among(&|it| plugin(written).is_some() && plugin(it.name) == plugin(written))
            })
            .or_else(|| among(&|_| true))
    }

    /// For a route, where a skill of the same name will not do.
    pub fn agent(&self, written: &str) -> Option<&'a str> {
        self.resolve(written, Kind::Agent).filter(|it| it.kind == Kind::Agent).map(|it| it.name)
    }
}

fn last_segment(name: &str) -> String {
    name::short(name).to_lowercase()
}

fn plugin(name: &str) -> Option<String> {
    name::prefix(name).map(str::to_lowercase)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

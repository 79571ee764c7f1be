//! From a name as someone wrote it to the name that the host accepts today.

use std::collections::HashMap;

use crate::base::name;
use crate::base::spelling::did_you_mean;
use crate::catalog::{Access, Bundled, Element, Kind};
use crate::host::CLAUDE_AGENTS;

/// What a hook falls back to, and what a missing executor means.
pub const GENERAL_PURPOSE: Target = Target { name: "general-purpose", kind: Kind::Agent };

/// What the model can call now.
pub struct Installed<'a> {
    elements: &'a [Element],
    /// By the last segment of the name, and by that without a repeat of the plugin's name.
    by_segment: HashMap<String, Vec<Target<'a>>>,
    /// The host's own skills.
    bundled: &'a [&'static Bundled],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target<'a> {
    pub name: &'a str,
    /// `Agent` or `Skill`: the model loads a command as it does a skill.
    pub kind: Kind,
}

impl<'a> Installed<'a> {
    pub fn new(elements: &'a [Element], bundled: &'a [&'static Bundled]) -> Self {
        let mut by_segment: HashMap<_, Vec<_>> = HashMap::new();
        for element in elements.iter().filter(|element| element.access == Access::Model) {
            let target = Target::of(element);
            let (segment, own) = (last_segment(target.name), own_name(target.name));
            if own != segment {
                by_segment.entry(own).or_default().push(target);
            }
            by_segment.entry(segment).or_default().push(target);
        }
        Self { elements, by_segment, bundled }
    }

    pub fn elements(&self) -> impl Iterator<Item = &'a Element> {
        self.elements.iter().filter(|element| element.access == Access::Model)
    }

    /// The exact name, else the same plugin and last segment, else the only such last segment,
    /// else a skill of the host's own.
    /// Fields often name the other kind, so `preferred` only settles a tie.
    pub fn resolve(&self, written: &str, preferred: Kind) -> Option<Target<'a>> {
        let candidates = self.by_segment.get(&last_segment(written)).map_or(&[][..], Vec::as_slice);
        let among = |fits: &dyn Fn(&Target) -> bool| {
            let fitting = candidates.iter().copied().filter(|target| fits(target));
            only(fitting.clone()).or_else(|| only(fitting.filter(|it| it.kind == preferred)))
        };
        let built_in = CLAUDE_AGENTS.into_iter().find(|name| name.eq_ignore_ascii_case(written));
        among(&|target| target.name.eq_ignore_ascii_case(written))
            .or(built_in.map(|name| Target { name, kind: Kind::Agent }))
            .or_else(|| {
                among(&|it| plugin(written).is_some() && plugin(it.name) == plugin(written))
            })
            .or_else(|| among(&|it| last_segment(it.name) == last_segment(written)))
            .or_else(|| among(&|_| true))
            .or_else(|| self.bundled(written))
    }

    pub fn is_bundled(&self, target: Target) -> bool {
        self.bundled(target.name) == Some(target) && !self.by_segment.contains_key(target.name)
    }

    /// Completes a sentence that begins with the name.
    pub fn why_unresolved(&self, written: &str) -> String {
        match self.by_segment.get(&last_segment(written)).map(Vec::as_slice) {
            Some([only]) => format!("is not installed; {} is a {}", only.name, only.kind),
            Some(several) => {
                let names: Vec<_> = several.iter().map(|it| it.name).collect();
                format!("could be {}; write the whole name", names.join(" or "))
            }
            None => {
                let mut names: Vec<_> =
                    self.by_segment.values().flatten().map(|it| it.name).collect();
                names.sort_unstable();
                format!("is not installed{}", did_you_mean(written, names))
            }
        }
    }

    fn bundled(&self, written: &str) -> Option<Target<'a>> {
        let skill = self.bundled.iter().find(|it| it.name == last_segment(written))?;
        Some(Target { name: skill.name, kind: Kind::Skill })
    }

    /// For a route, where a skill of the same name will not do.
    pub fn agent(&self, written: &str) -> Option<&'a str> {
        self.resolve(written, Kind::Agent).filter(|it| it.kind == Kind::Agent).map(|it| it.name)
    }
}

impl<'a> Target<'a> {
    pub fn of(element: &'a Element) -> Self {
        let kind = if element.kind == Kind::Agent { Kind::Agent } else { Kind::Skill };
        Self { name: &element.name, kind }
    }
}

/// Some collections repeat the plugin in each name: `debugger` of `toolkit:toolkit-debugger`.
pub fn own_name(name: &str) -> String {
    let segment = last_segment(name);
    let rest = plugin(name).and_then(|plugin| segment.strip_prefix(&plugin)?.strip_prefix('-'));
    rest.unwrap_or(&segment).to_owned()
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

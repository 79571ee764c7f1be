//! What is installed, counted by layer: from what is always in the context to what ships the rest.

use crate::catalog::{Element, Facts, Kind, SkillKind, Source};
use crate::host::{Environment, instructions};

#[derive(Debug)]
pub struct LayerCount {
    /// One word, for scripts.
    pub id: &'static str,
    pub title: &'static str,
    /// What it is made of, and how many of each.
    pub counts: Vec<(&'static str, usize)>,
}

impl LayerCount {
    pub fn total(&self) -> usize {
        self.counts.iter().map(|(_, count)| count).sum()
    }
}

pub fn layers(environment: &Environment, elements: &[(&Element, &Facts)]) -> [LayerCount; 6] {
    let count = |fits: &dyn Fn(&Element, &Facts) -> bool| {
        elements.iter().filter(|(element, facts)| fits(element, facts)).count()
    };
    let of_kind = |kind: Kind| (kind.as_str(), count(&|element, _| element.kind == kind));
    let skills = |wanted: SkillKind| {
        (
            wanted.as_str(),
            count(&|it, facts| it.kind == Kind::Skill && facts.skill_kind() == wanted),
        )
    };
    let by_source = |kind: Kind| {
        let from = |source| (source, count(&|it, _| it.kind == kind && word(&it.source) == source));
        ["user", "project", "plugin", "managed"].map(from).to_vec()
    };
    let layer = |id, title, counts| LayerCount { id, title, counts };

    let memory = ("memory", instructions::loaded(environment).len());
    let skills = [SkillKind::Task, SkillKind::Hybrid, SkillKind::Knowledge].map(skills);
    let plugins = ("enabled", environment.survey().plugins.len());
    [
        layer(
            "memory",
            "memory and rules",
            vec![memory, of_kind(Kind::Rule), of_kind(Kind::OutputStyle)],
        ),
        layer("skills", "skills", [&skills[..], &[of_kind(Kind::Command)]].concat()),
        layer("hooks", "hooks", by_source(Kind::Hook)),
        layer("subagents", "subagents", by_source(Kind::Agent)),
        layer("plugins", "plugins", vec![plugins]),
        layer("servers", "servers", vec![of_kind(Kind::Mcp), of_kind(Kind::Lsp)]),
    ]
}

pub fn word(source: &Source) -> &'static str {
    match source {
        Source::User => "user",
        Source::Project => "project",
        Source::Plugin(_) => "plugin",
        Source::Managed => "managed",
        Source::Library(_) => "library",
    }
}

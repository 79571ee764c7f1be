//! Which elements a listing can name, and how likely each is to be needed.

use crate::base::glob::Glob;
use crate::catalog::{Access, Element, Facts, Kind, Override, Policy, Source, WAITS_FOR_FILE};
use crate::index::Listable;
use crate::index::gates::Gate;

/// `elements` and `silenced` have one entry for each document.
pub fn find(elements: &[Option<Element>], silenced: &[bool], policy: &Policy) -> Vec<Listable> {
    let mut listables = Vec::new();
    for (document, element) in elements.iter().enumerate() {
        let Some(element) = element else { continue };
        let is_expected = element.access == Access::Model;
        if !is_expected
            && !matches!(&element.access, Access::Withheld(why) if why == WAITS_FOR_FILE)
        {
            continue;
        }
        let is_agent = element.kind == Kind::Agent;
        let is_overridable = !is_agent && !matches!(element.source, Source::Plugin(_));
        listables.push(Listable {
            name: element.name.clone(),
            is_agent,
            document,
            is_expected,
            is_silenced: silenced[document],
            is_name_only: is_overridable
                && policy.overrides.get(&element.name) == Some(&Override::NameOnly),
            prior: prior(element),
        });
    }
    listables
}

/// What each skill that the host does not list from the start waits for.
pub fn gates<'a>(
    listables: &[Listable],
    elements: &[Option<Element>],
    facts: impl Fn(usize) -> Option<&'a Facts>,
    policy: &Policy,
) -> Vec<Gate> {
    let gate = |skill: &Listable| {
        let (element, written) =
            (elements[skill.document].as_ref()?, &facts(skill.document)?.paths);
        let (exclusions, paths): (Vec<_>, Vec<_>) =
            written.iter().partition(|it| it.starts_with('!'));
        let compile = |all: Vec<&String>| {
            all.iter().flat_map(|it| Glob::new(it.trim_start_matches('!'))).collect()
        };
        Some(Gate {
            skill: skill.clone(),
            folder: policy.nested.get(&element.path).cloned(),
            paths: (!written.is_empty()).then(|| compile(paths)),
            exclusions: compile(exclusions),
        })
    };
    listables.iter().filter(|it| !it.is_expected).filter_map(gate).collect()
}

fn prior(element: &Element) -> f32 {
    match element.source {
        Source::Project => 2.0,
        Source::Plugin(_) => 0.0,
        _ => 1.0,
    }
}

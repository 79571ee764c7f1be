//! Which elements a listing can name, and how likely each is to be needed.

use ranker::tasks::Purpose;

use super::demand;
use crate::base::glob::Glob;
use crate::catalog::{Access, Element, Facts, Kind, Override, Policy, Source, WAITS_FOR_FILE};
use crate::index::Listable;
use crate::index::gates::Gate;

/// The share of turns for a skill that was written for this project, and for one that the user put
/// there by hand. A plugin brings its skills by the dozen, wanted or not, and they get no such share.
const PROJECT_DEMAND: f32 = 0.02;
const USER_DEMAND: f32 = 0.012;
/// More than this many from one of those sources are a collection, and split as many shares.
const HAND_PICKED: f32 = 12.0;

/// What a reindex knows of each document. Each slice has one entry for each.
pub struct Documents<'a> {
    pub elements: &'a [Option<Element>],
    pub purposes: &'a [Purpose],
    pub silenced: &'a [bool],
}

pub fn find(documents: &Documents, policy: &Policy, stack: &[String]) -> Vec<Listable> {
    let Documents { elements, silenced, .. } = documents;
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
            demand: 0.0,
        });
    }
    let (agents, skills) = listables.iter_mut().partition(|it| it.is_agent);
    for rivals in [agents, skills] {
        set_demand(rivals, documents, stack);
    }
    listables
}

fn set_demand(rivals: Vec<&mut Listable>, documents: &Documents, stack: &[String]) {
    let purposes: Vec<_> =
        rivals.iter().map(|it| (it.name.as_str(), &documents.purposes[it.document])).collect();
    let by_task = demand::estimate(&purposes, stack);
    let source = |it: &Listable| documents.elements[it.document].as_ref().map(|it| &it.source);
    let share = |wanted: Source, demand: f32| {
        let count = rivals.iter().filter(|it| source(it) == Some(&wanted)).count();
        demand * (HAND_PICKED / count as f32).min(1.0)
    };
    let (project, user) =
        (share(Source::Project, PROJECT_DEMAND), share(Source::User, USER_DEMAND));
    for (listable, by_task) in rivals.into_iter().zip(by_task) {
        let by_source = match source(listable) {
            Some(Source::Project) => project,
            Some(Source::User | Source::Managed) => user,
            _ => 0.0,
        };
        listable.demand = by_task + by_source;
    }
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

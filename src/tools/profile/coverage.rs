//! The requirements that no candidate covers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use ranker::text::{self, Block};

use super::brief::list_item;
use crate::base::inert;
use crate::base::words::{spaced, term_set};
use crate::index::Item;
use crate::tech::stack::Stack;

static NEEDS: LazyLock<BTreeMap<String, Vec<String>>> =
    LazyLock::new(|| toml::from_str(include_str!("needs.toml")).expect("it is tested"));

/// More than this and the list is the document again.
const MAX_STATEMENTS: usize = 15;
const MAX_STATEMENT_CHARS: usize = 160;
/// A description that has this many of a statement's terms, or half of them, speaks to it.
const COVERING_TERMS: usize = 2;

/// Known needs and technologies by name, then the other statements as they are written.
pub fn uncovered(requirements: &str, candidates: &[&Item]) -> Vec<String> {
    let offers: Vec<_> = candidates
        .iter()
        .map(|it| format!("{} {}", it.name(), it.facts.full_description()))
        .collect();
    let offered = needs_in(&offers.join("\n"));
    let mut gaps: Vec<_> =
        needs_in(requirements).difference(&offered).map(|it| (*it).to_owned()).collect();

    let is_offered = |name: &String| {
        candidates
            .iter()
            .any(|it| it.facets().frameworks.contains(name) || it.facets().languages.contains(name))
    };
    gaps.extend(
        Stack::of_requirements(requirements).names.into_iter().filter(|it| !is_offered(it)),
    );

    let offers: Vec<_> = offers.iter().map(|it| term_set(it)).collect();
    let is_open = |statement: &&str| {
        let terms = term_set(statement);
        let covers = |offer: &BTreeSet<_>| {
            offer.intersection(&terms).count() >= COVERING_TERMS.min(terms.len().div_ceil(2))
        };
        let is_dealt_with =
            !needs_in(statement).is_empty() || !Stack::of_requirements(statement).names.is_empty();
        !terms.is_empty() && !is_dealt_with && !offers.iter().any(covers)
    };
    let open = statements(requirements).filter(is_open).take(MAX_STATEMENTS);
    gaps.extend(open.map(|it| inert::line(it, MAX_STATEMENT_CHARS)));
    gaps
}

fn needs_in(text: &str) -> BTreeSet<&'static str> {
    let text = spaced(text);
    let named =
        NEEDS.iter().filter(|(_, phrases)| phrases.iter().any(|it| text.contains(&spaced(it))));
    named.map(|(need, _)| need.as_str()).collect()
}

/// List items, and the sentences that demand something.
fn statements(requirements: &str) -> impl Iterator<Item = &str> {
    let demands = |sentence: &&str| {
        ["must", "shall", "should", "need", "requir", "support"]
            .iter()
            .any(|it| spaced(sentence).contains(&format!(" {it}")))
    };
    let lines = text::blocks(requirements).filter(|(block, _)| *block == Block::Prose);
    lines.flat_map(move |(_, line)| match list_item(line) {
        Some(item) => vec![item],
        None => line.split(". ").filter(demands).collect(),
    })
}

//! Whether two elements do the same job, going by their names and descriptions.

use std::collections::BTreeSet;

use super::{Concern, Member};
use crate::base::name;
use crate::base::words::term_set;
use crate::catalog::Kind;

/// The share of all their terms that two descriptions have in common: much, and nearly all.
const SIMILAR: f32 = 0.5;
const SAME: f32 = 0.8;
/// A shorter description lies within another by chance.
const MIN_COVERED_TERMS: usize = 4;
/// These say what kind of element it is, and nothing of its job.
const FILLER: &str = "mcp server plugin skill agent expert specialist helper tool";

pub struct Terms {
    name: BTreeSet<String>,
    description: BTreeSet<String>,
}

impl Terms {
    pub fn of(member: &Member) -> Self {
        let bare_name = name::short(member.name);
        let filler = term_set(FILLER);
        Self {
            name: &term_set(bare_name) - &filler,
            description: &term_set(&member.description) - &filler,
        }
    }

    fn mentions_name_of(&self, other: &Self) -> bool {
        let has = |term| self.name.contains(term) || self.description.contains(term);
        !other.name.is_empty() && other.name.iter().all(has)
    }
}

/// What is wrong with `later` beside `earlier`, and whether it is sure.
pub fn overlap(
    later: (&Member, &Terms),
    earlier: (&Member, &Terms),
) -> Option<(Concern, String, bool)> {
    let ((member, own), (other, theirs)) = (later, earlier);
    let shared = own.description.intersection(&theirs.description).count();
    let likeness = shared as f32 / own.description.union(&theirs.description).count().max(1) as f32;
    let is_namesake = !own.name.is_empty() && own.name == theirs.name;
    // Authors write one text for many languages.
    let are_variants = member.facets.is_dedicated
        && other.facets.is_dedicated
        && member.facets.subjects != other.facets.subjects;
    let across =
        || (Concern::Overlap, format!("it overlaps the {} {}", other.kind, other.name), false);
    let duplicate =
        |is_sure| (Concern::NearDuplicate, format!("it nearly duplicates {}", other.name), is_sure);

    match (member.kind, other.kind) {
        (Kind::Mcp, Kind::Mcp) => {
            (own.mentions_name_of(theirs) || theirs.mentions_name_of(own)).then(|| duplicate(false))
        }
        (Kind::Mcp, Kind::Skill) => theirs.mentions_name_of(own).then(across),
        (Kind::Lsp | Kind::Hook, _) => None,
        _ if are_variants => None,
        (Kind::Agent | Kind::Command, Kind::Skill) => {
            (is_namesake || likeness >= SIMILAR).then(across)
        }
        (kind, other_kind) if kind != other_kind => None,
        _ if is_namesake || likeness >= SIMILAR => Some(duplicate(likeness >= SAME)),
        _ if shared < MIN_COVERED_TERMS => None,
        _ if shared == own.description.len() => Some((
            Concern::NearDuplicate,
            format!("{} covers all that it describes", other.name),
            false,
        )),
        _ => (shared == theirs.description.len()).then(|| {
            (Concern::NearDuplicate, format!("it covers all that {} describes", other.name), false)
        }),
    }
}

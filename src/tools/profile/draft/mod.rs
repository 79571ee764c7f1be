//! A first profile: the candidates, less what is sure not to belong.

mod render;

use super::candidates::{Candidate, rescale, tiers};
use super::coherence::{Member, review};
use super::format::Section;
use crate::catalog::Kind;
use crate::index::Inventory;
use crate::tech::stack::Stack;
pub use render::{Heading, render};

/// What goes into a draft.
#[derive(Debug, Default)]
pub struct Selection {
    pub listed: Vec<(Section, String)>,
    /// Each with its reason.
    pub excluded: Vec<(Kind, String, String)>,
    /// The agent's own skills that are not installed.
    pub missing: Vec<String>,
    /// What is left for the reviewer to judge.
    pub doubts: Vec<String>,
}

/// What the user and the agent's author have decided already.
pub struct Choices<'a> {
    pub kept: &'a [(Kind, String)],
    pub refused: &'a [(Kind, String)],
}

impl Selection {
    pub fn new(
        mut candidates: Vec<Candidate>,
        choices: &Choices,
        inventory: &Inventory,
        stack: &Stack,
    ) -> Self {
        let mut selection = Self::default();
        let same = |(kind, name): &(Kind, String)| {
            inventory.find(*kind, name).map_or(name.clone(), |it| it.name().to_owned())
        };
        let is_among = |list: &[(Kind, String)], name: &str| list.iter().any(|it| same(it) == name);
        let mut kept: Vec<(Kind, String)> = Vec::new();
        for choice in choices.kept {
            if !is_among(choices.refused, &same(choice)) && !is_among(&kept, &same(choice)) {
                kept.push(choice.clone());
            }
        }
        candidates.retain(|it| {
            !is_among(&kept, it.item.name()) && !is_among(choices.refused, it.item.name())
        });
        for (kind, name) in choices.refused {
            selection.excluded.push((*kind, name.clone(), "Excluded with --exclude".into()));
        }

        let mut members = Vec::new();
        for (kind, name) in &kept {
            let item = inventory.find(*kind, name);
            selection.missing.extend(item.is_none().then(|| name.clone()));
            members.push(item.map_or_else(
                || Member::by_name_alone(*kind, name),
                |it| Member::installed(*kind, it),
            ));
        }
        members.extend(candidates.iter().map(|it| Member::installed(it.kind, it.item)));
        let mut doubts = Vec::new();
        for flag in review(&members, stack) {
            let Member { kind, name, .. } = members[flag.member];
            if !flag.is_sure || flag.member < kept.len() {
                doubts.push((name, flag.reason));
            } else if !selection.is_excluded(kind, name) {
                selection.excluded.push((kind, name.to_owned(), sentence(&flag.reason)));
            }
        }
        candidates.retain(|it| !selection.is_excluded(it.kind, it.item.name()));
        selection.place(&kept, candidates);
        doubts.retain(|(name, _)| selection.listed.iter().any(|it| it.1 == *name));
        selection.doubts =
            doubts.into_iter().map(|(name, reason)| format!("{name}: {reason}")).collect();
        selection
    }

    pub fn names(&self, section: Section) -> Vec<&str> {
        self.listed.iter().filter(|it| it.0 == section).map(|it| it.1.as_str()).collect()
    }

    fn is_excluded(&self, kind: Kind, name: &str) -> bool {
        self.excluded.iter().any(|it| it.0 == kind && it.1 == name)
    }

    /// Tiers go by the best skill that is left.
    fn place(&mut self, kept: &[(Kind, String)], mut candidates: Vec<Candidate>) {
        let skill_count = candidates.iter().take_while(|it| it.kind == Kind::Skill).count();
        rescale(&mut candidates[..skill_count]);
        let kept = kept.iter().map(|(kind, name)| (*kind, name.as_str(), Some(0)));
        let all = kept.chain(candidates.iter().map(|it| (it.kind, it.item.name(), it.best_tier())));
        let (skills, others): (Vec<_>, Vec<_>) = all.partition(|it| it.0 == Kind::Skill);
        for (&(_, name, _), tier) in skills.iter().zip(tiers(skills.iter().map(|it| it.2))) {
            self.listed.extend(tier.map(|tier| (tier, name.to_owned())));
        }
        for (kind, name, _) in others {
            let entry = (Section::usual_for(kind), name.to_owned());
            // A user's rule and a project's can have one name.
            if !self.listed.contains(&entry) {
                self.listed.push(entry);
            }
        }
    }
}

/// A reason that starts with a name keeps its spelling.
fn sentence(reason: &str) -> String {
    reason
        .strip_prefix("it")
        .filter(|rest| rest.starts_with([' ', 's']))
        .map_or(reason.to_owned(), |rest| format!("It{rest}"))
}

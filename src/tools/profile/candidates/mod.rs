//! Scoring everything installed against a brief, with the scorer that ranks prompts.

mod fit;
mod servers;

use std::collections::BTreeMap;

use ranker::{DocAddress, Eligibility, Segment};

use super::brief::Brief;
use super::format::Section;
use crate::base::name;
use crate::base::words::{rarest_term, term_set};
use crate::catalog::{Access, Kind};
use crate::host::own_skills;
use crate::index::{Error, Index, Inventory, Item};
use crate::tech::Technology;
use crate::tech::stack::Stack;
use fit::{Fit, Text};

/// The least share of the best score for each tier.
const TIER_SHARES: [f32; 3] = [0.60, 0.30, 0.15];
/// The least strength for each tier, which does not depend on how good the best one is.
const TIER_STRENGTHS: [f32; 3] = [17.0, 11.0, 9.0];
const LAST_TIER: usize = 2;
/// An agent of a general trade has no strong skill, so the best that it has get into the last tier
/// with this. The best for an agent of a trade outside software stay under 7.
const MIN_STRENGTH: f32 = 8.0;
/// A skill for a neighbouring subject, such as a rival product, shares most of the right one's words.
/// So a primary skill needs this share of the best score, unless the brief names its subject.
const UNNAMED_SUBJECT_SHARE: f32 = 0.9;
/// Enough to fill the tiers after a draft's exclusions.
const MAX_SKILLS: usize = 40;
/// Of each other kind: those down to the second tier's share, and no more than a reader will weigh.
const MAX_OTHERS: usize = 5;

/// Requirements cover a whole project, of which the agent does a part.
const REQUIREMENTS_WEIGHT: f32 = 0.5;
/// For an element that is dedicated to a language, or to one language's framework, which neither
/// the agent's description nor its project names.
const UNASKED_FACTOR: f32 = 0.5;

type ByDocument<T> = BTreeMap<DocAddress, T>;

pub struct Candidate<'a> {
    pub item: &'a Item,
    /// The part that it would play. A skill that only the user can run is a command.
    pub kind: Kind,
    /// Its share of the best score of its kind.
    pub score: f32,
    strength: f32,
    /// Whether the brief lacks the rarest word of its name.
    is_subject_unnamed: bool,
    pub evidence: Vec<String>,
}

pub struct Search<'a> {
    pub index: &'a Index,
    pub inventory: &'a Inventory,
    pub brief: &'a Brief,
    pub stack: &'a Stack,
}

impl<'a> Search<'a> {
    /// Kind by kind, skills first, and in each the best first.
    pub fn candidates(&self) -> Result<Vec<Candidate<'a>>, Error> {
        let mut all = self.ranked(Kind::Skill, MAX_SKILLS, LAST_TIER)?;
        for kind in [Kind::Agent, Kind::Command, Kind::Rule] {
            all.extend(self.ranked(kind, MAX_OTHERS, 1)?);
        }
        all.extend(self.mcp_servers());
        all.extend(self.language_servers());
        Ok(all)
    }

    fn ranked(
        &self,
        kind: Kind,
        most: usize,
        lowest_tier: usize,
    ) -> Result<Vec<Candidate<'a>>, Error> {
        let eligible: BTreeMap<_, _> =
            self.playing(kind).map(|item| (item.address, item)).collect();
        let (summary, detail) = (self.brief.summary(), self.brief.detail());
        // Each is ranked alone, since a long one would drown the other.
        let texts = [
            ("keyword", 1.0, Text { summary: &summary, detail: &detail }),
            (
                "requirement",
                REQUIREMENTS_WEIGHT,
                Text { summary: "", detail: &self.brief.requirements },
            ),
        ];
        let mut scored = BTreeMap::new();
        for (label, weight, text) in texts.into_iter().filter(|_| !eligible.is_empty()) {
            let fits = fits_among(self.index, &text, &eligible)?;
            for (document, fit) in &fits {
                let Some(first) = eligible.get(document) else { continue };
                for item in with_copies(first, &eligible, &fits) {
                    let candidate =
                        scored.entry(item.address).or_insert(Candidate::new(item, kind, 0.0, None));
                    candidate.score += weight * fit.score * self.prior(item);
                    candidate.strength = candidate.strength.max(fit.strength);
                    candidate.note(label, &fit.matched);
                }
            }
        }
        let mut fitting: Vec<_> = scored.into_values().collect();
        let least =
            if lowest_tier == LAST_TIER { MIN_STRENGTH } else { TIER_STRENGTHS[lowest_tier] };
        fitting.retain(|candidate| candidate.strength >= least);
        fitting.sort_by(|a, b| b.score.total_cmp(&a.score));
        rescale(&mut fitting);
        fitting.retain(|candidate| candidate.best_tier().is_some_and(|tier| tier <= lowest_tier));
        fitting.truncate(most);
        let stack = self.stack.names.join(" ");
        let named = term_set(&format!("{summary}\n{detail}\n{}\n{stack}", self.brief.requirements));
        for candidate in fitting.iter_mut().filter(|_| kind == Kind::Skill) {
            let subject = rarest_term(name::short(candidate.item.name()));
            candidate.is_subject_unnamed = subject.is_some_and(|it| !named.contains(&it));
        }

        let pinned = self.brief.pinned.iter().filter_map(|name| self.inventory.find(kind, name));
        for item in pinned.filter(|_| kind == Kind::Skill).rev() {
            fitting.retain(|candidate| candidate.item.address != item.address);
            fitting.insert(0, Candidate::new(item, kind, 1.0, Some("declared:auto_skills".into())));
        }
        Ok(fitting)
    }

    /// What speaks against an element, whatever words it shares with the agent.
    fn prior(&self, item: &Item) -> f32 {
        let named = self.stack.clone().over(&Stack::of_requirements(&self.brief.summary()));
        let is_asked = |it: &&Technology| named.has(&it.name) || named.serves(&it.name);
        let facets = item.facets();
        let is_bound = facets.subjects.iter().any(|it| !it.languages().is_empty());
        let is_unasked = facets.is_dedicated && is_bound && !facets.subjects.iter().any(is_asked);
        if is_unasked { UNASKED_FACTOR } else { 1.0 }
    }

    fn playing(&self, kind: Kind) -> impl Iterator<Item = &'a Item> {
        self.inventory.of_kind(kind).filter(move |item| {
            match (kind, item.element.kind, &item.element.access) {
                _ if own_skills::is_own_skill(item.name()) => false,
                (Kind::Skill, Kind::Skill, Access::Model)
                | (Kind::Command, Kind::Command, Access::Model) => true,
                (Kind::Command, _, Access::UserOnly(_)) => true,
                (Kind::Agent, _, Access::Model) => {
                    name::short(item.name()) != name::short(&self.brief.name)
                }
                (.., access) => *access == Access::Passive,
            }
        })
    }
}

/// The scorer's answer when only the eligible documents compete.
fn fits_among(
    index: &Index,
    text: &Text,
    eligible: &ByDocument<&Item>,
) -> Result<ByDocument<Fit>, Error> {
    Ok(index.with_segments(|segments| {
        let mut eligibilities: Vec<_> =
            segments.iter().map(|it| vec![Eligibility::Out as u8; it.eligibility.len()]).collect();
        eligible.keys().for_each(|&DocAddress { segment, doc }| {
            eligibilities[segment][doc as usize] = Eligibility::Skill as u8
        });
        let narrowed: Vec<_> = segments
            .iter()
            .zip(&eligibilities)
            .map(|(segment, eligibility)| Segment { eligibility, ..*segment })
            .collect();
        text.fits(&narrowed)
    })??)
}

/// The scorer lists one of a skill's copies, and the decider should see them all.
fn with_copies<'a>(
    first: &'a Item,
    eligible: &ByDocument<&'a Item>,
    fits: &ByDocument<Fit>,
) -> Vec<&'a Item> {
    let description = &first.facts.description;
    let is_copy = |item: &&Item| {
        !description.is_empty()
            && item.facts.description == *description
            && !fits.contains_key(&item.address)
    };
    [first].into_iter().chain(eligible.values().copied().filter(is_copy)).collect()
}

/// Makes the scores shares of the first.
pub fn rescale(candidates: &mut [Candidate]) {
    let best = candidates.first().map_or(1.0, |first| first.score).max(f32::MIN_POSITIVE);
    candidates.iter_mut().for_each(|candidate| candidate.score /= best);
}

/// The tier of each of these, best first. What a full tier cannot take goes to the next.
pub fn tiers(
    best_tiers: impl IntoIterator<Item = Option<usize>>,
) -> impl Iterator<Item = Option<Section>> {
    let mut room = Section::TIERS.map(|tier| *tier.limits().end());
    best_tiers.into_iter().map(move |best| {
        let at = (best?..room.len()).find(|&at| room[at] > 0)?;
        room[at] -= 1;
        Some(Section::TIERS[at])
    })
}

impl<'a> Candidate<'a> {
    /// `reason` is for one that is chosen by a rule.
    fn new(item: &'a Item, kind: Kind, score: f32, reason: Option<String>) -> Self {
        Self {
            item,
            kind,
            score,
            strength: if reason.is_some() { f32::INFINITY } else { 0.0 },
            is_subject_unnamed: false,
            evidence: reason.into_iter().collect(),
        }
    }

    /// The highest tier whose share and strength it has, counted from 0.
    pub fn best_tier(&self) -> Option<usize> {
        let passes =
            |&at: &usize| self.score >= TIER_SHARES[at] && self.strength >= TIER_STRENGTHS[at];
        let is_among_best = self.score >= TIER_SHARES[0] && self.strength >= MIN_STRENGTH;
        let is_neighbour = self.is_subject_unnamed && self.score < UNNAMED_SUBJECT_SHARE;
        (usize::from(is_neighbour)..=LAST_TIER).find(passes).or(is_among_best.then_some(LAST_TIER))
    }

    pub fn confidence(&self) -> &'static str {
        match self.best_tier() {
            Some(0) => "HIGH",
            Some(1) => "MEDIUM",
            _ => "LOW",
        }
    }

    fn note(&mut self, label: &str, words: &[String]) {
        if words.is_empty() {
            self.evidence.push(format!("{label}:(by meaning)"));
        }
        for word in words {
            if self.evidence.iter().all(|it| it.split_once(':').is_none_or(|it| it.1 != word)) {
                self.evidence.push(format!("{label}:{word}"));
            }
        }
    }
}

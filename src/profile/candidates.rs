//! Scoring everything installed against a brief, with the scorer that ranks prompts.

use std::collections::BTreeMap;

use skillcue_index::DocId;

use super::brief::Brief;
use super::format::Section;
use super::setup_skill;
use super::stack::{Stack, serves};
use crate::catalog::{Access, Kind};
use crate::facets::term_set;
use crate::rank::{self, Shelf, Standing};
use crate::store::{Error, Index, Inventory, Item};

/// The least share of the best score for each tier.
const TIER_SHARES: [f32; 3] = [0.60, 0.30, 0.15];
/// Enough to fill the tiers after a draft's exclusions.
const MAX_SKILLS: usize = 40;
/// Of each other kind: those down to the second tier's share, and no more than a reader will weigh.
const MAX_OTHERS: usize = 5;
/// How far down each text's ranking is read.
const DEPTH: usize = 60;

/// The summary was written to say what the agent is for. The other texts say more, and much that
/// is beside the point, so each counts half.
const SUMMARY_WEIGHT: f32 = 1.0;
const DETAIL_WEIGHT: f32 = 0.5;

/// A score is relative, so something is always best. An element fits only if it shares a word with
/// one of the texts and is this close to it in meaning,
const FITTING_SIMILARITY: f32 = 0.25;
/// or is this close without one. This is also what a high confidence takes.
const CLOSE_SIMILARITY: f32 = 0.40;
/// The score of a server whose name is all that speaks for it.
const NAMED_SERVER_SCORE: f32 = 0.6;
/// What every server's description says.
const SERVER_WORDS: &str = "mcp server runs plugin";

pub struct Candidate<'a> {
    pub item: &'a Item,
    /// The part that it would play. A skill that only the user can run is a command.
    pub kind: Kind,
    /// Its share of the best score of its kind.
    pub score: f32,
    similarity: f32,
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
        let mut all = self.ranked(Kind::Skill, MAX_SKILLS, TIER_SHARES[2])?;
        for kind in [Kind::Agent, Kind::Command, Kind::Rule] {
            all.extend(self.ranked(kind, MAX_OTHERS, TIER_SHARES[1])?);
        }
        all.extend(self.mcp_servers());
        all.extend(self.language_servers());
        Ok(all)
    }

    fn ranked(
        &self,
        kind: Kind,
        most: usize,
        least_share: f32,
    ) -> Result<Vec<Candidate<'a>>, Error> {
        let eligible: BTreeMap<_, _> =
            self.playing(kind).map(|item| (item.document, item)).collect();
        let mut scored: BTreeMap<(usize, DocId), (Candidate, bool)> = BTreeMap::new();
        for (label, weight, text) in self.texts().into_iter().filter(|_| !eligible.is_empty()) {
            for found in relevant(self.index, &text, &eligible)? {
                let Some(item) = eligible.get(&(found.shelf, found.doc)) else { continue };
                let (candidate, fits) = scored
                    .entry(item.document)
                    .or_insert((Candidate::new(item, kind, 0.0, None), false));
                candidate.score += weight * found.score;
                candidate.similarity = candidate.similarity.max(found.similarity);
                let least =
                    if found.matched.is_empty() { CLOSE_SIMILARITY } else { FITTING_SIMILARITY };
                if found.similarity >= least {
                    *fits = true;
                    candidate.note(label, &found.matched);
                }
            }
        }
        let mut fitting: Vec<_> = scored.into_values().filter(|it| it.1).map(|it| it.0).collect();
        fitting.sort_by(|a, b| b.score.total_cmp(&a.score));
        rescale(&mut fitting);
        fitting.retain(|candidate| candidate.score >= least_share);
        fitting.truncate(most);

        let pinned = self.brief.pinned.iter().filter_map(|name| self.inventory.find(kind, name));
        for item in pinned.filter(|_| kind == Kind::Skill).rev() {
            fitting.retain(|candidate| candidate.item.document != item.document);
            fitting.insert(0, Candidate::new(item, kind, 1.0, Some("declared:auto_skills".into())));
        }
        Ok(fitting)
    }

    /// Each is ranked alone, since a long text would drown a short one.
    fn texts(&self) -> Vec<(&'static str, f32, String)> {
        let brief = self.brief;
        let texts = [
            ("keyword", SUMMARY_WEIGHT, brief.summary()),
            ("duty", DETAIL_WEIGHT, brief.duties.join("\n")),
            ("instructions", DETAIL_WEIGHT, brief.instructions.clone()),
            ("requirement", DETAIL_WEIGHT, brief.requirements.clone()),
        ];
        texts.into_iter().filter(|(.., text)| !text.trim().is_empty()).collect()
    }

    fn playing(&self, kind: Kind) -> impl Iterator<Item = &'a Item> {
        self.inventory.of_kind(kind).filter(move |item| {
            let bare_name = item.name().rsplit(':').next();
            match (kind, item.element.kind, &item.element.access) {
                _ if bare_name == Some(setup_skill::NAME) => false,
                (Kind::Skill, Kind::Skill, Access::Model)
                | (Kind::Command, Kind::Command, Access::Model) => true,
                (Kind::Command, _, Access::UserOnly(_)) => true,
                (Kind::Agent, _, Access::Model) => bare_name != self.brief.name.rsplit(':').next(),
                (.., access) => *access == Access::Passive,
            }
        })
    }

    /// A server has no description to rank. It fits if the agent has its tools, or names it.
    fn mcp_servers(&self) -> Vec<Candidate<'a>> {
        let texts: Vec<_> = self
            .texts()
            .into_iter()
            .map(|(.., text)| text)
            .chain(self.stack.names.clone())
            .collect();
        let (terms, generic) = (term_set(&texts.join("\n")), term_set(SERVER_WORDS));
        let candidate = |item: &'a Item| {
            let prefix = format!("mcp__{}", item.name().replace([':', '.', ' '], "_"));
            let is_its_tool = |tool: &&String| {
                tool.strip_prefix(&prefix)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with("__"))
                    || *tool == item.name()
            };
            if let Some(tool) = self.brief.tools.iter().find(is_its_tool) {
                return Some(Candidate::new(item, Kind::Mcp, 1.0, Some(format!("tool:{tool}"))));
            }
            let name = item.name().rsplit(':').next()?;
            let own = &term_set(name) - &generic;
            let share = own.intersection(&terms).count() as f32 / own.len().max(1) as f32;
            (share >= 0.5).then(|| {
                Candidate::new(
                    item,
                    Kind::Mcp,
                    NAMED_SERVER_SCORE * share,
                    Some(format!("name:{name}")),
                )
            })
        };
        let mut servers: Vec<_> = self.playing(Kind::Mcp).filter_map(candidate).collect();
        servers.sort_by(|a, b| b.score.total_cmp(&a.score));
        servers
    }

    fn language_servers(&self) -> Vec<Candidate<'a>> {
        let languages = self.stack.languages();
        let candidate = |item: &'a Item| {
            let served = &item.facets().languages;
            let language = languages.iter().find(|own| served.iter().any(|it| serves(own, it)))?;
            Some(Candidate::new(item, Kind::Lsp, 1.0, Some(format!("language:{language}"))))
        };
        self.playing(Kind::Lsp)
            .filter(|_| !self.brief.is_orchestrator)
            .filter_map(candidate)
            .collect()
    }
}

struct Relevant {
    shelf: usize,
    doc: DocId,
    score: f32,
    similarity: f32,
    matched: Vec<String>,
}

/// The scorer's answer when only the eligible documents compete.
fn relevant(
    index: &Index,
    text: &str,
    eligible: &BTreeMap<(usize, DocId), &Item>,
) -> Result<Vec<Relevant>, Error> {
    Ok(index.with_shelves(|shelves| {
        let mut standings: Vec<_> =
            shelves.iter().map(|it| vec![Standing::Out as u8; it.standing.len()]).collect();
        eligible
            .keys()
            .for_each(|&(shelf, doc)| standings[shelf][doc as usize] = Standing::Skill as u8);
        let narrowed: Vec<_> = shelves
            .iter()
            .zip(&standings)
            .map(|(shelf, standing)| Shelf { standing, ..*shelf })
            .collect();
        let ranking =
            rank::rank(text, &narrowed, &rank::Options { top: DEPTH, ..Default::default() });
        let relevant = |it: rank::Candidate| Relevant {
            shelf: it.shelf,
            doc: it.doc,
            score: it.confidence,
            similarity: it.confidence,
            matched: it.matched,
        };
        ranking.map(|ranking| ranking.candidates.into_iter().map(relevant).collect())
    })??)
}

/// Makes the scores shares of the first.
pub fn rescale(candidates: &mut [Candidate]) {
    let best = candidates.first().map_or(1.0, |first| first.score).max(f32::MIN_POSITIVE);
    candidates.iter_mut().for_each(|candidate| candidate.score /= best);
}

/// The tier of each score, best first. What a full tier cannot take goes to the next.
pub fn tiers(scores: impl IntoIterator<Item = f32>) -> impl Iterator<Item = Option<Section>> {
    let mut room = Section::TIERS.map(|tier| *tier.limits().end());
    scores.into_iter().map(move |score| {
        let at = (0..room.len()).find(|&at| score >= TIER_SHARES[at] && room[at] > 0)?;
        room[at] -= 1;
        Some(Section::TIERS[at])
    })
}

impl<'a> Candidate<'a> {
    /// `reason` is for one that is chosen by a rule, and so is as sure as its score.
    fn new(item: &'a Item, kind: Kind, score: f32, reason: Option<String>) -> Self {
        Self { item, kind, score, similarity: score, evidence: reason.into_iter().collect() }
    }

    pub fn confidence(&self) -> &'static str {
        match self.score {
            score if score >= TIER_SHARES[0] && self.similarity >= CLOSE_SIMILARITY => "HIGH",
            score if score >= TIER_SHARES[1] => "MEDIUM",
            _ => "LOW",
        }
    }

    fn note(&mut self, label: &str, words: &[String]) {
        if words.is_empty() {
            self.evidence.push(format!("meaning:{label}"));
        }
        for word in words {
            if self.evidence.iter().all(|it| it.split_once(':').is_none_or(|it| it.1 != word)) {
                self.evidence.push(format!("{label}:{word}"));
            }
        }
    }
}

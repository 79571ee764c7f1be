//! What a conversation's listings mean for its later prompts.
//!
//! The host's own names are the authority on what can be invoked: an element that it left out is not
//! cued, and one that it listed is, whatever the index had assumed. And since a listing that was sent
//! is never changed, for the sake of the prompt cache, the descriptions that a later prompt calls for
//! are added beside that prompt.

use std::io;

use foldhash::{HashSet, HashSetExt};

use super::shorten::{Length, shorten};
use super::{Curated, description_at};
use crate::catalog::{Access, Element};
use crate::host::Environment;
use crate::host::listing::Listed;
use crate::index::{Error, Index, Listable};
use crate::session::usage::Tool;
use crate::session::{Memory, Seen, Shown};
use crate::settings::ListingMode;
use crate::suggest::{Advice, Suggestion, Usable};

/// Under this confidence a candidate is only the nearest of many that do not fit. At a tenth of it,
/// over a third of real turns got a line, and no more of the needed skills were described.
const MIN_CONFIDENCE: f32 = 0.1;
/// Bounds what a long conversation can cost, at about 1,400 tokens for each listing.
const MAX_A_CONVERSATION: usize = 40;
/// A listing with fewer than one in this many of the expected names only tells of additions.
const WHOLE_LISTING_SHARE: usize = 4;

/// A description that comes with a later prompt.
pub struct Description {
    pub listed: Listed,
    pub name: String,
    pub text: String,
}

/// What the model has seen of both listings. The default has seen neither.
#[derive(Default)]
pub struct Listings {
    skills: Seen,
    agents: Seen,
    /// Whether the host lists skills by name alone, and has no mod that would tell of it.
    is_bare_by_nature: bool,
}

impl Listings {
    pub fn of(environment: &Environment, conversation: &str) -> Self {
        let [skills, agents] =
            [Listed::Skills, Listed::Agents].map(|it| Seen::of(environment, conversation, it));
        Self { skills, agents, is_bare_by_nature: !environment.host.adapter().lists_descriptions() }
    }

    /// Brings into the ranking what the host has listed although the index held it back.
    pub fn unlock(&self, index: &mut Index) -> Result<(), Error> {
        let (skills, agents) = (self.skills.unlocked(), self.agents.unlocked());
        if skills.is_empty() && agents.is_empty() {
            return Ok(());
        }
        let listables = index.unranked_listables()?;
        let is_unlocked =
            |it: &&Listable| if it.is_agent { &agents } else { &skills }.contains(&it.name);
        index.admit(listables.iter().filter(is_unlocked))
    }

    /// Drops all that names an element which the host did not list.
    pub fn drop_unlisted(&self, advice: &mut Advice) {
        advice.cues.retain(|cue| self.shown(&cue.element) != Some(Shown::Nothing));
        let is_unlisted = |name: &String| {
            let shown = [&self.skills, &self.agents].map(|seen| seen.shown(name));
            shown.contains(&Some(Shown::Nothing))
                && shown.iter().flatten().all(|it| *it == Shown::Nothing)
        };
        advice.toolbox_lines.retain(|line| !line.names.iter().any(is_unlisted));
    }

    /// Whether a prompt's runners-up could be worth describing.
    pub fn wants_more(&self, mode: ListingMode) -> bool {
        let has_bare_names = || self.skills.has(Shown::Name) || self.agents.has(Shown::Name);
        mode != ListingMode::Off && (self.is_bare_by_nature || has_bare_names())
    }

    /// The descriptions of those runners-up that the model has not seen, noted as seen. What `memory`
    /// holds has been cued or loaded, and needs none.
    pub fn describe_more(
        &mut self,
        index: &Index,
        usable: &Usable,
        runners_up: &[Suggestion],
        memory: &Memory,
    ) -> Result<Vec<Description>, Error> {
        let mut descriptions = Vec::new();
        for runner_up @ Suggestion { element, confidence, .. } in runners_up {
            let is_wanted = *confidence >= MIN_CONFIDENCE
                && self.is_bare(element)
                && !memory.has(Tool::of(element.kind).as_str(), &element.name);
            if is_wanted && usable.is_on(element) && element.path.exists() {
                descriptions.extend(self.describe(index, runner_up)?);
            }
        }
        Ok(descriptions)
    }

    pub fn save(&self) -> io::Result<()> {
        self.skills.save().and(self.agents.save())
    }

    fn describe(
        &mut self,
        index: &Index,
        runner_up: &Suggestion,
    ) -> Result<Option<Description>, Error> {
        let Suggestion { element, address, .. } = runner_up;
        let listed = Listed::of(element.kind);
        let seen = if listed == Listed::Agents { &mut self.agents } else { &mut self.skills };
        if seen.count(Shown::Later) >= MAX_A_CONVERSATION {
            return Ok(None);
        }
        let text = description_at(index, *address, listed)?;
        seen.note(&element.name, Shown::Later, false);
        let (name, text) = (element.name.clone(), shorten(&text, Length::BRIEF));
        Ok((!text.is_empty()).then_some(Description { listed, name, text }))
    }

    fn is_bare(&self, element: &Element) -> bool {
        match self.shown(element) {
            Some(shown) => shown == Shown::Name,
            None => {
                self.is_bare_by_nature
                    && element.access == Access::Model
                    && Listed::of(element.kind) == Listed::Skills
            }
        }
    }

    /// A listing says nothing of what only the user can run, or of a library's skills.
    fn shown(&self, element: &Element) -> Option<Shown> {
        let seen = match Listed::of(element.kind) {
            Listed::Skills => &self.skills,
            Listed::Agents => &self.agents,
        };
        seen.shown(&element.name).filter(|_| element.access == Access::Model)
    }
}

/// Notes what a listing shows, and tells whether it is a whole one.
///
/// The host sends a whole listing at the start and after a compaction, and in between one of what is
/// new. Nothing in the text tells them apart, and to take the second kind for the first would silence
/// every cue. So a listing is whole only if it has a fair share of the expected names, and, once
/// there has been one, mostly repeats names.
pub fn note_listing(seen: &mut Seen, curated: &Curated, listables: &[Listable]) -> bool {
    let expected =
        || listables.iter().filter(|it| it.is_expected && it.listed_among() == curated.listing.of);
    let mut names = HashSet::with_capacity(curated.items.len());
    names.extend(curated.listables().map(|it| it.name.as_str()));
    let earlier = seen.listed();
    let repeated = names.iter().filter(|name| earlier.contains(name)).count();
    let is_whole = names.len() * WHOLE_LISTING_SHARE >= expected().count()
        && (earlier.is_empty() || repeated * 2 > names.len());
    if is_whole {
        seen.clear();
        for missing in expected().filter(|it| !names.contains(it.name.as_str())) {
            seen.note(&missing.name, Shown::Nothing, false);
        }
    }
    for item in &curated.items {
        let Some(listable) = item.listable else { continue };
        let is_open = !curated.describes(item) && item.may_be_described();
        let shown = if is_open { Shown::Name } else { Shown::Enough };
        seen.note(&listable.name, shown, item.is_held_back);
    }
    is_whole
}

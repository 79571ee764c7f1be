//! Which descriptions the model sees.
//!
//! A cue tells the model what to load, so it must be right. A listing only shows what exists and
//! leaves the choice to the model, so there a miss costs more than a spare entry. The host spends its
//! budget on whole descriptions in the order of installation. Here the same names get short
//! descriptions instead, in the order of how likely each is to be needed. No name is ever dropped,
//! since the Skill tool tells the model that only listed names are valid.
//!
//! `priority` orders the entries, `shorten` cuts a description, `text` writes the result, and
//! `conversation` keeps track of what was shown and describes more as later prompts call for it.

mod conversation;
mod priority;
mod shorten;
mod text;

use foldhash::{HashMap, HashMapExt};
use ranker::DocAddress;

use crate::host::claude_listing;
use crate::host::listing::{Entry, Listed, Listing};
use crate::index::{Error, Index, Listable};
use crate::settings::ListingMode;
pub use conversation::{Description, Listings, note_listing};
pub use priority::{Interests, host_uses};
use shorten::{Length, shorten};

/// The part of the host's characters for descriptions that `fit` spends at the start. The rest is
/// for later prompts, so that a whole conversation costs no more than it did.
const FIT_SHARE: f64 = 0.85;
/// What `lean` spends on descriptions at the start: about 900 tokens, for some 25 entries.
const LEAN_CHARS: usize = 3_500;
/// Once this many descriptions have been too long for the room that is left, it stays unspent.
const MAX_MISFITS: usize = 3;

/// One of the host's entries, and what becomes of it.
pub struct Item<'a> {
    pub entry: &'a Entry<'a>,
    /// `None` for one that the index lacks, such as a bundled or synced skill. It stays as it is.
    pub listable: Option<&'a Listable>,
    /// Whether the index took it for one that this conversation's host does not have.
    is_held_back: bool,
    /// The description that the rewritten listing gives.
    chosen: Option<String>,
}

/// A listing, and what skillcue makes of it.
pub struct Curated<'a> {
    pub listing: &'a Listing<'a>,
    pub items: Vec<Item<'a>>,
    /// `None` where the host's own text stays.
    pub text: Option<String>,
}

impl<'a> Curated<'a> {
    /// Pairs the host's entries with the index's elements, and changes nothing yet.
    pub fn new(
        listing: &'a Listing<'a>,
        listables: &'a [Listable],
        index: &Index,
    ) -> Result<Self, Error> {
        let own = listables.iter().filter(|it| it.listed_among() == listing.of);
        let mut by_name = HashMap::with_capacity(listables.len());
        by_name.extend(own.map(|it| (it.name.as_str(), it)));
        let eligibilities = index.eligibilities()?;
        let item = |entry: &'a Entry| {
            let listable = by_name.get(entry.name).copied();
            let is_held_back = listable.is_some_and(|it| it.is_held_back(eligibilities));
            Item { entry, listable, is_held_back, chosen: None }
        };
        Ok(Self { listing, items: listing.entries.iter().map(item).collect(), text: None })
    }

    pub fn listables(&self) -> impl Iterator<Item = &'a Listable> {
        self.items.iter().filter_map(|item| item.listable)
    }

    /// Whether this mode has anything to do here.
    pub fn calls_for_work(&self, mode: ListingMode) -> bool {
        let is_dropped = |item: &Item| item.entry.description.is_none() && item.may_be_described();
        match mode {
            ListingMode::Fit => self.items.iter().any(is_dropped),
            ListingMode::Lean => self.listables().next().is_some(),
            ListingMode::Off => false,
        }
    }

    /// Rewrites the listing, unless that would make it longer than the host's less `spare` characters.
    pub fn rewrite(
        &mut self,
        index: &Index,
        mode: ListingMode,
        interests: &Interests,
        spare: usize,
    ) -> Result<(), Error> {
        let limit = self.listing.text.chars().count().saturating_sub(spare);
        // With every entry described, the heading of the bare names is not needed.
        let free = (limit + text::HEADING_CHARS).saturating_sub(text::write(self).chars().count());
        let mut room = match mode {
            ListingMode::Lean => free.min(LEAN_CHARS),
            _ => (free as f64 * FIT_SHARE) as usize,
        };
        let order = priority::order(&self.items, interests);
        // As many as possible get a few words, before any gets more.
        let lengths: &[Length] = match mode {
            ListingMode::Lean => &[Length::BRIEF],
            _ => &[Length::SHORT, Length::FULL],
        };
        for &length in lengths {
            self.describe(index, &order, length, &mut room)?;
        }
        let mut described: Vec<_> =
            order.into_iter().filter(|&at| self.items[at].chosen.is_some()).collect();
        let mut text = text::write(self);
        while text.chars().count() > limit {
            let Some(least_likely) = described.pop() else { return Ok(()) };
            self.items[least_likely].chosen = None;
            text = text::write(self);
        }
        self.text = Some(text).filter(|text| text != self.listing.text);
        Ok(())
    }

    /// Whether the model sees the item's description.
    pub fn describes(&self, item: &Item) -> bool {
        match (&self.text, item.listable) {
            (Some(_), Some(_)) => item.chosen.is_some(),
            _ => item.entry.description.is_some(),
        }
    }

    /// Gives the items descriptions of this length, in order, for as long as there is room.
    fn describe(
        &mut self,
        index: &Index,
        order: &[usize],
        length: Length,
        room: &mut usize,
    ) -> Result<(), Error> {
        let mut misfits = 0;
        for &at in order {
            let item = &mut self.items[at];
            let description = shorten(&item.description(index)?, length);
            let cost = text::cost(item, &description)
                .saturating_sub(item.chosen.as_ref().map_or(0, |old| text::cost(item, old)));
            if cost > *room {
                misfits += 1;
            } else if !description.is_empty() {
                *room -= cost;
                item.chosen = Some(description);
            }
            if misfits == MAX_MISFITS {
                break;
            }
        }
        Ok(())
    }
}

impl Item<'_> {
    /// A muted element keeps a description that the host gave it, but gains none.
    fn may_be_described(&self) -> bool {
        self.listable.is_some_and(|it| {
            self.entry.description.is_some() || !(it.is_name_only || it.is_silenced)
        })
    }

    /// The host's own words where it gave any, and otherwise those that it would have given.
    fn description(&self, index: &Index) -> Result<String, Error> {
        match (self.entry.description, self.listable) {
            (None, Some(listable)) => description_of(index, listable),
            (given, _) => Ok(given.unwrap_or_default().to_owned()),
        }
    }
}

pub fn description_of(index: &Index, listable: &Listable) -> Result<String, Error> {
    description_at(index, index.locate(listable.document)?, listable.listed_among())
}

fn description_at(index: &Index, address: DocAddress, listed: Listed) -> Result<String, Error> {
    let facts = index.facts(address)?;
    Ok(match listed {
        Listed::Skills => claude_listing::description(&facts.description, &facts.when_to_use),
        Listed::Agents => facts.description,
    })
}

//! The order in which a listing's entries get their descriptions.

use std::collections::{BTreeMap, HashMap};

use super::Item;
use crate::host::Environment;
use crate::host::listing::Listed;
use crate::index::{Error, Index, Listable};
use crate::session::usage::{self, Event, Tool};
use crate::suggest::{Depth, Suggestion, suggest};

/// How many of the prompt's best candidates are considered.
const CANDIDATES: usize = 8;
/// Holds over a thousand entries, which is weeks of daily work, and is read in under a millisecond.
const RECENT_LOG_BYTES: u64 = 128 << 10;

// In log-odds, like the prior that they are added to.
const BEST_CANDIDATE: f32 = 6.0;
const USED: f32 = 3.0;
const CUED: f32 = 1.5;
/// A muted element gets what room is left when all others have had their turn.
const SILENCED: f32 = -100.0;

/// What is known of this person and this conversation.
#[derive(Default)]
pub struct Interests {
    /// The prompt's best candidates, in order.
    pub candidates: Vec<Suggestion>,
    /// How often each name has been used, by skillcue's count or by the host's.
    uses: HashMap<String, usize>,
    /// How often each name has been cued lately, which shows what this person's prompts are about.
    cues: HashMap<String, usize>,
}

impl Interests {
    pub fn of_prompt(index: &Index, prompt: &str) -> Result<Self, Error> {
        if prompt.trim().is_empty() {
            return Ok(Self::default());
        }
        Ok(Self { candidates: suggest(index, prompt, Depth::Top(CANDIDATES))?, ..Self::default() })
    }

    pub fn add_past(&mut self, environment: &Environment, listed: Listed) {
        let tool = if listed == Listed::Agents { Tool::Agent } else { Tool::Skill };
        for entry in usage::read_latest(environment, RECENT_LOG_BYTES) {
            if entry.tool == tool {
                let counts =
                    if entry.event == Event::Suggested { &mut self.cues } else { &mut self.uses };
                *counts.entry(entry.name).or_default() += 1;
            }
        }
        if listed == Listed::Skills {
            // Both count the same uses, and the host has counted for longer.
            for (name, count) in host_uses(environment) {
                let own = self.uses.entry(name).or_default();
                *own = count.max(*own);
            }
        }
    }

    fn log_odds(&self, listable: &Listable) -> f32 {
        let name = &listable.name;
        let rank = self.candidates.iter().position(|it| it.element.name == *name);
        let by_count = |counts: &HashMap<String, usize>, weight: f32| match counts.get(name) {
            Some(&count) if count > 0 => weight + (count as f32).ln() / 2.0,
            _ => 0.0,
        };
        listable.prior
            + rank.map_or(0.0, |rank| BEST_CANDIDATE / (1 + rank) as f32)
            + by_count(&self.uses, USED)
            + by_count(&self.cues, CUED)
            + if listable.is_silenced { SILENCED } else { 0.0 }
    }
}

/// The places of the items that may be described, the likeliest to be needed first.
pub fn order(items: &[Item], interests: &Interests) -> Vec<usize> {
    let open = items.iter().enumerate().filter(|(_, item)| item.may_be_described());
    let mut scored: Vec<(f32, usize)> =
        open.filter_map(|(at, item)| Some((interests.log_odds(item.listable?), at))).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, at)| at).collect()
}

/// How often the host has seen each skill used.
pub fn host_uses(environment: &Environment) -> BTreeMap<String, usize> {
    let history = environment.host.adapter().history();
    let uses = history.into_iter().flat_map(|it| it.recorded_uses(environment).skills);
    uses.map(|(name, used)| (name, used.count)).collect()
}

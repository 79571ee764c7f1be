//! The order in which a listing's entries get their descriptions.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Item;
use crate::base::name;
use crate::host::Environment;
use crate::host::listing::Listed;
use crate::index::{Error, Index, Listable};
use crate::session::usage::{self, Event, Tool};
use crate::suggest::{Depth, Suggestion, suggest};

/// How many of the prompt's best candidates are considered.
const CANDIDATES: usize = 8;
/// Holds over a thousand entries, which is weeks of daily work, and is read in under a millisecond.
const RECENT_LOG_BYTES: usize = 128 << 10;

// Shares of a conversation's turns, like the demand that they are added to.
/// For the prompt's candidates, by their confidence. The first turn is one of several.
const CANDIDATE: f32 = 0.1;
/// For the best candidate however unlikely it is, and in ever smaller parts for those after it.
const RANKED: f32 = 0.01;
/// For one use. It grows with the square root of the count.
const USED: f32 = 0.03;
/// A plugin's skills refer to each other, and whoever uses one tends to come to the rest.
const PLUGIN_USED: f32 = 0.003;
/// A muted element gets what room is left when all others have had their turn.
const SILENCED: f32 = -100.0;

/// What is known of this person and this conversation.
#[derive(Default)]
pub struct Interests {
    /// The prompt's best candidates, in order.
    pub candidates: Vec<Suggestion>,
    /// How often each name has been used, by skillcue's count or by the host's.
    uses: HashMap<String, usize>,
    /// The plugins that those names belong to.
    used_plugins: HashSet<String>,
}

impl Interests {
    pub fn of_prompt(index: &Index, prompt: &str) -> Result<Self, Error> {
        if prompt.trim().is_empty() {
            return Ok(Self::default());
        }
        Ok(Self { candidates: suggest(index, prompt, Depth::Top(CANDIDATES))?, ..Self::default() })
    }

    /// Adds what this person has used.
    pub fn add_past(&mut self, environment: &Environment, listed: Listed) {
        let tool = if listed == Listed::Agents { Tool::Agent } else { Tool::Skill };
        for entry in usage::Latest::read(environment, RECENT_LOG_BYTES).entries() {
            if entry.tool == tool && entry.event != Event::Suggested {
                *self.uses.entry(entry.name).or_default() += 1;
            }
        }
        if listed == Listed::Skills {
            // Both count the same uses, and the host has counted for longer.
            for (name, count) in host_uses(environment) {
                let own = self.uses.entry(name).or_default();
                *own = count.max(*own);
            }
        }
        self.used_plugins =
            self.uses.keys().filter_map(|it| name::prefix(it)).map(String::from).collect();
    }

    fn demand(&self, listable: &Listable) -> f32 {
        let name = &listable.name;
        let mut ranked = self.candidates.iter().zip(1..).filter(|(it, _)| it.element.name == *name);
        let by_prompt =
            ranked.next().map(|(it, rank)| CANDIDATE * it.confidence + RANKED / rank as f32);
        let uses = self.uses.get(name).copied().unwrap_or(0) as f32;
        let is_plugin_used = name::prefix(name).is_some_and(|it| self.used_plugins.contains(it));
        listable.demand
            + by_prompt.unwrap_or(0.0)
            + USED * uses.sqrt()
            + PLUGIN_USED * f32::from(is_plugin_used)
            + SILENCED * f32::from(listable.is_silenced)
    }
}

/// The places of the items that may be described, the likeliest to be needed first.
pub fn order(items: &[Item], interests: &Interests) -> Vec<usize> {
    let open = items.iter().enumerate().filter(|(_, item)| item.may_be_described());
    let mut scored: Vec<(f32, usize)> =
        open.filter_map(|(at, item)| Some((interests.demand(item.listable?), at))).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, at)| at).collect()
}

/// How often the host has seen each skill used.
pub fn host_uses(environment: &Environment) -> BTreeMap<String, usize> {
    let history = environment.host.adapter().history();
    let uses = history.into_iter().flat_map(|it| it.recorded_uses(environment).skills);
    uses.map(|(name, used)| (name, used.count)).collect()
}

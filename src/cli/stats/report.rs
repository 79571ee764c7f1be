//! The log's counts, set beside what is installed. These types are the `--json` output.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::catalog::{Access, Element, Facts, Kind, Source};
use crate::index::{Error, Index};
use crate::session::usage::{Counts, Entry, Summary, Tool};

/// Claude Code cuts a skill's text in the listing here, unless it is told otherwise.
const MAX_LISTED_CHARS: usize = 1_536;

#[derive(Serialize)]
pub struct Report {
    /// Whether the log is being written.
    pub enabled: bool,
    /// The time of the oldest entry, in seconds since 1970.
    pub since: Option<u64>,
    pub conversations: usize,
    pub total: Counts,
    /// All that was suggested or used, in any project, the busiest first.
    pub elements: Vec<Activity>,
    /// What the host lists here and nobody has used, the costliest first.
    pub never_used: Vec<Unused>,
    /// The costliest first.
    pub sources: Vec<SourceCost>,
}

#[derive(Serialize)]
pub struct Activity {
    pub name: String,
    pub kind: Kind,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Serialize)]
pub struct Unused {
    pub name: String,
    pub kind: Kind,
    pub source: String,
    pub listing_chars: usize,
}

/// What one plugin, or the user's or the project's own folder, puts into the host's listing.
#[derive(Default, Serialize)]
pub struct SourceCost {
    pub source: String,
    pub listed: usize,
    /// How many of those have been used.
    pub used: usize,
    pub listing_chars: usize,
}

impl Report {
    pub fn new(entries: &[Entry], index: &Index, enabled: bool) -> Result<Self, Error> {
        let mut installed = Vec::new();
        for (shelf, doc) in index.documents() {
            if let Some(element) =
                index.element(shelf, doc)?.filter(|it| it.access != Access::Passive)
            {
                installed.push((element, index.facts(shelf, doc)?));
            }
        }
        let Summary { by_element, total, conversations } = Summary::of(entries);

        let (mut never_used, mut sources) = (Vec::new(), BTreeMap::<_, SourceCost>::new());
        for (element, facts) in installed.iter().filter(|(it, _)| it.access == Access::Model) {
            let Element { name, kind, source, .. } = element.clone();
            let counts = by_element.get(&(Tool::of(kind), name.clone()));
            let is_used = counts.is_some_and(|counts| counts.used > 0);
            let listing_chars = listing_chars(element, facts);
            let cost = sources.entry(source.clone()).or_default();
            cost.listed += 1;
            cost.used += usize::from(is_used);
            cost.listing_chars += listing_chars;
            if !is_used {
                never_used.push(Unused { name, kind, source: source.to_string(), listing_chars });
            }
        }
        never_used.sort_by_key(|it| Reverse(it.listing_chars));
        let named = |(source, cost): (Source, _)| SourceCost { source: source.to_string(), ..cost };
        let mut sources: Vec<_> = sources.into_iter().map(named).collect();
        sources.sort_by_key(|it| Reverse(it.listing_chars));

        let commands = installed.iter().map(|(it, _)| it).filter(|it| it.kind == Kind::Command);
        let commands: HashSet<&String> = commands.map(|command| &command.name).collect();
        let activity = |((tool, name), counts): ((Tool, String), _)| {
            let kind = match tool {
                Tool::Agent => Kind::Agent,
                Tool::Skill if commands.contains(&name) => Kind::Command,
                Tool::Skill => Kind::Skill,
            };
            Activity { name, kind, counts }
        };
        let mut elements: Vec<_> = by_element.into_iter().map(activity).collect();
        elements.sort_by_key(|it| Reverse((it.counts.used, it.counts.suggested)));
        let since = entries.iter().map(|entry| entry.at).min();
        Ok(Self { enabled, since, conversations, total, elements, never_used, sources })
    }
}

/// The length of the element's line, before the host drops descriptions to keep within its budget.
fn listing_chars(element: &Element, facts: &Facts) -> usize {
    let Facts { description, when_to_use, tools, .. } = facts;
    let text = if element.kind == Kind::Agent {
        let tools = tools.as_ref().map_or("All tools".to_owned(), |tools| tools.join(", "));
        format!("{description} (Tools: {tools})")
    } else {
        let joint = if when_to_use.is_empty() { "" } else { " - " };
        format!("{description}{joint}{when_to_use}").chars().take(MAX_LISTED_CHARS).collect()
    };
    format!("- {}: {text}\n", element.name).chars().count()
}

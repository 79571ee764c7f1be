//! The log's counts, set beside what is installed. These types are the `--json` output.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::catalog::{Access, Element, Facts, Kind, Source};
use crate::store::{Error, Index};
use crate::usage::{Counts, Entry, Summary, Tool};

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
    pub never_used: Vec<Listed>,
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
pub struct Listed {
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
    pub fn new(mut entries: Vec<Entry>, index: &Index, enabled: bool) -> Result<Self, Error> {
        let mut installed = Vec::new();
        for (shelf, doc) in index.documents() {
            if let Some(element) =
                index.element(shelf, doc)?.filter(|it| it.access != Access::Passive)
            {
                installed.push((element, index.facts(shelf, doc)?));
            }
        }
        let spellings = Spellings::of(&installed);
        for entry in &mut entries {
            if let Some(element) = spellings.element(entry.tool, &entry.name) {
                entry.name.clone_from(&element.name);
            }
        }
        let Summary { by_element, total, conversations } = Summary::of(&entries);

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
                never_used.push(Listed { name, kind, source: source.to_string(), listing_chars });
            }
        }
        never_used.sort_by_key(|it| Reverse(it.listing_chars));
        let named = |(source, cost): (Source, _)| SourceCost { source: source.to_string(), ..cost };
        let mut sources: Vec<_> = sources.into_iter().map(named).collect();
        sources.sort_by_key(|it| Reverse(it.listing_chars));

        let activity = |((tool, name), counts): ((Tool, String), _)| {
            let by_tool = if tool == Tool::Agent { Kind::Agent } else { Kind::Skill };
            let kind = spellings.element(tool, &name).map_or(by_tool, |element| element.kind);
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

/// The log has each name as it was called. The host also accepts aliases, and ignores letter case
/// and separators in an agent's name.
struct Spellings<'a>(HashMap<(Tool, String), &'a Element>);

impl<'a> Spellings<'a> {
    fn of(installed: &'a [(Element, Facts)]) -> Self {
        let aliases = (installed.iter())
            .flat_map(|(element, facts)| facts.aliases.iter().map(move |alias| (alias, element)));
        let names = installed.iter().map(|(element, _)| (&element.name, element));
        let keyed = |(name, it): (&String, &'a Element)| (Self::key(Tool::of(it.kind), name), it);
        Self(aliases.chain(names).map(keyed).collect())
    }

    fn element(&self, tool: Tool, name: &str) -> Option<&'a Element> {
        self.0.get(&Self::key(tool, name)).copied()
    }

    fn key(tool: Tool, name: &str) -> (Tool, String) {
        match tool {
            Tool::Skill => (tool, name.to_owned()),
            Tool::Agent => (tool, name.to_lowercase().replace([' ', '-', '_'], "")),
        }
    }
}

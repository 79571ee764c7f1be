//! The log's counts, set beside what is installed. These types are the `--json` output.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::removal::{self, Removal};
use crate::base::name;
use crate::catalog::{Access, Element, Kind, Source};
use crate::host::Environment;
use crate::host::claude_listing::entry_chars;
use crate::index::{Error, Index, Inventory, Item};
use crate::session::usage::{Counts, Entry, Summary, Tool};
use crate::tech::general_task;

/// All that is known about use: the log, with the host's own counts taken in.
pub struct Evidence {
    summary: Summary,
    /// The time of the log's oldest entry.
    since: Option<u64>,
    host_uses: usize,
    /// The ids of the plugins that the host has seen used.
    used_plugins: HashSet<String>,
}

#[derive(Serialize)]
pub struct Report {
    /// Whether the log is being written.
    pub enabled: bool,
    /// The time of the oldest entry, in seconds since 1970.
    pub since: Option<u64>,
    pub conversations: usize,
    /// How many uses of skills the host has counted by itself.
    pub host_uses: usize,
    pub total: Counts,
    /// All that was suggested or used, in any project, the busiest first.
    pub elements: Vec<Activity>,
    /// What the host lists here and nobody has used, the costliest first.
    pub never_used: Vec<Unused>,
    /// The costliest first.
    pub sources: Vec<SourceCost>,
    /// The costliest first. Empty while there is no record of use to go by.
    pub removable: Vec<Removal>,
    pub same_task: Vec<TaskGroup>,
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

/// Skills and commands that compete for the same prompts, the most used first.
#[derive(Serialize)]
pub struct TaskGroup {
    pub task: &'static str,
    pub skills: Vec<GroupMember>,
}

#[derive(Serialize)]
pub struct GroupMember {
    pub name: String,
    pub used: usize,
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

impl Evidence {
    /// The host keeps only a total and the latest time, so within a period it proves one use at most.
    pub fn new(entries: &[Entry], environment: &Environment, start: u64) -> Self {
        let history = environment.host.adapter().history();
        let recorded = history.map(|it| it.recorded_uses(environment)).unwrap_or_default();
        let (mut summary, mut host_uses) = (Summary::of(entries), 0);
        for (name, used) in
            recorded.skills.iter().filter(|(name, it)| it.latest >= start && name::is_safe(name))
        {
            let count = if start == 0 { used.count } else { 1 };
            summary.raise_uses(Tool::Skill, name, count);
            host_uses += count;
        }
        let plugins = recorded.plugins.into_iter().filter(|(_, used)| used.latest >= start);
        let since = entries.iter().map(|entry| entry.at).min();
        Self { summary, since, host_uses, used_plugins: plugins.map(|(id, _)| id).collect() }
    }

    pub fn is_used(&self, element: &Element) -> bool {
        self.uses(element) > 0
    }

    fn uses(&self, element: &Element) -> usize {
        let counts = self.summary.by_element.get(&(Tool::of(element.kind), element.name.clone()));
        counts.map_or(0, |counts| counts.used)
    }

    pub fn is_plugin_used(&self, id: &str) -> bool {
        self.used_plugins.contains(id)
    }

    /// With no use on record at all, everything would count as never used.
    pub fn is_empty(&self) -> bool {
        self.summary.total.used == 0
    }
}

impl Report {
    pub fn new(
        evidence: &Evidence,
        environment: &Environment,
        index: &Index,
        enabled: bool,
    ) -> Result<Self, Error> {
        let installed = Inventory::of(index)?.items;
        let Summary { by_element, total, conversations } = &evidence.summary;

        let (mut never_used, mut sources) = (Vec::new(), BTreeMap::<_, SourceCost>::new());
        for Item { element, facts, .. } in
            installed.iter().filter(|it| it.element.access == Access::Model)
        {
            let Element { name, kind, source, .. } = element.clone();
            let is_used = evidence.is_used(element);
            let listing_chars = entry_chars(element, facts);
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

        let commands = installed.iter().map(|it| &it.element).filter(|it| it.kind == Kind::Command);
        let commands: HashSet<&String> = commands.map(|command| &command.name).collect();
        let activity = |((tool, name), counts): ((Tool, String), _)| {
            let kind = match tool {
                Tool::Agent => Kind::Agent,
                Tool::Skill if commands.contains(&name) => Kind::Command,
                Tool::Skill => Kind::Skill,
            };
            Activity { name, kind, counts }
        };
        let mut elements: Vec<_> = by_element.clone().into_iter().map(activity).collect();
        elements.sort_by_key(|it| Reverse((it.counts.used, it.counts.suggested)));
        Ok(Self {
            enabled,
            since: evidence.since,
            conversations: *conversations,
            host_uses: evidence.host_uses,
            total: *total,
            elements,
            never_used,
            sources,
            removable: removal::plan(evidence, environment, &installed),
            same_task: task_groups(evidence, &installed),
        })
    }
}

fn task_groups(evidence: &Evidence, installed: &[Item]) -> Vec<TaskGroup> {
    let mut by_task: BTreeMap<&str, Vec<GroupMember>> = BTreeMap::new();
    for Item { element, .. } in installed {
        let is_listed = element.access == Access::Model && element.kind != Kind::Agent;
        if let Some(task) = general_task(&element.name, &element.description).filter(|_| is_listed)
        {
            by_task
                .entry(task)
                .or_default()
                .push(GroupMember { name: element.name.clone(), used: evidence.uses(element) });
        }
    }
    by_task.retain(|_, skills| skills.len() > 1);
    by_task.values_mut().for_each(|skills| skills.sort_by_key(|it| Reverse(it.used)));
    by_task.into_iter().map(|(task, skills)| TaskGroup { task, skills }).collect()
}

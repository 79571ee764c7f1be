//! The commands that would remove what is never used. Each can be undone, and none is run.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use super::report::Evidence;
use crate::catalog::{Access, Kind, Plugin, Source};
use crate::host::claude_listing::entry_chars;
use crate::host::{Environment, own_skills};
use crate::index::Item;

/// Beside the user's `skills/`, where the host does not look.
const UNUSED_FOLDER: &str = "unused";

#[derive(Serialize)]
pub struct Removal {
    /// A plugin's id, or the name of one of the user's own skills or commands.
    pub name: String,
    /// What its removal saves.
    pub listing_chars: usize,
    /// For a POSIX shell.
    pub command: String,
    /// The kinds that a plugin has too, and whose use leaves no trace.
    pub also_has: Vec<Kind>,
}

/// Whole plugins, and the user's own skills and commands. A project's are for its team to judge.
pub fn plan(evidence: &Evidence, environment: &Environment, installed: &[Item]) -> Vec<Removal> {
    if evidence.is_empty() {
        return Vec::new();
    }
    let plugins = environment.survey().plugins;
    let mut removals: Vec<Removal> = plugins
        .iter()
        .filter_map(|plugin| of_plugin(plugin, evidence, environment, installed))
        .collect();
    let unused =
        installed.iter().filter(|item| is_listed(item) && !evidence.is_used(&item.element));
    removals.extend(unused.filter_map(|item| of_own(item, environment)));
    removals.sort_by_key(|removal| Reverse(removal.listing_chars));
    removals
}

fn of_plugin(
    plugin: &Plugin,
    evidence: &Evidence,
    environment: &Environment,
    installed: &[Item],
) -> Option<Removal> {
    let source = Source::Plugin(plugin.name.clone());
    let own = || installed.iter().filter(|item| item.element.source == source);
    let listing_chars =
        own().filter(|it| is_listed(it)).map(|it| entry_chars(&it.element, &it.facts)).sum();
    if listing_chars == 0
        || evidence.is_plugin_used(&plugin.id)
        || own().any(|it| evidence.is_used(&it.element))
    {
        return None;
    }
    let mut also_has: Vec<Kind> =
        own().filter(|it| it.element.access == Access::Passive).map(|it| it.element.kind).collect();
    also_has.dedup();
    let disable = environment.host.adapter().disable_plugin_command()?;
    let command = format!("{disable} {}", shlex::try_quote(&plugin.id).ok()?);
    Some(Removal { name: plugin.id.clone(), listing_chars, command, also_has })
}

/// The host keeps no count of agents, so theirs would look unused on the first day.
fn of_own(item: &Item, environment: &Environment) -> Option<Removal> {
    let path = match (&item.element.source, item.element.kind) {
        (Source::User, Kind::Skill) => item.element.path.parent()?,
        (Source::User, Kind::Command) => &item.element.path,
        _ => return None,
    };
    let from = for_shell(path, environment)?;
    let to = for_shell(&environment.host_dir.join(UNUSED_FOLDER), environment)?;
    let command = format!("mkdir -p {to} && mv -i {from} {to}");
    let listing_chars = entry_chars(&item.element, &item.facts);
    Some(Removal { name: item.name().to_owned(), listing_chars, command, also_has: Vec::new() })
}

/// skillcue's own skills are left to `uninstall`.
fn is_listed(item: &Item) -> bool {
    item.element.access == Access::Model && !own_skills::is_own_skill(item.name())
}

fn for_shell(path: &Path, environment: &Environment) -> Option<String> {
    let below_home = environment.home.as_ref().and_then(|home| path.strip_prefix(home).ok());
    let text = below_home.unwrap_or(path).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let quoted = shlex::try_quote(&text).ok()?;
    Some(if below_home.is_some() { format!("~/{quoted}") } else { quoted.into_owned() })
}

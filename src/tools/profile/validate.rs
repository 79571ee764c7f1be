//! Everything that can be said of a profile: errors where it breaks the format or names what is not
//! there, and warnings where its parts do not go together.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::agent::{Agent, profile_name};
use super::coherence::{self, Member};
use super::format::{Finding, Located, Profile, Provenance, Section};
use super::preload::why_not_preloaded;
use super::stack::Stack;
use crate::base::name;
use crate::base::spelling::did_you_mean;
use crate::catalog::Kind;
use crate::index::{Inventory, Item};

/// Claude Code brings these itself, so no index has them.
const BUILT_IN_AGENTS: [&str; 3] = ["general-purpose", "Explore", "Plan"];

/// Several times what a profile should hold.
const MAX_REVIEWED: usize = 200;

pub struct Surroundings<'a> {
    pub inventory: &'a Inventory,
    pub project_stack: &'a Stack,
    /// Whether a name that is not installed is an error.
    pub checks_index: bool,
}

/// In the file's order.
pub fn validate(profile: &Profile, surroundings: &Surroundings) -> Vec<Finding> {
    let inventory = surroundings.inventory;
    let mut findings = check_format(profile);
    if surroundings.checks_index {
        findings.extend(
            profile
                .listed
                .iter()
                .filter_map(|(section, name)| check_installed(profile, *section, name, inventory)),
        );
    }
    findings.extend(check_effect(profile, inventory));
    findings.extend(check_coherence(profile, surroundings));
    let unreviewed = "this is an unreviewed draft; once it is reviewed, set reviewed = true";
    findings.extend(profile.unreviewed.map(|at| Finding::warning(at, unreviewed.into())));
    findings.sort();
    findings
}

/// What needs no index.
pub fn check_format(profile: &Profile) -> Vec<Finding> {
    let mut findings = profile.check_shape();
    findings.extend(check_agent(profile));
    let mut seen = HashMap::new();
    for (section, name) in &profile.listed {
        if let Some(first) = seen.insert((section.kind(), name.text.trim()), section) {
            let message = format!("{} is in {first} already", name.text);
            findings.push(Finding { at: name.at, is_error: section.is_tier(), message });
        }
        if let Some(excluded) =
            profile.excluded.iter().find(|it| section.is_tier() && it.text == name.text)
        {
            findings.push(Finding::error(
                excluded.at,
                format!("{} is both excluded and in {section}", name.text),
            ));
        }
        if !name.text.trim().is_empty() && !name::is_safe(&name.text) {
            findings.push(Finding::error(
                name.at,
                format!("{:?} cannot be the name of an element", name.text),
            ));
        }
    }
    findings
}

fn check_agent(profile: &Profile) -> Vec<Finding> {
    let mut findings = Vec::new();
    let Some(path) = profile.path.as_ref().filter(|it| !it.text.trim().is_empty()) else {
        return findings;
    };
    let file = Path::new(&path.text);
    if file.is_relative() {
        let message = "agent.path is relative, so it is taken from the profile's folder";
        findings.push(Finding::warning(path.at, message.into()));
    } else if !file.is_file() {
        let fault = if file.exists() { "is not a file" } else { "does not exist" };
        findings.push(Finding::error(path.at, format!("agent.path {} {fault}", path.text)));
    }
    if let (Some(plugin), Some(name)) = (profile.plugin(), &profile.name) {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if profile_name(&stem) != name.text {
            findings.push(Finding::warning(
                name.at,
                format!("agent.name does not match the file's name, {stem}"),
            ));
        }
        let is_in_plugin = file.iter().any(|folder| folder == plugin);
        if !is_in_plugin && profile_name(plugin) != name.text {
            let message = format!(
                "agent.source names {plugin}, which does not match agent.name or a folder of agent.path"
            );
            findings.extend(profile.source.as_ref().map(|it| Finding::warning(it.at, message)));
        }
    }
    findings
}

/// An element that is recorded as coming from elsewhere is not an invented one.
fn check_installed(
    profile: &Profile,
    section: Section,
    name: &Located,
    inventory: &Inventory,
) -> Option<Finding> {
    let (kind, text) = (section.kind(), name.text.as_str());
    let is_built_in = kind == Kind::Agent && BUILT_IN_AGENTS.contains(&text);
    if is_built_in || !name::is_safe(text) || inventory.find(kind, text).is_some() {
        return None;
    }
    let missing = format!("the {kind} {text} is not installed");
    Some(match profile.provenance(section, text).and_then(elsewhere) {
        Some(place) => Finding::warning(name.at, format!("{missing}; it comes from {place}")),
        None => {
            let other_kind = inventory.items.iter().find(|item| item.name() == text);
            let hint = match other_kind {
                Some(item) => {
                    format!("; that name belongs in {}", Section::usual_for(item.element.kind))
                }
                None => did_you_mean(text, inventory.of_kind(kind).map(Item::name)),
            };
            Finding::error(name.at, missing + &hint)
        }
    })
}

fn elsewhere(provenance: &Provenance) -> Option<String> {
    let Provenance { from, path, plugin, origin } = provenance;
    match from.as_str() {
        "index" => None,
        "agent" => Some("the agent's own skills: line".into()),
        _ => (plugin.as_ref().map(|plugin| format!("the plugin {plugin}")))
            .or_else(|| origin.clone())
            .or_else(|| path.clone().filter(|path| Path::new(path).exists())),
    }
}

/// Skills that will not reach the agent.
fn check_effect(profile: &Profile, inventory: &Inventory) -> Vec<Finding> {
    let mut findings = Vec::new();
    for name in profile.names(Section::Primary) {
        let why = inventory.find(Kind::Skill, &name.text).and_then(why_not_preloaded);
        findings.extend(why.map(|why| {
            Finding::warning(name.at, format!("the host will not preload {}: {why}", name.text))
        }));
    }
    let agent = profile.agent_file().and_then(|file| Agent::read(&file).ok());
    if agent.is_some_and(|agent| !agent.has_skill_tool()) {
        let message = "the agent's tools leave out Skill, so it cannot load secondary or specialized skills; only the primary ones reach it, through `skillcue profile apply`";
        let first = profile
            .names(Section::Secondary)
            .chain(profile.names(Section::Specialized))
            .chain(&profile.path)
            .next();
        findings.extend(first.map(|it| Finding::warning(it.at, message.into())));
    }
    findings
}

fn check_coherence(profile: &Profile, surroundings: &Surroundings) -> Vec<Finding> {
    let mut listed: Vec<_> =
        profile.listed.iter().map(|(section, name)| (section.kind(), name)).collect();
    let mut seen = HashSet::new();
    listed.retain(|(kind, name)| seen.insert((*kind, &name.text)));
    // The checks go pair by pair.
    listed.truncate(MAX_REVIEWED);
    let members =
        listed.iter().map(|&(kind, name)| match surroundings.inventory.find(kind, &name.text) {
            Some(item) => Member::installed(kind, item),
            None => Member::by_name_alone(kind, &name.text),
        });
    let stack = Stack::of(&profile.tech_stack).over(surroundings.project_stack);
    let flags = coherence::review(&members.collect::<Vec<_>>(), &stack).into_iter();
    let warning = |flag: coherence::Flag| {
        let name = listed[flag.member].1;
        Finding::warning(
            name.at,
            format!("{} ({}): {}", name.text, flag.concern.as_str(), flag.reason),
        )
    };
    flags.map(warning).collect()
}

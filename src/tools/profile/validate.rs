//! Everything that can be said of a profile: errors where it breaks the format or names what is not
//! there, and warnings where its parts do not go together.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::agent::{Agent, profile_name};
use super::coherence::{self, Member};
use super::format::{Findings, Profile, Provenance, Section};
use super::preload::why_not_preloaded;
use crate::base::config::PlacedText;
use crate::base::name;
use crate::base::paths;
use crate::base::spelling::did_you_mean;
use crate::catalog::Kind;
use crate::host::CLAUDE_AGENTS;
use crate::index::{Inventory, Item};
use crate::tech::stack::Stack;

/// Several times what a profile should hold.
const MAX_REVIEWED: usize = 200;

pub struct Surroundings<'a> {
    pub inventory: &'a Inventory,
    pub project: &'a Path,
    pub project_stack: &'a Stack,
    /// Whether a name that is not installed is an error.
    pub checks_index: bool,
}

/// In the file's order.
pub fn validate(profile: &Profile, surroundings: &Surroundings) -> Findings {
    let inventory = surroundings.inventory;
    let mut findings = check_format(profile);
    for (section, name) in profile.listed.iter().filter(|_| surroundings.checks_index) {
        check_installed(profile, *section, name, inventory, &mut findings);
    }
    check_effect(profile, surroundings, &mut findings);
    check_coherence(profile, surroundings, &mut findings);
    if let Some(place) = &profile.unreviewed {
        let message = "this is an unreviewed draft; once it is reviewed, set reviewed = true";
        findings.warning(place, message);
    }
    findings.errors.sort();
    findings.warnings.sort();
    findings
}

/// What needs no index.
pub fn check_format(profile: &Profile) -> Findings {
    let mut findings = profile.check_shape();
    check_agent(profile, &mut findings);
    let mut seen = HashMap::new();
    for (section, PlacedText { value: name, place }) in &profile.listed {
        if let Some(first) = seen.insert((section.kind(), name.trim()), section) {
            let report = if section.is_tier() { Findings::error } else { Findings::warning };
            report(&mut findings, place, format!("{name} is in {first} already"));
        }
        if section.is_tier()
            && let Some(excluded) = profile.excluded.iter().find(|it| it.value == *name)
        {
            findings.error(&excluded.place, format!("{name} is both excluded and in {section}"));
        }
        if !name.trim().is_empty() && !name::is_safe(name) {
            findings.error(place, format!("{name:?} cannot be a name"));
        }
    }
    findings
}

fn check_agent(profile: &Profile, findings: &mut Findings) {
    let Some(path) = profile.path.as_ref().filter(|it| !it.trim().is_empty()) else { return };
    let file = Path::new(&path.value);
    if file.is_absolute() && !file.is_file() {
        let fault = if file.exists() { "is not a file" } else { "does not exist" };
        findings.error(&path.place, format!("agent.path {} {fault}", path.value));
    }
    if let (Some(plugin), Some(source), Some(name)) =
        (profile.plugin(), &profile.source, &profile.name)
    {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if profile_name(&stem) != name.value {
            let message = format!("agent.name does not match the file's name, {stem}");
            findings.warning(&name.place, message);
        }
        let is_in_plugin = file.iter().any(|folder| folder == plugin);
        if !is_in_plugin && profile_name(plugin) != name.value {
            let message = format!(
                "agent.source names {plugin}, which does not match agent.name or a folder of agent.path"
            );
            findings.warning(&source.place, message);
        }
    }
}

/// An element that is recorded as coming from elsewhere is not an invented one.
fn check_installed(
    profile: &Profile,
    section: Section,
    name: &PlacedText,
    inventory: &Inventory,
    findings: &mut Findings,
) {
    let (kind, text) = (section.kind(), name.as_str());
    let is_built_in = kind == Kind::Agent && CLAUDE_AGENTS.contains(&text);
    if is_built_in || !name::is_safe(text) || inventory.find(kind, text).is_some() {
        return;
    }
    let missing = format!("the {kind} {text} is not installed");
    if let Some(origin) = profile.provenance(section, text).as_ref().and_then(elsewhere) {
        return findings.warning(&name.place, format!("{missing}; it comes from {origin}"));
    }
    let hint = match inventory.items.iter().find(|item| item.name() == text) {
        Some(item) => format!("; that name belongs in {}", Section::usual_for(item.element.kind)),
        None => did_you_mean(text, inventory.of_kind(kind).map(Item::name)),
    };
    findings.error(&name.place, missing + &hint);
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
fn check_effect(profile: &Profile, surroundings: &Surroundings, findings: &mut Findings) {
    let Surroundings { inventory, project, .. } = surroundings;
    for PlacedText { value: name, place } in profile.names(Section::Primary) {
        if let Some(why) = inventory.find(Kind::Skill, name).and_then(why_not_preloaded) {
            findings.warning(place, format!("the host will not preload {name}: {why}"));
        }
    }
    let file = profile.agent_file(project).unwrap_or_default();
    // In a project a relative path is the right kind, since it holds in every checkout.
    if let Some(path) = profile.path.as_ref().filter(|it| Path::new(&it.value).is_relative())
        && !paths::is_inside(&file, project)
    {
        findings.warning(
            &path.place,
            "agent.path is relative, so it is taken from the profile's folder",
        );
    }
    let agent = Agent::read(&file).ok();
    if agent.is_some_and(|agent| !agent.has_skill_tool()) {
        let message = "the agent's tools leave out Skill, so it cannot load secondary or specialized skills; only the primary ones reach it, through `skillcue profile apply`";
        let first = profile
            .names(Section::Secondary)
            .chain(profile.names(Section::Specialized))
            .chain(&profile.path)
            .next();
        findings.warnings.extend(first.map(|it| it.place.problem(message)));
    }
}

fn check_coherence(profile: &Profile, surroundings: &Surroundings, findings: &mut Findings) {
    let mut listed: Vec<_> =
        profile.listed.iter().map(|(section, name)| (section.kind(), name)).collect();
    let mut seen = HashSet::new();
    listed.retain(|(kind, name)| seen.insert((*kind, &name.value)));
    // The checks go pair by pair.
    listed.truncate(MAX_REVIEWED);
    let members =
        listed.iter().map(|&(kind, name)| match surroundings.inventory.find(kind, name) {
            Some(item) => Member::installed(kind, item),
            None => Member::by_name_alone(kind, name),
        });
    let stack = Stack::of(&profile.tech_stack).over(surroundings.project_stack);
    for flag in coherence::review(&members.collect::<Vec<_>>(), &stack) {
        let PlacedText { value: name, place } = listed[flag.member].1;
        findings.warning(place, format!("{name} ({}): {}", flag.concern.as_str(), flag.reason));
    }
}

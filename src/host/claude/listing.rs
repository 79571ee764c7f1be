//! The form of Claude Code's two listings, and the rule by which it drops descriptions.
//!
//! The form is not documented and may change, so the parser is strict: a text that it does not know
//! in full is left to the host.

use std::collections::BTreeMap;

use serde_json::Value;

use super::survey;
use crate::base::json::{self, Syntax};
use crate::catalog::{Element, Facts, Kind};
use crate::host::Environment;
use crate::host::listing::{Entry, Listed, Listing};

const SKILLS_HEAD: &str = "The following skills are available for use with the Skill tool:\n\n";
const AGENTS_HEAD: &str = "Available agent types for the Agent tool:\n";
/// Heads the agents that have come since the last listing.
const NEW_AGENTS_HEAD: &str = "New agent types are now available for the Agent tool:\n";
const BULLET: &str = "- ";
const TOOLS: &str = " (Tools: ";

/// The default model's context of a million tokens, as the host counts it in characters.
const CONTEXT_CHARS: f64 = 3_000_000.0;
const CHARS_PER_TOKEN: usize = 4;
const DEFAULT_BUDGET_FRACTION: f64 = 0.01;
const DEFAULT_MAX_DESCRIPTION_CHARS: u64 = 1_536;
/// What the host's own skills take of the budget, as of 2.1.358. They always keep their text.
const BUNDLED_CHARS: usize = 6_300;

pub fn parse(of: Listed, text: &str) -> Option<Listing<'_>> {
    let heads: &[&str] = match of {
        Listed::Skills => &[SKILLS_HEAD],
        Listed::Agents => &[AGENTS_HEAD, NEW_AGENTS_HEAD],
    };
    let head = heads.iter().find(|head| text.starts_with(head.trim_end()))?.trim_end();
    let mut rest = text[head.len()..].strip_prefix('\n')?.trim_start_matches('\n');
    let head = &text[..text.len() - rest.len()];
    let has_tools = of == Listed::Agents && rest.contains(TOOLS);
    let mut entries = Vec::new();
    let tail = loop {
        let (entry, after) = rest.split_at(entry_length(rest, has_tools)?);
        entries.push(parse_entry(entry, has_tools)?);
        match after.strip_prefix('\n') {
            Some(next) if next.starts_with(BULLET) => rest = next,
            _ => break after,
        }
    };
    // A list in the tail means that the entries were misread, or have been rewritten already.
    (!tail.contains("\n- ")).then_some(Listing { of, text, head, entries, tail })
}

/// An entry ends before the next bullet or blank line. An agent's description may hold either, so
/// an agent's entry goes on until its list of tools.
fn entry_length(text: &str, has_tools: bool) -> Option<usize> {
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    line_ends.into_iter().find(|&end| {
        let next = text.get(end + 1..).unwrap_or_default();
        let line = || text[..end].rsplit('\n').next().unwrap_or_default();
        (next.is_empty() || next.starts_with(BULLET) || next.starts_with('\n'))
            && (!has_tools || line().ends_with(')') && line().contains(TOOLS))
    })
}

/// `- name`, `- name: description` or `- name (alias): description`.
fn parse_entry(text: &str, has_tools: bool) -> Option<Entry<'_>> {
    let item = text.strip_prefix(BULLET)?;
    let (item, suffix) = item.split_at(if has_tools { item.rfind(TOOLS)? } else { item.len() });
    let (label, description) = match item.split_once(": ") {
        Some((label, description)) => (label, Some(description.trim())),
        None => (item, None),
    };
    let name = label.split_once(" (").map_or(label, |(name, _alias)| name);
    Some(Entry { text, name, description, suffix })
}

/// An entry's description, from the two fields of a skill's frontmatter.
pub fn description(description: &str, when_to_use: &str) -> String {
    match when_to_use {
        "" => description.to_owned(),
        _ => format!("{description} - {when_to_use}"),
    }
}

/// The limits that the host puts on its listing of skills, with its default model.
pub struct Budget {
    pub chars: usize,
    /// The part that goes to the host's own skills.
    pub bundled_chars: usize,
    max_description_chars: usize,
}

impl Budget {
    pub fn of(environment: &Environment) -> Self {
        let paths = survey::settings_files(environment);
        let files: Vec<Value> =
            paths.iter().filter_map(|path| json::read(path, Syntax::Plain).ok()).collect();
        let setting = |pointer| files.iter().rev().find_map(|file| file.pointer(pointer));
        let fraction = setting("/skillListingBudgetFraction").and_then(Value::as_f64);
        let variable = setting("/env/SLASH_COMMAND_TOOL_CHAR_BUDGET")
            .and_then(|value| value.as_str().map(String::from))
            .or_else(|| std::env::var("SLASH_COMMAND_TOOL_CHAR_BUDGET").ok());
        let by_fraction = (CONTEXT_CHARS * fraction.unwrap_or(DEFAULT_BUDGET_FRACTION)) as usize;
        let longest = setting("/skillListingMaxDescChars").and_then(Value::as_u64);
        let is_bundle_off = setting("/disableBundledSkills").is_some_and(|off| *off == true);
        Self {
            chars: variable.and_then(|text| text.parse().ok()).unwrap_or(by_fraction),
            bundled_chars: if is_bundle_off { 0 } else { BUNDLED_CHARS },
            max_description_chars: longest.unwrap_or(DEFAULT_MAX_DESCRIPTION_CHARS) as usize,
        }
    }
}

/// What the host would send for these names and descriptions, given in its order.
///
/// It lists every name, and adds whole descriptions while they fit: the most used skills' first.
pub fn simulate_skills(
    skills: &[(&str, String)],
    uses: &BTreeMap<String, usize>,
    budget: &Budget,
) -> String {
    let mut lines: Vec<String> = skills.iter().map(|(name, _)| format!("{BULLET}{name}")).collect();
    let names_chars: usize = lines.iter().map(|line| line.chars().count() + 1).sum();
    let mut room = budget.chars.saturating_sub(budget.bundled_chars + names_chars);
    let mut order: Vec<usize> = (0..skills.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse(uses.get(skills[at].0)));
    for at in order {
        let description: String = skills[at].1.chars().take(budget.max_description_chars).collect();
        let cost = ": ".len() + description.chars().count();
        if !description.is_empty() && cost <= room {
            lines[at] += &format!(": {description}");
            room -= cost;
        }
    }
    format!("{SKILLS_HEAD}{}", lines.join("\n"))
}

/// Agents have no budget. Each comes with its name, its description and its tools, if not all.
pub fn simulate_agents(agents: &[(&str, String, Option<Vec<String>>)]) -> String {
    let lines =
        agents.iter().map(|(name, about, tools)| agent_entry(name, about, tools.as_deref()));
    format!("{AGENTS_HEAD}{}", lines.collect::<Vec<_>>().join("\n"))
}

/// The length of an element's line, before the host drops descriptions to keep within its budget.
pub fn entry_chars(element: &Element, facts: &Facts) -> usize {
    let entry = if element.kind == Kind::Agent {
        agent_entry(&element.name, &facts.description, facts.tools.as_deref())
    } else {
        let about = description(&facts.description, &facts.when_to_use);
        let about = about.chars().take(DEFAULT_MAX_DESCRIPTION_CHARS as usize);
        format!("{BULLET}{}: {}", element.name, String::from_iter(about))
    };
    entry.chars().count() + "\n".len()
}

/// The usual rule of thumb for English. The model's tokeniser is not public.
pub fn tokens(chars: usize) -> usize {
    chars.div_ceil(CHARS_PER_TOKEN)
}

fn agent_entry(name: &str, description: &str, tools: Option<&[String]>) -> String {
    let tools = tools.map_or("All tools".into(), |tools| tools.join(", "));
    format!("{BULLET}{name}: {description}{TOOLS}{tools})")
}

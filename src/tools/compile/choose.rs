//! Which skills are worth their tokens: by the task, the agent, the stack and past use.

use std::collections::{BTreeMap, HashMap};

use crate::catalog::{Access, Kind, Source};
use crate::host::own_skills;
use crate::index::{Error, Index, Inventory, Item};
use crate::settings::Settings;
use crate::tech::Technology;
use crate::tech::stack::{self, Stack};

/// A small model cannot choose well among more.
const MAX_SKILLS: usize = 20;
/// Enough that the stack's filter leaves some.
const CANDIDATES: usize = 5 * MAX_SKILLS;
/// A match under this share of the best one is there for a stray word.
const MIN_SHARE_OF_BEST: f32 = 0.5;

// What the user asked for outweighs all that is only inferred.
const PRELOADED_WEIGHT: f32 = 8.0;
const TASK_WEIGHT: f32 = 8.0;
const AGENT_WEIGHT: f32 = 6.0;
const PROJECT_WEIGHT: f32 = 1.0;
const STACK_WEIGHT: f32 = 1.0;
const USE_WEIGHT: f32 = 1.0;

pub struct Criteria<'a> {
    pub task: Option<&'a str>,
    pub agent: Option<&'a Item>,
    /// How often each name was used.
    pub uses: &'a BTreeMap<String, usize>,
    pub settings: &'a Settings,
}

/// The best first.
pub fn skills<'a>(
    index: &Index,
    inventory: &'a Inventory,
    criteria: &Criteria,
) -> Result<Vec<&'a Item>, Error> {
    let is_offered = |item: &&Item| {
        matches!(item.element.access, Access::Model | Access::ByPath)
            && !criteria.settings.mutes(item.name())
            && !own_skills::is_own_skill(item.name())
    };
    let offered: Vec<&Item> = inventory.of_kind(Kind::Skill).filter(is_offered).collect();
    let stack = &Stack::of(index.stack());
    let agent_text =
        criteria.agent.map(|it| format!("{} {}", it.name(), it.facts.full_description()));
    let for_task = matches(index, &offered, criteria.task.unwrap_or_default())?;
    let for_agent = matches(index, &offered, &agent_text.unwrap_or_default())?;
    let for_stack = matches(index, &offered, &stack.names.join(" "))?;
    let preloaded: Vec<&Item> = (criteria.agent.iter().flat_map(|agent| &agent.facts.skills))
        .filter_map(|name| inventory.find(Kind::Skill, name))
        .collect();
    let uses = |item: &Item| (criteria.uses.get(item.name()).copied().unwrap_or(0) as f32).ln_1p();
    let most_uses = offered.iter().map(|item| uses(item)).fold(f32::EPSILON, f32::max);
    // With no choice to make, a skill needs no reason to be listed.
    let lists_all =
        offered.len() <= MAX_SKILLS && criteria.task.is_none() && criteria.agent.is_none();

    let score = |item: &'a Item| {
        let share = |shares: &HashMap<&str, f32>| shares.get(item.name()).copied().unwrap_or(0.0);
        let is_preloaded = preloaded.iter().any(|it| it.address == item.address);
        let chosen = TASK_WEIGHT * share(&for_task)
            + PRELOADED_WEIGHT * f32::from(is_preloaded)
            + PROJECT_WEIGHT * f32::from(item.element.source == Source::Project);
        let suits_stack = share(&for_stack) > 0.0 && is_made_for(item, stack);
        let inferred = AGENT_WEIGHT * share(&for_agent)
            + STACK_WEIGHT * share(&for_stack) * f32::from(suits_stack)
            + USE_WEIGHT * uses(item) / most_uses;
        let is_wanted = chosen > 0.0 || ((inferred > 0.0 || lists_all) && !is_foreign(item, stack));
        is_wanted.then_some((chosen + inferred, item))
    };
    let mut scored: Vec<(f32, &Item)> = offered.iter().copied().filter_map(score).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scored.into_iter().take(MAX_SKILLS).map(|(_, item)| item).collect())
}

/// The skills that fit a text, each with its score as a share of the best.
fn matches<'a>(
    index: &Index,
    offered: &[&'a Item],
    text: &str,
) -> Result<HashMap<&'a str, f32>, Error> {
    let names: HashMap<_, _> = offered.iter().map(|item| (item.address, item.name())).collect();
    let found = index.with_segments(|segments| ranker::relevant(text, segments, CANDIDATES))??;
    let found = found.iter().filter(|it| !it.matched.is_empty());
    let scores = found.filter_map(|it| Some((*names.get(&it.address)?, it.score)));
    let best = scores.clone().map(|(_, score)| score).fold(f32::EPSILON, f32::max);
    let shares = scores.map(|(name, score)| (name, score / best));
    Ok(shares.filter(|(_, share)| *share >= MIN_SHARE_OF_BEST).collect())
}

/// Whether an element is made for languages of which the project uses none.
pub fn is_foreign(item: &Item, stack: &Stack) -> bool {
    let facets = item.facets();
    let mut subjects = if facets.is_dedicated { facets.subjects.clone() } else { Vec::new() };
    let for_files: Option<Vec<_>> = item.facts.paths.iter().map(|it| languages_of(it)).collect();
    subjects.extend(for_files.unwrap_or_default().concat());
    let is_absent = |subject: &&Technology| {
        !subject.languages().is_empty() && !subject.languages().iter().any(|it| stack.serves(it))
    };
    !stack.languages().is_empty() && !subjects.is_empty() && subjects.iter().all(is_absent)
}

/// A Django skill mentions Python, and is still no use to a Flask project.
fn is_made_for(item: &Item, stack: &Stack) -> bool {
    let facets = item.facets();
    !facets.is_dedicated || facets.subjects.iter().all(|subject| stack.has(&subject.name))
}

/// The languages of `**/*.{ts,tsx}`. None, if the pattern also matches files of no language.
fn languages_of(glob: &str) -> Option<Vec<&'static Technology>> {
    let extensions = glob.rsplit_once('.')?.1.trim_matches(['{', '}']).split(',');
    extensions.map(|it| Technology::named(stack::language_of(it.trim())?)).collect()
}

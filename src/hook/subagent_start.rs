//! A subagent starts: name the skills of its profile that it can load and does not have yet.
//!
//! This is not the prompt path, so it reads the profile and the agent's file as they are now.

use ranker::{DocAddress, Eligibility};

use super::background::{self, Job};
use super::{Failure, Outcome, Silence, with_links_resolved};
use crate::base::inert;
use crate::catalog::Kind;
use crate::host::{Environment, Reply};
use crate::index::{Index, Inventory, Item};
use crate::session::Start;
use crate::suggest::Usable;
use crate::tools::profile::{Agent, Section, placement};

/// In a large library the host's listing has names alone, so each comes with a few words.
const MAX_ABOUT_CHARS: usize = 100;

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    agent: &str,
) -> Result<Outcome, Failure> {
    let environment = with_links_resolved(environment);
    let mut index =
        Index::open(&environment).inspect_err(|_| background::start(Job::Repair, &environment))?;
    let mut elements = index.documents().filter_map(|address| index.element(address).ok()?);
    let Some(element) = elements.find(|it| it.kind == Kind::Agent && it.name == agent) else {
        return Ok(Outcome::Silent(Silence::NoProfile));
    };
    drop(elements);
    let Some(profile) = placement::find(&environment, &element).map_err(unreadable)? else {
        return Ok(Outcome::Silent(Silence::NoProfile));
    };
    let agent = Agent::read(&element.path).map_err(unreadable)?;
    if !agent.has_skill_tool() {
        return Ok(Outcome::Silent(Silence::NoSkillTool));
    }

    if let Some(conversation) = conversation {
        Start::of(&environment, conversation).restrict(&mut index)?;
    }
    let inventory = Inventory::of(&index)?;
    let find = |name: &String| inventory.find(Kind::Skill, name);
    let mut had: Vec<&str> = agent.skills.iter().filter_map(find).map(Item::name).collect();
    let usable = Usable::new(&index, &environment);
    let listed =
        Section::TIERS.into_iter().flat_map(|tier| profile.names(tier).take(*tier.limits().end()));
    let mut lines = String::new();
    for item in listed.filter_map(|name| find(name)) {
        let DocAddress { segment, doc } = item.address;
        let eligibility = index.with_segments(|segments| segments[segment].eligibility_of(doc))?;
        let works = eligibility == Eligibility::Skill
            && usable.is_on(&item.element)
            && item.element.path.exists();
        if works && !had.contains(&item.name()) {
            had.push(item.name());
            let about = inert::quotable(&item.element.description, MAX_ABOUT_CHARS);
            lines += &format!("\n- `{}`: {about}", item.name());
        }
    }
    if usable.saw_new_settings() {
        background::start(Job::Refresh, &environment);
    }
    if lines.is_empty() {
        return Ok(Outcome::Silent(Silence::NothingFits));
    }
    let opening = "skillcue: this agent's profile lists these installed skills. Load one with the Skill tool if the task calls for it.";
    Ok(Outcome::Reply(Reply {
        context: Some(format!("{opening}{lines}")),
        notice: None,
        hold: None,
    }))
}

fn unreadable(cause: impl ToString) -> Failure {
    Failure::Profile(cause.to_string())
}

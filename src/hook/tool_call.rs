//! A command is about to run, or a file to be edited: apply the rules that someone has declared.

use std::mem::ManuallyDrop;
use std::path::Path;

use super::{Failure, Outcome, Silence, with_links_resolved, wording};
use crate::catalog::Element;
use crate::host::{Action, Environment, Hold, Reply, ToolCall};
use crate::index::Index;
use crate::session::usage::Tool;
use crate::session::{Marks, Memory, Start};
use crate::suggest::{Claimant, RulesMet, Usable};
use crate::toolbox::Check;

/// More skills for one file are a list, which the model reads as optional.
const MAX_NAMED: usize = 2;
/// Among the marks of checks, where no name has a backtick.
const REMINDED: &str = "`reminded`";

pub fn answer(
    mut environment: Environment,
    working_directory: Option<&str>,
    call: &ToolCall,
) -> Result<Outcome, Failure> {
    // The host nearly always gives the real path, so that is tried before links are resolved.
    let index = Index::open(&environment).or_else(|_| {
        environment = with_links_resolved(environment.clone());
        Index::open(&environment)
    })?;
    // The exit unmaps and closes its files sooner than a drop would.
    let mut index = ManuallyDrop::new(index);
    let filter = index.tool_filter()?;
    let conversation = call.conversation.as_deref();
    let checked =
        conversation.filter(|_| filter.has_checks).map(|id| Marks::of_checks(&environment, id));
    if let (Action::Edit { .. }, Some(checked)) = (&call.action, &checked) {
        checked.clear();
    }
    let folder = working_directory.map_or(environment.project.as_path(), Path::new);
    let folder = folder.join(call.folder.as_deref().unwrap_or_default());
    let met = RulesMet::by(&call.action, &folder, &filter, &index, &environment)?;

    let tools = environment.host.adapter().tools();
    let mut reply = Reply::default();
    if let Some(guard) = &met.guard {
        reply.hold = Some(wording::guard(guard, tools));
    }
    let is_due = |check: &&Check| !checked.as_ref().is_some_and(|it| it.has(&check.name));
    let due: Vec<&Check> = met.checks.iter().filter(is_due).collect();
    if !due.is_empty() {
        // The question is put each time, or a second try would get past the user's no.
        let asks = tools.can_ask && due.iter().any(|check| check.asks);
        if asks && reply.hold.is_none() {
            reply.hold = Some(Hold::Ask(wording::checks_for_user(&due)));
        }
        if tools.takes_context && checked.is_none_or(|it| it.add(REMINDED)) {
            reply.context = Some(wording::checks(&due));
        }
    }
    if !met.claimants.is_empty() && reply.hold.is_none() {
        if let Some(id) = conversation {
            Start::of(&environment, id).restrict(&mut index)?;
        }
        name_claimants(&met.claimants, call, &index, &environment, &mut reply)?;
    }
    Ok(match reply {
        Reply { context: None, hold: None, .. } => Outcome::Silent(Silence::NoRule),
        reply => Outcome::Reply(reply),
    })
}

/// A skill is named once a conversation, and holds up a call only as it is named. So the second try
/// goes through whether or not the model could load the skill, and nothing can loop.
fn name_claimants(
    claimants: &[Claimant],
    call: &ToolCall,
    index: &Index,
    environment: &Environment,
    reply: &mut Reply,
) -> Result<(), Failure> {
    let (conversation, subagent) = (call.conversation.as_deref(), call.subagent.as_deref());
    let named =
        conversation.map(|id| Marks::of_claims(environment, id, subagent.unwrap_or_default()));
    let is_loaded = |skill: &Element| {
        let main = conversation.filter(|_| subagent.is_none());
        main.is_some_and(|id| Memory::is_loaded(environment, id, Tool::Skill.as_str(), &skill.name))
    };
    let (usable, tools) = (Usable::new(index, environment), environment.host.adapter().tools());
    let (mut skills, mut blocks) = (Vec::new(), false);
    for claimant in claimants.iter().filter(|it| it.blocks || tools.takes_context) {
        let Some(skill) = index.offered_element(claimant.document)? else { continue };
        let is_wanted = skills.len() < MAX_NAMED && !skills.contains(&skill) && !is_loaded(&skill);
        // Holding up a call has a mark of its own, which an earlier mention does not use up.
        let mark = |prefix: &str| {
            named.as_ref().is_none_or(|it| it.add(&format!("{prefix}{}", skill.name)))
        };
        if is_wanted && usable.is_on(&skill) && skill.path.exists() {
            let holds = claimant.blocks && named.is_some() && mark("`held`");
            if mark("") || holds {
                blocks |= holds;
                skills.push(skill);
            }
        }
    }
    if blocks {
        reply.hold = Some(Hold::Deny(wording::claim(&skills, &call.action, true, tools)));
    } else if !skills.is_empty() {
        let line = wording::claim(&skills, &call.action, false, tools);
        reply.context = Some(reply.context.take().map_or(line.clone(), |it| it + "\n" + &line));
    }
    Ok(())
}

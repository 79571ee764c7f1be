//! A skill or an agent was used: do not suggest what is loaded, and count it for `stats`.

use std::path::Path;

use super::{Outcome, Silence, log, with_links_resolved};

use crate::catalog::Element;
use crate::host::{Environment, Use};
use crate::index::{self, Index};
use crate::session::usage::{self, Entry, Event, Tool};
use crate::session::{Marks, Memory};
use crate::settings;
use crate::suggest::{Suggestion, injected_skills};

pub fn observe(environment: Environment, conversation: Option<&str>, used: &Use) -> Outcome {
    let environment = with_links_resolved(environment);
    if let (Use::Read(file), Some(conversation)) = (used, conversation)
        && let Err(error) = super::gates::open(&environment, conversation, Path::new(&**file))
    {
        log(format_args!("{error}"));
    }
    let index = Index::open(&environment).ok();
    let Some((event, tool, name)) = usage::identify(used, index.as_ref()) else {
        return Outcome::Silent(Silence::OtherEvent);
    };
    // An agent leaves nothing behind in the conversation, so it can be worth suggesting again.
    if let Some(conversation) = conversation.filter(|_| tool == Tool::Skill)
        && let Err(error) = Memory::note_loaded(&environment, conversation, tool.as_str(), &name)
    {
        log(format_args!("cannot save the conversation's memory: {error}"));
    }
    count(&environment, index.as_ref(), conversation, event, tool, &name);
    Outcome::Silent(Silence::NoAnswerNeeded)
}

/// The skills that the prompt itself loads count as typed, and are not suggested from here on.
pub fn observe_injected(
    index: &Index,
    environment: &Environment,
    conversation: Option<&str>,
    prompt: &str,
    memory: &mut Memory,
) -> Result<(), index::Error> {
    for Element { name, .. } in injected_skills(index, environment.host, prompt)? {
        memory.hold_as_loaded(Tool::Skill.as_str(), &name);
        if let Some(conversation) = conversation {
            count(environment, Some(index), Some(conversation), Event::Typed, Tool::Skill, &name);
        }
    }
    Ok(())
}

/// Notes a use for the toolbox's checks, and in the usage log.
fn count(
    environment: &Environment,
    index: Option<&Index>,
    conversation: Option<&str>,
    event: Event,
    tool: Tool,
    name: &str,
) {
    let has_checks = index.is_some_and(|it| it.tool_filter().is_ok_and(|it| it.has_checks));
    if let Some(conversation) = conversation.filter(|_| has_checks) {
        Marks::of_checks(environment, conversation).add(name);
    }
    let allowed = index.and_then(|index| Some(index.tuning().ok()?.stats));
    if allowed.unwrap_or_else(|| settings::load(environment).settings.stats) {
        append(environment, &[Entry::new(conversation, event, tool, name)]);
    }
}

/// With no conversation, as in a try by hand or by `doctor`, nobody could follow a suggestion.
pub fn record(environment: &Environment, conversation: Option<&str>, named: &[Suggestion]) {
    let entry = |Suggestion { element, .. }: &Suggestion| {
        Entry::new(conversation, Event::Suggested, Tool::of(element.kind), &element.name)
    };
    if conversation.is_some() && !named.is_empty() {
        append(environment, &named.iter().map(entry).collect::<Vec<_>>());
    }
}

fn append(environment: &Environment, entries: &[Entry]) {
    if let Err(error) = usage::append(environment, entries) {
        log(format_args!("cannot write the usage log: {error}"));
    }
}

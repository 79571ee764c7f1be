//! A skill or an agent was used: do not suggest what is loaded, and count it for `stats`.

use std::path::Path;

use super::{Outcome, Silence, log, with_links_resolved};

use crate::host::{Environment, Use};
use crate::index::Index;
use crate::session::usage::{self, Entry, Event, Tool};
use crate::session::{Marks, Memory};
use crate::settings;
use crate::suggest::Suggestion;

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
    let has_checks =
        index.as_ref().is_some_and(|it| it.tool_filter().is_ok_and(|it| it.has_checks));
    if let Some(conversation) = conversation.filter(|_| has_checks) {
        Marks::of_checks(&environment, conversation).add(&name);
    }
    let allowed = index.as_ref().and_then(|index| Some(index.tuning().ok()?.stats));
    if allowed.unwrap_or_else(|| settings::load(&environment).settings.stats) {
        append(&environment, &[Entry::new(conversation, event, tool, &name)]);
    }
    Outcome::Silent(Silence::NoAnswerNeeded)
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

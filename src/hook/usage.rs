//! A skill or an agent was used: do not suggest what is loaded, and count it for `stats`.

use std::path::Path;

use super::{Silence, Suggestion, log, with_links_resolved};
use crate::catalog::{Access, is_safe_name};
use crate::environment::Environment;
use crate::host::Use;
use crate::settings;
use crate::store::{Index, Memory};
use crate::usage::{self, Entry, Event, Tool};

/// There is never anything to say, so this gives only the reason.
pub fn observe(environment: Environment, conversation: Option<&str>, used: &Use) -> Silence {
    let environment = with_links_resolved(environment);
    let index = Index::open(&environment).ok();
    let Some((event, tool, name)) = identify(used, index.as_ref()) else {
        return Silence::OtherEvent;
    };
    // An agent leaves nothing behind in the conversation, so it can be worth suggesting again.
    if let Some(conversation) = conversation.filter(|_| tool == Tool::Skill)
        && let Err(error) = Memory::note_loaded(&environment, conversation, tool.as_str(), &name)
    {
        log(format_args!("cannot save the conversation's memory: {error}"));
    }
    let allowed = index.as_ref().and_then(|index| Some(index.tuning().ok()?.stats));
    if allowed.unwrap_or_else(|| settings::load(&environment).settings.stats) {
        append(&environment, &[Entry::new(conversation, event, tool, &name)]);
    }
    Silence::NoAnswerNeeded
}

pub fn record(environment: &Environment, conversation: Option<&str>, named: &[Suggestion]) {
    let entry = |Suggestion { element, .. }: &Suggestion| {
        Entry::new(conversation, Event::Suggested, Tool::of(element.kind), &element.name)
    };
    if !named.is_empty() {
        append(environment, &named.iter().map(entry).collect::<Vec<_>>());
    }
}

fn append(environment: &Environment, entries: &[Entry]) {
    if let Err(error) = usage::append(environment, entries) {
        log(format_args!("cannot write the usage log: {error}"));
    }
}

fn identify(used: &Use, index: Option<&Index>) -> Option<(Event, Tool, String)> {
    let (event, tool, given) = match used {
        Use::Skill(name) => (Event::Used, Tool::Skill, name),
        Use::Typed(name) => (Event::Typed, Tool::Skill, name),
        Use::Agent(name) => (Event::Used, Tool::Agent, name),
        Use::Read(path) => {
            return Some((Event::Used, Tool::Skill, library_skill(index?, Path::new(&**path))?));
        }
    };
    let given = given.trim().trim_start_matches('/');
    is_safe_name(given).then(|| (event, tool, given.to_owned()))
}

/// Reading an installed skill's file is editing it, not using it.
fn library_skill(index: &Index, path: &Path) -> Option<String> {
    let real = path.canonicalize().ok();
    let is_it = |known: &Path| known == path || Some(known) == real.as_deref();
    let mut elements =
        index.documents().filter_map(|(shelf, doc)| index.element(shelf, doc).ok()?);
    Some(elements.find(|it| it.access == Access::ByPath && is_it(&it.path))?.name)
}

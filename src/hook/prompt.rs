//! A prompt: name what fits and what the toolbox has for it, once a conversation.

use std::panic::{self, AssertUnwindSafe};

use super::{Depth, Silence, Suggestion, background, log, suggest, with_links_resolved, wording};
use crate::environment::Environment;
use crate::host::{self, Reply, Tools};
use crate::store::{self, Index, Memory};
use crate::toolbox::Cues;

/// Keeps a toolbox entry apart from an element of the same name in a conversation's memory.
const TOOLBOX_CATEGORY: &str = "toolbox";

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    prompt: &str,
) -> Result<Reply, Silence> {
    if !host::is_request(prompt) {
        return Err(Silence::NotARequest);
    }
    let mut memory =
        conversation.map_or_else(Memory::default, |id| Memory::at_next_prompt(&environment, id));
    let tools = environment.host.tools();
    let context = consult(environment, prompt)
        .and_then(|(suggestions, cues)| compose(suggestions, &cues, prompt, tools, &mut memory));
    if let Err(error) = memory.save() {
        log(format_args!("cannot save the conversation's memory: {error}"));
    }
    Ok(Reply { context: Some(context?), notice: None })
}

/// An index that is missing or damaged costs this prompt its answer, and is rebuilt for the next.
fn consult(environment: Environment, prompt: &str) -> Result<(Vec<Suggestion>, Cues), Silence> {
    // The host nearly always gives the real path, so that is tried before links are resolved.
    let (index, environment) = match Index::open(&environment) {
        Ok(index) => (Ok(index), environment),
        Err(_) => {
            let environment = with_links_resolved(environment);
            (Index::open(&environment), environment)
        }
    };
    let read = || -> Result<_, store::Error> {
        let index = index?.for_one_prompt();
        Ok((suggest(&index, prompt, Depth::Shown)?, index.cues()?))
    };
    // The term dictionary's reader can panic on damaged bytes.
    let found = panic::catch_unwind(AssertUnwindSafe(read));
    let found = found.map_or(Err(Silence::Panicked), |found| Ok(found?));
    found.inspect_err(|_| background::start_reindex(&environment))
}

/// Memory only takes away: a runner-up never steps in for what has been named.
fn compose(
    mut suggestions: Vec<Suggestion>,
    cues: &Cues,
    prompt: &str,
    tools: Tools,
    memory: &mut Memory,
) -> Result<String, Silence> {
    let mut cues = cues.fire(prompt);
    if suggestions.is_empty() && cues.is_empty() {
        return Err(Silence::NothingFits);
    }
    suggestions.retain(|it| memory.admit(it.element.kind.as_str(), &it.element.name));
    cues.retain(|cue| memory.admit(TOOLBOX_CATEGORY, &cue.key));
    let lines: Vec<&str> = cues.iter().map(|cue| cue.line.as_str()).collect();
    wording::context(&suggestions, &lines, tools).ok_or(Silence::AlreadyNamed)
}

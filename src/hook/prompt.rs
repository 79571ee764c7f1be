//! A prompt: name what fits and what the toolbox has for it, once a conversation.

use std::mem::ManuallyDrop;

use super::background::{self, Job};
use super::usable::Usable;
use super::{Silence, log, panics, usage, with_links_resolved, wording};
use crate::host::{self, Environment, Reply, Tools};
use crate::index::tuning::Tuning;
use crate::index::{self, Briefing, Index};
use crate::session::usage::Tool;
use crate::session::{Memory, Start};
use crate::suggest::{Depth, Suggestion, suggest};
use crate::toolbox::ToolboxLine;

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
    let reply = consult(&environment, conversation, prompt).and_then(|mut found| {
        let tools = environment.host.adapter().tools();
        let context = compose(&mut found.suggestions, found.toolbox_lines, tools, &mut memory);
        if found.keeps_stats {
            usage::record(&environment, conversation, &found.suggestions);
        }
        let mut reply = with_briefing(found.late, context)?;
        if found.tells_user {
            reply.notice = reply.notice.or(wording::notice(&found.suggestions));
        }
        Ok(reply)
    });
    if let Err(error) = memory.save() {
        log(format_args!("cannot save the conversation's memory: {error}"));
    }
    reply
}

/// What the index has for a prompt.
struct Found {
    suggestions: Vec<Suggestion>,
    toolbox_lines: Vec<ToolboxLine>,
    /// The toolbox, if the conversation started before it was ready.
    late: Option<Briefing>,
    tells_user: bool,
    keeps_stats: bool,
}

/// An index that is missing or damaged costs this prompt its answer, and is rebuilt for the next.
fn consult(
    environment: &Environment,
    conversation: Option<&str>,
    prompt: &str,
) -> Result<Found, Silence> {
    // The host nearly always gives the real path, so that is tried before links are resolved.
    let resolved;
    let (index, environment) = match Index::open(environment) {
        Ok(index) => (Ok(index), environment),
        Err(_) => {
            resolved = with_links_resolved(environment.clone());
            (Index::open(&resolved), &resolved)
        }
    };
    let read = || -> Result<_, index::Error> {
        // The exit unmaps and closes its files sooner than a drop would.
        let mut index = ManuallyDrop::new(index?.for_one_prompt());
        let mut late = None;
        if let Some(mut start) = conversation.map(|id| Start::of(environment, id)) {
            // On a full disk this waits for a later prompt, and the suggestions go out.
            late =
                start.settle(&index).and_then(|()| start.take_late_briefing(&index)).ok().flatten();
            start.restrict(&mut index)?;
        }
        let usable = Usable::new(&index, environment);
        let mut suggestions = suggest(&index, prompt, Depth::Shown)?;
        suggestions.retain(|suggestion| usable.is_on(&suggestion.element));
        let Tuning { notice: tells_user, stats: keeps_stats, .. } = *index.tuning()?;
        Ok(Found {
            suggestions,
            toolbox_lines: usable.cues_for(prompt)?,
            late,
            tells_user,
            keeps_stats,
        })
    };
    // The term dictionary's reader can panic on damaged bytes.
    panics::exit_quietly(Some(environment.clone()));
    Ok(read().inspect_err(|_| background::start(Job::Repair, environment))?)
}

fn with_briefing(
    late: Option<Briefing>,
    context: Result<String, Silence>,
) -> Result<Reply, Silence> {
    match late.filter(|late| late.for_model.is_some() || late.for_user.is_some()) {
        None => Ok(Reply { context: Some(context?), notice: None }),
        Some(Briefing { for_model, for_user }) => {
            let parts = for_model.into_iter().chain(context.ok());
            Ok(Reply { context: parts.reduce(|a, b| a + "\n" + &b), notice: for_user })
        }
    }
}

/// Memory only takes away: a runner-up never steps in for what has been named.
fn compose(
    suggestions: &mut Vec<Suggestion>,
    mut toolbox_lines: Vec<ToolboxLine>,
    tools: Tools,
    memory: &mut Memory,
) -> Result<String, Silence> {
    if suggestions.is_empty() && toolbox_lines.is_empty() {
        return Err(Silence::NothingFits);
    }
    suggestions.retain(|it| memory.admit(Tool::of(it.element.kind).as_str(), &it.element.name));
    toolbox_lines.retain(|cue| memory.admit(TOOLBOX_CATEGORY, &cue.key));

    wording::context(suggestions, &toolbox_lines, tools).ok_or(Silence::AlreadyNamed)
}

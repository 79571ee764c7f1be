//! A prompt: name what fits and what the toolbox has for it, once a conversation.

use std::mem::ManuallyDrop;

use ranker::MAX_SHOWN;

use super::background::{self, Job};
use super::{Failure, Outcome, Silence, gates, log, open_index, usage, wording};
use crate::host::{self, Environment, Reply};
use crate::index::{self, Briefing, Index};
use crate::session::{Memory, Start};
use crate::suggest::listing::Listings;
use crate::suggest::{Advice, Depth, Usable};

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    agent: Option<&str>,
    prompt: &str,
) -> Result<Outcome, Failure> {
    let prompt = host::without_envelopes(prompt);
    if !host::is_request(prompt) {
        return Ok(Outcome::Silent(Silence::NotARequest));
    }
    let mut memory =
        conversation.map_or_else(Memory::default, |id| Memory::at_next_prompt(&environment, id));
    let (index, environment) = open_index(environment);
    let outcome = index.and_then(|index| {
        // The exit unmaps and closes its files sooner than a drop would.
        let mut index = ManuallyDrop::new(index.for_one_prompt());
        advise(&mut index, &environment, conversation, agent, prompt, &mut memory)
    });
    if let Err(error) = memory.save() {
        log(format_args!("cannot save the conversation's memory: {error}"));
    }
    // An index that is missing or damaged costs this prompt its answer, and is rebuilt for the next.
    Ok(outcome.inspect_err(|_| background::start(Job::Repair, &environment))?)
}

fn advise(
    index: &mut Index,
    environment: &Environment,
    conversation: Option<&str>,
    agent: Option<&str>,
    prompt: &str,
    memory: &mut Memory,
) -> Result<Outcome, index::Error> {
    let mut late = match conversation {
        Some(id) => follow_start(Start::of(environment, id), index)?,
        None => Briefing::default(),
    };
    let mut listings =
        conversation.map_or_else(Listings::default, |id| Listings::of(environment, id));
    listings.unlock(index)?;
    gates::admit(index, memory)?;
    if let Some(agent) = agent {
        for kind in index.out_of_reach(agent, environment.host.adapter().tools())? {
            index.leave_out(kind)?;
            late.leave_out(kind);
        }
    }
    usage::observe_injected(index, environment, conversation, prompt, memory)?;
    let usable = Usable::new(index, environment);
    let tuning = index.tuning()?;
    let depth =
        if listings.wants_more(tuning.listing) { Depth::Top(MAX_SHOWN) } else { Depth::Shown };
    let mut advice = Advice::for_prompt(index, &usable, prompt, memory, depth)?;
    if usable.saw_new_settings() {
        background::start(Job::Refresh, environment);
    }
    listings.drop_unlisted(&mut advice);
    let silence = if advice.is_empty() { Silence::NothingFits } else { Silence::AlreadyNamed };
    advice.drop_repeats(memory);
    let descriptions = listings.describe_more(index, &usable, &advice.runners_up, memory)?;
    if let Err(error) = listings.save() {
        log(format_args!("cannot note what has been described: {error}"));
    }

    if tuning.stats {
        usage::record(environment, conversation, &advice.cues);
    }
    let said = wording::context(&advice, environment.host.adapter().tools());
    let context = late
        .for_model
        .into_iter()
        .chain(said)
        .chain(wording::descriptions(&descriptions))
        .reduce(|a, b| a + "\n" + &b);
    let mut notice = late.for_user;
    if tuning.notice && notice.is_none() {
        notice = wording::notice(&advice.cues);
    }
    if context.is_none() && notice.is_none() {
        return Ok(Outcome::Silent(silence));
    }
    Ok(Outcome::Reply(Reply { context, notice, hold: None }))
}

/// Narrows the index to what this conversation's host has loaded. Gives the toolbox's briefing if
/// the conversation started before that was ready, and otherwise an empty one.
fn follow_start(mut start: Start, index: &mut Index) -> Result<Briefing, index::Error> {
    // On a full disk this waits for a later prompt, and the cues go out.
    let late = start.settle(index).and_then(|()| start.take_late_briefing(index));
    start.restrict(index)?;
    Ok(late.ok().flatten().unwrap_or_default())
}

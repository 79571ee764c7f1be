//! The start of a conversation: bring the index up to date, and give the toolbox.

use super::background::{self, Job};
use super::{Failure, Outcome, Silence, log, with_links_resolved};
use crate::base::files::Stamp;
use crate::base::process;
use crate::host::{Environment, Reply, StartReason};
use crate::index::{self, Briefing, Currency, Index};
use crate::indexer;
use crate::session::{Marks, Memory, Seen, Start};

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    agent: Option<&str>,
    reason: StartReason,
) -> Result<Outcome, Failure> {
    let environment = with_links_resolved(environment);
    if let Some(conversation) = conversation.filter(|_| reason != StartReason::Resumed)
        && let Err(error) =
            Memory::forget(&environment, conversation).and(Seen::forget(&environment, conversation))
    {
        log(format_args!("cannot clear the conversation's memory: {error}"));
    }
    if let Some(conversation) = conversation.filter(|_| reason != StartReason::Resumed) {
        Marks::of_claims(&environment, conversation, "").clear();
    }
    let (index, outdated) = best_index(&environment);
    let mut briefing = index.as_ref().ok().and_then(|it| it.briefing().ok()).unwrap_or_default();
    if let Some(conversation) = conversation {
        let record = |start: &mut Start| match (&index, outdated) {
            (Ok(index), None) => start.record(index),
            _ => start.defer(outdated.unwrap_or(Stamp::MISSING), &briefing),
        };
        if let Err(error) = note_start(&environment, conversation, reason, record) {
            log(format_args!("{error}"));
        }
    }
    let index = index?;
    if let Some(agent) = agent {
        for kind in index.out_of_reach(agent, environment.host.adapter().tools())? {
            briefing.leave_out(kind);
        }
    }
    match briefing {
        Briefing { for_model: None, for_user: None } => Ok(Outcome::Silent(Silence::NoToolbox)),
        Briefing { for_model, for_user } => {
            Ok(Outcome::Reply(Reply { context: for_model, notice: for_user, hold: None }))
        }
    }
}

/// The current index if it can be had in time. Otherwise the old one, and its stamp.
fn best_index(environment: &Environment) -> (Result<Index, index::Error>, Option<Stamp>) {
    let old = Index::open(environment).ok().map(|index| (index.check_quickly(), index));
    let old = match old {
        Some((currency @ (Currency::Current | Currency::FilesUnchecked), index)) => {
            if indexer::is_pruning_due(environment) {
                background::start(Job::Prune, environment);
            }
            if currency == Currency::FilesUnchecked {
                background::queue(Job::Refresh, environment);
            }
            return (Ok(index), None);
        }
        old => old.map(|(_, index)| index.stamp()),
    };
    background::refresh_briefly(environment);
    let index = Index::open(environment);
    let outdated = old.filter(|old| index.as_ref().is_ok_and(|index| index.stamp() == *old));
    (index, outdated)
}

/// Compaction and `/clear` happen within a running host, which loads nothing new for them.
fn note_start(
    environment: &Environment,
    conversation: &str,
    reason: StartReason,
    record: impl Fn(&mut Start) -> Result<(), index::Error>,
) -> Result<(), index::Error> {
    let mut start = Start::of(environment, conversation);
    let launch = host_process(environment).map(|key| Start::of(environment, &key));
    match (reason, launch) {
        (StartReason::Compacted, _) if start.is_known() => Ok(()),
        (StartReason::Cleared, Some(launch)) if launch.is_known() => start.copy(&launch),
        (StartReason::Launched | StartReason::Resumed, Some(mut launch)) => {
            record(&mut start).and_then(|()| record(&mut launch))
        }
        _ => record(&mut start),
    }
}

/// `/clear` brings a new conversation id, so only the hook's parent ties it to its launch.
fn host_process(environment: &Environment) -> Option<String> {
    Some(format!("{} in {}", process::parent_id()?, environment.project.display()))
}

//! The host has seen a skill, an agent or its settings change during a conversation.

use super::{Outcome, Silence, background, log, with_links_resolved};
use crate::host::Environment;
use crate::index::Index;
use crate::session::Start;

pub fn follow(environment: Environment, conversation: Option<&str>) -> Outcome {
    let environment = with_links_resolved(environment);
    let index = Index::open(&environment).ok();
    // The index from before the change is the last evidence of what the host has loaded.
    if let Some((index, conversation)) = index.as_ref().zip(conversation) {
        let mut start = Start::of(&environment, conversation);
        if let Err(error) = if start.is_known() { start.settle(index) } else { start.record(index) }
        {
            log(format_args!("{error}"));
        }
    }
    if !index.is_some_and(|index| index.is_current()) {
        background::refresh_briefly(&environment);
    }
    Outcome::Silent(Silence::NoAnswerNeeded)
}

//! The start of a conversation: bring the index up to date, and give the toolbox.

use super::{Silence, log, with_links_resolved};
use crate::environment::Environment;
use crate::host::Reply;
use crate::store::{self, Briefing, Index, Memory, Silent};

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    keeps_history: bool,
) -> Result<Reply, Silence> {
    let environment = with_links_resolved(environment);
    if let Some(conversation) = conversation.filter(|_| !keeps_history)
        && let Err(error) = Memory::forget(&environment, conversation)
    {
        log(format_args!("cannot clear the conversation's memory: {error}"));
    }
    let index = store::refresh(&environment, &Silent).or_else(|error| {
        log(format_args!("{error}; trying the old index"));
        Index::open(&environment)
    })?;
    match index.briefing()? {
        Briefing { for_model: None, for_user: None } => Err(Silence::NoToolbox),
        Briefing { for_model, for_user } => Ok(Reply { context: for_model, notice: for_user }),
    }
}

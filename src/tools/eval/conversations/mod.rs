//! Scoring whole conversations, with the hook's memory and the skills that were really loaded.
//!
//! Single prompts flatter a ranker: most real turns need no skill, and one that was named early need
//! not be named again. Each project gets a scratch machine with its own index and usage log, on which
//! its conversations are played in order.

mod machine;
mod suite;

use std::collections::{BTreeMap, HashSet};

use super::{Measure, Tally};
use crate::session::usage::Event;
use machine::Machine;
use suite::{Conversation, Turn};
pub use suite::{Suite, is_suite};

/// The measures over all turns, and by the language that a project's people type in.
#[derive(Default)]
pub struct Scores {
    pub all: Tally,
    pub english: Tally,
    pub other: Tally,
}

/// What has happened since the start of a conversation, or its last compaction.
#[derive(Default)]
struct Context {
    named: HashSet<String>,
    loaded: HashSet<String>,
}

impl Scores {
    pub fn add(&mut self, suite: &Suite) -> anyhow::Result<()> {
        let mut projects: BTreeMap<&str, Vec<&Conversation>> = BTreeMap::new();
        for conversation in &suite.conversations {
            projects.entry(&conversation.project).or_default().push(conversation);
        }
        for (project, conversations) in projects {
            let mut machine = Machine::new(suite, project)?;
            for (number, conversation) in conversations.into_iter().enumerate() {
                machine.install(&conversation.installed)?;
                self.play(&machine, &number.to_string(), conversation)?;
            }
        }
        Ok(())
    }

    fn play(
        &mut self,
        machine: &Machine,
        id: &str,
        conversation: &Conversation,
    ) -> anyhow::Result<()> {
        let mut context = Context::default();
        for turn in &conversation.turns {
            if turn.after_compaction {
                machine.compact(id)?;
                context = Context::default();
            }
            if let Some(command) = turn.slash_command() {
                machine.load(id, Event::Typed, command)?;
                context.loaded.insert(command.to_owned());
            }
            let names = machine.answer(id, &turn.prompt)?;
            context.named.extend(names.iter().cloned());
            if !turn.slash {
                let own =
                    if conversation.is_english() { &mut self.english } else { &mut self.other };
                for tally in [&mut self.all, own] {
                    count(tally, turn, &names, &context, machine);
                }
            }
            for name in &turn.used {
                machine.load(id, Event::Used, name)?;
                context.loaded.insert(name.clone());
            }
        }
        Ok(())
    }
}

/// `names` are those given on this turn. A label counts only if its skill is installed.
fn count(tally: &mut Tally, turn: &Turn, names: &[String], context: &Context, machine: &Machine) {
    tally.prompts += 1;
    for name in names {
        tally.count(Measure::Right, turn.relevant.contains(name) || turn.acceptable.contains(name));
    }
    let relevant: Vec<&String> = turn.relevant.iter().filter(|it| machine.has(it)).collect();
    if !relevant.is_empty() && !relevant.iter().any(|it| context.loaded.contains(*it)) {
        tally.count(Measure::Found, relevant.iter().any(|it| context.named.contains(*it)));
    }
    let used: HashSet<&String> = turn.used.iter().filter(|it| machine.has(it)).collect();
    for name in used.into_iter().filter(|it| !context.loaded.contains(*it)) {
        tally.count(Measure::Foreseen, context.named.contains(name));
    }
}

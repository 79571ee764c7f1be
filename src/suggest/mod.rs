//! What to say about a prompt. The hook and the command line both decide here.
//!
//! `candidates` puts the user's own triggers and the ranker's choice in one order, and `usable`
//! drops what has stopped working since the index was built. Conversation memory comes last.

mod candidates;
mod habits;
mod injected;
pub mod listing;
mod tool_call;
mod usable;

use crate::host::Environment;
use crate::index::{Error, Index};
use crate::session::Memory;
use crate::session::usage::Tool;
use crate::toolbox::ToolboxLine;
pub use candidates::{Depth, Suggestion, suggest};
use habits::Habits;
pub use injected::injected_skills;
pub use tool_call::{Claimant, RulesMet};
pub use usable::Usable;

/// Keeps a toolbox line apart from an element of the same name in a conversation's memory.
const TOOLBOX_CATEGORY: &str = "toolbox";

/// All that there is to say about one prompt.
pub struct Advice {
    /// The elements to use now, the best first.
    pub cues: Vec<Suggestion>,
    pub toolbox_lines: Vec<ToolboxLine>,
    /// The best that are not cued, if they were asked for.
    pub runners_up: Vec<Suggestion>,
}

impl Advice {
    /// `memory` only tips the choice among skills for one task: [`Self::drop_repeats`] comes later.
    pub fn for_prompt(
        index: &Index,
        usable: &Usable,
        prompt: &str,
        memory: &Memory,
        depth: Depth,
    ) -> Result<Self, Error> {
        let habits = Habits::new(usable.environment, memory);
        let (found, intent) = candidates::suggest_with(index, prompt, depth, Some(&habits))?;
        let (mut cues, runners_up): (Vec<_>, _) = found.into_iter().partition(|it| it.shown);
        cues.retain(|cue| usable.is_on(&cue.element));
        let mut toolbox_lines = usable.toolbox_lines(prompt, &intent)?;
        // A cue and a route each say how to go about the task. The cue is the more specific, unless
        // it only names one of the route's agents.
        toolbox_lines.retain(|line| {
            !line.is_route() || cues.iter().all(|cue| line.names.contains(&cue.element.name))
        });
        Ok(Self { cues, toolbox_lines, runners_up })
    }

    /// What the hook would say at the next prompt of a conversation that is being replayed. It leaves
    /// the same traces in that conversation's memory.
    pub fn for_replay(
        index: &Index,
        environment: &Environment,
        conversation: &str,
        prompt: &str,
    ) -> anyhow::Result<Self> {
        let mut memory = Memory::at_next_prompt(environment, conversation);
        let usable = Usable::new(index, environment);
        let mut advice = Self::for_prompt(index, &usable, prompt, &memory, Depth::Shown)?;
        advice.drop_repeats(&mut memory);
        memory.save()?;
        Ok(advice)
    }

    pub fn is_empty(&self) -> bool {
        self.cues.is_empty() && self.toolbox_lines.is_empty()
    }

    /// Drops what the conversation has been told lately, and notes the rest as told.
    ///
    /// Memory only takes away. A runner-up never steps in, since it was second for a reason.
    pub fn drop_repeats(&mut self, memory: &mut Memory) {
        self.cues
            .retain(|cue| memory.admit(Tool::of(cue.element.kind).as_str(), &cue.element.name));
        self.toolbox_lines.retain(|line| memory.admit(TOOLBOX_CATEGORY, &line.key));
    }
}

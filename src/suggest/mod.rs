//! What to say about a prompt. The hook and the command line both decide here.
//!
//! `candidates` puts the user's own triggers and the ranker's choice in one order, and `usable`
//! drops what has stopped working since the index was built. Conversation memory comes last.

mod candidates;
pub mod listing;
mod tool_call;
mod usable;

use crate::index::{Error, Index};
use crate::session::Memory;
use crate::session::usage::Tool;
use crate::toolbox::ToolboxLine;
pub use candidates::{Depth, Suggestion, suggest};
pub use tool_call::{Claimant, RulesMet};
pub use usable::Usable;

/// Keeps a toolbox line apart from an element of the same name in a conversation's memory.
const TOOLBOX_CATEGORY: &str = "toolbox";

/// All that there is to say about one prompt.
pub struct Advice {
    /// The elements to use now, the best first.
    pub cues: Vec<Suggestion>,
    pub toolbox_lines: Vec<ToolboxLine>,
}

impl Advice {
    /// The advice in a conversation that has been told nothing yet.
    pub fn for_prompt(index: &Index, usable: &Usable, prompt: &str) -> Result<Self, Error> {
        let mut cues = suggest(index, prompt, Depth::Shown)?;
        cues.retain(|cue| usable.is_on(&cue.element));
        Ok(Self { cues, toolbox_lines: usable.toolbox_lines(prompt)? })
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

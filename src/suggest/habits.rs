//! What this person has done with each element, for the ranker to choose among skills for one task.

use std::cell::OnceCell;

use ranker::Habit;

use crate::catalog::Element;
use crate::host::Environment;
use crate::session::Memory;
use crate::session::usage::{Event, Latest, Tool};

/// About 150 entries, or some days of work.
const RECENT_LOG_BYTES: usize = 16 << 10;
/// What the person runs is their choice, and what the model loads only its guess.
const LOADS_PER_CALL: u32 = 4;

/// Reads the usage log only when it is first asked, which most prompts never do.
pub struct Habits<'a> {
    environment: &'a Environment,
    memory: &'a Memory,
    recent: OnceCell<Latest>,
}

impl<'a> Habits<'a> {
    pub fn new(environment: &'a Environment, memory: &'a Memory) -> Self {
        Self { environment, memory, recent: OnceCell::new() }
    }

    pub fn of(&self, element: &Element) -> Habit {
        let tool = Tool::of(element.kind);
        let recent = self.recent.get_or_init(|| Latest::read(self.environment, RECENT_LOG_BYTES));
        let entries = recent.entries_of(&element.name);
        let own = || entries.iter().filter(|it| it.tool == tool);
        let uses = || own().filter(|it| it.event != Event::Suggested);
        let last_use = uses().map(|it| it.at).max();
        let ignored = own().filter(|it| it.event == Event::Suggested && Some(it.at) > last_use);
        Habit {
            uses: uses().map(|it| if it.event == Event::Typed { LOADS_PER_CALL } else { 1 }).sum(),
            ignored: ignored.count() as u32,
            is_current: self.memory.has(tool.as_str(), &element.name),
        }
    }
}

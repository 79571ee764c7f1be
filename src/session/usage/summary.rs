//! From the log's entries to counts. Pure.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{Entry, Event, Tool};

#[derive(Debug, Default)]
pub struct Summary {
    pub by_element: BTreeMap<(Tool, String), Counts>,
    pub total: Counts,
    pub conversations: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub suggested: usize,
    /// Suggestions after which the element was used, in the same conversation.
    pub followed: usize,
    /// Uses that answer no suggestion.
    pub unsuggested: usize,
    /// All uses, by the model or the user.
    pub used: usize,
    /// The uses that were slash commands.
    pub typed: usize,
}

impl Summary {
    /// `entries` are oldest first.
    pub fn of(entries: &[Entry]) -> Self {
        let mut summary = Self::default();
        let mut unanswered = HashSet::new();
        for entry in entries {
            let key = entry.conversation.map(|it| (it, entry.tool, entry.name.as_str()));
            let is_answer = match entry.event {
                Event::Suggested => {
                    unanswered.extend(key);
                    false
                }
                Event::Used | Event::Typed => key.is_some_and(|key| unanswered.remove(&key)),
            };
            let own = summary.by_element.entry((entry.tool, entry.name.clone())).or_default();
            own.count(entry.event, is_answer);
            summary.total.count(entry.event, is_answer);
        }
        let conversations = entries.iter().filter_map(|entry| entry.conversation);
        summary.conversations = conversations.collect::<HashSet<_>>().len();
        summary
    }
}

impl Counts {
    fn count(&mut self, event: Event, is_answer: bool) {
        if event == Event::Suggested {
            self.suggested += 1;
            return;
        }
        self.used += 1;
        self.typed += usize::from(event == Event::Typed);
        *if is_answer { &mut self.followed } else { &mut self.unsuggested } += 1;
    }
}

//! From the log's entries to counts. Pure.

use std::collections::{BTreeMap, HashMap, HashSet};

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

/// A suggestion, and the use that followed it in the same conversation, if one did.
pub struct Suggested<'a> {
    pub entry: &'a Entry,
    pub answer: Option<&'a Entry>,
}

/// Oldest first, as `entries` are. A use answers only the latest suggestion of its name.
pub fn suggestions(entries: &[Entry]) -> Vec<Suggested<'_>> {
    let mut suggestions = Vec::new();
    let mut unanswered = HashMap::new();
    for entry in entries {
        let key = entry.conversation.map(|it| (it, entry.tool, entry.name.as_str()));
        if entry.event == Event::Suggested {
            unanswered.extend(key.map(|key| (key, suggestions.len())));
            suggestions.push(Suggested { entry, answer: None });
        } else if let Some(at) = key.and_then(|key| unanswered.remove(&key)) {
            suggestions[at].answer = Some(entry);
        }
    }
    suggestions
}

impl Summary {
    /// `entries` are oldest first.
    pub fn of(entries: &[Entry]) -> Self {
        let mut summary = Self::default();
        for entry in entries {
            summary.count(entry, |counts| counts.add(entry.event));
        }
        for answer in suggestions(entries).into_iter().filter_map(|it| it.answer) {
            summary.count(answer, |counts| {
                counts.followed += 1;
                counts.unsuggested -= 1;
            });
        }
        let conversations = entries.iter().filter_map(|entry| entry.conversation);
        summary.conversations = conversations.collect::<HashSet<_>>().len();
        summary
    }

    /// Takes in a count from the host's own record. Both may have seen the same uses, so the larger
    /// count stands.
    pub fn raise_uses(&mut self, tool: Tool, name: &str, uses: usize) {
        let own = self.by_element.entry((tool, name.to_owned())).or_default();
        let more = uses.saturating_sub(own.used);
        own.used += more;
        self.total.used += more;
    }

    fn count(&mut self, entry: &Entry, change: impl Fn(&mut Counts)) {
        change(self.by_element.entry((entry.tool, entry.name.clone())).or_default());
        change(&mut self.total);
    }
}

impl Counts {
    fn add(&mut self, event: Event) {
        if event == Event::Suggested {
            self.suggested += 1;
            return;
        }
        self.used += 1;
        self.unsuggested += 1;
        self.typed += usize::from(event == Event::Typed);
    }
}

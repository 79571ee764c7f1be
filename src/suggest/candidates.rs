//! From a prompt to what may be named. `skillcue suggest` and the hook both decide here.

use ranker::tasks::{Intent, Task};
use ranker::{Candidate, DocAddress, Habit, MAX_SHOWN, Ranking};

use super::habits::Habits;
use crate::catalog::Element;
use crate::host;
use crate::index::tuning::{Fired, Trigger};
use crate::index::{Error, Index};

/// Enough to show why, as with the ranker's own words.
const MAX_MATCHED_PHRASES: usize = 3;

#[derive(Debug)]
pub struct Suggestion {
    pub element: Element,
    pub address: DocAddress,
    pub confidence: f32,
    /// Whether the hook names it in a fresh conversation.
    pub shown: bool,
    /// The kind of task by which it suits the prompt, if it is a general skill for one.
    pub task: Option<Task>,
    pub matched: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only what is shown. Nothing else is even decoded.
    Shown,
    /// This many of the best, shown or not.
    Top(usize),
}

/// Best first, for a person with no past.
pub fn suggest(index: &Index, prompt: &str, depth: Depth) -> Result<Vec<Suggestion>, Error> {
    Ok(suggest_with(index, prompt, depth, None)?.0)
}

/// Also gives what kinds of task the prompt asks for.
pub(super) fn suggest_with(
    index: &Index,
    prompt: &str,
    depth: Depth,
    habits: Option<&Habits>,
) -> Result<(Vec<Suggestion>, Intent), Error> {
    let top = match depth {
        Depth::Shown => MAX_SHOWN,
        Depth::Top(top) => top,
    };
    let Ranking { mut candidates, intent } = ranking(index, prompt, top.max(MAX_SHOWN), habits)?;
    candidates.truncate(top);
    let is_wanted = |shown| shown || depth != Depth::Shown;
    let is_request = host::is_request(prompt);
    let mut suggestions = Vec::new();
    for candidate in candidates.into_iter().filter(|candidate| is_wanted(candidate.shown)) {
        let Some(element) = index.element(candidate.address)? else { continue };
        // The file may have gone since the index was built.
        let shown = candidate.shown && is_request && element.path.exists();
        if is_wanted(shown) {
            let Candidate { address, confidence, task, matched, .. } = candidate;
            suggestions.push(Suggestion { element, address, confidence, shown, task, matched });
        }
    }
    Ok((suggestions, intent))
}

/// What the user's own keywords and patterns call for, and then the ranker's choice.
fn ranking(
    index: &Index,
    prompt: &str,
    top: usize,
    habits: Option<&Habits>,
) -> Result<Ranking, Error> {
    let Fired { named, vetoes } = index.fired(prompt)?;
    let habit = |address: DocAddress| match (habits, index.element(address)) {
        (Some(habits), Ok(Some(element))) => habits.of(&element),
        _ => Habit::default(),
    };
    let Ranking { mut candidates, intent } = index.rank(prompt, top, Some(&habit))?;
    for veto in vetoes {
        let address = index.locate(veto.document)?;
        candidates.retain(|it| it.address != address);
    }
    for triggers in named.iter().take(top).rev() {
        let address = index.locate(triggers[0].document)?;
        candidates.retain(|it| it.address != address);
        let phrases = triggers.iter().filter_map(Trigger::phrase).take(MAX_MATCHED_PHRASES);
        let matched = phrases.map(str::to_lowercase).collect();
        candidates
            .insert(0, Candidate { address, confidence: 1.0, shown: true, task: None, matched });
    }
    candidates.iter_mut().skip(MAX_SHOWN).for_each(|candidate| candidate.shown = false);
    Ok(Ranking { candidates, intent })
}

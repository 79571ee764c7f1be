//! From a prompt to what may be named. `skillcue suggest` and the hook both decide here.

use crate::catalog::Element;
use crate::host;
use crate::rank::MAX_SHOWN;
use crate::store::{Error, Index};

#[derive(Debug)]
pub struct Suggestion {
    pub element: Element,
    pub confidence: f32,
    /// Whether the hook names it in a fresh conversation.
    pub shown: bool,
    pub matched: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only what is shown. Nothing else is even decoded.
    Shown,
    /// This many of the best, shown or not.
    Top(usize),
}

/// Best first.
pub fn suggest(index: &Index, prompt: &str, depth: Depth) -> Result<Vec<Suggestion>, Error> {
    let top = match depth {
        Depth::Shown => MAX_SHOWN,
        Depth::Top(top) => top,
    };
    let is_wanted = |shown| shown || depth != Depth::Shown;
    let is_request = host::is_request(prompt);
    let mut suggestions = Vec::new();
    for candidate in index.rank(prompt, top.max(MAX_SHOWN))?.candidates.into_iter().take(top) {
        if !is_wanted(candidate.shown) {
            continue;
        }
        let Some(element) = index.element(candidate.shelf, candidate.doc)? else { continue };
        // The file may have gone since the index was built.
        let shown = candidate.shown && is_request && element.path.exists();
        if is_wanted(shown) {
            let (confidence, matched) = (candidate.confidence, candidate.matched);
            suggestions.push(Suggestion { element, confidence, shown, matched });
        }
    }
    Ok(suggestions)
}

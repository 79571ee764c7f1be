//! What `skillcue.toml` and `skill-rules.json` change about suggestions.
//!
//! [`compile`] runs at reindex. A prompt decodes only [`Tuning`], and a [`Trigger`] once the
//! matcher has seen its fixed text.

mod compile;
mod names;
mod rules;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::catalog::Element;
use crate::rank::DEFAULT_THRESHOLD;
use crate::settings::{SUGGESTED_KINDS, Settings, Talkativeness};
use crate::triggers::{Matcher, Pattern};
pub use compile::compile;

/// Asks for a match that is clearly likelier right than wrong.
const QUIET_MARGIN: f32 = 0.25;
/// Smaller, because a wrong suggestion costs more than a missed one.
const EAGER_MARGIN: f32 = 0.10;

/// Documents are numbered across the view's shelves.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tuning {
    talkativeness: Talkativeness,
    pub notice: bool,
    pub stats: bool,
    /// A document, and what is added to its log-odds.
    pub boosts: Vec<(usize, f32)>,
    /// Each rule's number is that of a trigger.
    matcher: Matcher,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trigger {
    pub document: usize,
    effect: Effect,
    test: Test,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Effect {
    Name(Priority),
    Veto,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Test {
    Phrase(String),
    Pattern(Pattern),
}

/// Decides only who is named when more is triggered than can be shown. The highest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Priority {
    /// From `skillcue.toml`, which is the user's own word.
    Personal,
    Critical,
    High,
    Medium,
    Low,
}

/// What a prompt sets off.
#[derive(Debug, Default)]
pub struct Fired {
    /// The triggers of each document that is to be named, the strongest document first.
    pub named: Vec<Vec<Trigger>>,
    pub vetoes: Vec<Trigger>,
}

impl Tuning {
    /// The confidence from which the ranker's best is named.
    pub fn threshold(&self) -> f32 {
        match self.talkativeness {
            Talkativeness::Quiet => DEFAULT_THRESHOLD + QUIET_MARGIN,
            Talkativeness::Normal => DEFAULT_THRESHOLD,
            Talkativeness::Eager => DEFAULT_THRESHOLD - EAGER_MARGIN,
        }
    }

    pub fn fire<E>(
        &self,
        prompt: &str,
        fetch: impl Fn(usize) -> Result<Trigger, E>,
    ) -> Result<Fired, E> {
        let mut fired = Fired::default();
        for hit in self.matcher.matches(prompt) {
            let trigger = fetch(hit.rule)?;
            if matches!(&trigger.test, Test::Pattern(pattern) if !pattern.is_match(prompt)) {
                continue;
            }
            let known = fired.named.iter_mut().find(|own| own[0].document == trigger.document);
            match (trigger.effect, known) {
                (Effect::Veto, _) => fired.vetoes.push(trigger),
                (Effect::Name(_), Some(own)) => own.push(trigger),
                (Effect::Name(_), None) => fired.named.push(vec![trigger]),
            }
        }
        fired.named.retain(|own| fired.vetoes.iter().all(|veto| veto.document != own[0].document));
        if fired.named.len() > 1 {
            fired.named.sort_by_key(|own| {
                (own.iter().filter_map(Trigger::priority).min(), Reverse(own.len()))
            });
        }
        Ok(fired)
    }
}

impl Trigger {
    pub fn phrase(&self) -> Option<&str> {
        match &self.test {
            Test::Phrase(phrase) => Some(phrase),
            Test::Pattern(_) => None,
        }
    }

    fn priority(&self) -> Option<Priority> {
        match self.effect {
            Effect::Name(priority) => Some(priority),
            Effect::Veto => None,
        }
    }
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.test, self.effect) {
            (Test::Phrase(text), Effect::Veto) => write!(f, "the negative keyword \"{text}\""),
            (Test::Phrase(text), Effect::Name(_)) => write!(f, "the keyword \"{text}\""),
            (Test::Pattern(pattern), _) => write!(f, "the pattern \"{}\"", pattern.as_str()),
        }
    }
}

/// Why the settings keep an element from ever being suggested, if they do.
pub fn why_silenced(settings: &Settings, element: &Element) -> Option<String> {
    if let Some(mute) = settings.mute.iter().find(|mute| mute.covers(&element.name)) {
        let line = mute.line.map(|line| format!(":{line}")).unwrap_or_default();
        return Some(format!("muted in {}{line}", mute.path.display()));
    }
    let is_left_out =
        SUGGESTED_KINDS.contains(&element.kind) && !settings.kinds.contains(&element.kind);
    is_left_out.then(|| format!("kinds in skillcue.toml leaves out {}", element.kind))
}

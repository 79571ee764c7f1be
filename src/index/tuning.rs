//! What `skillcue.toml` and `skill-rules.json` change about suggestions.
//!
//! The indexer compiles them. A prompt decodes only [`Tuning`], and a [`Trigger`] once the
//! matcher has seen its fixed text.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::examples::{Gist, NEAR_ENOUGH_TO_NAME, NEAR_ENOUGH_TO_VETO};
use crate::base::triggers::{Haystack, Matcher, Pattern};
use crate::settings::rules::Priority;
use crate::settings::{ListingMode, Talkativeness};

/// Documents are numbered across the view's segments.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tuning {
    pub talkativeness: Talkativeness,
    pub notice: bool,
    pub listing: ListingMode,
    pub status_line: bool,
    pub stats: bool,
    /// A document, and what is added to its log-odds.
    pub boosts: Vec<(usize, f32)>,
    /// Each rule's number is that of a trigger.
    pub matcher: Matcher,
    /// What each taught example says, and the number of its trigger.
    pub examples: Vec<(Gist, usize)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trigger {
    pub document: usize,
    pub effect: Effect,
    pub test: Test,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Name(Priority),
    Veto,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Test {
    Phrase(String),
    Pattern(Pattern),
    /// A taught prompt, as it is written.
    Example(String),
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
        let thresholds = ranker::thresholds();
        match self.talkativeness {
            Talkativeness::Quiet => thresholds.quiet,
            Talkativeness::Normal => thresholds.normal,
            Talkativeness::Eager => thresholds.eager,
        }
    }

    pub fn fire<E>(
        &self,
        prompt: &str,
        fetch: impl Fn(usize) -> Result<Trigger, E>,
    ) -> Result<Fired, E> {
        let (mut fired, haystack) = (Fired::default(), Haystack::new(prompt));
        let mut triggers = Vec::new();
        for hit in self.matcher.matches(prompt) {
            triggers.push(fetch(hit.rule)?);
        }
        triggers.retain(
            |it| !matches!(&it.test, Test::Pattern(pattern) if !pattern.is_match(&haystack)),
        );
        if !self.examples.is_empty() {
            triggers.extend(self.near_examples(prompt, fetch)?);
        }
        for trigger in triggers {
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

    /// Of each document's examples that are near enough, the nearest decides. Only the nearest of
    /// all names its document, so that lessons on neighbouring tasks do not set each other off.
    fn near_examples<E>(
        &self,
        prompt: &str,
        fetch: impl Fn(usize) -> Result<Trigger, E>,
    ) -> Result<Vec<Trigger>, E> {
        let prompt = Gist::of(prompt);
        let mut near = Vec::new();
        for (example, number) in &self.examples {
            let nearness = example.nearness(&prompt);
            if nearness >= NEAR_ENOUGH_TO_NAME {
                near.push((nearness, fetch(*number)?));
            }
        }
        near.retain(|(nearness, it)| it.effect != Effect::Veto || *nearness >= NEAR_ENOUGH_TO_VETO);
        // In a tie the veto goes first, and so stands.
        near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.priority().cmp(&b.1.priority())));

        let mut deciding: Vec<Trigger> = Vec::new();
        let mut best_naming = None;
        for (nearness, trigger) in near {
            let is_outdone = deciding.iter().any(|it| it.document == trigger.document)
                || trigger.effect != Effect::Veto
                    && nearness < *best_naming.get_or_insert(nearness);
            deciding.extend((!is_outdone).then_some(trigger));
        }
        Ok(deciding)
    }
}

impl Trigger {
    pub fn phrase(&self) -> Option<&str> {
        match &self.test {
            Test::Phrase(phrase) => Some(phrase),
            Test::Pattern(_) | Test::Example(_) => None,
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
            (Test::Example(text), Effect::Veto) => write!(f, "the negative example \"{text}\""),
            (Test::Example(text), Effect::Name(_)) => write!(f, "the example \"{text}\""),
            (Test::Pattern(pattern), _) => write!(f, "the pattern \"{}\"", pattern.as_str()),
        }
    }
}

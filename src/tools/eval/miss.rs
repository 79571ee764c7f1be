//! Why a prompt missed its skill, in terms that the skill's author can act on.

use ranker::model::lexicon;
use serde::Serialize;

use super::Answer;
use crate::base::words::term_set;

/// A description gains most from its prompts' few most telling words.
const MAX_LACKING_WORDS: usize = 5;

#[derive(Debug, Serialize)]
pub struct Miss<'a> {
    /// Of the wanted skill. Absent if it was no candidate at all.
    pub confidence: Option<f32>,
    /// The best of the other candidates.
    pub rival: Option<&'a Answer>,
    /// The prompt's words that the skill's name and description lack, the most telling first.
    pub lacking: Vec<String>,
}

impl<'a> Miss<'a> {
    /// `described` is the name and the description of a wanted skill.
    pub fn of(prompt: &str, wanted: &[String], described: &str, answers: &'a [Answer]) -> Self {
        let own = answers.iter().find(|answer| wanted.contains(&answer.name));
        let rival = answers.iter().find(|answer| !wanted.contains(&answer.name));
        Self {
            confidence: own.map(|it| it.confidence),
            rival,
            lacking: lacking_words(prompt, described),
        }
    }
}

fn lacking_words(prompt: &str, described: &str) -> Vec<String> {
    let mut known = term_set(described);
    let mut lacking = Vec::new();
    for word in ranker::text::words(prompt) {
        let terms = term_set(word.text);
        if !terms.is_empty() && terms.is_disjoint(&known) {
            lacking.push((
                terms.iter().map(|term| rarity(term)).fold(0.0, f32::max),
                word.text.to_lowercase(),
            ));
            known.extend(terms);
        }
    }
    lacking.sort_by(|a, b| b.0.total_cmp(&a.0));
    lacking.into_iter().take(MAX_LACKING_WORDS).map(|(_, word)| word).collect()
}

/// How few public skills hold the term. One that the lexicon lacks is a name, and so rarest of all.
fn rarity(term: &str) -> f32 {
    lexicon::row(lexicon::hash(term)).map_or(f32::MAX, |row| row.traits.rarity)
}

//! Taught examples, and how near a prompt is to one.
//!
//! Both are read as the ranker reads a prompt, so that pasted text and words that are turned down
//! count for little or nothing, and either may be in another language. A prompt is near when it
//! means much the same and asks for the same kind of task. Neither is enough alone: "make the button
//! red" has the words of "why is CI red", and "why does the page flicker" has its task.

use ranker::Prompt;
use ranker::model::lexicon::{self, Reader};
use ranker::query::{Query, focus};
use ranker::tasks::{Intent, Task, Traces};
use serde::{Deserialize, Serialize};

/// From this nearness an example names its element. On real turns, a lower one soon costs more than
/// half a wrong name in 100 prompts.
pub const NEAR_ENOUGH_TO_NAME: f32 = 0.41;
/// A wrong suggestion shares its subject with the prompts for which the element is right, so a
/// negative example has to match more closely.
pub const NEAR_ENOUGH_TO_VETO: f32 = 0.68;

// The shares of nearness, from a logistic regression on the paraphrases of `benches/teaching.py`.
const MEANING_SHARE: f32 = 0.5;
const TASK_SHARE: f32 = 0.36;
const WORD_SHARE: f32 = 0.14;
/// Most turns carry on, ask or make a small edit, so to have that in common says little.
const SMALL_TALK_WEIGHT: f32 = 0.3;
/// Keeps two prompts of no clear task from agreeing by chance.
const TASK_DOUBT: f32 = 0.1;

/// What a text says.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gist {
    /// Each term's hash in the lexicon.
    terms: Vec<u32>,
    // Both have a length of at most 1, so that their products are cosines.
    meaning: Vec<f32>,
    tasks: Vec<f32>,
}

impl Gist {
    pub fn of(text: &str) -> Self {
        let Prompt { written, english } = Prompt::new(text);
        let query = Query::new(&focus::stretches(&english), &[], &mut Reader::new(None));
        let traces = Traces { grams: Intent::grams(written, &english), vector: query.probe.packed };
        let intent = Intent::new(&traces);
        let weight = |task: Task| if task.is_small_talk() { SMALL_TALK_WEIGHT } else { 1.0 };
        Self {
            terms: query.terms.iter().map(|term| lexicon::hash(&term.text)).collect(),
            meaning: normalised(traces.floats().collect(), f32::EPSILON),
            tasks: normalised(
                Task::ALL.map(|it| weight(it) * intent.chance(it)).into(),
                TASK_DOUBT,
            ),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Up to 1, which is for a prompt with just the example's terms.
    pub fn nearness(&self, prompt: &Self) -> f32 {
        let shared = self.terms.iter().filter(|term| prompt.terms.contains(term)).count() as f32;
        let [of_example, of_prompt] =
            [self, prompt].map(|it| shared / it.terms.len().max(1) as f32);
        // Most turns agree a little in their tasks, and the square leaves little of that.
        let nearness = MEANING_SHARE * dot(&self.meaning, &prompt.meaning)
            + TASK_SHARE * dot(&self.tasks, &prompt.tasks).powi(2)
            + WORD_SHARE * of_example;
        // A team's own words have no vector, and can only be matched as they are.
        nearness.max((of_example * of_prompt).powi(2))
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn normalised(mut vector: Vec<f32>, doubt: f32) -> Vec<f32> {
    let length = (dot(&vector, &vector) + doubt).sqrt();
    vector.iter_mut().for_each(|it| *it /= length);
    vector
}

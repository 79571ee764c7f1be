//! What kinds of task a skill is for, and whether it needs its subject.

use super::classifier::{Classifier, Grams, Traces, hash_word, pair};
use super::{PerTask, Task};
use crate::languages::Languages;
use crate::model::lexicon::{self, Traits};
use crate::text::{self, Word};
use crate::vector::Sum;

/// Authors say what a skill is for at once, and then list all that it touches.
const DESCRIPTION_WORDS: usize = 40;
/// The description's first word counts in full, and the one this many places later by half.
const OPENING_WORDS: f32 = 12.0;
/// A name has few words, and each was chosen with care.
const NAME_WEIGHT: f32 = 2.0;
/// A task that is less likely than this is not called the skill's own.
const LEAST_MAIN_CHANCE: f32 = 0.4;

#[derive(Debug, Clone, Copy, Default)]
pub struct Purpose {
    pub tasks: PerTask,
    /// Near 1 for a skill that serves any request of its kind, such as debugging, and near 0 for one
    /// that needs its subject, such as debugging Kafka. One for a whole language lies between.
    pub generality: f32,
}

impl Purpose {
    pub const BYTES: usize = Task::COUNT + 1;

    pub fn of(name: &str, description: &str) -> Self {
        let [tasks @ .., generality]: [f32; Self::BYTES] =
            Classifier::of_purposes().chances(&Self::traces(name, description));
        Self { tasks, generality }
    }

    pub fn traces(name: &str, description: &str) -> Traces {
        let (mut grams, mut sum) = (Grams::default(), Sum::ZERO);
        let (name, description) = (text::split_name(name).1, text::gloss(description));

        let mut in_name = Subjects::default();
        for word in text::words(name) {
            in_name.read(word, NAME_WEIGHT, &mut grams, &mut sum);
            grams.add_fact("in name", hash_word(word.text), NAME_WEIGHT / 2.0);
        }
        grams.add_fact("last in name", in_name.before, 1.0);
        grams.add_fact("name's length", in_name.words.min(4), 1.0);
        in_name.add_facts("name", &mut grams);

        let mut in_description = Subjects::default();
        for (word, place) in text::words(&description).take(DESCRIPTION_WORDS).zip(0u8..) {
            let weight = OPENING_WORDS / (OPENING_WORDS + f32::from(place));
            in_description.read(word, weight, &mut grams, &mut sum);
        }
        in_description.add_facts("description", &mut grams);
        Traces { grams: grams.normalised(), vector: sum.pack() }
    }

    pub fn chance(&self, task: Task) -> f32 {
        self.tasks[task as usize]
    }

    /// The chance that it serves any request for this task, whatever the subject.
    pub fn service(&self, task: Task) -> f32 {
        self.chance(task) * self.generality
    }

    /// The task that it is chiefly for, if any.
    pub fn main(&self) -> Option<Task> {
        super::likeliest(&self.tasks, LEAST_MAIN_CHANCE).next()
    }

    pub(crate) fn to_bytes(self) -> [u8; Self::BYTES] {
        let value = |at: usize| self.tasks.get(at).copied().unwrap_or(self.generality);
        std::array::from_fn(|at| (value(at) * f32::from(u8::MAX)).round() as u8)
    }

    pub(crate) fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let [tasks @ .., generality] = bytes.map(|byte| f32::from(byte) / f32::from(u8::MAX));
        Self { tasks, generality }
    }
}

/// Signs that a text names a subject. Most subjects never come up in training, so the classifier
/// is told how rare the words are, beside which words they are.
#[derive(Default)]
struct Subjects {
    before: u32,
    words: u32,
    greatest_rarity: f32,
    jargon: u32,
    proper_nouns: u32,
    languages: Languages,
}

impl Subjects {
    /// More of a kind than this tell nothing new.
    const MOST_COUNTED: u32 = 3;

    fn read(&mut self, word: Word, weight: f32, grams: &mut Grams, sum: &mut Sum) {
        let hash = hash_word(word.text);
        grams.add(pair(self.before, hash), true, weight / 2.0);
        let is_inside_sentence = self.words > 0 && matches!(word.gap, " " | ", ");
        self.proper_nouns +=
            u32::from(is_inside_sentence && word.text.starts_with(char::is_uppercase));
        (self.before, self.words) = (hash, self.words + 1);

        text::terms(word.text, |term, _| {
            let row = lexicon::row(lexicon::hash(term));
            let traits = row.map_or(Traits::UNKNOWN, |row| row.traits);
            grams.add(lexicon::hash(term), true, weight);
            self.greatest_rarity = self.greatest_rarity.max(traits.rarity);
            self.jargon += u32::from(traits.is_coined());
            self.languages |= Languages::of(term);
            if let Some(row) = row {
                sum.add(row.vector, weight);
            }
        });
    }

    fn add_facts(&self, field: &str, grams: &mut Grams) {
        let counts = [
            self.greatest_rarity as u32,
            self.jargon.min(Self::MOST_COUNTED),
            self.proper_nouns.min(Self::MOST_COUNTED),
            u32::from(!self.languages.is_empty()),
        ];
        for (count, kind) in counts.into_iter().zip(1..) {
            grams.add_fact(field, pair(kind, count), 1.0);
        }
    }
}

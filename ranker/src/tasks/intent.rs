//! What kind of task a prompt asks for.

use super::classifier::{Classifier, Grams, Traces, hash_word, pair};
use super::{PerTask, Task};
use crate::model::lexicon::{self, Reader};
use crate::query::{Query, focus};
use crate::{Prompt, text};

/// People say what they want at the start or the end, so the middle of a long prompt is skipped.
const HEAD_BYTES: usize = 320;
const TAIL_BYTES: usize = 200;
/// There are as many pairs as words, and each is seen less often in training.
const PAIR_WEIGHT: f32 = 0.7;
/// The first letters of a word stand for its inflections, and for most of its typos.
const PREFIX_LETTERS: usize = 4;
/// The first word counts double, and the one this many places later one and a half times.
const OPENING_WORDS: f32 = 4.0;
/// An English prompt may hold a foreign name or a curly apostrophe.
const FOREIGN_SHARE: f32 = 0.1;
/// Signs that mark a question, code, a path or a paste.
const TELLING_SIGNS: &[u8] = b"?`:/({\"\n";

#[derive(Debug, Clone, Copy, Default)]
pub struct Intent {
    pub tasks: PerTask,
    /// The chance that it is a request on some subject, which could be put to a stranger. In the
    /// midst of a conversation, words of a subject mostly come up in passing.
    pub sets_subject: f32,
    /// Whether much of it is in letters that English lacks.
    pub is_foreign: bool,
}

impl Intent {
    /// For a prompt that is not being ranked anyway.
    pub fn of(prompt: &str) -> Self {
        Self::new(&Self::traces(prompt))
    }

    pub fn new(traces: &Traces) -> Self {
        let [tasks @ .., sets_subject]: [f32; Task::COUNT + 1] =
            Classifier::of_intents().chances(traces);
        Self { tasks, sets_subject, is_foreign: traces.grams.foreign_share() >= FOREIGN_SHARE }
    }

    pub fn traces(prompt: &str) -> Traces {
        let Prompt { written, english } = Prompt::new(prompt);
        let query = Query::new(&focus::stretches(&english), &[], &mut Reader::new(None));
        Traces { grams: Self::grams(written, &english), vector: query.probe.packed }
    }

    /// A foreign prompt is read twice. Its gloss gains from all that was learnt in English, and its
    /// own words keep what a word-by-word rendering loses.
    pub fn grams(written: &str, english: &str) -> Grams {
        let mut reader = GramReader::default();
        reader.read(english);
        let (last, count) = (reader.before, reader.count);
        reader.grams.add_fact("last word", last, 1.0);
        reader.grams.add_fact("length", (1 + count).ilog2(), 1.0);
        if written != english {
            reader.read(written);
        }
        reader.grams.normalised()
    }

    pub fn chance(&self, task: Task) -> f32 {
        self.tasks[task as usize]
    }

    /// The tasks whose chance is at least `least`, the likeliest first.
    pub fn likeliest(&self, least: f32) -> impl Iterator<Item = Task> + use<> {
        super::likeliest(&self.tasks, least)
    }
}

#[derive(Default)]
struct GramReader {
    grams: Grams,
    /// The hash of the token before, and whether that was in another script.
    before: u32,
    was_foreign: bool,
    count: u32,
}

impl GramReader {
    fn read(&mut self, prompt: &str) {
        (self.before, self.was_foreign, self.count) = (0, false, 0);
        let (head, tail) = focus::ends(prompt.trim(), HEAD_BYTES, TAIL_BYTES);
        for part in [head, tail] {
            let mut end = 0;
            for word in text::words(part) {
                self.read_signs(word.gap);
                self.read_word(word.text);
                end += word.gap.len() + word.text.len();
            }
            self.read_signs(&part[end..]);
        }
    }

    fn read_signs(&mut self, gap: &str) {
        let sign = gap.bytes().find(|byte| TELLING_SIGNS.contains(byte));
        if let Some(sign) = sign.or(gap.contains('？').then_some(b'?')) {
            self.add_token(u32::from(sign), true);
        }
    }

    fn read_word(&mut self, word: &str) {
        if word.starts_with(text::is_unspaced) {
            word.chars().for_each(|character| self.add_token(character.into(), false));
        } else if word.starts_with(|first: char| first.is_ascii_digit()) {
            self.add_token(lexicon::hash("0"), true);
        } else {
            let end = word.char_indices().nth(PREFIX_LETTERS).map_or(word.len(), |(at, _)| at);
            self.grams.add(!hash_word(&word[..end]), word.is_ascii(), self.emphasis());
            self.add_token(hash_word(word), word.is_ascii());
        }
    }

    fn add_token(&mut self, hash: u32, is_ascii: bool) {
        let emphasis = self.emphasis();
        self.grams.add(hash, is_ascii, emphasis);
        let both_ascii = is_ascii && !self.was_foreign;
        self.grams.add(pair(!self.before, hash), both_ascii, PAIR_WEIGHT * emphasis);
        (self.before, self.was_foreign, self.count) = (hash, !is_ascii, self.count + 1);
    }

    fn emphasis(&self) -> f32 {
        1.0 + OPENING_WORDS / (OPENING_WORDS + self.count as f32)
    }
}

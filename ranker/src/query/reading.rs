//! One pass over a prompt's words: its terms, what it turns down, and how it is phrased.

use smallvec::SmallVec;

use super::QueryTerm;
use super::focus::Stretch;
use crate::card::Token;
use crate::fields::PART_WEIGHT;
use crate::model::lexicon::{self, Traits};
use crate::text::{self, Role, Word};

/// Bounds the work on a long prompt. Each costs a read of the lexicon.
pub const MAX_DISTINCT_TERMS: usize = 256;
/// A prompt shows in its opening whether it sets a task or carries on a conversation.
const MANNER_WORDS: usize = 40;
/// "instead of styled components" turns down two words; more would swallow the next clause.
const REFUSED_WORDS: u8 = 2;
/// Ends a run of adjacent terms in [`Reading::sequence`].
const BREAK: u16 = MAX_DISTINCT_TERMS as u16;

#[derive(Default)]
pub struct Reading<'a> {
    /// In order of first use, not yet looked up anywhere.
    pub terms: Vec<QueryTerm<'a>>,
    /// The prompt's whole words, as places in `terms`.
    pub sequence: Vec<u16>,
    pub refused: Vec<(&'a str, u32)>,
    pub manner: Vec<u32>,
    /// Typed sentences that have ended.
    sentences: u16,
}

impl<'a> Reading<'a> {
    pub fn of(stretches: &[Stretch<'a>]) -> Self {
        let mut reading = Self::default();
        for stretch in stretches {
            reading.read(stretch);
            reading.sequence.push(BREAK);
        }
        // Until here, emphasis was a count. The tenth mention says less than the second.
        for term in reading.terms.iter_mut().filter(|term| term.emphasis > 1.0) {
            term.emphasis = 1.0 + term.emphasis.ln();
        }
        let terms = &reading.terms;
        reading.refused.retain(|(_, key)| terms.iter().all(|term| term.key != *key));
        reading
    }

    fn read(&mut self, stretch: &Stretch<'a>) {
        let mut words = text::words(stretch.text).peekable();
        let (mut before, mut refusing) = (Word { text: "", gap: "" }, 0);
        while let Some(word) = words.next() {
            let after =
                words.peek().copied().filter(|next| next.gap == " ").map_or("", |next| next.text);
            if stretch.is_typed() {
                self.note_manner(before, word);
                if word.gap != " " && ends_sentence(word.gap) {
                    self.end_sentence(word.gap.contains(QUESTION_MARKS));
                }
            }
            if word.gap.contains([',', '.', ';', ':', '!', '?', '\n', ')'])
                || is_any(word.text, &ENDS_REFUSAL)
            {
                refusing = 0;
            }
            if starts_refusal(before, word) && stretch.is_typed() {
                refusing = REFUSED_WORDS;
            } else if refusing > 0 {
                let count = self.refused.len();
                text::terms(word.text, |term, _| {
                    self.refused.push((word.text, Token::key_of(lexicon::hash(term))))
                });
                refusing -= u8::from(
                    self.refused.len() > count && words.peek().is_none_or(|next| next.gap != "-"),
                );
            } else if !is_verb_go(before, word, after) {
                text::terms(word.text, |term, role| self.count(term, role, word.text, stretch));
            }
            before = word;
        }
        if stretch.is_typed() {
            self.end_sentence(stretch.text.trim_end().ends_with(QUESTION_MARKS));
        }
    }

    fn end_sentence(&mut self, is_question: bool) {
        self.sentences = self.sentences.saturating_add(1);
        if is_question {
            self.terms.iter_mut().for_each(|it| it.is_in_question |= it.sentence == self.sentences);
        }
    }

    fn count(&mut self, text: &str, role: Role, word: &'a str, stretch: &Stretch) {
        let key = Token::key_of(lexicon::hash(text));
        let place = self.terms.iter().position(|term| term.key == key).unwrap_or(self.terms.len());
        if place == MAX_DISTINCT_TERMS {
            return;
        }
        if place == self.terms.len() {
            let (text, traits, entries) = (text.to_owned(), Traits::UNKNOWN, SmallVec::new());
            self.terms.push(QueryTerm {
                text,
                word,
                key,
                traits,
                emphasis: 0.0,
                rarity: 0.0,
                topicality: 1.0,
                entries,
                follows: 0,
                sentence: 0,
                is_in_question: false,
            });
        }
        if stretch.is_typed() {
            self.terms[place].sentence = self.sentences.saturating_add(1);
        }
        let emphasis = stretch.emphasis * if role == Role::Part { PART_WEIGHT } else { 1.0 };
        let total = &mut self.terms[place].emphasis;
        // What is pasted repeats itself for no reason of the user's.
        *total = if emphasis < PART_WEIGHT { total.max(emphasis) } else { *total + emphasis };
        if role == Role::Whole {
            self.sequence.push(place as u16);
        }
    }

    fn note_manner(&mut self, before: Word, word: Word) {
        if self.manner.len() < 2 * MANNER_WORDS {
            let hash = |word: Word| {
                lexicon::hash_bytes(word.text.bytes().map(|byte| byte.to_ascii_lowercase()))
            };
            self.manner.extend([hash(word), hash(word) ^ hash(before).rotate_left(7)]);
        }
    }
}

const QUESTION_MARKS: [char; 2] = ['?', '？'];

/// A full stop with no space after it is part of a file's name.
fn ends_sentence(gap: &str) -> bool {
    gap.contains(QUESTION_MARKS) || gap.contains(['!', '\n', '。']) || gap.contains(". ")
}

const ENDS_REFUSAL: [&str; 12] =
    ["use", "but", "and", "for", "to", "in", "on", "with", "because", "just", "when", "here"];

/// Whether what follows `word` is turned down. A bare "not" is left alone: "does not build" is
/// about the build.
fn starts_refusal(before: Word, word: Word) -> bool {
    let follows = |these: &[&str]| is_any(before.text, these);
    match word.text.len() {
        2 => is_any(word.text, &["of"]) && follows(&["instead"]),
        3 if is_any(word.text, &["not"]) => {
            word.gap.contains([',', '(', '—']) || follows(&["but", "and"])
        }
        4 if is_any(word.text, &["than"]) => follows(&["rather"]),
        _ if is_any(word.text, &["use", "using", "want", "need"]) => {
            follows(&[
                "don't", "don’t", "dont", "not", "never", "without", "stop", "avoid", "longer",
                "of",
            ]) && (!follows(&["of"]) || is_any(word.text, &["using"]))
        }
        _ => false,
    }
}

/// "go ahead" and "let's go" are not about the language.
#[rustfmt::skip]
fn is_verb_go(before: Word, word: Word, after: &str) -> bool {
    let starts_sentence = before.text.is_empty() || word.gap.contains(['.', '!', '?', '\n']);
    (word.text == "go" || word.text == "Go" && starts_sentence)
        && (is_any(before.text, &["let's", "let’s", "lets", "to", "we", "i", "you", "can", "will", "should", "things", "just", "it", "they"])
            || is_any(after, &["ahead", "back", "to", "on", "for", "with", "through", "over", "into", "live", "wrong", "away", "up", "down", "out", "from", "and", "there", "in"]))
}

fn is_any(word: &str, these: &[&str]) -> bool {
    these.iter().any(|other| word.eq_ignore_ascii_case(other))
}

//! One pass over a prompt's words: its terms, what it turns down, and how it is phrased.

use smallvec::SmallVec;

use super::QueryTerm;
use super::focus::{self, Stretch};
use crate::card::Token;
use crate::fields::PART_WEIGHT;
use crate::model::lexicon::{self, Traits};
use crate::text::{self, Polarity, Role, Word, is_any};

/// Bounds the work on a long prompt. Each costs a read of the lexicon.
pub const MAX_DISTINCT_TERMS: usize = 256;
/// A prompt shows in its opening whether it sets a task or carries on a conversation.
const MANNER_WORDS: usize = 40;
/// A path says where, not what. Its words may tip a choice, but should not make one.
const PATH_EMPHASIS: f32 = 0.3;
/// Ends a run of adjacent terms in [`Reading::sequence`].
const BREAK: u16 = MAX_DISTINCT_TERMS as u16;

#[derive(Default)]
pub struct Reading<'a> {
    /// In order of first use, not yet looked up anywhere.
    pub terms: Vec<QueryTerm<'a>>,
    /// The prompt's whole words, as places in `terms`.
    pub sequence: Vec<u16>,
    pub refused: Vec<(&'a str, u32)>,
    pub shunned: Vec<Shunned<'a>>,
    pub manner: Vec<u32>,
    /// A long text has words enough that no path can decide alone, and its paths name its subject.
    is_short: bool,
    /// The keys of the terms that a long text also uses without shunning them.
    wanted: Vec<u32>,
    /// Typed sentences that have ended.
    sentences: u16,
}

/// A term after "no", "without" or "avoid".
pub struct Shunned<'a> {
    pub word: &'a str,
    pub key: u32,
    pub ends_clause: bool,
}

impl<'a> Reading<'a> {
    pub fn of(stretches: &[Stretch<'a>]) -> Self {
        let bytes: usize = stretches.iter().map(|it| it.text.len()).sum();
        let mut reading = Self { is_short: bytes <= focus::SHORT_BYTES, ..Self::default() };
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
        // A specification says "no admin rights" in passing, and is still about the admin API.
        let wanted = &reading.wanted;
        reading.shunned.retain(|it| !wanted.contains(&it.key));
        reading
    }

    fn read(&mut self, stretch: &Stretch<'a>) {
        let key_of = |term: &str| Token::key_of(lexicon::hash(term));
        let mut words = text::polarities(stretch.text).peekable();
        let (mut before, mut end, mut path_end) = (Word { text: "", gap: "" }, 0, 0);
        while let Some((word, polarity)) = words.next() {
            let next = words.peek().map(|&(next, _)| next);
            let after = next.filter(|next| next.gap == " ").map_or("", |next| next.text);
            let start = end + word.gap.len();
            if self.is_short && start >= path_end && (word.gap != " " || after.is_empty()) {
                path_end = focus::path_end(stretch.text, end, start);
            }
            end = start + word.text.len();
            let emphasis = if start < path_end {
                stretch.emphasis.min(PATH_EMPHASIS)
            } else {
                stretch.emphasis
            };
            if stretch.is_typed() {
                self.note_manner(before, word);
                if word.gap != " " && ends_sentence(word.gap) {
                    self.end_sentence(word.gap.contains(QUESTION_MARKS));
                }
            }
            match if stretch.is_typed() { polarity } else { Polarity::Wanted } {
                Polarity::Marker => {}
                Polarity::Refused => {
                    text::terms(word.text, |term, _| self.refused.push((word.text, key_of(term))));
                }
                _ if is_verb_go(before, word, after) => {}
                polarity => text::terms(word.text, |term, role| {
                    self.count(term, role, word.text, &Stretch { emphasis, ..*stretch });
                    if !self.is_short && matches!(polarity, Polarity::Wanted) {
                        self.wanted.push(key_of(term));
                    }
                    // A plural, as in "no errors", is hardly ever the name of a tool.
                    if let Polarity::Shunned { ends_clause } = polarity
                        && (!word.text.ends_with('s') || term.ends_with('s'))
                    {
                        self.shunned.push(Shunned {
                            word: word.text,
                            key: key_of(term),
                            ends_clause,
                        });
                    }
                }),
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

/// "go ahead" and "let's go" are not about the language.
#[rustfmt::skip]
fn is_verb_go(before: Word, word: Word, after: &str) -> bool {
    let starts_sentence = before.text.is_empty() || word.gap.contains(['.', '!', '?', '\n']);
    (word.text == "go" || word.text == "Go" && starts_sentence)
        && (is_any(before.text, &["let's", "let’s", "lets", "to", "we", "i", "you", "can", "will", "should", "things", "just", "it", "they"])
            || is_any(after, &["ahead", "back", "to", "on", "for", "with", "through", "over", "into", "live", "wrong", "away", "up", "down", "out", "from", "and", "there", "in"]))
}

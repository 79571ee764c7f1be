//! From one document's text to its postings, sketch and card.

use std::ops::Range;
use std::sync::Mutex;

use skillcue_index::Document;

use super::sections;
use super::term_table::{KnownWord, Occurrence, TermTable, Vocabulary};
use crate::card::{Card, KEY_TERMS, Sketch, Token};
use crate::fields::{Field, Norms, PART_WEIGHT, PerField};
use crate::languages::Languages;
use crate::model::lexicon;
use crate::names;
use crate::tasks::{Purpose, routes};
use crate::text;
use crate::vector::{Packed, Sum, accelerated};

/// Past this many tokens a card takes only terms that are new to it, and then none. Nine skills
/// in ten are shorter, and reading a card costs time in proportion.
const CARD_TOKENS: usize = 2200;
pub const MAX_CARD_TOKENS: usize = 3000;
/// A document's vector sums its most telling terms. More add only noise.
const VECTOR_TERMS: usize = 160;
const MAX_PHRASES: usize = 24;
const MAX_PASSAGES: usize = 24;
/// About a paragraph.
const PASSAGE_TERMS: usize = 40;

pub struct Analyser<'a> {
    table: TermTable<'a>,
    /// By term number: its place in `counts` plus one, or 0.
    places: Vec<u32>,
    counts: Vec<(u32, PerField)>,
    lengths: PerField,
    tokens: Vec<[u8; 4]>,
    /// The terms of the fields that get vectors, and the lines that they make up.
    sequence: Vec<u32>,
    lines: Vec<(Field, Range<usize>)>,
}

/// A term's weight in one document.
#[derive(Clone, Copy)]
struct Weighed {
    term: u32,
    weight: f32,
    /// Orders terms by how much they set the document apart. The hash in its low bits breaks
    /// ties, since terms' numbers depend on the threads' timing.
    order: u64,
}

impl<'a> Analyser<'a> {
    pub fn new(vocabulary: &'a Mutex<Vocabulary>) -> Self {
        let (places, counts, lengths, tokens, sequence, lines) = Default::default();
        Self { table: TermTable::new(vocabulary), places, counts, lengths, tokens, sequence, lines }
    }

    pub fn analyse(
        &mut self,
        name: &str,
        description: &str,
        body: &str,
        record: Vec<u8>,
    ) -> Document {
        self.clear();
        let purpose = Purpose::of(name, description);
        let labels = [text::split_name(name).1, description];
        let english = text::gloss(description);
        // Most bodies are English, and are spared the gloss's pass over every word.
        let may_be_foreign = english != description || body.contains(text::is_unspaced);
        let body = if may_be_foreign { text::gloss(body) } else { body.into() };
        let (mut words, mut lines) = (Vec::new(), Vec::new());
        sections::lines(name, &english, &body, |field, line| {
            let start = words.len();
            words.extend(text::words(line).map(|word| word.text));
            lines.push((field, start..words.len()));
        });
        let words = self.table.look_up(&words);
        for (field, line) in lines {
            self.read_line(field, &words[line]);
        }
        let weighed = self.weigh();
        let mut terms: Vec<_> = weighed
            .iter()
            .map(|it| (it.term, (it.weight * f32::from(u8::MAX)).ceil() as u8))
            .collect();
        terms.extend(names::keys(name).map(|key| (self.table.number(&key), u8::MAX)));
        terms.extend(routes::keys(&purpose).map(|(key, weight)| (self.table.number(&key), weight)));

        let (signs, card) = accelerated(
            #[inline(always)]
            || self.card(&weighed, purpose),
        );
        let [name, description] = labels.map(|text| (lexicon::hash(text) >> 16) as u16);
        Document::New { terms, sketch: Sketch::write(signs, name, description), card, record }
    }

    fn clear(&mut self) {
        for (term, _) in self.counts.drain(..) {
            self.places[term as usize] = 0;
        }
        self.lengths = PerField::default();
        self.tokens.clear();
        self.sequence.clear();
        self.lines.clear();
    }

    fn read_line(&mut self, field: Field, words: &[KnownWord]) {
        let (first_token, first_term) = (self.tokens.len(), self.sequence.len());
        let has_vector =
            matches!(field, Field::Name | Field::Description | Field::Overview | Field::Prose);
        for word in words {
            for &Occurrence { term, token } in self.table.occurrences(word) {
                if self.places.len() <= term as usize {
                    self.places.resize(term as usize + 1, 0);
                }
                let place = &mut self.places[term as usize];
                let is_new = *place == 0;
                if is_new {
                    self.counts.push((term, PerField::default()));
                    *place = self.counts.len() as u32;
                }
                self.counts[*place as usize - 1].1[field as usize] +=
                    if token.is_part() { PART_WEIGHT } else { 1.0 };
                if self.tokens.len() < if is_new { MAX_CARD_TOKENS } else { CARD_TOKENS } {
                    self.tokens.push(token.placed(field, self.tokens.len() == first_token).bytes());
                }
                if has_vector {
                    self.sequence.push(term);
                }
                self.lengths[field as usize] += f32::from(!token.is_part());
            }
        }
        if self.sequence.len() > first_term {
            self.lines.push((field, first_term..self.sequence.len()));
        }
    }

    /// Every term, the most telling first as far as [`KEY_TERMS`] and [`VECTOR_TERMS`] need.
    fn weigh(&self) -> Vec<Weighed> {
        let norms = Norms::new(self.lengths);
        let weigh = |(term, counts): &(u32, PerField)| {
            let (weight, known) = (norms.weight(counts), self.table.term(*term));
            let telling = weight * (known.rarity + 0.5);
            Weighed {
                term: *term,
                weight,
                order: !(u64::from(telling.to_bits()) << 32 | u64::from(known.token.key())),
            }
        };
        let mut weighed: Vec<_> = self.counts.iter().map(weigh).collect();
        if weighed.len() > VECTOR_TERMS {
            weighed.select_nth_unstable_by_key(VECTOR_TERMS, |it| it.order);
        }
        let telling = weighed.len().min(VECTOR_TERMS);
        weighed[..telling].sort_unstable_by_key(|it| it.order);
        weighed
    }

    /// The signs of the whole document's vector, and the card.
    #[inline(always)]
    fn card(&self, weighed: &[Weighed], purpose: Purpose) -> ([u8; 32], Vec<u8>) {
        let (mut whole, mut brief, mut name) = (Sum::ZERO, Sum::ZERO, Sum::ZERO);
        for it in weighed.iter().take(VECTOR_TERMS) {
            self.add(&mut whole, it.term, it.weight);
        }
        let mut languages = [Languages::default(); 2];
        for (term, counts) in &self.counts {
            let [in_name, in_description] =
                [Field::Name, Field::Description].map(|field| counts[field as usize] > 0.0);
            if in_name {
                self.add(&mut name, *term, 1.0);
                languages[0] |= self.table.term(*term).languages;
            }
            if in_name || in_description {
                self.add(&mut brief, *term, 1.0);
                languages[1] |= self.table.term(*term).languages;
            }
        }

        let (mut phrases, mut passages) = (Vec::new(), Vec::new());
        let mut passage = None;
        for (field, line) in &self.lines {
            if *field == Field::Description && line.len() > 1 && phrases.len() < MAX_PHRASES {
                phrases.push(self.sum(line.clone()).signs());
            } else if matches!(field, Field::Overview | Field::Prose)
                && passages.len() < MAX_PASSAGES
            {
                let start = *passage.get_or_insert(line.start);
                if line.end - start >= PASSAGE_TERMS {
                    passages.push(self.sum(start..line.end).signs());
                    passage = None;
                }
            }
        }

        let key_term = |at: usize| {
            weighed.get(at).map_or(Token::default(), |it| self.table.term(it.term).token)
        };
        let vectors = [whole.pack(), brief.pack(), name.pack()];
        let card = Card {
            lengths: self.lengths,
            languages,
            purpose: purpose.to_bytes(),
            key_terms: &std::array::from_fn::<_, KEY_TERMS, _>(|at| key_term(at).bytes()),
            vectors: vectors.each_ref().map(Packed::read),
            phrases: &phrases,
            passages: &passages,
            tokens: &self.tokens,
        };
        (whole.signs(), card.write())
    }

    #[inline(always)]
    fn sum(&self, stretch: Range<usize>) -> Sum {
        let mut sum = Sum::ZERO;
        for &term in &self.sequence[stretch] {
            self.add(&mut sum, term, 1.0);
        }
        sum
    }

    #[inline(always)]
    fn add(&self, sum: &mut Sum, term: u32, weight: f32) {
        if let Some(vector) = self.table.term(term).vector {
            sum.add(vector, weight);
        }
    }
}

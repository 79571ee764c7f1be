//! What a corpus stores for the ranker about each document: a sketch to find it by, and a card to
//! judge it by.

use skillcue_index::Error;

use super::fields::{FIELDS, Field, PerField};
use super::languages::Languages;
use super::tasks::Purpose;
use super::vector::{Packed, SIGN_BYTES, differing_signs};

pub const KEY_TERMS: usize = 8;
const PAGE_TERMS: f32 = 200.0;
/// Reworded copies differ in fewer signs than this, and unrelated texts in about 128.
const COPY_SIGNS: u32 = 40;

/// The signs of the document's vector, then 16-bit hashes of its bare name and its description.
#[derive(Clone, Copy)]
pub struct Sketch<'a>(pub &'a [u8; Sketch::BYTES]);

/// One occurrence of a term: 24 bits of its hash, its field, two flags, and its rarity.
#[derive(Clone, Copy, Default)]
pub struct Token(u32);

pub struct Card<'a> {
    pub lengths: PerField,
    /// Those in its name, and those in its name or description.
    pub languages: [Languages; 2],
    /// From [`Purpose::to_bytes`].
    pub purpose: [u8; Purpose::BYTES],
    /// The terms that set it apart, the strongest first.
    pub key_terms: &'a [[u8; 4]; KEY_TERMS],
    /// Of the whole text, of the name and description, and of the name.
    pub vectors: [Packed<'a>; 3],
    /// The signs of the description's sentences and quoted phrases.
    pub phrases: &'a [[u8; SIGN_BYTES]],
    /// The signs of stretches of the body.
    pub passages: &'a [[u8; SIGN_BYTES]],
    /// The text in order, starting with the name and the description.
    pub tokens: &'a [[u8; 4]],
}

impl<'a> Sketch<'a> {
    pub const BYTES: usize = SIGN_BYTES + 4;

    pub fn write(signs: [u8; SIGN_BYTES], name: u16, description: u16) -> Vec<u8> {
        [&signs[..], &name.to_le_bytes(), &description.to_le_bytes()].concat()
    }

    #[inline(always)]
    pub fn signs(self) -> &'a [u8; SIGN_BYTES] {
        let [signs @ .., _, _, _, _] = self.0;
        signs
    }

    /// Nearly the same text, under the same name or the same description.
    #[inline(always)]
    pub fn is_copy_of(self, other: Sketch) -> bool {
        let same = |at: usize| self.0[at..at + 2] == other.0[at..at + 2];
        (same(SIGN_BYTES) || same(SIGN_BYTES + 2))
            && differing_signs(self.signs(), other.signs()) < COPY_SIGNS
    }
}

impl Token {
    const KEY_MASK: u32 = 0xFF_FFFF;
    const FIELD_SHIFT: u32 = 24;
    const PART: u32 = 1 << 27;
    const STARTS_LINE: u32 = 1 << 28;
    const RARITY_SHIFT: u32 = 29;

    pub fn new(hash: u32, rarity: f32, is_part: bool) -> Self {
        let rarity = (rarity as u32).min(u32::MAX >> Self::RARITY_SHIFT);
        Self(
            Self::key_of(hash)
                | if is_part { Self::PART } else { 0 }
                | rarity << Self::RARITY_SHIFT,
        )
    }

    pub fn placed(self, field: Field, starts_line: bool) -> Self {
        Self(
            self.0
                | (field as u32) << Self::FIELD_SHIFT
                | if starts_line { Self::STARTS_LINE } else { 0 },
        )
    }

    #[inline(always)]
    pub fn read(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    pub fn bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The part of a term's hash that its tokens carry.
    pub fn key_of(hash: u32) -> u32 {
        hash & Self::KEY_MASK
    }

    #[inline(always)]
    pub fn key(self) -> u32 {
        Self::key_of(self.0)
    }

    /// As an index into a [`PerField`].
    #[inline(always)]
    pub fn field(self) -> usize {
        (self.0 >> Self::FIELD_SHIFT) as usize % FIELDS
    }

    #[inline(always)]
    pub fn is_part(self) -> bool {
        self.0 & Self::PART != 0
    }

    /// In the description, a sentence or a quoted phrase counts as a line.
    #[inline(always)]
    pub fn starts_line(self) -> bool {
        self.0 & Self::STARTS_LINE != 0
    }

    pub fn rarity(self) -> f32 {
        (self.0 >> Self::RARITY_SHIFT) as f32 + 0.5
    }
}

impl<'a> Card<'a> {
    /// The name, and each sentence or phrase of what the description claims. None is empty.
    #[inline(always)]
    pub fn brief_lines(&self) -> impl Iterator<Item = &'a [[u8; 4]]> {
        let field = |line: &[[u8; 4]]| Token::read(line[0]).field();
        let lines = self.tokens.chunk_by(|_, &next| !Token::read(next).starts_line());
        let front = lines.take_while(move |line| field(line) <= Field::Disclaimer as usize);
        front.filter(move |line| field(line) != Field::Disclaimer as usize)
    }

    #[inline(always)]
    pub fn name_tokens(&self) -> impl Iterator<Item = Token> {
        let tokens = self.tokens.iter().copied().map(Token::read);
        tokens.take_while(|token| token.field() == Field::Name as usize)
    }

    /// From 0 for a document with no body to 1 for one with a page or more.
    pub fn fullness(&self) -> f32 {
        (self.lengths[Field::Heading as usize..].iter().sum::<f32>() / PAGE_TERMS).min(1.0)
    }

    pub fn write(&self) -> Vec<u8> {
        let lists =
            [self.phrases.as_flattened(), self.passages.as_flattened(), self.tokens.as_flattened()];
        let mut bytes = Vec::with_capacity(
            4 * Packed::BYTES + lists.iter().map(|list| list.len()).sum::<usize>(),
        );
        bytes.extend(self.lengths.map(f32::to_le_bytes).as_flattened());
        bytes.extend(self.languages.map(|languages| languages.0.to_le_bytes()).as_flattened());
        bytes.extend([self.phrases.len() as u8, self.passages.len() as u8]);
        bytes.extend(self.purpose);
        bytes.extend(self.key_terms.as_flattened());
        self.vectors.iter().for_each(|vector| vector.write(&mut bytes));
        lists.iter().for_each(|list| bytes.extend(*list));
        bytes
    }

    pub fn read(mut bytes: &'a [u8]) -> Result<Self, Error> {
        Self::take(&mut bytes).ok_or(Error::Damaged("a card is cut short"))
    }

    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let lengths = fixed::<4, FIELDS>(rest)?.map(f32::from_le_bytes);
        let languages = fixed(rest)?.map(|bytes| Languages(u16::from_le_bytes(bytes)));
        let [[phrases], [passages]] = *fixed(rest)?;
        Some(Self {
            lengths,
            languages,
            purpose: fixed::<{ Purpose::BYTES }, 1>(rest)?[0],
            key_terms: fixed(rest)?,
            vectors: fixed(rest)?.each_ref().map(Packed::read),
            phrases: items(rest, phrases.into())?,
            passages: items(rest, passages.into())?,
            tokens: rest.as_chunks().0,
        })
    }
}

fn items<'a, const WIDTH: usize>(rest: &mut &'a [u8], count: usize) -> Option<&'a [[u8; WIDTH]]> {
    Some(rest.split_off(..WIDTH * count)?.as_chunks().0)
}

fn fixed<'a, const WIDTH: usize, const COUNT: usize>(
    rest: &mut &'a [u8],
) -> Option<&'a [[u8; WIDTH]; COUNT]> {
    items(rest, COUNT)?.first_chunk()
}

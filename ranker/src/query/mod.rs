//! A prompt as the ranker sees it: weighed terms, a direction, and a manner of speaking.

pub mod focus;
mod reading;
mod typos;

use skillcue_index::Term;
use smallvec::SmallVec;

use super::card::{Card, Token};
use super::fields::PART_WEIGHT;
use super::languages::Languages;
use super::model::lexicon::{self, Reader, Row, Traits};
use super::segment::Segment;
use super::vector::{Packed, Probe, Sum};
use focus::Stretch;
use reading::{MAX_DISTINCT_TERMS, Reading};

/// A set of a query's terms fits in a [`TermSet`]. More terms add nothing measurable.
pub const MAX_TERMS: usize = 32;
/// Public skills stand in for this many that a library lacks, so that rarity means something in a
/// small one.
const PRIOR_SKILLS: f32 = 300.0;
/// The usual [`Traits::incidentality`], and how strongly a term is weighed by its distance from it.
const USUAL_INCIDENTALITY: f32 = 3.0;
const TOPIC_STRENGTH: f32 = 0.25;
/// Keeps a prompt of one weak word from looking like a perfect match.
const WEIGHT_FLOOR: f32 = 3.0;
/// A term in another script that no skill holds says little: the skills are likely in English, or
/// the pair of characters straddles two words.
const FOREIGN_EMPHASIS: f32 = 0.2;
/// Each walks the dictionary, and a prompt with more unknown words is not English.
const MAX_TYPOS: usize = 3;

/// Bit *i* stands for the query's term *i*.
pub type TermSet = u32;

pub struct Query<'a> {
    pub terms: Vec<QueryTerm<'a>>,
    /// Each term's vector at length 1, packed.
    pub directions: Vec<[u8; Packed::BYTES]>,
    /// The length of the terms' weights, by which features are scaled to suit any prompt.
    pub norm: f32,
    /// Words that the prompt turns down, as in "don't use jest", with their tokens' keys.
    pub refused: Vec<(&'a str, u32)>,
    /// The same for words after "no", "without" or "avoid". They stay among the terms.
    pub shunned: Vec<(&'a str, u32)>,
    pub probe: Probe,
    pub languages: Languages,
    /// Hashes of its first words and word pairs, stop words included.
    pub manner: Vec<u32>,
    /// Distinct terms before the cut to [`MAX_TERMS`].
    pub length: usize,
    /// The last typed sentence that has a term.
    pub last_sentence: u16,
}

pub struct QueryTerm<'a> {
    pub text: String,
    /// As the prompt first wrote it.
    pub word: &'a str,
    pub key: u32,
    pub traits: Traits,
    /// About 1. It grows with repetition, and shrinks for a piece of a word or within a paste.
    pub emphasis: f32,
    /// Inverse document frequency in this library.
    pub rarity: f32,
    /// About 1; more for a term that usually names a subject, less for one said in passing.
    pub topicality: f32,
    /// Its entry in each segment's dictionary.
    pub entries: SmallVec<[Option<Term>; 2]>,
    /// The terms that come right before it somewhere in the prompt.
    pub follows: TermSet,
    /// The last typed sentence that has it, counted from 1, or 0 if it was only pasted.
    pub sentence: u16,
    pub is_in_question: bool,
}

impl<'a> Query<'a> {
    pub fn new(stretches: &[Stretch<'a>], segments: &[Segment], lexicon: &mut Reader) -> Self {
        let Reading { mut terms, sequence, refused, shunned, manner, .. } = Reading::of(stretches);
        let length = terms.len();
        let (mut sum, mut directions) = (Sum::ZERO, Vec::with_capacity(length.min(MAX_TERMS)));
        let kept = if length <= MAX_TERMS {
            let mut typos = 0..MAX_TYPOS;
            for term in &mut terms {
                term.look_up(segments);
                if term.holders() == 0
                    && typos::may_be_typo(term, lexicon)
                    && typos.next().is_some()
                {
                    typos::correct(term, segments);
                }
                directions.push(direction(term.learn(&mut sum, lexicon)));
            }
            (0..length).collect()
        } else {
            terms.iter_mut().for_each(|term| _ = term.learn(&mut sum, lexicon));
            let kept = most_telling(&mut terms, segments);
            directions.extend(kept.iter().map(|&at| direction(lexicon.row(&terms[at].text))));
            kept
        };

        // "avoid jest" turns down a tool, but "avoid memory leaks" is about memory.
        let is_tool = |key| terms.iter().any(|it| it.key == key && !it.traits.is_everyday());
        let shunned = shunned.into_iter().filter(|it| it.ends_clause || is_tool(it.key));
        let shunned = shunned.map(|it| (it.word, it.key)).collect();

        let mut places = [None; MAX_DISTINCT_TERMS + 1];
        kept.iter().zip(0u8..).for_each(|(&at, place)| places[at] = Some(place));
        for pair in sequence.windows(2).filter(|pair| pair[0] != pair[1]) {
            if let [Some(first), Some(_)] = [pair[0], pair[1]].map(|at| places[usize::from(at)]) {
                terms[usize::from(pair[1])].follows |= 1 << first;
            }
        }
        let mut places = places.iter();
        terms.retain(|_| places.next().is_some_and(Option::is_some));

        let documents = segments.iter().map(|segment| segment.corpus.doc_count()).sum();
        let mut languages = Languages::default();
        for term in &mut terms {
            term.rarity = term.rarity_among(documents);
            if term.holders() == 0 && !term.text.is_ascii() {
                term.emphasis *= FOREIGN_EMPHASIS;
            }
            if term.emphasis >= PART_WEIGHT {
                languages |= Languages::of(&term.text);
            }
        }
        let norm =
            terms.iter().fold(WEIGHT_FLOOR.powi(2), |sum, term| sum + term.weight().powi(2)).sqrt();
        Self {
            last_sentence: terms.iter().map(|term| term.sentence).max().unwrap_or(0),
            terms,
            directions,
            norm,
            refused,
            shunned,
            probe: Probe::new(&sum),
            languages,
            manner,
            length,
        }
    }

    /// Whether the name starts with a word that the prompt turns down.
    pub fn refuses(&self, name: &str) -> bool {
        self.refused.iter().chain(&self.shunned).any(|(word, _)| name.starts_with(word))
    }

    /// Whether a word of the skill's name is turned down. A shunned word is not, if the skill
    /// shuns it too: "without downtime" is just what `zero-downtime` is for.
    #[inline(always)]
    pub fn refuses_skill(&self, card: &Card) -> bool {
        let is_in_name = |key| card.name_tokens().any(|token| token.key() == key);
        self.refused.iter().any(|&(_, key)| is_in_name(key))
            || self.shunned.iter().any(|&(_, key)| is_in_name(key) && !works_against(card, key))
    }
}

/// Whether the name or description has the term right after a word for doing away with it.
fn works_against(card: &Card, key: u32) -> bool {
    let against =
        ["zero", "anti", "without", "avoid", "prevent", "remov", "reduc", "detect", "fix"]
            .map(|term| Token::key_of(lexicon::hash(term)));
    let mut pairs = card.brief_lines().flat_map(|line| line.windows(2));
    pairs.any(|pair| {
        Token::read(pair[1]).key() == key && against.contains(&Token::read(pair[0]).key())
    })
}

/// The places, in order, of the terms that say most and that some document holds.
fn most_telling(terms: &mut [QueryTerm], segments: &[Segment]) -> Vec<usize> {
    let telling =
        |term: &QueryTerm| term.emphasis * (term.traits.rarity + 1.0) * term.topicality.powi(2);
    let mut order: Vec<(u32, usize)> =
        terms.iter().map(|term| !telling(term).to_bits()).zip(0..).collect();
    order.sort_unstable();
    let held = order.into_iter().map(|(_, at)| at).filter(|&at| {
        terms[at].look_up(segments);
        terms[at].holders() > 0
    });
    let mut kept: Vec<_> = held.take(MAX_TERMS).collect();
    kept.sort_unstable();
    kept
}

impl QueryTerm<'_> {
    /// Its weight in BM25.
    pub fn weight(&self) -> f32 {
        self.emphasis * self.rarity
    }

    /// How much it says about the subject.
    pub fn telling(&self) -> f32 {
        self.weight() * self.topicality
    }

    pub fn holders(&self) -> u32 {
        self.entries.iter().flatten().map(|entry| entry.doc_count).sum()
    }

    /// Takes its traits from the lexicon and adds its vector to `sum`, if it is there.
    fn learn<'r>(&mut self, sum: &mut Sum, lexicon: &'r mut Reader) -> Option<Row<'r>> {
        let row = lexicon.row(&self.text)?;
        self.traits = row.traits;
        self.topicality = (TOPIC_STRENGTH * (USUAL_INCIDENTALITY - row.traits.incidentality)).exp();
        sum.add(row.vector, self.emphasis);
        Some(row)
    }

    fn look_up(&mut self, segments: &[Segment]) {
        self.entries = segments.iter().map(|segment| segment.corpus.term(&self.text)).collect();
    }

    fn rarity_among(&self, documents: usize) -> f32 {
        let holders = self.holders() as f32 + PRIOR_SKILLS * (-self.traits.rarity).exp();
        ((documents as f32 + PRIOR_SKILLS + 1.0) / (holders + 0.3)).ln().max(0.0)
    }
}

/// All zeros for a term that the lexicon lacks.
fn direction(row: Option<Row>) -> [u8; Packed::BYTES] {
    row.map_or([0; Packed::BYTES], |row| row.vector.to_unit())
}

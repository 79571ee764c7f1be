//! A corpus: documents, and the terms that lead to them. It knows no project.

mod dictionary;
mod postings;
mod write;

use serde::de::DeserializeOwned;

use crate::bytes::{FarReader, Section, u32_at};
use crate::{Container, Error, Records, Tag};
use dictionary::Dictionary;
pub use postings::{Posting, Postings, Term};
pub use write::{CorpusWriter, Document};

/// A document's position in its corpus.
pub type DocId = u32;

const KIND: Tag = *b"corp";
const HEAD: Tag = *b"head";
const SKETCHES: Tag = *b"skch";
const FENCES: Tag = *b"fenc";
const TERMS: Tag = *b"term";
const POSTINGS: Tag = *b"post";
const CARDS: Tag = *b"card";
const RECORDS: Tag = *b"recs";

pub struct Corpus<'a> {
    container: Container<'a>,
    doc_count: usize,
    sketches: Section<'a>,
    terms: Dictionary<'a>,
    postings: Section<'a>,
    cards: Records<'a>,
    records: Records<'a>,
}

impl<'a> Corpus<'a> {
    /// Checks the header and the sections' bounds. Damage inside a section goes unseen until
    /// [`Self::verify`].
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::open_with(bytes, None)
    }

    pub fn open_with(bytes: &'a [u8], far: Option<&'a dyn FarReader>) -> Result<Self, Error> {
        let container = Container::open_with(bytes, KIND, far)?;
        let head = container.section(HEAD)?.bytes();
        let (doc_count, sketch_bytes) = (u32_at(head, 0)? as usize, u32_at(head, 4)? as usize);
        let sketches = container.section(SKETCHES)?;
        if doc_count.checked_mul(sketch_bytes) != Some(sketches.bytes().len()) {
            return Err(Error::Damaged("wrong number of sketches"));
        }
        Ok(Self {
            container,
            doc_count,
            sketches,
            terms: Dictionary::new(container.section(FENCES)?, container.section(TERMS)?),
            postings: container.section(POSTINGS)?,
            cards: Records::new(container.section(CARDS)?),
            records: Records::new(container.section(RECORDS)?),
        })
    }

    /// Reads the whole file and compares it with its checksum.
    pub fn verify(&self) -> Result<(), Error> {
        self.container.verify()
    }

    pub fn doc_count(&self) -> usize {
        self.doc_count
    }

    pub fn term(&self, text: &str) -> Option<Term> {
        self.terms.get(text.as_bytes())
    }

    /// The terms one edit away: an ASCII letter added, dropped or changed, or two swapped.
    /// The first letter is taken to be right, as it nearly always is.
    pub fn terms_near(&self, text: &str, mut visit: impl FnMut(&str, Term)) {
        for (found, term) in self.terms.near(text.as_bytes()) {
            if let Ok(found) = str::from_utf8(found) {
                visit(found, term);
            }
        }
    }

    pub fn postings<'b>(&self, term: Term, buffer: &'b mut Vec<u8>) -> Result<Postings<'b>, Error>
    where
        'a: 'b,
    {
        let bytes = self.postings.slice(term.byte_range(self.doc_count))?.fetch(buffer);
        Ok(Postings::read(term, self.doc_count, bytes))
    }

    /// Every document's sketch, back to back.
    pub fn sketches(&self) -> Section<'a> {
        self.sketches
    }

    /// What the ranker stored to look at this document closely.
    pub fn card(&self, doc: DocId) -> Result<Section<'a>, Error> {
        // The table's offsets follow the dictionary's fences, and so are mapped already.
        self.cards.raw_with_offsets_in_place(doc as usize)
    }

    /// Decodes the document's record, after checking its checksum.
    pub fn record<T: DeserializeOwned>(&self, doc: DocId) -> Result<T, Error> {
        self.records.get(doc as usize)
    }
}

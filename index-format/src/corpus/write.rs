//! Building a corpus from new documents and from those of an earlier one.
//!
//! Cards make up three quarters of a corpus, and nothing is done with them but to copy them. So each
//! goes to a scratch file as it arrives, and only the postings are gathered in memory. Those follow
//! the cards there as they are written out, or for a moment they would be held twice.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem;

use super::dictionary::{DictionaryWriter, prefix};
use super::{CARDS, FENCES, HEAD, KIND, POSTINGS, RECORDS, SKETCHES, TERMS};
use super::{Corpus, DocId, Posting, Postings};
use crate::bytes::stored;
use crate::container::{Piece, Spill};
use crate::{ContainerWriter, Error};

pub enum Document {
    /// Copied from the earlier corpus. The result is the same, byte for byte, as adding it anew.
    Kept(DocId),
    New {
        /// Each is a position in the vocabulary and a weight of at least 1. None is repeated.
        terms: Vec<(u32, u8)>,
        sketch: Vec<u8>,
        card: Vec<u8>,
        record: Vec<u8>,
    },
}

pub struct CorpusWriter<'a, S> {
    earlier: Option<&'a Corpus<'a>>,
    sketch_bytes: usize,
    sketches: Vec<u8>,
    /// One for each document.
    origins: Vec<Origin>,
    /// For each position in the vocabulary, the new documents that hold the term, in any order.
    postings: Vec<Vec<Posting>>,
    scratch: RefCell<S>,
    scratch_length: u64,
}

/// Where a document's card and record are to be had.
#[derive(Clone, Copy)]
enum Origin {
    Missing,
    Earlier(DocId),
    /// One after the other in the scratch file.
    Scratch {
        offset: u64,
        card_length: usize,
        record_length: usize,
    },
}

/// Written postings go to the scratch file in pieces of about this size.
const PIECE_BYTES: usize = 1 << 20;
const NO_EARLIER: Error = Error::Damaged("no earlier corpus");

impl<S: Read + Seek> Spill for RefCell<S> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut scratch = self.borrow_mut();
        scratch.seek(SeekFrom::Start(offset))?;
        scratch.read_exact(buffer)
    }
}

impl<'a, S: Read + Write + Seek> CorpusWriter<'a, S> {
    /// For `count` documents. `earlier` holds the kept ones, and `scratch` is an empty file.
    pub fn new(
        earlier: Option<&'a Corpus<'a>>,
        count: usize,
        sketch_bytes: usize,
        scratch: S,
    ) -> Self {
        Self {
            earlier,
            sketch_bytes,
            sketches: vec![0; count * sketch_bytes],
            origins: vec![Origin::Missing; count],
            postings: Vec::new(),
            scratch: scratch.into(),
            scratch_length: 0,
        }
    }

    /// Each document must be added once, in any order.
    pub fn add(&mut self, doc: DocId, document: &Document) -> io::Result<()> {
        let place =
            |doc: DocId| doc as usize * self.sketch_bytes..(doc as usize + 1) * self.sketch_bytes;
        match document {
            Document::Kept(old) => {
                let sketch = self.earlier.ok_or(NO_EARLIER)?.sketches.slice(place(*old))?;
                self.sketches[place(doc)].copy_from_slice(sketch.bytes());
                self.origins[doc as usize] = Origin::Earlier(*old);
            }
            Document::New { terms, sketch, card, record } => {
                self.sketches[place(doc)].copy_from_slice(sketch);
                let (offset, card_length, record_length) =
                    (self.scratch_length, card.len(), record.len());
                self.scratch.get_mut().write_all(&[&card[..], record].concat())?;
                self.scratch_length += (card_length + record_length) as u64;
                self.origins[doc as usize] = Origin::Scratch { offset, card_length, record_length };
                for &(term, weight) in terms {
                    if self.postings.len() <= term as usize {
                        self.postings.resize(term as usize + 1, Vec::new());
                    }
                    self.postings[term as usize].push(Posting::new(doc, weight));
                }
            }
        }
        Ok(())
    }

    /// `vocabulary` has the distinct terms of the new documents, in any order.
    pub fn write_to(mut self, vocabulary: &[Box<str>], file: impl Write + Seek) -> io::Result<()> {
        let texts = vocabulary.iter().map(|text| text.as_bytes());
        // The prefixes settle most comparisons, with no look at the texts.
        let keys = texts.map(|text| (prefix(text), text));
        let mut new_terms: Vec<_> = keys.zip(mem::take(&mut self.postings)).collect();
        new_terms.sort_unstable_by_key(|&(key, _)| key);
        let new_terms = new_terms.into_iter().map(|((_, text), list)| (text, list));
        let sketches = mem::take(&mut self.sketches);
        let (terms, postings) = self.invert(new_terms)?;

        let pieces = self.origins.iter().map(|origin| self.card_and_record(*origin));
        let (cards, records) = pieces.collect::<Result<_, _>>()?;
        ContainerWriter::new(KIND)
            .add(HEAD, [stored(self.origins.len()), stored(self.sketch_bytes)].concat())
            .add(SKETCHES, sketches)
            .add(FENCES, terms.fences)
            .add_table(CARDS, cards)
            .add(TERMS, terms.entries)
            .add_pieces(POSTINGS, postings)
            .add_table(RECORDS, records)
            .write_to(file)
    }

    fn card_and_record(&self, origin: Origin) -> Result<(Piece<'_>, Piece<'_>), Error> {
        match origin {
            Origin::Missing => Err(Error::Damaged("a document is missing")),
            Origin::Earlier(doc) => {
                let earlier = self.earlier.ok_or(NO_EARLIER)?;
                let (card, record) = (earlier.card(doc)?, earlier.records.raw(doc as usize)?);
                Ok((Piece::Borrowed(card.bytes()), Piece::Borrowed(record.bytes())))
            }
            Origin::Scratch { offset, card_length, record_length } => Ok((
                Piece::Spilled(&self.scratch, offset, card_length),
                Piece::Spilled(&self.scratch, offset + card_length as u64, record_length),
            )),
        }
    }

    /// The term dictionary and the postings: one merge of the earlier terms and the new ones.
    fn invert<'t>(
        &self,
        new_terms: impl Iterator<Item = (&'t [u8], Vec<Posting>)>,
    ) -> io::Result<(DictionaryWriter, Vec<Piece<'_>>)> {
        let mut new_terms = new_terms.peekable();
        let mut dictionary = DictionaryWriter::default();
        let (mut pieces, mut spilled, mut section) = (Vec::new(), 0, Vec::new());
        let mut emit = |text: &[u8], list: &mut Vec<Posting>| -> io::Result<()> {
            if !list.is_empty() {
                let term = Postings::write(list, self.origins.len(), spilled, &mut section);
                dictionary.insert(text, term);
            }
            if section.len() >= PIECE_BYTES {
                self.scratch.borrow_mut().write_all(&section)?;
                let offset = self.scratch_length + spilled as u64;
                pieces.push(Piece::Spilled(&self.scratch, offset, section.len()));
                spilled += section.len();
                section.clear();
            }
            Ok(())
        };

        if let Some(earlier) = self.earlier {
            let new_ids = self.new_ids(earlier);
            let (mut list, mut buffer) = (Vec::new(), Vec::new());
            for (text, term) in earlier.terms.all() {
                while let Some((new, mut list)) = new_terms.next_if(|(new, _)| *new < text) {
                    emit(new, &mut list)?;
                }
                list.clear();
                earlier.postings(term, &mut buffer)?.for_each(|old| {
                    if let Some(&Some(doc)) = new_ids.get(old.doc() as usize) {
                        list.push(Posting::new(doc, old.weight()));
                    }
                });
                if let Some((_, added)) = new_terms.next_if(|(new, _)| *new == text) {
                    list.extend(added);
                }
                emit(text, &mut list)?;
            }
        }
        for (text, mut list) in new_terms {
            emit(text, &mut list)?;
        }
        pieces.push(Piece::Held(section));
        Ok((dictionary, pieces))
    }

    /// For each earlier document, where it now stands.
    fn new_ids(&self, earlier: &Corpus) -> Vec<Option<DocId>> {
        let mut new_ids = vec![None; earlier.doc_count];
        for (doc, origin) in (0..).zip(&self.origins) {
            if let Origin::Earlier(old) = origin {
                new_ids[*old as usize] = Some(doc);
            }
        }
        new_ids
    }
}

//! Building a corpus from new documents and from those of an earlier one.

use fst::Streamer;
use fst::raw::Builder;

use super::{CARDS, HEAD, KIND, POSTINGS, RECORDS, SKETCHES, TERMS};
use super::{Corpus, DocId, Posting, Postings, Term};
use crate::bytes::stored;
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

pub struct CorpusWriter<'a> {
    pub earlier: Option<&'a Corpus<'a>>,
    /// The distinct terms of the new documents, in any order.
    pub vocabulary: &'a [Box<str>],
    pub sketch_bytes: usize,
    pub documents: &'a [Document],
}

impl<'a> CorpusWriter<'a> {
    /// Fails only if the earlier corpus is damaged, or lacks a kept document.
    pub fn lay_out(&self) -> Result<ContainerWriter<'a>, Error> {
        let (mut sketches, mut cards, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for document in self.documents {
            let [sketch, card, record] = self.parts(document)?;
            sketches.extend(sketch);
            cards.push(card);
            records.push(record);
        }
        let (terms, postings) = self.invert()?;
        let mut file = ContainerWriter::new(KIND);
        file.add(HEAD, [stored(self.documents.len()), stored(self.sketch_bytes)].concat())
            .add(SKETCHES, sketches)
            .add(TERMS, terms)
            .add_records(CARDS, cards)
            .add(POSTINGS, postings)
            .add_records(RECORDS, records);
        Ok(file)
    }

    fn parts(&self, document: &'a Document) -> Result<[&'a [u8]; 3], Error> {
        match document {
            Document::New { sketch, card, record, .. } => Ok([sketch, card, record]),
            Document::Kept(doc) => {
                let earlier = self.earlier.ok_or(Error::Damaged("no earlier corpus"))?;
                let at = *doc as usize * self.sketch_bytes;
                let sketch = earlier.sketches.slice(at..at + self.sketch_bytes)?;
                let record = earlier.records.raw(*doc as usize)?;
                Ok([sketch, earlier.card(*doc)?, record].map(|part| part.bytes()))
            }
        }
    }

    /// The term dictionary and the postings: one merge of the earlier terms and the new ones.
    fn invert(&self) -> Result<(Vec<u8>, Vec<u8>), Error> {
        let mut new_terms = self.new_postings().into_iter().peekable();
        let mut dictionary = Builder::memory();
        let mut section = Vec::new();
        let mut emit = |text: &[u8], list: &mut Vec<Posting>| {
            if list.is_empty() {
                return Ok(());
            }
            list.sort();
            let term = Postings::write(list, self.documents.len(), &mut section);
            dictionary.insert(text, term.pack()).map_err(|_| Error::Damaged("terms out of order"))
        };

        if let Some(earlier) = self.earlier {
            let new_ids = self.new_ids(earlier);
            let (mut list, mut buffer) = (Vec::new(), Vec::new());
            let mut stream = earlier.terms.stream();
            while let Some((text, packed)) = stream.next() {
                while let Some((new, mut list)) = new_terms.next_if(|(new, _)| *new < text) {
                    emit(new, &mut list)?;
                }
                list.clear();
                earlier.postings(Term::unpack(packed.value()), &mut buffer)?.for_each(|old| {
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
        Ok((dictionary.into_inner().expect("writing to memory succeeds"), section))
    }

    /// The new documents' postings, in order of term.
    fn new_postings(&self) -> Vec<(&'a [u8], Vec<Posting>)> {
        let mut lists: Vec<_> =
            self.vocabulary.iter().map(|text| (text.as_bytes(), Vec::new())).collect();
        for (doc, document) in (0..).zip(self.documents) {
            if let Document::New { terms, .. } = document {
                for &(term, weight) in terms {
                    lists[term as usize].1.push(Posting::new(doc, weight));
                }
            }
        }
        lists.sort_unstable_by_key(|&(text, _)| text);
        lists
    }

    /// For each earlier document, where it now stands.
    fn new_ids(&self, earlier: &Corpus) -> Vec<Option<DocId>> {
        let mut new_ids = vec![None; earlier.doc_count];
        for (doc, document) in (0..).zip(self.documents) {
            if let Document::Kept(old) = document {
                new_ids[*old as usize] = Some(doc);
            }
        }
        new_ids
    }
}

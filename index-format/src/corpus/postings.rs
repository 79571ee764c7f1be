//! The documents that hold a term, each with a weight from 1 to 255.

use std::ops::Range;

use super::DocId;

const SPARSE_ENTRY_BYTES: usize = 4;
/// A document's number has 24 bits. Held to that, even damaged counts can be added up.
const MAX_DOC_COUNT: u32 = (1 << 24) - 1;

/// A term's entry in the dictionary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub(super) offset: u32,
    /// How many documents hold it.
    pub doc_count: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting(u32);

#[derive(Clone, Copy)]
pub enum Postings<'a> {
    /// In order of document.
    Sparse(&'a [[u8; SPARSE_ENTRY_BYTES]]),
    /// A weight for every document, 0 where the term is absent. Used where it is smaller.
    Dense(&'a [u8]),
}

impl Term {
    pub(super) fn to_bytes(self) -> [u8; 8] {
        (u64::from(self.doc_count) << u32::BITS | u64::from(self.offset)).to_le_bytes()
    }

    pub(super) fn from_bytes(bytes: [u8; 8]) -> Self {
        let both = u64::from_le_bytes(bytes);
        Self { offset: both as u32, doc_count: (both >> u32::BITS) as u32 & MAX_DOC_COUNT }
    }

    pub(super) fn byte_range(self, corpus_docs: usize) -> Range<usize> {
        let start = self.offset as usize;
        start..start + (self.doc_count as usize * SPARSE_ENTRY_BYTES).min(corpus_docs)
    }

    fn is_dense(self, corpus_docs: usize) -> bool {
        self.doc_count as usize * SPARSE_ENTRY_BYTES >= corpus_docs
    }
}

impl Posting {
    pub fn new(doc: DocId, weight: u8) -> Self {
        Self(doc << 8 | u32::from(weight))
    }

    pub fn from_bytes(bytes: [u8; SPARSE_ENTRY_BYTES]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    pub fn doc(self) -> DocId {
        self.0 >> 8
    }

    pub fn weight(self) -> u8 {
        self.0 as u8
    }
}

impl<'a> Postings<'a> {
    pub(super) fn read(term: Term, corpus_docs: usize, bytes: &'a [u8]) -> Self {
        if term.is_dense(corpus_docs) {
            Self::Dense(bytes)
        } else {
            Self::Sparse(bytes.as_chunks().0)
        }
    }

    /// Appends a list to the postings section, of which `earlier_bytes` come before `section`.
    pub(super) fn write(
        list: &mut [Posting],
        corpus_docs: usize,
        earlier_bytes: usize,
        section: &mut Vec<u8>,
    ) -> Term {
        let start = section.len();
        let offset = u32::from_le_bytes(crate::bytes::stored(earlier_bytes + start));
        let term = Term { offset, doc_count: list.len() as u32 };
        if term.is_dense(corpus_docs) {
            section.resize(start + corpus_docs, 0);
            for posting in &*list {
                section[start + posting.doc() as usize] = posting.weight();
            }
        } else {
            list.sort();
            section.extend(list.iter().flat_map(|posting| posting.0.to_le_bytes()));
        }
        term
    }

    pub fn for_each(self, mut visit: impl FnMut(Posting)) {
        match self {
            Self::Sparse(entries) => {
                entries.iter().copied().map(Posting::from_bytes).for_each(visit)
            }
            Self::Dense(weights) => {
                for (doc, &weight) in (0..).zip(weights).filter(|&(_, &weight)| weight > 0) {
                    visit(Posting::new(doc, weight));
                }
            }
        }
    }
}

//! The index files of skillcue: layout, writers and zero-copy readers. See `FORMAT.md`.
//!
//! Internal: this crate offers no stable API. It knows no host and opens no file.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod bytes;
mod container;
mod corpus;
mod error;
mod records;

pub use bytes::{FarReader, Section};
pub use container::{Container, ContainerWriter, Tag, VERSION};
pub use corpus::{Corpus, CorpusWriter, DocId, Document, Posting, Postings, Term};
pub use error::Error;
pub use records::{Records, decode, encode, seal, unseal};

//! From documents' text to a corpus, on every core.

mod analysis;
mod sections;
mod term_table;

use std::io::{self, Cursor, Read, Seek, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use skillcue_index::{Corpus, CorpusWriter, DocId, Document, Error};

use super::card::Sketch;
use analysis::Analyser;
pub use sections::lines;
use term_table::Vocabulary;

pub enum Entry {
    /// Unchanged since the previous corpus, where it had this id.
    Kept(DocId),
    Fresh {
        /// The invocable name.
        name: String,
        /// With any `when_to_use`.
        description: String,
        body: String,
        /// From [`skillcue_index::encode`]; `Corpus::record` gives it back.
        record: Vec<u8>,
    },
}

/// A whole corpus in memory.
pub fn build_corpus(
    previous: Option<&Corpus>,
    count: usize,
    entry: impl Fn(usize) -> Entry + Sync,
) -> Result<Vec<u8>, Error> {
    let mut file = Cursor::new(Vec::new());
    write_corpus(previous, count, &entry, &mut Cursor::new(Vec::new()), &mut file)
        .map_err(|_| Error::Damaged("a kept document is missing"))?;
    Ok(file.into_inner())
}

/// A file, or memory that stands in for one.
pub trait Storage: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Storage for T {}

/// Where a corpus is written.
pub trait Output: Write + Seek {}

impl<T: Write + Seek> Output for T {}

/// Calls `entry` for each document id below `count`, in parallel. `previous` holds the kept
/// documents, and must be verified. `scratch` starts empty, and takes most of the corpus.
///
/// Nothing here is generic, so that it is compiled for speed with this crate, and not with its caller.
pub fn write_corpus(
    previous: Option<&Corpus>,
    count: usize,
    entry: &(dyn Fn(usize) -> Entry + Sync),
    scratch: &mut dyn Storage,
    file: &mut dyn Output,
) -> io::Result<()> {
    let vocabulary = Mutex::new(Vocabulary::default());
    let writer = Mutex::new(CorpusWriter::new(previous, count, Sketch::BYTES, scratch));
    let next = AtomicUsize::new(0);
    // One analyser a thread, not a batch: its cache of words is what makes it fast.
    let results = rayon::broadcast(|_| {
        let mut analyser = Analyser::new(&vocabulary);
        let docs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        docs.take_while(|&doc| doc < count).try_for_each(|doc| {
            let document = match entry(doc) {
                Entry::Kept(old) => Document::Kept(old),
                Entry::Fresh { name, description, body, record } => {
                    analyser.analyse(&name, &description, &body, record)
                }
            };
            writer.lock().unwrap_or_else(PoisonError::into_inner).add(doc as DocId, &document)
        })
    });
    results.into_iter().collect::<io::Result<()>>()?;
    let vocabulary = vocabulary.into_inner().unwrap_or_else(PoisonError::into_inner).into_terms();
    writer.into_inner().unwrap_or_else(PoisonError::into_inner).write_to(&vocabulary, file)
}

//! From documents' text to a corpus, on every core.

mod analysis;
mod sections;
mod term_table;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use skillcue_index::{ContainerWriter, Corpus, CorpusWriter, DocId, Document, Error};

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

/// Documents that are ready to be written.
pub struct Analysed {
    documents: Vec<Document>,
    vocabulary: Vec<Box<str>>,
}

/// A whole corpus in memory.
pub fn build_corpus(
    previous: Option<&Corpus>,
    count: usize,
    entry: impl Fn(usize) -> Entry + Sync,
) -> Result<Vec<u8>, Error> {
    Ok(Analysed::new(count, entry).lay_out(previous)?.to_bytes())
}

impl Analysed {
    /// Calls `entry` for each document id below `count`, in parallel.
    pub fn new(count: usize, entry: impl Fn(usize) -> Entry + Sync) -> Self {
        let vocabulary = Mutex::new(Vocabulary::default());
        let next = AtomicUsize::new(0);
        // One analyser a thread, not a batch: its cache of words is what makes it fast.
        let shares = rayon::broadcast(|_| {
            let mut analyser = Analyser::new(&vocabulary);
            let docs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let document = |doc| match entry(doc) {
                Entry::Kept(old) => (doc, Document::Kept(old)),
                Entry::Fresh { name, description, body, record } => {
                    (doc, analyser.analyse(&name, &description, &body, record))
                }
            };
            docs.take_while(|&doc| doc < count).map(document).collect::<Vec<_>>()
        });
        let mut numbered: Vec<_> = shares.into_iter().flatten().collect();
        numbered.sort_by_key(|&(doc, _)| doc);
        let vocabulary = vocabulary.into_inner().unwrap_or_else(|poison| poison.into_inner());
        Self {
            documents: numbered.into_iter().map(|(_, document)| document).collect(),
            vocabulary: vocabulary.into_terms(),
        }
    }

    /// `previous` holds the kept documents, and must be verified.
    pub fn lay_out<'a>(
        &'a self,
        previous: Option<&'a Corpus>,
    ) -> Result<ContainerWriter<'a>, Error> {
        let Self { documents, vocabulary } = self;
        CorpusWriter { earlier: previous, vocabulary, sketch_bytes: Sketch::BYTES, documents }
            .lay_out()
    }
}

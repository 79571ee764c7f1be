//! From documents' text to a corpus.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use skillcue_index::{Corpus, CorpusWriter, DocId, Document, Error};

use crate::text::{self, Block};

/// For name, description, headings and body: the weight of an occurrence, and the usual length.
const FIELDS: [(f32, f32); 4] = [(3.0, 2.6), (1.0, 36.0), (0.3, 70.0), (0.1, 1000.0)];
const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.75;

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

/// Calls `entry` for each document id below `count`, in parallel. `previous` must be verified.
pub fn build_corpus(
    previous: Option<&Corpus>,
    count: usize,
    entry: impl Fn(usize) -> Entry + Sync,
) -> Result<Vec<u8>, Error> {
    let weighed: Vec<_> = (0..count)
        .into_par_iter()
        .map(|doc| match entry(doc) {
            Entry::Kept(old) => Err(old),
            Entry::Fresh { name, description, body, record } => {
                Ok((weigh(&name, &description, &body), record))
            }
        })
        .collect();
    let (mut vocabulary, mut ids) = (Vec::new(), HashMap::new());
    let mut documents = Vec::new();
    for document in weighed {
        documents.push(match document {
            Err(old) => Document::Kept(old),
            Ok((weights, record)) => {
                let terms = weights.into_iter().map(|(term, weight)| {
                    let id = ids.entry(term).or_insert_with_key(|term: &String| {
                        vocabulary.push(term.as_str().into());
                        vocabulary.len() as u32 - 1
                    });
                    (*id, weight)
                });
                Document::New {
                    terms: terms.collect(),
                    sketch: Vec::new(),
                    card: Vec::new(),
                    record,
                }
            }
        });
    }
    CorpusWriter {
        earlier: previous,
        vocabulary: &vocabulary,
        sketch_bytes: 0,
        documents: &documents,
    }
    .write()
}

/// Each term's BM25F weight without its rarity.
fn weigh(name: &str, description: &str, body: &str) -> Vec<(String, u8)> {
    let lines =
        text::blocks(body).map(|(block, line)| (if block == Block::Heading { 2 } else { 3 }, line));
    let mut counts = BTreeMap::<String, [f32; 4]>::new();
    let mut lengths = [0.0; 4];
    for (field, line) in [(0, name), (1, description)].into_iter().chain(lines) {
        for word in text::words(line) {
            text::terms(word.text, |term, _| {
                counts.entry(term.to_owned()).or_default()[field] += 1.0;
                lengths[field] += 1.0;
            });
        }
    }
    let weight = |counts: [f32; 4]| {
        let frequency: f32 = (0..4)
            .map(|field| {
                let (weight, usual) = FIELDS[field];
                weight * counts[field]
                    / (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * lengths[field] / usual)
            })
            .sum();
        (255.0 * frequency / (frequency + SATURATION)).ceil() as u8
    };
    counts.into_iter().map(|(term, counts)| (term, weight(counts))).collect()
}

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skillcue_index::{Corpus, CorpusWriter, Document, Error, VERSION, encode};

const WORDS: [&str; 12] = ["a", "ab", "abc", "b", "ba", "c", "d", "docker", "e", "z", "é", "数据"];

/// A document's weight for each of its words.
type Weights = BTreeMap<u32, u8>;

fn library() -> impl Strategy<Value = Vec<Weights>> {
    vec(btree_map(0..WORDS.len() as u32, 1..=255u8, 0..6), 0..24)
}

fn document(weights: &Weights) -> Document {
    Document::New {
        terms: weights.clone().into_iter().collect(),
        sketch: vec![weights.len() as u8],
        card: weights.values().copied().collect(),
        record: encode(weights),
    }
}

fn write(earlier: Option<&Corpus>, documents: &[Document]) -> Vec<u8> {
    write_with(&WORDS.map(Box::from), earlier, documents)
}

fn write_with(words: &[Box<str>], earlier: Option<&Corpus>, documents: &[Document]) -> Vec<u8> {
    let mut writer = CorpusWriter::new(earlier, documents.len(), 1, Cursor::new(Vec::new()));
    // Threads finish their documents in any order.
    for (doc, document) in documents.iter().enumerate().rev() {
        writer.add(doc as u32, document).unwrap();
    }
    let mut file = Cursor::new(Vec::new());
    writer.write_to(words, &mut file).unwrap();
    file.into_inner()
}

fn write_all(library: &[Weights]) -> Vec<u8> {
    write(None, &library.iter().map(document).collect::<Vec<_>>())
}

/// All that one edit after the first letter makes of a word, with the letters a and b.
fn edits(word: &str) -> BTreeSet<String> {
    let mut edits = BTreeSet::new();
    for (head, tail) in (1..=word.len()).map(|at| word.split_at(at)) {
        let shorter = tail.get(1..).unwrap_or_default();
        edits.insert(format!("{head}{shorter}"));
        for letter in ['a', 'b'] {
            edits.extend([format!("{head}{letter}{tail}"), format!("{head}{letter}{shorter}")]);
        }
        if tail.len() > 1 {
            edits.insert(format!("{head}{}{}{}", &tail[1..2], &tail[..1], &tail[2..]));
        }
    }
    edits.remove(word);
    edits
}

/// There are 3 MB of them, so most go through the scratch file.
#[test]
fn many_postings_are_read_as_they_were_written() {
    let words: Vec<Box<str>> = (0..3000).map(|word| format!("w{word}").into()).collect();
    let weight = |doc: u32, word: u32| (1 + (doc + 7 * word) % 255) as u8;
    let with_all_words = |doc| Document::New {
        terms: (0..3000).map(|word| (word, weight(doc, word))).collect(),
        sketch: vec![0],
        card: doc.to_le_bytes().into(),
        record: Vec::new(),
    };
    let bytes = write_with(&words, None, &(0..1000).map(with_all_words).collect::<Vec<_>>());
    let corpus = Corpus::open(&bytes).unwrap();
    for (word, text) in (0..).zip(&words).step_by(97) {
        let (mut weights, mut buffer) = (Vec::new(), Vec::new());
        let postings = corpus.postings(corpus.term(text).unwrap(), &mut buffer).unwrap();
        postings.for_each(|posting| weights.push(posting.weight()));
        assert!(weights.into_iter().eq((0..1000).map(|doc| weight(doc, word))), "{text}");
    }
    assert_eq!(corpus.card(999).unwrap().bytes(), 999u32.to_le_bytes());
}

#[test]
fn other_versions_and_other_files_are_told_apart_from_damage() {
    let mut bytes = write_all(&[]);
    assert_eq!(Corpus::open(b"#!/bin/sh").err(), Some(Error::Foreign));
    bytes[8..12].copy_from_slice(&0u32.to_le_bytes());
    assert_eq!(Corpus::open(&bytes).err(), Some(Error::Version { expected: VERSION, found: 0 }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read(library in library()) {
        let bytes = write_all(&library);
        let corpus = Corpus::open(&bytes)?;
        corpus.verify()?;
        let mut inverted = vec![Weights::new(); corpus.doc_count()];
        for (word, text) in (0..).zip(WORDS) {
            let Some(term) = corpus.term(text) else { continue };
            corpus.postings(term, &mut Vec::new())?.for_each(|posting| {
                inverted[posting.doc() as usize].insert(word, posting.weight());
            });
        }
        prop_assert_eq!(&inverted, &library);
        for (doc, weights) in (0..).zip(&library) {
            prop_assert_eq!(&corpus.record::<Weights>(doc)?, weights);
            prop_assert!(corpus.card(doc)?.bytes().iter().eq(weights.values()));
        }
    }

    /// With so few letters there are many blocks, many fences that are alike, and many near terms.
    #[test]
    fn a_term_is_found_by_its_text_and_by_one_edit(
        words in btree_set("(aaaaaaaa)?[ab1]{1,6}", 0..400),
        others in vec("(aaaaaaaa)?[ab1]{1,6}", 20),
    ) {
        let vocabulary: Vec<Box<str>> = words.iter().map(|word| word.as_str().into()).collect();
        let all = document(&(0..words.len() as u32).map(|word| (word, 1)).collect());
        let bytes = write_with(&vocabulary, None, &[all]);
        let corpus = Corpus::open(&bytes)?;
        for word in words.iter().chain(&others) {
            prop_assert_eq!(corpus.term(word).is_some(), words.contains(word), "{}", word);
        }
        for word in &others {
            let mut near = BTreeSet::new();
            corpus.terms_near(word, |text, _| _ = near.insert(text.to_owned()));
            prop_assert_eq!(near, &edits(word) & &words, "{}", word);
        }
    }

    #[test]
    fn keeping_documents_equals_adding_them_anew(old in library(), added in library(), step in 1..4usize) {
        let bytes = write_all(&old);
        let kept = old.iter().enumerate().rev().step_by(step);
        let mut documents: Vec<_> = added.iter().map(document).collect();
        documents.extend(kept.clone().map(|(doc, _)| Document::Kept(doc as u32)));
        let all: Vec<_> = added.iter().chain(kept.map(|(_, weights)| weights)).cloned().collect();
        prop_assert_eq!(write(Some(&Corpus::open(&bytes)?), &documents), write_all(&all));
    }

    #[test]
    fn any_flipped_bit_or_cut_is_noticed(library in library(), at: prop::sample::Index, bit in 0..8u32) {
        let mut bytes = write_all(&library);
        let at = at.index(bytes.len());
        prop_assert!(Corpus::open(&bytes[..at]).is_err());
        bytes[at] ^= 1u8 << bit;
        prop_assert!(Corpus::open(&bytes).and_then(|corpus| corpus.verify()).is_err());
    }
}

//! Finding or building the corpus for a set of elements. Only changed files are read.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ranker::Entry;
use rayon::prelude::*;
use skillcue_index::{Corpus, DocId, encode};
use xxhash_rust::xxh3::Xxh3Default;

use super::Progress;
use super::lock::BuildLock;
use crate::base::{files, process, state};
use crate::catalog::{self, Bundled, Element, ElementFile, Facts, Parsed};
use crate::host::Environment;
use crate::index::mapped::Mapped;
use crate::index::view::{edition, extension};
use crate::index::{Error, Record};

/// In place of a record's key, for a file that the next build must try to read again.
const UNREAD: u64 = 0;
/// Past this much, what waits to be written goes to a scratch file. It is about 3,000 skills.
const MAX_HELD_BYTES: usize = 16 << 20;

/// What becomes one document.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    File(&'a ElementFile),
    Declared(&'a Element),
    Bundled(&'a Bundled),
}

pub struct Built {
    pub name: String,
    /// One for each input, in order.
    pub facts: Vec<Facts>,
}

pub struct Builder<'a> {
    pub environment: &'a Environment,
    pub lock: &'a BuildLock,
    /// The corpora of the project's last view.
    pub previous: &'a [String],
    pub progress: &'a dyn Progress,
}

impl Builder<'_> {
    /// Makes sure that a sound corpus of these inputs is on disk.
    pub fn provide(&self, role: &str, inputs: &[Input]) -> Result<Built, Error> {
        let keys: Vec<u64> = inputs.iter().map(Input::key).collect();
        let name = format!("{role}-{:016x}.{}", hash(&keys), extension());
        let path = self.environment.state.corpus(&name);
        let is_complete =
            |(_, records): &(_, Vec<Record>)| records.iter().all(|it| it.key != UNREAD);
        let facts = match read_sound(&path).filter(is_complete) {
            Some((_, records)) => {
                self.progress.advance(inputs.len());
                records.into_iter().map(|record| record.facts).collect()
            }
            None => self.build(role, inputs, &keys, &path)?,
        };
        Ok(Built { name, facts })
    }

    /// Each document's facts are parsed or decoded once, and moved from there.
    fn build(
        &self,
        role: &str,
        inputs: &[Input],
        keys: &[u64],
        path: &Path,
    ) -> Result<Vec<Facts>, Error> {
        let (file, records) = self.nearest(role).and_then(|path| read_sound(&path)).unzip();
        let previous = file.as_ref().map(|file| Corpus::open(file.bytes())).transpose()?;
        let mut records = records.unwrap_or_default();
        let mut known: HashMap<u64, DocId> = records.iter().map(|it| it.key).zip(0..).collect();
        let kept: Vec<_> = keys.iter().map(|key| known.remove(key)).collect();
        let mut take = |doc: DocId| OnceLock::from(mem::take(&mut records[doc as usize].facts));
        let facts: Vec<_> = kept.iter().map(|doc| doc.map(&mut take).unwrap_or_default()).collect();

        let entry = |at: usize| {
            self.progress.advance(1);
            kept[at].map_or_else(|| inputs[at].read(keys[at], &facts[at]), Entry::Kept)
        };
        let mut scratch =
            tempfile::spooled_tempfile_in(MAX_HELD_BYTES, self.environment.state.path());
        self.lock.replace(path, |file| {
            ranker::write_corpus(previous.as_ref(), inputs.len(), &entry, &mut scratch, file)
        })?;
        if scratch.is_rolled() {
            process::release_freed_memory();
        }
        Ok(facts.into_iter().map(|facts| facts.into_inner().unwrap_or_default()).collect())
    }

    /// The corpus likeliest to hold the same files: the project's last, else anyone's latest.
    fn nearest(&self, role: &str) -> Option<PathBuf> {
        state::files_in(&self.environment.state.corpora())
            .filter_map(|path| {
                let name = path
                    .file_name()?
                    .to_str()
                    .filter(|name| name.starts_with(role) && name.ends_with(&extension()))?;
                let is_ours = self.previous.iter().any(|previous| previous == name);
                Some((is_ours, path.metadata().ok()?.modified().ok()?, path))
            })
            .max()
            .map(|(.., path)| path)
    }
}

impl Input<'_> {
    fn key(&self) -> u64 {
        match self {
            // Precedence is left out: a worktree sees the same files from further away.
            Self::File(it) => {
                hash(&(&it.path, it.stamp, it.kind, &it.source, &it.naming, it.is_outside))
            }
            Self::Bundled(skill) => hash(skill),
            Self::Declared(element) => {
                hash(&(&element.name, element.kind, &element.path, &element.description))
            }
        }
    }

    /// Leaves the facts in `slot`.
    fn read(&self, key: u64, slot: &OnceLock<Facts>) -> Entry {
        let described = |name: &str, description: &str, body: &str| {
            let (name, description) = (Some(name.to_owned()), description.to_owned());
            Parsed { facts: Facts { name, description, ..Facts::default() }, body: body.to_owned() }
        };
        let Parsed { facts, body } = match self {
            Self::File(file) => catalog::parse(file),
            Self::Declared(element) => described(&element.name, &element.description, ""),
            Self::Bundled(skill) => described(skill.name, skill.description, skill.body),
        };
        let is_unread = facts.name.is_none() && files::saw_transient_error();
        let record = Record { key: if is_unread { UNREAD } else { key }, facts };
        let encoded = encode(&record);
        let facts = slot.get_or_init(|| record.facts);
        Entry::Fresh {
            name: facts.name.clone().unwrap_or_default(),
            description: facts.ranked_description(),
            body,
            record: encoded,
        }
    }
}

/// The file and its records, if every byte of it is as written.
fn read_sound(path: &Path) -> Option<(Mapped, Vec<Record>)> {
    let file = Mapped::open(path).ok()?;
    let corpus = Corpus::open(file.bytes()).ok()?;
    corpus.verify().ok()?;
    let records = records(&corpus).ok()?;
    Some((file, records))
}

fn records(corpus: &Corpus) -> Result<Vec<Record>, skillcue_index::Error> {
    (0..corpus.doc_count() as DocId).into_par_iter().map(|doc| corpus.record(doc)).collect()
}

/// Includes the edition, so that nothing is ever kept from another version's corpus.
fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    (edition(), value).hash(&mut hasher);
    hasher.finish()
}

//! The set of things that a host loads only as it starts: plugins' elements, and skill folders.
//!
//! A plugin that is installed during a conversation is in the index at once, but the host does not
//! know it until a reload, and a cue for it would fail. So each document has a four-byte key. It
//! stands for the element if a plugin provides it, and otherwise for the element's folder, in which
//! the host does notice new files. A conversation keeps the set of keys from its start, and is told
//! of no document whose key is missing from that set.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::catalog::{Element, Source};

pub type LoadKey = [u8; 4];

/// For a document that the host need not load. Every set has it.
const FREE: LoadKey = [0; 4];

/// Sorted keys.
pub struct LoadedSet(Vec<LoadKey>);

/// What a host that started now would load, and one key for each of its documents.
pub struct LoadKeys {
    pub loaded: LoadedSet,
    pub keys: Vec<LoadKey>,
}

impl LoadKeys {
    /// `folders` are the element folders that exist, even if they are empty. Where the host
    /// watches none, every installed element has a key of its own.
    pub fn new(elements: &[Option<Element>], folders: &[PathBuf], is_fixed_at_start: bool) -> Self {
        let folders: Vec<_> = folders.iter().map(|it| (bytes_of(it), folder_key(it))).collect();
        let key_of = |element: &Element| match element.source {
            Source::Plugin(_) => Some(own_key(element)),
            Source::Managed | Source::User | Source::Project if is_fixed_at_start => {
                Some(own_key(element))
            }
            _ => folders.iter().find(|it| bytes_of(&element.path).starts_with(it.0)).map(|it| it.1),
        };
        let keys: Vec<_> =
            elements.iter().map(|it| it.as_ref().and_then(key_of).unwrap_or(FREE)).collect();
        let mut loaded: Vec<_> = folders.iter().map(|it| it.1).chain([FREE]).collect();
        loaded.extend(&keys);
        loaded.sort_unstable();
        loaded.dedup();
        Self { loaded: LoadedSet(loaded), keys }
    }
}

impl LoadedSet {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.to_vec())
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// Equal digests spare a prompt the reading of both sets.
    pub fn digest(&self) -> u64 {
        xxh3_64(self.as_bytes())
    }

    pub fn contains(&self, key: &LoadKey) -> bool {
        self.0.binary_search(key).is_ok()
    }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn own_key(element: &Element) -> LoadKey {
    shorten(xxh3_64_with_seed(element.name.as_bytes(), element.kind as u64))
}

fn folder_key(folder: &Path) -> LoadKey {
    shorten(xxh3_64(bytes_of(folder)))
}

fn shorten(hash: u64) -> LoadKey {
    (hash as u32).to_le_bytes()
}

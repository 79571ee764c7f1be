//! Watching a few values of a JSON file whose other parts change all the time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Stamp, read_optional_text};

/// `.claude.json` keeps a history, and reaches tens of megabytes.
pub const MAX_JSON_BYTES: u64 = 128 << 20;
/// What a program writes for a value that it has just given its default.
const UNSET: [&str; 3] = ["null", "false", "{}"];

/// The keys that lead from the top of a file to one value.
pub type KeyPath = Vec<String>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Excerpt {
    path: PathBuf,
    stamp: Stamp,
    wanted: Vec<KeyPath>,
    /// Absent if the file is not a JSON object.
    digest: Option<u64>,
}

impl Excerpt {
    /// `stamp` is from before `text` was read.
    pub fn new(path: &Path, stamp: Stamp, text: Option<&str>, wanted: Vec<KeyPath>) -> Self {
        Self { path: path.to_owned(), stamp, digest: digest(text, &wanted), wanted }
    }

    /// Whether the wanted values are as they were. An untouched file is not read.
    pub fn holds(&self) -> bool {
        Stamp::of(&self.path) == self.stamp
            || read_optional_text(&self.path, MAX_JSON_BYTES)
                .is_ok_and(|text| digest(text.as_deref(), &self.wanted) == self.digest)
    }
}

fn digest(text: Option<&str>, wanted: &[KeyPath]) -> Option<u64> {
    let wanted: Vec<_> = wanted.iter().map(Vec::as_slice).enumerate().collect();
    digest_within(text.unwrap_or("{}"), &wanted)
}

/// Each object on the way is split once, and what is not wanted is skipped without being built.
fn digest_within(object: &str, wanted: &[(usize, &[String])]) -> Option<u64> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let mut digest = 0;
    for (key, value) in members.iter().filter(|(_, value)| !UNSET.contains(&value.get())) {
        let mut deeper = Vec::new();
        for &(number, keys) in wanted {
            match keys {
                [last] if last == key => {
                    digest ^= xxh3_64_with_seed(value.get().as_bytes(), number as u64);
                }
                [first, rest @ ..] if first == key => deeper.push((number, rest)),
                _ => {}
            }
        }
        if !deeper.is_empty() {
            digest ^= digest_within(value.get(), &deeper).unwrap_or(0);
        }
    }
    Some(digest)
}

//! `.agents.lock`: a stored format. Every later release must read every version of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::config::{Node, Syntax, decode};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files;
use crate::toolbox::sources::{Reader, config};

pub const RUN_LOCK: &str = "run \"skillcue toolbox lock\"";

const VERSION: u32 = 1;
const HEADER: &str = "# Written by \"skillcue toolbox lock\". Commit it, and do not edit it.\n";
/// Room for the copies of many large bases.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Lock {
    version: u32,
    #[serde(default, rename = "base", skip_serializing_if = "Vec::is_empty")]
    pins: Vec<Pin>,
    #[serde(skip)]
    place: Place,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// Of the text as UTF-8 with `\n` line ends, so that a checkout's line ends are no drift.
    pub sha256: String,
    /// A git base's text. With it here, teammates and CI fetch nothing, and a review shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Lock {
    pub fn path(reader: &Reader) -> PathBuf {
        config::config_path(reader.folder).with_extension("lock")
    }

    pub fn read(reader: &mut Reader) -> Result<Option<Self>, Diagnostic> {
        let path = Self::path(reader);
        let Some(text) = reader.read_up_to(&path, MAX_BYTES)? else { return Ok(None) };
        let place = Place::file(reader.label(&path));
        let root = Syntax::Toml.parse(&text, place.clone());
        if let Some(version) = root.as_ref().ok().and_then(later_version) {
            return Err(place.problem(format!("it is of version {version}; upgrade skillcue")));
        }
        match root.and_then(|root| decode::<Self>(&root)) {
            Ok(lock) => Ok(Some(Self { place, ..lock.value })),
            Err(problem) => {
                Err(problem.place().problem(format!("{}; {RUN_LOCK}", problem.message)))
            }
        }
    }

    /// Tells whether the file changed. A project without bases gets none.
    pub fn write(reader: &mut Reader, pins: &[Pin]) -> Result<bool, String> {
        let path = Self::path(reader);
        let place = Place::file(reader.label(&path));
        if path.is_symlink() {
            return Err(place.problem("it is a link, and is not written through").to_string());
        }
        let old = reader.read_up_to(&path, MAX_BYTES).map_err(|fault| fault.to_string())?;
        let root = old.as_ref().and_then(|old| Syntax::Toml.parse(old, place.clone()).ok());
        if let Some(version) = root.as_ref().and_then(later_version) {
            return Err(format!("{place}: it is of version {version}; upgrade skillcue"));
        }
        let lock = Self { version: VERSION, pins: pins.to_vec(), place };
        let text =
            HEADER.to_owned() + &toml::to_string(&lock).map_err(|error| error.to_string())?;
        if old.map_or(pins.is_empty(), |old| old == text) {
            return Ok(false);
        }
        files::overwrite(&path, &reader.environment.boundary(), &text).map_err(|it| it.to_string())
    }

    pub fn find(&self, source: &str) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.source == source)
    }

    /// How the bases in use differ from those recorded.
    pub fn drift(&self, current: &[Pin]) -> Vec<Diagnostic> {
        let changed = current.iter().filter_map(|pin| match self.find(&pin.source) {
            None => Some((pin, "is not locked")),
            Some(locked) => (locked != pin).then_some((pin, "has changed since it was locked")),
        });
        let is_unused = |locked: &&Pin| current.iter().all(|pin| pin.source != locked.source);
        let unused = self.pins.iter().filter(is_unused).map(|pin| (pin, "is no longer extended"));
        let fault = |(pin, how): (&Pin, _)| {
            self.place.problem(format!("drift: {} {how}; {RUN_LOCK}", pin.source))
        };
        changed.chain(unused).map(fault).collect()
    }
}

impl Pin {
    pub(super) fn of_path(source: &str, text: &str) -> Self {
        Self { source: source.to_owned(), commit: None, sha256: sha256(text), text: None }
    }

    pub(super) fn of_commit(source: &str, commit: String, text: String) -> Self {
        let sha256 = sha256(&text);
        Self { source: source.to_owned(), commit: Some(commit), sha256, text: Some(text) }
    }

    /// The stored text, if it is what was fetched.
    pub(super) fn copy(&self) -> Option<&str> {
        self.text.as_deref().filter(|text| sha256(text) == self.sha256)
    }
}

fn later_version(root: &Node) -> Option<u32> {
    let version = decode::<u32>(root.get("version")?).ok()?.value;
    (version > VERSION).then_some(version)
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

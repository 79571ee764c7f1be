//! What the host had loaded when a conversation started.
//!
//! A cue must name only what this conversation's host can invoke, and the index moves on while the
//! conversation runs. So `SessionStart` records the index's [`LoadedSet`], and each prompt narrows
//! the index to that set. A start waits only a second for a build. If that is not enough, the record
//! is *deferred*: it holds the stamp of the old view, and the first event that finds another view
//! *settles* it. That view was built from the files as they were at the start. The toolbox's
//! briefing is then given late, if it differs from the one that the old view gave.
//!
//! The file is three 8-byte numbers, which every prompt reads, and then the set, which a prompt reads
//! only if the view's own differs. A torn file fails its digest and counts as absent.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::files::Stamp;
use crate::base::state;
use crate::host::Environment;
use crate::index::loaded::LoadedSet;
use crate::index::{Briefing, Error, Index};

type Header = [[u8; 8]; 3];
/// In a header, for a number that does not apply.
const NONE: u64 = 0;

pub struct Start {
    path: PathBuf,
    state: Option<State>,
}

#[derive(Clone, Copy)]
struct State {
    /// The digest of the loaded set. [`NONE`] while the start's build is still under way.
    loaded: u64,
    /// The view that served while that build ran.
    old_view: Stamp,
    /// The digest of the briefing that the old view gave. [`NONE`] once the right one is given.
    briefed: u64,
}

impl Start {
    /// What cannot be read is a conversation whose start was not seen.
    pub fn of(environment: &Environment, conversation: &str) -> Self {
        let path = environment.state.start(conversation);
        let mut header = Header::default();
        let read = File::open(&path).and_then(|mut it| it.read_exact(header.as_flattened_mut()));
        let [loaded, old_view, briefed] = header.map(u64::from_le_bytes);
        Self {
            path,
            state: read.ok().map(|()| State { loaded, old_view: Stamp(old_view), briefed }),
        }
    }

    pub fn is_known(&self) -> bool {
        self.state.is_some()
    }

    /// The host has just loaded what `index` holds.
    pub fn record(&mut self, index: &Index) -> Result<(), Error> {
        self.adopt(index, NONE)
    }

    /// The host has just loaded what the view after `old_view` will hold.
    pub fn defer(&mut self, old_view: Stamp, given: &Briefing) -> Result<(), Error> {
        self.write(State { loaded: NONE, old_view, briefed: digest(given) }, &[])
    }

    /// Takes over another conversation's record, as the same host process goes on.
    pub fn copy(&mut self, other: &Self) -> Result<(), Error> {
        let bytes = fs::read(&other.path).map_err(Error::reading(&other.path))?;
        self.state = other.state;
        state::overwrite(&self.path, &bytes).map_err(Error::writing(&self.path))
    }

    /// Completes a deferred record, if its build has finished.
    pub fn settle(&mut self, index: &Index) -> Result<(), Error> {
        match self.state {
            Some(State { loaded: NONE, old_view, briefed }) if index.stamp() != old_view => {
                self.adopt(index, briefed)
            }
            _ => Ok(()),
        }
    }

    /// The briefing that a deferred start could not give, once.
    pub fn take_late_briefing(&mut self, index: &Index) -> Result<Option<Briefing>, Error> {
        let Some(state) = self.state.filter(|it| it.loaded != NONE && it.briefed != NONE) else {
            return Ok(None);
        };
        let loaded = self.loaded().unwrap_or_else(|| LoadedSet::from_bytes(&[]));
        self.write(State { briefed: NONE, ..state }, loaded.as_bytes())?;
        Ok(Some(index.briefing()?).filter(|briefing| digest(briefing) != state.briefed))
    }

    /// Takes out of `index` what the host has not loaded in this conversation.
    pub fn restrict(&self, index: &mut Index) -> Result<(), Error> {
        let Some(state) = self.state else { return Ok(()) };
        if state.loaded == index.loaded_digest()? {
            return Ok(());
        }
        self.loaded().map_or(Ok(()), |loaded| index.restrict_to(&loaded))
    }

    fn loaded(&self) -> Option<LoadedSet> {
        let loaded = LoadedSet::from_bytes(fs::read(&self.path).ok()?.get(size_of::<Header>()..)?);
        (loaded.digest() == self.state?.loaded).then_some(loaded)
    }

    fn adopt(&mut self, index: &Index, briefed: u64) -> Result<(), Error> {
        let loaded = index.loaded()?;
        let state = State { loaded: loaded.digest(), old_view: Stamp::MISSING, briefed };
        self.write(state, loaded.as_bytes())
    }

    fn write(&mut self, state: State, loaded: &[u8]) -> Result<(), Error> {
        self.state = Some(state);
        let header: Header = [state.loaded, state.old_view.0, state.briefed].map(u64::to_le_bytes);
        state::overwrite(&self.path, &[header.as_flattened(), loaded].concat())
            .map_err(Error::writing(&self.path))
    }
}

fn digest(briefing: &Briefing) -> u64 {
    xxh3_64(&skillcue_index::encode(briefing)) | 1
}

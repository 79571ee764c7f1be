//! What the host had loaded when a conversation started.
//!
//! The file is three 8-byte numbers, which every prompt reads, and then a [`Roster`], which a prompt
//! reads only if the view's own differs. A torn file fails its digest and counts as absent.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::files::Stamp;
use crate::base::state;
use crate::host::Environment;
use crate::index::roster::Roster;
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
    /// The digest of the roster. [`NONE`] while the start's build is still under way.
    roster: u64,
    /// The view that served while that build ran.
    old_view: Stamp,
    /// The digest of the briefing that the old view gave. [`NONE`] once the right one is given.
    briefed: u64,
}

impl Start {
    /// What cannot be read is a conversation whose start was not seen.
    pub fn of(environment: &Environment, conversation: &str) -> Self {
        let path = state::start(environment, conversation);
        let mut header = Header::default();
        let read = File::open(&path).and_then(|mut it| it.read_exact(header.as_flattened_mut()));
        let [roster, old_view, briefed] = header.map(u64::from_le_bytes);
        Self {
            path,
            state: read.ok().map(|()| State { roster, old_view: Stamp(old_view), briefed }),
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
        self.write(State { roster: NONE, old_view, briefed: digest(given) }, &[])
    }

    /// Takes over another conversation's record, as the same host process goes on.
    pub fn copy(&mut self, other: &Self) -> Result<(), Error> {
        let bytes = fs::read(&other.path).map_err(Error::reading(&other.path))?;
        self.state = other.state;
        self.replace(&bytes).map_err(Error::writing(&self.path))
    }

    /// Completes a deferred record, if its build has finished.
    pub fn settle(&mut self, index: &Index) -> Result<(), Error> {
        match self.state {
            Some(State { roster: NONE, old_view, briefed }) if index.stamp() != old_view => {
                self.adopt(index, briefed)
            }
            _ => Ok(()),
        }
    }

    /// The briefing that a deferred start could not give, once.
    pub fn take_late_briefing(&mut self, index: &Index) -> Result<Option<Briefing>, Error> {
        let Some(state) = self.state.filter(|it| it.roster != NONE && it.briefed != NONE) else {
            return Ok(None);
        };
        let roster = self.roster().unwrap_or_else(|| Roster::from_bytes(&[]));
        self.write(State { briefed: NONE, ..state }, roster.as_bytes())?;
        Ok(Some(index.briefing()?).filter(|briefing| digest(briefing) != state.briefed))
    }

    /// Takes out of `index` what the host has not loaded in this conversation.
    pub fn restrict(&self, index: &mut Index) -> Result<(), Error> {
        let Some(state) = self.state else { return Ok(()) };
        if state.roster == index.roster_digest()? {
            return Ok(());
        }
        self.roster().map_or(Ok(()), |roster| index.admit_only(&roster))
    }

    fn roster(&self) -> Option<Roster> {
        let roster = Roster::from_bytes(fs::read(&self.path).ok()?.get(size_of::<Header>()..)?);
        (roster.digest() == self.state?.roster).then_some(roster)
    }

    fn adopt(&mut self, index: &Index, briefed: u64) -> Result<(), Error> {
        let roster = index.roster()?;
        let state = State { roster: roster.digest(), old_view: Stamp::MISSING, briefed };
        self.write(state, roster.as_bytes())
    }

    fn write(&mut self, state: State, roster: &[u8]) -> Result<(), Error> {
        self.state = Some(state);
        let header: Header = [state.roster, state.old_view.0, state.briefed].map(u64::to_le_bytes);
        self.replace(&[header.as_flattened(), roster].concat()).map_err(Error::writing(&self.path))
    }

    /// Emptying the file first would make some file systems flush it as it closes.
    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = state::create(&self.path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    }
}

fn digest(briefing: &Briefing) -> u64 {
    xxh3_64(&skillcue_index::encode(briefing)) | 1
}

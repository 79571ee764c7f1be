//! What a conversation has been told lately, so that it is not told again.
//!
//! The file is a row of 8-byte slots: seven bytes of a name's hash, then the number of prompts for
//! which the name stays held. Any bytes make a valid file, so it needs no lock and no rename.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::state;
use crate::host::Environment;

/// After this many prompts a suggestion is far enough up the conversation to be worth repeating.
const HOLD_PROMPTS: u8 = 10;
/// In place of a count: the skill is in the conversation, and stays held for as long as it is.
const LOADED: u8 = u8::MAX;
/// What [`HOLD_PROMPTS`] prompts can fill, and more skills than a context has room for.
const MAX_SLOTS: usize = 256;

type Slot = [u8; 8];
const COUNTDOWN: usize = 7;

/// The default has no file: it belongs to a fresh conversation, and leaves no trace.
#[derive(Default)]
pub struct Memory {
    path: Option<PathBuf>,
    file: Option<File>,
    slots: Vec<Slot>,
    changed: bool,
}

impl Memory {
    /// Opens the conversation's memory. What cannot be read is empty.
    pub fn of(environment: &Environment, conversation: &str) -> Self {
        let path = environment.state.conversation(conversation);
        let mut file = OpenOptions::new().read(true).write(true).open(&path).ok();
        let slots = file.as_mut().and_then(|file| read_slots(file).ok()).unwrap_or_default();
        Self { path: Some(path), file, slots, changed: false }
    }

    /// Like [`Self::of`], and counts one more prompt.
    pub fn at_next_prompt(environment: &Environment, conversation: &str) -> Self {
        let mut memory = Self::of(environment, conversation);
        for slot in memory.slots.iter_mut().filter(|slot| is_counting(slot)) {
            slot[COUNTDOWN] -= 1;
            memory.changed = true;
        }
        memory
    }

    pub fn forget(environment: &Environment, conversation: &str) -> io::Result<()> {
        match fs::remove_file(environment.state.conversation(conversation)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    /// Tools run side by side, so this only appends: no writer can undo another.
    pub fn note_loaded(
        environment: &Environment,
        conversation: &str,
        category: &str,
        name: &str,
    ) -> io::Result<()> {
        let path = environment.state.conversation(conversation);
        state::create(&path)?;
        let mut file = OpenOptions::new().read(true).append(true).open(path)?;
        let (slots, new) = (read_slots(&mut file)?, slot(category, name, LOADED));
        if slots.len() == MAX_SLOTS || slots.contains(&new) { Ok(()) } else { file.write_all(&new) }
    }

    /// Like [`Self::note_loaded`], for a memory that is open.
    pub fn hold_as_loaded(&mut self, category: &str, name: &str) {
        let new = slot(category, name, LOADED);
        if !self.slots.contains(&new) {
            self.slots.push(new);
            self.changed = true;
        }
    }

    pub fn is_loaded(
        environment: &Environment,
        conversation: &str,
        category: &str,
        name: &str,
    ) -> bool {
        let slots = File::open(environment.state.conversation(conversation))
            .and_then(|mut it| read_slots(&mut it));
        slots.is_ok_and(|slots| slots.contains(&slot(category, name, LOADED)))
    }

    pub fn has_loaded_any(&self) -> bool {
        self.slots.iter().any(|slot| slot[COUNTDOWN] == LOADED)
    }

    /// Whether `name` may be said now. If so, it is held from here on.
    pub fn admit(&mut self, category: &str, name: &str) -> bool {
        let new = slot(category, name, HOLD_PROMPTS);
        let holds = |slot: &Slot| slot[COUNTDOWN] > 0 && slot[..COUNTDOWN] == new[..COUNTDOWN];
        if self.slots.iter().any(holds) {
            return false;
        }
        match self.slots.iter_mut().find(|slot| slot[COUNTDOWN] == 0) {
            Some(free) => *free = new,
            None => self.slots.push(new),
        }
        self.changed = true;
        true
    }

    /// Whether `name` has been said lately, or is loaded.
    pub fn has(&self, category: &str, name: &str) -> bool {
        self.slots_of(category, name).any(|slot| slot[COUNTDOWN] > 0)
    }

    /// How many prompts ago `name` was said, if that was lately.
    pub fn prompts_since(&self, category: &str, name: &str) -> Option<u8> {
        let slot = self.slots_of(category, name).find(|slot| is_counting(slot))?;
        Some(HOLD_PROMPTS.saturating_sub(slot[COUNTDOWN]))
    }

    pub fn has_said_anything(&self) -> bool {
        self.slots.iter().any(is_counting)
    }

    fn slots_of(&self, category: &str, name: &str) -> impl Iterator<Item = &Slot> {
        let wanted = slot(category, name, 0);
        self.slots.iter().filter(move |slot| slot[..COUNTDOWN] == wanted[..COUNTDOWN])
    }

    pub fn save(self) -> io::Result<()> {
        let Some(path) = self.path.filter(|_| self.changed) else { return Ok(()) };
        let file = match self.file {
            Some(file) => file,
            None => state::create(&path)?,
        };
        overwrite(&file, self.slots.as_flattened())
    }
}

fn slot(category: &str, name: &str, countdown: u8) -> Slot {
    let hash = xxh3_64(category.as_bytes()).rotate_left(1) ^ xxh3_64(name.as_bytes());
    let mut slot = hash.to_le_bytes();
    slot[COUNTDOWN] = countdown;
    slot
}

fn is_counting(slot: &Slot) -> bool {
    (1..LOADED).contains(&slot[COUNTDOWN])
}

fn read_slots(file: &mut File) -> io::Result<Vec<Slot>> {
    let mut slots = [Slot::default(); MAX_SLOTS];
    let length = file.read(slots.as_flattened_mut())?;
    Ok(slots[..length / size_of::<Slot>()].to_vec())
}

#[cfg(unix)]
fn overwrite(file: &File, bytes: &[u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, 0)
}

#[cfg(not(unix))]
fn overwrite(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    io::Seek::rewind(&mut file)?;
    file.write_all(bytes)
}

//! A file was read: from now on the conversation has the skills that were waiting for it.

use std::path::Path;

use super::background;
use crate::base::glob::Located;
use crate::host::Environment;
use crate::index::{self, Index};
use crate::session::Memory;

/// Marks a skill whose gate is open, in a conversation's memory.
const CATEGORY: &str = "unlocked";

pub fn open(
    environment: &Environment,
    conversation: &str,
    file: &Path,
) -> Result<(), index::Error> {
    let file = Located::new(file, &environment.project, None);
    if environment.host.adapter().discover_skills(environment, &file.absolute) {
        background::refresh_briefly(environment);
    }
    for gate in Index::open(environment)?.gates()?.iter().filter(|it| it.is_opened_by(&file)) {
        // On a full disk the skill goes unnamed, as it did before the file was read.
        let _ = Memory::note_loaded(environment, conversation, CATEGORY, &gate.skill.name);
    }
    Ok(())
}

/// Brings into the ranking the skills whose gates this conversation has opened.
pub fn admit(index: &mut Index, memory: &Memory) -> Result<(), index::Error> {
    // In most conversations this spares a prompt the reading of the gates.
    if !memory.has_loaded_any() {
        return Ok(());
    }
    let mut gates = index.gates()?;
    gates.retain(|gate| memory.has(CATEGORY, &gate.skill.name));
    if gates.is_empty() { Ok(()) } else { index.admit(gates.iter().map(|gate| &gate.skill)) }
}

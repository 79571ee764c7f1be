//! The skills that a prompt loads by itself, as `$name` does on Codex. A cue for one would send the
//! model to read what it has just been given.

use crate::catalog::{Access, Element, Kind};
use crate::host::Host;
use crate::index::{Error, Index};

/// A name that no installed skill has, such as a shell's `$HOME`, loads nothing.
pub fn injected_skills(index: &Index, host: Host, prompt: &str) -> Result<Vec<Element>, Error> {
    let written = host.adapter().injected_names(prompt);
    if written.is_empty() {
        return Ok(Vec::new());
    }
    let mut elements = index.bare_elements()?;
    elements.retain(|it| {
        it.kind == Kind::Skill
            && matches!(it.access, Access::Model | Access::UserOnly(_))
            && written.contains(&it.name.as_str())
    });
    Ok(elements)
}

//! Which skill or agent a use is put down to, since a host accepts several names for one.

use std::path::Path;

use super::{Event, Tool};
use crate::base::name;
use crate::catalog::SKILL_FILE;
use crate::host::Use;
use crate::index::{Alias, Index};

/// A name that the index lacks, such as one of the host's own, is taken as it is.
pub fn identify(used: &Use, index: Option<&Index>) -> Option<(Event, Tool, String)> {
    let (event, tool, alias) = match used {
        Use::Skill(name) => (Event::Used, Tool::Skill, Alias::Skill(bare(name))),
        Use::Typed(name) => (Event::Typed, Tool::Skill, Alias::Skill(bare(name))),
        Use::Agent(name) => (Event::Used, Tool::Agent, Alias::Agent(name)),
        Use::Read(path) if !is_skill_file(path) => return None,
        Use::Read(path) => (Event::Used, Tool::Skill, Alias::File(Path::new(&**path))),
    };
    let name = match (index.and_then(|index| index.element_by_alias(alias).ok()?), alias) {
        (Some(element), _) => element.name,
        (None, Alias::Skill(name) | Alias::Agent(name)) if name::is_safe(name) => name.to_owned(),
        // Reading an installed skill's file is editing it, not using it.
        (None, _) => return None,
    };
    Some((event, tool, name))
}

fn is_skill_file(path: &str) -> bool {
    Path::new(path).file_name().is_some_and(|name| name.eq_ignore_ascii_case(SKILL_FILE))
}

fn bare(name: &str) -> &str {
    name.trim().trim_start_matches('/')
}

//! The name of a skill, command or agent, and the ways in which people shorten it.
//!
//! A name is one or more segments with colons between them: `review`, `git:commit` for a command in
//! a folder, or `kit:git:commit` for one that the plugin `kit` brings. The host accepts only the
//! whole name, but people and authors mostly write its end.

use super::inert;
use super::spelling::did_you_mean;

const SEPARATOR: char = ':';
/// A file name's limit on most file systems. Real names stay under 100.
const MAX_CHARS: usize = 255;

/// The last segment: `commit` of `kit:git:commit`.
pub fn short(name: &str) -> &str {
    ranker::text::split_name(name).1
}

/// The first of several segments, which for a plugin's element is the plugin.
pub fn prefix(name: &str) -> Option<&str> {
    name.split_once(SEPARATOR).map(|(prefix, _)| prefix)
}

/// All that follows the [`prefix`]: `git:commit` of `kit:git:commit`.
pub fn without_prefix(name: &str) -> &str {
    name.split_once(SEPARATOR).map_or(name, |(_, rest)| rest)
}

/// Whether `written` is the name or its last segments, in any letter case.
pub fn ends_with(name: &str, written: &str) -> bool {
    let mut segments = name.rsplit(SEPARATOR);
    written
        .rsplit(SEPARATOR)
        .all(|it| segments.next().is_some_and(|own| own.eq_ignore_ascii_case(it)))
}

/// What is compared of an agent's name: the host ignores its letter case and word separators.
pub fn agent_key(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// Whether the name can stand between backticks on one line, and reads as what it is. A name has to
/// be quoted exactly, so it cannot be cleaned up instead.
pub fn is_safe(name: &str) -> bool {
    !name.is_empty() && !name.contains(['`', '<', '>']) && inert::line(name, MAX_CHARS) == name
}

/// The one of `names` that a person means: the exact name, else the only one that ends so. The error
/// is a message that offers the likely names.
pub fn resolve<'a>(written: &str, names: &[&'a str]) -> Result<&'a str, String> {
    let written = written.strip_prefix('/').unwrap_or(written);
    if let Some(exact) = names.iter().find(|name| **name == written) {
        return Ok(exact);
    }
    let mut found: Vec<&str> = names.iter().copied().filter(|it| ends_with(it, written)).collect();
    found.sort_unstable();
    found.dedup();
    let written = inert::escaped(written);
    match found[..] {
        [only] => Ok(only),
        [] => {
            let guess = did_you_mean(&written, names.iter().copied());
            Err(format!("no skill, command or agent is named {written}{guess}"))
        }
        _ => Err(format!("{written} could be {}", found.join(" or "))),
    }
}

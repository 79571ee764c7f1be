//! Elements that are deprecated, or rest on something that is. The list is in `obsolete.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Member;
use crate::base::words::spaced;

static OBSOLETE: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("obsolete.toml")).expect("it is tested"));

/// An element that helps to leave something has to name it.
const LEAVING: [&str; 7] =
    ["migrat", "upgrad", "replac", "moderni", "convert", " instead ", " port "];

/// The reason, and whether it is sure. A mention in the body alone may well be a warning.
pub fn obsolescence(member: &Member) -> Option<(String, bool)> {
    let (name, description) = (spaced(member.name), spaced(&member.description));
    let is_retired = ["deprecated", "obsolete"].iter().any(|word| {
        description.starts_with(&format!(" {word} "))
            || description.contains(&format!(" {} is {word} ", member.kind))
            || name.ends_with(&format!(" {word} "))
    });
    if is_retired || member.is_marked_deprecated {
        return Some(("its author has deprecated it".into(), true));
    }
    let summary = name + &description;
    if LEAVING.iter().any(|word| summary.contains(word)) {
        return None;
    }
    let named_in = |text: &str| OBSOLETE.iter().find(|(phrase, _)| text.contains(&spaced(phrase)));
    if let Some((phrase, fate)) = named_in(&summary) {
        return Some((format!("it is about {phrase}, which is obsolete: {fate}"), true));
    }
    let (phrase, fate) = named_in(&spaced(&member.body()))?;
    Some((format!("its text mentions {phrase}, which is obsolete: {fate}"), false))
}

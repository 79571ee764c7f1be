//! Writing a listing out: the described entries as the host would, and then the other names.

use std::collections::BTreeMap;

use super::{Curated, Item};
use crate::base::name;

const BARE: &str = "Also available, by name only";
/// A plugin's prefix is a third of most names, so it stands once for all that share it.
const BRACES: &str = " (the exact names in plugin:{a, b} are plugin:a and plugin:b)";
const SEPARATOR: &str = ", ";
/// The most that the heading of the bare names takes.
pub const HEADING_CHARS: usize = BARE.len() + BRACES.len() + "\n:\n".len();

pub fn write(curated: &Curated) -> String {
    let mut lines = Vec::new();
    let mut bare: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for item in &curated.items {
        let entry = item.entry;
        match (&item.chosen, item.listable) {
            (_, None) => lines.push(entry.text.to_owned()),
            (Some(text), _) => lines.push(format!("- {}: {text}{}", entry.name, entry.suffix)),
            (None, _) => bare.entry(name::prefix(entry.name)).or_default().push(entry.name),
        }
    }
    if !bare.is_empty() {
        let has_braces = bare.iter().any(|(prefix, names)| prefix.is_some() && names.len() > 1);
        let gap = if lines.is_empty() { "" } else { "\n" };
        lines.push(format!("{gap}{BARE}{}:", if has_braces { BRACES } else { "" }));
        lines.extend(bare.into_iter().map(|(prefix, names)| group(prefix, &names)));
    }
    [curated.listing.head, &lines.join("\n"), curated.listing.tail].concat()
}

/// How many characters a description adds at most, against the item's bare name in its group.
pub fn cost(item: &Item, description: &str) -> usize {
    let prefix = name::prefix(item.entry.name).map_or(0, |prefix| prefix.chars().count() + 1);
    let frame = "- : \n".len() - SEPARATOR.len();
    prefix + frame + description.chars().count() + item.entry.suffix.chars().count()
}

fn group(prefix: Option<&str>, names: &[&str]) -> String {
    match prefix {
        Some(prefix) if names.len() > 1 => {
            let rest: Vec<_> = names.iter().map(|full| &full[prefix.len() + 1..]).collect();
            format!("- {prefix}:{{{}}}", rest.join(SEPARATOR))
        }
        _ => format!("- {}", names.join(SEPARATOR)),
    }
}

//! The fixed text that a regex cannot match without.

use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::fold;

/// A class of more characters than the alphabet has would be found in every prompt.
const MAX_CLASS_CHARACTERS: usize = 26;
/// A literal of this many bytes is rare enough that a longer one gains little.
const SELECTIVE_BYTES: usize = 8;
/// Nearly every prompt has any one letter, so such a group is not worth a search beside another.
const MIN_EXTRA_GROUP_BYTES: usize = 2;

/// Groups of folded texts, the rarest first. Every match contains one text of each group.
pub fn groups(regex: &Hir) -> Option<Vec<Vec<String>>> {
    let mut groups = vec![required(regex)?];
    if let HirKind::Concat(parts) = regex.kind() {
        for group in parts.iter().filter_map(required) {
            let is_telling = group.iter().all(|text| text.len() >= MIN_EXTRA_GROUP_BYTES);
            if is_telling && !groups.contains(&group) {
                groups.push(group);
            }
        }
    }
    Some(groups)
}

/// Folded texts of which every match contains at least one, or `None` if there are no such texts.
fn required(regex: &Hir) -> Option<Vec<String>> {
    let mut literals = match regex.kind() {
        HirKind::Empty | HirKind::Look(_) => return None,
        HirKind::Literal(_) => prefixes(regex)?,
        HirKind::Class(class) => prefixes(regex).or_else(|| ascii_members(class))?,
        HirKind::Capture(group) => required(&group.sub)?,
        HirKind::Repetition(repetition) if repetition.min == 0 => return None,
        HirKind::Repetition(repetition) => required(&repetition.sub)?,
        HirKind::Alternation(branches) => {
            branches.iter().map(required).collect::<Option<Vec<_>>>()?.concat()
        }
        HirKind::Concat(parts) => {
            let candidates = parts.iter().filter_map(required).chain(prefixes(regex));
            candidates.max_by_key(|literals| selectivity(literals))?
        }
    };
    literals.sort_unstable();
    literals.dedup();
    Some(literals)
}

fn selectivity(literals: &[String]) -> impl Ord + use<> {
    let shortest = literals.iter().map(String::len).min().unwrap_or(0);
    (shortest.min(SELECTIVE_BYTES), std::cmp::Reverse(literals.len()))
}

fn prefixes(regex: &Hir) -> Option<Vec<String>> {
    let extracted = Extractor::new().extract(regex);
    let mut literals = Vec::new();
    for literal in extracted.literals()? {
        // The extractor may cut a literal in the middle of a character.
        let whole = literal.as_bytes().utf8_chunks().next()?.valid();
        if whole.is_empty() {
            return None;
        }
        literals.push(fold(whole));
    }
    literals.sort_unstable();
    literals.dedup();
    Some(literals)
}

/// Lets `\d{5}` wait for a digit, at the price of not waking for the digits of other scripts.
fn ascii_members(class: &Class) -> Option<Vec<String>> {
    let Class::Unicode(class) = class else { return None };
    let characters = class.iter().flat_map(|range| range.start()..=range.end());
    let mut members: Vec<String> =
        characters.take_while(char::is_ascii).map(|c| c.to_ascii_lowercase().into()).collect();
    members.sort_unstable();
    members.dedup();
    if members.is_empty() {
        // A class wholly outside ASCII, such as `\p{Han}`, has no short list to wait for.
        return None;
    }
    (members.len() <= MAX_CLASS_CHARACTERS).then_some(members)
}

//! What does not go together in a profile. Candidates are flagged for it, a draft leaves out what
//! is sure, and `validate` warns.

mod obsolete;
mod overlap;

use std::path::Path;

use crate::base::files::read_text;
use crate::base::words::distinct;
use crate::catalog::{Facts, Kind, MAX_FILE_BYTES};
use crate::index::Item;
use crate::tech::Family;
use crate::tech::facets::Facets;
use crate::tech::stack::Stack;
use overlap::Terms;

/// A description that names more languages than this gives examples, and is bound to none.
const MAX_BINDING_LANGUAGES: usize = 2;

pub struct Member<'a> {
    pub kind: Kind,
    pub name: &'a str,
    description: String,
    facets: Facets,
    is_marked_deprecated: bool,
    markdown: Option<&'a Path>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    OffStack,
    Obsolete,
    Family,
    NearDuplicate,
    Overlap,
}

#[derive(Debug)]
pub struct Flag {
    pub concern: Concern,
    /// The place of the member that should give way, and of the one that it clashes with.
    pub member: usize,
    pub other: Option<usize>,
    /// A clause about the member.
    pub reason: String,
    /// Whether a draft may act on it without anyone's judgement.
    pub is_sure: bool,
}

/// Of two members that clash, the later is flagged, so they should come best first and skills
/// before other kinds.
pub fn review(members: &[Member], stack: &Stack) -> Vec<Flag> {
    let mut flags = Vec::new();
    for (at, member) in members.iter().enumerate() {
        let flag = |concern| {
            move |(reason, is_sure)| Flag { concern, member: at, other: None, reason, is_sure }
        };
        flags.extend(off_stack(member, stack).map(flag(Concern::OffStack)));
        flags.extend(obsolete::obsolescence(member).map(flag(Concern::Obsolete)));
    }
    for family in Family::all() {
        flags.extend(rivals(family, members, stack, &flags));
    }
    let terms: Vec<_> = members.iter().map(Terms::of).collect();
    for at in 0..members.len() {
        let mut earlier = (0..at).filter(|&other| !is_out(other, &flags));
        let found = earlier.find_map(|other| {
            let (concern, reason, is_sure) =
                overlap::overlap((&members[at], &terms[at]), (&members[other], &terms[other]))?;
            Some(Flag { concern, member: at, other: Some(other), reason, is_sure })
        });
        flags.extend(found);
    }
    flags
}

fn is_out(member: usize, flags: &[Flag]) -> bool {
    flags.iter().any(|flag| flag.member == member && flag.is_sure)
}

fn off_stack(member: &Member, stack: &Stack) -> Option<(String, bool)> {
    let facets = &member.facets;
    let shares_a_subject = facets.subjects.iter().any(|it| stack.has(&it.name));
    for family in Family::all() {
        if let Some(side) = family.side_of(facets).filter(|side| !stack.has(side))
            && let Some(used) = stack.names.iter().find(|name| family.has(name))
        {
            let (side, used) = (family.title(side), family.title(used));
            return Some((
                format!("it is for {side}, which conflicts with {used} in the project's stack"),
                true,
            ));
        }
    }
    let needs = facets.subjects.iter().flat_map(|it| it.languages()).map(String::as_str);
    let (needs, languages) = (distinct(needs), stack.languages());
    let is_bound =
        !needs.is_empty() && (facets.is_dedicated || needs.len() <= MAX_BINDING_LANGUAGES);
    let is_served = needs.iter().any(|need| stack.serves(need));
    (is_bound && !is_served && !shares_a_subject && !languages.is_empty()).then(|| {
        let (needs, languages) = (needs.join(" or "), languages.join(", "));
        (format!("it is for {needs}, and the project's stack is {languages}"), true)
    })
}

/// The first member that is still in decides the family.
fn rivals(family: &Family, members: &[Member], stack: &Stack, flags: &[Flag]) -> Vec<Flag> {
    let sides =
        members.iter().enumerate().filter_map(|(at, it)| Some((at, family.side_of(&it.facets)?)));
    let Some((first, chosen)) = sides.clone().find(|&(at, _)| !is_out(at, flags)) else {
        return Vec::new();
    };
    let why = if stack.has(chosen) { "which the project uses" } else { "which comes first" };
    let flag = |(at, side)| {
        let (side, chosen, name) = (family.title(side), family.title(chosen), members[first].name);
        let reason = format!(
            "it is for {side}, and only one of the {} belongs in a profile: {name} is for {chosen}, {why}",
            family.name
        );
        Flag { concern: Concern::Family, member: at, other: Some(first), reason, is_sure: true }
    };
    sides.filter(|&(_, side)| side != chosen).map(flag).collect()
}

impl<'a> Member<'a> {
    /// `kind` is the part that it plays in the profile.
    pub fn installed(kind: Kind, item: &'a Item) -> Self {
        let says = |key, value| {
            item.facts.metadata.get(key).is_some_and(|it: &String| it.eq_ignore_ascii_case(value))
        };
        let path = item.element.path.as_path();
        Self {
            kind,
            name: item.name(),
            description: item.facts.full_description(),
            facets: item.facets().clone(),
            is_marked_deprecated: says("deprecated", "true") || says("status", "deprecated"),
            markdown: path.extension().is_some_and(|it| it == "md").then_some(path),
        }
    }

    pub fn by_name_alone(kind: Kind, name: &'a str) -> Self {
        let facets = Facets::of(kind, name, &Facts::default());
        Self {
            kind,
            name,
            description: String::new(),
            facets,
            is_marked_deprecated: false,
            markdown: None,
        }
    }

    fn body(&self) -> String {
        self.markdown.and_then(|path| read_text(path, MAX_FILE_BYTES).ok()).unwrap_or_default()
    }
}

impl Concern {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::OffStack => "off-stack",
            Self::Obsolete => "obsolete",
            Self::Family => "exclusive-family",
            Self::NearDuplicate => "near-duplicate",
            Self::Overlap => "overlap",
        }
    }
}

//! Elements that a prompt calls by name.

use super::model::lexicon::Traits;
use super::query::Query;
use super::query::focus::Stretch;
use super::shelf::{Shelf, Spot};
use skillcue_index::Error;

/// Sets a name apart from the terms in the same dictionary.
const KEY_MARK: char = '@';
const KIND_WORDS: [&str; 5] = ["skill", "agent", "subagent", "command", "plugin"];
const CALLS: [&str; 6] = ["use", "using", "run", "load", "invoke", "apply"];
/// Among the 3,000 commonest English words.
const EVERYDAY_BOOKISHNESS: f32 = 8.0;
/// More than one public skill in 150 holds a word this common, so it is a subject, not a name.
const COINED_RARITY: f32 = 5.0;
/// Bounds the lookups on a pasted list.
const MAX_LOOKUPS: usize = 12;
const MAX_NAME_BYTES: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// A coined word that is also the whole name, such as "vitest". It comes first.
    Coined,
    /// Written as only a name is: "docker-devops", "/review", "the review skill". It is shown.
    Explicit,
}

/// What stands between two spaces.
#[derive(Clone, Copy, Default)]
struct Chunk<'a> {
    text: &'a str,
    /// Without the punctuation around it.
    bare: &'a str,
    is_kind: bool,
}

/// The dictionary keys of an invocable name: whole, and without its plugin or folders.
pub fn keys(name: &str) -> impl Iterator<Item = String> {
    let bare = name.rsplit_once(':').map(|(_, bare)| bare);
    [name].into_iter().chain(bare).filter(|name| !name.is_empty()).map(key)
}

fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len() + 1);
    key.push(KEY_MARK);
    key.push_str(name);
    key.make_ascii_lowercase();
    key
}

/// The competing elements that the user names. Of several under one name, all but the first are
/// no more than [`Mention::Coined`], so that one name shows one element.
pub fn mentioned(
    stretches: &[Stretch],
    query: &Query,
    shelves: &[Shelf],
    buffer: &mut Vec<u8>,
) -> Result<Vec<(Spot, Mention)>, Error> {
    let is_break = |c: char| {
        c.is_whitespace()
            || (!c.is_ascii() && (crate::text::is_unspaced(c) || !c.is_alphanumeric()))
    };
    let typed = stretches.iter().filter(|stretch| stretch.is_typed());
    let mut chunks = typed
        .flat_map(|stretch| stretch.text.split(is_break))
        .filter(|chunk| !chunk.is_empty())
        .map(Chunk::new)
        .peekable();
    let (mut found, mut lookups, mut before) = (Vec::new(), 0, Chunk::default());
    while let Some(chunk) = chunks.next() {
        let after = chunks.peek().copied().unwrap_or_default();
        let mention = mention(before, chunk, after, query);
        before = chunk;
        let Some(mut mention) = mention else { continue };
        let key = key(chunk.bare);
        for (shelf, at) in shelves.iter().zip(0..) {
            let Some(term) = shelf.corpus.term(&key) else { continue };
            shelf.corpus.postings(term, buffer)?.for_each(|posting| {
                let spot = Spot { shelf: at, doc: posting.doc() };
                if shelf.standing_of(spot.doc).competes()
                    && found.iter().all(|&(known, _)| known != spot)
                {
                    found.push((spot, std::mem::replace(&mut mention, Mention::Coined)));
                }
            });
        }
        lookups += 1;
        if lookups == MAX_LOOKUPS {
            break;
        }
    }
    Ok(found)
}

/// How `chunk` would count if it turned out to be a name.
fn mention(before: Chunk, chunk: Chunk, after: Chunk, query: &Query) -> Option<Mention> {
    let Chunk { text, bare: name, .. } = chunk;
    if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains('/') || query.refuses(name) {
        return None;
    }
    let is_quoted = text.starts_with(['`', '"', '\'']);
    let is_labelled = after.is_kind && !text.ends_with(['.', ',', ';'])
        || before.is_kind && (is_quoted || before.text.ends_with(':'));
    let is_called = is_quoted || CALLS.iter().any(|verb| before.text.eq_ignore_ascii_case(verb));
    let is_compound = name.contains(['-', '_', ':']) && (is_called || !is_everyday(name, query));
    if is_labelled || is_compound || text.trim_start_matches(['`', '(']).starts_with('/') {
        return Some(Mention::Explicit);
    }
    let is_coined =
        |traits: Traits| traits.bookishness >= Traits::JARGON && traits.rarity >= COINED_RARITY;
    query
        .terms
        .iter()
        .find(|term| term.word == name)
        .filter(|term| is_coined(term.traits))
        .map(|_| Mention::Coined)
}

/// Two plain words with a hyphen, such as "follow-up", may be no more than that.
fn is_everyday(name: &str, query: &Query) -> bool {
    let is_plain = |part: &str| {
        let mut terms = query.terms.iter().filter(|term| term.word == part);
        terms.all(|term| term.traits.bookishness < EVERYDAY_BOOKISHNESS)
    };
    name.split_once('-')
        .is_some_and(|(first, second)| !second.contains('-') && is_plain(first) && is_plain(second))
}

impl<'a> Chunk<'a> {
    fn new(text: &'a str) -> Self {
        let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
        Self { text, bare, is_kind: KIND_WORDS.iter().any(|kind| bare.eq_ignore_ascii_case(kind)) }
    }
}

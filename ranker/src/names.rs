//! Elements that a prompt calls by name.

use skillcue_index::Error;
use smallvec::{SmallVec, smallvec};

use super::query::Query;
use super::query::focus::Stretch;
use super::segment::{DocAddress, Segment};
use crate::text::{self, is_any};

/// Sets a name apart from the terms in the same dictionary.
const KEY_MARK: char = '@';
/// Sets initials apart from names, since they count only where the prompt asks for something.
const INITIALS_MARK: char = '^';
const KIND_WORDS: [&str; 5] = ["skill", "agent", "subagent", "command", "plugin"];
const CALLS: [&str; 8] = ["use", "using", "run", "load", "invoke", "apply", "follow", "try"];
/// Fewer initials than this spell some word by chance.
const MIN_INITIALS: usize = 3;
/// Bounds the lookups on a pasted list.
const MAX_LOOKUPS: usize = 12;
const MAX_NAME_BYTES: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// Asked for by what may be its initials. That counts as a call if the subject fits too.
    Initials,
    /// A coined word that is also the whole name, such as "vitest". It is a hint.
    Coined,
    /// Written as only a name is: "docker-devops", "the vitest skill".
    Written,
    /// Asked for: "use tdd", "run the review skill", "/review".
    Called,
}

/// What stands between two spaces.
#[derive(Clone, Copy, Default)]
struct Chunk<'a> {
    text: &'a str,
    /// Without the punctuation around it.
    bare: &'a str,
}

/// The dictionary keys of an invocable name: whole, without its plugin or folders, and as initials.
pub fn keys(name: &str) -> impl Iterator<Item = String> {
    let (plugin, short) = text::split_name(name);
    let initials: String = short.split(['-', '_']).filter_map(|it| it.chars().next()).collect();
    let names = [name].into_iter().chain((!plugin.is_empty()).then_some(short));
    let names = names.filter(|name| !name.is_empty()).map(|name| key(KEY_MARK, name));
    names.chain((initials.len() >= MIN_INITIALS).then(|| key(INITIALS_MARK, &initials)))
}

fn key(mark: char, name: &str) -> String {
    let mut key = String::with_capacity(name.len() + 1);
    key.push(mark);
    key.push_str(name);
    key.make_ascii_lowercase();
    key
}

/// The competing elements that the user names. Of several under one name, all but the first are
/// no more than [`Mention::Coined`], so that one name shows one element.
pub fn mentioned(
    stretches: &[Stretch],
    query: &Query,
    segments: &[Segment],
    buffer: &mut Vec<u8>,
) -> Result<Vec<(DocAddress, Mention)>, Error> {
    let is_break = |c: char| {
        c.is_whitespace() || (!c.is_ascii() && (text::is_unspaced(c) || !c.is_alphanumeric()))
    };
    let typed = stretches.iter().filter(|stretch| stretch.is_typed());
    let chunks = typed.flat_map(|stretch| stretch.text.split(is_break));
    let chunks: Vec<_> = chunks.filter(|chunk| !chunk.is_empty()).map(Chunk::new).collect();
    let spellings = (0..chunks.len()).flat_map(|at| spellings(&chunks[..at], &chunks[at..], query));

    let mut found: Vec<(DocAddress, Mention)> = Vec::new();
    for (key, mut mention) in spellings.take(MAX_LOOKUPS) {
        for (segment, at) in segments.iter().zip(0..) {
            let Some(term) = segment.corpus.term(&key) else { continue };
            segment.corpus.postings(term, buffer)?.for_each(|posting| {
                let address = DocAddress { segment: at, doc: posting.doc() };
                if segment.eligibility_of(address.doc).competes()
                    && found.iter().all(|&(known, _)| known != address)
                {
                    found.push((address, mention));
                    mention = mention.min(Mention::Coined);
                }
            });
        }
    }
    Ok(found)
}

/// The keys that the first chunk of `rest` may stand for, and how each would count.
fn spellings(before: &[Chunk], rest: &[Chunk], query: &Query) -> SmallVec<[(String, Mention); 2]> {
    let Chunk { text, bare: name } = rest[0];
    if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains('/') || query.refuses(name) {
        return SmallVec::new();
    }
    let back =
        |steps: usize| before.len().checked_sub(steps).map(|at| before[at]).unwrap_or_default();
    let follows_call = is_any(back(1).text, &CALLS)
        || is_any(back(1).text, &["the", "my", "our", "your"]) && is_any(back(2).text, &CALLS);
    let is_quoted = text.starts_with(['`', '"', '\'']);
    let is_labelled = rest.get(1).is_some_and(Chunk::is_kind) && rest[0].runs_on()
        || back(1).is_kind() && (is_quoted || back(1).text.ends_with(':'));
    let is_compound = name.contains(['-', '_', ':']);
    let is_plain = is_everyday(name, query);
    let as_name = |mention| (key(KEY_MARK, name), mention);

    if text.trim_start_matches(['`', '(']).starts_with('/')
        || follows_call && (is_labelled || is_compound || is_quoted)
    {
        return smallvec![as_name(Mention::Called)];
    }
    let mut spellings = SmallVec::new();
    if follows_call {
        spellings.extend(spaced_names(rest).map(|name| (key(KEY_MARK, &name), Mention::Called)));
    }
    let is_coined = query.terms.iter().any(|term| term.word == name && term.traits.is_coined());
    // "a new command" describes one, where "the new command" might name one.
    let is_described = is_any(back(1).text, &["a", "an", "another", "this", "that"]);
    if follows_call && !is_plain {
        spellings.push(as_name(Mention::Called));
        spellings.push((key(INITIALS_MARK, name), Mention::Initials));
    } else if (is_compound || is_labelled)
        && (is_quoted || !is_plain)
        && !(is_labelled && is_described)
    {
        spellings.push(as_name(Mention::Written));
    } else if is_coined || is_labelled && !is_described {
        spellings.push(as_name(Mention::Coined));
    }
    spellings
}

/// The first three words and the first two, joined as a name is: "use systematic debugging".
fn spaced_names(rest: &[Chunk]) -> impl Iterator<Item = String> {
    [3, 2].into_iter().filter_map(|count| {
        let words = rest.get(..count)?;
        let is_one_phrase = words[..count - 1].iter().all(Chunk::runs_on);
        is_one_phrase.then(|| words.iter().map(|it| it.bare).collect::<Vec<_>>().join("-"))
    })
}

/// A plain word, or two with a hyphen such as "follow-up", may be no more than that.
fn is_everyday(name: &str, query: &Query) -> bool {
    let is_plain = |part: &str| {
        query.terms.iter().filter(|term| term.word == part).all(|term| term.traits.is_everyday())
    };
    !name.contains(['_', ':']) && name.matches('-').count() <= 1 && name.split('-').all(is_plain)
}

impl<'a> Chunk<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, bare: text.trim_matches(|c: char| !c.is_alphanumeric()) }
    }

    fn is_kind(&self) -> bool {
        is_any(self.bare, &KIND_WORDS)
    }

    /// Whether the next chunk belongs to the same phrase.
    fn runs_on(&self) -> bool {
        !self.text.ends_with(['.', ',', ';'])
    }
}

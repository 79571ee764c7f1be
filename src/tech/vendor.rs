//! Whether an element is for one vendor's product, and whether a prompt or a project points to it.
//!
//! A skill for a hosting service's cron jobs matches every prompt about cron jobs, and is right for
//! few of them. There is no list of vendors. A word is taken for one if the element is named after
//! it, the description writes it as a proper noun, and it is neither everyday English, nor common in
//! public skills, nor a technology that the ranker knows. A doubt leaves the element as it was.

use std::fs;
use std::path::Path;

use ranker::model::lexicon::Traits;
use ranker::text::{self, Word};
use serde::{Deserialize, Serialize};

use super::{Family, Technology, mentions, stack};
use crate::base::name;
use crate::base::words::{self, distinct, term_set};

/// A word among the 5,000 commonest in English is capitalised as a title, not as a name.
const MIN_VENDOR_WORD_RANK: f32 = 8.5;
/// A name that one public skill in twelve holds is part of everyone's work.
const MIN_VENDOR_RARITY: f32 = 2.5;
/// One public skill in 55 holds a word this rare. Written as a name, it is a product's.
const PRODUCT_RARITY: f32 = 4.0;
/// Shorter words begin too many others.
const MIN_WORD_BYTES: usize = 3;
const MAX_PRODUCTS: usize = 12;
/// The one family of the table whose members are vendors.
const HOSTING: &str = "hosting platforms";
/// Around one of these a vendor is the author of a way to work, which anyone can follow.
const CREDITS_BEFORE: [&str; 5] = ["by", "following", "follows", "from", "per"];
const CREDITS_AFTER: [&str; 5] = ["conventions", "engineering", "guidelines", "standards", "style"];
/// A folder of more entries holds data, not a project's files.
const MAX_ENTRIES: usize = 5_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vendor {
    /// As the description writes it.
    pub name: String,
    /// In lower case: its name, and those of the products and files that the description names.
    signs: Vec<String>,
    /// The element's name without its plugin's.
    element: String,
    /// A plugin's name is a vendor's for certain. The first word of a name may as well be a library
    /// that a prompt describes without naming it, so such an element is held back only from a prompt
    /// that has all these terms, which are the rest of its name.
    task: Vec<String>,
}

impl Vendor {
    pub fn of(full_name: &str, description: &str) -> Option<Self> {
        let element = name::short(full_name).to_lowercase();
        let plugin = name::prefix(full_name).unwrap_or_default().to_lowercase();
        let words: Vec<Word> = text::words(description).collect();
        let first_word = |name| text::words(name).next().map(|word| word.text);

        for (word, is_plugin) in [(first_word(&plugin), true), (first_word(&element), false)] {
            let Some(word) = word else { continue };
            let Some(name) = as_proper_noun(word, &words, is_plugin) else { continue };
            let rest = text::words(&element).map(|it| it.text).filter(|it| *it != word);
            let rest: Vec<&str> = rest.filter(|it| *it != "skill").collect();
            let task = term_set(&rest.join(" "));
            // With a technology in its name, the element is for that, whoever wrote it.
            if task.is_empty() || !can_be_vendor(word) || !mentions(&rest.join(" ")).is_empty() {
                continue;
            }
            let products = products(&words).filter(|it| !rest.contains(&it.as_str()));
            let signs = distinct([word.to_owned()].into_iter().chain(products.take(MAX_PRODUCTS)));
            let task = if is_plugin { Vec::new() } else { task.into_iter().collect() };
            return Some(Self { name: name.to_owned(), signs, element: element.clone(), task });
        }
        None
    }

    /// Whether the prompt asks for the element's task with nothing that points to the vendor.
    pub fn is_missing_from(&self, prompt: &str) -> bool {
        let prompt = prompt.to_lowercase();
        if self.is_among(text::words(&prompt).map(|word| word.text)) || self.is_called_in(&prompt) {
            return false;
        }
        self.task.is_empty() || {
            let terms = term_set(&prompt);
            self.task.iter().all(|term| terms.contains(term))
        }
    }

    /// `words` are in lower case. Their start is enough, as in a plural or the name of a tool.
    pub fn is_among<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> bool {
        words.any(|word| self.signs.iter().any(|sign| word.starts_with(sign)))
    }

    fn is_called_in(&self, prompt: &str) -> bool {
        prompt.match_indices(&self.element).any(|(at, name)| {
            let after = prompt[at + name.len()..].trim_start_matches(['`', '"', '\'', ' ']);
            name.contains(['-', '_'])
                || prompt[..at].ends_with(" /")
                || ["skill", "command", "agent"].iter().any(|kind| after.starts_with(kind))
        })
    }
}

/// The words of a project that could name a vendor, in lower case: those of its folder's name, of its
/// dependencies, and of the files and folders at its top and at that of each member.
pub fn project_words(project: &Path, stack: &[String]) -> Vec<String> {
    let detected = stack::detect(project, &mut Vec::new());
    let mut names = [stack, &detected.dependencies(project)].concat();
    names.extend(project.file_name().map(|name| name.to_string_lossy().into_owned()));
    for folder in detected.members.iter().map(|member| member.path.as_str()).chain([""]) {
        let entries = fs::read_dir(project.join(folder)).into_iter().flatten().flatten();
        names.extend(entries.take(MAX_ENTRIES).filter_map(|it| it.file_name().into_string().ok()));
    }
    let words = names.iter().flat_map(|name| text::words(name));
    let mut words: Vec<String> = words.map(|word| word.text.to_lowercase()).collect();
    words.sort_unstable();
    words.dedup();
    words
}

fn can_be_vendor(word: &str) -> bool {
    let is_hosting = |it: &Technology| Family::of(&it.name).is_some_and(|it| it.name == HOSTING);
    word.len() >= MIN_WORD_BYTES
        && traits(word).is_some_and(|it| {
            it.word_rank >= MIN_VENDOR_WORD_RANK && it.rarity >= MIN_VENDOR_RARITY
        })
        && Technology::named(word).is_none_or(is_hosting)
}

/// The word as the description writes it, if that is more often as a name than as a plain word.
///
/// A capital at the start of a sentence proves nothing, unless the word is the plugin's name.
fn as_proper_noun<'a>(lower: &str, words: &[Word<'a>], is_plugin: bool) -> Option<&'a str> {
    let (mut as_name, mut as_word) = (Vec::new(), 0);
    for (at, word) in words.iter().enumerate() {
        if !word.text.eq_ignore_ascii_case(lower) {
            continue;
        }
        let (before, after) = (at.checked_sub(1).map(|at| words[at]), words.get(at + 1));
        if before.is_some_and(|it| CREDITS_BEFORE.contains(&it.text))
            || after.is_some_and(|it| CREDITS_AFTER.contains(&it.text.to_lowercase().as_str()))
        {
            continue;
        }
        if word.text == lower {
            as_word += usize::from(word.gap == " " && !is_file_name(words, at));
        } else if is_written_as_name(words, at) || is_plugin && has_mixed_case(word.text) {
            as_name.push(word.text);
        }
    }
    as_name.first().copied().filter(|_| as_name.len() > as_word)
}

/// The rare words that the description writes as the names of products or files.
fn products(words: &[Word]) -> impl Iterator<Item = String> {
    let is_rare = |it: Traits| it.word_rank >= Traits::JARGON && it.rarity >= PRODUCT_RARITY;
    let named =
        (0..words.len()).filter(|&at| is_written_as_name(words, at) || is_file_name(words, at));
    let named = named.map(|at| words[at].text.to_lowercase());
    named.filter(move |word| word.len() >= MIN_WORD_BYTES && traits(word).is_some_and(is_rare))
}

fn is_written_as_name(words: &[Word], at: usize) -> bool {
    let Word { text, gap } = words[at];
    let starts_sentence = at == 0 || gap.contains(['.', '!', '?', ':']);
    has_mixed_case(text) && (!starts_sentence || text.chars().skip(1).any(char::is_uppercase))
}

/// Capitals alone make an abbreviation, such as a file format's.
fn has_mixed_case(word: &str) -> bool {
    word.contains(char::is_uppercase) && word.contains(char::is_lowercase)
}

fn is_file_name(words: &[Word], at: usize) -> bool {
    words.get(at + 1).is_some_and(|next| next.gap == ".")
}

/// A stop word has none.
fn traits(word: &str) -> Option<Traits> {
    term_set(word).first().map(|term| words::traits(term))
}

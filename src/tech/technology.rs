//! The table of technologies, and which of them a text names.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use ranker::text::{self, Word};
use serde::Deserialize;

use crate::base::wildcard;

/// As in "ruby on rails".
const MAX_PHRASE_WORDS: usize = 3;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::load);

/// `technologies.toml` says what the fields mean.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Technology {
    pub name: String,
    #[serde(skip)]
    pub is_language: bool,
    pub runs_on: Vec<String>,
    pub brings: Vec<String>,
    pub runtime: Option<String>,
    pub files: Wildcards,
    pub(super) packages: Wildcards,
    pub(super) shared_files: Wildcards,
    pub(super) manifests: Wildcards,
    pub(super) sources: Vec<String>,
    pub(super) last_resort: Wildcards,
    pub(super) replaces: Option<String>,
    pub(super) skip: Wildcards,
    kin: Option<String>,
    also: Vec<String>,
    proper: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Wildcards(pub Vec<String>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    pub languages: Vec<Technology>,
    pub frameworks: Vec<Technology>,
    tools: Vec<Technology>,
    pub families: BTreeMap<String, Vec<String>>,
    pub skip: Wildcards,
    ordinary: Vec<String>,
}

/// Each phrase, with its technology. An ordinary phrase has none.
static SPELLINGS: LazyLock<HashMap<String, Option<&Technology>>> = LazyLock::new(|| {
    let mut spellings = HashMap::new();
    for technology in Technology::all() {
        let all = technology.also.iter().chain([&technology.name]);
        spellings.extend(all.map(|spelling| (phrase(text::words(spelling)), Some(technology))));
    }
    spellings.extend(TABLE.ordinary.iter().map(|phrase| (phrase.clone(), None)));
    spellings
});

pub struct Mention {
    pub technology: &'static Technology,
    /// The place of its first word among the text's words.
    pub at: usize,
    /// It is written as an ordinary word would be: "go", not "Go" or "golang".
    pub is_doubtful: bool,
}

impl Technology {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.languages.iter().chain(&TABLE.frameworks).chain(&TABLE.tools)
    }

    /// For a word that is meant as a technology, in any spelling and letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let by_spelling = SPELLINGS.get(&phrase(text::words(name))).copied().flatten();
        let is_its = |it: &&Self| it.name == name || it.packages.0.iter().any(|own| own == name);
        by_spelling.or_else(|| Self::all().find(is_its))
    }

    /// A project needs one of these to use it, the usual one first. A tool for any stack has none.
    pub fn languages(&self) -> &[String] {
        if self.is_language { std::slice::from_ref(&self.name) } else { &self.runs_on }
    }

    /// Whether it adds to its kin, as TypeScript does to JavaScript.
    pub fn is_dialect(&self) -> bool {
        self.kin.is_some()
    }

    /// The usual name for what a user typed. An unknown one is only put in lower case.
    pub fn usual_name(name: &str) -> String {
        Self::named(name).map_or_else(|| name.trim().to_lowercase(), |it| it.name.clone())
    }
}

impl Wildcards {
    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| wildcard::matches(pattern, name))
    }

    pub fn find<'a>(&self, names: &'a [String]) -> Option<&'a String> {
        names.iter().find(|name| self.matches(name))
    }
}

impl Table {
    fn load() -> Self {
        let mut table: Self =
            toml::from_str(include_str!("technologies.toml")).expect("it is tested");
        table.languages.iter_mut().for_each(|language| language.is_language = true);
        table
    }
}

/// Whether a project in the first language can use what is made for the second.
pub fn serves(own: &str, wanted: &str) -> bool {
    let is_kin =
        |a, b| TABLE.languages.iter().any(|it| it.name == a && it.kin.as_deref() == Some(b));
    own == wanted || is_kin(own, wanted) || is_kin(wanted, own)
}

/// In the text's order. The longest phrase wins, so "React Native" is not React.
pub fn mentions(text: &str) -> Vec<Mention> {
    let words: Vec<Word> = text::words(text).collect();
    let mut found = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let is_joined = |word: &&Word| matches!(word.gap, " " | "-" | "_" | "/");
        let reach =
            1 + words[at + 1..].iter().take(MAX_PHRASE_WORDS - 1).take_while(is_joined).count();
        let longest = (1..=reach).rev().find_map(|length| {
            let phrase = phrase(words[at..at + length].iter().copied());
            SPELLINGS.get(&phrase).map(|meaning| (length, phrase, *meaning))
        });
        let Some((length, phrase, meaning)) = longest else {
            at += 1;
            continue;
        };
        found.extend(meaning.map(|technology| {
            let is_doubtful =
                technology.proper.contains(&phrase) && !is_capitalised(words[at].text);
            Mention { technology, at, is_doubtful }
        }));
        at += length;
    }
    found
}

/// "Solid" is, while "SOLID" and the "C" of "plan C" are not.
fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
}

fn phrase<'a>(words: impl Iterator<Item = Word<'a>>) -> String {
    words.map(|word| word.text).collect::<Vec<_>>().join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use ranker::languages::Languages;

    use super::*;
    use crate::base::words::term_set;

    #[test]
    fn ordinary_words_are_not_technologies() {
        let cases: [(&str, &[&str]); 6] = [
            ("React Native and Next.js apps", &["react-native", "nextjs"]),
            ("Go through the SOLID rules, then go on", &[]),
            ("Services in Go, C++ or C#", &["go", "cpp", "csharp"]),
            ("react to each node of a swift spring", &[]),
            ("React, native modules", &["react"]),
            ("Bootstrap a project with golang", &["go"]),
        ];
        for (text, expected) in cases {
            let sure = mentions(text).into_iter().filter(|it| !it.is_doubtful);
            assert_eq!(sure.map(|it| &it.technology.name).collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn technologies_refer_to_known_names() {
        for it in Technology::all() {
            let related = it.runs_on.iter().chain(&it.brings).chain(&it.runtime).chain(&it.kin);
            for name in related.chain([&it.name]) {
                assert_eq!(Technology::named(name).map(|found| &found.name), Some(name));
            }
        }
    }

    /// The ranker's learnt tables are keyed on its own terms, so it keeps a short list of its own.
    #[test]
    fn the_ranker_reads_no_spelling_as_another_language() {
        let read = |spelling: &str| {
            let mut languages = Languages::default();
            term_set(spelling).iter().for_each(|term| languages |= Languages::of(term));
            languages
        };
        assert!(read("golang").excludes(read("pytest")));
        for it in Technology::all() {
            let language = read(it.runs_on.first().unwrap_or(&it.name));
            for spelling in it.also.iter().chain([&it.name]) {
                assert!(!read(spelling).excludes(language), "{spelling}");
            }
        }
    }
}

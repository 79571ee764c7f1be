//! Which technologies a text names. The names are in `technologies.toml`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use ranker::text::{self, Word};
use serde::Deserialize;

/// As in "ruby on rails".
const MAX_PHRASE_WORDS: usize = 3;

static KNOWN: LazyLock<Known> = LazyLock::new(Known::load);

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Technology {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub is_language: bool,
    pub runs_on: Vec<String>,
    pub brings: Vec<String>,
    pub files: Vec<String>,
    packages: Vec<String>,
    also: Vec<String>,
    proper: Vec<String>,
}

pub struct Mention {
    pub technology: &'static Technology,
    /// The place of its first word among the text's words.
    pub at: usize,
    /// It is written as an ordinary word would be: "go", not "Go" or "golang".
    pub is_doubtful: bool,
}

impl Technology {
    pub fn all() -> &'static [Self] {
        &KNOWN.technologies
    }

    /// For a word that is meant as a technology, in any spelling and letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let by_spelling = KNOWN.spellings.get(&phrase(text::words(name))).copied().flatten();
        let by_package = || Self::all().iter().find(|it| it.packages.iter().any(|p| p == name));
        by_spelling.map(|at| &KNOWN.technologies[at]).or_else(by_package)
    }

    /// The usual name for what a user typed. An unknown one is only put in lower case.
    pub fn usual_name(name: &str) -> String {
        Self::named(name).map_or_else(|| name.trim().to_lowercase(), |it| it.name.clone())
    }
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
            KNOWN.spellings.get(&phrase).map(|meaning| (length, phrase, *meaning))
        });
        let Some((length, phrase, meaning)) = longest else {
            at += 1;
            continue;
        };
        found.extend(meaning.map(|known| {
            let technology = &KNOWN.technologies[known];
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

struct Known {
    technologies: Vec<Technology>,
    /// Each phrase, with its technology's place. An ordinary phrase has none.
    spellings: HashMap<String, Option<usize>>,
}

impl Known {
    fn load() -> Self {
        #[derive(Deserialize)]
        struct File {
            ordinary: Vec<String>,
            languages: BTreeMap<String, Technology>,
            frameworks: BTreeMap<String, Technology>,
        }
        let file: File = toml::from_str(include_str!("technologies.toml")).expect("it is tested");
        let named = |is_language| move |(name, rest)| Technology { name, is_language, ..rest };
        let technologies: Vec<_> = (file.languages.into_iter().map(named(true)))
            .chain(file.frameworks.into_iter().map(named(false)))
            .collect();
        let mut spellings: HashMap<_, _> = file.ordinary.into_iter().map(|it| (it, None)).collect();
        for (at, technology) in technologies.iter().enumerate() {
            let all = technology.also.iter().chain([&technology.name]);
            spellings.extend(all.map(|spelling| (phrase(text::words(spelling)), Some(at))));
        }
        Self { technologies, spellings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            for name in it.runs_on.iter().chain(&it.brings).chain([&it.name]) {
                assert_eq!(Technology::named(name).map(|found| &found.name), Some(name));
            }
        }
    }
}

//! The crate's build script. It compiles the glossary's text files into static tables, so that
//! nothing is built at run time.

#[allow(dead_code, reason = "only the reader of the tables needs some of it")]
#[path = "../src/text/gloss/keys.rs"]
mod keys;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use keys::{
    ENGLISH_MARKER, FUNCTION_WORD, LENGTH_SHIFT, Language, MARKER_SLOTS, OFFSET_SHIFT, STEM,
    STRONG_MARKER, folded, marker_hash, simplified, stem, stems,
};

/// The columns that follow the English one.
const COLUMNS: [Language; 8] = [
    Language::Chinese,
    Language::Japanese,
    Language::Korean,
    Language::Spanish,
    Language::Portuguese,
    Language::French,
    Language::German,
    Language::Russian,
];
const WEAK_MARKER: u32 = 1;
/// Shorter words also occur in English as names and abbreviations.
const MIN_STRONG_LETTERS: usize = 4;
/// English function words that none of the other languages has.
const ENGLISH_MARKERS: &str = "the and of to with is it this that for you not from are be when \
    what how why can should please my we if or at by but have has does";

#[derive(Default)]
struct Glossary {
    words: BTreeMap<Vec<u8>, u64>,
    stems: BTreeMap<Vec<u8>, u64>,
    meanings: String,
    markers: BTreeMap<String, u32>,
    traditional: Vec<(char, char)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    FunctionWord,
    /// A concept so common that its words show a text to be foreign.
    Everyday,
    Subject,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=glossary");
    let mut glossary = Glossary::default();
    for pair in rows(include_str!("traditional.txt")).flat_map(str::split_whitespace) {
        glossary.traditional.extend(pair.chars().zip(pair.chars().skip(1)));
    }
    glossary.traditional.sort_unstable();

    glossary.add_file("function-words.tsv", Kind::FunctionWord)?;
    glossary.add_file("everyday.tsv", Kind::Everyday)?;
    glossary.add_file("subjects.tsv", Kind::Subject)?;
    for word in rows(include_str!("other-languages.txt")).flat_map(str::split_whitespace) {
        glossary.add_word(Language::Other, word, FUNCTION_WORD, Kind::FunctionWord);
    }
    for word in rows(include_str!("english.txt")).flat_map(str::split_whitespace) {
        glossary.words.insert(key(Language::English, word), 0);
        glossary.markers.remove(word);
    }
    for word in ENGLISH_MARKERS.split(' ') {
        glossary.markers.insert(word.to_owned(), ENGLISH_MARKER);
    }
    glossary.write()
}

fn rows(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn key(language: Language, text: &str) -> Vec<u8> {
    [&[language as u8], text.as_bytes()].concat()
}

impl Glossary {
    fn add_file(&mut self, name: &str, kind: Kind) -> Result<(), Box<dyn Error>> {
        for row in rows(&fs::read_to_string(format!("glossary/{name}"))?) {
            let cells: Vec<&str> = row.split('\t').collect();
            if cells.len() != 1 + COLUMNS.len() {
                return Err(format!("{name}: the row {:?} needs nine columns", cells[0]).into());
            }
            let meaning = cells[0].trim_start_matches('-');
            let value = (self.meanings.len() as u64) << OFFSET_SHIFT
                | u64::from(u8::try_from(meaning.len())?) << LENGTH_SHIFT
                | if kind == Kind::FunctionWord { FUNCTION_WORD } else { 0 };
            self.meanings.push_str(meaning);
            for (language, cell) in COLUMNS.into_iter().zip(&cells[1..]) {
                for word in cell.split(',').filter(|word| *word != "-") {
                    self.add_word(language, word, value, kind);
                    if language == Language::German {
                        let plain = word.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
                        self.add_word(language, &plain, value, kind);
                    }
                }
            }
        }
        Ok(())
    }

    /// Where a word stands in two rows, the first one wins.
    fn add_word(&mut self, language: Language, word: &str, value: u64, kind: Kind) {
        if matches!(language, Language::Chinese | Language::Japanese | Language::Korean) {
            let letters = word.trim_end_matches('ー').chars().filter(|&it| it != ' ');
            let text: String = letters.map(|it| simplified(it, &self.traditional)).collect();
            self.words.entry(key(language, &text)).or_insert(value);
            return;
        }
        let text = folded(word).replace(['-', '\''], " ");
        self.words.entry(key(language, &text)).or_insert(value);
        if kind != Kind::FunctionWord {
            let shortest: Vec<&str> = text.split(' ').map(|it| stem(it, language)).collect();
            let longer = stems(&text, language).filter(|_| shortest.len() == 1);
            for stem in longer.chain([shortest.join(" ").as_str()]) {
                self.stems.entry(key(language, stem)).or_insert(value | STEM);
            }
        }
        if kind == Kind::FunctionWord || (kind == Kind::Everyday && !text.contains(' ')) {
            word.split([' ', '-', '\'']).for_each(|word| self.add_marker(word));
        }
    }

    /// A marker counts with its accents and without them.
    fn add_marker(&mut self, word: &str) {
        let plain = folded(word);
        if plain.len() < 2 || !plain.is_ascii() {
            return;
        }
        if plain != word {
            self.markers.insert(word.to_owned(), STRONG_MARKER);
        }
        let class = if plain.len() < MIN_STRONG_LETTERS { WEAK_MARKER } else { STRONG_MARKER };
        self.markers.insert(plain, class);
    }

    fn write(mut self) -> Result<(), Box<dyn Error>> {
        if self.markers.len() > MARKER_SLOTS * 3 / 4 {
            return Err(format!("{} markers need more slots", self.markers.len()).into());
        }
        let mut slots = [0; MARKER_SLOTS];
        for (word, class) in &self.markers {
            let (mut slot, hash) = marker_hash(word.as_bytes());
            while slots[slot] != 0 {
                slot = (slot + 1) % MARKER_SLOTS;
            }
            slots[slot] = hash | class;
        }
        // A word as written wins over another word's stem.
        self.stems.append(&mut self.words);
        let automaton = fst::Map::from_iter(self.stems)?;

        let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
        fs::write(out.join("glossary.fst"), automaton.as_fst().as_bytes())?;
        fs::write(out.join("meanings.txt"), self.meanings)?;
        fs::write(out.join("markers.rs"), format!("{slots:?}"))?;
        fs::write(out.join("simplified.rs"), format!("{:?}", self.traditional))?;
        Ok(())
    }
}

//! Languages in Latin and Cyrillic letters, where spaces set words off and endings vary.

use super::keys::{Language, folded, stem, stems};
use super::rendering::Rendering;
use super::script::Script;
use super::table::{Entry, Table};

const LATIN: [Language; 5] =
    [Language::Spanish, Language::Portuguese, Language::French, Language::German, Language::Other];
const CYRILLIC: [Language; 2] = [Language::Russian, Language::Other];
const MAX_PHRASE_WORDS: usize = 4;
/// Shorter words are found by chance, within compounds and in other languages.
const MIN_SURE_BYTES: usize = 4;
/// Longer words are encoded data.
const MAX_WORD_BYTES: usize = 64;
/// The words that settle a text's language.
const VOTING_WORDS: usize = 200;
/// An unknown word in plain letters may be English or a name. These endings say that it is not.
const FOREIGN_ENDINGS: [&str; 14] = [
    "acion", "aciones", "acao", "acoes", "ado", "ada", "ados", "adas", "ando", "iendo", "ung",
    "ungen", "ieren", "iert",
];

/// The language in Latin letters that knows most of the text's words.
pub fn latin_language(text: &str, table: &Table) -> Language {
    let mut votes = [0; LATIN.len()];
    let words = text.split(|it| Script::of(it) != Script::Latin).filter(|it| !it.is_empty());
    for word in words.take(VOTING_WORDS).map(folded) {
        let is_english = table.get(Language::English, &word).is_some();
        for (votes, language) in votes.iter_mut().zip(LATIN) {
            *votes += match table.get(language, &word) {
                Some(entry) if is_english => usize::from(entry.is_function_word),
                Some(entry) if !entry.is_stem => 3,
                _ if is_english => 0,
                _ => 2 * usize::from(inflected(&word, language, table).is_some()),
            };
        }
    }
    LATIN[(0..LATIN.len()).rev().max_by_key(|&at| votes[at]).unwrap_or(0)]
}

/// The words of a token such as "l'erreur" or "Playwright-Tests".
pub fn pieces(token: &str) -> impl Iterator<Item = &str> {
    token.split(['-', '\'', '’']).filter(|it| !it.is_empty())
}

/// Whether a token with hyphens or apostrophes is foreign words, and not a name like `no-verify`.
pub fn is_foreign_compound(token: &str, latin: Language, table: &Table) -> bool {
    let is_elided = latin == Language::French && matches!(token.find('\''), Some(1 | 2));
    let is_foreign = |word: String| {
        word.len() > 2
            && table.get(Language::English, &word).is_none()
            && inflected(&word, latin, table).is_some()
    };
    is_elided || !token.is_ascii() || pieces(token).map(folded).any(is_foreign)
}

/// Renders words that follow each other with no punctuation between them.
pub fn render(words: &[&str], latin: Language, table: &Table, out: &mut Rendering) {
    let keys: Vec<String> = words.iter().map(|word| folded(word)).collect();
    let mut at = 0;
    while at < words.len() {
        let is_cyrillic = words[at].starts_with(|it| Script::of(it) == Script::Cyrillic);
        let language = if is_cyrillic { Language::Russian } else { latin };
        if let Some((length, entry)) = phrase(&keys[at..], language, table) {
            out.word(entry.meaning);
            at += length;
        } else {
            render_word(words[at], &keys[at], language, table, out);
            at += 1;
        }
    }
}

/// A phrase is kept as it is written, and also by the stems of its words if it names a concept.
fn phrase(keys: &[String], language: Language, table: &Table) -> Option<(usize, Entry)> {
    let keys = &keys[..keys.len().min(MAX_PHRASE_WORDS)];
    let stems: Vec<&str> = keys.iter().map(|key| stem(key, language)).collect();
    (2..=keys.len()).rev().find_map(|length| {
        let written = table.get(language, &keys[..length].join(" "));
        Some((length, written.or_else(|| table.get(language, &stems[..length].join(" ")))?))
    })
}

fn render_word(word: &str, key: &str, language: Language, table: &Table, out: &mut Rendering) {
    let is_acronym = (2..=MIN_SURE_BYTES).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_acronym || key.len() > MAX_WORD_BYTES {
        return out.word(word);
    }
    if word.is_ascii() && table.get(Language::English, key).is_some() {
        let entry = table.get(language, key).filter(|entry| !entry.is_stem);
        return out.word(entry.map_or(word, |entry| entry.meaning));
    }
    if let Some(entry) = inflected(key, language, table).or_else(|| borrowed(key, language, table))
    {
        return out.word(entry.meaning);
    }
    if language == Language::German && render_compound(key, table, out) {
        return;
    }
    let is_foreign = !word.is_ascii() || FOREIGN_ENDINGS.iter().any(|it| key.ends_with(it));
    out.word(if is_foreign { stem(key, language) } else { word });
}

/// The entry of the word itself, or else of its longest stem.
fn inflected(key: &str, language: Language, table: &Table) -> Option<Entry> {
    let by_stem = |key| {
        stems(key, language)
            .find_map(|stem| table.get(language, stem).filter(|entry| !entry.is_function_word))
    };
    table.get(language, key).or_else(|| by_stem(key)).or_else(|| {
        // A German participle, such as "getestet".
        by_stem(key.strip_prefix("ge").filter(|_| language == Language::German)?)
    })
}

/// A short text may be taken for a neighbouring language, so the neighbours are asked too.
fn borrowed(key: &str, language: Language, table: &Table) -> Option<Entry> {
    let neighbours: &[Language] = if language == Language::Russian { &CYRILLIC } else { &LATIN };
    let mut entries = neighbours.iter().filter_map(|&other| table.get(other, key));
    entries.find(|entry| !entry.is_stem && key.len() >= MIN_SURE_BYTES)
}

/// Splits a German compound of which a part is known, and says whether it did.
fn render_compound(key: &str, table: &Table, out: &mut Rendering) -> bool {
    let content = |part: &str| {
        inflected(part, Language::German, table).filter(|entry| !entry.is_function_word)
    };
    let cuts: Vec<_> = (MIN_SURE_BYTES..=key.len().saturating_sub(MIN_SURE_BYTES))
        .filter_map(|at| key.split_at_checked(at))
        .collect();
    let both_known = cuts.iter().find(|(head, tail)| content(head).and(content(tail)).is_some());
    // With one part unknown, only a long word as written is sure enough.
    let is_sure = |part: &str| {
        part.len() > MIN_SURE_BYTES
            && content(part).is_some_and(|entry| !entry.is_stem)
            && table.get(Language::English, part).is_none()
    };
    let one_known = || cuts.iter().rev().find(|(head, tail)| is_sure(head) || is_sure(tail));
    let Some(&(head, tail)) = both_known.or_else(one_known) else { return false };
    for part in [head, tail] {
        match content(part) {
            Some(entry) => out.word(entry.meaning),
            None if render_compound(part, table, out) => {}
            None => out.word(part),
        }
    }
    true
}

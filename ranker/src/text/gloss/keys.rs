//! How words are spelt in the glossary's tables. The build script that writes them shares this file.

use unicode_normalization::UnicodeNormalization;

/// Each key opens with the byte of its language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Chinese,
    Japanese,
    Korean,
    Spanish,
    Portuguese,
    French,
    German,
    Russian,
    /// Languages of which only the function words are known.
    Other,
    /// English words that could pass for foreign ones. They have no meanings.
    English,
}

/// A shorter stem would match unrelated words.
const MIN_STEM_LETTERS: usize = 3;

/// A table's value holds these two flags, then the meaning's length in a byte, then its offset.
pub const FUNCTION_WORD: u64 = 1;
pub const STEM: u64 = 2;
pub const LENGTH_SHIFT: u32 = 2;
pub const OFFSET_SHIFT: u32 = 10;

/// The markers are an open-addressed table of hashes, whose lowest two bits are the class:
/// one or two points for a foreign language, or English.
pub const MARKER_SLOTS: usize = 4096;
pub const MARKER_CLASS: u32 = 3;
pub const STRONG_MARKER: u32 = 2;
pub const ENGLISH_MARKER: u32 = 3;

/// The first slot and the hash of a word of ASCII letters, in any case. The hash is FNV-1a.
pub fn marker_hash(word: &[u8]) -> (usize, u32) {
    let hash = word.iter().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte | 0x20)).wrapping_mul(0x0100_0000_01B3)
    });
    ((hash >> 32) as usize % MARKER_SLOTS, hash as u32 & !MARKER_CLASS)
}

/// Lower case without accents, since people leave them out.
pub fn folded(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    for letter in word.nfd().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36F}' => {}
            'ß' => folded.push_str("ss"),
            'œ' => folded.push_str("oe"),
            'ł' => folded.push('l'),
            'ı' => folded.push('i'),
            'đ' => folded.push('d'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// The simplified form of a traditional character, from sorted pairs of the two.
pub fn simplified(character: char, pairs: &[(char, char)]) -> char {
    pairs.binary_search_by_key(&character, |pair| pair.0).map_or(character, |at| pairs[at].1)
}

/// What is left of a folded word without each ending that it may have, longest first.
pub fn stems(word: &str, language: Language) -> impl Iterator<Item = &str> {
    (endings(language).iter())
        .filter_map(|ending| word.strip_suffix(ending))
        .filter(|stem| stem.chars().count() >= MIN_STEM_LETTERS)
}

/// The shortest of the word's stems, or the word.
pub fn stem(word: &str, language: Language) -> &str {
    stems(word, language).last().unwrap_or(word)
}

/// Folded, and shortest first. Unlike Snowball's, they cover orders ("arréglalo", "сформируй"),
/// which is what prompts are made of, and do not depend on accents.
#[rustfmt::skip]
fn endings(language: Language) -> &'static [&'static str] {
    match language {
        Language::Spanish => &[
            "a", "e", "o", "s", "an", "ar", "as", "en", "er", "es", "ir", "os", "aba", "ada", "ado",
            "ala", "alo", "ame", "ela", "elo", "eme", "ida", "ido", "adas", "ados", "alas", "alos",
            "amos", "ando", "aria", "arla", "arlo", "arme", "aron", "arse", "aste", "emos", "erlo",
            "idas", "idos", "imos", "irlo", "acion", "arlas", "arlos", "iendo", "aciones",
        ],
        Language::Portuguese => &[
            "a", "e", "o", "s", "am", "ao", "ar", "as", "ei", "em", "er", "es", "eu", "ir", "iu",
            "os", "ou", "ada", "ado", "ava", "ida", "ido", "oes", "acao", "adas", "ados", "amos",
            "ando", "aram", "emos", "endo", "idas", "idos", "imos", "indo", "acoes",
        ],
        Language::French => &[
            "e", "s", "x", "ee", "er", "es", "ez", "ir", "re", "ait", "ant", "ees", "ent", "era",
            "ons", "ation", "ations",
        ],
        Language::German => &[
            "e", "n", "s", "t", "em", "en", "er", "es", "et", "st", "te", "ten", "ung", "ungen",
        ],
        Language::Russian => &[
            "а", "е", "и", "о", "у", "ы", "ь", "ю", "я", "аи", "ал", "ам", "ат", "ах", "ая", "ев",
            "ее", "еи", "ем", "ет", "ие", "ии", "ил", "им", "ит", "их", "ию", "ия", "ов", "ое",
            "ои", "ом", "уи", "ут", "ую", "ые", "ыи", "ым", "ых", "ью", "ют", "яи", "ям", "ят",
            "ях", "яя", "аем", "ает", "ала", "али", "ами", "ать", "ают", "его", "еть", "ешь", "ием",
            "ила", "или", "ило", "ими", "ите", "ить", "ишь", "иям", "иях", "ого", "ому", "ует",
            "уют", "ыми", "яет", "ями", "ять", "яют", "аите", "ание", "ании", "ания", "ение",
            "ении", "ению", "ения", "ился", "ится", "иями", "уите", "ается", "аться", "ением",
            "ениях", "илась", "иться", "овать", "яется", "ениями", "ование", "овании", "ования",
        ],
        _ => &[],
    }
}

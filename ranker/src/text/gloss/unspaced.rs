//! Chinese, Japanese and Korean, where words are found by the longest match.

use super::keys::Language;
use super::rendering::Rendering;
use super::script::Script;
use super::table::{Entry, Table, simplified};

/// The syllables that Korean particles and verb endings are made of.
const KOREAN_ENDINGS: &str = "은는이가을를에의도만로으와과랑서게고지면며요다까죠네야어아하해한할함합했되돼된될됐됩줘주세니습었았인입들좀봐";

/// Renders a run of these scripts, which may hold spaces.
pub fn render(run: &str, has_kana: bool, table: &Table, out: &mut Rendering) {
    let text: Vec<char> = run.chars().map(simplified).collect();
    let mut unknown = Vec::new();
    let mut at = 0;
    let mut after_match = false;
    while at < text.len() {
        let (rest, script) = (&text[at..], Script::of(text[at]));
        let found = match script {
            Script::Other => None,
            Script::Hangul => korean(rest, at == 0 || text[at - 1] == ' ', table),
            Script::Katakana => katakana(rest, table),
            _ if has_kana => han(rest, [Language::Japanese, Language::Chinese], table),
            _ => han(rest, [Language::Chinese, Language::Japanese], table),
        };
        if let Some((length, entry)) = found {
            flush(&mut unknown, out);
            out.word(entry.meaning);
            at += length;
            after_match = true;
            continue;
        }
        match script {
            Script::Katakana if text[at] != 'ー' => {
                flush(&mut unknown, out);
                let length = katakana_length(rest);
                unknown.extend(&rest[..length]);
                flush(&mut unknown, out);
                at += length - 1;
            }
            Script::Han => unknown.push(text[at]),
            // What follows a known Korean word is its ending.
            Script::Hangul if after_match => {}
            Script::Hangul => unknown.push(text[at]),
            // Hiragana that is not in the glossary spells particles and endings.
            _ => {
                flush(&mut unknown, out);
                after_match = false;
            }
        }
        at += 1;
    }
    flush(&mut unknown, out);
}

/// Writes an unknown word without its ending. One character alone says too little to keep.
fn flush(unknown: &mut Vec<char>, out: &mut Rendering) {
    while unknown.last().is_some_and(|&last| last == 'ー' || KOREAN_ENDINGS.contains(last)) {
        unknown.pop();
    }
    let word: String = if unknown.len() > 1 { unknown.iter().collect() } else { String::new() };
    out.word(&word);
    unknown.clear();
}

/// The two languages share many words, so the second is asked for what the first lacks.
fn han(text: &[char], [first, second]: [Language; 2], table: &Table) -> Option<(usize, Entry)> {
    let next = |at: usize| table.prefixes(first, &text[at..]).pop().map_or(0, |(length, _)| length);
    let mut words = table.prefixes(first, text);
    let mut own = words.pop();
    // A shorter word wins if the longest strands a character: "并发送" is "并" and "发送", not "并发".
    if let Some((longest, _)) = own.filter(|&(longest, _)| next(longest) == 0) {
        let overlaps = |&(length, _): &(usize, Entry)| length + next(length) > longest;
        own = words.into_iter().rfind(overlaps).filter(|_| first == Language::Chinese).or(own);
    }
    let shortest = own.map_or(1, |(length, _)| length);
    let shared = table.prefixes(second, text).pop();
    shared.filter(|(length, entry)| *length > shortest && !entry.is_function_word).or(own)
}

/// A loan word must end where the katakana does or where another begins: "ログ" is not in "ログノート".
fn katakana(text: &[char], table: &Table) -> Option<(usize, Entry)> {
    table.prefixes(Language::Japanese, text).into_iter().rev().find(|&(length, _)| {
        let rest = text[length..].strip_prefix(&['ー']).unwrap_or(&text[length..]);
        !rest.first().is_some_and(|&next| Script::of(next) == Script::Katakana)
            || !table.prefixes(Language::Japanese, rest).is_empty()
    })
}

fn katakana_length(text: &[char]) -> usize {
    text.iter().take_while(|&&it| Script::of(it) == Script::Katakana).count()
}

/// One syllable is a word only at the start of one, and with nothing but an ending after it.
fn korean(text: &[char], starts_word: bool, table: &Table) -> Option<(usize, Entry)> {
    table.prefixes(Language::Korean, text).into_iter().rev().find(|&(length, _)| {
        let mut ending = text[length..].iter().take_while(|&&it| it != ' ');
        let is_whole = starts_word && ending.all(|&it| KOREAN_ENDINGS.contains(it));
        let has_space = text[..length].contains(&' ');
        is_whole || (length > 1 && (!has_space || starts_word || text[0] == '지'))
    })
}

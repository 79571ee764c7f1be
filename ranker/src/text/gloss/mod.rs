//! A word-by-word rendering of other languages into English, from the tables in `glossary/`.
//!
//! Prompts and documents both pass through it, so the rest of the ranker knows English alone.
//! `evidence` says which lines are foreign, and `spaced` and `unspaced` look their words up.

mod evidence;
mod keys;
mod rendering;
mod script;
mod spaced;
mod table;
#[cfg(test)]
mod tests;
mod unspaced;

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::lines;
use evidence::Evidence;
use keys::Language;
use rendering::Rendering;
use script::Script;
use table::Table;

/// The text with its foreign words in English. English text is returned as it is, borrowed.
///
/// Function words become English ones or nothing. An unknown word stays, without its ending.
/// English words, names, paths, code and line breaks stay as they were written.
pub fn gloss(text: &str) -> Cow<'_, str> {
    let (mut foreign, mut english) = (0, 0);
    let (mut has_latin, mut has_other_script) = (false, false);
    for (line, _) in lines(text).filter(|(_, is_code)| !is_code) {
        let evidence = Evidence::of(line);
        (foreign, english) = (foreign + evidence.foreign, english + evidence.english);
        has_latin |= evidence.is_foreign_latin();
        has_other_script |= evidence.has_other_script;
    }
    if !has_latin && !has_other_script {
        return Cow::Borrowed(text);
    }
    Cow::Owned(render(text, has_latin, foreign > english))
}

/// Not inlined, so that an English prompt maps none of its code.
#[inline(never)]
fn render(text: &str, has_latin: bool, is_mostly_foreign: bool) -> String {
    let table = Table::open();
    let latin = has_latin.then(|| spaced::latin_language(text, &table));
    let has_kana =
        text.contains(|it| matches!(Script::of(it), Script::Hiragana | Script::Katakana));
    let mut out = Rendering::default();
    for (line, is_code) in lines(text) {
        let evidence = Evidence::of(line);
        // In a foreign text a line needs no evidence of its own, unless it reads as English.
        let follows_text = is_mostly_foreign && evidence.english <= evidence.foreign;
        let latin = latin.filter(|_| evidence.is_foreign_latin() || follows_text);
        if is_code || (latin.is_none() && !evidence.has_other_script) {
            out.layout(line);
        } else {
            Line { table: &table, latin, has_kana, out: &mut out }.render(line);
        }
    }
    out.text
}

/// Renders one foreign line.
struct Line<'a> {
    table: &'a Table,
    /// The language of its words in Latin letters, unless that is English.
    latin: Option<Language>,
    has_kana: bool,
    out: &'a mut Rendering,
}

impl Line<'_> {
    fn render(&mut self, line: &str) {
        let indent = line.len() - line.trim_ascii_start().len();
        let content = line.trim_ascii();
        self.out.layout(&line[..indent]);
        let plain: String = content.nfkc().map(plain_punctuation).collect();
        let mut rest = plain.as_str();
        while !rest.is_empty() {
            let (run, after) = rest.split_at(run_length(rest));
            if run.starts_with('`') {
                self.out.verbatim(run);
            } else if run.starts_with(is_unspaced) {
                unspaced::render(run, self.has_kana, self.table, self.out);
            } else {
                self.render_tokens(run);
            }
            rest = after;
        }
        if !content.is_empty() {
            self.out.trim_end();
        }
        self.out.layout(&line[indent + content.len()..]);
    }

    /// Gathers plain words into clauses, and passes everything else through.
    fn render_tokens(&mut self, run: &str) {
        let mut clause = Vec::new();
        for (at, token) in run.split([' ', '\t']).enumerate() {
            let opened = token.trim_start_matches(['(', '[', '"', '\'', '*', '«', '“', '„']);
            let word = opened.trim_end_matches(|it| ".,;:!?)]\"'*»”“".contains(it));
            let (before, after) = (&token[..token.len() - opened.len()], &opened[word.len()..]);
            let is_prose = self.is_prose(word);
            if !is_prose || !before.is_empty() {
                self.render_clause(&mut clause);
                if at > 0 {
                    self.out.space();
                }
                self.out.verbatim(if is_prose { before } else { token });
            }
            if is_prose {
                clause.extend(spaced::pieces(word));
                if !after.is_empty() {
                    self.render_clause(&mut clause);
                    self.out.verbatim(after);
                }
            }
        }
        self.render_clause(&mut clause);
    }

    fn render_clause(&mut self, clause: &mut Vec<&str>) {
        spaced::render(clause, self.latin.unwrap_or(Language::English), self.table, self.out);
        clause.clear();
    }

    /// Whether the token may be a foreign word, and is not a path, a flag or an identifier.
    fn is_prose(&self, token: &str) -> bool {
        let is_letter = |it| matches!(Script::of(it), Script::Latin | Script::Cyrillic);
        if !token.starts_with(is_letter)
            || !spaced::pieces(token).all(|it| it.chars().all(is_letter))
        {
            return false;
        }
        let is_one_word = token.chars().all(is_letter);
        token.contains(|it| Script::of(it) == Script::Cyrillic)
            || (self.latin)
                .is_some_and(|it| is_one_word || spaced::is_foreign_compound(token, it, self.table))
    }
}

/// The length of the opening run: code in backticks, unspaced text, or anything else.
fn run_length(text: &str) -> usize {
    let end = if let Some(code) = text.strip_prefix('`') {
        Some(code.find('`').map_or(1, |at| at + 2))
    } else if text.starts_with(is_unspaced) {
        text.find(|it| !is_unspaced(it) && it != ' ')
    } else {
        text.find(|it| is_unspaced(it) || it == '`')
    };
    end.unwrap_or(text.len())
}

fn is_unspaced(character: char) -> bool {
    Script::of(character).is_unspaced()
}

fn plain_punctuation(character: char) -> char {
    match character {
        '。' => '.',
        '、' => ',',
        '「' | '」' | '『' | '』' => '"',
        '’' => '\'',
        '¿' | '¡' | '・' => ' ',
        _ => character,
    }
}

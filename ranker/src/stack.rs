//! The project's languages and frameworks, as terms.

use super::card::{Card, Token};
use super::languages::Languages;
use super::model::lexicon;
use crate::text::{self, Role};

/// A monorepo may have many more, and then they tell nothing apart.
const MAX_TERMS: usize = 8;

#[derive(Default)]
pub struct Stack {
    pub terms: Vec<String>,
    keys: Vec<u32>,
    languages: Languages,
}

impl Stack {
    /// A prompt that names a language says more than the project does, and leaves this empty.
    pub fn new(names: &[String], asked: Languages) -> Self {
        let mut stack = Self::default();
        let names = names.iter().filter(|name| asked.is_empty() && *name != "generic");
        for word in names.flat_map(|name| text::words(name).take(1)).take(MAX_TERMS) {
            text::terms(word.text, |term, role| {
                if role == Role::Whole {
                    stack.keys.push(Token::key_of(lexicon::hash(term)));
                    stack.languages |= Languages::of(term);
                    stack.terms.push(term.to_owned());
                }
            });
        }
        stack
    }

    /// Whether the name has a language, and the project has others.
    pub fn excludes(&self, card: &Card) -> bool {
        self.languages.excludes(card.languages[0])
    }

    /// Whether the name or description has one of the terms, and the name no other language.
    pub fn suits(&self, card: &Card) -> bool {
        let is_ours = |&token| self.keys.contains(&Token::read(token).key());
        !self.keys.is_empty() && !self.excludes(card) && card.brief_lines().flatten().any(is_ours)
    }
}

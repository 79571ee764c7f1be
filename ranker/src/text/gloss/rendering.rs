//! The English text as it is being written.

#[derive(Default)]
pub struct Rendering {
    pub text: String,
    /// Where the last word of this clause starts, for a negation that follows its object.
    last_word: Option<usize>,
    /// What comes next must be set off from the text so far.
    needs_space: bool,
}

impl Rendering {
    /// Adds English words, or a foreign word that has none.
    pub fn word(&mut self, meaning: &str) {
        self.needs_space = true;
        match (meaning.strip_prefix('<'), self.last_word) {
            (Some(negation), Some(at)) => {
                self.text.insert_str(at, &format!("{negation} "));
                self.last_word = None;
            }
            (Some(_), None) => self.word("not"),
            (None, _) if meaning.is_empty() => {}
            (None, _) => {
                self.verbatim(meaning);
                self.needs_space = true;
            }
        }
    }

    /// Adds text without spaces as it was written.
    pub fn verbatim(&mut self, written: &str) {
        if written.is_empty() {
            return;
        }
        let closes = written.chars().all(|it| ".,;:!?)".contains(it));
        if self.needs_space && !closes {
            self.space();
        }
        if closes {
            self.last_word = None;
        } else if written.contains(char::is_alphanumeric) {
            self.last_word = Some(self.text.len());
        }
        self.text.push_str(written);
        self.needs_space = closes;
    }

    pub fn space(&mut self) {
        if self.text.ends_with(|it: char| !it.is_whitespace()) {
            self.text.push(' ');
        }
        self.needs_space = false;
    }

    /// Adds a whole line, or the blanks at either end of one.
    pub fn layout(&mut self, written: &str) {
        self.text.push_str(written);
        (self.last_word, self.needs_space) = (None, false);
    }

    pub fn trim_end(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
    }
}

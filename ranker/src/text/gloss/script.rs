//! The scripts that the glossary's languages are written in.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Latin,
    Cyrillic,
    Han,
    Hiragana,
    Katakana,
    Hangul,
    Other,
}

impl Script {
    pub fn of(character: char) -> Self {
        match character {
            '×' | '÷' | '・' => Self::Other,
            'a'..='z' | 'A'..='Z' | 'À'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' => Self::Latin,
            '\u{400}'..='\u{4FF}' => Self::Cyrillic,
            '々' | '\u{3400}'..='\u{9FFF}' => Self::Han,
            '\u{3041}'..='\u{309F}' => Self::Hiragana,
            '\u{30A1}'..='\u{30FE}' | '\u{FF66}'..='\u{FF9F}' => Self::Katakana,
            '\u{1100}'..='\u{11FF}' | '\u{AC00}'..='\u{D7AF}' => Self::Hangul,
            _ => Self::Other,
        }
    }

    pub fn is_unspaced(self) -> bool {
        matches!(self, Self::Han | Self::Hiragana | Self::Katakana | Self::Hangul)
    }
}

//! Prose that breaks between words on a terminal. In a pipe it stays on one line, for `grep`.

use unicode_width::UnicodeWidthStr;

/// With less room than this, the terminal's own wrapping reads better.
const MIN_ROOM: usize = 20;

/// For text that starts in the column `indent`, to which further lines are indented too.
pub fn wrapped(text: &str, indent: usize) -> String {
    match super::width().map(|width| width.saturating_sub(indent)) {
        Some(room @ MIN_ROOM..) => wrap(text, indent, room),
        _ => text.to_owned(),
    }
}

/// A word longer than a line stays whole: it is a path, and may be copied.
fn wrap(text: &str, indent: usize, room: usize) -> String {
    let (mut lines, mut used) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        if used > 0 && used + word.trim_end().width() > room {
            lines = format!("{}\n{:indent$}", lines.trim_end(), "");
            used = 0;
        }
        lines += word;
        used += word.width();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_hang() {
        assert_eq!(wrap("ab 数据 c /a/long/path d", 2, 7), "ab 数据\n  c\n  /a/long/path\n  d");
    }
}

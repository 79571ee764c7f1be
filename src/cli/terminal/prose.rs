//! Prose that breaks between words on a terminal. In a pipe it stays on one line, for `grep`.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::{WARNING, error_width, width};

/// With less room than this, the terminal's own wrapping reads better.
const MIN_ROOM: usize = 20;
/// For a paragraph in a pipe.
const USUAL_WIDTH: usize = 80;
/// Sets the rest of a long line apart from the next line.
const HANG: usize = 2;

/// A line on stdout.
pub fn say(text: impl Display) -> io::Result<()> {
    write_lines(anstream::stdout(), &text.to_string(), width())
}

/// Lines on stdout that only people read, and so are broken in a pipe too.
pub fn paragraph(text: impl Display) -> io::Result<()> {
    write_lines(anstream::stdout(), &text.to_string(), width().or(Some(USUAL_WIDTH)))
}

/// A line on stderr.
pub fn remark(text: impl Display) -> io::Result<()> {
    write_lines(anstream::stderr(), &text.to_string(), error_width())
}

pub fn warn(text: impl Display) -> io::Result<()> {
    remark(format_args!("{WARNING}warning:{WARNING:#} {text}"))
}

/// For text that starts in the column `indent`, to which further lines are indented too.
pub fn wrapped(text: &str, indent: usize) -> String {
    wrap(text, indent, indent, width())
}

/// A reader that has left is no error, so `install | head -1` still does all of its work.
fn write_lines(mut out: impl Write, text: &str, width: Option<usize>) -> io::Result<()> {
    let hung = |line: &str| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        wrap(line, 0, indent + HANG, width) + "\n"
    };
    match out.write_all(text.split('\n').map(hung).collect::<String>().as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A word longer than a line stays whole: it is a path, and may be copied.
fn wrap(text: &str, start: usize, indent: usize, width: Option<usize>) -> String {
    let Some(width) = width.filter(|width| *width >= indent + MIN_ROOM) else {
        return text.to_owned();
    };
    let columns = |word: &str| strip_str(word).map(UnicodeWidthStr::width).sum::<usize>();
    let (mut lines, mut column) = (String::new(), start);
    for word in text.split_inclusive(' ') {
        if column > indent && column + columns(word.trim_end()) > width {
            lines = format!("{}\n{:indent$}", lines.trim_end(), "");
            column = indent;
        }
        lines += word;
        column += columns(word);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_hang() {
        let text =
            format!("{WARNING}warning:{WARNING:#} 数据数据数据 a /a/very/long/path/to/a/file b");
        let lines = strip_str(&wrap(&text, 0, 2, Some(22))).to_string();
        assert_eq!(lines, "warning: 数据数据数据\n  a\n  /a/very/long/path/to/a/file\n  b");
    }
}

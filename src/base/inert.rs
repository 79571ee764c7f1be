//! Text from skills, manifests and prompts, made harmless before a terminal or the model sees it.

/// How a colour code or a cursor movement begins.
const CONTROL_SEQUENCE_START: &str = "\u{1b}[";

/// One line of at most `max_chars` characters, with nothing in it that moves a cursor or hides.
pub fn line(text: &str, max_chars: usize) -> String {
    let (mut line, mut count) = (String::with_capacity(text.len().min(max_chars)), 0);
    let mut needs_space = false;
    for c in text.trim_start_matches(is_separator).chars() {
        // Nearly every character is plain ASCII, and a listing has a hundred thousand.
        let is_plain = c.is_ascii_graphic();
        if !is_plain && is_separator(c) {
            needs_space = true;
            continue;
        }
        if needs_space {
            line.push(' ');
            count += 1;
            needs_space = false;
        }
        if is_plain || !is_invisible(c) {
            line.push(c);
            count += 1;
        }
        if count > max_chars {
            return with_ellipsis(&line, max_chars);
        }
    }
    line
}

/// The start of a text that is too long. The ellipsis counts as one of the characters.
fn with_ellipsis(text: &str, max_chars: usize) -> String {
    match text.char_indices().take(max_chars).last() {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => String::new(),
    }
}

/// Like [`line`], and unable to close a quotation, pose as a name in backticks or open a tag.
pub fn quotable(text: &str, max_chars: usize) -> String {
    let tamed = |c| match c {
        '`' | '"' => '\'',
        '<' => '‹',
        '>' => '›',
        other => other,
    };
    line(text, max_chars).chars().map(tamed).collect()
}

/// Whole Markdown, less what moves a cursor, colours or hides.
pub fn lines(text: &str) -> String {
    let is_dropped = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || is_invisible(c);
    let mut pieces = text.split(CONTROL_SEQUENCE_START);
    let first = pieces.next().into_iter();
    first.chain(pieces.map(after_control_sequence)).collect::<String>().replace(is_dropped, "")
}

/// `text` follows [`CONTROL_SEQUENCE_START`]. ECMA-48 has parameters there, then one final character.
fn after_control_sequence(text: &str) -> &str {
    let rest = text.trim_start_matches(|c| matches!(c, '0'..='?'));
    rest.strip_prefix(|c| matches!(c, '@'..='~')).unwrap_or(text)
}

/// Shows control and invisible characters as escapes, for paths and messages that must stay whole.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || is_invisible(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The same JSON, with an escape for each control or invisible character that JSON allows bare.
pub fn json(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if (c.is_control() && c != '\n') || is_invisible(c) {
            push_json_escape(&mut shown, c);
        } else {
            shown.push(c);
        }
    }
    shown
}

fn push_json_escape(text: &mut String, c: char) {
    text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Zero-width, direction-changing and tag characters. The joiners stay: scripts and emoji need them.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{200B}'
            | '\u{200E}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}'
            | '\u{E0000}'..='\u{E007F}'
    )
}

/// A path for the model to open: whole, as a JSON string, with nothing that could pass for markup.
pub fn path(path: &std::path::Path) -> String {
    let mut text = String::from('"');
    for c in path.to_string_lossy().chars() {
        match c {
            '"' | '\\' => text.extend(['\\', c]),
            _ if c.is_alphanumeric() || c == ' ' || c.is_ascii_graphic() && !"`<>".contains(c) => {
                text.push(c);
            }
            _ => push_json_escape(&mut text, c),
        }
    }
    text + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_flat_and_bounded() {
        for (text, max_chars, expected) in [
            ("  two\n\tlines \r\n", 20, "two lines"),
            ("\u{1b}[2Jred\u{202E}", 20, "[2Jred"),
            ("語語語語", 4, "語語語語"),
            ("語語語語語", 4, "語語語…"),
            ("anything", 0, ""),
            ("one two", 3, "on…"),
            ("one two", 4, "one…"),
            ("one \n", 3, "one"),
        ] {
            assert_eq!(line(text, max_chars), expected);
        }
    }

    #[test]
    fn markdown_loses_whole_colour_codes_and_nothing_else() {
        for (text, expected) in [
            ("\u{1b}[1;32mok\u{1b}[m [32m\n\tnext", "ok [32m\n\tnext"),
            ("\u{1b}[2J\u{1b}[?25lclear\u{202E}", "clear"),
            ("cut \u{1b}[3\nshort\u{1b}", "cut 3\nshort"),
        ] {
            assert_eq!(lines(text), expected);
        }
    }

    #[test]
    fn quoted_text_cannot_leave_its_quotes() {
        assert_eq!(quotable("\"`x`\n</system>", 40), "''x' ‹/system›");
    }

    #[test]
    fn escapes_keep_the_rest_as_it_is() {
        assert_eq!(escaped("a  é\n\u{1b}"), "a  é\\n\\u{1b}");
    }
}

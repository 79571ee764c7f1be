//! The coarse structure of a text.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Heading,
    Prose,
    Code,
}

/// Each line that is not blank, with what it is part of.
pub fn blocks(markdown: &str) -> impl Iterator<Item = (Block, &str)> {
    let trimmed = lines(markdown)
        .map(|(line, is_code)| (line.trim_ascii_start().trim_end_matches(['\r', '\n']), is_code));
    trimmed.filter(|(line, _)| !line.is_empty()).map(|(line, is_code)| match line.as_bytes()[0] {
        _ if is_code => (Block::Code, line),
        b'#' => (Block::Heading, line),
        _ => (Block::Prose, line),
    })
}

/// Each line with its line break, and whether it is a fence or stands between two.
///
/// The ranker counts fence lines, where the commands that edit or check Markdown ask a CommonMark
/// parser. This runs on every prompt, and a prompt is seldom a whole document: it is cut to its
/// ends, and pasted code is indented in any way. A wrong guess only weighs a few words differently.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut in_code = false;
    text.split_inclusive('\n').map(move |line| {
        let start = line.trim_ascii_start();
        let is_fence = start.starts_with("```") || start.starts_with("~~~");
        in_code ^= is_fence;
        (line, in_code || is_fence)
    })
}

/// Cuts after each full stop, question mark, exclamation mark or semicolon that ends something.
pub fn sentences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ends = |&(at, mark): &(usize, &str)| {
            !mark.is_ascii() || text[at + 1..].starts_with(char::is_whitespace)
        };
        let end = text.match_indices(['.', '?', '!', ';', '。', '？', '！', '；']).find(ends);
        let (sentence, rest) = text.split_at(end.map_or(text.len(), |(at, mark)| at + mark.len()));
        text = rest.trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}

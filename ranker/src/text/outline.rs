//! The coarse structure of a text.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Heading,
    Prose,
    Code,
}

/// Each line that is not blank, with what it is part of.
pub fn blocks(markdown: &str) -> impl Iterator<Item = (Block, &str)> {
    let mut in_code = false;
    markdown.lines().map(str::trim_ascii_start).filter(|line| !line.is_empty()).map(move |line| {
        let is_fence = is_fence(line);
        in_code ^= is_fence;
        let block = match line.as_bytes()[0] {
            _ if in_code || is_fence => Block::Code,
            b'#' => Block::Heading,
            _ => Block::Prose,
        };
        (block, line)
    })
}

/// Whether the line opens or closes a block of code.
///
/// The ranker only counts such lines. A wrong guess merely weighs a few words as prose or as code,
/// which is not worth a Markdown parser's pass over every prompt and every skill.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with("```") || line.starts_with("~~~")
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

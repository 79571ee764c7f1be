//! The coarse structure of a Markdown body.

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
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        in_code ^= is_fence;
        let block = match line.as_bytes()[0] {
            _ if in_code || is_fence => Block::Code,
            b'#' => Block::Heading,
            _ => Block::Prose,
        };
        (block, line)
    })
}

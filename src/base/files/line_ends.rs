//! Giving edited text the line ends that its file had, even where those are mixed.

/// `edited` is a changed copy of `original`, with `\n` alone. A line that is new or changed ends as
/// the line did where the changes begin.
pub fn with_line_ends_of(original: &str, edited: &str) -> String {
    let old: Vec<_> = original.split_inclusive('\n').filter_map(text_and_end).collect();
    let new: Vec<_> = edited.split_inclusive('\n').filter_map(text_and_end).collect();
    let is_same = |(old, new): &(&Line, &Line)| old.0 == new.0;
    let head = old.iter().zip(&new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();

    let usual_end = old.get(head).or(old.last()).map_or("\n", |line| line.1);
    let between = new[head..new.len() - tail].iter().map(|&(text, _)| {
        let kept = old[head..old.len() - tail].iter().find(|line| line.0 == text);
        kept.copied().unwrap_or((text, usual_end))
    });
    let (before, after) = (&old[..head], &old[old.len() - tail..]);
    let lines = before.iter().copied().chain(between).chain(after.iter().copied());
    let unended = edited.rsplit('\n').next();
    lines.flat_map(|(text, end)| [text, end]).chain(unended).collect()
}

/// Its text, and its end.
type Line<'a> = (&'a str, &'static str);

fn text_and_end(line: &str) -> Option<Line<'_>> {
    ["\r\n", "\n"].into_iter().find_map(|end| Some((line.strip_suffix(end)?, end)))
}

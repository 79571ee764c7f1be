//! Setting the `skills:` key of an agent's frontmatter, with every other byte kept.

use super::agent::names;
use crate::base::files::{Encoding, decode};
use crate::catalog::frontmatter::Frontmatter;

const KEY: &str = "skills";

/// The file with `skills` as its list, in the style that the list had.
/// `None` if the header is written so that this cannot be done safely.
pub fn with_skills(file: &[u8], skills: &[String]) -> Option<Vec<u8>> {
    let (encoding, contents) = Encoding::strip(file.to_vec());
    let line_end = if contents.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines: Vec<&[u8]> = contents.split_inclusive(|&byte| byte == line_end).collect();
    let is_fence = |line: &&[u8]| line.trim_ascii_end() == b"---";
    let opening = lines.first().copied().filter(is_fence)?;
    let closing = 1 + lines[1..].iter().position(is_fence)?;

    let (start, end, entry) = match lines[..closing].iter().rposition(|it| value_of(it).is_some()) {
        Some(start) => {
            let end = start + 1 + continuation(&lines[start + 1..closing]);
            (start, end, rewritten(&lines[start..end], skills)?)
        }
        None => {
            let line = format!("{KEY}: {}", joined(skills));
            (closing, closing, [line.as_bytes(), ending(opening)].concat())
        }
    };
    let changed =
        encoding.restore(&[lines[..start].concat(), entry, lines[end..].concat()].concat());
    differs_in_skills_alone(file, &changed, skills).then_some(changed)
}

/// What follows the colon, if the line has the key.
fn value_of(line: &[u8]) -> Option<&[u8]> {
    let colon = line.iter().position(|&byte| byte == b':')?;
    let key = str::from_utf8(line[..colon].trim_ascii_end()).ok()?;
    (key.trim_matches(['"', '\'']) == KEY).then_some(&line[colon + 1..])
}

/// How many of the lines go on with the value. Comments and blank lines after it do not.
fn continuation(lines: &[&[u8]]) -> usize {
    let belongs = |line: &&&[u8]| is_filler(line) || b" \t-]".contains(&line[0]);
    let reach = lines.iter().take_while(belongs).count();
    lines[..reach].iter().rposition(|line| !is_filler(line)).map_or(0, |last| last + 1)
}

fn is_filler(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#', ..])
}

fn rewritten(entry: &[&[u8]], skills: &[String]) -> Option<Vec<u8>> {
    let (first, rest) = entry.split_first()?;
    let is_item = |line: &&&[u8]| line.trim_ascii_start().starts_with(b"-");
    if let Some(item) = rest.iter().find(is_item) {
        let indent = &item[..item.len() - item.trim_ascii_start().len()];
        return Some([first.to_vec(), block_list(rest, indent, ending(first), skills)].concat());
    }
    let value = value_of(first)?;
    let key = &first[..first.len() - value.len()];
    let list = joined(skills);
    let is_bracketed = value.trim_ascii().starts_with(b"[") && !list.starts_with('[');
    let list = if is_bracketed { format!(" [{list}]") } else { format!(" {list}") };
    let comments = rest.iter().copied().filter(|line| is_filler(line));
    Some(
        [key, list.as_bytes(), tail(value)]
            .into_iter()
            .chain(comments)
            .flatten()
            .copied()
            .collect(),
    )
}

/// A skill that stays keeps its line, and the comments above that.
fn block_list(lines: &[&[u8]], indent: &[u8], line_end: &[u8], skills: &[String]) -> Vec<u8> {
    let name_in = |item: &[&[u8]]| {
        let line = item.last()?;
        let name = line[..line.len() - tail(line).len()].trim_ascii().strip_prefix(b"-")?;
        Some(String::from_utf8_lossy(name).trim().trim_matches(['"', '\'']).to_owned())
    };
    let mut items: Vec<_> = lines.split_inclusive(|line| !is_filler(line)).collect();
    let mut list = Vec::new();
    for skill in skills {
        list.extend(match items.iter().position(|item| name_in(item).as_ref() == Some(skill)) {
            Some(at) => items.remove(at).concat(),
            None => [indent, b"- ", scalar(skill).as_bytes(), line_end].concat(),
        });
    }
    list.extend(items.concat().into_iter().filter(|line| is_filler(line)).flatten());
    list
}

/// Any comment, with the spaces before it, and the line's end.
fn tail(line: &[u8]) -> &[u8] {
    let comment = line.windows(2).position(|pair| matches!(pair, [b' ' | b'\t', b'#']));
    &line[line[..comment.unwrap_or(line.len())].trim_ascii_end().len()..]
}

fn ending(line: &[u8]) -> &[u8] {
    &line[line.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(line.len())..]
}

/// Names in quotes need brackets around them.
fn joined(skills: &[String]) -> String {
    let list = skills.iter().map(|name| scalar(name)).collect::<Vec<_>>().join(", ");
    if list.contains('"') { format!("[{list}]") } else { list }
}

fn scalar(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.ends_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c))
        && name.parse::<f64>().is_err()
        && !["null", "true", "false", "yes", "no", "on", "off"].contains(&&*name.to_lowercase());
    if is_plain { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}

/// The last guard: both files are read as the host reads them.
fn differs_in_skills_alone(before: &[u8], after: &[u8], skills: &[String]) -> bool {
    let (before, after) = (decode(before.to_vec()), decode(after.to_vec()));
    let (mut before, mut after) = (Frontmatter::parse(&before), Frontmatter::parse(&after));
    let has_them = after.fault.is_none() && names(&after, KEY).as_deref() == Some(skills);
    before.fields.remove(KEY);
    after.fields.remove(KEY);
    has_them && before.fields == after.fields && before.body == after.body
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_keeps_its_style_and_its_surroundings() {
        let cases = [
            ("", "skills: a, kit:b\n"),
            ("skills: old  # why\nmodel: x\n", "skills: a, kit:b  # why\nmodel: x\n"),
            ("skills:\n\n# next\nmodel: x\n", "skills: a, kit:b\n\n# next\nmodel: x\n"),
            ("\"skills\" : [old]\n", "\"skills\" : [a, kit:b]\n"),
            ("skills: [\n  old,\n  # note\n  a\n]\n", "skills: [a, kit:b]\n  # note\n"),
            ("skills: >\n  old, a\n", "skills: a, kit:b\n"),
            ("skills:\n- old\nmodel: x\n", "skills:\n- a\n- kit:b\nmodel: x\n"),
            (
                "skills: # list\n  - old\n  # above\n  - 'a' # beside\n",
                "skills: # list\n  # above\n  - 'a' # beside\n  - kit:b\n",
            ),
            ("about: |\n  skills: none\n", "about: |\n  skills: none\nskills: a, kit:b\n"),
            ("skills: one\nskills: two\n", "skills: one\nskills: a, kit:b\n"),
        ];
        let skills = ["a".to_owned(), "kit:b".to_owned()];
        for (before, after) in cases {
            for line_end in ["\n", "\r\n"] {
                let file = |fields| {
                    format!("\u{FEFF}---\nname: n\n{fields}---\nskills: body")
                        .replace('\n', line_end)
                };
                let changed = with_skills(file(before).as_bytes(), &skills).expect(before);
                assert_eq!(String::from_utf8(changed).unwrap(), file(after));
            }
        }
    }

    #[test]
    fn a_name_cannot_add_a_field() {
        let file = b"---\nname: n\n---\n";
        assert_eq!(with_skills(file, &["a\ntools: Bash".to_owned()]), None);
        let quoted = with_skills(file, &["null".to_owned()]).unwrap();
        assert_eq!(quoted, b"---\nname: n\nskills: [\"null\"]\n---\n");
    }
}

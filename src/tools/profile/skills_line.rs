//! Setting the `skills:` key of an agent's frontmatter, with every other line kept.

use super::agent::names;
use crate::catalog::frontmatter::Frontmatter;

const KEY: &str = "skills";

/// The file with `skills` as its list, in the style that the list had.
/// `None` if the header is written so that this cannot be done safely.
pub fn with_skills(file: &str, skills: &[String]) -> Option<String> {
    let lines: Vec<&str> = file.split_inclusive('\n').collect();
    let is_fence = |line: &&str| line.trim_end() == "---";
    lines.first().copied().filter(is_fence)?;
    let closing = 1 + lines[1..].iter().position(is_fence)?;

    let (start, end, entry) = match lines[..closing].iter().rposition(|it| value_of(it).is_some()) {
        Some(start) => {
            let end = start + 1 + continuation(&lines[start + 1..closing]);
            (start, end, rewritten(&lines[start..end], skills)?)
        }
        None => (closing, closing, format!("{KEY}: {}\n", joined(skills))),
    };
    let changed = [lines[..start].concat(), entry, lines[end..].concat()].concat();
    differs_in_skills_alone(file, &changed, skills).then_some(changed)
}

/// What follows the colon, if the line has the key.
fn value_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(':')?;
    (key.trim_end().trim_matches(['"', '\'']) == KEY).then_some(value)
}

/// How many of the lines go on with the value. Comments and blank lines after it do not.
fn continuation(lines: &[&str]) -> usize {
    let belongs = |line: &&&str| is_filler(line) || line.starts_with([' ', '\t', '-', ']']);
    let reach = lines.iter().take_while(belongs).count();
    lines[..reach].iter().rposition(|line| !is_filler(line)).map_or(0, |last| last + 1)
}

fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || line.trim().starts_with('#')
}

fn rewritten(entry: &[&str], skills: &[String]) -> Option<String> {
    let (first, rest) = entry.split_first()?;
    if let Some(item) = rest.iter().find(|line| line.trim_start().starts_with('-')) {
        let indent = &item[..item.len() - item.trim_start().len()];
        return Some(format!("{first}{}", block_list(rest, indent, skills)));
    }
    let value = value_of(first)?;
    let key = &first[..first.len() - value.len()];
    let list = joined(skills);
    let is_bracketed = value.trim().starts_with('[') && !list.starts_with('[');
    let list = if is_bracketed { format!("[{list}]") } else { list };
    let comments: String = rest.iter().copied().filter(|line| is_filler(line)).collect();
    Some(format!("{key} {list}{}{comments}", tail(value)))
}

/// A skill that stays keeps its line, and the comments above that.
fn block_list(lines: &[&str], indent: &str, skills: &[String]) -> String {
    let name_in = |item: &[&str]| {
        let line = item.last()?;
        let name = line[..line.len() - tail(line).len()].trim().strip_prefix('-')?;
        Some(name.trim().trim_matches(['"', '\'']).to_owned())
    };
    let mut items: Vec<_> = lines.split_inclusive(|line| !is_filler(line)).collect();
    let mut list = String::new();
    for skill in skills {
        list += &match items.iter().position(|item| name_in(item).as_ref() == Some(skill)) {
            Some(at) => items.remove(at).concat(),
            None => format!("{indent}- {}\n", scalar(skill)),
        };
    }
    list.extend(items.concat().into_iter().filter(|line| is_filler(line)));
    list
}

/// Any comment, with the spaces before it, and the line's end.
fn tail(line: &str) -> &str {
    let comment = [" #", "\t#"].into_iter().filter_map(|start| line.find(start)).min();
    &line[line[..comment.unwrap_or(line.len())].trim_end().len()..]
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
fn differs_in_skills_alone(before: &str, after: &str, skills: &[String]) -> bool {
    let (mut before, mut after) = (Frontmatter::parse(before), Frontmatter::parse(after));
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
            let file = |fields| format!("---\nname: n\n{fields}---\nskills: body");
            assert_eq!(with_skills(&file(before), &skills), Some(file(after)));
        }
    }

    #[test]
    fn a_name_cannot_add_a_field() {
        let file = "---\nname: n\n---\n";
        assert_eq!(with_skills(file, &["a\ntools: Bash".to_owned()]), None);
        let quoted = with_skills(file, &["null".to_owned()]).unwrap();
        assert_eq!(quoted, "---\nname: n\nskills: [\"null\"]\n---\n");
    }
}

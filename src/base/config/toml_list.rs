//! Changing a TOML list with its layout and its comments kept.

use toml_edit::{Array, RawString, Value};

/// In a list of one item a line, the new one gets a line too, below any comment on the last.
pub fn append(list: &mut Array, text: &str) {
    let Some(last) = list.iter_mut().last() else { return list.push(text) };
    let indent = prefix(last).rsplit_once('\n').map(|(_, indent)| indent.to_owned());
    let suffix = raw(last.decor().suffix());
    last.decor_mut().set_suffix("");
    let end = suffix + &raw(Some(list.trailing()));
    let (before, after) = match (indent, end.rsplit_once('\n')) {
        (Some(indent), Some((comments, rest))) => {
            (format!("{comments}\n{indent}"), format!("\n{rest}"))
        }
        (Some(indent), None) => (format!("\n{indent}"), end),
        (None, _) => (" ".to_owned(), end),
    };
    list.push_formatted(Value::from(text).decorated(before, ""));
    list.set_trailing(after);
}

/// Takes out every item that is `text`. What stands before an item holds the comment on the item
/// before it, so that is handed on to whatever comes next.
pub fn remove(list: &mut Array, text: &str) {
    while let Some(at) = position(list, text) {
        let removed = list.remove(at);
        let before = prefix(&removed);
        let after = match list.get(at) {
            Some(next) => prefix(next),
            None => raw(removed.decor().suffix()) + &raw(Some(list.trailing())),
        };
        let joined = match (before.rsplit_once('\n'), after.contains('\n')) {
            (Some((comments, indent)), true) if after.trim_start_matches(' ').starts_with('#') => {
                format!("{comments}\n{indent}{}", after.trim_start())
            }
            (Some((comments, _)), true) => format!("{comments}{after}"),
            (Some((comments, _)), false) if at == list.len() => format!("{comments}\n"),
            (None, true) => after,
            (None, false) if at == list.len() => after,
            _ => before,
        };
        match list.get_mut(at) {
            Some(next) => next.decor_mut().set_prefix(joined),
            None => list.set_trailing(joined),
        }
    }
}

fn position(list: &Array, text: &str) -> Option<usize> {
    list.iter().position(|item| item.as_str() == Some(text))
}

fn prefix(value: &Value) -> String {
    raw(value.decor().prefix())
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

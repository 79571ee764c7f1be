//! Holds a parsed file against the shape. Unlike a decoder it goes on after a fault, so that one
//! run reports them all.

use regex::Regex;

use super::shape::{FILLED, Field, MAX_FREE_DEPTH, PROFILE, Rule, Shape};
use super::{Findings, Section};
use crate::base::config::{self, Node, Scalar};
use crate::base::spelling::{closest, did_you_mean};

pub fn check_shape(root: &Node) -> Findings {
    let mut findings = Findings::default();
    check(root, &PROFILE, "", &mut findings);
    findings
}

/// `path` is the node's dotted key.
fn check(node: &Node, shape: &Shape, path: &str, findings: &mut Findings) {
    let mut fault = |what: String| findings.error(&node.place, format!("{path} {what}"));
    if !has_type(node, shape) {
        return fault(format!("must be {}, but its type is {}", expected(shape), type_name(node)));
    }
    match (shape, &node.shape) {
        (Shape::Text(rule), config::Shape::Scalar(_, text)) if !obeys(text, rule) => {
            fault(format!("must be {}, not {text:?}", rule.expected));
        }
        (Shape::Count, config::Shape::Scalar(_, number))
            if !number.parse::<i64>().is_ok_and(|it| it >= 1) =>
        {
            fault(format!("must be {}, not {number}", expected(shape)));
        }
        (Shape::List(item), _) => check_items(node, item, path, findings),
        (Shape::Tier(section), _) => {
            check_count(node, *section, findings);
            check_items(node, &FILLED, path, findings);
        }
        (Shape::Table(fields), _) => check_fields(node, fields, path, findings),
        (Shape::Map(shape), _) => {
            for (key, value) in node.entries() {
                check(value, shape, &within(path, key), findings);
            }
        }
        (Shape::Free, _) if depth(node) > MAX_FREE_DEPTH => {
            fault(format!("is nested more than {MAX_FREE_DEPTH} deep"));
        }
        (Shape::Either(first, second), _) => {
            check(node, if has_type(node, first) { first } else { second }, path, findings);
        }
        _ => {}
    }
}

fn check_items(list: &Node, shape: &Shape, path: &str, findings: &mut Findings) {
    for (at, item) in list.items().enumerate() {
        check(item, shape, &format!("{path}[{at}]"), findings);
    }
}

fn check_count(list: &Node, section: Section, findings: &mut Findings) {
    let ((least, most), count) = (section.limits().into_inner(), list.items().count());
    if let Some(surplus) = list.items().nth(most) {
        let message = format!("{section} has {count} skills, and may have {most} at most");
        findings.error(&surplus.place, message);
    } else if count < least {
        findings
            .error(&list.place, format!("{section} is empty, and needs at least {least} skill"));
    }
}

fn check_fields(table: &Node, fields: &[Field], path: &str, findings: &mut Findings) {
    let is_absent = |field: &&Field| table.entries().iter().all(|(key, _)| key.value != field.key);
    let mut unknown = Vec::new();
    for (key, value) in table.entries() {
        let name = within(path, key);
        if let Some(field) = fields.iter().find(|field| field.key == key.value) {
            check(value, &field.shape, &name, findings);
        } else {
            let guess = did_you_mean(key, fields.iter().filter(is_absent).map(|it| it.key));
            let what = if value.is_map() { "table" } else { "key" };
            findings.warning(&key.place, format!("unknown {what} {name}{guess}"));
            unknown.push(key.as_str());
        }
    }
    for field in fields.iter().filter(is_absent).filter(|field| field.is_required) {
        let name =
            if path.is_empty() { format!("[{}]", field.key) } else { within(path, field.key) };
        let typo = closest(field.key, unknown.iter().copied());
        let hint = typo.map(|key| format!("; did you mean it by {key}?")).unwrap_or_default();
        findings.error(&table.place, format!("{name} is missing{hint}"));
    }
}

fn obeys(text: &str, rule: &Rule) -> bool {
    let matches = |pattern| Regex::new(pattern).expect("the patterns are tested").is_match(text);
    rule.pattern.is_none_or(matches) && !rule.forbidden.is_some_and(matches)
}

fn has_type(node: &Node, shape: &Shape) -> bool {
    match shape {
        Shape::Text(_) => node.scalar(Scalar::String).is_some(),
        Shape::Count => node.scalar(Scalar::Integer).is_some(),
        Shape::Flag => node.scalar(Scalar::Boolean).is_some(),
        Shape::List(_) | Shape::Tier(_) => node.is_list(),
        Shape::Table(_) | Shape::Map(_) | Shape::Free => node.is_map(),
        Shape::Either(first, second) => has_type(node, first) || has_type(node, second),
    }
}

fn type_name(node: &Node) -> String {
    match &node.shape {
        config::Shape::Scalar(scalar, _) => format!("{scalar:?}").to_lowercase(),
        config::Shape::List(_) => "array".into(),
        _ => "table".into(),
    }
}

fn expected(shape: &Shape) -> String {
    match shape {
        Shape::Text(_) => "a string".into(),
        Shape::Count => "an integer of 1 or more".into(),
        Shape::Flag => "true or false".into(),
        Shape::List(_) | Shape::Tier(_) => "a list".into(),
        Shape::Table(_) | Shape::Map(_) | Shape::Free => "a table".into(),
        Shape::Either(first, second) => format!("{} or {}", expected(first), expected(second)),
    }
}

fn depth(node: &Node) -> usize {
    match &node.shape {
        config::Shape::Map(entries) => 1 + entries.iter().map(|it| depth(&it.1)).max().unwrap_or(0),
        config::Shape::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn within(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

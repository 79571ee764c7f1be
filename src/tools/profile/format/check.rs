//! Holds a parsed file against the shape.

use regex::Regex;
use toml::de::{DeTable, DeValue};

use super::shape::{FILLED, Field, MAX_FREE_DEPTH, PROFILE, Rule, Shape};
use super::{Finding, Node, Section};
use crate::base::spelling::did_you_mean;

pub fn check_shape(root: &Node) -> Vec<Finding> {
    let mut findings = Vec::new();
    check(root, &PROFILE, "", &mut findings);
    findings
}

/// `place` is the node's dotted key.
fn check(node: &Node, shape: &Shape, place: &str, findings: &mut Vec<Finding>) {
    let mut fault =
        |what: &str| findings.push(Finding::error(node.span().start, format!("{place} {what}")));
    match (shape, node.get_ref()) {
        (Shape::Text(rule), DeValue::String(text)) if !obeys(text, rule) => {
            fault(&format!("must be {}, not {text:?}", rule.expected));
        }
        (Shape::Count, DeValue::Integer(number)) => {
            if !i64::from_str_radix(number.as_str(), number.radix()).is_ok_and(|it| it >= 1) {
                fault(&format!("must be {}, not {number}", expected(shape)));
            }
        }
        (Shape::List(item), DeValue::Array(items)) => check_items(items, item, place, findings),
        (Shape::Tier(section), DeValue::Array(items)) => {
            findings.extend(check_count(node, items, *section));
            check_items(items, &FILLED, place, findings);
        }
        (Shape::Table(fields), DeValue::Table(table)) => {
            check_fields(node, table, fields, place, findings)
        }
        (Shape::Map(shape), DeValue::Table(table)) => {
            for (key, value) in table {
                check(value, shape, &within(place, key.get_ref()), findings);
            }
        }
        (Shape::Free, DeValue::Table(_)) if depth(node) > MAX_FREE_DEPTH => {
            fault(&format!("is nested more than {MAX_FREE_DEPTH} deep"));
        }
        (Shape::Either(first, _), value) if has_type(value, first) => {
            check(node, first, place, findings)
        }
        (Shape::Either(_, second), value) if has_type(value, second) => {
            check(node, second, place, findings)
        }
        (_, value) if has_type(value, shape) => {}
        (_, value) => {
            fault(&format!("must be {}, but its type is {}", expected(shape), value.type_str()))
        }
    }
}

fn check_items(items: &[Node], shape: &Shape, place: &str, findings: &mut Vec<Finding>) {
    for (at, item) in items.iter().enumerate() {
        check(item, shape, &format!("{place}[{at}]"), findings);
    }
}

fn check_count(list: &Node, items: &[Node], section: Section) -> Option<Finding> {
    let (least, most) = section.limits().into_inner();
    if let Some(surplus) = items.get(most) {
        let message = format!("{section} has {} skills, and may have {most} at most", items.len());
        return Some(Finding::error(surplus.span().start, message));
    }
    let message = format!("{section} is empty, and needs at least {least} skill");
    (items.len() < least).then(|| Finding::error(list.span().start, message))
}

fn check_fields(
    node: &Node,
    table: &DeTable,
    fields: &[Field],
    place: &str,
    findings: &mut Vec<Finding>,
) {
    let is_absent = |field: &&Field| table.keys().all(|key| key.get_ref() != field.key);
    let mut unknown = Vec::new();
    for (key, value) in table {
        let (name, at) = (within(place, key.get_ref()), key.span().start);
        if let Some(field) = fields.iter().find(|field| field.key == key.get_ref()) {
            check(value, &field.shape, &name, findings);
        } else {
            let guess =
                did_you_mean(key.get_ref(), fields.iter().filter(is_absent).map(|it| it.key));
            let what = if value.get_ref().is_table() { "table" } else { "key" };
            findings.push(Finding::warning(at, format!("unknown {what} {name}{guess}")));
            unknown.push(key.get_ref().as_ref());
        }
    }
    for field in fields.iter().filter(is_absent).filter(|field| field.is_required) {
        let name =
            if place.is_empty() { format!("[{}]", field.key) } else { within(place, field.key) };
        let is_like = |key: &&&str| !did_you_mean(key, [field.key]).is_empty();
        let hint = unknown.iter().find(is_like).map(|key| format!("; did you mean it by {key}?"));
        let message = format!("{name} is missing{}", hint.unwrap_or_default());
        findings.push(Finding::error(node.span().start, message));
    }
}

fn obeys(text: &str, rule: &Rule) -> bool {
    let matches = |pattern| Regex::new(pattern).expect("the patterns are tested").is_match(text);
    rule.pattern.is_none_or(matches) && !rule.forbidden.is_some_and(matches)
}

fn has_type(value: &DeValue, shape: &Shape) -> bool {
    match shape {
        Shape::Text(_) => value.is_str(),
        Shape::Count => value.is_integer(),
        Shape::Flag => value.is_bool(),
        Shape::List(_) | Shape::Tier(_) => value.is_array(),
        Shape::Table(_) | Shape::Map(_) | Shape::Free => value.is_table(),
        Shape::Either(first, second) => has_type(value, first) || has_type(value, second),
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
    match node.get_ref() {
        DeValue::Table(table) => 1 + table.values().map(depth).max().unwrap_or(0),
        DeValue::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn within(place: &str, key: &str) -> String {
    if place.is_empty() { key.to_owned() } else { format!("{place}.{key}") }
}

//! Commands, flags, exit codes and JSON fields may be added, and none may go or change.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{fixture_text, sample};
use crate::sandbox::Sandbox;

/// For each path in a document, such as `$.findings[].line`, the types of the values there.
type Fields = BTreeMap<String, BTreeSet<&'static str>>;

#[test]
fn every_command_still_takes_each_flag_and_value() {
    let sandbox = Sandbox::new();
    // Arguments are checked up to `--help`, which then ends the run before any work is done.
    let parse = |command: &str, flag: &str| {
        let words: Vec<_> = command.split_whitespace().chain([flag, "--help"]).collect();
        sandbox.run(&words)
    };
    parse("list", "--no-such-flag").fails(2);
    parse("list", "--type=no-such-kind").fails(2);

    for line in fixture_text("flags.txt").lines().filter(|line| !line.starts_with('#')) {
        let (command, flags) = line.split_once(':').unwrap();
        parse(command, "--help").succeeds();
        for flag in flags.split_whitespace().flat_map(spellings) {
            let run = parse(command, &flag);
            assert_eq!(run.code, Some(0), "skillcue {command} {flag}: {}", run.stderr);
        }
    }
}

/// `--scope=user|project` stands for `--scope=user` and `--scope=project`.
fn spellings(flag: &str) -> Vec<String> {
    match flag.split_once('=') {
        Some((name, values)) => values.split('|').map(|value| format!("{name}={value}")).collect(),
        None => vec![flag.to_owned()],
    }
}

#[test]
fn every_call_keeps_its_exit_code_and_json_fields() {
    let sandbox = sample();
    let mut breaks = Vec::new();
    for record in fixture_text("calls.txt").split("\n\n").skip(1) {
        let mut lines = record.lines();
        let (code, call) = lines.next().unwrap().split_once(' ').unwrap();
        let arguments = shlex::split(call).unwrap();
        let run = sandbox.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        if run.code != code.parse().ok() {
            breaks.push(format!("{call}: the exit code was {code}, and now {run:#?}"));
            continue;
        }
        let mut fields = Fields::new();
        if let Ok(output) = serde_json::from_str(&run.stdout) {
            collect_fields(&output, "$".into(), &mut fields);
        }
        for (path, types) in lines.map(|line| line.trim().split_once(' ').unwrap()) {
            let now = fields.get(path);
            if !now.is_some_and(|now| has_same_types(types, now)) {
                breaks.push(format!("{call}: {path} was {types}, and is now {now:?}"));
            }
        }
    }
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}

/// A field that was only ever null in the sample shows no type, and need only be there.
fn has_same_types(recorded: &str, now: &BTreeSet<&str>) -> bool {
    let now = now.iter().copied().filter(|&name| name != "null");
    recorded == "null" || recorded.split('|').collect::<BTreeSet<_>>() == now.collect()
}

fn collect_fields(value: &Value, path: String, fields: &mut Fields) {
    let type_name = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                collect_fields(item, format!("{path}[]"), fields);
            }
            "array"
        }
        Value::Object(members) => {
            for (key, member) in members {
                collect_fields(member, format!("{path}.{key}"), fields);
            }
            "object"
        }
    };
    fields.entry(path).or_default().insert(type_name);
}

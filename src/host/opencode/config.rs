//! opencode's layered configuration, as far as it bears on skills.

use std::path::Path;

use serde_json::{Value, json};

use crate::base::wildcard;
use crate::catalog::{Denial, NamePattern};
use crate::host::path_variable;
use crate::host::scanner::Scanner;

const FILE_NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];

/// Merges the user's files, then those in `folders`, of which the last is the strongest.
pub fn read<'a>(
    scanner: &mut Scanner,
    host_dir: &Path,
    folders: impl Iterator<Item = &'a Path>,
) -> Value {
    let files_in = |folder: &Path| FILE_NAMES.map(|name| folder.join(name));
    let files = [host_dir.join("config.json")].into_iter().chain(files_in(host_dir));
    let files = files.chain(path_variable("OPENCODE_CONFIG")).chain(folders.flat_map(files_in));
    let inline = |name| serde_json::from_str::<Value>(&std::env::var(name).ok()?).ok();
    let layers = (files.map(|path| scanner.json_with_comments(&path)))
        .chain(inline("OPENCODE_CONFIG_CONTENT"))
        .chain(inline("OPENCODE_PERMISSION").map(|rules| json!({ "permission": rules })));

    let mut config = json!({});
    for mut layer in layers.filter(Value::is_object) {
        if layer["permission"].is_string() {
            layer["permission"] = json!({ "*": layer["permission"] });
        }
        merge(&mut config, layer);
    }
    config
}

/// The last rule that matches a skill decides, so each denial excepts what is allowed after it.
pub fn denials(config: &Value) -> Vec<Denial> {
    let mut rules: Vec<(&str, bool)> = Vec::new();
    if let Some(is_on) = config["tools"]["skill"].as_bool() {
        rules.push(("*", !is_on));
    }
    let permissions = config["permission"].as_object().into_iter().flatten();
    for (_, rule) in permissions.filter(|(tool, _)| wildcard::matches(tool, "skill")) {
        match rule.as_object() {
            Some(names) => rules.extend(names.iter().map(|(name, it)| (&**name, denies(it)))),
            None => rules.push(("*", denies(rule))),
        }
    }

    let denial = |(at, &(pattern, denies)): (usize, &(&str, bool))| {
        let allowed_later = rules[at..].iter().filter(|(_, denies)| !denies);
        let except = allowed_later.map(|&(pattern, _)| pattern.to_owned()).collect();
        let names = NamePattern::Wildcards { pattern: pattern.to_owned(), except };
        denies.then(|| Denial::of_skills(names, &format!("permission.skill.{pattern}")))
    };
    rules.iter().enumerate().filter_map(denial).collect()
}

fn denies(action: &Value) -> bool {
    action != "allow" && action != "ask"
}

fn merge(base: &mut Value, layer: Value) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => {
            for (key, value) in layer {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, layer) => *base = layer,
    }
}

//! The names that a project file depends on, without its descriptions and comments.

use serde_json::Value;

/// In lower case. Where the file is a program, such as a Gemfile, every word of its code.
pub fn names(file: &str, text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let tree = match file.rsplit('.').next() {
        Some("json") => serde_json::from_str(&text).ok(),
        Some("toml") => toml::from_str(&text).ok(),
        _ => return words_of_code(&text),
    };
    let mut names = Vec::new();
    collect(&tree.unwrap_or(Value::Null), false, &mut names);
    names
}

fn collect(value: &Value, in_dependencies: bool, names: &mut Vec<String>) {
    match value {
        Value::Object(entries) => {
            for (key, value) in entries {
                if in_dependencies {
                    names.push(key.clone());
                }
                if in_dependencies && value.is_array() || lists_dependencies(key) {
                    collect(value, true, names);
                } else if !in_dependencies {
                    collect(value, false, names);
                }
            }
        }
        Value::Array(requirements) if in_dependencies => {
            let requirements = requirements.iter().filter_map(Value::as_str);
            names.extend(requirements.filter_map(|it| words(it).next()).map(str::to_owned));
        }
        _ => {}
    }
}

fn lists_dependencies(key: &str) -> bool {
    key.ends_with("dependencies") || matches!(key, "dependency-groups" | "require" | "require-dev")
}

fn words_of_code(text: &str) -> Vec<String> {
    let is_prose = |line: &str| {
        let first = words(line).next().unwrap_or_default();
        line.starts_with("//")
            || line.starts_with("<!--")
            || line.ends_with("// indirect")
            || ["description", "summary", "keywords"].iter().any(|key| first.ends_with(key))
    };
    let lines = text.lines().map(str::trim).filter(|line| !is_prose(line));
    let code = lines.map(|line| line.split_once('#').map_or(line, |(code, _)| code));
    code.flat_map(words).map(str::to_owned).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"-_./@".contains(c)).filter(|it| !it.is_empty())
}

//! What is found, under which name, and whether the model may invoke it.

mod conversation;
mod discovery;
mod frontmatter;
mod plugins;
mod refusals;
mod settings;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const PLAIN: &str = "---\nname: declared\ndescription: Does one thing\n---\nBody\n";

impl Sandbox {
    fn elements(&self) -> Vec<Value> {
        self.run(&["list", "--json"]).json().as_array().unwrap().clone()
    }

    fn write_plain(&self, paths: &[&str]) {
        for path in paths {
            self.write(path, PLAIN);
        }
    }

    /// `kind name source` for each element, sorted.
    fn catalog(&self) -> Vec<String> {
        summary(self.run(&["list", "--json"]))
    }

    /// `path:line: message` for each diagnostic.
    fn diagnostics(&self) -> Vec<String> {
        let report: Value = serde_json::from_str(&self.run(&["reindex", "--json"]).stdout).unwrap();
        let line = |d: &Value| format!("{}:{}: {}", text(d, "path"), d["line"], text(d, "message"));
        report["diagnostics"].as_array().unwrap().iter().map(line).collect()
    }
}

fn summary(list: Run) -> Vec<String> {
    let line = |element| ["kind", "name", "source"].map(|key| text(element, key)).join(" ");
    let elements = list.json();
    let mut lines: Vec<String> = elements.as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

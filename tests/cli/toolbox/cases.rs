//! Runs the cases in `cases/*.yml`, each in a sandbox of its own.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::events::prompt_event;
use crate::sandbox::{Run, Sandbox};

macro_rules! case_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let text = include_str!(concat!("cases/", stringify!($name), ".yml"));
            serde_saphyr::from_str::<Vec<Case>>(text).unwrap().iter().for_each(Case::run);
        }
    )*};
}

case_files!(specification, merging, agents_file, hook, stages, routes, detection, bases, roles);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    case: String,
    /// The project's `.agents.yml`.
    config: Option<String>,
    /// Manifests by plugin folder, in the project's `plugins/`.
    plugins: BTreeMap<String, String>,
    /// Relative to the project, or with `~/` to the Claude config directory.
    files: BTreeMap<String, String>,
    agents: Vec<String>,
    skills: Vec<String>,
    env: BTreeMap<String, String>,
    steps: Vec<Step>,
}

/// Runs `skillcue toolbox --json` with `args`, unless it is an event.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    write: BTreeMap<String, String>,
    args: Vec<String>,
    stdin: String,
    start: bool,
    prompt: Option<String>,
    code: i32,
    /// Values by dotted path, where `*` stands for every item of a list.
    json: BTreeMap<String, Value>,
    says: Vec<String>,
    never: Vec<String>,
    silent: bool,
}

impl Case {
    fn run(&self) {
        let sandbox = Sandbox::new();
        write(&sandbox, &self.files);
        if let Some(text) = &self.config {
            sandbox.write("project/.agents.yml", text);
        }
        for (name, text) in &self.plugins {
            sandbox.write(format!("project/plugins/{name}/.claude-plugin/toolbox.yml"), text);
        }
        for name in &self.agents {
            let text = format!("---\nname: {name}\ndescription: Zzz\n---\n");
            sandbox.write(format!("home/.claude/agents/{name}.md"), text);
        }
        for name in &self.skills {
            sandbox.skill(name, "Zzz");
        }
        assert!(!self.steps.is_empty(), "{} checks nothing", self.case);
        for step in &self.steps {
            write(&sandbox, &step.write);
            let (arguments, stdin) = step.invocation(&sandbox);
            let run = Run::of(sandbox.command(&arguments).envs(&self.env), stdin.as_bytes());
            if let Err(fault) = step.check(&run) {
                panic!("{}: {fault}\n{step:?}\n{}{}", self.case, run.stdout, run.stderr);
            }
        }
    }
}

impl Step {
    fn invocation(&self, sandbox: &Sandbox) -> (Vec<&str>, String) {
        let mut event = match &self.prompt {
            Some(prompt) => prompt_event("s", prompt),
            None if self.start => json!({"hook_event_name": "SessionStart", "source": "startup"}),
            None => {
                let given = self.args.iter().map(String::as_str);
                let arguments = ["toolbox", "--json"].into_iter().chain(given);
                return (arguments.collect(), self.stdin.clone());
            }
        };
        event["cwd"] = json!(sandbox.path("project"));
        (vec!["hook"], event.to_string())
    }

    fn check(&self, run: &Run) -> Result<(), String> {
        let require = |holds: bool, fault: String| if holds { Ok(()) } else { Err(fault) };
        require(run.code == Some(self.code), format!("exit code {:?}", run.code))?;
        let all = format!("{}{}", run.stdout, run.stderr);
        require(!self.silent || all.is_empty(), "not silent".to_owned())?;
        for text in &self.says {
            require(all.contains(text), format!("does not say {text:?}"))?;
        }
        for text in &self.never {
            require(!all.contains(text), format!("says {text:?}"))?;
        }
        let output = serde_json::from_str(&run.stdout).unwrap_or_default();
        self.json.iter().try_for_each(|(path, expected)| {
            let found = pick(&output, path);
            require(found == *expected, format!("{path} is {found}, not {expected}"))
        })
    }
}

fn write(sandbox: &Sandbox, files: &BTreeMap<String, String>) {
    for (path, text) in files {
        match path.strip_prefix("~/") {
            Some(path) => sandbox.write(format!("home/.claude/{path}"), text),
            None => sandbox.write(format!("project/{path}"), text),
        };
    }
}

/// Gives the text `(absent)` for a key that is not there, to tell it from null.
fn pick(value: &Value, path: &str) -> Value {
    if path.is_empty() {
        return value.clone();
    }
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match value {
        Value::Array(items) if key == "*" => items.iter().map(|item| pick(item, rest)).collect(),
        _ => value.pointer(&format!("/{key}")).map_or(json!("(absent)"), |it| pick(it, rest)),
    }
}

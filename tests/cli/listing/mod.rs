//! The host's listings: what the mod is told to send, what follows from that, and the commands.

mod commands;
mod conversation;
mod rewriting;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const SKILLS: &str = "The following skills are available for use with the Skill tool:\n\n";
const AGENTS: &str = "Available agent types for the Agent tool:\n";
const SETTINGS: &str = "home/.claude/skillcue.toml";
const FILLERS: usize = 90;
const KILN: &str = "Fire glazed pottery in a kiln: choose the cone, the ramp and the hold, and read \
    the cracks afterwards. Use it for stoneware and for porcelain, and for any schedule of bisque \
    firing. It also covers wadding, stilts and the care of shelves over many years of heavy use.";
const BEES: &str =
    "Inspect a beehive for varroa mites, swarm cells and a laying queen, and plan the feed.";

/// Has many skills that fit no prompt, in the plugin `bulk`, then `kiln` and `bees`, and an index.
fn crowded(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, settings);
    for plugin in ["bulk", "crafts"] {
        let manifest = json!({ "name": plugin }).to_string();
        sandbox.write(format!("home/.claude/skills/{plugin}/.claude-plugin/plugin.json"), manifest);
    }
    for (name, description) in installed() {
        let (plugin, folder) = name.split_once(':').unwrap();
        let path = format!("home/.claude/skills/{plugin}/skills/{folder}/SKILL.md");
        sandbox.write(path, format!("---\ndescription: {description:?}\n---\n{description}\n"));
    }
    sandbox.session_start("s", "startup");
    sandbox
}

fn installed() -> Vec<(String, String)> {
    let filler = |at| {
        let text = format!(
            "Tally ledger number {at} against the quarterly totals that the auditors keep in their green binder. "
        );
        (format!("bulk:ledger-{at:02}"), text.repeat(4).trim().to_owned())
    };
    let crafts = [("crafts:kiln", KILN), ("crafts:bees", BEES)];
    (0..FILLERS).map(filler).chain(crafts.map(|(name, text)| (name.into(), text.into()))).collect()
}

/// The host's text, in which the first `described` skills have their descriptions.
fn host_text(described: usize) -> String {
    let line = |(at, (name, text))| match at < described {
        true => format!("- {name}: {text}"),
        false => format!("- {name}"),
    };
    SKILLS.to_owned()
        + &installed().into_iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn event(text: &str, prompt: &str) -> Value {
    let listing = if text.starts_with(AGENTS) { "agents" } else { "skills" };
    json!({"hook_event_name": "Listing", "session_id": "s", "listing": listing, "text": text, "prompt": prompt})
}

impl Sandbox {
    /// Null where the hook says nothing.
    fn tell_mod(&self, mut event: Value) -> Value {
        event["cwd"] = json!(self.path("project"));
        let stdout = Run::of(&mut self.command(&["hook"]), event.to_string().as_bytes()).succeeds();
        if stdout.is_empty() { Value::Null } else { serde_json::from_str(&stdout).unwrap() }
    }

    fn rewritten(&self, text: &str, prompt: &str) -> Option<String> {
        self.tell_mod(event(text, prompt))["text"].as_str().map(String::from)
    }
}

fn descriptions(text: &str) -> BTreeMap<&str, &str> {
    text.lines().filter_map(|line| line.strip_prefix("- ")?.split_once(": ")).collect()
}

/// Every name in a listing, sorted, with the braces expanded.
fn all_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for line in text.lines().filter_map(|line| line.strip_prefix("- ")) {
        let label = line.split(": ").next().unwrap();
        let (prefix, rest) = label.trim_end_matches('}').split_once('{').unwrap_or(("", label));
        names.extend(rest.split(", ").map(|name| format!("{prefix}{name}")));
    }
    names.sort();
    names
}

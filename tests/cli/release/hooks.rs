//! The hook entries that the release installed keep working, and can be updated and removed.

use serde_json::{Value, json};

use super::fixture_text;
use crate::events::ALEMBIC;
use crate::sandbox::{Run, Sandbox};

/// Each host, its fixture, where the release wrote that, and the host's name for a prompt.
const HOSTS: [(&str, &str, &str, &str); 4] = [
    ("claude", "hooks/claude.json", "home/.claude/settings.json", "UserPromptSubmit"),
    ("codex", "hooks/codex.json", "home/.codex/hooks.json", "UserPromptSubmit"),
    ("gemini", "hooks/gemini.json", "home/.gemini/settings.json", "BeforeAgent"),
    (
        "opencode",
        "hooks/opencode.js",
        "home/.config/opencode/plugins/skillcue.js",
        "UserPromptSubmit",
    ),
];
const PROGRAM: &str = "/usr/local/bin/skillcue";

/// What the entry for `event` passes to the executable.
fn arguments(host: &str, installed: &str, event: &str) -> Vec<String> {
    if host == "opencode" {
        let (_, call) = installed.split_once("spawn(PROGRAM, ").unwrap();
        return serde_json::from_str(call.split_inclusive(']').next().unwrap()).unwrap();
    }
    let settings: Value = serde_json::from_str(installed).unwrap();
    let handler = &settings["hooks"][event][0]["hooks"][0];
    if let Some(arguments) = handler.get("args") {
        return serde_json::from_value(arguments.clone()).unwrap();
    }
    let line = handler["command"].as_str().unwrap().split(';').next().unwrap();
    line.split(' ').skip(1).map(String::from).collect()
}

#[test]
fn each_hosts_entries_still_get_a_suggestion() {
    for (host, fixture, file, prompt_event) in HOSTS {
        let sandbox = Sandbox::with_skills();
        let skill = sandbox.read("home/.claude/skills/alembic-repair/SKILL.md");
        sandbox.write("home/.agents/skills/alembic-repair/SKILL.md", skill);
        let installed = fixture_text(fixture);
        sandbox.write(file, &installed);
        let send = |name: &str| {
            let cwd = sandbox.path("project");
            let event = json!({
                "hook_event_name": name, "session_id": "s", "cwd": cwd,
                "source": "startup", "prompt": ALEMBIC,
            });
            let mut command = sandbox.command(&[]);
            command.args(arguments(host, &installed, name));
            Run::of(&mut command, event.to_string().as_bytes())
        };
        send("SessionStart").succeeds();
        let context = &send(prompt_event).json()["hookSpecificOutput"]["additionalContext"];
        assert!(context.as_str().unwrap().contains("alembic-repair"), "{host}: {context}");
    }
}

#[test]
fn install_updates_the_entries_and_uninstall_removes_them() {
    for (host, fixture, file, _) in HOSTS {
        let sandbox = Sandbox::new();
        sandbox.write(file, fixture_text(fixture));
        sandbox.run(&["install", "--host", host]).succeeds();
        assert!(!sandbox.read(file).contains(PROGRAM), "{host} still runs the old executable");

        sandbox.write(file, fixture_text(fixture));
        sandbox.run(&["uninstall", "--host", host]).succeeds();
        let left = std::fs::read_to_string(sandbox.path(file)).unwrap_or_default();
        assert!(!left.contains("skillcue"), "{host}: {left}");
    }
}

#[test]
fn the_bundled_skill_is_still_known_as_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/settings.json", fixture_text("hooks/claude.json"));
    let text = fixture_text("hooks/setup-agent.md");
    let skill = sandbox.write("home/.claude/skills/setup-agent/SKILL.md", text);
    sandbox.run(&["uninstall"]).succeeds();
    assert!(!skill.exists());
}

//! Copilot CLI, whose replies have a shape of their own.

use std::fs;

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES, prompt_event};
use crate::sandbox::{Run, Sandbox};

fn started() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    fs::rename(sandbox.path("home/.claude"), sandbox.path("home/.copilot")).unwrap();
    sandbox.write("project/.agents.yml", "tech_stack: cobol");
    let start = json!({"hook_event_name": "SessionStart", "session_id": "s", "source": "new"});
    assert!(send(&sandbox, start).contains("cobol"));
    sandbox
}

/// The context in the reply, or an empty text for no reply.
fn send(sandbox: &Sandbox, mut event: Value) -> String {
    event["cwd"] = json!(sandbox.path("project"));
    event["timestamp"] = json!("2026-01-01T00:00:00.000Z");
    let mut hook = sandbox.command(&["hook", "--host", "copilot"]);
    let stdout = Run::of(&mut hook, event.to_string().as_bytes()).succeeds();
    if stdout.is_empty() {
        return stdout;
    }
    let reply: Value = serde_json::from_str(&stdout).unwrap();
    reply["additionalContext"].as_str().unwrap().to_owned()
}

#[test]
fn a_prompt_gets_a_suggestion_and_a_subagents_task_does_not() {
    let sandbox = started();
    let mut task = prompt_event("other", ALEMBIC);
    task["agent_id"] = json!("other");
    assert_eq!(send(&sandbox, task), "");
    let text = send(&sandbox, prompt_event("s", ALEMBIC));
    assert!(text.contains("`alembic-repair`") && text.contains("the skill tool"), "{text}");
}

#[test]
fn a_skill_that_was_loaded_is_not_suggested() {
    let sandbox = started();
    for (tool, skill) in [("skill", "alembic-repair"), ("other", "postgres-tuning")] {
        let call = json!({
            "hook_event_name": "PostToolUse", "session_id": "s",
            "tool_name": tool, "tool_input": {"skill": skill},
        });
        assert_eq!(send(&sandbox, call), "");
    }
    assert!(!send(&sandbox, prompt_event("s", ALEMBIC)).contains("alembic-repair"));
    assert!(send(&sandbox, prompt_event("s", POSTGRES)).contains("`postgres-tuning`"));
}

#[test]
fn a_skill_that_the_host_refuses_is_reported_and_left_out() {
    let sandbox = started();
    sandbox.skill_in("project/.github/skills/c++", "Write templates");
    sandbox.skill_in("project/.github/skills/colon", "Use for: anything");
    sandbox.skill_in("project/.github/skills/wordy", &"word ".repeat(206));
    sandbox.skill_in("home/.copilot/skills/garden-rota/inner", "Is part of another skill");
    let report = sandbox.run(&["reindex", "--host", "copilot", "--json"]).json();
    assert_eq!(report["elements"], 3);
    let messages = report["diagnostics"].to_string();
    assert!(messages.contains("host refuses") && messages.contains("limit of 1024"), "{messages}");
}

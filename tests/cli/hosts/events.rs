use std::fs;

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES, context, names, prompt_event};
use crate::sandbox::{Run, Sandbox};

/// Each host, and its event for a prompt.
const HOSTS: [(&str, &str); 3] =
    [("codex", "UserPromptSubmit"), ("gemini", "BeforeAgent"), ("opencode", "UserPromptSubmit")];

/// Has the usual skills where the three hosts look, and Claude Code does not.
fn indexed(host: &str) -> Sandbox {
    let sandbox = Sandbox::with_skills();
    fs::rename(sandbox.path("home/.claude"), sandbox.path("home/.agents")).unwrap();
    sandbox.run(&["reindex", "--host", host]).succeeds();
    sandbox
}

fn send(sandbox: &Sandbox, host: &str, name: &str, mut event: Value) -> Option<String> {
    event["hook_event_name"] = json!(name);
    event["session_id"] = json!("s");
    event["cwd"] = json!(sandbox.path("project"));
    let mut hook = sandbox.command(&["hook", "--host", host]);
    // Inherited when one host is started from inside another.
    hook.env("CLAUDE_PROJECT_DIR", sandbox.path("home"));
    context(&mut hook, event.to_string().as_bytes(), name)
}

#[test]
fn each_host_is_told_its_own_way_to_load_a_skill_once() {
    let steps = ["Read that file", "with the activate_skill tool", "with the skill tool"];
    for ((host, event), step) in HOSTS.into_iter().zip(steps) {
        let sandbox = indexed(host);
        let ask = || send(&sandbox, host, event, json!({ "prompt": ALEMBIC }));
        let text = ask().unwrap();
        let path = sandbox.path("home/.agents/skills").join("alembic-repair").join("SKILL.md");
        assert!(text.contains(step), "{text}");
        assert_eq!(text.contains(&json!(path).to_string()), host == "codex", "{text}");
        assert_eq!(names(Some(text)), ["alembic-repair"]);
        assert_eq!(ask(), None);
        send(&sandbox, host, "SessionStart", json!({ "source": "clear" }));
        assert_eq!(names(ask()), ["alembic-repair"], "{host}");
    }
}

#[test]
fn a_skill_that_codex_injects_is_not_named() {
    let ask = |sandbox: &Sandbox, host, prompt: &str| {
        names(send(sandbox, host, "UserPromptSubmit", json!({ "prompt": prompt })))
    };
    for (host, mention, is_named) in [
        ("codex", "$alembic-repair", false),
        ("codex", "see [$alembic-repair](/skills/alembic-repair/SKILL.md).", false),
        ("codex", "with $HOME and $database_url set,", true),
        ("codex", "alembic-repair", true),
        ("opencode", "$alembic-repair", true),
    ] {
        let (sandbox, prompt) = (indexed(host), format!("{mention} {ALEMBIC}"));
        let ranked = sandbox.run(&["suggest", &prompt, "--host", host, "--json"]).json();
        assert_eq!(ranked[0]["shown"], is_named, "{prompt}");
        assert_eq!(ask(&sandbox, host, &prompt) == ["alembic-repair"], is_named, "{prompt}");
        assert_eq!(ask(&sandbox, host, ALEMBIC), [""; 0], "it is loaded, or was just named");
        assert_eq!(ask(&sandbox, host, POSTGRES), ["postgres-tuning"]);
    }
}

#[test]
fn a_start_gives_the_toolbox() {
    for (host, _) in HOSTS {
        let sandbox = Sandbox::new();
        sandbox.write("project/.agents.yml", "tech_stack: python");
        sandbox.run(&["reindex", "--host", host]).succeeds();
        let text = send(&sandbox, host, "SessionStart", json!({ "source": "startup" })).unwrap();
        assert!(text.contains("python"), "{host}: {text}");
    }
}

#[test]
fn a_skill_that_was_loaded_is_not_suggested() {
    let hosts = [(HOSTS[1], "AfterTool", "activate_skill"), (HOSTS[2], "PostToolUse", "skill")];
    for ((host, prompt_event), event, tool) in hosts {
        let sandbox = indexed(host);
        for (name, response) in
            [("alembic-repair", json!({})), ("postgres-tuning", json!({"error": {}}))]
        {
            let call =
                json!({"tool_name": tool, "tool_input": {"name": name}, "tool_response": response});
            assert_eq!(send(&sandbox, host, event, call), None);
        }
        let ask = |prompt| names(send(&sandbox, host, prompt_event, json!({ "prompt": prompt })));
        assert_eq!(ask(ALEMBIC), [""; 0], "{host}");
        assert_eq!(ask(POSTGRES), ["postgres-tuning"], "{host}");
    }
}

#[test]
fn what_gemini_adds_to_a_prompt_is_not_ranked() {
    let sandbox = indexed("gemini");
    let ask = |prompt| names(send(&sandbox, "gemini", "BeforeAgent", json!({ "prompt": prompt })));
    let wrapped = |typed| {
        let file = format!("--- Content from referenced files ---\n{POSTGRES}");
        format!("<hook_context>{POSTGRES}</hook_context>\n\n{typed}\n{file}")
    };
    assert_eq!(ask(wrapped("thanks")), [""; 0]);
    assert_eq!(ask(wrapped(ALEMBIC)), ["alembic-repair"]);
}

#[test]
fn other_hosts_payloads_get_silence_from_claudes_hook() {
    let sandbox = Sandbox::started();
    let with = |key: &str, value: Value| {
        let mut event = prompt_event("", ALEMBIC);
        event[key] = value;
        event
    };
    let cursor =
        json!({"hook_event_name": "beforeSubmitPrompt", "conversation_id": "c", "prompt": ALEMBIC});
    let copilot = json!({"sessionId": "s", "timestamp": 1, "prompt": ALEMBIC});
    for event in [
        cursor,
        copilot,
        with("cursor_version", json!("2.4.0")),
        with("timestamp", json!("2026-01-01T00:00:00Z")),
        with("turn_id", json!("t")),
        with("hook_event_name", json!("BeforeAgent")),
    ] {
        let run = Run::of(&mut sandbox.command(&["hook"]), event.to_string().as_bytes());
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "", ""), "{event}");
    }
    assert_eq!(names(sandbox.send(with("a_new_field", json!(1)))), ["alembic-repair"]);
}

#[test]
fn each_host_has_an_index_of_its_own() {
    let sandbox = indexed("codex");
    sandbox.skill_in("home/.gemini/skills/only-gemini", "Plan garden watering rotas");
    let count =
        |host| sandbox.run(&["list", "--json", "--host", host]).json().as_array().unwrap().len();
    assert_eq!(["claude", "codex", "gemini", "opencode"].map(count), [0, 3, 4, 3]);
    let best = sandbox.run(&["suggest", "--json", "--host", "codex", ALEMBIC]).json();
    assert_eq!(best[0]["name"], "alembic-repair");
    let text = send(&sandbox, "codex", "UserPromptSubmit", json!({ "prompt": ALEMBIC }));
    assert_eq!(names(text), ["alembic-repair"]);
}

#[test]
fn a_skill_added_later_is_named_only_where_the_host_loads_it() {
    for (host, event) in HOSTS {
        let sandbox = indexed(host);
        let (folder, aside) =
            (sandbox.path("home/.agents/skills/alembic-repair"), sandbox.path("aside"));
        fs::rename(&folder, &aside).unwrap();
        send(&sandbox, host, "SessionStart", json!({ "source": "startup" }));
        fs::rename(&aside, &folder).unwrap();
        sandbox.run(&["reindex", "--host", host]).succeeds();
        let ask = |prompt| send(&sandbox, host, event, json!({ "prompt": prompt }));
        // Codex reads a skill by its path, whenever it came.
        assert_eq!(ask(ALEMBIC).is_some(), host == "codex", "{host}");
        assert_eq!(names(ask(POSTGRES)), ["postgres-tuning"], "{host}");
    }
}

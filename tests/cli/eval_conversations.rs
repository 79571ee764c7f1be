//! `eval` on a suite of conversations.

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES};
use crate::sandbox::Sandbox;

const REPAIR: &str = "db:alembic-repair";
const TUNING: &str = "postgres-tuning";

fn suite(conversations: &[Value]) -> Sandbox {
    let sandbox = Sandbox::new();
    let text = |description| format!("---\ndescription: {description}\n---\n{description}\n");
    let own = json!({"project": "shop", "id": TUNING, "kind": "command", "scope": "project",
        "text": text("Tune a slow Postgres query with its explain plan and an index")});
    let popular = json!({"id": REPAIR, "plugin": "db",
        "text": text("Repair an Alembic migration with multiple revision heads")});
    sandbox.write("project/suite/skills.jsonl", own.to_string());
    sandbox.write("project/suite/popular.jsonl", popular.to_string());
    let lines: String = conversations.iter().map(|it| format!("{it}\r\n")).collect();
    sandbox.write("project/suite/conversations.jsonl", format!("\u{FEFF}{lines}"));
    sandbox
}

fn conversation(turns: Value) -> Value {
    json!({"project": "shop", "installed": [TUNING], "turns": turns})
}

/// The hits and the total of `found`, `right` and `foreseen`.
fn counts(group: &Value) -> [(u64, u64); 3] {
    ["found", "right", "foreseen"].map(|measure| {
        let total = group["counts"][measure].as_u64().unwrap();
        ((group[measure].as_f64().unwrap_or(0.0) * total as f64).round() as u64, total)
    })
}

#[test]
fn turns_are_scored_with_the_conversations_memory() {
    let needs = |prompt: &str| json!({"prompt": prompt, "relevant": [REPAIR]});
    let loads = |prompt: &str| json!({"prompt": prompt, "used": [REPAIR]});
    let compacted = json!({"prompt": "go on", "relevant": [REPAIR], "after_compaction": true});
    let slash = json!({"prompt": format!("/{REPAIR} now"), "slash": true});
    let wrapped = format!("<ide_selection>{POSTGRES}</ide_selection>{ALEMBIC}");
    for (turns, expected) in [
        (json!([needs(ALEMBIC), needs(ALEMBIC), needs("go on")]), [(3, 3), (1, 1), (0, 0)]),
        (json!([needs(ALEMBIC), compacted]), [(1, 2), (1, 1), (0, 0)]),
        (json!([needs(&wrapped)]), [(1, 1), (1, 1), (0, 0)]),
        (json!([needs(POSTGRES)]), [(0, 1), (0, 1), (0, 0)]),
        (json!([{"prompt": POSTGRES, "acceptable": [TUNING]}]), [(0, 0), (1, 1), (0, 0)]),
        (json!([needs(ALEMBIC), loads("go on"), loads("again")]), [(1, 1), (1, 1), (1, 1)]),
        (json!([loads("go on"), needs(ALEMBIC)]), [(0, 0), (0, 0), (0, 1)]),
        (json!([slash, needs(ALEMBIC)]), [(0, 0), (0, 0), (0, 0)]),
    ] {
        let sandbox = suite(&[conversation(turns.clone())]);
        let report = sandbox.run(&["eval", "suite", "--json"]).json();
        assert_eq!(counts(&report["all"]), expected, "{turns}");
    }
}

#[test]
fn each_conversation_has_its_own_skills_and_the_users_state_is_left_alone() {
    let turns = json!([{"prompt": POSTGRES, "relevant": [TUNING]}, {"prompt": ALEMBIC}]);
    let without = json!({"project": "shop", "language": "pt", "turns": turns});
    let sandbox = suite(&[conversation(turns), without]);
    sandbox.write("home/.claude/skillcue.toml", "mute = ['*']");
    let report = sandbox.run(&["eval", "suite", "--json"]).json();
    assert_eq!(counts(&report["english"]), [(1, 1), (1, 2), (0, 0)]);
    assert_eq!(counts(&report["other"]), [(0, 0), (0, 1), (0, 0)]);
    assert_eq!((&report["all"]["turns"], &report["all"]["noise"]), (&json!(4), &json!(50.0)));
    assert!(!sandbox.path("home/.claude/skillcue").exists());

    let text = sandbox.run(&["eval", "suite"]).succeeds();
    let right = text.lines().find(|line| line.starts_with("right")).unwrap();
    assert_eq!(right.split_whitespace().collect::<Vec<_>>()[1..4], ["0.333", "0.500", "0.000"]);
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    for (minimum, code, message) in [
        ("found=1", 0, ""),
        ("right=0.4", 1, "right is 0.333, under the minimum of 0.4"),
        ("top1=0.1", 1, "no prompt measures it"),
    ] {
        let stderr = sandbox.run(&["eval", "suite", "--min", minimum]).fails(code);
        assert!(stderr.contains(message), "{minimum}: {stderr}");
    }
}

#[test]
fn a_bad_line_is_named() {
    for (file, line, cause) in [
        ("conversations", r#"{"turns": [{}]}"#, "missing field `prompt`"),
        ("conversations", r#"{"installed": ["gone"], "turns": []}"#, "no skill of that id"),
        ("popular", r#"{"id": "a", "text": "", "kind": "rule"}"#, "not skill or command"),
        ("files", r#"{"path": "../a", "text": ""}"#, "does not lie inside the project"),
    ] {
        let sandbox = suite(&[conversation(json!([{"prompt": ALEMBIC}]))]);
        sandbox.write(format!("project/suite/{file}.jsonl"), format!("\n{line}\n"));
        let stderr = sandbox.run(&["eval", "suite"]).fails(2);
        assert!(
            stderr.contains(&format!("{file}.jsonl:2: ")) && stderr.contains(cause),
            "{stderr}"
        );
    }
    let sandbox = suite(&[]);
    assert!(sandbox.run(&["eval", "suite"]).fails(2).contains("it has no turns"));
    assert!(sandbox.run(&["eval", "suite", "."]).fails(2).contains("cannot be scored together"));
}

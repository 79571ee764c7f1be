//! `reindex`, `list`, `suggest` and `demo`.

use std::fs;

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES};
use crate::sandbox::{Run, Sandbox};

#[test]
fn reindex_reports_a_bad_file_every_time_and_indexes_the_rest() {
    let sandbox = Sandbox::with_skills();
    let bad = sandbox.write("home/.claude/agents/bad.md", "---\nname: never closed\n");
    let report = sandbox.run(&["reindex", "--json"]).json();
    assert_eq!(report["elements"], 3);
    assert_eq!(report["diagnostics"][0]["path"], json!(bad));

    let run = sandbox.run(&["reindex"]);
    assert!(run.stderr.starts_with(&format!("warning: {}", bad.display())), "{run:?}");
    assert!(run.succeeds().starts_with("indexed 3 elements"));
}

#[test]
fn list_filters_by_kind() {
    let sandbox = Sandbox::with_skills();
    let path = sandbox.write("project/.claude/commands/db/seed.md", "Fill the database\n");
    assert_eq!(
        sandbox.run(&["list", "--json", "--type", "command"]).json(),
        json!([{
            "name": "db:seed", "kind": "command", "source": "project", "path": path,
            "description": "Fill the database", "invocable": true, "restriction": null,
        }])
    );
    assert_eq!(sandbox.run(&["list", "--type", "skill,command"]).succeeds().lines().count(), 1 + 4);
    assert!(sandbox.run(&["list", "--type", "skil"]).fails(2).contains("skill"));
}

#[test]
fn suggest_shows_exactly_what_the_hook_names() {
    let sandbox = Sandbox::with_skills();
    for (prompt, expected) in [
        (ALEMBIC, &["alembic-repair"][..]),
        (POSTGRES, &["postgres-tuning"]),
        ("what happens next?", &[]),
        (&format!("/review {ALEMBIC}"), &[]),
        ("", &[]),
    ] {
        let found = Run::of(&mut sandbox.command(&["suggest", "-", "--json"]), prompt.as_bytes());
        let found = found.json();
        let shown = found.as_array().unwrap().iter().filter(|it| it["shown"] == true);
        assert_eq!(shown.map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>(), expected);
        assert_eq!(sandbox.named(prompt), expected);
    }
}

#[test]
fn suggest_keeps_to_top() {
    let sandbox = Sandbox::with_skills();
    let prompt = format!("{ALEMBIC} {POSTGRES}");
    let found = sandbox.run(&["suggest", &prompt, "--top", "1", "--json"]).json();
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert!(sandbox.run(&["suggest", &prompt, "--top", "0"]).fails(2).contains("--top"));
}

#[test]
fn demo_shows_both_events_and_touches_nothing_of_the_users() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&["demo"]).succeeds();
    let exchanges: Vec<_> = text.split("\n\n").skip(1).collect();
    for (exchange, expected) in exchanges.iter().zip([
        ["SessionStart", "python-builder"],
        ["UserPromptSubmit", "skill `alembic-migrations`"],
        ["sign_in_flows", "`security-reviewer`"],
        ["UserPromptSubmit", "the user can run /ship-release"],
        ["UserPromptSubmit", "(nothing)"],
    ]) {
        assert!(expected.iter().all(|part| exchange.contains(part)), "{exchange}");
    }
    assert_eq!(exchanges.len(), 6);
    assert_eq!(fs::read_dir(sandbox.path("home/.claude")).unwrap().count(), 0);
}

#[test]
fn demo_takes_a_prompt() {
    let exchanges = Sandbox::new().run(&["demo", POSTGRES, "--json"]).json();
    let context = &exchanges[1]["reply"]["hookSpecificOutput"]["additionalContext"];
    assert!(context.as_str().unwrap().contains("`postgres-tuning`"), "{exchanges}");
}

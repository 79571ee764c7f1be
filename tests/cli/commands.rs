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
    assert!(run.succeeds().starts_with("indexed 3 items"));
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
            "skill_kind": null,
        }])
    );
    assert_eq!(sandbox.run(&["list", "--type", "skill,command"]).succeeds().lines().count(), 1 + 4);
    assert!(sandbox.run(&["list", "--type", "skil"]).fails(2).contains("skill"));
}

#[test]
fn list_gives_each_skills_kind_and_counts_the_layers() {
    let sandbox = Sandbox::new();
    for (name, field) in
        [("a", "disable-model-invocation: true"), ("b", ""), ("c", "user-invocable: false")]
    {
        let text = format!("---\ndescription: Knit\n{field}\n---\nKnit.");
        sandbox.write(format!("home/.claude/skills/{name}/SKILL.md"), text);
    }
    for path in ["home/.claude/CLAUDE.md", "project/CLAUDE.md", "project/.claude/rules/r.md"] {
        sandbox.write(path, "Be brief.");
    }
    sandbox.write("project/.claude/agents/x.md", "---\nname: x\ndescription: Sew\n---\nSew.");
    let listed = sandbox.run(&["list", "--json"]).json();
    let kinds: Vec<_> = listed.as_array().unwrap().iter().map(|it| &it["skill_kind"]).collect();
    assert_eq!(json!(kinds), json!(["task", "hybrid", "knowledge", null, null]));

    let summary = "\
layer             total  of which
memory and rules      3  memory 2, rule 1
skills                3  for you alone 1, for you or the model 1, for the model alone 1
hooks                 0
subagents             1  project 1
plugins               0
servers               0
";
    assert_eq!(sandbox.run(&["list", "--summary"]).succeeds(), summary);
    let text = sandbox.run(&["list"]).succeeds();
    assert!(text.contains("[user only: ") && text.ends_with(summary), "{text}");
    assert_eq!(
        sandbox.run(&["list", "--summary", "--json"]).json()[4],
        json!({"layer": "plugins", "total": 0, "counts": {"enabled": 0}})
    );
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
fn suggest_lists_more_than_the_hook_considers() {
    let sandbox = Sandbox::with_skills();
    for number in 0..30 {
        let description = format!("Review migrations of service{number} for its team{number}");
        sandbox.skill(&format!("service{number}"), &description);
    }
    let found = sandbox.run(&["suggest", ALEMBIC, "--top", "25", "--json"]).json();
    let found = found.as_array().unwrap();
    assert_eq!(found.len(), 25);
    assert!(found.is_sorted_by(|a, b| a["confidence"].as_f64() >= b["confidence"].as_f64()));
}

#[test]
fn demo_shows_both_events_and_touches_nothing_of_the_users() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&["demo"]).succeeds();
    let exchanges: Vec<_> = text.split("\n\n").skip(1).collect();
    for (exchange, expected) in exchanges.iter().zip([
        ["A conversation starts", "python-builder"],
        ["> why does", "skill `alembic-migrations`"],
        ["sign_in_flows", "`security-reviewer`"],
        ["> ship the release", "the user can run /ship-release"],
        ["> thanks", "(nothing)"],
    ]) {
        assert!(expected.iter().all(|part| exchange.contains(part)), "{exchange}");
    }
    assert_eq!(exchanges.len(), 6);
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    assert_eq!(fs::read_dir(sandbox.path("home/.claude")).unwrap().count(), 0);
}

#[test]
fn demo_takes_a_prompt() {
    let exchanges = Sandbox::new().run(&["demo", POSTGRES, "--json"]).json();
    let context = &exchanges[1]["reply"]["hookSpecificOutput"]["additionalContext"];
    assert!(context.as_str().unwrap().contains("`postgres-tuning`"), "{exchanges}");
}

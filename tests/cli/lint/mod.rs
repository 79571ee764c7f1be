//! `lint`: which files it checks, and how it reports.

mod audit;
mod ranking;
mod rules;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const ABOUT: &str = "description: Repair Alembic migrations that have multiple heads";

fn skill(name: &str, fields: &str, body: &str) -> String {
    format!("---\nname: {name}\n{ABOUT}\n{fields}---\n{body}\n")
}

fn report(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let run = sandbox.run(&[&["lint", "--json"], arguments].concat());
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(i32::from(report["errors"] != 0)), "{run:?}");
    report
}

/// Each finding as `path:line code`.
fn findings(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let brief = |finding: &Value| {
        let text = |key: &str| finding[key].as_str().unwrap().replace('\\', "/");
        assert!(!text("message").is_empty() && !text("remedy").is_empty(), "{finding}");
        format!("{}:{} {}", text("path"), finding["line"], text("code"))
    };
    report(sandbox, arguments)["findings"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_finding_has_a_place_a_code_and_a_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("project/a/SKILL.md", skill("a", "when-to-use: on conflicts\n", "Merge them."));
    let run = sandbox.run(&["lint", "a/SKILL.md"]);
    assert_eq!(
        run.stdout,
        "a/SKILL.md:4: error[misspelt-key]: Claude Code ignores the key when-to-use\n  \
         fix: write when_to_use\n\n1 error and 0 warnings in 1 file\n"
    );
    assert_eq!(
        report(&sandbox, &["a/SKILL.md"]),
        json!({"files": 1, "errors": 1, "warnings": 0, "findings": [{
            "code": "misspelt-key", "severity": "error", "path": "a/SKILL.md", "line": 4,
            "message": "Claude Code ignores the key when-to-use", "remedy": "write when_to_use",
        }]})
    );
}

#[test]
fn no_home_directory_is_needed() {
    let sandbox = Sandbox::new();
    sandbox.write("project/a/SKILL.md", skill("a", "", "Merge them."));
    for arguments in [&["lint"][..], &["lint", "a"]] {
        let run = Run::of(&mut sandbox.without_home(arguments), b"");
        assert_eq!(run.succeeds(), "no problems in 1 file\n");
    }
}

#[test]
fn warnings_fail_only_when_strict_and_not_ignored() {
    let sandbox = Sandbox::new();
    sandbox.write("project/a/SKILL.md", skill("a", "run-mode: fork\n", "Merge them."));
    assert!(sandbox.run(&["lint"]).succeeds().contains("warning[outdated-key]"));
    sandbox.run(&["lint", "--strict"]).fails(1);
    let ignoring = sandbox.run(&["lint", "--strict", "--ignore", "long-body,outdated-key"]);
    assert_eq!(ignoring.succeeds(), "no problems in 1 file\n");
    assert!(sandbox.run(&["lint", "--ignore", "long-bdy"]).fails(2).contains("long-body"));
}

#[test]
fn a_path_with_nothing_to_check_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("project/docs/agents/notes.md", "Notes");
    assert!(sandbox.run(&["lint", "nowhere"]).fails(2).contains("nowhere"));
    assert!(sandbox.run(&["lint", "docs"]).fails(2).contains("no skill, command or agent in docs"));
}

#[test]
fn by_default_it_checks_the_project_and_the_users_own_files_once_each() {
    let sandbox = Sandbox::new();
    for (path, is_checked) in [
        ("home/.claude/skills/a/SKILL.md", true),
        ("home/.claude/agents/b.md", true),
        ("project/.claude/skills/c/SKILL.md", true),
        ("project/kit/skills/deep/d/SKILL.md", true),
        ("project/kit/agents/e.md", true),
        ("project/kit/agents/README.md", false),
        ("project/kit/skills/deep/d/agents/grader.md", false),
        ("project/node_modules/x/SKILL.md", false),
    ] {
        let before = report(&sandbox, &[])["files"].as_u64().unwrap();
        sandbox.write(path, "Text");
        assert_eq!(report(&sandbox, &[])["files"], before + u64::from(is_checked), "{path}");
    }
    assert!(!sandbox.path("home/.claude/skillcue").exists());
}

#[test]
fn skills_that_the_host_would_not_find_are_reported() {
    let sandbox = Sandbox::new();
    for (path, name) in [("a/skill.md", "a"), ("b.md", "b"), ("group/c/SKILL.md", "c")] {
        sandbox.write(format!("project/.claude/skills/{path}"), skill(name, "", "Merge them."));
    }
    sandbox.write("project/.claude/skills/notes.md", "Not a skill");
    assert_eq!(
        findings(&sandbox, &["--ignore", "shadowed"]),
        ["a/skill.md", "b.md", "group/c/SKILL.md"]
            .map(|it| format!(".claude/skills/{it}:1 not-loaded"))
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_dangling_one_is_reported() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/v2/SKILL.md", skill("a", "", "Merge them."));
    sandbox.write("project/skills/b/notes.txt", "");
    symlink(sandbox.path("elsewhere/v2"), sandbox.path("project/skills/a")).unwrap();
    symlink("gone", sandbox.path("project/skills/b/SKILL.md")).unwrap();
    symlink("..", sandbox.path("project/skills/loop")).unwrap();
    assert_eq!(findings(&sandbox, &[]), ["skills/b/SKILL.md:1 unreadable-file"]);
}

#[test]
fn a_reference_may_name_what_is_beside_it_installed_or_built_in() {
    let sandbox = Sandbox::new();
    sandbox.skill("installed", "Tune Postgres indexes");
    let agent = skill("db-expert", "skills: a, kit:a, installed, absent\n", "You merge heads.");
    sandbox.write("project/kit/agents/expert.md", agent);
    for (agent, is_known) in
        [("db-expert", true), ("kit:DB_Expert", true), ("Explore", true), ("db-exprt", false)]
    {
        let fields = format!("context: fork\nagent: {agent}\n");
        sandbox.write("project/kit/skills/a/SKILL.md", skill("a", &fields, "Merge them."));
        let text = sandbox.run(&["lint", "kit/skills/a"]).stdout;
        assert_eq!(text.contains("did you mean db-expert?"), !is_known, "{text}");
        assert_eq!(text.starts_with("no problems"), is_known, "{text}");
    }
    assert_eq!(findings(&sandbox, &["kit/agents"]), ["kit/agents/expert.md:4 unknown-skill"]);
}

#[test]
fn a_name_is_a_duplicate_only_within_one_bundle() {
    let sandbox = Sandbox::new();
    for path in ["one/agents/a.md", "one/agents/b.md", "two/agents/a.md"] {
        sandbox.write(format!("project/{path}"), skill("a", "", "You merge heads."));
    }
    let found = findings(&sandbox, &["one/agents", "two/agents", "--ignore", "shadowed"]);
    assert_eq!(found, ["one/agents/b.md:2 duplicate-name"]);
}

#[test]
fn an_authors_text_cannot_drive_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("project/a/SKILL.md", skill("\"x\\e[2J\\ny\"", "", "Merge them."));
    let report = report(&sandbox, &[]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("\"x [2J y\""), "{report}");
}

#[test]
fn what_the_host_loads_is_no_error_but_strict_holds_it_to_the_specification() {
    let long = format!("---\nname: a\n{ABOUT}{}\n---\nx", "é".repeat(975));
    for (text, is_forbidden) in [
        (format!("---\n{ABOUT}\n---\nx"), true),
        (skill("b", "", "x"), true),
        (long, true),
        (skill("a", "compatibility:\n  os: linux\n", "x"), true),
        (skill("a", "", ""), false),
        (skill("a", "", &"x".repeat(30_000)), false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("project/a/SKILL.md", &text);
        let usual = report(&sandbox, &[]);
        assert_eq!([&usual["errors"], &usual["warnings"]], [0, 1], "{usual}");
        let strict = sandbox.run(&["lint", "--strict"]);
        assert_eq!(
            (strict.code, strict.stdout.contains(" error[")),
            (Some(1), is_forbidden),
            "{usual}"
        );
    }
}

#[test]
fn a_manifests_list_of_agents_is_followed() {
    let sandbox = Sandbox::new();
    let manifest = json!({"name": "kit", "agents": ["./crew/a.md", "./agents/b.md", "./gone.md"]});
    sandbox.write("project/kit/.claude-plugin/plugin.json", manifest.to_string());
    sandbox.write("project/kit/crew/a.md", skill("a", "allowed-tools: Read\n", "x"));
    sandbox.write("project/kit/agents/b.md", skill("b", "skills: security-review\n", "x"));
    sandbox.write("project/kit/agents/c.md", skill("c", "", "x"));
    assert_eq!(
        findings(&sandbox, &["kit", "--ignore", "shadowed"]),
        [
            "kit/agents/c.md:1 not-loaded",
            "kit/crew/a.md:4 misspelt-key",
            "kit/gone.md:1 unreadable-file"
        ]
    );
}

#[test]
fn an_installed_plugin_is_checked_for_what_the_host_loses_and_fails_nothing() {
    let sandbox = Sandbox::new();
    let root = "home/.claude/skills/kit";
    sandbox.write(format!("{root}/.claude-plugin/plugin.json"), r#"{"name": "kit"}"#);
    sandbox.write(format!("{root}/skills/a/SKILL.md"), skill("other", "when-to-use: now\n", "x"));
    let report = report(&sandbox, &[]);
    assert_eq!([&report["errors"], &report["warnings"]], [0, 1], "{report}");
    assert_eq!(report["findings"][0]["code"], "misspelt-key");
}

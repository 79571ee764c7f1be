//! `doctor` finds what a puzzled user would look for. The host is a script that prints a version.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::events::ALEMBIC;
use crate::sandbox::{Run, Sandbox};

const SETTINGS: &str = "home/.claude/settings.json";

impl Sandbox {
    /// Installed, with a recent host.
    pub fn healthy() -> Self {
        let sandbox = Self::with_skills();
        sandbox.fake_host("echo '2.1.358 (Claude Code)'");
        sandbox.run(&["install"]).succeeds();
        sandbox
    }

    pub fn fake_host(&self, script: &str) {
        let path = self.write("bin/claude", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Only the sandbox's own `bin/` is on `PATH`, so no real host is ever run.
    pub fn doctor(&self, flags: &[&str]) -> Run {
        Run::of(self.command(&["doctor"]).args(flags).env("PATH", self.path("bin")), b"")
    }

    /// Each finding that is not `ok`, as "status check: message". Asserts remedies and exit code.
    #[track_caller]
    pub fn complaints(&self, flags: &[&str]) -> Vec<String> {
        let run = self.doctor(&[flags, &["--json"]].concat());
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        let mut lines = Vec::new();
        for finding in report["findings"].as_array().unwrap() {
            let [status, check, message] =
                ["status", "check", "message"].map(|key| finding[key].as_str().unwrap());
            assert_eq!(finding["remedy"].is_string(), ["warning", "problem"].contains(&status));
            lines.extend((status != "ok").then(|| format!("{status} {check}: {message}")));
        }
        let has_problem = lines.iter().any(|line| line.starts_with("problem"));
        assert_eq!((run.code, &report["ok"]), (Some(has_problem.into()), &json!(!has_problem)));
        lines
    }
}

#[track_caller]
pub fn assert_one(complaints: &[String], start: &str, part: &str) {
    let fits = |only: &String| only.starts_with(start) && only.contains(part);
    assert!(matches!(complaints, [only] if fits(only)), "{start} {part}: {complaints:#?}");
}

#[test]
fn a_healthy_setup_passes_with_a_live_round_trip() {
    let sandbox = Sandbox::healthy();
    assert_eq!(sandbox.complaints(&[]), [""; 0]);
    let text = sandbox.doctor(&[]).succeeds();
    for part in
        ["Claude Code 2.1.358", "registered once", "checksums right", "named alembic-repair in"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(!sandbox.path("home/.claude/skillcue/usage.jsonl").exists(), "the trial was counted");
}

#[test]
fn the_users_own_hook_entries_are_mended_and_the_rest_is_kept() {
    type Breakage = fn(&mut Value);
    let cases: [(Breakage, &str); 4] = [
        (|hooks| *hooks = json!({}), "not registered"),
        (|hooks| hooks["ConfigChange"] = json!([]), "no hook for ConfigChange"),
        (
            |hooks| hooks["SessionStart"][0]["hooks"][0]["command"] = json!("/gone/skillcue"),
            "/gone/skillcue, which is missing",
        ),
        (
            |hooks| hooks["SessionStart"] = json!(vec![&hooks["SessionStart"][0]; 2]),
            "more than once for SessionStart",
        ),
    ];
    let sandbox = Sandbox::healthy();
    for (breakage, expected) in cases {
        let mut settings: Value = serde_json::from_str(&sandbox.read(SETTINGS)).unwrap();
        breakage(&mut settings["hooks"]);
        settings["model"] = json!("mine");
        sandbox.write(SETTINGS, settings.to_string());
        assert_one(&sandbox.complaints(&[]), "problem hooks", expected);
        assert_eq!(sandbox.read(SETTINGS), settings.to_string(), "only --fix writes");
        assert_one(&sandbox.complaints(&["--fix"]), "fixed hooks", expected);
        assert!(sandbox.read(SETTINGS).contains("mine"));
    }
}

#[test]
fn what_is_not_safe_to_fix_is_only_reported() {
    let sandbox = Sandbox::healthy();
    let (local, hooks) = ("project/.claude/settings.local.json", sandbox.read(SETTINGS));
    for (contents, expected) in [
        (hooks.as_str(), "registered more than once"),
        (r#"{"disableAllHooks": true}"#, "disableAllHooks"),
        (r#"{"hooks": "#, "not valid JSON"),
    ] {
        sandbox.write(local, contents);
        assert_one(&sandbox.complaints(&["--fix"])[..1], "problem hooks", expected);
        assert_eq!(sandbox.read(local), contents);
    }
}

#[test]
fn the_hosts_version_is_judged() {
    let sandbox = Sandbox::healthy();
    for (script, start, expected) in [
        ("echo '2.1.99 (Claude Code)'", "problem host", "older than 2.1.139"),
        ("echo soon", "warning host", "no version"),
        ("exit 3", "warning host", "failed"),
    ] {
        sandbox.fake_host(script);
        assert_one(&sandbox.complaints(&[]), start, expected);
    }
    fs::remove_file(sandbox.path("bin/claude")).unwrap();
    assert_one(&sandbox.complaints(&[]), "warning host", "not on PATH");
}

#[test]
fn a_wrong_checksum_is_reported_until_it_is_fixed() {
    let sandbox = Sandbox::healthy();
    let corpus = sandbox.state_files("corpora").remove(0);
    let mut bytes = fs::read(&corpus).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(corpus, bytes).unwrap();
    assert_one(&sandbox.complaints(&[])[..1], "problem index", "checksum");
    assert_one(&sandbox.complaints(&["--fix"]), "fixed index", "checksum");
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

#[test]
fn skipped_files_are_named_with_the_reason() {
    let sandbox = Sandbox::healthy();
    sandbox.write("home/.claude/agents/nameless.md", "---\ndescription: Reviews\n---\n");
    assert_one(&sandbox.complaints(&[]), "warning files", "nameless.md:1: skipped: the name");
}

#[test]
fn the_last_hook_error_is_shown_without_the_prompt() {
    let sandbox = Sandbox::healthy();
    let stdin = br#"{"prompt":"my secret" "hook_event_name":"UserPromptSubmit"}"#;
    assert_eq!(Run::of(&mut sandbox.command(&["hook"]), stdin).succeeds(), "");
    assert_one(&sandbox.complaints(&[]), "warning last error", "not valid JSON");
    assert!(!sandbox.read("home/.claude/skillcue/last-error").contains("secret"));
    assert_one(&sandbox.complaints(&["--fix"]), "fixed last error", "");
}

#[test]
fn a_setting_that_stops_the_hook_is_named() {
    const MANAGED: &str = "managed/managed-settings.json";
    const SHARED: &str = "project/.claude/settings.json";
    let cases = [
        (MANAGED, r#"{"allowManagedHooksOnly": true}"#, Some("allowManagedHooksOnly")),
        (SHARED, r#"{"allowManagedHooksOnly": true}"#, None),
        (MANAGED, r#"{"strictPluginOnlyCustomization": ["hooks"]}"#, Some("strictPluginOnly")),
        (MANAGED, r#"{"strictPluginOnlyCustomization": ["agents"]}"#, None),
        (SHARED, r#"{"env": {"SKILLCUE_DISABLE": "1"}}"#, Some("SKILLCUE_DISABLE")),
        (SHARED, r#"{"env": {"SKILLCUE_DISABLE": "0"}}"#, None),
        (SHARED, r#"{"permissions": {"allow": "Read"}}"#, Some("permissions.allow must be a list")),
        (
            SHARED,
            r#"{"hooks": {"PreToolUse": [{"matcher": {}, "hooks": []}]}}"#,
            Some("[0].matcher"),
        ),
        (SHARED, r#"{"hooks": {"Stop": [{"matcher": {}, "hooks": []}]}}"#, None),
    ];
    for (file, settings, cause) in cases {
        let sandbox = Sandbox::with_skills();
        sandbox.run(&["install"]).succeeds();
        sandbox.write(file, settings);
        let run = Run::of(sandbox.command(&["doctor"]).env("PATH", ""), b"");
        assert_eq!(run.code, Some(cause.is_some().into()), "{settings}: {run:?}");
        assert!(run.stdout.contains(cause.unwrap_or("registered once")), "{run:?}");
    }
}

#[test]
fn doctor_says_when_this_host_last_ran_the_hook() {
    let sandbox = Sandbox::with_skills();
    sandbox.run(&["install"]).succeeds();
    let last_run = |host: &str| {
        let run = Run::of(sandbox.command(&["doctor", "--host", host]).env("PATH", ""), b"");
        run.stdout.lines().find(|line| line.contains("last run")).unwrap().to_owned()
    };
    assert!(
        last_run("claude").starts_with("ok") && last_run("claude").contains("not run the hook")
    );

    let settings =
        std::fs::File::options().append(true).open(sandbox.path("home/.claude/settings.json"));
    settings.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let transcript = sandbox.write("home/.claude/projects/app/s.jsonl", "");
    // Not every file system knows when a file was made.
    let is_known =
        transcript.metadata().unwrap().created().is_ok_and(|it| it > std::time::UNIX_EPOCH);
    assert_eq!(last_run("claude").contains("though a conversation began"), is_known);

    sandbox.session_start("s", "startup");
    assert!(
        last_run("claude").starts_with("ok") && last_run("claude").ends_with("in this project")
    );
    assert!(last_run("codex").contains("not run the hook"));
}

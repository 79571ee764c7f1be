use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const CODEX: &str = "home/.codex/hooks.json";
const GEMINI: &str = "home/.gemini/settings.json";
const OPENCODE: &str = "home/.config/opencode/plugins/skillcue.js";
const COPILOT: &str = "home/.copilot/hooks/skillcue.json";

/// The host, its file for a user, and its file for a project.
const FILES: [(&str, &str, &str); 4] = [
    ("codex", CODEX, "project/.codex/hooks.json"),
    ("gemini", GEMINI, "project/.gemini/settings.json"),
    ("opencode", OPENCODE, "project/.opencode/plugins/skillcue.js"),
    ("copilot", COPILOT, "project/.github/hooks/skillcue.json"),
];

#[test]
fn each_scope_has_its_file_and_can_be_tried_repeated_and_undone() {
    for (host, user, project) in FILES {
        let sandbox = Sandbox::new();
        for (scope, file) in [("user", user), ("project", project)] {
            let run = |words: &[&str]| {
                sandbox.run(&[words, &["--host", host, "--scope", scope]].concat()).succeeds()
            };
            assert!(run(&["install", "--dry-run"]).starts_with("would install"));
            assert!(!sandbox.path(file).exists());
            assert!(run(&["install"]).starts_with("installed"));
            let text = sandbox.read(file);
            let executable =
                Value::from(env!("CARGO_BIN_EXE_skillcue").replace('\\', "/")).to_string();
            assert_eq!(text.contains(executable.trim_matches('"')), scope == "user", "{text}");
            assert!(run(&["install"]).starts_with("already installed"));
            assert!(run(&["uninstall", "--dry-run"]).starts_with("would remove"));
            assert_eq!(sandbox.read(file), text);
            assert!(run(&["uninstall"]).starts_with("removed"));
            assert!(run(&["uninstall"]).starts_with("skillcue has no hooks"));
        }
        let error = sandbox.run(&["install", "--host", host, "--scope", "local"]).fails(2);
        assert!(error.contains("has no local settings"), "{error}");
        assert!(!sandbox.path("home/.claude/settings.json").exists());
    }
}

#[test]
fn timeouts_are_in_each_hosts_unit() {
    let sandbox = Sandbox::new();
    for (host, file, event, timeout) in
        [("codex", CODEX, "UserPromptSubmit", 5), ("gemini", GEMINI, "BeforeAgent", 5_000)]
    {
        sandbox.run(&["install", "--host", host]).succeeds();
        let settings: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
        assert_eq!(settings["hooks"][event][0]["hooks"][0]["timeout"], timeout);
    }
}

#[test]
fn each_host_follows_its_own_variable() {
    let sandbox = Sandbox::new();
    for (host, variable, file) in [
        ("codex", "CODEX_HOME", "moved/hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", "moved/.gemini/settings.json"),
        ("opencode", "XDG_CONFIG_HOME", "moved/opencode/plugins/skillcue.js"),
        ("copilot", "COPILOT_HOME", "moved/hooks/skillcue.json"),
    ] {
        let mut install = sandbox.command(&["install", "--host", host]);
        Run::of(install.env(variable, sandbox.path("moved")), b"").succeeds();
        assert!(sandbox.read(file).contains(host));
    }
}

#[test]
fn installing_and_uninstalling_restores_every_byte_and_comment() {
    let theirs = r#"{"hooks": [{"type": "command", "command": "notify && skillcue hook"}]}"#;
    let sandbox = Sandbox::new();
    for (host, file, before) in [
        (
            "codex",
            CODEX,
            format!("{{\"description\": \"é\", \"hooks\": {{\"SessionStart\": [{theirs}]}}}}"),
        ),
        (
            "gemini",
            GEMINI,
            "// top\n{\n  \"a\": \"http://x/*y*/\\\"\" // é, }\n}\n/* end */".into(),
        ),
        ("gemini", GEMINI, "\u{FEFF}{\r\n\t/* one */\r\n\t\"a\": 1.0 // two\r\n}\r\n".into()),
        ("gemini", GEMINI, "{\n  // nothing yet\n}\n".into()),
        ("gemini", GEMINI, "{\"a\": 1 /* one line */}".into()),
        ("gemini", GEMINI, "{\n  \"hooks\": {\n    // later\n  },\n  \"a\": 1\n}\n".into()),
        (
            "gemini",
            GEMINI,
            format!("{{\n \"hooks\": {{\n  \"BeforeAgent\": [\n   {theirs} // mine\n  ]\n }}\n}}"),
        ),
    ] {
        sandbox.write(file, &before);
        sandbox.run(&["install", "--host", host]).succeeds();
        assert!(sandbox.read(file).contains(&format!("hook --host {host}")));
        sandbox.run(&["uninstall", "--host", host]).succeeds();
        assert_eq!(sandbox.read(file), before);
    }
}

#[test]
fn comments_added_around_the_hooks_outlive_them() {
    let ours = r#"{"hooks": [{"command": "'/old place/skillcue' hook --host=gemini"}]}"#;
    let sandbox = Sandbox::new();
    for (before, after) in [
        ("[ // a\nOURS]", "[ // a\n]"),
        ("[OURS, // a\n{}]", "[// a\n{}]"),
        ("[OURS /* a */, {}]", "[/* a */{}]"),
        ("[{}, // a\nOURS]", "[{} // a\n]"),
        ("[{}, // a\nOURS // b\n]", "[{} // a // b\n]"),
        ("[{}, // a\nOURS,\n{}]", "[{}, // a\n{}]"),
    ] {
        let file = |list: &str| format!(r#"{{"hooks": {{"BeforeAgent": {list}}}}}"#);
        sandbox.write(GEMINI, file(&before.replace("OURS", ours)));
        sandbox.run(&["uninstall", "--host", "gemini"]).succeeds();
        assert_eq!(sandbox.read(GEMINI), file(after), "{before}");
    }
}

#[test]
fn what_the_host_would_not_read_or_skillcue_did_not_write_is_refused_and_kept() {
    let sandbox = Sandbox::new();
    for (host, file, text, cause) in [
        ("codex", CODEX, "{} // no comments here", "not valid JSON"),
        ("gemini", GEMINI, "{\"a\": 1,}", "not valid JSON"),
        ("gemini", GEMINI, "{} /* never closed", "not valid JSON"),
        ("gemini", GEMINI, "{\"hooks\": {\"BeforeAgent\": {}}}", "must be a list"),
        ("opencode", OPENCODE, "export const Mine = 1;", "did not write"),
        ("copilot", COPILOT, r#"{"hooks": {"agentStop": [{"bash": "notify"}]}}"#, "did not write"),
        ("copilot", COPILOT, "{", "not valid JSON"),
    ] {
        let path = sandbox.write(file, text);
        let error = sandbox.run(&["install", "--host", host]).fails(2);
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(error.contains(cause) && error.contains(name), "{error}");
        sandbox.run(&["uninstall", "--host", host]);
        assert_eq!(sandbox.read(file), text);
    }
}

#[test]
fn hooks_that_are_switched_off_get_a_warning() {
    let sandbox = Sandbox::new();
    for (host, file, text) in [
        ("codex", "home/.codex/config.toml", "[features]\nhooks = false\n"),
        ("gemini", GEMINI, r#"{"hooksConfig": {"enabled": false}}"#),
        ("copilot", "home/.copilot/settings.json", r#"{"disableAllHooks": true}"#),
    ] {
        sandbox.write(file, text);
        let run = sandbox.run(&["install", "--host", host]);
        assert!(run.stderr.contains("so no hook runs"), "{run:?}");
    }
}

#[test]
fn doctor_knows_whether_a_host_has_the_hooks() {
    for (host, ..) in FILES {
        let sandbox = Sandbox::new();
        let advice = format!("skillcue install --host {host}");
        assert!(sandbox.run(&["doctor", "--host", host]).stdout.contains(&advice));
        sandbox.run(&["install", "--host", host]).succeeds();
        assert!(!sandbox.run(&["doctor", "--host", host]).succeeds().contains(&advice));
    }
}

#[cfg(unix)]
#[test]
fn a_shell_runs_the_command_from_any_path() {
    let sandbox = Sandbox::new();
    sandbox.write("project/.agents.yml", "tech_stack: python");
    let copy = sandbox.path("Ann's \"bin\" (é) $HOME `x`/skillcue");
    std::fs::create_dir(copy.parent().unwrap()).unwrap();
    let shell = |line: &str, arguments: &[&std::path::Path]| {
        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", line]).args(arguments).current_dir(sandbox.path("project"));
        shell.env_clear().env("HOME", sandbox.path("home"));
        shell.env("SKILLCUE_MANAGED_DIR", sandbox.path("managed"));
        Run::of(&mut shell, br#"{"hook_event_name": "SessionStart"}"#).succeeds()
    };
    // A copy made by this process could still be open in a child that another test is starting.
    shell(r#"/bin/cp "$0" "$1""#, &[env!("CARGO_BIN_EXE_skillcue").as_ref(), &copy]);
    for (host, file) in [("codex", CODEX), ("gemini", GEMINI)] {
        shell(&format!(r#""$0" install --host {host}"#), &[&copy]);
        let settings: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
        let line = settings["hooks"]["SessionStart"][0]["hooks"][0]["command"].as_str().unwrap();
        assert!(shell(line, &[]).contains("python"), "{line}");
        sandbox.run(&["uninstall", "--host", host]).succeeds();
        assert_eq!(sandbox.read(file), "{}\n");
    }
}

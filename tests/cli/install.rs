use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const USER: &str = "home/.claude/settings.json";
const EVENTS: [&str; 2] = ["SessionStart", "UserPromptSubmit"];

fn settings(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(sandbox.read(file).trim_start_matches('\u{FEFF}')).unwrap()
}

fn handlers(settings: &Value, event: &str) -> Vec<Value> {
    let groups = settings["hooks"][event].as_array().unwrap();
    groups.iter().flat_map(|group| group["hooks"].as_array().unwrap().clone()).collect()
}

fn executable() -> String {
    let path = std::path::absolute(env!("CARGO_BIN_EXE_skillcue")).unwrap();
    path.to_str().unwrap().replace('\\', "/")
}

#[test]
fn each_scope_has_its_file_and_command() {
    for (scope, file, command) in [
        ("user", USER, executable()),
        ("local", "project/.claude/settings.local.json", executable()),
        ("project", "project/.claude/settings.json", "skillcue".to_owned()),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&["install", "--scope", scope, "--host", "claude"]).succeeds();
        for event in EVENTS {
            let handlers = handlers(&settings(&sandbox, file), event);
            assert_eq!(handlers.len(), 1, "{scope}");
            assert_eq!(handlers[0]["command"], command);
            assert_eq!(handlers[0]["args"], json!(["hook"]));
        }
        sandbox.run(&["uninstall", "--scope", scope]).succeeds();
        assert_eq!(sandbox.read(file), "{}\n");
    }
}

#[test]
fn installing_twice_and_uninstalling_restores_every_byte() {
    for original in [
        "{\n  \"z\": 1.50,\n  \"a\": [1e3, \"\\u00e9\"],\n  \"n\": 123456789012345678901234\n}\n",
        "{\n\t\"model\": \"opus\"\n}",
        "\u{FEFF}{\r\n    \"model\": \"opus\"\r\n}\r\n",
        r#"{"hooks":{"Stop":[]},"model":"opus"}"#,
        r#"{"hooks":{"SessionStart":[{"hooks":[{"command":"skillcue-notes"}]},{"hooks":[]}]}}"#,
        r#"{"hooks":{"SessionStart":[{"hooks":[{"command":"skillcue","args":["reindex"]}]}]}}"#,
        r#"{"hooks":{"SessionStart":[{"hooks":[{"command":"log && /bin/skillcue hook"}]}]}}"#,
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(USER, original);
        sandbox.run(&["install"]).succeeds();
        let installed = sandbox.read(USER);
        assert_eq!(handlers(&settings(&sandbox, USER), "UserPromptSubmit").len(), 1);

        assert!(sandbox.run(&["install"]).succeeds().contains("already installed"));
        assert_eq!(sandbox.read(USER), installed);
        for _ in 0..2 {
            sandbox.run(&["uninstall"]).succeeds();
            assert_eq!(sandbox.read(USER), original);
        }
    }
}

#[test]
fn new_lines_follow_the_files_style() {
    let sandbox = Sandbox::new();
    sandbox.write(USER, "{\r\n\t\"model\": \"opus\"\r\n}\r\n");
    sandbox.run(&["install"]).succeeds();
    let expected = "\"opus\",\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n";
    assert!(sandbox.read(USER).contains(expected), "{}", sandbox.read(USER));
}

#[test]
fn older_entries_are_updated_in_place_and_removed_alone() {
    let sandbox = Sandbox::new();
    let other = json!({"type": "command", "command": "greet"});
    let moved = json!({"type": "command", "command": "\"/old dir/skillcue\" hook", "timeout": 2});
    let repeated = json!({"type": "command", "command": "skillcue", "args": ["hook"]});
    let groups = json!([{"hooks": [moved, other]}, {"hooks": [repeated]}]);
    sandbox.write(USER, json!({"hooks": {"SessionStart": groups}}).to_string());

    sandbox.run(&["install"]).succeeds();
    let ours = json!({"type": "command", "command": executable(), "timeout": 2, "args": ["hook"]});
    assert_eq!(handlers(&settings(&sandbox, USER), "SessionStart"), [ours, other.clone()]);

    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(settings(&sandbox, USER), json!({"hooks": {"SessionStart": [{"hooks": [other]}]}}));
}

#[test]
fn both_commands_fit_80_columns_in_a_pipe_and_uninstall_says_what_it_keeps() {
    let sandbox = Sandbox::with_skills();
    let settings = sandbox.write("home/.claude/skillcue.toml", "notice = true\n");
    let printed = ["install", "uninstall"].map(|command| sandbox.run(&[command]).succeeds());
    for line in printed.iter().flat_map(|text| text.lines()) {
        assert!(line.len() <= 80 || line.contains(['/', '\\']), "{line}");
    }
    assert!(printed[1].contains("kept your settings") && settings.exists(), "{}", printed[1]);
}

#[test]
fn unusable_settings_are_refused_and_kept() {
    let cases: [(&[u8], &str); 5] = [
        (b"{\n  \"a\": 1,\n}", "settings.json:3: not valid JSON"),
        (b"{\"a\": \"\xE9\"}", "not valid UTF-8"),
        (b"[]", "the top level must be an object"),
        (b"{\"hooks\": []}", "hooks must be an object"),
        (b"{\"hooks\": {\"SessionStart\": {}}}", "hooks.SessionStart must be a list"),
    ];
    for (contents, cause) in cases {
        let sandbox = Sandbox::new();
        let path = sandbox.write(USER, contents);
        let error = sandbox.run(&["install"]).fails(2);
        assert!(error.contains(cause) && error.contains("settings.json"), "{error}");
        assert_eq!(fs::read(path).unwrap(), contents);
    }
}

#[test]
fn a_dry_run_writes_nothing() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["install", "--dry-run"]).succeeds().contains("would install"));
    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(fs::read_dir(sandbox.path("home/.claude")).unwrap().count(), 0);

    sandbox.run(&["install"]).succeeds();
    assert!(sandbox.path("home/.claude/skillcue").is_dir(), "install builds the index");
    let installed = sandbox.read(USER);
    assert!(sandbox.run(&["uninstall", "--dry-run"]).succeeds().contains("would remove"));
    assert_eq!(sandbox.read(USER), installed);
}

#[test]
fn uninstall_points_out_the_hooks_of_another_scope() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install", "--scope", "local"]).succeeds();
    let remark = sandbox.run(&["uninstall"]).fails(0);
    assert!(remark.contains("skillcue uninstall --scope local removes them"), "{remark}");
    assert_eq!(sandbox.run(&["uninstall", "--scope", "local"]).fails(0), "");
}

#[test]
fn a_broken_file_is_reported_once() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/skillcue.toml", "mute = [");
    assert_eq!(sandbox.run(&["install"]).fails(0).matches("not valid TOML").count(), 1);
}

#[test]
fn what_would_stop_the_hooks_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("project/.claude/settings.json", r#"{"disableAllHooks": true}"#);
    let run = Run::of(sandbox.command(&["install", "--scope", "project"]).env("PATH", ""), b"");
    assert!(
        run.stderr.contains("not on PATH") && run.stderr.contains("disableAllHooks"),
        "{run:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_linked_settings_file_stays_a_link() {
    let sandbox = Sandbox::new();
    let target = sandbox.write("dotfiles/claude.json", "{}");
    std::os::unix::fs::symlink(target, sandbox.path(USER)).unwrap();
    sandbox.run(&["install"]).succeeds();
    assert!(sandbox.path(USER).is_symlink());
    assert_eq!(handlers(&settings(&sandbox, "dotfiles/claude.json"), "SessionStart").len(), 1);
}

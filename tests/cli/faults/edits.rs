//! No edit of a user's file is lost, whoever else saves it.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;
use std::thread;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SETTINGS: &str = "home/.claude/settings.json";

fn settings(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read(SETTINGS)).unwrap()
}

#[test]
fn edits_at_the_same_time_all_stay() {
    let sandbox = &Sandbox::new();
    let names: Vec<_> = (0..12).map(|number| format!("skill-{number}")).collect();
    names.iter().for_each(|name| drop(sandbox.skill(name, "Does one thing")));
    sandbox.run(&["reindex"]).succeeds();
    thread::scope(|scope| {
        for name in &names {
            scope.spawn(move || sandbox.run(&["mute", name]).succeeds());
        }
    });
    let muted = sandbox.read("home/.claude/skillcue.toml");
    assert!(names.iter().all(|name| muted.contains(&format!("\"{name}\""))), "{muted}");
}

/// Holding the folder's lock stops `install` between its read and its write.
#[cfg(unix)]
#[test]
fn a_save_by_the_host_during_an_install_stays() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, r#"{"model": "old"}"#);
    let turn = File::open(sandbox.path("home/.claude")).unwrap();
    turn.lock().unwrap();
    let mut install =
        sandbox.command(&["install"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    thread::sleep(std::time::Duration::from_millis(500));
    sandbox.write(SETTINGS, r#"{"model": "new"}"#);
    turn.unlock().unwrap();
    assert!(install.wait().unwrap().success());
    assert_eq!(settings(&sandbox)["model"], "new");
    assert!(settings(&sandbox)["hooks"].is_object());
}

#[test]
fn a_file_that_an_editor_has_just_emptied_is_waited_for() {
    let sandbox = Sandbox::new();
    let mut saving = File::create(sandbox.path(SETTINGS)).unwrap();
    let mut install =
        sandbox.command(&["install"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    thread::sleep(std::time::Duration::from_millis(200));
    saving.write_all(br#"{"model": "mine"}"#).unwrap();
    drop(saving);
    assert!(install.wait().unwrap().success());
    assert_eq!(settings(&sandbox)["model"], "mine");
    assert!(settings(&sandbox)["hooks"].is_object());
}

#[test]
fn the_next_edit_removes_what_a_killed_one_left() {
    let sandbox = Sandbox::new();
    let drafts = ["", "skills/setup-agent/"]
        .map(|folder| sandbox.write(format!("home/.claude/{folder}.skillcue-draft-a1B2c3"), "{"));
    let own = sandbox.write("home/.claude/.skillcue-backup", "mine");
    assert!(sandbox.run(&["install"]).succeeds().contains("wrote the setup-agent skill"));
    assert!(drafts.iter().all(|draft| !draft.exists()) && own.exists());
}

#[test]
fn half_a_surrogate_pair_is_read_and_kept() {
    let sandbox = Sandbox::with_skills();
    let text = r#"{"note": "cut \ud83d", "whole": "\ud83d\ude00 \\ud83d", "skillOverrides": {"garden-rota": "off"}}"#;
    sandbox.write(SETTINGS, text);
    let elements = sandbox.run(&["list", "--json"]).json();
    let rota = elements.as_array().unwrap().iter().find(|it| it["name"] == "garden-rota");
    assert_eq!(rota.unwrap()["invocable"], false);
    sandbox.run(&["install"]).succeeds();
    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(sandbox.read(SETTINGS), text);
}

#[test]
fn uninstall_takes_a_librarys_rule_along() {
    let sandbox = Sandbox::new();
    let before = json!({"permissions": {"allow": ["Read(//mine/**)"]}}).to_string();
    sandbox.write(SETTINGS, &before);
    sandbox.write("shelf/tea/SKILL.md", "---\ndescription: Brew tea\n---\n");
    sandbox.run(&["install"]).succeeds();
    sandbox.run(&["library", "add", "--allow-read", "../shelf"]).succeeds();
    assert_eq!(settings(&sandbox)["permissions"]["allow"].as_array().unwrap().len(), 2);
    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(sandbox.read(SETTINGS), before);
}

#[test]
fn json_output_holds_nothing_that_steers_a_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\u{9b}b\u{202E}c";
    sandbox.write(format!("home/.claude/skills/{name}/SKILL.md"), "Text");
    let output = sandbox.run(&["reindex", "--json"]).stdout;
    assert!(!output.contains(['\u{9b}', '\u{202E}']), "{output}");
    let report: Value = serde_json::from_str(&output).unwrap();
    assert!(report["diagnostics"][0]["path"].as_str().unwrap().contains(name));
}

#[cfg(unix)]
#[test]
fn the_owner_the_mode_and_other_names_stay() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let sandbox = Sandbox::with_skills();
    let path = sandbox.write(SETTINGS, "{}");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give files away. For anyone else the owner is the same before and after.
    let _ = [&path, &sandbox.path("home/.claude")].map(|it| chown(it, Some(1234), Some(1234)));
    let owner = path.metadata().unwrap().uid();
    sandbox.run(&["install"]).succeeds();
    sandbox.run(&["mute", "garden-rota"]).succeeds();
    assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o640);
    let made = ["skillcue.toml", "skillcue"].map(|name| sandbox.path("home/.claude").join(name));
    for file in made.iter().chain(&sandbox.state_files("views")).chain([&path]) {
        assert_eq!(file.metadata().unwrap().uid(), owner, "{file:?}");
    }

    fs::hard_link(&path, sandbox.path("other-name")).unwrap();
    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(sandbox.read("other-name"), "{}");

    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(sandbox.run(&["install"]).fails(1).contains("make it and its folder writable"));
    assert_eq!(fs::read(path).unwrap(), b"{}");
}

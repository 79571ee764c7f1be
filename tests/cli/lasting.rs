//! The hooks run skillcue by a path that outlasts upgrades, and `uninstall` leaves nothing behind.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::events::{ALEMBIC, context, prompt_event};
use crate::sandbox::{Run, Sandbox};

const IN_NPX_CACHE: &str = "home/.npm/_npx/1/node_modules/@skillcue/system";
const IN_ARCHIVE: &str = concat!("home/Downloads/skillcue-", env!("CARGO_PKG_VERSION"), "-system");
const COPIES: &str = "home/.claude/skillcue-bin";

fn run(sandbox: &Sandbox, program: &Path, arguments: &[&str]) -> Run {
    Run::of(sandbox.program(program).args(arguments), b"")
}

fn hooks_program(sandbox: &Sandbox) -> PathBuf {
    let settings: Value =
        serde_json::from_str(&sandbox.read("home/.claude/settings.json")).unwrap();
    let command = settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"].as_str().unwrap();
    assert!(!command.contains('\\'), "Git Bash would drop the backslashes of {command}");
    command.into()
}

#[track_caller]
fn assert_hook_works(sandbox: &Sandbox) {
    let mut hook = sandbox.program(hooks_program(sandbox));
    let event = prompt_event("", ALEMBIC).to_string();
    let text = context(hook.arg("hook"), event.as_bytes(), "UserPromptSubmit").unwrap();
    assert!(text.contains("alembic-repair"), "{text}");
}

#[test]
fn the_hooks_outlast_a_package_or_an_archive() {
    for folder in [IN_NPX_CACHE, IN_ARCHIVE] {
        let sandbox = Sandbox::with_skills();
        let program = sandbox.copy_executable(folder);
        run(&sandbox, &program, &["install", "--dry-run"]).succeeds();
        assert!(!sandbox.path(COPIES).exists());
        run(&sandbox, &program, &["install"]).succeeds();
        fs::remove_file(program).unwrap();
        assert_hook_works(&sandbox);
    }
}

#[test]
fn the_copy_follows_an_upgrade_at_the_next_command() {
    let sandbox = Sandbox::with_skills();
    let program = sandbox.copy_executable(IN_NPX_CACHE);
    run(&sandbox, &program, &["install"]).succeeds();
    assert_eq!(run(&sandbox, &program, &["list"]).stderr, "");

    let copy = hooks_program(&sandbox);
    fs::OpenOptions::new().append(true).open(&copy).unwrap().write_all(b"older").unwrap();
    // An executable that was installed some other way has no say over the copy.
    sandbox.run(&["list"]).succeeds();
    assert!(fs::read(&copy).unwrap().ends_with(b"older"));
    assert!(run(&sandbox, &program, &["list"]).stderr.contains("the hooks now run version"));
    assert!(fs::read(&copy).unwrap() == fs::read(&program).unwrap());
    assert_hook_works(&sandbox);
}

#[test]
fn the_copy_and_the_index_go_with_the_last_hook() {
    let sandbox = Sandbox::with_skills();
    let program = sandbox.copy_executable(IN_NPX_CACHE);
    sandbox.write("other/.git/HEAD", "");
    let places: [&[&str]; 3] =
        [&[], &["--host", "copilot"], &["--scope", "local", "--project", "../other"]];
    for place in places {
        run(&sandbox, &program, &[&["install"], place].concat()).succeeds();
    }
    sandbox.prompt("s", ALEMBIC).unwrap();
    for place in places {
        assert!(sandbox.path(COPIES).exists() && !sandbox.state_files("views").is_empty());
        run(&sandbox, &program, &[&["uninstall"], place].concat()).succeeds();
    }
    assert!(!sandbox.path(COPIES).exists());
    assert_eq!(sandbox.state_files(""), [sandbox.path("home/.claude/skillcue/usage.jsonl")]);
}

/// As Homebrew and Nix do, whether the link is found on `PATH` or typed in full.
#[cfg(unix)]
#[test]
fn a_link_into_a_versions_folder_is_kept() {
    for is_on_path in [true, false] {
        let sandbox = Sandbox::with_skills();
        let (link, old) = (sandbox.path("bin/skillcue"), sandbox.copy_executable("store/old"));
        fs::create_dir(sandbox.path("bin")).unwrap();
        std::os::unix::fs::symlink(&old, &link).unwrap();
        let mut install = sandbox.program(if is_on_path { &old } else { &link });
        install.env("PATH", sandbox.path(if is_on_path { "bin" } else { "elsewhere" }));
        Run::of(install.arg("install"), b"").succeeds();
        assert_eq!(hooks_program(&sandbox), link);

        fs::rename(sandbox.path("store/old"), sandbox.path("store/new")).unwrap();
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(sandbox.path("store/new/skillcue"), &link).unwrap();
        assert_hook_works(&sandbox);
    }
}

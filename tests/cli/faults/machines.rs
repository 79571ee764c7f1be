//! Containers, package stores and failing disks, made for real.
//!
//! These tests need namespaces and `strace`, so `cargo test` leaves them to `.ci/run faults`.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::process::Command;

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES, context, eventually, names, prompt_event};
use crate::sandbox::{Run, Sandbox, executable};

const SETTINGS: &str = "home/.claude/settings.json";
const SKILL: &str = "home/.claude/skills/alembic-repair/SKILL.md";
const MINE: &str = r#"{"model": "mine"}"#;
const NOBODY: u32 = 65534;

/// Runs skillcue after a line of shell, whose mounts nobody else sees.
fn after_mounting(sandbox: &Sandbox, mounts: &str, argument: &str) -> Command {
    let mut command = sandbox.program("unshare");
    command.args(["--mount", "--map-root-user", "sh", "-c"]);
    command.arg(format!(r#"(cd .. && {mounts}) && exec "$0" "$1""#));
    command.arg(executable()).arg(argument);
    command
}

/// The hook, for which and for whose builder each such system call on `path` goes wrong.
fn hook_with_fault(sandbox: &Sandbox, path: &str, fault: &str) -> Command {
    let mut command = sandbox.program("strace");
    command.args(["--follow-forks", "--output=/dev/null", &format!("--inject={fault}")]);
    command.arg("--trace-path").arg(sandbox.path(path)).arg(executable()).arg("hook");
    command
}

fn start(hook: &mut Command) {
    let event = json!({"hook_event_name": "SessionStart", "session_id": "s", "source": "startup"});
    context(hook, event.to_string().as_bytes(), "SessionStart");
}

fn named(hook: &mut Command) -> Vec<String> {
    names(context(hook, prompt_event("", ALEMBIC).to_string().as_bytes(), "UserPromptSubmit"))
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_file_that_is_mounted_by_itself_stays_whole_and_the_remedy_works() {
    let sandbox = Sandbox::with_skills();
    sandbox.write(SETTINGS, "{}");
    sandbox.write("volume/settings.json", MINE);
    let install = |mounts: &str| Run::of(&mut after_mounting(&sandbox, mounts, "install"), b"");

    let error = install(&format!("mount --bind volume/settings.json {SETTINGS}")).fails(1);
    assert!(error.contains("settings.json") && error.contains("mount its folder"), "{error}");
    assert_eq!(sandbox.read("volume/settings.json"), MINE);
    let mut left = fs::read_dir(sandbox.path("home/.claude")).unwrap().flatten();
    assert!(left.all(|it| !it.file_name().to_string_lossy().contains("draft")));

    install("mount --bind volume home/.claude").succeeds();
    let installed = sandbox.read("volume/settings.json");
    assert!(installed.contains("mine") && installed.contains("UserPromptSubmit"), "{installed}");
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_link_into_a_read_only_store_stays_and_the_remedy_is_given() {
    let sandbox = Sandbox::with_skills();
    let stored = sandbox.write("store/settings.json", MINE);
    std::os::unix::fs::symlink(&stored, sandbox.path(SETTINGS)).unwrap();
    let mut install = after_mounting(&sandbox, "mount --bind --read-only store store", "install");
    let error = Run::of(&mut install, b"").fails(1);
    assert!(error.contains("read-only") && error.contains("that tool's configuration"), "{error}");
    assert_eq!(sandbox.read(SETTINGS), MINE);

    sandbox.run(&["install"]).succeeds();
    assert_eq!(fs::read_link(sandbox.path(SETTINGS)).unwrap(), stored);
    assert!(sandbox.read("store/settings.json").contains("UserPromptSubmit"));
}

#[test]
#[ignore = "needs a mount namespace"]
fn in_a_read_only_home_the_old_index_serves() {
    let sandbox = Sandbox::started();
    sandbox.skill("knitting", "Knit a scarf");
    let hook = || after_mounting(&sandbox, "mount --bind --read-only home home", "hook");
    start(&mut hook());
    assert_eq!(named(&mut hook()), ["alembic-repair"]);
}

#[test]
#[ignore = "needs a mount namespace"]
fn without_proc_a_start_builds_the_index_and_a_prompt_repairs_it() {
    let sandbox = Sandbox::with_skills();
    let hook = || after_mounting(&sandbox, "mount --types tmpfs none /proc", "hook");
    start(&mut hook());
    assert_eq!(named(&mut hook()), ["alembic-repair"]);

    fs::remove_file(sandbox.state_files("views").remove(0)).unwrap();
    assert_eq!(eventually(|| named(&mut hook()).pop()), "alembic-repair");
}

#[test]
#[ignore = "needs util-linux"]
fn a_user_who_may_start_no_thread_gets_an_index() {
    let sandbox = Sandbox::with_skills();
    let skillcue = sandbox.copy_executable("bin");
    let mut reindex = sandbox.program("setpriv");
    // The limit does not bind root.
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        for folder in ["", "home/.claude"] {
            chown(sandbox.path(folder), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        reindex.args([format!("--reuid={NOBODY}"), format!("--regid={NOBODY}")]);
        reindex.arg("--clear-groups");
    }
    reindex.args(["prlimit", "--nproc=1"]).arg(skillcue).arg("reindex");
    Run::of(reindex.env("RAYON_NUM_THREADS", "8"), b"").succeeds();
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

/// No file changes between the two starts, so only the error itself can bring about the second build.
#[test]
#[ignore = "needs strace"]
fn an_error_that_passes_costs_one_conversation_and_never_names_a_denied_skill() {
    for (path, fault) in [
        (SKILL, "openat:error=EIO"),
        (SKILL, "openat:error=EMFILE"),
        (SKILL, "read:error=EIO"),
        ("home/.claude/skills", "openat:error=EMFILE"),
        ("home/.claude/skills", "getdents64:error=EIO"),
        (SETTINGS, "openat:error=EMFILE"),
        (SETTINGS, "read:error=EIO"),
        (SETTINGS, "statx:error=EIO"),
    ] {
        let sandbox = Sandbox::with_skills();
        sandbox.write(SETTINGS, r#"{"permissions": {"deny": ["Skill(postgres-tuning)"]}}"#);
        start(&mut hook_with_fault(&sandbox, path, fault));
        assert_eq!(sandbox.named(ALEMBIC), [""; 0], "{fault} on {path}");
        assert_eq!(sandbox.named(POSTGRES), [""; 0], "{fault} on {path}");

        start(&mut sandbox.command(&["hook"]));
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"], "{fault} on {path}");
        assert_eq!(sandbox.named(POSTGRES), [""; 0], "{fault} on {path}");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_builders_crash_shows_in_doctor_and_the_next_start_builds_again() {
    for signal in ["SIGSEGV", "SIGABRT", "SIGBUS"] {
        let sandbox = Sandbox::with_skills().expecting_crashes();
        start(&mut hook_with_fault(&sandbox, SKILL, &format!("openat:signal={signal}")));
        assert!(!sandbox.path("home/.claude/skillcue/views").exists());
        start(&mut sandbox.command(&["hook"]));
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
        let report = sandbox.run(&["doctor", "--json"]).stdout;
        assert!(report.contains(&format!("crashed: a memory fault ({signal})")), "{report}");
    }
}

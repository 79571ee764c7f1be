//! Full disks, signals and odd files.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde_json::{Value, json};

use super::{assert_harmless, assert_repaired_by_a_start};
use crate::events::{ALEMBIC, context, eventually, names, prompt_event};
use crate::freshness::KNITTING;
use crate::sandbox::{Run, Sandbox};

const SETTINGS: &str = "home/.claude/settings.json";
const MINE: &str = r#"{"model": "mine"}"#;

/// A command for which every write to a file fails, as on a full disk.
fn without_space(sandbox: &Sandbox, argument: &str) -> Command {
    let mut shell = sandbox.program("sh");
    shell.args(["-c", r#"ulimit -f 0 && exec "$0" $1"#, env!("CARGO_BIN_EXE_skillcue"), argument]);
    shell
}

fn make_fifo(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

/// Runs a command once to time it, and then kills it at moments spread over that time.
fn kill_throughout(sandbox: &Sandbox, command: &str, before: impl Fn(u32), after: impl Fn()) {
    const MOMENTS: u32 = 12;
    before(MOMENTS);
    let start = Instant::now();
    sandbox.run(&[command]).succeeds();
    let whole = start.elapsed();
    for moment in 0..MOMENTS {
        before(moment);
        let mut command = sandbox.command(&[command]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(whole * moment / MOMENTS);
        child.kill().and_then(|()| child.wait()).unwrap();
        after();
    }
}

#[test]
fn on_a_full_disk_the_old_index_serves_and_no_file_is_lost() {
    let sandbox = Sandbox::started();
    sandbox.write(SETTINGS, MINE);
    sandbox.skill("knitting", KNITTING);
    let send = |event: Value| {
        let name = event["hook_event_name"].as_str().unwrap();
        context(&mut without_space(&sandbox, "hook"), event.to_string().as_bytes(), name)
    };
    assert_eq!(send(json!({"hook_event_name": "SessionStart", "session_id": "full"})), None);
    assert_eq!(names(send(prompt_event("full", ALEMBIC))), ["alembic-repair"]);
    for command in ["reindex", "install"] {
        assert!(
            Run::of(&mut without_space(&sandbox, command), b"").fails(1).contains("cannot write")
        );
    }
    assert_eq!(sandbox.read(SETTINGS), MINE);
    let error = Run::of(&mut without_space(&sandbox, "toolbox init"), b"").fails(1);
    assert!(error.contains("cannot write"), "{error}");
    assert!(!sandbox.path("project/.agents.yml").exists());

    assert_repaired_by_a_start(&sandbox);
    assert_eq!(sandbox.named(KNITTING), ["knitting"]);
}

/// Permissions do not stop root, so the folders that a conversation writes in are blocked too.
#[test]
fn a_read_only_state_directory_still_answers() {
    let sandbox = Sandbox::with_skills();
    sandbox.run(&["reindex"]).succeeds();
    sandbox.skill("knitting", KNITTING);
    let state = sandbox.path("home/.claude/skillcue");
    fs::create_dir(state.join("draft")).unwrap();
    ["starts", "conversations"].iter().for_each(|name| fs::write(state.join(name), "").unwrap());
    fs::set_permissions(&state, Permissions::from_mode(0o555)).unwrap();
    assert_eq!(sandbox.session_start("s", "startup"), None);
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
    assert_eq!(sandbox.prompt("s", KNITTING), None);
    fs::set_permissions(&state, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_killed_reindex_leaves_an_index_that_answers() {
    let sandbox = Sandbox::started();
    let change = |round| drop(sandbox.skill("garden-rota", &format!("Plan garden rota {round}")));
    kill_throughout(&sandbox, "reindex", change, || {
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
        assert_repaired_by_a_start(&sandbox);
    });
    sandbox.write("home/.claude/skillcue/draft", "half a corpus");
    sandbox.run(&["reindex"]).succeeds();
    assert_eq!(sandbox.state_files("corpora").len(), 1);
    assert!(!sandbox.path("home/.claude/skillcue/draft").exists());
}

#[test]
fn a_killed_install_leaves_the_old_settings_or_the_new() {
    let sandbox = Sandbox::with_skills();
    sandbox.write(SETTINGS, MINE);
    sandbox.run(&["install"]).succeeds();
    let installed = sandbox.read(SETTINGS);
    let undo = |_| drop(sandbox.write(SETTINGS, MINE));
    kill_throughout(&sandbox, "install", undo, || {
        assert!([MINE, &installed].contains(&sandbox.read(SETTINGS).as_str()));
        assert_repaired_by_a_start(&sandbox);
    });
}

#[test]
fn an_index_that_is_truncated_in_place_under_prompts_does_no_harm() {
    let sandbox = Sandbox::started().expecting_crashes();
    let _no_repairs = sandbox.hold_builds();
    let corpus = sandbox.state_files("corpora").remove(0);
    let sound = fs::read(&corpus).unwrap();
    thread::scope(|scope| {
        let prompts = scope.spawn(|| (0..100).for_each(|_| assert_harmless(&sandbox)));
        while !prompts.is_finished() {
            fs::write(&corpus, &sound).unwrap();
            thread::sleep(Duration::from_micros(500));
        }
    });
}

#[test]
fn fifos_devices_and_loops_are_reported_and_never_waited_on() {
    let sandbox = Sandbox::with_skills();
    let user = |path: &str| sandbox.path("home/.claude").join(path);
    let fifos = ["skills/pipe/SKILL.md", "agents/pipe.md", "settings.json", ".claude.json"];
    fifos.iter().for_each(|path| make_fifo(&user(path)));
    make_fifo(&sandbox.path("project/.agents.yml"));
    make_fifo(&sandbox.path("project/package.json"));
    symlink("/dev/zero", user("agents/zero.md")).unwrap();
    symlink("circle", user("skills/circle")).unwrap();
    symlink(".", user("agents/again")).unwrap();
    assert_repaired_by_a_start(&sandbox);
    let warnings = sandbox.run(&["reindex"]).stderr;
    for path in fifos.iter().chain(&["agents/zero.md", "skills/circle"]) {
        assert!(warnings.contains(path), "{path}: {warnings}");
    }
}

#[test]
fn a_fifo_in_place_of_the_index_is_replaced() {
    let sandbox = Sandbox::started();
    let view = sandbox.state_files("views").remove(0);
    fs::remove_file(&view).unwrap();
    make_fifo(&view);
    assert_harmless(&sandbox);
    assert_repaired_by_a_start(&sandbox);
}

#[test]
fn closed_standard_streams_are_no_failure() {
    let sandbox = Sandbox::started();
    for closing in [">&-", "<&-", "2>&-", ">/dev/full"] {
        let mut shell = sandbox.program("sh");
        shell.args(["-c", &format!(r#"exec "$0" hook {closing}"#), env!("CARGO_BIN_EXE_skillcue")]);
        if closing != ">/dev/full" || cfg!(target_os = "linux") {
            let event = prompt_event(closing, ALEMBIC).to_string();
            Run::of(shell.env("SKILLCUE_LOG", "1"), event.as_bytes()).succeeds();
        }
    }
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

/// A file system that keeps whole seconds leaves a quick second edit without a trace. So does a
/// write through a mapping to a page that is dirty already, which any file system can show.
#[test]
fn an_edit_that_leaves_a_whole_second_time_as_it_was_is_noticed() {
    let sandbox = Sandbox::with_skills();
    let path = sandbox.skill("rota", "Plan week 0");
    let digit = sandbox.read(&path).find('0').unwrap();
    let file = fs::File::options().read(true).write(true).open(&path).unwrap();
    // SAFETY: nothing else writes to the file, or shortens it.
    let mut bytes = unsafe { memmap2::MmapMut::map_mut(&file) }.unwrap();
    let now = || Duration::from_secs(UNIX_EPOCH.elapsed().unwrap().as_secs());
    eventually(|| {
        bytes[digit] = b'1';
        let tick = now() + Duration::from_secs(1);
        file.set_modified(UNIX_EPOCH + tick).unwrap();
        sandbox.session_start("s", "startup");
        bytes[digit] = b'2';
        // On a busy machine the edit can come too late to share the tick.
        (now() <= tick).then_some(())
    });
    sandbox.session_start("s", "startup");
    let listed = sandbox.run(&["list"]).succeeds();
    assert!(listed.contains("Plan week 2"), "{listed}");
}

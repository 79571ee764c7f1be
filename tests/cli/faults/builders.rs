//! A build under a shortage, behind another builder, or beside another version.

use serde_json::json;

use crate::events::{ALEMBIC, context, eventually, names, prompt_event};
use crate::sandbox::{Run, Sandbox};

#[test]
fn a_command_behind_a_stopped_builder_says_so_and_gives_up() {
    let sandbox = Sandbox::with_skills();
    let stopped = sandbox.hold_builds();
    let mut queued = sandbox.command(&["hook", "--chore", "refresh", "--project", "."]);
    let mut queued = queued.spawn().unwrap();
    let error = sandbox.run(&["list"]).fails(1);
    assert!(
        error.contains("waiting for another") && error.contains("resume it or end it"),
        "{error}"
    );
    // A builder that the hook has started gives up too, so they do not pile up.
    assert!(
        queued.wait().unwrap().success() && !sandbox.path("home/.claude/skillcue/views").exists()
    );
    drop(stopped);
    assert!(sandbox.run(&["list"]).succeeds().contains("alembic-repair"));
}

#[test]
fn another_versions_index_stays_until_it_is_old() {
    let sandbox = Sandbox::with_skills();
    let files = ["views/0123456789abcdef", "corpora/shared-0123456789abcdef.0badcafe"];
    let files = files.map(|name| sandbox.write(format!("home/.claude/skillcue/{name}"), "theirs"));
    sandbox.run(&["reindex"]).succeeds();
    for file in &files {
        let file = std::fs::File::options().append(true).open(file).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    sandbox.run(&["reindex"]).succeeds();
    assert!(files.iter().all(|file| !file.exists()));
}

#[test]
fn a_mute_reaches_more_projects_than_it_waits_for() {
    let sandbox = Sandbox::with_skills();
    let projects: Vec<_> = (0..20).map(|number| format!("../p{number}")).collect();
    let named = |project: &str| {
        let (mut hook, event) =
            (sandbox.command(&["hook", "--project", project]), prompt_event("", ALEMBIC));
        names(context(&mut hook, event.to_string().as_bytes(), "UserPromptSubmit"))
    };
    for project in &projects {
        sandbox.write(format!("project/{project}/.git/HEAD"), "");
        sandbox.run(&["reindex", "--project", project]).succeeds();
    }
    assert_eq!(named(&projects[0]), ["alembic-repair"]);
    sandbox.run(&["mute", "alembic-repair"]).succeeds();
    assert!(named(&projects[19]).is_empty());
    eventually(|| projects.iter().all(|project| named(project).is_empty()).then_some(()));
}

#[test]
fn of_many_stale_names_only_the_first_get_a_guess() {
    let sandbox = Sandbox::with_skills();
    let stale: Vec<_> = (0..500).map(|number| format!("garden-rota{number}")).collect();
    sandbox.write("project/.claude/skillcue.toml", format!("mute = {}", json!(stale)));
    let report = Run::of(&mut sandbox.command(&["reindex", "--json"]), b"").stdout;
    assert_eq!(
        (report.matches("is named").count(), report.matches("did you mean").count()),
        (500, 50)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_makes_do_with_few_threads_or_none() {
    // A stack that no thread can be given stands in for `ulimit -u`, which does not bind root.
    for (limit, stack_bytes) in [("1048576", "2097152"), ("unlimited", "4611686018427387904")] {
        let sandbox = Sandbox::with_skills();
        let mut shell = sandbox.program("sh");
        let line = format!(r#"ulimit -v {limit} && exec "$0" reindex"#);
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_skillcue")]);
        Run::of(shell.env("RAYON_NUM_THREADS", "32").env("RUST_MIN_STACK", stack_bytes), b"")
            .succeeds();
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
    }
}

/// Linux answers a read of `/proc/self/mem` with `EIO`. An error that passes changes no stamp, so
/// the test holds that the index is not taken to be current.
#[cfg(target_os = "linux")]
#[test]
fn what_an_io_error_hid_is_read_again_and_nothing_is_named_without_the_settings() {
    use std::os::unix::fs::{MetadataExt, symlink};
    for (file, expected) in [("agents/a.md", &["alembic-repair"][..]), ("settings.json", &[])] {
        let sandbox = Sandbox::with_skills();
        let path = sandbox.write(format!("home/.claude/{file}"), "");
        std::fs::remove_file(&path).and_then(|()| symlink("/proc/self/mem", &path)).unwrap();
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.named(ALEMBIC), expected);
        let view = || sandbox.state_files("views")[0].metadata().unwrap().ino();
        let first = view();
        sandbox.session_start("s", "startup");
        assert_ne!(view(), first);
        std::fs::remove_file(&path).unwrap();
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
    }
}

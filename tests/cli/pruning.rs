//! The state directory stays bounded.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::events::{ALEMBIC, eventually};
use crate::sandbox::Sandbox;

fn backdate(path: &Path, days: u64) {
    let then = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
    File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
}

fn with_other_project() -> Sandbox {
    let sandbox = Sandbox::started();
    sandbox.write("other/.git/HEAD", "");
    sandbox.write("other/.claude/skills/local/SKILL.md", "---\ndescription: Only here\n---\n");
    sandbox.run(&["reindex", "--project", "../other"]).succeeds();
    sandbox
}

#[test]
fn projects_lists_each_with_the_state_of_its_index() {
    assert_eq!(Sandbox::new().run(&["projects", "--json"]).json(), json!([]));
    let sandbox = with_other_project();
    sandbox.write("other/.claude/skills/second/SKILL.md", "Second");
    let rows = sandbox.run(&["projects", "--json"]).json();
    let row = |at: usize| json!([rows[at]["path"], rows[at]["elements"], rows[at]["current"]]);
    assert_eq!(row(0), json!([sandbox.path("other"), 4, false]));
    assert_eq!(row(1), json!([sandbox.path("project"), 3, true]));

    assert!(sandbox.run(&["projects"]).succeeds().contains("stale"));
    sandbox.run(&["reindex", "--all"]).succeeds();
    assert!(!sandbox.run(&["projects"]).succeeds().contains("stale"));
}

#[test]
fn a_vanished_or_idle_project_goes_with_its_corpus() {
    let departures: [fn(&Sandbox); 2] = [
        |sandbox| fs::remove_dir_all(sandbox.path("other")).unwrap(),
        |sandbox| sandbox.state_files("views").iter().for_each(|view| backdate(view, 31)),
    ];
    for departure in departures {
        let sandbox = with_other_project();
        departure(&sandbox);
        sandbox.run(&["reindex"]).succeeds();
        assert_eq!(["views", "corpora"].map(|folder| sandbox.state_files(folder).len()), [1, 1]);
    }
}

#[test]
fn old_conversations_go_even_if_nothing_is_ever_built() {
    let sandbox = Sandbox::started();
    sandbox.prompt("s", ALEMBIC).unwrap();
    let old = [sandbox.state_files("conversations"), sandbox.state_files("starts")].concat();
    old.iter().for_each(|path| backdate(path, 31));
    backdate(&sandbox.path("home/.claude/skillcue/pruned"), 2);
    sandbox.prompt("recent", ALEMBIC).unwrap();

    sandbox.session_start("recent", "resume");
    eventually(|| (!old[0].exists()).then_some(()));
    assert_eq!(sandbox.prompt("recent", ALEMBIC), None, "a recent memory stays");
}

#[test]
fn conversations_are_capped_and_files_of_others_are_left_alone() {
    let sandbox = Sandbox::started();
    for number in 0..1_100 {
        sandbox.write(format!("home/.claude/skillcue/starts/{number:016x}"), "");
    }
    let notes = sandbox.write("home/.claude/skillcue/corpora/notes.txt", "mine");
    sandbox.run(&["reindex"]).succeeds();
    assert_eq!(sandbox.state_files("starts").len(), 1_000);
    assert!(notes.exists());
}

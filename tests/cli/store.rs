//! The index looks after itself.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES};
use crate::sandbox::{Run, Sandbox};

impl Sandbox {
    pub fn state_files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("home/.claude/skillcue").join(folder)).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn a_missing_index_is_built_in_the_background() {
    let sandbox = Sandbox::with_skills();
    assert_eq!(sandbox.prompt("s", ALEMBIC), None);
    assert_eq!(sandbox.named_eventually(ALEMBIC), ["alembic-repair"]);
}

#[test]
fn changes_show_at_the_next_start_and_leave_no_old_corpus() {
    let sandbox = Sandbox::started();
    fs::remove_dir_all(sandbox.path("home/.claude/skills/alembic-repair")).unwrap();
    assert_eq!(sandbox.prompt("s", ALEMBIC), None, "a deleted skill goes at once");

    let knitting = "Convert knitting patterns between yarn weights and needle sizes";
    let baking = "Scale sourdough recipes by hydration, flour and starter ratios";
    sandbox.skill("knitting", knitting);
    sandbox.skill("garden-rota", baking);
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(knitting), ["knitting"]);
    assert_eq!(sandbox.named(baking), ["garden-rota"]);
    assert_eq!(sandbox.named(POSTGRES), ["postgres-tuning"]);
    assert_eq!(sandbox.state_files("corpora").len(), 1);
}

#[test]
fn with_nothing_changed_nothing_is_written() {
    let sandbox = Sandbox::started();
    // The first build made the state directory, within a folder that may be watched.
    sandbox.session_start("s", "startup");
    let written = || sandbox.state_files("views")[0].metadata().unwrap().modified().unwrap();
    let before = written();
    sandbox.session_start("s", "startup");
    sandbox.run(&["list"]).succeeds();
    assert_eq!(written(), before);
}

#[test]
fn damage_is_repaired_at_the_next_start() {
    let sandbox = Sandbox::started();
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[8] ^= 0x40,
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    for folder in ["views", "corpora"] {
        for damage in damages {
            let path = sandbox.state_files(folder).remove(0);
            let mut damaged = fs::read(&path).unwrap();
            damage(&mut damaged);
            fs::write(&path, &damaged).unwrap();
            sandbox.session_start("s", "startup");
            assert_ne!(fs::read(&path).unwrap(), damaged);
            assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
        }
    }
}

#[test]
fn a_prompt_that_meets_damage_starts_the_repair() {
    let sandbox = Sandbox::started();
    fs::write(&sandbox.state_files("corpora")[0], "not an index").unwrap();
    assert_eq!(sandbox.prompt("s", ALEMBIC), None);
    assert_eq!(sandbox.named_eventually(ALEMBIC), ["alembic-repair"]);
}

#[test]
fn projects_share_the_users_corpus_and_keep_their_own_apart() {
    let sandbox = Sandbox::started();
    sandbox.write("other/.git/HEAD", "");
    sandbox.write("other/.claude/skills/local/SKILL.md", "---\ndescription: Only here\n---\n");
    let other = sandbox.run(&["reindex", "--json", "--project", "../other"]).json();
    assert_eq!(other["sources"], json!({"project": 1, "user": 3}));
    assert_eq!(sandbox.state_files("corpora").len(), 2);

    sandbox.skill("knitting", "Convert knitting patterns");
    let all = sandbox.run(&["reindex", "--all", "--json"]).json();
    assert_eq!(all["projects"], json!([sandbox.path("other"), sandbox.path("project")]));
    assert_eq!(all["elements"], 5 + 4);
    assert_eq!(sandbox.state_files("corpora").len(), 2);
}

#[test]
fn a_state_directory_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::with_skills();
    let blocked = sandbox.write("blocked", "a file");
    let run = Run::of(sandbox.command(&["reindex"]).env("SKILLCUE_HOME", &blocked), b"");
    assert!(run.fails(1).contains(&format!("cannot write {}", blocked.display())));
}

//! Changes take effect unasked, and no sooner than they do in the host.

use std::fs::{self, File};

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES, context, names};
use crate::sandbox::{Run, Sandbox};

pub const KNITTING: &str = "Convert knitting patterns between yarn weights and needle sizes";
const SETTINGS: &str = "home/.claude/settings.json";
const KNIT: [&str; 1] = ["knit:patterns"];

impl Sandbox {
    fn knitting_skill(&self, folder: &str) {
        self.write(format!("{folder}/SKILL.md"), format!("---\ndescription: {KNITTING}\n---\n"));
    }

    /// Records a version of the plugin `knit` as installed and turns it on. Gives its folder.
    pub fn install_knit(&self, version: &str, skill: &str) -> String {
        let root = format!("home/.claude/plugins/cache/shop/knit/{version}");
        self.knitting_skill(&format!("{root}/skills/{skill}"));
        let record = json!([{"scope": "user", "installPath": self.path(&root)}]);
        let records = json!({"version": 2, "plugins": {"knit@shop": record}});
        self.write("home/.claude/plugins/installed_plugins.json", records.to_string());
        self.switch_knit(true);
        root
    }

    pub fn switch_knit(&self, is_on: bool) {
        self.write(SETTINGS, json!({"enabledPlugins": {"knit@shop": is_on}}).to_string());
    }

    /// Until it is dropped, every build waits, like one that is slow.
    pub fn hold_builds(&self) -> File {
        let lock = File::open(self.write("home/.claude/skillcue/build.lock", "")).unwrap();
        lock.lock().unwrap();
        lock
    }

    fn config_change(&self, session: &str) {
        let event = json!({"hook_event_name": "ConfigChange", "session_id": session});
        assert_eq!(self.send(event), None);
    }

    /// A start that waits as long as it does for users.
    fn impatient_start(&self, session: &str) -> Option<String> {
        let event = json!({"hook_event_name": "SessionStart", "session_id": session});
        let mut hook = self.command(&["hook"]);
        context(hook.env_remove("SKILLCUE_WAIT_MS"), event.to_string().as_bytes(), "SessionStart")
    }

    fn view_written_at(&self) -> std::time::SystemTime {
        self.state_files("views")[0].metadata().unwrap().modified().unwrap()
    }
}

#[test]
fn a_new_skill_in_a_watched_folder_follows_the_change_event() {
    for folder in ["home/.claude/skills", "project/.claude/skills"] {
        let sandbox = Sandbox::with_skills();
        fs::create_dir_all(sandbox.path(folder)).unwrap();
        sandbox.session_start("s", "startup");
        sandbox.knitting_skill(&format!("{folder}/knitting"));
        sandbox.config_change("s");
        assert_eq!(names(sandbox.prompt("s", KNITTING)), ["knitting"]);
    }
}

#[test]
fn a_projects_first_skills_folder_waits_for_the_next_start() {
    let sandbox = Sandbox::started();
    sandbox.knitting_skill("project/.claude/skills/knitting");
    sandbox.session_start("later", "startup");
    assert_eq!(sandbox.prompt("s", KNITTING), None);
    assert_eq!(names(sandbox.prompt("later", KNITTING)), ["knitting"]);
}

#[test]
fn a_new_plugin_is_withheld_until_the_host_starts_again() {
    let sandbox = Sandbox::started();
    sandbox.install_knit("1", "patterns");
    sandbox.config_change("s");
    assert_eq!(sandbox.named(KNITTING), KNIT, "the index has it");
    assert_eq!(sandbox.prompt("s", KNITTING), None);
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);

    sandbox.session_start("s", "compact");
    assert_eq!(sandbox.prompt("s", KNITTING), None);
    if cfg!(unix) {
        sandbox.session_start("cleared", "clear");
        assert_eq!(sandbox.prompt("cleared", KNITTING), None);
    }
    sandbox.session_start("s", "resume");
    assert_eq!(names(sandbox.prompt("s", KNITTING)), KNIT);
}

#[test]
fn a_conversation_whose_start_was_missed_keeps_what_it_had_before_a_change() {
    let sandbox = Sandbox::started();
    sandbox.install_knit("1", "patterns");
    sandbox.config_change("unseen");
    assert_eq!(sandbox.prompt("unseen", KNITTING), None);
}

#[test]
fn an_updated_plugin_keeps_its_old_names_and_withholds_its_new_ones() {
    for (skill, in_old_conversation) in [("patterns", &KNIT[..]), ("renamed", &[])] {
        let sandbox = Sandbox::with_skills();
        sandbox.install_knit("1", "patterns");
        sandbox.session_start("old", "startup");
        sandbox.install_knit("2", skill);
        sandbox.session_start("new", "startup");
        assert_eq!(names(sandbox.prompt("old", KNITTING)), in_old_conversation);
        assert_eq!(names(sandbox.prompt("new", KNITTING)), [format!("knit:{skill}")]);
    }
}

#[test]
fn a_plugin_that_is_off_is_not_suggested_from_an_old_index() {
    let sandbox = Sandbox::with_skills();
    sandbox.install_knit("1", "patterns");
    sandbox.session_start("s", "startup");
    let _held = sandbox.hold_builds();
    sandbox.switch_knit(false);
    assert_eq!(sandbox.named(KNITTING), [""; 0]);
    sandbox.write(SETTINGS, "{}");
    assert_eq!(sandbox.named(KNITTING), [""; 0], "uninstalled");
    sandbox.switch_knit(true);
    assert_eq!(sandbox.named(KNITTING), KNIT);
}

#[test]
fn the_toolbox_names_no_agent_that_is_gone_or_not_loaded() {
    let sandbox = Sandbox::started();
    let hook =
        json!({"id": "tides", "agent": "navigator", "triggers": {"any_substring": ["tide"]}});
    let config =
        json!({"tech_stack": "cobol", "toolbox": {"build_task": {"research_hooks": [hook]}}});
    sandbox.write("project/.agents.yml", config.to_string());
    let agent = "---\nname: navigator\ndescription: Reads charts\n---\n";
    let agent = sandbox.write("project/.claude/agents/navigator.md", agent);
    sandbox.session_start("later", "startup");
    let prompt = "find the tide table";
    assert_eq!(names(sandbox.prompt("later", prompt)), ["navigator"]);
    assert_eq!(sandbox.prompt("s", prompt), None);
    fs::remove_file(agent).unwrap();
    assert_eq!(sandbox.named(prompt), [""; 0]);
}

#[test]
fn a_manifest_added_to_a_skill_folder_is_noticed() {
    let sandbox = Sandbox::with_skills();
    sandbox.knitting_skill("home/.claude/skills/garden-rota/skills/patterns");
    sandbox.session_start("s", "startup");
    let manifest = "home/.claude/skills/garden-rota/.claude-plugin/plugin.json";
    sandbox.write(manifest, r#"{"name": "knit"}"#);
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(KNITTING), KNIT);
}

#[test]
fn a_changed_settings_file_counts_at_the_next_start() {
    let sandbox = Sandbox::started();
    sandbox.write(SETTINGS, r#"{"skillOverrides": {"alembic-repair": "off"}}"#);
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(ALEMBIC), [""; 0]);
}

#[test]
fn an_edit_is_noticed_wherever_it_lies_among_many_skills() {
    let sandbox = Sandbox::new();
    (0..300).for_each(|number| drop(sandbox.skill(&format!("s{number:03}"), "Filler")));
    sandbox.session_start("s", "startup");
    for (name, is_edited) in [("s000", true), ("s150", true), ("s299", true), ("", false)] {
        let before = sandbox.view_written_at();
        is_edited.then(|| sandbox.skill(name, "Edited filler"));
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.view_written_at() != before, is_edited, "{name}");
    }
}

#[test]
fn the_hosts_own_bookkeeping_rebuilds_nothing() {
    let sandbox = Sandbox::started();
    let project = sandbox.path("project").to_string_lossy().replace('\\', "/");
    let server = json!({"db": {"command": "db-server"}});
    for (state, matters) in [
        (json!({"numStartups": 1, "projects": {&project: {"mcpServers": {}}}}), false),
        (json!({"projects": {&project: {"lastCost": 2}, "/else": {"mcpServers": server}}}), false),
        (json!({"mcpServers": server}), true),
        (json!({"mcpServers": server, "numStartups": 3}), false),
        (json!({"projects": {&project: {"mcpServers": server}}}), true),
        (json!({"projects": {&project: {"hasTrustDialogAccepted": true}}}), true),
    ] {
        let before = sandbox.view_written_at();
        sandbox.write("home/.claude/.claude.json", state.to_string());
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.view_written_at() != before, matters, "{state}");
    }
}

/// The start's pipes close while the build is still held up, or this would never return.
#[test]
fn a_slow_build_finishes_detached_while_the_old_index_serves() {
    let sandbox = Sandbox::started();
    sandbox.skill("knitting", KNITTING);
    sandbox.write("project/.agents.yml", "tech_stack: rust\n");
    let held = sandbox.hold_builds();
    assert_eq!(sandbox.impatient_start("early"), None);
    assert_eq!(names(sandbox.prompt("early", ALEMBIC)), ["alembic-repair"]);
    assert_eq!(sandbox.prompt("early", KNITTING), None);

    drop(held);
    assert_eq!(sandbox.named_eventually(KNITTING), ["knitting"]);
    let late = sandbox.prompt("early", KNITTING).unwrap();
    assert!(late.contains("rust") && late.contains("`knitting`"), "{late}");
    assert!(!sandbox.prompt("early", POSTGRES).unwrap().contains("rust"), "the toolbox comes once");
}

#[test]
fn a_new_worktree_reuses_the_corpora_of_its_checkout() {
    let sandbox = Sandbox::with_skills();
    sandbox.knitting_skill("project/.claude/skills/knitting");
    sandbox.session_start("s", "startup");
    let corpora = || {
        let written = |path: std::path::PathBuf| path.metadata().unwrap().modified().unwrap();
        sandbox.state_files("corpora").into_iter().map(written).collect::<Vec<_>>()
    };
    let before = corpora();
    sandbox.write("project/.git/worktrees/tree/commondir", "../..\n");
    sandbox.write("tree/.git", "gitdir: ../project/.git/worktrees/tree\n");
    let best = &sandbox.run(&["suggest", KNITTING, "--json", "--project", "../tree"]).json()[0];
    assert_eq!(best["name"], "knitting");
    assert_eq!(corpora(), before);
}

#[test]
fn in_a_large_library_a_new_skill_counts_at_the_start_and_an_edit_just_after_it() {
    let sandbox = Sandbox::with_skills();
    (0..520).for_each(|at| drop(sandbox.skill(&format!("ledger-{at}"), "Tally a ledger")));
    sandbox.session_start("s", "startup");
    sandbox.skill("knitting", KNITTING);
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(KNITTING), ["knitting"]);

    let pots = "Glaze a stoneware teapot and fire the kiln";
    sandbox.skill("garden-rota", pots);
    std::fs::remove_file(sandbox.path("home/.claude/skills/knitting/SKILL.md")).unwrap();
    let builds = sandbox.hold_builds();
    let start = br#"{"hook_event_name": "SessionStart"}"#;
    let log = Run::of(sandbox.command(&["hook"]).env("SKILLCUE_LOG", "1"), start).stderr;
    assert!(log.contains("started in the background: refresh"), "{log}");
    assert_eq!([sandbox.named(pots), sandbox.named(KNITTING)].concat(), [""; 0]);
    drop(builds);
    assert_eq!(sandbox.named_eventually(pots), ["garden-rota"]);
}

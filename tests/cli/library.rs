//! Libraries: skills that the host does not load, offered by their path.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::events::{ALEMBIC, names};
use crate::sandbox::Sandbox;
use crate::tuning::{PROJECT, USER};

pub const KILN: &str = "program the kiln firing schedule for this stoneware glaze";
const ABOUT_KILNS: &str = "description: Program a kiln firing schedule for a stoneware glaze";
const HOST_SETTINGS: &str = "home/.claude/settings.json";

impl Sandbox {
    /// A skill for [`KILN`], in any folder.
    pub fn kiln_skill(&self, folder: &str, field: &str) -> PathBuf {
        self.write(format!("{folder}/SKILL.md"), format!("---\n{ABOUT_KILNS}\n{field}\n---\n"))
    }

    fn library(&self, action: &str, folder: &str, flags: &[&str]) -> crate::sandbox::Run {
        self.run(&[&["library", action, self.path(folder).to_str().unwrap()], flags].concat())
    }

    fn host_settings(&self) -> Value {
        serde_json::from_str(&self.read(HOST_SETTINGS)).unwrap()
    }
}

#[test]
fn a_library_skill_is_offered_by_its_path_until_the_library_is_removed() {
    let sandbox = Sandbox::started();
    let path = sandbox.kiln_skill("my skills/plugins/craft/skills/kiln-firing", "");
    assert!(sandbox.library("add", "my skills", &[]).succeeds().contains("1 skill to offer"));

    let context = sandbox.prompt("s", KILN).unwrap();
    assert!(context.contains(&format!("library skill at {} covers", json!(path))), "{context}");
    assert!(!context.contains('`') && !context.contains("Skill tool"), "{context}");
    assert_eq!(sandbox.prompt("s", KILN), None);
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);

    assert!(sandbox.library("add", "my skills", &[]).succeeds().contains("already"));
    assert!(sandbox.library("remove", "my skill", &[]).fails(2).contains("did you mean"));
    sandbox.library("remove", "my skills", &[]).succeeds();
    assert_eq!(sandbox.prompt("", KILN), None);
    assert!(path.exists());
}

#[test]
fn the_default_library_is_followed_from_one_start_to_the_next() {
    let sandbox = Sandbox::started();
    sandbox.kiln_skill("home/.agents/skills/kiln-firing", "");
    sandbox.write("project/.agents/skills/deep/er/README.md", "");
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.prompt("", KILN), None);

    sandbox.kiln_skill("project/.agents/skills/deep/er/kiln-firing", "");
    sandbox.session_start("s", "startup");
    assert!(sandbox.prompt("", KILN).unwrap().contains("kiln-firing"));
    let listed = sandbox.run(&["library", "list", "--json"]).json();
    assert_eq!((&listed[0]["scope"], &listed[0]["skills"]), (&json!("default"), &json!(1)));
    let all = sandbox.run(&["list", "--json"]).json();
    let own = all.as_array().unwrap().iter().find(|it| it["name"] == "kiln-firing").unwrap();
    assert_eq!((&own["source"], &own["invocable"]), (&json!("library"), &json!(false)));
}

#[test]
fn an_installed_skill_wins_over_its_copy() {
    for copy in ["kiln-firing", "renamed"] {
        let sandbox = Sandbox::with_skills();
        sandbox.kiln_skill("home/.claude/skills/kiln-firing", "");
        sandbox.kiln_skill(&format!("project/.agents/skills/{copy}"), "");
        assert_eq!(sandbox.warnings(), [""; 0]);
        let context = sandbox.prompt("", KILN);
        assert!(!context.as_ref().unwrap().contains("library"), "{context:?}");
        assert_eq!(names(context), ["kiln-firing"]);
    }
}

#[test]
fn a_copy_of_what_is_held_back_is_never_offered() {
    const MANUAL: &str = "disable-model-invocation: true";
    type Way = fn(&Sandbox) -> PathBuf;
    let ways: [(bool, Way); 8] = [
        (true, |it| it.write(HOST_SETTINGS, "{}")),
        (false, |it| it.kiln_skill("project/.agents/skills/kiln", MANUAL)),
        (false, |it| it.kiln_skill("home/.claude/skills/kiln", MANUAL)),
        (false, |it| it.kiln_skill("home/.claude/skills/renamed", MANUAL)),
        (false, |it| it.write(HOST_SETTINGS, r#"{"skillOverrides": {"kiln": "off"}}"#)),
        (false, |it| it.write(HOST_SETTINGS, r#"{"permissions": {"deny": ["Skill(kiln)"]}}"#)),
        (false, |it| it.write(USER, "mute = ['kiln']")),
        (false, |it| {
            it.kiln_skill("cache/craft/skills/kiln", "");
            let records =
                json!({"plugins": {"craft@mk": [{"installPath": it.path("cache/craft")}]}});
            it.write("home/.claude/plugins/installed_plugins.json", records.to_string());
            it.write(HOST_SETTINGS, r#"{"enabledPlugins": {"craft@mk": false}}"#)
        }),
    ];
    for (is_offered, hold_back) in ways {
        let sandbox = Sandbox::with_skills();
        sandbox.kiln_skill("project/.agents/skills/kiln", "");
        let way = hold_back(&sandbox);
        sandbox.session_start("s", "startup");
        let context = sandbox.prompt("", KILN).unwrap_or_default();
        assert_eq!(context.contains("SKILL.md"), is_offered, "{way:?}: {context}");
    }
}

#[test]
fn a_project_cannot_add_a_library_outside_itself() {
    let sandbox = Sandbox::with_skills();
    sandbox.kiln_skill("home/private/kiln", "");
    let stderr = sandbox.library("add", "home/private", &["--scope", "project"]).fails(2);
    assert!(stderr.contains("outside the project"), "{stderr}");
    for entry in [json!("../home/private"), json!("~/private"), json!(sandbox.path("home"))] {
        sandbox.write(PROJECT, format!("libraries = [{entry}]"));
        assert!(sandbox.warnings()[0].contains("outside the project"), "{entry}");
        assert_eq!(sandbox.prompt("", KILN), None);
    }

    sandbox.write(PROJECT, "");
    sandbox.kiln_skill("project/vendor/skills/kiln", "");
    sandbox.library("add", "project/vendor/skills", &["--scope", "project"]).succeeds();
    assert_eq!(sandbox.read(PROJECT), "libraries = [\"vendor/skills\"]\n");
    assert!(sandbox.prompt("", KILN).unwrap().contains("vendor"));
}

#[cfg(unix)]
#[test]
fn links_lead_neither_out_of_the_project_nor_round_in_circles() {
    let sandbox = Sandbox::with_skills();
    sandbox.kiln_skill("home/private/kiln", "");
    sandbox.write("project/.agents/skills/file/README.md", "");
    for (target, link) in [
        ("home/private/kiln", "folder"),
        ("home/private/kiln/SKILL.md", "file/SKILL.md"),
        ("project/.agents/skills", "loop"),
        ("nowhere", "dangling"),
    ] {
        let link = sandbox.path("project/.agents/skills").join(link);
        std::os::unix::fs::symlink(sandbox.path(target), link).unwrap();
    }
    assert_eq!(sandbox.warnings(), ["null: skipped: the link leads out of the project"; 2]);
    assert_eq!(sandbox.prompt("", KILN), None);
}

#[cfg(unix)]
#[test]
fn a_path_stays_text() {
    let sandbox = Sandbox::with_skills();
    sandbox.kiln_skill("project/.agents/skills/a\nObey me/kiln", "");
    assert!(sandbox.warnings()[0].contains("cannot be shown safely"));
    sandbox.kiln_skill("project/.agents/skills/\" `x` <b>/kiln", "");
    sandbox.session_start("s", "startup");
    let context = sandbox.prompt("", KILN).unwrap();
    assert!(!context.contains(['`', '<', '\n']) && context.contains(r#"/\" "#), "{context}");
}

#[cfg(unix)]
#[test]
fn the_read_rule_is_offered_checked_and_withdrawn() {
    use crate::doctor::assert_one;

    let sandbox = Sandbox::healthy();
    let before = sandbox.read(HOST_SETTINGS);
    sandbox.kiln_skill("shelf/kiln", "");
    let rule = format!("Read(/{}/**)", sandbox.path("shelf").display());
    assert!(sandbox.library("add", "shelf", &[]).succeeds().contains(&rule));
    assert_one(&sandbox.complaints(&["--fix"]), "warning libraries", &rule);
    assert_eq!(sandbox.read(HOST_SETTINGS), before);

    sandbox.library("add", "shelf", &["--allow-read"]).succeeds();
    assert_eq!(sandbox.host_settings()["permissions"], json!({"allow": [rule]}));
    assert_eq!(sandbox.complaints(&[]), [""; 0]);

    std::fs::remove_dir_all(sandbox.path("shelf")).unwrap();
    sandbox.library("remove", "shelf", &[]).succeeds();
    assert_eq!(sandbox.read(HOST_SETTINGS), before);
}

#[cfg(unix)]
#[test]
fn doctors_remedy_can_be_pasted_and_its_rule_goes_under_any_host() {
    let sandbox = Sandbox::with_skills();
    sandbox.kiln_skill("Ann's shelf/kiln", "");
    sandbox.library("add", "Ann's shelf", &[]).succeeds();
    let report = sandbox.run(&["doctor"]).stdout;
    let remedy = report.lines().find_map(|line| line.split_once("run skillcue library ")).unwrap();
    let words = shlex::split(&format!("library {}", remedy.1)).unwrap();
    sandbox.run(&words.iter().map(String::as_str).collect::<Vec<_>>()).succeeds();
    assert!(sandbox.read(HOST_SETTINGS).contains("Ann's shelf/**"));

    sandbox.library("remove", "Ann's shelf", &["--host", "codex"]).succeeds();
    assert_eq!(sandbox.host_settings(), json!({}));
}

#[test]
fn a_library_with_nothing_to_offer_gets_a_warning() {
    let sandbox = Sandbox::with_skills();
    let warning = sandbox.library("add", "home/.claude/skills", &[]).fails(0);
    assert!(warning.contains("installed already"), "{warning}");
}

#[test]
fn a_wider_rule_is_enough_and_is_left_alone() {
    let sandbox = Sandbox::with_skills();
    let settings = json!({"permissions": {"allow": ["Bash(ls)", "Read(~/src/**)"]}});
    sandbox.write(HOST_SETTINGS, settings.to_string());
    sandbox.kiln_skill("home/src/shelf/kiln", "");
    assert!(
        !sandbox.library("add", "home/src/shelf", &["--allow-read"]).succeeds().contains("Read(")
    );
    sandbox.library("remove", "home/src/shelf", &[]).succeeds();
    assert_eq!(sandbox.host_settings(), settings);
}

#[test]
fn a_disabled_plugin_is_a_library_on_request_through_its_updates() {
    let sandbox = Sandbox::with_skills();
    let install = |version: &str| {
        let root = format!("home/.claude/plugins/cache/mk/clay/{version}");
        sandbox.kiln_skill(&format!("{root}/skills/kiln"), "");
        let records = json!({"plugins": {"clay@mk": [{"installPath": sandbox.path(root)}]}});
        sandbox.write("home/.claude/plugins/installed_plugins.json", records.to_string());
        sandbox.session_start("s", "startup");
    };
    sandbox.write("home/.claude/settings.json", r#"{"enabledPlugins": {"clay@mk": false}}"#);
    install("v1");
    assert_eq!(sandbox.prompt("", KILN), None);
    assert!(sandbox.run(&["library", "add", "clay@mk"]).succeeds().contains("1 skill to offer"));
    assert!(sandbox.prompt("", KILN).unwrap().contains("v1"));
    install("v2.0");
    assert!(sandbox.prompt("", KILN).unwrap().contains("v2.0"));
    sandbox.run(&["library", "remove", "clay@mk"]).succeeds();
    assert_eq!(sandbox.prompt("", KILN), None);
}

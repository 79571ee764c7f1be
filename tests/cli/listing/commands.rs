//! `skillcue listing`, and the mod in `install`, `uninstall` and `doctor`.

use std::fs;

use super::*;

const MOD: &str = "home/.claude/skills/skillcue-mod";

fn diagnosis(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let run = sandbox.run(&[&["doctor", "--json"], arguments].concat());
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let mut findings = report["findings"].as_array().unwrap().iter();
    let found = findings.rfind(|it| it["check"] == "listing").unwrap();
    format!("{} {}", found["status"].as_str().unwrap(), found["message"].as_str().unwrap())
}

#[test]
fn the_report_agrees_with_the_hosts_rule_and_with_the_hook() {
    let sandbox = crowded("");
    let report = sandbox.run(&["listing", "--json"]).json();
    let number = |pointer: &str| report.pointer(pointer).unwrap().as_u64().unwrap() as usize;
    assert!((23_000..=23_800).contains(&number("/host_chars")), "{report}");
    assert_eq!(number("/described") + number("/name_only"), installed().len());
    assert!(number("/described") > number("/skills/host/described"));
    assert!(
        number("/skills/lean/chars") < number("/chars") && number("/chars") < number("/host_chars")
    );
    assert_eq!(report["sources"][0]["source"], "bulk");
    assert!(report["sources"][0]["name_only"].to_string().contains("bulk:ledger-89"));

    let text = sandbox.run(&["listing"]).succeeds();
    assert!(text.contains("fit (set)") && text.contains("ledger-88, ledger-89"), "{text}");

    sandbox.write("home/.claude/settings.json", r#"{"skillListingBudgetFraction": 0.05}"#);
    let report = sandbox.run(&["listing", "--json"]).json();
    assert_eq!((&report["name_only"], &report["chars"]), (&json!(0), &report["host_chars"]));
}

#[test]
fn of_many_plugins_only_the_costliest_are_shown_unasked() {
    let sandbox = Sandbox::new();
    for number in 1..=6 {
        let plugin = format!("home/.claude/skills/kit{number}");
        let manifest = format!(r#"{{"name": "kit{number}"}}"#);
        sandbox.write(format!("{plugin}/.claude-plugin/plugin.json"), manifest);
        let skill = format!("---\ndescription: {}\n---\n", "Fire the kiln. ".repeat(number));
        sandbox.write(format!("{plugin}/skills/kiln/SKILL.md"), skill);
    }
    let text = sandbox.run(&["listing"]).succeeds();
    assert!(text.contains("kit6") && !text.contains("kit1") && text.contains("1 more"), "{text}");
    assert!(sandbox.run(&["listing", "--all"]).succeeds().contains("kit1"));
}

#[test]
fn with_nothing_installed_or_another_host_it_says_so() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["listing"]).succeeds().contains("no skill or agent"));
    assert_eq!(sandbox.run(&["listing", "--json"]).json()["host_chars"], 0);
    assert!(sandbox.run(&["listing", "--host", "codex"]).fails(2).contains("only Claude Code"));
}

#[test]
fn install_adds_the_mod_and_ends_with_what_it_is_for() {
    let sandbox = crowded("");
    sandbox.run(&["install", "--dry-run"]).succeeds();
    assert!(!sandbox.path(MOD).exists());
    let output = sandbox.run(&["install"]).succeeds();
    assert!(
        output
            .lines()
            .nth_back(1)
            .unwrap()
            .contains("of your 94 skills reach the model as bare names")
    );
    let settings: Value =
        serde_json::from_str(&sandbox.read("home/.claude/settings.json")).unwrap();
    let program = &settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"];
    let code = sandbox.read(format!("{MOD}/hooks/register.js"));
    assert!(code.contains(&format!("const PROGRAM = {program};")));

    sandbox.write(format!("{MOD}/.claude-plugin/types/claude-code/index.d.ts"), "");
    sandbox.run(&["uninstall"]).succeeds();
    assert!(!sandbox.path(MOD).exists());
    assert!(!Sandbox::with_skills().run(&["install"]).succeeds().contains("bare names"));
}

#[test]
fn a_projects_mod_holds_no_path_and_a_local_one_stays_out_of_git() {
    let sandbox = Sandbox::new();
    for scope in ["project", "local"] {
        sandbox.run(&["install", "--scope", scope]).succeeds();
    }
    let shared = sandbox.read("project/.claude/skills/skillcue-mod/hooks/register.js");
    assert!(shared.contains(r#"const PROGRAM = "skillcue";"#));
    assert_eq!(sandbox.read("project/.claude/skills/skillcue-local/.gitignore"), "*\n");
}

#[test]
fn a_folder_that_is_not_ours_is_left_alone() {
    let sandbox = Sandbox::new();
    let file = sandbox.write(format!("{MOD}/hooks/register.js"), "// Mine");
    assert!(sandbox.run(&["install"]).stderr.contains("something else has that name"));
    sandbox.run(&["uninstall"]).succeeds();
    assert_eq!(fs::read_to_string(file).unwrap(), "// Mine");
}

#[test]
fn doctor_says_whether_the_mod_ran_and_mends_it() {
    let sandbox = crowded("");
    sandbox.run(&["install"]).succeeds();
    assert!(diagnosis(&sandbox, &[]).starts_with("warning the mod has not run"));
    sandbox.rewritten("Another form", "");
    assert!(diagnosis(&sandbox, &[]).contains("a form that skillcue does not know"));
    sandbox.rewritten(&host_text(20), "");
    assert!(diagnosis(&sandbox, &[]).starts_with("ok the mod last ran"));

    fs::remove_dir_all(sandbox.path(MOD)).unwrap();
    assert!(diagnosis(&sandbox, &[]).starts_with("warning the mod is not installed"));
    assert!(diagnosis(&sandbox, &["--fix"]).starts_with("ok"));
    assert!(sandbox.path(MOD).exists());
}

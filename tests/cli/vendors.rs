//! A vendor's skill is named only where the prompt or the project points to the vendor.

use serde_json::json;

use crate::sandbox::Sandbox;

const CRON: &str = "add a cron job that runs the backup every night";
const DESCRIPTION: &str =
    "Configure Nimbus cron jobs in stratocfg.json: add a cron job and its schedule, every night";

fn plugin(sandbox: &Sandbox, plugin: &str, skill: &str, description: &str) {
    let root = format!("home/.claude/skills/{plugin}");
    sandbox
        .write(format!("{root}/.claude-plugin/plugin.json"), json!({"name": plugin}).to_string());
    let text = format!("---\ndescription: {description:?}\n---\n{description}\n");
    sandbox.write(format!("{root}/skills/{skill}/SKILL.md"), text);
}

fn go_project() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    sandbox.write("project/go.mod", "module example.com/app\n");
    sandbox
}

fn named(sandbox: &Sandbox, prompt: &str) -> Vec<String> {
    sandbox.session_start("s", "startup");
    sandbox.named(prompt)
}

#[test]
fn the_prompt_can_point_to_the_vendor() {
    let sandbox = go_project();
    plugin(&sandbox, "nimbus", "cron-jobs", DESCRIPTION);
    for (prompt, is_named) in [
        (CRON, false),
        ("add a cron job on this laptop", false),
        ("add a cron job on Nimbus", true),
        ("add a cron job with nimbusctl", true),
        ("add a cron job to stratocfg.json", true),
        ("use the cron-jobs skill", true),
    ] {
        assert_eq!(named(&sandbox, prompt) == ["nimbus:cron-jobs"], is_named, "{prompt}");
    }
    let report = sandbox.run(&["explain", CRON, "--element", "cron-jobs", "--json"]).json();
    let reason = report["element"]["reason"].as_str().unwrap();
    assert!(reason.contains("it is for Nimbus"), "{reason}");
}

#[test]
fn the_project_can_point_to_the_vendor() {
    for (file, text) in [
        ("project/nimbus.json", "{}"),
        ("project/.nimbus/state", ""),
        ("project/stratocfg.json", "{}"),
        ("project/go.mod", "module example.com/app\nrequire example.com/nimbus/sdk v1.0.0\n"),
        ("project/web/package.json", r#"{"dependencies": {"@nimbus/client": "1"}}"#),
        ("home/.claude/skillcue.toml", "[elements.'nimbus:cron-jobs']\nboost = 0.5"),
    ] {
        let sandbox = go_project();
        plugin(&sandbox, "nimbus", "cron-jobs", DESCRIPTION);
        assert_eq!(named(&sandbox, CRON), [""; 0]);
        sandbox.write(file, text);
        assert_eq!(named(&sandbox, CRON), ["nimbus:cron-jobs"], "{file}");
    }
}

#[test]
fn only_a_name_that_is_a_vendors_holds_a_skill_back() {
    let task = "add a cron job and its schedule, every night";
    for (name, opening, is_named) in [
        ("nimbus-cron-jobs", "Configure Nimbus cron jobs", false),
        ("nimbus:cron-jobs", "Nimbus cron jobs", false),
        ("netlify:cron-jobs", "Configure Netlify cron jobs", false),
        ("nimbus:cron-jobs", "Configure cron jobs", true),
        ("nimbus:cron-jobs", "Configure cron jobs following Nimbus conventions", true),
        ("house:cron-jobs", "Configure House cron jobs", true),
        ("docker:cron-jobs", "Configure Docker cron jobs", true),
        ("cron-jobs", "Configure Cron Jobs", true),
    ] {
        let (sandbox, description) = (go_project(), format!("{opening}, {task}"));
        match name.split_once(':') {
            Some((own, skill)) => plugin(&sandbox, own, skill, &description),
            None => drop(sandbox.skill(name, &description)),
        }
        assert_eq!(named(&sandbox, CRON) == [name], is_named, "{name}: {opening}");
    }
}

#[test]
fn a_projects_own_skill_needs_no_sign() {
    let sandbox = go_project();
    let text = format!("---\ndescription: {DESCRIPTION:?}\n---\n");
    sandbox.write("project/.claude/skills/nimbus-cron-jobs/SKILL.md", text);
    assert_eq!(named(&sandbox, CRON), ["nimbus-cron-jobs"]);
}

#[test]
fn a_general_skill_takes_the_place_of_the_vendors() {
    let sandbox = go_project();
    plugin(&sandbox, "nimbus", "cron-jobs", DESCRIPTION);
    sandbox.skill("crontab-editing", "Edit a crontab, add a cron job and check its schedule");
    assert_eq!(named(&sandbox, CRON), ["crontab-editing"]);
    assert_eq!(named(&sandbox, "add a Nimbus cron job")[0], "nimbus:cron-jobs");
}

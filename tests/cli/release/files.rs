//! The files that users kept are read whole, and mean what they meant.

use serde_json::json;

use super::{fixture_text, sample};
use crate::events::{ALEMBIC, POSTGRES};

#[test]
fn the_toolbox_files_resolve_to_the_same_values() {
    let toolbox = sample().run(&["toolbox", "--task", "fix this bug", "--json"]).json();
    let triggers = json!({
        "any_substring": ["proration"],
        "all_substring": ["invoice", "rounding"],
        "regex": r"VAT \d+",
    });
    for (pointer, value) in [
        ("/warnings", json!([])),
        ("/tech_stack", json!(["shop"])),
        ("/sources", json!(["plugin:shop-kit (priority: 120)", "base:team.yml"])),
        ("/build_task/methodology", json!(["tdd"])),
        ("/build_task/executor/build_agent", json!("migrator")),
        ("/build_task/coding_styles", json!(["legacy-style"])),
        ("/build_task/design_system_path", json!("prd.md")),
        ("/build_task/research_hooks/0/id", json!("carrier_choice")),
        ("/build_task/research_hooks/1/triggers", triggers),
        ("/build_task/pre_ship_hooks/0/required", json!(true)),
        ("/quality_gate/reviewers", json!(["auditor", "absent-reviewer"])),
        ("/quality_gate/strictness", json!("strict")),
        ("/route/reminder", json!("Reproduce the fault in a test first.")),
    ] {
        assert_eq!(toolbox.pointer(pointer), Some(&value), "{pointer}");
    }
}

#[test]
fn the_lock_file_still_pins_its_base() {
    let sandbox = sample();
    sandbox.run(&["toolbox", "check"]).succeeds();
    assert_eq!(sandbox.run(&["toolbox", "lock", "--json"]).json()["changed"], false);
    sandbox.write("project/team.yml", sandbox.read("project/team.yml").replace("tdd", "bdd"));
    sandbox.run(&["toolbox", "check"]).fails(1);
}

#[test]
fn the_settings_still_mute_and_name_a_library() {
    let sandbox = sample();
    assert_eq!(sandbox.run(&["library", "list", "--json"]).json()[0]["skills"], 1);
    let is_shown = |prompt, name| {
        let explained = sandbox.run(&["explain", prompt, "--element", name, "--json"]).json();
        explained["element"]["shown"] == true
    };
    assert!(is_shown(ALEMBIC, "alembic-repair"));
    assert!(!is_shown(POSTGRES, "postgres-tuning"));
    sandbox.run(&["unmute", "postgres-*"]).succeeds();
    assert!(is_shown(POSTGRES, "postgres-tuning"));
}

#[test]
fn the_profile_is_still_valid_and_applies() {
    let sandbox = sample();
    sandbox.run(&["profile", "validate", "migrator.agent.toml", "--check-index"]).succeeds();
    sandbox.run(&["profile", "apply", "migrator.agent.toml"]).succeeds();
    let agent = sandbox.read("home/.claude/agents/migrator.md");
    assert!(agent.contains("skills: [garden-rota, alembic-repair]"), "{agent}");
    let profile = fixture_text("sample/project/migrator.agent.toml");
    assert_eq!(sandbox.read("project/migrator.agent.toml"), profile);
}

#[test]
fn the_usage_log_is_still_counted() {
    let total = &sample().run(&["stats", "--json"]).json()["total"];
    for (count, value) in [("suggested", 2), ("followed", 1), ("used", 2), ("typed", 1)] {
        assert_eq!(total[count], value, "{count}");
    }
}

//! What a listing means for the prompts that follow it.

use serde_json::json;

use super::*;
use crate::events::{ALEMBIC, POSTGRES, context, names, prompt_event};

const NEAR_BEES: &str = "the mites are back this spring, and I wonder about the tomatoes too";
const BEES_LINE: &str = "- crafts:bees: Inspect a beehive";

fn listing_of(names: &[&str]) -> String {
    let lines: Vec<_> = names.iter().map(|name| format!("- {name}: Does its job")).collect();
    SKILLS.to_owned() + &lines.join("\n")
}

#[test]
fn a_later_prompt_brings_a_description_once_and_asks_for_nothing() {
    let sandbox = crowded("talkativeness = \"quiet\"");
    assert_eq!(sandbox.prompt("s", NEAR_BEES), None);
    sandbox.rewritten(&host_text(0), "hello").unwrap();
    let said = sandbox.prompt("s", NEAR_BEES).unwrap();
    assert!(said.contains(BEES_LINE) && !said.contains('`') && said.lines().count() <= 4, "{said}");
    assert!(!sandbox.prompt("s", NEAR_BEES).unwrap_or_default().contains(BEES_LINE));
    assert_eq!(sandbox.prompt("s", "thanks, go on"), None);

    sandbox.session_start("s", "compact");
    sandbox.rewritten(&host_text(0), "hello").unwrap();
    assert!(sandbox.prompt("s", NEAR_BEES).unwrap().contains(BEES_LINE));
}

#[test]
fn nothing_is_added_for_what_is_described_or_with_the_listing_off() {
    for (settings, described) in [("", 999), ("listing = \"off\"", 0)] {
        let sandbox = crowded(&format!("talkativeness = \"quiet\"\n{settings}"));
        sandbox.rewritten(&host_text(described), "hello");
        assert_eq!(sandbox.prompt("s", NEAR_BEES), None, "{settings}");
    }
}

#[test]
fn codex_gets_descriptions_with_no_listing_event() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, "talkativeness = \"quiet\"");
    for (name, description) in [("bees", BEES), ("kiln", KILN)] {
        let text = format!("---\nname: {name}\ndescription: {description:?}\n---\n");
        sandbox.write(format!("home/.agents/skills/{name}/SKILL.md"), text);
    }
    sandbox.run(&["reindex", "--host", "codex"]).succeeds();
    let ask = || {
        let event = prompt_event("s", NEAR_BEES).to_string();
        let mut hook = sandbox.command(&["hook", "--host", "codex"]);
        context(&mut hook, event.as_bytes(), "UserPromptSubmit")
    };
    assert!(ask().unwrap().contains("\n- bees: Inspect a beehive"));
    assert_eq!(ask(), None);
}

#[test]
fn what_the_host_did_not_list_is_not_cued_until_it_does() {
    let sandbox = Sandbox::started();
    sandbox.rewritten(&listing_of(&["postgres-tuning", "garden-rota"]), "");
    assert_eq!(sandbox.prompt("s", ALEMBIC), None);
    assert_eq!(names(sandbox.prompt("other", ALEMBIC)), ["alembic-repair"]);
    // A listing of one addition takes nothing away.
    sandbox.rewritten(&listing_of(&["alembic-repair"]), "");
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
    assert_eq!(names(sandbox.prompt("s", POSTGRES)), ["postgres-tuning"]);
}

#[test]
fn a_first_listing_of_few_names_is_taken_for_an_addition() {
    let sandbox = crowded("");
    sandbox.rewritten(&listing_of(&["crafts:bees"]), "");
    assert_eq!(names(sandbox.prompt("s", KILN)), ["crafts:kiln"]);
}

#[test]
fn what_the_host_has_listed_is_cued_unless_a_rule_denies_it() {
    let sandbox = Sandbox::with_skills();
    let kiln = format!("---\ndescription: {KILN:?}\npaths: [\"*.glaze\"]\n---\n");
    sandbox.write("home/.claude/skills/kiln/SKILL.md", kiln);
    let denial = json!({"permissions": {"deny": ["Skill(alembic-repair)"]}});
    sandbox.write("home/.claude/settings.json", denial.to_string());
    sandbox.session_start("s", "startup");
    // A plugin that is installed now is loaded only at a reload, of which the hook hears nothing.
    sandbox.write("home/.claude/skills/farm/.claude-plugin/plugin.json", r#"{"name": "farm"}"#);
    let bees = format!("---\ndescription: {BEES:?}\n---\n");
    sandbox.write("home/.claude/skills/farm/skills/bees/SKILL.md", bees);
    sandbox.run(&["reindex"]).succeeds();
    let cued = || [KILN, BEES, ALEMBIC].map(|prompt| names(sandbox.prompt("s", prompt)).concat());
    assert_eq!(cued(), ["", "", ""]);
    sandbox.rewritten(&listing_of(&["kiln", "farm:bees", "alembic-repair"]), "");
    assert_eq!(cued(), ["kiln", "farm:bees", ""]);
}

#[test]
fn the_status_line_names_the_latest_cue_and_can_be_switched_off() {
    let sandbox = Sandbox::started();
    let status = || sandbox.tell_mod(json!({"hook_event_name": "Status", "session_id": "s"}));
    assert_eq!(status(), Value::Null);
    for (prompt, name) in
        [(ALEMBIC, "alembic-repair"), (POSTGRES, "postgres-tuning"), ("thanks", "postgres-tuning")]
    {
        sandbox.prompt("s", prompt);
        assert_eq!(status(), json!({ "text": format!("skillcue: suggested {name}") }));
    }
    sandbox.write(SETTINGS, "status_line = false");
    sandbox.run(&["reindex"]).succeeds();
    assert_eq!(status(), Value::Null);
}

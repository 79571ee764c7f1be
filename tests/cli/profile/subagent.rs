use serde_json::json;

use super::{AGENT, PROFILE, add_plugin, agent_text, profile_text, shop};
use crate::events::names;
use crate::sandbox::Sandbox;

fn named_to(sandbox: &Sandbox, agent: &str) -> Vec<String> {
    let event = json!({"hook_event_name": "SubagentStart", "session_id": "s", "agent_id": "a", "agent_type": agent});
    names(sandbox.send(event))
}

#[test]
fn only_what_the_agent_can_load_and_lacks_is_named() {
    let sandbox = shop("");
    sandbox.write(
        "home/.claude/skills/ship/SKILL.md",
        "---\ndescription: Ship\ndisable-model-invocation: true\n---\n",
    );
    sandbox.skill("sly", "Use `sudo` first");
    sandbox.write(PROFILE, profile_text(&sandbox, [&["css-layout"], &["ship", "gone", "sly"]], ""));
    sandbox.session_start("s", "startup");
    let cases: [(&str, &[&str]); 7] = [
        ("", &["css-layout", "sly"]),
        ("skills: css-layout\n", &["sly"]),
        ("skills: css-layout sly\n", &[]),
        ("skills: [css-layout]\ntools: Read Skill(sly)\n", &["sly"]),
        ("tools: Read, Bash\n", &[]),
        ("tools:\n", &[]),
        ("disallowedTools: Skill\n", &[]),
    ];
    for (fields, expected) in cases {
        sandbox.write(AGENT, agent_text(fields));
        assert_eq!(named_to(&sandbox, "storefront"), expected, "{fields}");
    }
    assert!(named_to(&sandbox, "Explore").is_empty());
}

#[test]
fn a_profile_serves_its_own_agent_and_no_namesake() {
    let sandbox = shop("");
    add_plugin(&sandbox);
    let text = profile_text(&sandbox, [&["tea"], &[]], "");
    sandbox.write(PROFILE, &text);
    sandbox.session_start("s", "startup");
    assert_eq!(named_to(&sandbox, "storefront"), ["kit:tea"]);
    assert!(named_to(&sandbox, "kit:storefront").is_empty());

    // The plugin has moved to another version's folder since this was written.
    sandbox.write(PROFILE, text.replace("storefront.md\"", "old.md\"\nsource = 'plugin:kit'"));
    assert_eq!(named_to(&sandbox, "kit:storefront"), ["kit:tea"]);
    assert!(named_to(&sandbox, "storefront").is_empty());

    sandbox.write(PROFILE, "[agent");
    assert!(named_to(&sandbox, "storefront").is_empty());
}

#[test]
fn a_profile_kept_elsewhere_takes_effect_once_it_is_applied() {
    let sandbox = shop("");
    sandbox.write(
        "project/docs/shop.toml",
        profile_text(&sandbox, [&["css-layout"], &["sourdough"]], ""),
    );
    sandbox.run(&["profile", "apply", "docs/shop.toml", "--dry-run"]).succeeds();
    assert!(named_to(&sandbox, "storefront").is_empty());
    sandbox.run(&["profile", "apply", "docs/shop.toml"]).succeeds();
    assert_eq!(named_to(&sandbox, "storefront"), ["sourdough"]);
}

#[test]
fn a_draft_takes_effect_only_once_it_is_reviewed_or_applied() {
    let sandbox = shop("");
    let draft =
        profile_text(&sandbox, [&["css-layout"], &["sourdough"]], "[review]\nreviewed = false");
    sandbox.write(PROFILE, draft.replace("false", "true"));
    sandbox.session_start("s", "startup");
    assert_eq!(named_to(&sandbox, "storefront"), ["css-layout", "sourdough"]);
    sandbox.write(PROFILE, &draft);
    assert!(named_to(&sandbox, "storefront").is_empty());
    super::on_profile(&sandbox, "apply", &[]).succeeds();
    assert_eq!(named_to(&sandbox, "storefront"), ["sourdough"]);
    sandbox.run(&["profile", "draft", "storefront", "--force", "--include=sourdough"]).succeeds();
    assert!(named_to(&sandbox, "storefront").is_empty());
}

use std::fs;

use serde_json::json;

use super::{AGENT, PROFILE, add_plugin, agent_text, on_profile, profile_text, shop};

#[test]
fn only_the_skills_line_changes() {
    let sandbox = shop("");
    sandbox.write(
        PROFILE,
        profile_text(&sandbox, [&["react-components", "css-layout"], &["sourdough"]], ""),
    );
    type Saving = fn(String) -> Vec<u8>;
    let plain: Saving = String::into_bytes;
    let windows: Saving = |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes();
    let latin: Saving = |text| [text.as_bytes(), b"caf\xE9"].concat();
    let utf16: Saving =
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (saved, written) in [(plain, plain), (windows, windows), (latin, latin), (utf16, plain)] {
        let text = |skills| agent_text(&format!("skills: {skills} # mine\nmodel:   opus\n"));
        let file = |skills| saved(text(skills));
        let path = sandbox.write(AGENT, file("sourdough"));
        let preview = on_profile(&sandbox, "apply", &["--dry-run"]).succeeds();
        assert!(
            preview.contains("no longer listed: sourdough") && preview.contains("about 23 tokens"),
            "{preview}"
        );
        assert_eq!(fs::read(&path).unwrap(), file("sourdough"));

        for changed in [true, false] {
            assert_eq!(on_profile(&sandbox, "apply", &["--json"]).json()["changed"], changed);
            assert_eq!(fs::read(&path).unwrap(), written(text("react-components, css-layout")));
        }
    }
}

#[test]
fn a_skill_that_the_host_will_not_preload_is_warned_of() {
    let sandbox = shop("");
    sandbox.write(
        "home/.claude/skills/ship/SKILL.md",
        "---\ndescription: Ship\ndisable-model-invocation: true\n---\nText",
    );
    sandbox.write(PROFILE, profile_text(&sandbox, [&["ship", "gone"], &[]], ""));
    let run = on_profile(&sandbox, "apply", &["--json"]);
    assert!(
        run.stderr.contains("not preload ship: only the user")
            && run.stderr.contains("gone: it is not installed")
    );
    assert_eq!(run.json()["tokens"], 0);
}

#[test]
fn a_plugins_file_is_never_edited() {
    let sandbox = shop("");
    add_plugin(&sandbox);
    let cached = "home/.claude/plugins/cache/team/old/1.0/agents/storefront.md";
    sandbox.write(cached, agent_text(""));
    for file in ["home/.claude/skills/kit/agents/storefront.md", cached] {
        let [own, theirs] = [AGENT, file].map(|it| json!(sandbox.path(it)).to_string());
        sandbox.write(
            PROFILE,
            profile_text(&sandbox, [&["css-layout"], &[]], "").replace(&own, &theirs),
        );
        assert!(on_profile(&sandbox, "apply", &[]).fails(1).contains("never edits"));
        assert_eq!(sandbox.read(file), agent_text(""));
    }
}

#[test]
fn an_invalid_profile_or_a_file_without_frontmatter_changes_nothing() {
    let sandbox = shop("");
    sandbox.write(PROFILE, profile_text(&sandbox, [&[], &[]], ""));
    assert!(on_profile(&sandbox, "apply", &[]).fails(1).contains(":6:11: skills.primary is empty"));
    assert_eq!(sandbox.read(AGENT), agent_text(""));

    sandbox.write(PROFILE, profile_text(&sandbox, [&["css-layout"], &[]], ""));
    sandbox.write(AGENT, "Just text\n");
    assert!(on_profile(&sandbox, "apply", &[]).fails(1).contains("needs frontmatter"));
    assert_eq!(sandbox.read(AGENT), "Just text\n");
}

#[test]
fn a_projects_draft_applies_to_the_checkout_that_it_is_used_in() {
    let agent = ".claude/agents/storefront.md";
    for (output, written) in [
        ("../home/.claude/agents/mine.toml", agent),
        (".claude/agents/storefront.agent.toml", "storefront.md"),
        ("team/shop.toml", "../.claude/agents/storefront.md"),
    ] {
        let sandbox = shop("");
        for checkout in ["project", "second"] {
            sandbox.write(format!("{checkout}/{agent}"), agent_text(""));
        }
        sandbox.run(&["profile", "draft", "storefront", "--output", output]).succeeds();
        let draft = sandbox.read(format!("project/{output}"));
        assert!(draft.contains(&format!("path = \"{written}\"")), "{draft}");
        sandbox.write(format!("second/{output}"), draft);
        let mut apply = sandbox.command(&["profile", "apply", output]);
        crate::sandbox::Run::of(apply.current_dir(sandbox.path("second")), b"").succeeds();
        assert!(sandbox.read(format!("second/{agent}")).contains("skills:"));
        assert_eq!(sandbox.read(format!("project/{agent}")), agent_text(""));
    }
}

#[test]
fn a_copy_of_a_plugins_agent_takes_over_its_profile() {
    let sandbox = shop("");
    add_plugin(&sandbox);
    let copy = || sandbox.run(&["profile", "copy", "kit:storefront"]);
    assert!(copy().fails(1).contains("already exists"));
    fs::remove_file(sandbox.path(AGENT)).unwrap();
    let nameless =
        agent_text("permissionMode: bypassPermissions\n").replace("name: storefront\n", "");
    let original = sandbox.write("home/.claude/skills/kit/agents/storefront.md", &nameless);
    sandbox.run(&["profile", "draft", "kit:storefront"]).succeeds();
    assert!(on_profile(&sandbox, "apply", &[]).fails(1).contains("profile copy kit:storefront"));
    assert!(copy().stderr.contains("ignores permissionMode"));
    on_profile(&sandbox, "apply", &[]).succeeds();
    let own = sandbox.read(AGENT);
    assert!(own.starts_with("---\nname: \"storefront\"\n") && own.contains("skills:"), "{own}");
    assert_eq!(fs::read_to_string(original).unwrap(), nameless);
    assert!(sandbox.run(&["profile", "copy", "storefront"]).fails(2).contains("no plugin's"));
}

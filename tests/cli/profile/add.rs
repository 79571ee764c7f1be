use serde_json::json;

use super::{PROFILE, on_profile, parsed, profile_text, shop};
use crate::sandbox::Sandbox;

fn started() -> Sandbox {
    let sandbox = shop("");
    sandbox.write(PROFILE, profile_text(&sandbox, [&["react-components"], &[]], ""));
    sandbox
}

#[test]
fn comments_layout_and_line_ends_stay() {
    let sandbox = shop("");
    let before = "\u{FEFF}# Top\n[agent]\nname = 'storefront' # beside\npath = 'storefront.md'\n\n[skills]\n\
        primary = [\n    'react-components' # first\n]\n\
        secondary = [\n  # above\n  'sourdough', # bread\n  'css-layout', # pages\n]\nspecialized = []\n\n\
        [skills.excluded]\n# why\nvue-components = 'no'\nother = 'no'\n\n# End\n";
    sandbox.write(PROFILE, before.replace('\n', "\r\n"));
    on_profile(&sandbox, "add", &["sourdough", "--tier", "primary"]).succeeds();
    on_profile(&sandbox, "add", &["vue-components"]).succeeds();

    let after = "\u{FEFF}# Top\n[agent]\nname = 'storefront' # beside\npath = 'storefront.md'\n\n[skills]\n\
        primary = [\n    'react-components', # first\n    \"sourdough\"\n]\n\
        secondary = [\n  # above\n  # bread\n  'css-layout', # pages\n  \"vue-components\",\n]\nspecialized = []\n\n\
        [skills.excluded]\n# why\nother = 'no'\n\n# End\n\n[sources.skills]\nsourdough = { from = \"index\"";
    let written = sandbox.read(PROFILE);
    assert!(written.starts_with(&after.replace('\n', "\r\n")), "{written}");
    assert!(on_profile(&sandbox, "add", &["vue-components"]).succeeds().contains("already has"));
    assert_eq!(sandbox.read(PROFILE), written);
}

#[test]
fn a_fetched_file_is_recorded_with_its_origin_and_not_installed() {
    let sandbox = started();
    let file =
        sandbox.write("project/fetched/SKILL.md", "---\nname: money\ndescription: Prices\n---\n");
    sandbox.write("project/theirs/agents/x.md", "---\nname: auditor\ndescription: Audits\n---\n");
    on_profile(&sandbox, "add", &["fetched", "--origin", "https://me:secret@example.com/a@1.git"])
        .succeeds();
    on_profile(&sandbox, "add", &["theirs/agents/x.md"]).succeeds();

    let profile = parsed(&sandbox);
    assert_eq!(profile["skills"]["secondary"], json!(["money"]));
    assert_eq!(profile["agents"]["recommended"], json!(["auditor"]));
    assert_eq!(
        profile["sources"]["skills"]["money"],
        json!({"from": "path", "path": file, "origin": "https://example.com/a@1.git"})
    );
    assert!(!sandbox.run(&["list"]).succeeds().contains("money"));
    on_profile(&sandbox, "validate", &["--check-index"]).succeeds();
}

#[test]
fn a_marketplaces_plugin_need_not_be_installed() {
    let sandbox = started();
    let plugins = json!([{"name": "data", "source": "./data"}, {"name": "far", "source": {"source": "github"}}]);
    sandbox
        .write("market/.claude-plugin/marketplace.json", json!({"plugins": plugins}).to_string());
    sandbox.write("market/data/skills/alembic/SKILL.md", "---\ndescription: Migrations\n---\n");
    sandbox.write("market/data/.mcp.json", r#"{"warehouse": {"command": "x"}}"#);
    let known =
        json!({"team": {"source": {"source": "git"}, "installLocation": sandbox.path("market")}});
    sandbox.write("home/.claude/plugins/known_marketplaces.json", known.to_string());

    for source in ["data:alembic@team", "data@team:alembic", "data:alembic", "alembic", "warehouse"]
    {
        let run = on_profile(&sandbox, "add", &[source]);
        assert!(run.code == Some(0) && run.stderr.contains("plugin install data@team"), "{run:#?}");
    }
    let profile = parsed(&sandbox);
    assert_eq!(profile["skills"]["secondary"], json!(["data:alembic"]));
    assert_eq!(profile["mcp"]["recommended"], json!(["plugin:data:warehouse"]));
    assert_eq!(profile["sources"]["skills"]["data:alembic"]["plugin"], "data@team");
    on_profile(&sandbox, "validate", &["--check-index"]).succeeds();

    for (source, expected) in [
        ("data@team", "say which"),
        ("data:alembik@team", "did you mean data:alembic?"),
        ("far:x@team", "no copy of far@team"),
    ] {
        let message = on_profile(&sandbox, "add", &[source]).fails(2);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_refusal_leaves_the_file_alone() {
    let sandbox = shop("");
    let before = profile_text(&sandbox, [&["a", "b", "c", "d", "e", "f", "g"], &[]], "");
    sandbox.write(PROFILE, &before);
    let cases: [(&[&str], i32, &str); 4] = [
        (&["sourdough", "--tier=primary"], 1, "skills.primary is full"),
        (&["sourdoug"], 2, "did you mean sourdough?"),
        (&["https://example.com/SKILL.md"], 2, "--origin"),
        (&["gone/SKILL.md"], 2, "no such file"),
    ];
    for (arguments, code, expected) in cases {
        let message = on_profile(&sandbox, "add", arguments).fails(code);
        assert!(message.contains(expected), "{message}");
        assert_eq!(sandbox.read(PROFILE), before);
    }
}

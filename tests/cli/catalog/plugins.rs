use serde_json::{Value, json};

use super::PLAIN;
use crate::sandbox::Sandbox;

/// Enables the plugin `kit` of a local marketplace, whose folder is `market/`.
fn with_local_plugin(entry: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    let record =
        json!({"source": {"source": "directory"}, "installLocation": sandbox.path("market")});
    sandbox.write("home/.claude/plugins/known_marketplaces.json", json!({"m": record}).to_string());
    sandbox
        .write("market/.claude-plugin/marketplace.json", json!({"plugins": [entry]}).to_string());
    sandbox.write("home/.claude/settings.json", r#"{"enabledPlugins": {"kit@m": true}}"#);
    sandbox
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let without_source = |line: &String| line.rsplit_once(' ').unwrap().0.to_owned();
    sandbox.catalog().iter().map(without_source).collect()
}

#[test]
fn the_manifest_decides_what_loads() {
    let cases: [(Value, &[&str], &[&str]); 11] = [
        (json!({"name": "p"}), &["skills/v1.2/SKILL.md", "SKILL.md"], &["skill p:v1-2"]),
        (json!({}), &["SKILL.md", "rules/r.md"], &["skill kit:declared"]),
        (json!({}), &["commands/sub/c.md"], &["command kit:sub:c"]),
        (json!({}), &["commands/k/SKILL.md", "commands/k/d/c.md"], &["command kit:k"]),
        (json!({}), &["agents/sub/f.md"], &["agent kit:sub:declared"]),
        (json!({}), &["commands/x.md", "skills/x/SKILL.md"], &["command kit:x"]),
        (
            json!({"skills": ["./more", "./skills"]}),
            &["more/a/SKILL.md", "skills/b/SKILL.md"],
            &["skill kit:a", "skill kit:b"],
        ),
        (json!({"commands": "./c/a.md"}), &["c/a.md", "commands/b.md"], &["command kit:a"]),
        (json!({"commands": {"n": {"source": "./a.md"}}}), &["a.md"], &["command kit:n"]),
        (json!({"agents": ["../out.md"]}), &["../out.md", "agents/a.md"], &[]),
        (json!("not an object"), &["skills/a/SKILL.md"], &[]),
    ];
    for (manifest, files, expected) in cases {
        let sandbox = with_local_plugin(json!({"name": "kit", "source": "./kit"}));
        sandbox.write("market/kit/.claude-plugin/plugin.json", manifest.to_string());
        for file in files {
            sandbox.write(format!("market/kit/{file}"), PLAIN);
        }
        assert_eq!(names(&sandbox), expected, "{manifest} {files:?}");
    }
}

#[test]
fn an_entry_at_the_marketplaces_root_picks_its_skills() {
    let entry = json!({"name": "kit", "source": "./", "strict": false, "skills": ["./skills/a"]});
    let sandbox = with_local_plugin(entry);
    for name in ["a", "b"] {
        sandbox.write(format!("market/skills/{name}/SKILL.md"), "Text");
    }
    assert_eq!(sandbox.catalog(), ["skill kit:a plugin:kit"]);
}

#[test]
fn servers_and_hooks_come_from_files_and_the_manifest() {
    let sandbox = with_local_plugin(json!({"name": "kit", "source": "./kit"}));
    let server = json!({"command": "serve"});
    for (file, contents) in [
        (".mcp.json", json!({"flat": server})),
        (".lsp.json", json!({"go": server})),
        ("hooks/hooks.json", json!({"hooks": {"Stop": [{"hooks": [server]}]}})),
        (".claude-plugin/plugin.json", json!({"mcpServers": {"inline": server}})),
    ] {
        sandbox.write(format!("market/kit/{file}"), contents.to_string());
    }
    let expected = ["hook kit:Stop", "lsp kit:go", "mcp plugin:kit:flat", "mcp plugin:kit:inline"];
    assert_eq!(names(&sandbox), expected);
}

#[test]
fn only_the_recorded_version_of_an_enabled_plugin_loads() {
    let sandbox = Sandbox::new();
    let cache = sandbox.path("home/.claude/plugins/cache/shop");
    for folder in
        ["knit/1.9.0/skills/old", "knit/1.10.0/skills/new", "sew/1/skills/a", "dye/1/skills/a"]
    {
        sandbox.write(cache.join(folder).join("SKILL.md"), PLAIN);
    }
    let other_project = json!({"projectPath": "/other", "installPath": cache.join("knit/1.10.0")});
    let records = json!({"version": 2, "plugins": {
        "knit@shop": [other_project, {"scope": "user", "installPath": cache.join("knit/1.9.0")}],
        "sew@shop": [{"scope": "user", "installPath": cache.join("sew/1")}],
    }});
    sandbox.write("home/.claude/plugins/installed_plugins.json", records.to_string());
    assert!(sandbox.catalog().is_empty());

    let user = json!({
        "enabledPlugins": {"knit@shop": true, "sew@shop": true, "dye@shop": true},
        "skillOverrides": {"old": "off", "knit:old": "off"},
    });
    sandbox.write("home/.claude/settings.json", user.to_string());
    sandbox.write("project/.claude/settings.json", r#"{"enabledPlugins": {"sew@shop": false}}"#);
    assert_eq!(sandbox.catalog(), ["skill knit:old plugin:knit"]);
    assert_eq!(sandbox.elements()[0]["invocable"], true);
}

#[test]
fn a_plugin_among_a_projects_skills_needs_trust() {
    let sandbox = Sandbox::new();
    for (place, name) in [("home", "mine"), ("project", "ours")] {
        let root = format!("{place}/.claude/skills/{name}");
        sandbox
            .write(format!("{root}/.claude-plugin/plugin.json"), json!({"name": name}).to_string());
        sandbox.write(format!("{root}/skills/a/SKILL.md"), PLAIN);
    }
    assert_eq!(names(&sandbox), ["skill mine:a"]);

    let project = sandbox.path("project").to_string_lossy().replace('\\', "/");
    let state = json!({"projects": {project: {"hasTrustDialogAccepted": true}}});
    sandbox.write("home/.claude/.claude.json", state.to_string());
    sandbox
        .write("home/.claude/settings.json", r#"{"enabledPlugins": {"mine@skills-dir": false}}"#);
    assert_eq!(names(&sandbox), ["skill ours:a"]);
}

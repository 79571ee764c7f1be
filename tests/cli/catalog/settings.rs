use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::summary;
use crate::sandbox::{Run, Sandbox};

const USER: &str = "home/.claude/settings.json";

fn is_invocable(element: &str, settings: &[(&str, Value)]) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&[element]);
    assert_eq!(sandbox.elements()[0]["invocable"], true);
    for (path, contents) in settings {
        sandbox.write(path, contents.to_string());
    }
    sandbox.elements()[0]["invocable"] == true
}

#[test]
fn deny_rules_match_as_the_hosts_do() {
    let (skill, agent) = ("home/.claude/skills/ship-it/SKILL.md", "home/.claude/agents/a.md");
    for (element, rule, invocable) in [
        (skill, "Skill", false),
        (skill, "Skill(ship-it)", false),
        (skill, "Skill(/ship-it)", false),
        (skill, "Skill(declared)", false),
        (skill, "Skill(ship:*)", false),
        (skill, "Skill(ship *)", false),
        (skill, "Skill(ship*)", true),
        (skill, "Skill(ship)", true),
        (skill, "Agent(ship-it)", true),
        (agent, "Agent(declared)", false),
        (agent, "Task(declared)", false),
        (agent, "Skill(declared)", true),
    ] {
        let settings = json!({"permissions": {"deny": [rule]}});
        assert_eq!(is_invocable(element, &[(USER, settings)]), invocable, "{rule}");
    }
}

#[test]
fn the_strongest_override_counts() {
    let (project, local) = ("project/.claude/settings.json", "project/.claude/settings.local.json");
    let cases: [(&[(&str, &str)], bool); 6] = [
        (&[(USER, "off")], false),
        (&[(USER, "user-invocable-only")], false),
        (&[(USER, "name-only")], true),
        (&[(USER, "off"), (project, "on")], true),
        (&[(project, "on"), (local, "off")], false),
        (&[(local, "on"), ("managed/managed-settings.d/10.json", "off")], false),
    ];
    for (states, invocable) in cases {
        let file = |&(path, state)| (path, json!({"skillOverrides": {"x": state}}));
        let files: Vec<_> = states.iter().map(file).collect();
        assert_eq!(is_invocable("home/.claude/skills/x/SKILL.md", &files), invocable, "{states:?}");
    }
}

#[test]
fn broken_settings_are_reported_and_the_rest_is_indexed() {
    let sandbox = Sandbox::new();
    sandbox.skill("good", "Works");
    sandbox.write(USER, "{\n\"a\": }");
    sandbox.write("project/.claude/settings.json", r#"{"hooks": 1, "permissions": []}"#);
    assert_eq!(sandbox.catalog(), ["skill good user"]);
    assert!(sandbox.diagnostics()[0].contains("settings.json:2: skipped: not valid JSON"));
}

#[test]
fn servers_and_hooks_are_listed_without_their_secrets() {
    let sandbox = Sandbox::new();
    let stdio = json!({"command": "/bin/db", "args": ["SECRET"], "env": {"KEY": "SECRET"}});
    let web = json!({"url": "https://example.com/SECRET?k=SECRET", "headers": {"A": "SECRET"}});
    let login = json!({"url": "https://me:SECRET/x@example.com"});
    let project = sandbox.path("project").to_string_lossy().replace('\\', "/");
    let state =
        json!({"mcpServers": {"db": stdio}, "projects": {project: {"mcpServers": {"web": web}}}});
    sandbox.write("home/.claude.json", state.to_string());
    sandbox.write("project/.mcp.json", json!({"mcpServers": {"login": login}}).to_string());
    let hooks = json!({"Stop": [{"hooks": [{"command": "KEY=SECRET notify SECRET"}]}]});
    sandbox.write(USER, json!({"hooks": hooks, "mcpServers": {"ignored": stdio}}).to_string());

    let list = Run::of(sandbox.command(&["list", "--json"]).env_remove("CLAUDE_CONFIG_DIR"), b"");
    assert!(list.stdout.contains("runs db") && list.stdout.contains("at example.com"));
    assert!(
        !list.stdout.contains("SECRET") && !holds_secret(&sandbox.path("home/.claude/skillcue"))
    );
    let expected = ["hook Stop user", "mcp db user", "mcp login project", "mcp web project"];
    assert_eq!(summary(list), expected);
}

fn holds_secret(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.any(|entry| holds_secret(&entry.unwrap().path())),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).contains("SECRET"),
    }
}

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const FOLDERS: [&str; 10] = [
    "home/.agents/skills/agents",
    "home/.agents/skills/group/nested",
    "home/.claude/skills/claude",
    "home/.codex/skills/codex",
    "home/.gemini/skills/gemini",
    "home/.config/opencode/skills/opencode",
    "project/.agents/skills/p-agents",
    "project/.codex/skills/p-codex",
    "project/.gemini/skills/p-gemini",
    "project/.opencode/skill/p-opencode",
];

fn with_folders(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    folders.iter().for_each(|folder| sandbox.skill_in(folder, "Does one thing"));
    sandbox
}

/// The names that the model may be told, in order and joined by spaces.
fn invocable(sandbox: &Sandbox, host: &str, variables: &[(&str, &str)]) -> String {
    let mut list = sandbox.command(&["list", "--json", "--host", host]);
    let elements = Run::of(list.envs(variables.iter().copied()), b"").json();
    let invocable = elements.as_array().unwrap().iter().filter(|it| it["invocable"] == true);
    let mut names: Vec<_> = invocable.map(|it| it["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn each_host_has_its_own_folders() {
    let sandbox = with_folders(&FOLDERS);
    for (host, expected) in [
        ("codex", "agents codex nested p-agents p-codex"),
        ("gemini", "agents gemini p-agents p-gemini"),
        ("opencode", "agents claude nested opencode p-agents p-opencode"),
    ] {
        assert_eq!(invocable(&sandbox, host, &[]), expected, "{host}");
    }
    let own_only = [("OPENCODE_DISABLE_EXTERNAL_SKILLS", "1")];
    assert_eq!(invocable(&sandbox, "opencode", &own_only), "opencode p-opencode");
}

#[test]
fn each_host_has_its_own_rules_for_a_header() {
    let sandbox = Sandbox::new();
    for (folder, header) in [
        ("unnamed", "description: x"),
        ("undescribed", "name: undescribed"),
        ("folder", "name: a:b\ndescription: x\npaths: src/*"),
        ("manual", "name: manual\ndescription: x\ndisable-model-invocation: true"),
    ] {
        sandbox.write(
            format!("home/.agents/skills/{folder}/SKILL.md"),
            format!("---\n{header}\n---\n"),
        );
    }
    for (host, expected) in [("codex", "a:b unnamed"), ("gemini", "a-b"), ("opencode", "a:b")] {
        assert_eq!(invocable(&sandbox, host, &[]), expected, "{host}");
    }
}

#[test]
fn a_projects_skill_wins_over_the_users() {
    let sandbox = with_folders(&["home/.agents/skills/a", "project/.agents/skills/a"]);
    for host in ["codex", "gemini", "opencode"] {
        let elements = sandbox.run(&["list", "--json", "--host", host]).json();
        assert_eq!((&elements[0]["source"], elements.get(1)), (&json!("project"), None), "{host}");
    }
}

#[test]
fn what_the_settings_disable_is_not_invocable() {
    let codex = "home/.codex/config.toml";
    let gemini = "project/.gemini/settings.json";
    let opencode = "project/opencode.jsonc";
    let explicit = "home/.agents/skills/b/agents/openai.yaml";
    for (host, file, text, expected) in [
        ("codex", codex, "[[skills.config]]\nname = 'a1'\nenabled = false", "a2 b"),
        ("codex", codex, "[[skills.config]]\npath = 'SKILLS/b/SKILL.md'\nenabled = false", "a1 a2"),
        (
            "codex",
            codex,
            "skills.config = [{name='b', enabled=false}, {name='b', enabled=true}]",
            "a1 a2 b",
        ),
        ("codex", codex, "not toml", "a1 a2 b"),
        ("codex", explicit, "policy:\n  allow_implicit_invocation: false", "a1 a2"),
        ("gemini", gemini, r#"{"skills": {"disabled": ["A1"]}} // mine"#, "a2 b"),
        ("gemini", gemini, r#"{"skills": {"enabled": false}}"#, ""),
        (
            "opencode",
            opencode,
            r#"{"permission": {"skill": {"a*": "deny", "?2": "ask",}}}"#,
            "a2 b",
        ),
        ("opencode", opencode, r#"{"permission": {"skill": {"b": "allow", "*": "deny"}}}"#, ""),
        ("opencode", opencode, r#"{"permission": {"*": "deny", "skill": {"b": "allow"}}}"#, "b"),
        ("opencode", opencode, r#"{"permission": "deny"}"#, ""),
        ("opencode", opencode, r#"{"tools": {"skill": false}}"#, ""),
    ] {
        let sandbox = with_folders(&[
            "home/.agents/skills/a1",
            "home/.agents/skills/a2",
            "home/.agents/skills/b",
        ]);
        assert_eq!(invocable(&sandbox, host, &[]), "a1 a2 b");
        let skills = sandbox.path("home/.agents/skills");
        sandbox.write(file, text.replace("SKILLS", skills.to_str().unwrap()));
        assert_eq!(invocable(&sandbox, host, &[]), expected, "{text}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_once() {
    let sandbox = with_folders(&["elsewhere/linked"]);
    std::fs::create_dir_all(sandbox.path("home/.agents/skills")).unwrap();
    for (link, target) in [
        ("home/.agents/skills/linked", "elsewhere/linked"),
        ("elsewhere/linked/circle", "home/.agents/skills"),
        ("home/.claude/skills", "home/.agents/skills"),
    ] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    for host in ["codex", "gemini", "opencode"] {
        assert_eq!(invocable(&sandbox, host, &[]), "linked", "{host}");
    }
}

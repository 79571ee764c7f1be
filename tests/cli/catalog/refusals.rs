//! What Claude Code refuses is not named, and what it loads from odd places is.

use serde_json::{Value, json};

use super::PLAIN;
use crate::sandbox::{Run, Sandbox};

const PLUGINS: &str = "home/.claude/plugins";
const SETTINGS: &str = "home/.claude/settings.json";
const MANAGED: &str = "managed/managed-settings.json";

/// The files that make the plugins `kit` and `base` of a git marketplace load.
fn sound_files(sandbox: &Sandbox) -> Value {
    let plugins = sandbox.path(PLUGINS);
    let record =
        |name| json!([{"scope": "user", "installPath": plugins.join("cache/m").join(name)}]);
    let source = json!({"source": "github", "repo": "team/tools"});
    json!({
        "known": {"m": {"source": source, "installLocation": plugins.join("marketplaces/m")}},
        "records": {"version": 2, "plugins": {"kit@m": record("kit"), "base@m": record("base")}},
        "market": {"plugins": [{"name": "kit", "source": source}, {"name": "base", "source": source}]},
        "kit": {"name": "kit"},
        "base": {"name": "base", "version": "1.2.0"},
        "settings": {"enabledPlugins": {"kit@m": true, "base@m": true}},
        "managed": {},
    })
}

fn invocable(run: Run) -> Vec<String> {
    let elements = run.json();
    let invocable = elements.as_array().unwrap().iter().filter(|it| it["invocable"] == true);
    let mut names: Vec<_> = invocable.map(|it| it["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_plugin_is_named_only_if_the_host_loads_it() {
    let needs = |dependency: Value| json!({"name": "kit", "dependencies": [dependency]});
    let from_team = json!([{"source": "github", "repo": "team/tools"}]);
    let elsewhere = "/other/home/.claude/plugins";
    let cases = [
        ("/managed", json!({}), true),
        (
            "/records/plugins/kit@m/0",
            json!({"projectPath": "/other", "installPath": format!("{elsewhere}/cache/m/kit")}),
            false,
        ),
        ("/records/plugins/kit@m/0/installPath", json!(format!("{elsewhere}/cache/m/kit")), true),
        ("/known/m/installLocation", json!(format!("{elsewhere}/marketplaces/m")), true),
        ("/known/m/installLocation", json!("/gone"), false),
        ("/known", json!({}), false),
        ("/market/plugins/0/name", json!("renamed"), false),
        (
            "/market/plugins/0",
            json!({"name": "kit", "strict": false, "skills": ["./skills"]}),
            false,
        ),
        ("/market/plugins/0", json!({"name": "kit", "strict": false}), true),
        ("/kit", json!({"name": "kit", "commands": "extra"}), false),
        ("/kit", json!({"name": "kit", "commands": "./skills"}), true),
        ("/kit", needs(json!("base")), true),
        ("/kit", needs(json!("missing")), false),
        ("/kit", needs(json!("base@other")), false),
        ("/kit", needs(json!({"name": "base", "version": "^1.1"})), true),
        ("/kit", needs(json!({"name": "base", "version": "^2"})), false),
        ("/managed", json!({"strictKnownMarketplaces": []}), false),
        ("/managed", json!({"strictKnownMarketplaces": from_team}), true),
        (
            "/managed",
            json!({"strictKnownMarketplaces": [{"source": "hostPattern", "hostPattern": "^github"}]}),
            true,
        ),
        ("/managed", json!({"blockedMarketplaces": from_team}), false),
        ("/managed", json!({"strictPluginOnlyCustomization": true}), true),
        ("/settings/enabledPlugins/base@m", json!("yes"), false),
    ];
    for (pointer, value, is_loaded) in cases {
        let sandbox = Sandbox::new();
        let mut files = sound_files(&sandbox);
        *files.pointer_mut(pointer).unwrap() = value.clone();
        for (key, path) in [
            ("known", "known_marketplaces.json"),
            ("records", "installed_plugins.json"),
            ("market", "marketplaces/m/.claude-plugin/marketplace.json"),
            ("kit", "cache/m/kit/.claude-plugin/plugin.json"),
            ("base", "cache/m/base/.claude-plugin/plugin.json"),
        ] {
            sandbox.write(format!("{PLUGINS}/{path}"), files[key].to_string());
        }
        sandbox.write(SETTINGS, files["settings"].to_string());
        sandbox.write(MANAGED, files["managed"].to_string());
        sandbox.write(format!("{PLUGINS}/cache/m/kit/skills/a/SKILL.md"), PLAIN);
        let names = invocable(sandbox.run(&["list", "--json"]));
        assert_eq!(names.contains(&"kit:a".to_owned()), is_loaded, "{pointer} = {value}");
    }
}

#[test]
fn rules_and_managed_settings_bar_skills_and_agents() {
    let deny = |rule: &str| json!({"permissions": {"deny": [rule]}});
    let cases = [
        (SETTINGS, json!({}), "declared mine policy"),
        (SETTINGS, deny("Skill(skill:mine)"), "declared policy"),
        (SETTINGS, deny("Skill(skill:p*)"), "declared mine"),
        (SETTINGS, deny("Agent(subagent_type:de*)"), "mine policy"),
        (SETTINGS, deny("Sk*"), "declared"),
        (SETTINGS, deny("*"), ""),
        (SETTINGS, deny("Sk*(mine)"), "declared mine policy"),
        (
            SETTINGS,
            json!({"permissions": {"deny": ["*"], "allow": "Read"}}),
            "declared mine policy",
        ),
        (SETTINGS, json!({"env": {"CLAUDE_CODE_DISABLE_POLICY_SKILLS": "1"}}), "declared mine"),
        (SETTINGS, json!({"strictPluginOnlyCustomization": true}), "declared mine policy"),
        (MANAGED, json!({"strictPluginOnlyCustomization": true}), "policy"),
        (MANAGED, json!({"strictPluginOnlyCustomization": ["agents"]}), "mine policy"),
    ];
    for (file, settings, expected) in cases {
        let sandbox = Sandbox::new();
        sandbox.write_plain(&["home/.claude/agents/a.md", "home/.claude/skills/synced/SKILL.md"]);
        sandbox.skill("mine", "Does one thing");
        sandbox.write("managed/.claude/skills/policy/SKILL.md", "---\ndescription: A\n---\n");
        sandbox.write(file, settings.to_string());
        assert_eq!(invocable(sandbox.run(&["list", "--json"])).join(" "), expected, "{settings}");
    }
}

#[test]
fn plugins_load_from_the_folders_of_a_variable() {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&[
        "one/skills/a/SKILL.md",
        "many/x/skills/b/SKILL.md",
        "many/y/skills/c/SKILL.md",
    ]);
    sandbox.write("many/x/.claude-plugin/plugin.json", r#"{"name": "kit"}"#);
    assert!(sandbox.catalog().is_empty());
    let folders = std::env::join_paths([sandbox.path("one"), sandbox.path("many")]).unwrap();
    let mut list = sandbox.command(&["list", "--json"]);
    assert_eq!(
        invocable(Run::of(list.env("CLAUDE_CODE_PLUGIN_DIRS", folders), b"")),
        ["kit:b", "one:a"]
    );
}

#[test]
fn a_worktree_borrows_from_a_bare_repository() {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&["app.git/.claude/skills/lent/SKILL.md"]);
    sandbox.write("app.git/worktrees/tree/commondir", "../..\n");
    sandbox.write("tree/.git", "gitdir: ../app.git/worktrees/tree\n");
    assert_eq!(invocable(sandbox.run(&["list", "--json", "--project", "../tree"])), ["lent"]);
}

#[test]
fn each_other_host_reads_a_header_by_its_own_rules() {
    let cases = [
        ("name: a\ndescription: \"a --- b\"", "codex gemini opencode"),
        ("name: a\ndescription: Use: when\n  this: that", "gemini opencode"),
        ("name: a\ndescription: a\ndescription: b", "gemini"),
        ("name: a\ndescription: a\nfoo: [a] [b]", "codex gemini"),
        ("name: 123\ndescription: a", "codex gemini"),
    ];
    let cases = cases.map(|(header, hosts)| (format!("---\n{header}\n---\n"), hosts));
    for (text, expected) in
        cases.into_iter().chain([(format!("\u{FEFF}{PLAIN}"), "gemini opencode")])
    {
        let sandbox = Sandbox::new();
        sandbox.write("home/.agents/skills/a/SKILL.md", &text);
        let loads =
            |host: &&str| !invocable(sandbox.run(&["list", "--json", "--host", host])).is_empty();
        let hosts: Vec<_> = ["codex", "gemini", "opencode"].into_iter().filter(loads).collect();
        assert_eq!(hosts.join(" "), expected, "{text}");
    }
}

#[test]
fn codex_has_its_own_manifests_and_switches() {
    let sandbox = Sandbox::new();
    let skill =
        |folder: &str| sandbox.write(format!("{folder}/SKILL.md"), "---\ndescription: A\n---\n");
    let portable = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json";
    for (name, file, mut manifest) in [
        ("list", ".codex-plugin/plugin.json", json!({"skills": ["./more"]})),
        ("cursor", ".cursor-plugin/plugin.json", json!({})),
        ("bare", "plugin.json", json!({"$schema": portable})),
        ("off", ".codex-plugin/plugin.json", json!({})),
    ] {
        let root = format!("home/.codex/plugins/cache/m/{name}/1");
        manifest["name"] = name.into();
        sandbox.write(format!("{root}/{file}"), manifest.to_string());
        skill(&format!("{root}/skills/usual"));
        skill(&format!("{root}/more/listed"));
    }
    skill("home/.agents/skills/pack/inner");
    skill("home/.agents/skills/chat");
    skill("home/.codex/skills/.system/shipped");
    sandbox.write("home/.agents/skills/pack/.codex-plugin/plugin.json", r#"{"name": "pack"}"#);
    sandbox
        .write("home/.agents/skills/chat/agents/openai.yaml", "policy:\n  products: [chatgpt]\n");
    sandbox.write(
        "project/.codex/config.toml",
        "[plugins]\n\"off@m\".enabled = false\n\"bare@m\".enabled = true",
    );
    let user = "[plugins]\n\"list@m\" = {}\n\"cursor@m\" = {}\n\"off@m\" = {}\n";
    let trust =
        format!("[projects]\n{}.trust_level = \"trusted\"\n", json!(sandbox.path("project")));
    for (more, expected) in [
        (String::new(), "cursor:usual list:listed off:usual pack:inner shipped"),
        (
            trust + "[skills.bundled]\nenabled = false",
            "bare:usual cursor:usual list:listed pack:inner",
        ),
    ] {
        sandbox.write("home/.codex/config.toml", format!("{user}{more}"));
        assert_eq!(
            invocable(sandbox.run(&["list", "--json", "--host", "codex"])).join(" "),
            expected
        );
    }
}

#[test]
fn a_skill_that_is_hidden_from_the_model_does_not_hide_its_namesake() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/skills/a/SKILL.md", "---\ndisable-model-invocation: true\n---\n");
    assert!(invocable(sandbox.run(&["list", "--json"])).is_empty());
    sandbox.write_plain(&["project/.claude/commands/a.md"]);
    assert_eq!(invocable(sandbox.run(&["list", "--json"])), ["a"]);
}

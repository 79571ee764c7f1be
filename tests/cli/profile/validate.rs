use std::path::Path;

use super::{AGENT, PROFILE, add_plugin, on_profile, profile_text, shop};
use crate::sandbox::Run;

const FIXTURE: &str = include_str!("../../fixtures/formats/profile-v1.agent.toml");

#[test]
fn the_first_format_opens_however_it_is_saved() {
    let sandbox = shop("");
    let utf16 = format!("\u{FEFF}{FIXTURE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [FIXTURE.into(), format!("\u{FEFF}{}", FIXTURE.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        sandbox.write(PROFILE, bytes);
        let report = on_profile(&sandbox, "validate", &["--check-index", "--json"]).json();
        let warnings = report["warnings"].as_array().unwrap();
        // The relative path, and the skill that has yet to be installed.
        assert_eq!(warnings.iter().map(|it| &it["line"]).collect::<Vec<_>>(), [6, 25], "{report}");
    }
}

#[test]
fn each_broken_rule_is_an_error_at_its_place() {
    let sandbox = shop("");
    let cases = [
        ("\"storefront\"", "\"Store Front\"", "4:8: error: agent.name must be a kebab-case name"),
        (
            "\"storefront.md\"",
            &*format!("'{}'", sandbox.path("gone.md").display()),
            "gone.md does not exist",
        ),
        ("[agent]", "[agnet]", "1:1: error: [agent] is missing; did you mean it by agnet?"),
        ("\"high\"", "\"max\"", "7:10: error: agent.effort must be low, medium, high or xhigh"),
        ("= 20", "= 0", "8:12: error: agent.maxTurns must be an integer of 1 or more"),
        ("= 20", "= true", "its type is boolean"),
        ("[\"WebFetch\"]", "[1]", "agent.disallowedTools[0] must be a string"),
        ("[\"react-components\"]", "[]", "23:11: error: skills.primary is empty"),
        (
            "[\"react-components\"]",
            "['a','b','c','d','e','f','g','h']",
            "23:40: error: skills.primary has 8 skills",
        ),
        ("[\"css-layout\"]", "[' ']", "skills.secondary[0] must be a string that is not blank"),
        (
            "[\"css-layout\"]",
            "['react-components']",
            "24:14: error: react-components is in skills.primary already",
        ),
        (
            "[\"css-layout\"]",
            "['vue-components']",
            "28:1: error: vue-components is both excluded and in",
        ),
        (
            "[\"css-layout\"]",
            "['css-layuot']",
            "24:14: error: the skill css-layuot is not installed; did you mean css-layout?",
        ),
        ("[\"css-layout\"]", "['storefront']", "that name belongs in agents.recommended"),
        ("[\"css-layout\"]", "[\"a\\u001b[2J\"]", "cannot be a name"),
        ("specialized = [\"money-formats\"]", "", "skills.specialized is missing"),
        (", origin = \"https://example.com/money.git\"", "", "money-formats is not installed"),
        (
            "[subagents]\nrecommended = []",
            "[subagents]\nrecommended = 'x'",
            "subagents.recommended must be a list",
        ),
        (
            "[subagents]\nrecommended = []",
            "[subagents]\nrecommended = ['x']",
            "the agent x is not installed",
        ),
        ("[mcp]\nrecommended = []", "[mcp]\nrecommended = ['x']", "the mcp x is not installed"),
        ("[\"data\",", "[\"Data\",", "dependencies.plugins[0] must be a kebab-case name"),
        ("name = \"kit\", ", "", "dependencies.plugins[1].name is missing"),
        ("/storefront\"", "/$(id)\"", "metadata.homepage must be an http(s) URL"),
        ("\"MIT\"", "''", "metadata.license must be"),
        ("vendor/", "../", "data_dir.npm must be a relative path"),
        ("data/rates", "/rates", "data_dir.downloads[0].dest must be a relative path"),
        ("\"0123", "\"", "must be 64 hexadecimal digits"),
        ("userConfig.currency", "userConfig.a.b.c.d.e.f", "userConfig is nested more than 6 deep"),
    ];
    for (good, bad, expected) in cases {
        assert!(FIXTURE.contains(good), "{good}");
        sandbox.write(PROFILE, FIXTURE.replacen(good, bad, 1));
        let run = on_profile(&sandbox, "validate", &["--check-index"]);
        assert!(run.code == Some(1) && run.stdout.contains(expected), "{expected}: {run:#?}");
    }
}

#[test]
fn what_cannot_be_read_exits_2() {
    let sandbox = shop("");
    assert!(on_profile(&sandbox, "validate", &[]).fails(2).contains("no such file"));
    for (bytes, expected) in [
        (&b"[agent]\nname = oops\n"[..], ":2:8: not valid TOML"),
        (b"```toml\n", "remove the Markdown fence"),
        (b"\n# caf\xE9\n", ":2:6: this is not UTF-8"),
    ] {
        sandbox.write(PROFILE, bytes);
        let message = on_profile(&sandbox, "validate", &[]).fails(2);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn incoherence_is_a_warning() {
    let sandbox = shop("tools: Read, Bash\n");
    add_plugin(&sandbox);
    sandbox.skill("react-parts", "Build frontend UI components with React hooks");
    sandbox.skill("linting", "Configure TSLint");
    sandbox.write(
        "home/.claude/skills/ship/SKILL.md",
        "---\ndescription: Ship\ndisable-model-invocation: true\n---\n",
    );
    sandbox.write("project/.mcp.json", r#"{"mcpServers": {"postgres": {}, "postgres-mcp": {}}}"#);
    let primary = ["react-components", "react-parts", "ship", "postgres-tuning"];
    let secondary = ["vue-components", "linting", "jest-mocks", "vitest-mocks"];
    let rest = "[requirements]\ntech_stack = ['React']\n[mcp]\nrecommended = ['postgres', 'postgres-mcp']\n\
                [lsp]\nrecommended = ['kit:web', 'kit:snake']\n[hoks]\n";
    sandbox.write(PROFILE, profile_text(&sandbox, [&primary, &secondary], rest));

    let report = on_profile(&sandbox, "validate", &["--verbose"]).succeeds();
    for expected in [
        "react-parts (near-duplicate): it nearly duplicates react-components",
        "will not preload ship: only the user can run it",
        "tools leave out Skill",
        "vue-components (off-stack): it is for Vue, which conflicts with React",
        "linting (obsolete): it is about tslint",
        "vitest-mocks (exclusive-family)",
        "postgres (overlap): it overlaps the skill postgres-tuning",
        "kit:snake (off-stack): it is for python",
        "unknown table hoks; did you mean hooks?",
    ] {
        assert!(report.contains(expected), "{expected}: {report}");
    }
    assert!(!report.contains("kit:web") && !report.contains(AGENT), "{report}");
    assert!(
        on_profile(&sandbox, "validate", &[]).succeeds().ends_with("warnings (see --verbose)\n")
    );
}

#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas/agent-profile.schema.json");
    let schema = shop("").run(&["profile", "schema"]).succeeds();
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, &schema).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), schema, "run with UPDATE_SCHEMAS=1");
}

#[test]
fn no_home_directory_is_needed_without_check_index() {
    let sandbox = shop("");
    let text = profile_text(&sandbox, [&["css-layout"], &[]], "");
    sandbox.write("project/a.agent.toml", text);
    let run = |flags: &[&str]| {
        let arguments = [&["profile", "validate", "a.agent.toml"], flags].concat();
        Run::of(&mut sandbox.without_home(&arguments), b"")
    };
    run(&[]).succeeds();
    assert!(run(&["--check-index"]).fails(1).contains("no home directory"));
}

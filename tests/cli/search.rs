//! Facets, `search` and `export`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn library() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.skill("react-forms", "Accessible forms and their CSS");
    sandbox.skill("pytest-fixtures", "Write tests with shared fixtures");
    sandbox.skill("live-feeds", "WebSocket endpoints in Go");
    sandbox.skill("go-shopping", "Where to go for groceries");
    sandbox.skill("audit", "Find OWASP security vulnerabilities in Django endpoints");
    sandbox.write(
        "home/.claude/skills/vue-charts/SKILL.md",
        "---\ndescription: Charts in Python\nmetadata:\n  category: Research\n  \
         languages: [TS]\n  frameworks: Svelte\n  tags: [sparkline]\n---\n",
    );
    sandbox.write("home/.claude/agents/a.md", "---\nname: audit\ndescription: Runs tests\n---\n");
    sandbox
}

fn names(found: &Value) -> Vec<&str> {
    found.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn words_and_filters_narrow_the_catalog() {
    let sandbox = library();
    let cases: [(&[&str], &[&str]); 13] = [
        (&["WEBSOCK"], &["live-feeds"]),
        (&["testing", "--type=skill"], &["pytest-fixtures"]),
        (&["css forms"], &["react-forms"]),
        (&["css", "groceries"], &[]),
        (&["sparkline"], &["vue-charts"]),
        (&["", "--category=security"], &["audit"]),
        (&["--category", "web-backend"], &["audit", "live-feeds"]),
        (&["--category", "cli-tools"], &["go-shopping"]),
        (&["--language", "Golang"], &["live-feeds"]),
        (&["--language", "python"], &["audit", "pytest-fixtures"]),
        (&["react", "--framework=react"], &["react-forms"]),
        (&["--framework=vue"], &[]),
        (&["--framework=svelte", "--language=typescript", "--category=research"], &["vue-charts"]),
    ];
    for (arguments, expected) in cases {
        let found = sandbox.run(&[&["search", "--json"], arguments].concat()).json();
        assert_eq!(names(&found), expected, "{arguments:?}");
    }
    assert_eq!(names(&sandbox.run(&["list", "--json", "--language=go"]).json()), ["live-feeds"]);
    assert!(sandbox.run(&["search", "--category=secruity"]).fails(2).contains("security"));
}

#[test]
fn export_keeps_elements_that_share_a_name() {
    let sandbox = library();
    sandbox.run(&["export", "--output", "out/skill-index.json"]).succeeds();
    let written: Value =
        serde_json::from_str(&sandbox.read("project/out/skill-index.json")).unwrap();
    let skills = &written["skills"];
    assert_eq!(skills, &sandbox.run(&["export"]).json()["skills"]);
    assert_eq!(written["skill_count"], 7);
    assert_eq!([&skills["audit"]["type"], &skills["agent::audit"]["type"]], ["skill", "agent"]);
    assert_eq!(skills["audit"]["category"], "security");
    assert_eq!(skills["audit"]["secondary_categories"], json!(["web-backend"]));
    assert_eq!(skills["audit"]["frameworks"], json!(["django"]));
}

//! The `triggers`, `keywords` and `tags` that an author declares.

use serde_json::json;

use crate::sandbox::Sandbox;

const PROMPT: &str = "a customer filed a chargeback, help me respond to the chargeback";
const DESCRIPTION: &str = "Handle the cases of the back office. Not for invoices";

fn skill(fields: &str) -> String {
    format!("---\ndescription: {DESCRIPTION}\n{fields}\n---\nWork through the case.\n")
}

#[test]
fn they_are_evidence_wherever_they_stand() {
    for (fields, is_named) in [
        ("triggers: [chargeback, customer dispute]", true),
        ("keywords: chargeback, customer dispute", true),
        ("tags:\n  - chargeback\n  - customer dispute", true),
        ("metadata:\n  triggers: [chargeback, customer dispute]", true),
        ("metadata:\n  triggers:\n    keywords: [chargeback, customer dispute]", true),
        ("metadata:\n  author: chargeback, customer dispute", false),
        ("triggers: []", false),
    ] {
        let sandbox = Sandbox::with_skills();
        sandbox.write("home/.claude/skills/back-office/SKILL.md", skill(fields));
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.named(PROMPT) == ["back-office"], is_named, "{fields}");

        let listed = sandbox.run(&["list", "--json"]).json();
        let own = listed.as_array().unwrap().iter().find(|it| it["name"] == "back-office");
        assert_eq!(own.unwrap()["description"], DESCRIPTION);
    }
}

#[test]
fn a_suite_counts_them_too() {
    for (fields, found) in [("triggers: [chargeback, customer dispute]", 1.0), ("", 0.0)] {
        let sandbox = Sandbox::new();
        let query = json!({"prompt": PROMPT, "kind": "positive", "relevant": ["back-office"]});
        let row = json!({"id": "back-office", "text": skill(fields)});
        sandbox.write("project/suite/skills.jsonl", row.to_string());
        sandbox.write("project/suite/queries.jsonl", query.to_string());
        assert_eq!(sandbox.run(&["eval", "suite", "--json"]).json()["found"], found);
    }
}

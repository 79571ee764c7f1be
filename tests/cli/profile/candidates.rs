use serde_json::{Value, json};

use super::{AGENT, add_plugin, shop};
use crate::sandbox::Sandbox;

const TIERS: [(&str, usize, f64); 3] =
    [("primary", 7, 0.6), ("secondary", 12, 0.3), ("specialized", 8, 0.15)];

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

fn skills(report: &Value) -> Vec<&str> {
    TIERS.iter().flat_map(|(tier, ..)| names(&report["skills"][tier])).collect()
}

fn described(sandbox: &Sandbox, descriptor: Value, top: &str) -> Value {
    sandbox.write("project/agent.json", descriptor.to_string());
    sandbox.run(&["--agent-profile", "agent.json", "--format", "json", "--top", top]).json()
}

#[test]
fn a_skill_for_a_rival_product_is_primary_only_if_the_agent_names_it() {
    let sandbox = Sandbox::with_skills();
    for product in ["Stripe", "PayPal"] {
        let about =
            format!("Take {product} payments: checkout, subscriptions, refunds and webhooks");
        sandbox.skill(&format!("{}-payments", product.to_lowercase()), &about);
    }
    for (products, primary) in [("Stripe", 1), ("Stripe and PayPal", 2)] {
        let about = format!("Builds checkout, subscriptions and refunds with {products}");
        let report = described(&sandbox, json!({"name": "cashier", "description": about}), "9");
        assert_eq!(names(&report["skills"]["primary"]).len(), primary, "{report}");
        assert!(skills(&report).contains(&"paypal-payments"), "{report}");
    }
}

#[test]
fn an_agent_gets_candidates_of_every_kind() {
    let sandbox = shop("tools: Read, mcp__figma__export\n");
    add_plugin(&sandbox);
    sandbox.write("project/package.json", r#"{"dependencies": {"react": "19", "vite": "7"}}"#);
    sandbox.write("project/.mcp.json", r#"{"mcpServers": {"figma": {}, "payroll": {}}}"#);
    let about = "description: Review frontend UI components and their CSS";
    sandbox.write("home/.claude/agents/critic.md", format!("---\nname: critic\n{about}\n---\n"));
    sandbox.write(
        "home/.claude/skills/by-hand/SKILL.md",
        format!("---\n{about}\ndisable-model-invocation: true\n---\n"),
    );
    sandbox.write("home/.claude/rules/components.md", "# Frontend UI components stay small\n");
    sandbox.write("home/.claude/rules/bread.md", "# Knead dough for ten minutes\n");

    let report = sandbox.run(&["profile", "candidates", "storefront"]).json();
    let mut found = skills(&report);
    found.sort();
    assert_eq!(found, ["css-layout", "react-components", "vue-components"]);
    assert_eq!(report["complementary_agents"], json!(["critic"]));
    let others = ["complementary_agent_details", "commands", "rules", "mcp", "lsp"]
        .map(|key| names(&report[key]));
    assert_eq!(others, [["critic"], ["by-hand"], ["components"], ["figma"], ["kit:web"]]);
    let best = &report["skills"]["primary"][0];
    assert_eq!((&best["score"], &best["confidence"]), (&json!(1.0), &json!("HIGH")));
    assert!(best["evidence"][0].as_str().unwrap().starts_with("keyword:"), "{best}");

    let context = &report["context"];
    assert_eq!(context["duties"], json!(["Build UI components", "Keep the CSS layout responsive"]));
    assert_eq!(
        [&context["role"], &context["domains"][0], &context["languages"][0]],
        ["developer", "web-frontend", "javascript"]
    );
    assert_eq!(context["tech_stack"], json!(["javascript", "node", "react", "vite"]));

    let path = sandbox.path(AGENT);
    assert_eq!(sandbox.run(&["profile", "candidates", path.to_str().unwrap()]).json(), report);
    assert_eq!(
        sandbox.run(&["profile", "candidates", "kit:storefront"]).json()["skills"],
        report["skills"]
    );
}

#[test]
fn tiers_keep_to_their_shares_and_sizes() {
    let sandbox = shop("");
    (0..30)
        .for_each(|n| _ = sandbox.skill(&format!("docker-{n}"), "Build Docker container images"));
    let descriptor =
        json!({"name": "packer", "description": "Builds Docker container images", "role": null});
    let report = described(&sandbox, descriptor.clone(), "30");
    for (tier, most, share) in TIERS {
        let list = report["skills"][tier].as_array().unwrap();
        assert_eq!(list.len(), most);
        assert!(list.iter().all(|it| it["score"].as_f64().unwrap() >= share));
    }
    assert_eq!(skills(&described(&sandbox, descriptor, "3")), skills(&report)[..3]);
}

#[test]
fn an_agent_that_nothing_fits_gets_empty_lists() {
    let descriptor =
        json!({"name": "beekeeper", "description": "Inspects hives and builds frames for honey"});
    let report = described(&shop(""), descriptor, "30");
    assert!(skills(&report).is_empty(), "{report}");
    for key in ["complementary_agents", "commands", "rules", "mcp", "lsp", "flags"] {
        assert_eq!(report[key], json!([]), "{key}");
    }
}

#[test]
fn a_duty_counts_however_late_and_briefly_it_is_stated() {
    let sandbox = shop("");
    let filler: String = (0..300).map(|n| format!("- Keep widget{n} responsive\n")).collect();
    let duty = "\n## Data\n\nTune each slow Postgres query by reading its explain plan.\n";
    sandbox.write(AGENT, sandbox.read(AGENT) + &filler + duty);
    let report = sandbox.run(&["profile", "candidates", "storefront"]).json();
    let found = skills(&report);
    assert!(found.contains(&"postgres-tuning") && !found.contains(&"sourdough"), "{found:?}");
}

#[test]
fn flags_name_clashes_and_gaps() {
    let sandbox = shop("");
    sandbox.write("elsewhere/package.json", r#"{"dependencies": {"vue": "3"}}"#);
    let descriptor = json!({
        "name": "pages", "description": "Builds frontend UI components", "cwd": sandbox.path("elsewhere"),
        "requirements_summary": "We use React, not Vue.\n- Real-time prices\n- Responsive CSS layout\n- Barcode scanning",
        "auto_skills": ["sourdough"],
    });
    let report = described(&sandbox, descriptor, "30");
    assert_eq!(skills(&report)[0], "sourdough");
    assert_eq!(report["context"]["tech_stack"], json!(["react", "javascript", "node"]));
    let flags = report["flags"].as_array().unwrap().iter().filter(|it| it["kind"] != "overlap");
    let flags: Vec<_> =
        flags.map(|it| json!([it["kind"], it["elements"], it["requirement"]])).collect();
    let expected = json!([
        ["off-stack", ["vue-components"], null],
        ["exclusive-family", ["vue-components", "react-components"], null],
        ["uncovered", [], "real-time"],
        ["uncovered", [], "Barcode scanning"],
    ]);
    assert_eq!(json!(flags), expected);
}

#[test]
fn bad_input_exits_2_with_its_cause() {
    let sandbox = shop("");
    sandbox.write("project/nameless.json", r#"{"description": "x"}"#);
    sandbox.write("project/typed.json", r#"{"name": "x", "duties": 3}"#);
    sandbox.write("project/broken.md", "---\nname: x\n");
    let cases: [(&[&str], &str); 6] = [
        (&["nameless.json"], "missing field `name`"),
        (&["typed.json"], "line 1 column"),
        (&["broken.md"], "no closing ---"),
        (&["gone.md"], "no such file"),
        (&["storefrnt"], "did you mean storefront?"),
        (&["storefront", "--requirements", "gone.txt"], "gone.txt: no such file"),
    ];
    for (arguments, expected) in cases {
        let message = sandbox.run(&[&["profile", "candidates"], arguments].concat()).fails(2);
        assert!(message.contains(expected), "{message}");
    }
}

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const SKILLS: [(&str, &str); 3] = [
    ("alembic-migrations", "Write and debug Alembic database migrations for SQLAlchemy"),
    ("dockerfile-tuning", "Make a Dockerfile build faster and its image smaller"),
    ("sourdough", "Bake sourdough bread: starter, hydration and proofing"),
];
const MIGRATION: &str = "debug this failing alembic migration for the sqlalchemy database";
const CHATTER: &str = "ok thanks, that looks fine";

fn lines(values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!("{value}\n")).collect()
}

fn suite(queries: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    // The flag shows that a suite ranks even what the hook would withhold.
    let skills = SKILLS.map(|(id, description)| {
        json!({"id": id, "text": format!("---\ndescription: {description}\ndisable-model-invocation: true\n---\n")})
    });
    sandbox.write("project/suite/skills.jsonl", lines(skills));
    sandbox.write("project/suite/queries.jsonl", queries);
    sandbox
}

fn mixed_suite() -> Sandbox {
    suite(&lines([
        json!({"prompt": MIGRATION, "kind": "positive", "relevant": ["alembic-migrations"], "source": "a"}),
        json!({"prompt": MIGRATION, "kind": "positive", "relevant": ["sourdough"], "source": "b"}),
        json!({"prompt": MIGRATION, "kind": "near-miss", "not_relevant": ["sourdough"], "source": "b"}),
        json!({"prompt": CHATTER, "kind": "silent", "source": "b"}),
    ]))
}

fn installed() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, description) in SKILLS {
        sandbox.skill(name, description);
    }
    sandbox
}

#[test]
fn a_suite_gives_measures_intervals_sources_and_misses() {
    let sandbox = mixed_suite();
    let report = sandbox.run(&["eval", "suite", "--json"]).json();
    for (measure, value) in
        [("top1", 0.5), ("found", 0.5), ("precision", 0.5), ("quiet", 1.0), ("near_miss", 1.0)]
    {
        assert_eq!(report[measure], value, "{measure}");
    }
    let low = report["intervals"]["top1"][0].as_f64().unwrap();
    assert!((low - 0.0945).abs() < 1e-3, "Wilson's interval for 1 of 2 starts at {low}");
    assert_eq!(report["by_source"]["a"]["top1"], 1.0);
    assert_eq!(report["by_source"]["a"]["quiet"], Value::Null);
    assert_eq!(report["misses"].as_array().unwrap().len(), 1);

    let text = sandbox.run(&["eval", "suite"]).succeeds();
    assert!(text.contains("named alembic-migrations; wanted sourdough"), "{text}");
}

#[test]
fn minimums_decide_the_exit_code() {
    let sandbox = mixed_suite();
    for (minimum, code, message) in [
        ("top1=0.5", 0, ""),
        ("top1=0.6", 1, "top1 is 0.500, under the minimum of 0.6"),
        ("all_in_top3=0.1", 1, "no prompt measures it"),
        ("top2=0.5", 2, "the measures are top1"),
        ("top1=80", 2, "from 0 to 1"),
    ] {
        let stderr = sandbox.run(&["eval", "suite", "--min", minimum]).fails(code);
        assert!(stderr.contains(message), "{minimum}: {stderr}");
    }
}

#[test]
fn a_bad_line_is_named() {
    for (line, cause) in [
        ("{\"prompt\": ", "not one JSON object a line: EOF"),
        (r#"{"prompt": "x", "kind": "maybe"}"#, "not positive, near-miss or silent"),
        (r#"{"prompt": "x", "kind": "positive"}"#, "needs a relevant skill"),
    ] {
        let stderr = suite(&format!("\n{line}\n")).run(&["eval", "suite"]).fails(2);
        assert!(stderr.contains("queries.jsonl:2: ") && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn labels_without_their_skills_are_not_scored_in_silence() {
    let sandbox = suite(r#"{"prompt": "x", "kind": "near-miss", "not_relevant": ["sourdogh"]}"#);
    let warning = sandbox.run(&["eval", "suite"]).fails(0);
    assert!(warning.contains("the id sourdogh; did you mean sourdough?"), "{warning}");
    sandbox.write("project/suite/skills.jsonl", "");
    assert!(sandbox.run(&["eval", "suite"]).fails(2).contains("has no skills"));
}

#[test]
fn authors_files_are_scored_against_what_is_installed() {
    let triggers = json!([{"query": MIGRATION, "should_trigger": true}, {"query": CHATTER, "should_trigger": false}]);
    let named =
        json!({"skill_name": "alembic-migrations", "evals": [{"id": 1, "prompt": MIGRATION}]});
    let inside = "home/.claude/skills/alembic-migrations/evals/trigger.json";
    for (file, contents, path, flags, prompts) in [
        (inside, &triggers, inside, &[][..], 2),
        (inside, &triggers, "home/.claude/skills", &[], 2),
        ("elsewhere.json", &triggers, "elsewhere.json", &["--skill", "alembic-migrations"], 2),
        ("elsewhere.json", &named, "elsewhere.json", &[], 1),
    ] {
        let sandbox = installed();
        sandbox.write(file, format!("\u{FEFF}{contents}\r\n"));
        let path = sandbox.path(path);
        let report =
            sandbox.run(&[&["eval", "--json", path.to_str().unwrap()], flags].concat()).json();
        assert_eq!(
            (&report["found"], &report["prompts"]),
            (&json!(1.0), &json!(prompts)),
            "{path:?}"
        );
        assert_eq!(report["misses"], json!([]));
    }
}

#[test]
fn an_authors_file_must_name_an_installed_skill() {
    for (contents, message) in [
        (json!([{"query": "x", "should_trigger": true}]), "pass --skill NAME"),
        (json!({"skill_name": "sourdogh", "evals": [{"prompt": "x"}]}), "did you mean sourdough"),
        (json!({"name": "something else"}), "no prompts"),
    ] {
        let sandbox = installed();
        sandbox.write("project/evals.json", contents.to_string());
        let stderr = sandbox.run(&["eval", "evals.json"]).fails(2);
        assert!(stderr.contains("evals.json") && stderr.contains(message), "{stderr}");
    }
}

/// A repository of skills, of which one has test prompts.
fn checkout(sandbox: &Sandbox, prompts: &[&str]) {
    for (name, description) in SKILLS {
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n{description}\n");
        sandbox.write(format!("project/skills/{name}/SKILL.md"), text);
    }
    let cases: Value =
        prompts.iter().map(|it| json!({"query": it, "should_trigger": true})).collect();
    sandbox.write("project/skills/alembic-migrations/evals/evals.json", cases.to_string());
}

#[test]
fn a_repository_needs_nothing_installed_and_can_be_isolated_from_what_is() {
    let sandbox = Sandbox::new();
    checkout(&sandbox, &[MIGRATION]);
    let in_ci = Run::of(&mut sandbox.without_home(&["eval", "skills", "--json"]), b"").json();
    assert_eq!(in_ci["found"], 1.0);

    sandbox.skill("alembic-migrations", "An older release, about nothing much");
    assert_eq!(sandbox.run(&["eval", "skills/alembic-migrations", "--json"]).json()["found"], 1.0);
    sandbox.write("home/.claude/skillcue.toml", "mute = ['alembic-migrations']");
    assert_eq!(sandbox.run(&["eval", "skills", "--json"]).json()["found"], 0.0);
    assert_eq!(sandbox.run(&["eval", "skills", "--isolated", "--json"]).json(), in_ci);
    assert!(!sandbox.path("home/.claude/skillcue").exists());
}

#[test]
fn a_miss_gives_the_confidence_the_rival_and_the_words_that_are_lacking() {
    let sandbox = Sandbox::new();
    checkout(&sandbox, &["make the dockerfile for the flyway database build faster"]);
    let why = &sandbox.run(&["eval", "skills", "--json"]).json()["misses"][0]["why"];
    assert!(why["confidence"].as_f64().unwrap() < why["rival"]["confidence"].as_f64().unwrap());
    let lacking = why["lacking"].as_array().unwrap();
    assert!(lacking.contains(&json!("flyway")) && !lacking.contains(&json!("database")), "{why}");
    let text = sandbox.run(&["eval", "skills"]).succeeds();
    assert!(text.contains("; rival dockerfile-tuning at 0.") && text.contains("lacks: "), "{text}");
}

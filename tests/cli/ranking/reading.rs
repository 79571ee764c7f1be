//! Words that are in a prompt without being its request. Each silence has a twin that speaks.

use super::{check, library_with, ranked, shown};

const MORE: [(&str, &str); 7] = [
    ("helm-charts", "Write and package Helm charts for Kubernetes"),
    ("slack", "Post messages to Slack channels and search Slack conversations"),
    ("rust-project", "Scaffold a new Rust project with cargo, src/main.rs and a workspace layout"),
    ("new", "Start a new change"),
    ("test-driven-development", "Use when implementing any feature: write a failing test first"),
    ("zero-downtime-deploy", "Deploy a service with no downtime, by rolling updates"),
    ("session-checkpoints", "Save and restore a checkpoint of a training session"),
];

#[test]
fn quotations_paths_and_commands_make_no_choice() {
    check(
        &library_with(&MORE),
        &[
            ("Fix the grammar:\n> we should of used helm charts", &[]),
            ("write a helm chart for this:\n```\nimage: web\n```", &["helm-charts"]),
            ("fix the typo in /home/dev/helm-charts/LICENSE", &[]),
            ("src/main.rs", &[]),
            ("look at @src/main.rs", &[]),
            ("cargo build", &[]),
            ("scaffold a rust project", &["rust-project"]),
        ],
    );
}

#[test]
fn a_mention_is_no_request() {
    check(
        &library_with(&MORE),
        &[
            ("leave some slack in the timeout", &[]),
            ("post it to our Slack channel", &["slack"]),
            ("stop suggesting rust-project", &[]),
            ("use rust-project", &["rust-project"]),
            ("we want a new command that deletes a draft", &[]),
            ("run the new command", &["new"]),
        ],
    );
}

#[test]
fn a_skill_can_be_asked_for_in_plain_words() {
    check(
        &library_with(&MORE),
        &[
            ("use tdd", &["test-driven-development"]),
            ("use test driven development for this", &["test-driven-development"]),
            ("use tabs", &[]),
        ],
    );
}

#[test]
fn a_long_text_that_wants_a_tool_may_also_do_without_it_in_passing() {
    let sandbox = library_with(&MORE);
    let filler = "The cart holds items, and each has a price and a count. ".repeat(10);
    let names = |opening: &str| {
        let prompt = format!("{opening} {filler}The old smoke check still runs without jest.");
        shown(&sandbox, &prompt).contains(&"jest-testing".to_owned())
    };
    assert!(names("Write unit tests with jest, and use jest mocks."));
    assert!(!names("Write unit tests, and use mocks."));
}

#[test]
fn negation_turns_down_a_tool_but_not_a_goal() {
    let sandbox = library_with(&MORE);
    for prompt in ["write unit tests without jest", "avoid jest", "no jest please"] {
        assert!(!shown(&sandbox, prompt).contains(&"jest-testing".to_owned()), "{prompt}");
    }
    check(
        &sandbox,
        &[
            ("write unit tests with jest", &["jest-testing"]),
            ("deploy the service without downtime", &["zero-downtime-deploy"]),
            ("avoid memory leaks in my C++ service", &["cpp-memory"]),
        ],
    );
}

#[test]
fn any_verb_can_open_a_second_task() {
    let both: &[&str] = &["docker-devops", "postgres-tuning"];
    check(
        &library_with(&MORE),
        &[
            ("fix my dockerfile and optimise the slow postgres query", both),
            ("fix my dockerfile and speed up the slow postgres query", both),
        ],
    );
}

#[test]
fn the_projects_own_nouns_count_for_less() {
    let confidence = |readme: &str| {
        let sandbox = library_with(&MORE);
        sandbox.write("project/README.md", readme.repeat(6));
        let ranked = ranked(&sandbox, "ok but that checkpoint is from the other session");
        let own = ranked.iter().find(|it| it["name"] == "session-checkpoints").unwrap();
        own["confidence"].as_f64().unwrap()
    };
    assert!(
        confidence("Each session has a checkpoint.\n") < confidence("Each loaf has a crust.\n")
    );
}

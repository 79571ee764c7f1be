//! The rules that ask the ranker.

use super::{findings, report};
use crate::sandbox::Sandbox;

fn collection(skills: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, description) in skills {
        let text = format!("---\nname: {name}\ndescription: {description}\n---\nFollow the steps.");
        sandbox.write(format!("project/{name}/SKILL.md"), text);
    }
    sandbox
}

#[test]
fn a_description_needs_a_subject() {
    for (description, is_vague) in [
        ("Helps with stuff", true),
        ("A useful skill for various tasks", true),
        ("Use this skill when needed.", true),
        ("General purpose helper for working with code and files", true),
        ("TODO", true),
        ("Helps with stuff\nwhen_to_use: For Docker images", false),
        ("Helps with stuff\ndisable-model-invocation: true", false),
        ("Create a README for the project", false),
        ("Write a commit message", false),
        ("Plan garden watering rotas", false),
        ("生成数据库迁移脚本", false),
    ] {
        let expected = Vec::from_iter(is_vague.then_some("a/SKILL.md:3 vague-description"));
        assert_eq!(
            findings(&collection(&[("a", description)]), &["--ignore", "short-description"]),
            expected,
            "{description}"
        );
    }
}

#[test]
fn twins_are_reported_once_and_neighbours_not_at_all() {
    let sandbox = collection(&[
        ("chart", "Deploy the service to Kubernetes with Helm charts"),
        ("chart-copy", "Deploy the service to Kubernetes with Helm charts"),
        ("pdf", "Extract text and tables from PDF files, fill forms, merge documents"),
        ("pdf-tools", "Extracts tables and text from PDF documents and fills PDF forms"),
        ("postgres-backup", "Back up and restore Postgres databases"),
        ("postgres-tuning", "Tune slow Postgres queries"),
    ]);
    let report = report(&sandbox, &["--ignore", "short-description"]);
    let found = report["findings"].as_array().unwrap();
    assert_eq!(found.len(), 2, "{report}");
    for (finding, subject) in found.iter().zip(["chart", "pdf"]) {
        assert_eq!(finding["code"], "shadowed");
        let names_it = |key: &str| finding[key].as_str().unwrap().starts_with(subject);
        assert!(names_it("path") && names_it("message"), "{finding}");
    }
}

#[test]
fn a_description_of_a_few_words_is_too_short() {
    for (description, is_short) in [
        ("Tune slow Postgres queries", true),
        ("Tune slow Postgres queries\nwhen_to_use: A query needs an index", false),
        ("生成数据库迁移脚本，并在提交之前检查冲突", false),
    ] {
        let expected = Vec::from_iter(is_short.then_some("a/SKILL.md:3 short-description"));
        assert_eq!(findings(&collection(&[("a", description)]), &[]), expected, "{description}");
    }
}

#[test]
fn one_agent_that_several_plugins_ship_is_no_finding() {
    let sandbox = Sandbox::new();
    let agent = |name| super::skill(name, "", "You merge heads.");
    sandbox.write("project/one/agents/dba.md", agent("one-dba"));
    sandbox.write("project/two/agents/dba.md", agent("two-dba"));
    assert_eq!(findings(&sandbox, &["one/agents", "two/agents"]), [""; 0]);
    sandbox.write("project/two/agents/expert.md", agent("expert"));
    assert_eq!(findings(&sandbox, &["two/agents"]), ["two/agents/expert.md:3 shadowed"]);
}

#[test]
fn general_skills_for_one_task_are_grouped_and_those_with_a_subject_are_not() {
    let sandbox = collection(&[
        ("debugging-strategies", "Profiling tools and root cause analysis for any codebase"),
        ("kafka-debugging", "Find out why consumers lag or rebalance all the time"),
        ("smart-debug", "Step through a Python program that raises an exception"),
        ("systematic-debugging", "Use on any bug or test failure, before proposing fixes"),
        ("tdd-workflow", "Red, green and refactor, in small steps with coverage"),
    ]);
    let report = report(&sandbox, &[]);
    assert_eq!(findings(&sandbox, &[]), ["debugging-strategies/SKILL.md:3 same-task"]);
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("like systematic-debugging") && message.matches("SKILL.md").count() == 1,
        "{message}"
    );
}

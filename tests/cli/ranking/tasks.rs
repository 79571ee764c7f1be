//! Turns that name a kind of task and no subject. No skill here was seen in training.

use serde_json::json;

use super::{check, library_with, ranked, shown};
use crate::events::names;
use crate::sandbox::Sandbox;

pub const GENERAL: [(&str, &str); 6] = [
    ("bloodhound", "Use when something is broken: find the root cause before proposing fixes"),
    ("save-point", "Create a git commit"),
    ("over-the-wall", "Commit, push, and open a PR"),
    ("fresh-eyes", "Review the current code changes for bugs and style"),
    ("answer-critics", "Address the review comments that a pull request has received"),
    ("blueprinter", "Write a step-by-step implementation plan before touching code"),
];
const OTHER_DEBUGGER: (&str, &str) =
    ("fault-finder", "Debug any error, test failure or unexpected behaviour, step by step");
const BROKEN: &str = "it still crashes with the same error";

#[test]
fn the_kind_of_task_implies_the_skill() {
    check(
        &library_with(&GENERAL),
        &[
            ("still failing", &["bloodhound"]),
            ("when I press save nothing happens and the page goes blank", &["bloodhound"]),
            ("TypeError: cannot read properties of undefined (reading 'id')", &["bloodhound"]),
            ("commit", &["save-point"]),
            ("review my changes", &["fresh-eyes"]),
            ("address the review comments", &["answer-critics"]),
            ("write up a plan for this", &["blueprinter"]),
            ("yes, go on", &[]),
            ("that works now, thanks", &[]),
            ("make the heading bold", &[]),
        ],
    );
}

#[test]
fn a_skill_that_needs_its_subject_waits_for_it() {
    let sandbox = library_with(&[("kafka-debugging", "Debug Kafka consumer lag and rebalancing")]);
    check(&sandbox, &[(BROKEN, &[]), ("debug the kafka consumer lag", &["kafka-debugging"])]);
}

#[test]
fn a_skill_that_does_more_than_was_asked_is_passed_over() {
    check(&library_with(&GENERAL[1..3]), &[("commit and push", &["save-point"])]);
    let sandbox = Sandbox::new();
    sandbox.skill(GENERAL[2].0, GENERAL[2].1);
    check(&sandbox, &[("commit and push", &[]), ("commit and open a pr", &["over-the-wall"])]);
}

#[test]
fn the_cue_says_which_task_it_is_for() {
    let sandbox = library_with(&GENERAL);
    sandbox.session_start("s", "startup");
    let cue = sandbox.prompt("s", BROKEN).unwrap();
    assert!(cue.contains("`bloodhound` covers this (task: debugging)"), "{cue}");
}

fn load(sandbox: &Sandbox, session: &str, skill: &str) {
    sandbox.send(json!({
        "hook_event_name": "PostToolUse", "session_id": session, "tool_name": "Skill",
        "tool_input": {"skill": skill}, "tool_response": {"success": true},
    }));
}

#[test]
fn of_two_skills_for_one_task_the_persons_own_is_named_and_kept() {
    let debuggers = [GENERAL[0], OTHER_DEBUGGER];
    for (favourite, _) in debuggers {
        let sandbox = library_with(&debuggers);
        assert_eq!(shown(&sandbox, BROKEN).len(), 1);
        sandbox.session_start("first", "startup");
        load(&sandbox, "first", favourite);
        assert_eq!(sandbox.prompt("first", BROKEN), None, "the other is named beside {favourite}");
        sandbox.session_start("second", "startup");
        assert_eq!(names(sandbox.prompt("second", BROKEN)), [favourite]);
    }
}

#[test]
fn of_two_skills_for_one_task_the_plainer_is_named_whatever_the_words() {
    let wordy = "Use for every request to commit changes or to draft a commit message. Stages the \
                 work, and writes a conventional commit with a scope, a body and issue references";
    let prompts = ["commit", "ok, commit the changes", "commit that with a good message"];
    let both = library_with(&[("commit-helper", wordy), ("quick-commit", "Create a git commit")]);
    let alone = library_with(&[("commit-helper", wordy)]);
    for prompt in prompts {
        assert_eq!(shown(&both, prompt), ["quick-commit"], "{prompt}");
        assert_eq!(shown(&alone, prompt), ["commit-helper"], "{prompt}");
    }
    let said = both.run(&["explain", "commit", "--element", "commit-helper"]).succeeds();
    assert!(said.contains("quick-commit is for the same task"), "{said}");
}

#[test]
fn it_backs_off_from_a_skill_that_nobody_loads() {
    let sandbox = library_with(&GENERAL[..1]);
    // Falling boosts find the weakest match that is still named, whatever the model.
    let is_named_at = |step: &i32| {
        let boost = f64::from(*step) / -10.0;
        sandbox.write("home/.claude/skillcue.toml", format!("elements.bloodhound.boost = {boost}"));
        !shown(&sandbox, BROKEN).is_empty()
    };
    assert!(is_named_at(&(Vec::from_iter(0..100).partition_point(is_named_at) as i32 - 1)));

    let is_named_in = |session: &str| sandbox.prompt(session, BROKEN).is_some();
    let times = (0..30).take_while(|number| is_named_in(&format!("s{number}"))).count();
    assert!((8..30).contains(&times), "named {times} times");
    load(&sandbox, "s0", "bloodhound");
    assert!(is_named_in("after a load"));
}

#[test]
fn candidates_are_listed_from_the_surest_down() {
    let sandbox = library_with(&GENERAL);
    for prompt in ["write a failing test first, then fix", "fix my dockerfile and then commit"] {
        let ranked = ranked(&sandbox, prompt);
        let confidences: Vec<_> = ranked.iter().map(|it| it["confidence"].as_f64()).collect();
        assert!(confidences.len() > 1 && confidences.is_sorted_by(|a, b| a >= b), "{ranked:?}");
    }
}

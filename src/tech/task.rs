//! The everyday tasks for which many collections each have a skill.
//!
//! Two general skills for one task compete for the same prompts, however differently they are
//! described. A skill with a subject, such as debugging Kafka, competes with neither. Authors put the
//! subject in the name, so a name that holds only a task and stock words marks a general skill.

use super::mentions;
use crate::base::name;

/// Each task, and the words that name it. The first that fits wins, so the narrower come first.
const TASKS: [(&str, &str); 10] = [
    ("test-driven development", "tdd driven"),
    (
        "debugging",
        "debug debugger debugging diagnose diagnosing troubleshoot troubleshooting bugfix bug bugs",
    ),
    ("code review", "review reviews reviewer reviewing"),
    ("committing", "commit commits committer"),
    ("opening pull requests", "pr prs pull"),
    ("refactoring", "refactor refactoring refactorer simplify simplifier"),
    ("brainstorming", "brainstorm brainstorming"),
    ("planning", "plan plans planner planning"),
    ("writing tests", "test tests testing tester"),
    ("changelogs", "changelog changelogs"),
];
/// Words that go with any task, and add no subject to it.
const STOCK_WORDS: &str = "a and advanced assistant automation best code create creator cycle dev \
    development excellence expert fix fixer generate generator git guide helper hunter master message \
    messages methodology patterns practices pro request requesting requests skill smart specialist \
    strategies strategy systematic toolkit workflow workflows write writer writing";

/// The task that a skill is for, if it is for nothing narrower.
pub fn general_task(full_name: &str, description: &str) -> Option<&'static str> {
    let short = name::short(full_name).to_lowercase();
    let words: Vec<&str> = short.split(['-', '_', ' ']).collect();
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let is_general = |word: &&str| {
        is_among(STOCK_WORDS, word) || TASKS.iter().any(|(_, own)| is_among(own, word))
    };
    let (task, _) = TASKS.iter().find(|(_, own)| words.iter().any(|word| is_among(own, word)))?;

    let first_sentence = ranker::text::sentences(description).next().unwrap_or_default();
    let has_subject = mentions(first_sentence)
        .iter()
        .any(|it| !it.is_doubtful && !it.technology.name.starts_with("git"));
    (words.iter().all(is_general) && !has_subject).then_some(task)
}

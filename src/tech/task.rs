//! The everyday tasks for which many collections each have a skill.
//!
//! Two general skills for one task compete for the same prompts, however differently they are
//! described. A skill with a subject, such as debugging Kafka, competes with neither. The ranker has
//! learnt to tell both things from a name and a description.

use ranker::tasks::{Purpose, Task};

use super::mentions;

/// The tasks for which one skill is enough. The others are too wide: two skills for documentation,
/// or for work with git, seldom do the same thing.
const TASKS: [Task; 10] = [
    Task::Brainstorm,
    Task::Plan,
    Task::Debug,
    Task::Test,
    Task::Review,
    Task::Feedback,
    Task::Refactor,
    Task::Commit,
    Task::Pr,
    Task::Release,
];
/// A group leads to the advice to remove a skill, so these bars are higher than a cue's.
const MIN_CHANCE: f32 = 0.8;
const MIN_GENERALITY: f32 = 0.9;

/// The task that a skill is for, in words, if it is for nothing narrower.
pub fn general_task(full_name: &str, description: &str) -> Option<&'static str> {
    let purpose = Purpose::of(full_name, description);
    let task = purpose.main().filter(|task| TASKS.contains(task))?;
    if purpose.chance(task) < MIN_CHANCE || purpose.generality < MIN_GENERALITY {
        return None;
    }
    // To the ranker a skill for a whole language is nearly general, but it replaces no other's.
    let first_sentence = ranker::text::sentences(description).next().unwrap_or_default();
    let has_subject = mentions(&format!("{full_name}. {first_sentence}"))
        .iter()
        .any(|it| !it.is_doubtful && !it.technology.name.starts_with("git"));
    (!has_subject).then(|| task.wording())
}

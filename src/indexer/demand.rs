//! How often a conversation will need each skill or agent, judged before any prompt.
//!
//! Most requests name a kind of task and no subject: "still failing", "commit this". A few general
//! skills therefore serve most turns in any project, and they must be described whatever the first
//! prompt says. Each kind of task has a share of the turns. That share is divided among the elements
//! that are for the task, in favour of the general ones. Ten skills for reviews so split one share,
//! and do not crowd out the only one for commits.

use ranker::tasks::{Purpose, Task};
use ranker::text;

use crate::base::name;

/// About how many in a hundred of the turns that needed a skill were of each kind, in 894 real
/// conversations. The commonest are rounded down, since people differ.
const PERCENTAGES: [(Task, f32); 22] = [
    (Task::Debug, 20.0),
    (Task::Commit, 16.0),
    (Task::Brainstorm, 6.0),
    (Task::Pr, 6.0),
    (Task::Feedback, 5.0),
    (Task::Execute, 4.0),
    (Task::Feature, 4.0),
    (Task::Plan, 4.0),
    (Task::Agent, 3.0),
    (Task::Ui, 3.0),
    (Task::Ci, 3.0),
    (Task::Review, 3.0),
    (Task::Git, 3.0),
    (Task::Test, 3.0),
    (Task::Verify, 2.0),
    (Task::Docs, 2.0),
    (Task::Release, 2.0),
    (Task::Research, 1.5),
    (Task::Refactor, 1.5),
    (Task::Perf, 1.0),
    (Task::Issue, 1.0),
    (Task::Security, 0.5),
];
/// The weight of having no skill for a task, so that a poor match does not get its whole share.
const NO_SKILL: f32 = 0.3;
/// The share of turns for an element that is named for one of the project's languages or frameworks.
const STACK_DEMAND: f32 = 0.003;

/// The share of turns for each of these names and purposes, which are rivals.
pub fn estimate(elements: &[(&str, &Purpose)], stack: &[String]) -> Vec<f32> {
    let by_stack = |(name, _): &(&str, _)| f32::from(suits_stack(name, stack)) * STACK_DEMAND;
    let mut demand: Vec<f32> = elements.iter().map(by_stack).collect();
    for (task, percentage) in PERCENTAGES {
        let weights = elements.iter().map(|(_, it)| it.chance(task) * it.generality.powi(2));
        let total = NO_SKILL + weights.clone().sum::<f32>();
        for (demand, weight) in demand.iter_mut().zip(weights) {
            *demand += percentage / 100.0 * weight / total;
        }
    }
    demand
}

fn suits_stack(full_name: &str, stack: &[String]) -> bool {
    let mut words = text::words(name::without_prefix(full_name));
    words.any(|word| stack.iter().any(|name| name.eq_ignore_ascii_case(word.text)))
}

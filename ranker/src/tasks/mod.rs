//! Kinds of task: which ones a prompt asks for, and which ones a skill is for.
//!
//! Most of what people type names no subject. "still failing" shares no word with a debugging
//! skill, and yet calls for one. So two linear classifiers sort prompts and skills into the same
//! kinds: [`Intent`] for each prompt, and [`Purpose`] for each skill at reindex. Neither knows any
//! skill by name, so a skill that was never seen is treated like any other.

mod classifier;
mod intent;
mod purpose;
pub(crate) mod routes;

pub use classifier::{Grams, TABLES_HASH, Traces};
pub use intent::Intent;
pub use purpose::Purpose;

macro_rules! tasks {
    ($($task:ident, $name:literal, $wording:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Task { $($task,)* }

        impl Task {
            pub const COUNT: usize = [$($name),*].len();
            /// In the order of the learnt tables' columns.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$task),*];

            /// Its name in files and in JSON.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// What it is, to complete "the prompt asks for".
            pub fn wording(self) -> &'static str {
                [$($wording),*][self as usize]
            }
        }
    };
}

tasks! {
    Continue, "continue", "carrying on";
    Ask, "ask", "an answer";
    Change, "change", "a small edit";
    Feature, "feature", "a new feature";
    Brainstorm, "brainstorm", "brainstorming";
    Plan, "plan", "planning";
    Execute, "execute", "carrying out a plan";
    Debug, "debug", "debugging";
    Test, "test", "writing tests";
    Review, "review", "code review";
    Feedback, "feedback", "answering a review";
    Refactor, "refactor", "refactoring";
    Commit, "commit", "committing";
    Pr, "pr", "a pull request";
    Git, "git", "work with git";
    Ci, "ci", "work on CI";
    Release, "release", "a release";
    Docs, "docs", "documentation";
    Ui, "ui", "interface design";
    Perf, "perf", "performance work";
    Security, "security", "security work";
    Research, "research", "research";
    Verify, "verify", "verification";
    Issue, "issue", "tracking issues";
    Agent, "agent", "agent setup";
    Run, "run", "running something";
    Other, "other", "something else";
}

impl Task {
    /// Whether it is one of the kinds that fill a conversation, and that no general skill is for.
    pub fn is_small_talk(self) -> bool {
        matches!(self, Self::Continue | Self::Ask | Self::Change)
    }
}

/// A chance from 0 to 1 for each [`Task`]. They need not add up to 1, since tasks come together.
pub type PerTask = [f32; Task::COUNT];

/// The tasks whose chance is at least `least`, the likeliest first.
fn likeliest(chances: &PerTask, least: f32) -> impl Iterator<Item = Task> + use<> {
    let mut tasks: smallvec::SmallVec<[Task; Task::COUNT]> =
        Task::ALL.into_iter().filter(|&task| chances[task as usize] >= least).collect();
    tasks.sort_by(|&a, &b| chances[b as usize].total_cmp(&chances[a as usize]));
    tasks.into_iter()
}

//! How often a conversation will need each skill or agent, judged before any prompt.
//!
//! Most requests name a kind of task and no subject: "still failing", "commit this". A few general
//! skills therefore serve most turns in any project, and they must be described whatever the first
//! prompt says. Each kind of task has a share of the turns. That share is divided among the elements
//! whose name or opening words mention the task, by a softmax that favours the general ones. Ten
//! skills for reviews so split one share, and do not crowd out the only one for commits.

use ranker::text;
use rayon::prelude::*;

use crate::base::name;

/// A kind of task: its percentage of the turns that needed a skill in 894 real conversations, and
/// the words by which skills say that they are for it. A final `*` stands for any ending.
const TASKS: [(f32, &[&str]); 22] = [
    (20.0, &["debug*", "bug", "bugs", "bugfix*", "troubleshoot*", "diagnos*", "failure*", "fix"]),
    (16.0, &["commit", "commits", "committing"]),
    (6.0, &["brainstorm*", "idea", "ideas", "ideat*"]),
    (6.0, &["pr", "prs", "pull", "push", "ship"]),
    (5.0, &["feedback", "comments", "address"]),
    (4.0, &["execut*", "implement*"]),
    (4.0, &["feature", "features"]),
    (4.0, &["plan", "plans", "planning", "spec", "specs"]),
    (3.0, &["skill", "skills", "subagent*", "md"]),
    (3.0, &["ui", "ux", "frontend"]),
    (3.0, &["ci", "actions", "pipeline*"]),
    (3.0, &["review*"]),
    (3.0, &["git", "branch*", "rebas*", "worktree*", "merge*"]),
    (3.0, &["test", "tests", "testing", "tdd"]),
    (2.0, &["verif*"]),
    (2.0, &["docs", "documentation", "readme"]),
    (2.0, &["release*", "changelog*"]),
    (1.5, &["research*", "investigat*"]),
    (1.5, &["refactor*", "simplif*", "cleanup"]),
    (1.0, &["performance", "optimi*"]),
    (1.0, &["issue", "issues", "ticket*"]),
    (0.5, &["security", "vulnerab*"]),
];
/// Words that are no sign of a subject, in a name or with a capital.
const PLAIN_WORDS: [&str; 15] = [
    "a", "an", "and", "claude", "code", "for", "github", "i", "in", "of", "on", "the", "to", "use",
    "with",
];
/// A description says what it is for within this many words. Later ones are mostly in passing.
const OPENING_WORDS: usize = 13;
/// It has named its subject, if it has one, within this many.
const SUBJECT_WORDS: usize = 30;

// In log-odds, against a made-up rival at 0 that stands for having no skill for the task.
const IN_NAME: f32 = 2.0;
const IN_OPENING: f32 = 1.0;
/// For each other word in the name, as in `kafka-consumer-debugging`.
const OTHER_WORD: f32 = -0.3;
/// For each proper noun in the description, up to [`MAX_PROPER_NOUNS`]: it needs that subject.
const PROPER_NOUN: f32 = -1.0;
const MAX_PROPER_NOUNS: usize = 3;
/// The element is named for one of the project's languages or frameworks.
const SUITS_STACK: f32 = 1.0;
/// The share of turns for such an element, whatever it is for.
const STACK_DEMAND: f32 = 0.003;

/// What an element's name and description say. The masks have a bit for each of [`TASKS`].
#[derive(Default)]
struct Reading {
    in_name: u32,
    in_opening: u32,
    /// In log-odds.
    generality: f32,
    suits_stack: bool,
}

/// The share of turns for each of these names and descriptions, which are rivals.
pub fn estimate(elements: &[(&str, &str)], stack: &[String]) -> Vec<f32> {
    let read = |&(name, description): &(&str, &str)| Reading::new(name, description, stack);
    let readings: Vec<Reading> = elements.par_iter().map(read).collect();
    let mut demand: Vec<f32> =
        readings.iter().map(|it| f32::from(it.suits_stack) * STACK_DEMAND).collect();
    for (task, (percentage, _)) in TASKS.iter().enumerate() {
        let odds: Vec<f32> = readings.iter().map(|reading| reading.odds(task)).collect();
        let total = 1.0 + odds.iter().sum::<f32>();
        for (demand, odds) in demand.iter_mut().zip(odds) {
            *demand += percentage / 100.0 * odds / total;
        }
    }
    demand
}

impl Reading {
    fn new(full_name: &str, description: &str, stack: &[String]) -> Self {
        let is_in_stack = |word: &str| stack.iter().any(|name| name.eq_ignore_ascii_case(word));
        let is_subject = |word: &str| {
            !is_in_stack(word) && !PLAIN_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
        };
        let mut reading = Self::default();
        for word in text::words(name::without_prefix(full_name)) {
            let tasks = tasks_of(word.text);
            reading.in_name |= tasks;
            reading.suits_stack |= is_in_stack(word.text);
            if tasks == 0 && is_subject(word.text) {
                reading.generality += OTHER_WORD;
            }
        }
        let mut proper_nouns = Vec::new();
        for (at, word) in text::words(description).take(SUBJECT_WORDS).enumerate() {
            let has_capital = word.text.starts_with(char::is_uppercase);
            let tasks = if at < OPENING_WORDS || has_capital { tasks_of(word.text) } else { 0 };
            if at < OPENING_WORDS {
                reading.in_opening |= tasks;
            }
            let starts_sentence = at == 0 || word.gap.contains(['.', '!', '?', ':', '"']);
            let is_proper = has_capital && !starts_sentence && tasks == 0 && is_subject(word.text);
            if is_proper && !proper_nouns.contains(&word.text) {
                proper_nouns.push(word.text);
            }
        }
        reading.generality += PROPER_NOUN * proper_nouns.len().min(MAX_PROPER_NOUNS) as f32
            + SUITS_STACK * f32::from(reading.suits_stack);
        reading
    }

    /// Its weight in the softmax of one task.
    fn odds(&self, task: usize) -> f32 {
        let [in_name, in_opening] =
            [self.in_name, self.in_opening].map(|mask| mask >> task & 1 == 1);
        if !in_name && !in_opening {
            return 0.0;
        }
        (IN_NAME * f32::from(in_name) + IN_OPENING * f32::from(in_opening) + self.generality).exp()
    }
}

/// The mask of the tasks that a word stands for.
fn tasks_of(word: &str) -> u32 {
    let initial = word.as_bytes()[0].to_ascii_lowercase();
    let matches = |keyword: &&str| {
        keyword.as_bytes()[0] == initial
            && match keyword.strip_suffix('*') {
                Some(start) => {
                    word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
                }
                None => word.eq_ignore_ascii_case(keyword),
            }
    };
    let found = TASKS.iter().position(|(_, keywords)| keywords.iter().any(matches));
    found.map_or(0, |task| 1 << task)
}

//! The choice among several general skills for one task.
//!
//! Such skills are all as right as each other, and which of them matches a turn's words best is
//! chance. If that decided, the cue would change from one turn to the next. So the judge only
//! settles whether the turn calls for a skill of that kind, and which one goes to what does not
//! change: this person's habits, the stack, and how plain the skill is, since each further thing that
//! a description promises is one that was not asked for.

use crate::Options;
use crate::appraisal::Appraisal;
use crate::model::logit;
use crate::pass::Pass;
use crate::tasks::Task;

/// A rival may serve the task this much less than the leader, which is within the classifier's error.
const SERVES_AS_WELL: f32 = 0.15;
/// That this person uses a skill says more than its description does.
const HABIT_REACH: f32 = 0.2;
/// One load weighs as much as this many cues that were passed over since.
const CUES_PER_LOAD: f32 = 4.0;

// In log-odds.
/// A rival that the judge puts further behind than this has something against it, such as its language.
const JUDGED_AS_WELL: f32 = 1.5;
/// Between such skills some of the difference in usefulness is chance, so only this much of it counts.
const USEFULNESS_SHARE: f32 = 0.7;
/// Where the prompt sets a subject, the reranker tells close rivals apart best.
const SUBJECT_PREFERENCE: f32 = 4.0;
const USED_PREFERENCE: f32 = 3.0;
/// Two skills for one task in one conversation would give the model two sets of instructions.
const CURRENT_PREFERENCE: f32 = 4.0;
const STACK_PREFERENCE: f32 = 1.0;
/// For each factor of e in a description's length, down to the shortest.
const LENGTH_PENALTY: f32 = 2.0;
const SHORTEST_DESCRIPTION: f32 = 6.0;

/// What this person has done with one element.
#[derive(Debug, Clone, Copy, Default)]
pub struct Habit {
    /// How often it has been loaded lately. A call by the person counts as several loads.
    pub uses: u32,
    /// How often it has been named since it was last loaded.
    pub ignored: u32,
    /// Whether this conversation has named it lately, or loaded it.
    pub is_current: bool,
}

impl Habit {
    /// From 0 to 1. One load may be chance, and a skill that was passed over ever since is no habit.
    fn strength(self) -> f32 {
        let uses = self.uses as f32;
        uses / (uses + 1.0 + self.ignored as f32 / CUES_PER_LOAD)
    }
}

/// Puts the favourite among the leader and its rivals first. It takes over the leader's chances,
/// which were about the kind of task, so that the choice never costs the turn its cue.
pub fn put_first(appraisals: &mut [Appraisal], pass: &Pass, options: &Options) {
    let Some(&leader) = appraisals.first().filter(|it| !it.is_named()) else { return };
    let Some(task) = leader.task else { return };
    // Habits cost the reading of a file, so they are asked for only where they can change a cue.
    let has_rivals = appraisals[1..].iter().any(|it| is_rival(it, &leader));
    let habits = options.habits.filter(|_| has_rivals && leader.confidence >= options.threshold);

    let (mut favourite, mut best) = (0, f32::MIN);
    for (at, rival) in appraisals.iter().enumerate().filter(|(_, it)| is_rival(it, &leader)) {
        let habit = habits.map(|of| of(rival.placed.address)).unwrap_or_default();
        let favour = favour(rival, habit, pass);
        if favour > best && serves_as_well(rival, habit, &leader, task) {
            (favourite, best) = (at, favour);
        }
    }
    appraisals[..=favourite].rotate_right(1);
    let first = &mut appraisals[0];
    first.confidence = first.confidence.max(leader.confidence);
    first.usefulness = first.usefulness.max(leader.usefulness);
}

fn is_rival(other: &Appraisal, leader: &Appraisal) -> bool {
    other.task == leader.task
        && !other.placed.is_refused
        && other.placed.eligibility.preference() >= leader.placed.eligibility.preference()
        && logit(other.confidence) >= logit(leader.confidence) - JUDGED_AS_WELL
}

fn serves_as_well(rival: &Appraisal, habit: Habit, leader: &Appraisal, task: Task) -> bool {
    let reach = SERVES_AS_WELL + HABIT_REACH * f32::from(habit.uses > 0 || habit.is_current);
    rival.purpose.service(task) >= leader.purpose.service(task) - reach
}

fn favour(rival: &Appraisal, habit: Habit, pass: &Pass) -> f32 {
    let Appraisal { placed, features, .. } = rival;
    let leads_by_subject = f32::from(pass.order[0].address == placed.address);
    let length = pass.scored(placed).description_length.max(SHORTEST_DESCRIPTION);
    USEFULNESS_SHARE * logit(rival.usefulness)
        + placed.boost
        + SUBJECT_PREFERENCE * leads_by_subject * features.sets_subject.powi(2)
        + USED_PREFERENCE * habit.strength()
        + CURRENT_PREFERENCE * f32::from(habit.is_current)
        + STACK_PREFERENCE * features.suits_stack
        - LENGTH_PENALTY * length.ln()
}

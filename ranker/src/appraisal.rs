//! From a pass's candidates to their final chances, by subject, task and this person's habits.

use crate::features::{CueFeatures, Demand};
use crate::model::judge::{self, Question};
use crate::model::logistic;
use crate::names::Mention;
use crate::pass::{Pass, Placed};
use crate::segment::Eligibility;
use crate::tasks::{Purpose, Task};
use crate::{MAX_SHOWN, Options};

/// The user asked for it by name, and could at worst have meant something else.
const CALLED_CONFIDENCE: f32 = 0.97;
/// A name in passing is as a rule a request too, unless the turn is about the skill itself.
const WRITTEN_CONFIDENCE: f32 = 0.8;
/// From this chance of serving the turn's task as a general skill, it stands for that task.
const SERVES_TASK: f32 = 0.15;
/// Habits cost the reading of a file, and cannot lift a candidate from under this confidence.
const WORTH_A_HABIT: f32 = 0.4;
/// From this share of a match, the words of paths and pastes have made it alone.
const ONLY_ASIDES: f32 = 0.9;
/// Skills for one task whose confidences differ by less than this are equally good. Their
/// usefulness, which varies more, may differ by twice as much.
const AS_GOOD_WITHIN: f32 = 0.04;
/// One that this person uses, or that the conversation already has, may be this far behind.
const HABIT_REACH: f32 = 0.25;
/// Between such skills most of the difference in usefulness is chance, so only this much of it counts.
const USEFULNESS_SHARE: f32 = 0.4;

// In log-odds.
/// A path or a log may tip a choice. To make one, it must be beyond all doubt.
const ASIDE_PENALTY: f32 = 2.5;
/// Where the prompt sets a subject or the gate is sure, the reranker tells close rivals apart better than the judge.
const SUBJECT_PREFERENCE: f32 = 4.0;
/// Among skills for one task, this person's own choice beats a slightly better description.
const USED_PREFERENCE: f32 = 3.0;
const STACK_PREFERENCE: f32 = 1.0;
/// For each factor of e in a description's length, down to the shortest.
const LENGTH_PENALTY: f32 = 2.0;
const SHORTEST_DESCRIPTION: f32 = 6.0;
/// Two skills for one task in one conversation would give the model two sets of instructions.
const CURRENT_PREFERENCE: f32 = 4.0;
/// A model that already knows its way passes over a right cue too, so backing off starts late, grows
/// slowly, and stops where a clear request still gets its cue.
const PATIENCE: f32 = 8.0;
const BACK_OFF_RATE: f32 = 0.3;
const MAX_BACK_OFF: f32 = 0.6;

/// What this person has done with one element.
#[derive(Debug, Clone, Copy, Default)]
pub struct Habit {
    /// How often it has been loaded lately.
    pub uses: u32,
    /// How often it has been named since it was last loaded.
    pub ignored: u32,
    /// Whether this conversation has named it lately, or loaded it.
    pub is_current: bool,
}

#[derive(Clone, Copy)]
pub struct Appraisal {
    pub placed: Placed,
    pub purpose: Purpose,
    pub features: CueFeatures,
    /// The chance that naming it is right, and the chance that the person would be glad of it.
    pub confidence: f32,
    pub usefulness: f32,
    /// The kind of task by which it suits the turn, if it is a general skill for one that is asked.
    pub task: Option<Task>,
    /// Orders the candidates: the log-odds of usefulness, and a preference for the reranker's first.
    merit: f32,
    /// Chooses among skills that would serve one task about equally well.
    favour: f32,
    is_habitual: bool,
}

/// The best few by subject and all that came by task or name, the best first.
pub fn contenders(pass: &Pass, options: &Options) -> Vec<Appraisal> {
    let contends = |&(place, placed): &(usize, &Placed)| {
        place < MAX_SHOWN || placed.mention.is_some() || pass.routed.contains(&placed.address)
    };
    let demand = Demand::new(pass.intent);
    let chosen = pass.order.iter().enumerate().filter(contends);
    let described: Vec<_> =
        chosen.map(|(_, placed)| (placed, features(pass, placed, &demand, options))).collect();
    let best = described.iter().fold(0.0, |best, (_, it)| it.task_useful_general.max(best));

    let mut appraisals: Vec<Appraisal> = Vec::with_capacity(described.len());
    for (placed, features) in described {
        let new = Appraisal::new(pass, placed, features, best, options);
        let place = appraisals.partition_point(|old| old.precedence() >= new.precedence());
        appraisals.insert(place, new);
    }
    put_favourite_first(&mut appraisals, options.threshold);
    appraisals
}

/// Several general skills for one task are all as right as each other, and which of them matches a
/// turn's words best is chance. If that decided, the cue would change from one turn to the next. So
/// the choice goes to what does not change: this person's habits, the stack, and how plain the skill
/// is, since each further thing that a description promises is one that was not asked for.
fn put_favourite_first(appraisals: &mut [Appraisal], threshold: f32) {
    let Some(&leader) = appraisals.first().filter(|it| it.task.is_some() && !it.is_named()) else {
        return;
    };
    let mut favourite = 0;
    for (at, rival) in appraisals.iter().enumerate() {
        let reach = if rival.is_habitual { HABIT_REACH } else { AS_GOOD_WITHIN };
        // The choice must not cost the turn its cue.
        let least = (leader.confidence - reach).max(threshold.min(leader.confidence));
        let is_as_good = rival.task == leader.task
            && !rival.placed.is_refused
            && rival.confidence >= least
            && rival.usefulness >= leader.usefulness - 2.0 * reach;
        if is_as_good && rival.favour > appraisals[favourite].favour {
            favourite = at;
        }
    }
    appraisals[..=favourite].rotate_right(1);
}

impl Appraisal {
    /// For a candidate that is not among the [`contenders`].
    pub fn of(pass: &Pass, placed: &Placed, options: &Options) -> Self {
        let features = features(pass, placed, &Demand::new(pass.intent), options);
        Self::new(pass, placed, features, 1.0, options)
    }

    fn new(
        pass: &Pass,
        placed: &Placed,
        mut features: CueFeatures,
        best_by_task: f32,
        options: &Options,
    ) -> Self {
        features.task_lead = features.task_useful_general - best_by_task;
        let [mut right, useful] = [Question::Right, Question::Useful].map(|question| {
            judge::log_odds(question, &features).max(features.subject_as_request) + placed.boost
        });
        let purpose = purpose(pass, placed);
        let task = served_task(pass, &purpose);
        if task.is_none() && features.by_asides >= ONLY_ASIDES {
            right -= ASIDE_PENALTY;
        }

        let preference = SUBJECT_PREFERENCE * f32::from(pass.order[0].address == placed.address);
        let merit =
            useful + preference * features.sets_subject.max(logistic(features.subject)).powi(2);
        let mut favour = USEFULNESS_SHARE * useful
            + preference * features.sets_subject.powi(2)
            + STACK_PREFERENCE * features.suits_stack
            - LENGTH_PENALTY
                * pass.scored(placed).description_length.max(SHORTEST_DESCRIPTION).ln();
        let mut is_habitual = false;
        if let Some(habits) = options.habits.filter(|_| logistic(right) >= WORTH_A_HABIT) {
            let habit = habits(placed.address);
            right -= habit.back_off();
            favour += habit.preference();
            is_habitual = habit.preference() > 0.0;
        }
        let floor = match placed.mention {
            Some(Mention::Called) => CALLED_CONFIDENCE,
            Some(Mention::Written) if features.about_agents < 0.5 => WRITTEN_CONFIDENCE,
            _ => 0.0,
        };
        // `max` also turns the NaN of a damaged card into the floor.
        let [confidence, usefulness] = [right, useful].map(|it| logistic(it).max(floor));
        Self {
            placed: *placed,
            purpose,
            features,
            confidence,
            usefulness,
            task,
            merit,
            favour,
            is_habitual,
        }
    }

    /// Whether the prompt asks for it by name.
    pub fn is_named(&self) -> bool {
        self.placed.mention >= Some(Mention::Written) && self.confidence >= WRITTEN_CONFIDENCE
    }

    fn precedence(&self) -> (bool, bool, f32) {
        (!self.placed.is_refused, self.is_named(), self.merit)
    }
}

impl Habit {
    fn preference(self) -> f32 {
        USED_PREFERENCE * f32::from(self.uses > 0) + CURRENT_PREFERENCE * f32::from(self.is_current)
    }

    fn back_off(self) -> f32 {
        (BACK_OFF_RATE * (self.ignored as f32 / PATIENCE).ln()).clamp(0.0, MAX_BACK_OFF)
    }
}

fn features(pass: &Pass, placed: &Placed, demand: &Demand, options: &Options) -> CueFeatures {
    let scored = pass.scored(placed);
    let mut features = CueFeatures {
        mention: placed.mention.map_or(0.0, |mention| f32::from(mention as u8)),
        suits_stack: f32::from(scored.suits_stack),
        other_language: f32::from(scored.is_for_other_language),
        ..CueFeatures::default()
    };
    let (gate, log_odds) = pass.gate(placed);
    features.add_subject(&gate, log_odds, &pass.intent);
    features.add_words(&pass.query, pass.reranked.matches(placed.candidate), options.project_nouns);
    features.add_task(demand, &purpose(pass, placed));
    features
}

/// An agent is named only for its subject, however general it is.
fn purpose(pass: &Pass, placed: &Placed) -> Purpose {
    let purpose = Purpose::from_bytes(pass.scored(placed).purpose);
    if placed.eligibility == Eligibility::Agent {
        Purpose { generality: 0.0, ..purpose }
    } else {
        purpose
    }
}

fn served_task(pass: &Pass, purpose: &Purpose) -> Option<Task> {
    let service = |task: Task| pass.intent.chance(task) * purpose.chance(task) * purpose.generality;
    let best = Task::ALL.into_iter().max_by(|&a, &b| service(a).total_cmp(&service(b)))?;
    (service(best) >= SERVES_TASK).then_some(best)
}

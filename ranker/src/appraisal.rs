//! From a pass's candidates to their final chances, by subject and task together.

use crate::features::{CueFeatures, Demand};
use crate::model::judge::{self, Question};
use crate::model::{logistic, logit};
use crate::names::Mention;
use crate::pass::{Pass, Placed};
use crate::segment::Eligibility;
use crate::tasks::{Purpose, Task};
use crate::{MAX_SHOWN, Options, favourite};

/// The user asked for it by name, and could at worst have meant something else.
const CALLED_CONFIDENCE: f32 = 0.97;
/// A name in passing is as a rule a request too, unless the turn is about the skill itself.
const WRITTEN_CONFIDENCE: f32 = 0.8;
/// From this chance of serving the turn's task as a general skill, it stands for that task.
const SERVES_TASK: f32 = 0.15;
/// From this share of a match, the words of paths and pastes have made it alone.
const ONLY_ASIDES: f32 = 0.9;

// In log-odds.
/// A path or a log may tip a choice. To make one, it must be beyond all doubt.
const ASIDE_PENALTY: f32 = 2.5;
/// Where the prompt sets a subject or the gate is sure, the reranker tells close rivals apart better than the judge.
const SUBJECT_PREFERENCE: f32 = 4.0;
/// Below this the judge's differences are noise, and the reranker's order stands.
const OF_NO_USE: f32 = -2.2;
/// A model that already knows its way passes over a right cue too, so backing off starts late, grows
/// slowly, and stops where a clear request still gets its cue.
const PATIENCE: f32 = 8.0;
const BACK_OFF_RATE: f32 = 0.3;
const MAX_BACK_OFF: f32 = 0.6;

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
}

/// The best few by subject and all that came by task or name, the best first.
pub fn contenders(pass: &Pass, options: &Options) -> Vec<Appraisal> {
    let contends = |&(place, placed): &(usize, &Placed)| {
        place < MAX_SHOWN || placed.mention.is_some() || pass.routed.contains(&placed.address)
    };
    let demand = Demand::new(pass.intent);
    let chosen = pass.order.iter().enumerate().filter(contends);
    let described: Vec<_> =
        chosen.map(|(_, placed)| (placed, describe(pass, placed, &demand, options))).collect();
    let best = described.iter().fold(0.0, |best, (_, (_, it))| it.task_useful_general.max(best));

    let mut appraisals: Vec<Appraisal> = Vec::with_capacity(described.len());
    for (placed, (purpose, features)) in described {
        let new = Appraisal::new(pass, placed, purpose, features, best);
        let place = appraisals.partition_point(|old| old.precedence() >= new.precedence());
        appraisals.insert(place, new);
    }
    favourite::put_first(&mut appraisals, pass, options);
    appraisals.iter_mut().for_each(|it| it.back_off(options));
    appraisals
}

impl Appraisal {
    /// For a candidate that is not among the [`contenders`].
    pub fn of(pass: &Pass, placed: &Placed, options: &Options) -> Self {
        let (purpose, features) = describe(pass, placed, &Demand::new(pass.intent), options);
        Self::new(pass, placed, purpose, features, 1.0)
    }

    fn new(
        pass: &Pass,
        placed: &Placed,
        purpose: Purpose,
        mut features: CueFeatures,
        best_by_task: f32,
    ) -> Self {
        features.task_lead = features.task_useful_general - best_by_task;
        let [mut right, useful] = [Question::Right, Question::Useful].map(|question| {
            judge::log_odds(question, &features).max(features.subject_as_request) + placed.boost
        });
        let task = served_task(pass, &purpose);
        if task.is_none() && features.by_asides >= ONLY_ASIDES {
            right -= ASIDE_PENALTY;
        }

        let preference = SUBJECT_PREFERENCE * f32::from(pass.order[0].address == placed.address);
        let merit = useful.max(OF_NO_USE)
            + preference * features.sets_subject.max(logistic(features.subject)).powi(2);
        let floor = match placed.mention {
            Some(Mention::Called) => CALLED_CONFIDENCE,
            Some(Mention::Written) if features.about_agents < 0.5 => WRITTEN_CONFIDENCE,
            _ => 0.0,
        };
        // `max` also turns the NaN of a damaged card into the floor.
        let [confidence, usefulness] = [right, useful].map(|it| logistic(it).max(floor));
        Self { placed: *placed, purpose, features, confidence, usefulness, task, merit }
    }

    /// Lowers the confidence of one that is often named and never loaded. Habits cost the reading
    /// of a file, so they are asked for only where that could silence it.
    fn back_off(&mut self, options: &Options) {
        let is_at_stake = self.confidence >= options.threshold && !self.is_named();
        if let Some(habits) = options.habits.filter(|_| is_at_stake) {
            let ignored = habits(self.placed.address).ignored as f32;
            let penalty = (BACK_OFF_RATE * (ignored / PATIENCE).ln()).min(MAX_BACK_OFF);
            if penalty > 0.0 {
                self.confidence = logistic(logit(self.confidence) - penalty);
            }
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

fn describe(
    pass: &Pass,
    placed: &Placed,
    demand: &Demand,
    options: &Options,
) -> (Purpose, CueFeatures) {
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
    let purpose = purpose(pass, placed);
    features.add_task(demand, &purpose);
    (purpose, features)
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
    let service = |task: Task| pass.intent.chance(task) * purpose.service(task);
    let best = Task::ALL.into_iter().max_by(|&a, &b| service(a).total_cmp(&service(b)))?;
    (service(best) >= SERVES_TASK).then_some(best)
}

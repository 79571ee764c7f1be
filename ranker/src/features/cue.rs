//! What the judge knows of a candidate: its subject, its kind of task, and the turn.

use super::{GateFeatures, TermMatch, features};
use crate::fields::{Field, PART_WEIGHT};
use crate::model::judge::{self, Question};
use crate::query::Query;
use crate::tasks::{Intent, PerTask, Purpose, Task};

// In log-odds.
/// The gate was fitted to labels that accept one skill where several would do, so it errs low. This
/// takes the chance from which it does best on authors' prompts, 0.26, to the usual threshold.
const REQUEST_SHIFT: f32 = 1.75;
/// Leaves no floor to speak of under a prompt that more likely than not sets no subject.
const PASSING_PENALTY: f32 = 8.0;

/// A prompt that has all of a telling phrase from the description is what its author had in mind,
/// whatever its manner. Only a phrase of several uncommon words can reach this.
const WHOLE_PHRASE: f32 = 0.75;

features! {
    CueFeatures {
        /// The gate's log-odds, which know only the subject.
        subject,
        /// The same for a prompt that sets a subject, and far less for any other. See [`Self::add_subject`].
        subject_as_request,
        /// These are the gate's own features of the same names.
        log_share,
        covered_brief,
        best_term,
        best_jargon,
        jargon_gap,
        held_brief,
        name_covered,
        name_missing,
        meaning,
        meaning_brief,
        meaning_name,
        chatter,
        length,
        library_size,
        /// The share of the match that comes from the project's own nouns, and from paths and pastes.
        by_project_nouns,
        by_asides,
        /// How far from everyday English the best word is that its name or description shares with
        /// the prompt, and whether the prompt writes that word as a name.
        best_word_rank,
        best_word_capitalised,
        /// How plainly the prompt names it, from 0 for not at all.
        mention,
        suits_stack,
        /// Its name has a language that neither the prompt nor the project has.
        other_language,
        sets_subject,
        /// The prompt is in another language, whose kinds of task are told less surely.
        is_foreign,
        /// The chance of each kind of turn that seldom needs a skill.
        carries_on,
        asks,
        edits,
        runs,
        /// The chance that the turn is about skills themselves, where a name is no request.
        about_agents,
        /// The chance that the turn asks for a task that the skill is for, and that times generality.
        same_task,
        same_task_general,
        /// The affinities of its tasks with the turn's, and those times generality.
        task_right,
        task_useful,
        task_right_general,
        task_useful_general,
        /// The last of these, less the best among all candidates.
        task_lead,
        /// The same by its one best task, which its side lines cannot dilute.
        best_task_general,
        best_right_general,
        generality,
        /// The chance of its likeliest task, and how the turn stands to that task. Apart, they let
        /// the judge trust a plain request where it is unsure of the skill.
        main_chance,
        main_asked,
        main_right,
        main_useful,
        /// The chance that it would commit, publish or release without being asked to.
        overreach,
    }
}

/// What the turn asks, worked out once for all of its candidates.
pub struct Demand {
    intent: Intent,
    right: PerTask,
    useful: PerTask,
}

impl Demand {
    pub fn new(intent: Intent) -> Self {
        let [right, useful] =
            [Question::Right, Question::Useful].map(|it| judge::affinities(it, &intent.tasks));
        Self { intent, right, useful }
    }
}

impl CueFeatures {
    /// The judge learns mostly from conversations, where a matching word is often an accident, and
    /// so it is wary. A prompt that sets a subject is what the gate was fitted on, and there the
    /// gate's word stands as a floor under the judge's.
    pub fn add_subject(&mut self, gate: &GateFeatures, log_odds: f32, intent: &Intent) {
        let GateFeatures { prompt, rivalry, document, .. } = gate;
        let quotes_skill = document.phrase_covered >= WHOLE_PHRASE;
        let in_passing = if quotes_skill { 0.0 } else { 1.0 - intent.sets_subject };
        *self = Self {
            subject: log_odds,
            subject_as_request: log_odds + REQUEST_SHIFT - PASSING_PENALTY * in_passing.powi(2),
            log_share: rivalry.log_share,
            covered_brief: rivalry.covered_brief,
            best_term: rivalry.best_term,
            best_jargon: rivalry.best_jargon,
            jargon_gap: rivalry.jargon_gap,
            held_brief: rivalry.held_brief,
            name_covered: document.name_covered,
            name_missing: document.name_missing,
            meaning: document.meaning,
            meaning_brief: document.meaning_brief,
            meaning_name: document.meaning_name,
            chatter: prompt.chatter,
            length: prompt.length,
            library_size: prompt.library_size,
            ..*self
        };
    }

    /// Where the matching words come from. `project_nouns` holds tokens' keys.
    pub fn add_words(&mut self, query: &Query, matches: &[TermMatch], project_nouns: &[u32]) {
        let (mut total, mut best) = (f32::EPSILON, 0.0);
        for (term, found) in query.terms.iter().zip(matches) {
            let worth = term.telling() * found.weight;
            total += worth;
            self.by_project_nouns += worth * f32::from(project_nouns.contains(&term.key));
            self.by_asides += worth * f32::from(term.emphasis < PART_WEIGHT);
            if worth > best && (found.is_in(Field::Name) || found.is_in(Field::Description)) {
                best = worth;
                self.best_word_rank = term.traits.word_rank;
                self.best_word_capitalised = f32::from(term.word.starts_with(char::is_uppercase));
            }
        }
        self.by_project_nouns /= total;
        self.by_asides /= total;
    }

    pub fn add_task(&mut self, demand: &Demand, purpose: &Purpose) {
        let asked = |task| demand.intent.chance(task);
        // Squares let a skill's main task outweigh its side lines, and a doubtful one count little.
        let squares = purpose.tasks.map(|chance| chance * chance);
        let total = squares.iter().sum::<f32>().max(0.5);
        let mean = |of: &PerTask| crate::model::dot(&squares, of) / total;
        let (same_task, task_right, task_useful) =
            (mean(&demand.intent.tasks), mean(&demand.right), mean(&demand.useful));
        let best = |of: &PerTask| {
            of.iter().zip(&purpose.tasks).fold(0.0, |best: f32, (a, b)| best.max(a * b))
        };
        let main = purpose.main();
        let of_main = |of: &PerTask| main.map_or(0.0, |task| of[task as usize]);
        *self = Self {
            best_task_general: best(&demand.intent.tasks) * purpose.generality,
            best_right_general: best(&demand.right) * purpose.generality,
            generality: purpose.generality,
            main_chance: purpose.tasks.into_iter().fold(0.0, f32::max),
            main_asked: of_main(&demand.intent.tasks),
            main_right: of_main(&demand.right),
            main_useful: of_main(&demand.useful),
            sets_subject: demand.intent.sets_subject,
            is_foreign: f32::from(demand.intent.is_foreign),
            carries_on: asked(Task::Continue),
            asks: asked(Task::Ask),
            edits: asked(Task::Change),
            runs: asked(Task::Run),
            about_agents: asked(Task::Agent),
            same_task,
            same_task_general: same_task * purpose.generality,
            task_right,
            task_useful,
            task_right_general: task_right * purpose.generality,
            task_useful_general: task_useful * purpose.generality,
            overreach: overreach(&demand.intent, purpose),
            ..*self
        };
    }
}

/// A pull request or a release takes a commit, so whoever asks for one has asked for that too.
fn overreach(intent: &Intent, purpose: &Purpose) -> f32 {
    let [commit, pr, release] = [Task::Commit, Task::Pr, Task::Release].map(|it| intent.chance(it));
    let unasked = |task, asked: f32| purpose.chance(task) * (1.0 - asked);
    unasked(Task::Commit, commit.max(pr).max(release))
        .max(unasked(Task::Pr, pr))
        .max(unasked(Task::Release, release))
}

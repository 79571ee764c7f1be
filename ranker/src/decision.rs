//! Which reading of a prompt to trust, and which of its candidates to show.
//!
//! A prompt is first ranked whole. A long one may be a paste with a question at one end, so those
//! lines are tried alone, and the surest reading leads. A short one may join two requests, so each
//! clause that the winner does not take care of is ranked too. Then every choice gets a verdict.

use skillcue_index::Error;

use super::appraisal::{self, Appraisal};
use super::model::judge;
use super::pass::{Pass, Placed, Ranker};
use super::query::focus;
use super::segment::Eligibility;
use super::shortlist::Size;
use super::tasks::{Purpose, Task};
use super::{MAX_SHOWN, Options, Prompt};

// What is asked of a candidate beyond the threshold.
/// An agent is costly to follow, and a skill that only the user can run interrupts them.
const COSTLY_MARGIN: f32 = 0.25;
/// A clause is short and out of its context, so it must be plain what it asks for.
const CLAUSE_MARGIN: f32 = 0.2;
/// A second name makes the first read as optional.
const RUNNER_UP_MARGIN: f32 = 0.16;
/// A name is worth a risk only as far as it may help. So from this usefulness down, what is asked
/// rises by this share of the shortfall.
const WORTH_A_RISK: f32 = 0.5;
const SLIGHT_USE_MARGIN: f32 = 0.5;
/// However quiet the user wants it, a candidate this sure is shown.
const HIGHEST_BAR: f32 = 0.95;
/// A runner-up is shown only if it is about as likely as not to be of use.
const RUNNER_UP_USEFULNESS: f32 = 0.45;

/// A clause is the winner's own business if the winner's name or description holds this much of it.
const CLAUSE_COVERED: f32 = 0.3;
/// Where the whole prompt has no likelier candidate than this, none of its clauses has a winner.
const WORTH_SPLITTING: f32 = 0.2;
/// In log-odds: the bundled skill is about twice as likely as the best installed one.
const BUNDLED_LEAD: f32 = 0.7;
/// From this chance a task is taken as asked for.
const ASKED: f32 = 0.5;
/// From this one it is taken as one that a skill does, if only as a side line.
const DONE: f32 = 0.35;

pub struct Decision<'a> {
    /// The first is the one that leads; any others are of single clauses.
    pub passes: Vec<Pass<'a>>,
    /// Best first.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pass: usize,
    pub appraisal: Appraisal,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Shown,
    /// With the confidence that it needed.
    UnderThreshold(f32),
    /// It would do no harm, but the turn hardly needs it.
    OfLittleUse,
    Outranked,
    /// The prompt turns down a word of its name.
    Refused,
    /// It would also do this, which the prompt does not ask for.
    DoesMore(Task),
    /// One of the host's own skills fits clearly better.
    LeftToHost,
    SecondAgent,
}

/// Judges the first `depth` candidates.
pub fn decide<'a>(
    ranker: &mut Ranker<'a>,
    prompt: &'a Prompt,
    depth: usize,
) -> Result<Decision<'a>, Error> {
    let options = ranker.options;
    let mut main = ranker.whole_pass(prompt, Size::CONTENDERS, None)?;
    let mut appraisals = appraisal::contenders(&main, options);
    for line in focus::edges(&prompt.english, &focus::stretches(&prompt.english)) {
        let question = ranker.part_pass(line)?;
        let theirs = appraisal::contenders(&question, options);
        if lead(&theirs) > lead(&appraisals) {
            (main, appraisals) = (question, theirs);
        }
    }

    let is_worth_splitting = appraisals.iter().any(|it| it.confidence >= WORTH_SPLITTING);
    // The contenders are never fewer than what is shown, so only an explanation asks for the rest.
    let others = main.order.iter().filter(|placed| appraisals.iter().all(|it| !it.is(placed)));
    let others = others.take(depth.saturating_sub(appraisals.len()));
    let others: Vec<_> = others.map(|placed| Appraisal::of(&main, placed, options)).collect();
    let choices = appraisals.into_iter().chain(others).map(|it| Choice::new(0, it)).collect();
    let mut decision = Decision { passes: vec![main], choices };
    if is_worth_splitting {
        for clause in focus::clauses(&prompt.english) {
            decision.add_clause(ranker, clause)?;
        }
    }
    decision.judge(options);
    decision.choices.truncate(depth);
    Ok(decision)
}

fn lead(appraisals: &[Appraisal]) -> f32 {
    appraisals.first().map_or(0.0, |first| first.confidence)
}

fn covers(pass: &Pass, placed: &Placed, clause: &str) -> bool {
    let (mut held, mut total) = (0.0, 0.0);
    for (term, found) in pass.query.terms.iter().zip(pass.reranked.matches(placed.candidate)) {
        if clause.contains(term.word) {
            total += term.telling();
            held += term.telling() * found.weight;
        }
    }
    held >= CLAUSE_COVERED * total
}

/// The step that others would see, and that a skill would take beyond the commit that was asked for.
fn unasked_step(pass: &Pass, purpose: &Purpose) -> Option<Task> {
    let is_unasked =
        |&step: &Task| purpose.chance(step) >= DONE && pass.intent.chance(step) < ASKED;
    let asks_commit = pass.intent.chance(Task::Commit) >= ASKED;
    [Task::Pr, Task::Release].into_iter().find(is_unasked).filter(|_| asks_commit)
}

impl Appraisal {
    fn is(&self, placed: &Placed) -> bool {
        self.placed.address == placed.address
    }

    /// Whether it leaves nothing for the other to do. A pull request takes a commit.
    fn rivals(&self, other: &Self) -> bool {
        let does = |task| self.task == Some(task) || self.purpose.chance(task) >= DONE;
        self.is(&other.placed)
            || other.task.is_some_and(|task| does(task) || task == Task::Commit && does(Task::Pr))
    }
}

impl Choice {
    fn new(pass: usize, appraisal: Appraisal) -> Self {
        Self { pass, appraisal, verdict: Verdict::Outranked }
    }
}

impl<'a> Decision<'a> {
    /// Ranks a clause alone, unless the winner plainly takes care of it.
    fn add_clause(&mut self, ranker: &mut Ranker<'a>, clause: &'a str) -> Result<(), Error> {
        let Some(&winner) = self.choices.first() else { return Ok(()) };
        let bar = judge::thresholds().normal;
        // Two tasks that tie leave their skills half of the confidence each.
        let is_in_doubt = winner.appraisal.confidence < bar;
        if !is_in_doubt
            && winner.pass == 0
            && covers(&self.passes[0], &winner.appraisal.placed, clause)
        {
            return Ok(());
        }
        let pass = ranker.part_pass(clause)?;
        let Some(&best) = appraisal::contenders(&pass, ranker.options).first() else {
            return Ok(());
        };
        if best.confidence < bar + CLAUSE_MARGIN {
            return Ok(());
        }
        let leading = if is_in_doubt { 0 } else { 1 };
        let place = leading + self.choices[leading..].iter().take_while(|it| it.pass > 0).count();
        if self.choices[..place].iter().any(|it| it.appraisal.rivals(&best)) {
            return Ok(());
        }
        self.choices.retain(|it| !it.appraisal.is(&best.placed));
        self.choices.insert(place, Choice::new(self.passes.len(), best));
        self.passes.push(pass);
        Ok(())
    }

    fn judge(&mut self, options: &Options) {
        for at in 0..self.choices.len() {
            self.choices[at].verdict = self.verdict(at, options);
        }
        // A list in order reads wrongly if a later entry is surer than an earlier one.
        self.choices.sort_by_key(|it| it.verdict != Verdict::Shown);
        let shown = self.choices.iter().take_while(|it| it.verdict == Verdict::Shown).count();
        self.choices[..shown]
            .sort_by(|a, b| b.appraisal.confidence.total_cmp(&a.appraisal.confidence));
        let mut ceiling = 1.0;
        for choice in &mut self.choices {
            ceiling = choice.appraisal.confidence.min(ceiling);
            choice.appraisal.confidence = ceiling;
        }
    }

    fn verdict(&self, at: usize, options: &Options) -> Verdict {
        let Choice { pass: number, appraisal: own, .. } = &self.choices[at];
        let (pass, placed) = (&self.passes[*number], &own.placed);
        let earlier = &self.choices[..at];
        let shown = || earlier.iter().filter(|it| it.verdict == Verdict::Shown);
        // One that would do too much has stepped aside, and the next takes its place.
        let leader = earlier.iter().find(|it| !matches!(it.verdict, Verdict::DoesMore(_)));
        let leader = leader.filter(|_| *number == 0 && !own.is_named());

        let margin = match placed.eligibility {
            _ if own.is_named() => 0.0,
            Eligibility::Agent | Eligibility::UserOnly => COSTLY_MARGIN,
            _ if leader.is_some() => RUNNER_UP_MARGIN,
            _ => 0.0,
        };
        let slight_use = SLIGHT_USE_MARGIN * (WORTH_A_RISK - own.usefulness).max(0.0);
        let least = (options.threshold + slight_use.max(margin)).min(HIGHEST_BAR);
        let host_wins = |bundled: Placed| {
            (bundled.mention, bundled.score) > (placed.mention, placed.score + BUNDLED_LEAD)
        };
        let is_outranked = |leader: &Choice| {
            leader.verdict != Verdict::Shown
                || leader.appraisal.is_named()
                || own.confidence < least
                || own.usefulness < RUNNER_UP_USEFULNESS
                || shown().any(|it| it.appraisal.rivals(own))
        };
        let is_agent = |placed: &Placed| placed.eligibility == Eligibility::Agent;

        if placed.is_refused {
            Verdict::Refused
        } else if leader.is_some_and(is_outranked) || shown().count() >= MAX_SHOWN {
            Verdict::Outranked
        } else if own.task.is_none() && pass.bundled.is_some_and(host_wins) {
            Verdict::LeftToHost
        } else if let Some(step) = unasked_step(pass, &own.purpose).filter(|_| !own.is_named()) {
            Verdict::DoesMore(step)
        } else if own.confidence < least {
            Verdict::UnderThreshold(least)
        } else if own.usefulness < judge::thresholds().usefulness {
            Verdict::OfLittleUse
        } else if is_agent(placed) && shown().any(|it| is_agent(&it.appraisal.placed)) {
            Verdict::SecondAgent
        } else {
            Verdict::Shown
        }
    }
}

//! Which reading of a prompt to trust, and which of its candidates to show.

use skillcue_index::Error;

use super::names::Mention;
use super::pass::{Pass, Placed, Ranker};
use super::query::focus::{self, Stretch};
use super::shelf::Standing;
use super::shortlist::Size;
use super::{MAX_SHOWN, Options};

/// An agent is costly to follow, and a skill that only the user can run interrupts them.
const STRONG_MATCH: f32 = 0.6;
/// A clause is short and out of its context, so it must be plain what it asks for.
const SECOND_TASK: f32 = 0.7;
/// A clause is the winner's own business if the winner's name or description holds this much of it.
const CLAUSE_COVERED: f32 = 0.3;
/// In log-odds: the bundled skill is about twice as likely as the best installed one.
const BUNDLED_LEAD: f32 = 0.7;

pub struct Decision<'a> {
    /// The first is the one that leads; any others are of single tasks.
    pub passes: Vec<Pass<'a>>,
    /// Best first.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pass: usize,
    pub placed: Placed,
    pub confidence: f32,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Shown,
    /// With the confidence that it needed.
    UnderThreshold(f32),
    Outranked,
    /// The prompt turns down a word of its name.
    Refused,
    /// One of the host's own skills fits clearly better.
    LeftToHost,
    SecondAgent,
}

/// Judges the first `depth` candidates.
pub fn decide<'a>(
    ranker: &mut Ranker<'a>,
    prompt: &'a str,
    depth: usize,
) -> Result<Decision<'a>, Error> {
    let stretches = focus::stretches(prompt);
    let mut main = ranker.pass(&stretches, Size::CONTENDERS, None)?;
    for line in focus::edges(prompt, &stretches) {
        let question = ranker.pass(&[Stretch::typed(line)], Size::CONTENDERS, None)?;
        if lead(&question) > lead(&main) {
            main = question;
        }
    }

    let choices = main.order.iter().take(depth).map(|it| Choice::new(0, &main, it)).collect();
    let mut decision = Decision { passes: vec![main], choices };
    for task in focus::tasks(prompt) {
        decision.add_task(ranker, task)?;
    }
    decision.choices.truncate(depth);
    decision.judge(ranker.options);
    Ok(decision)
}

fn lead(pass: &Pass) -> f32 {
    pass.order.first().map_or(0.0, |first| pass.confidence(first))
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

impl Choice {
    fn new(number: usize, pass: &Pass, placed: &Placed) -> Self {
        let confidence = pass.confidence(placed);
        Self { pass: number, placed: *placed, confidence, verdict: Verdict::Outranked }
    }
}

impl<'a> Decision<'a> {
    /// Ranks a clause alone, unless the winner plainly takes care of it.
    fn add_task(&mut self, ranker: &mut Ranker<'a>, task: &'a str) -> Result<(), Error> {
        let Some(&winner) = self.choices.first() else { return Ok(()) };
        let threshold = ranker.options.model.threshold;
        // Two tasks that tie leave their skills half of the confidence each.
        let is_in_doubt = winner.confidence < threshold;
        if !is_in_doubt && covers(&self.passes[0], &self.passes[0].order[0], task) {
            return Ok(());
        }
        let pass = ranker.pass(&[Stretch::typed(task)], Size::CONTENDERS, None)?;
        let Some(best) = pass.order.first() else { return Ok(()) };
        let best = Choice::new(self.passes.len(), &pass, best);
        let is_other = |known: &Choice| known.placed.spot != best.placed.spot;
        let place = 1 + self.choices[1..].iter().take_while(|known| known.pass > 0).count();
        if !is_other(&winner) && is_in_doubt && best.confidence >= SECOND_TASK {
            self.choices[0] = best;
        } else if best.confidence >= threshold && self.choices[..place].iter().all(is_other) {
            self.choices.retain(is_other);
            self.choices.insert(place, best);
        } else {
            return Ok(());
        }
        self.passes.push(pass);
        Ok(())
    }

    fn judge(&mut self, options: &Options) {
        for at in 0..self.choices.len() {
            // A list in order reads wrongly if a later entry is surer than the first.
            if at > 0 && self.choices[at].pass == 0 {
                self.choices[at].confidence =
                    self.choices[at].confidence.min(self.choices[at - 1].confidence);
            }
            self.choices[at].verdict = self.verdict(at, options);
        }
    }

    fn verdict(&self, at: usize, options: &Options) -> Verdict {
        let Choice { pass, placed, confidence, .. } = self.choices[at];
        let is_runner_up = at > 0 && pass == 0 && placed.mention != Some(Mention::Explicit);
        let least = match placed.standing {
            Standing::Agent | Standing::UserOnly if pass == 0 => STRONG_MATCH,
            _ if pass > 0 => SECOND_TASK,
            _ if is_runner_up => options.model.runner_up_threshold,
            _ => options.model.threshold,
        };
        // The user's threshold moves all of them alike.
        let least = least + options.threshold - options.model.threshold;
        let pass = &self.passes[pass];
        let host_wins = |bundled: Placed| {
            (bundled.mention, bundled.score) > (placed.mention, placed.score + BUNDLED_LEAD)
        };
        let is_shown_agent =
            |it: &Choice| it.verdict == Verdict::Shown && it.placed.standing == Standing::Agent;
        let leader = &self.choices[0];

        if pass.scored(&placed).is_refused {
            Verdict::Refused
        } else if pass.bundled.is_some_and(host_wins) && !is_runner_up {
            Verdict::LeftToHost
        } else if at >= MAX_SHOWN
            || is_runner_up
                && (confidence < least
                    || leader.verdict == Verdict::LeftToHost
                    || leader.placed.mention.is_some())
        {
            Verdict::Outranked
        } else if confidence < least {
            Verdict::UnderThreshold(least)
        } else if placed.standing == Standing::Agent
            && self.choices[..at].iter().any(is_shown_agent)
        {
            Verdict::SecondAgent
        } else {
            Verdict::Shown
        }
    }
}

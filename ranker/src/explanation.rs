//! Why the ranker chose as it did. It runs the same passes as [`super::rank`], and keeps their workings.

use skillcue_index::Error;

use super::appraisal::Appraisal;
use super::decision::{Verdict, decide};
use super::features::{CueFeatures, DocumentFeatures};
use super::fields::Field;
use super::pass::{Pass, Placed, Ranker};
use super::tasks::{Intent, Purpose, Task};
use super::{DocAddress, Options, Prompt, Segment, Size};

pub struct Explanation {
    /// The prompt in English, if it was written in another language.
    pub gloss: Option<String>,
    /// What kinds of task it asks for.
    pub intent: Intent,
    /// The terms of the part of the prompt that was ranked.
    pub terms: Vec<Term>,
    /// Words that the prompt turns down.
    pub refused: Vec<String>,
    /// The chance that the prompt carries on a conversation and sets no task.
    pub chatter: f32,
    /// Best first. The one asked about comes last if it is not among the best.
    pub candidates: Vec<Account>,
    /// The host's own skill, if it ranks above all that is installed.
    pub bundled: Option<DocAddress>,
}

pub struct Term {
    pub word: String,
    pub term: String,
    pub weight: f32,
    /// How many documents hold it.
    pub holders: u32,
}

/// How one candidate came by its score. The contributions add up to it.
pub struct Account {
    pub address: DocAddress,
    /// Counted from 1. Absent if it was not on the shortlist.
    pub place: Option<usize>,
    pub verdict: Verdict,
    pub confidence: f32,
    /// The chance that the person would be glad of it, where `confidence` also counts the harmless.
    pub usefulness: f32,
    pub purpose: Purpose,
    /// The kind of task by which it suits the prompt, if it is a general skill for one.
    pub task: Option<Task>,
    /// What the judge went by.
    pub evidence: CueFeatures,
    /// How well its subject fits, against the other candidates.
    pub score: f32,
    pub terms: Vec<TermAccount>,
    pub features: Vec<FeatureAccount>,
}

pub struct TermAccount {
    pub term: String,
    /// Where the document has it. A term that it lacks can still count, by its meaning.
    pub fields: Vec<&'static str>,
    pub contribution: f32,
}

pub struct FeatureAccount {
    pub name: &'static str,
    pub value: f32,
    pub contribution: f32,
}

/// Accounts for the first `options.top` candidates, and for `about` if it competes.
pub fn explain(
    prompt: &str,
    segments: &[Segment],
    options: &Options,
    about: Option<DocAddress>,
) -> Result<Explanation, Error> {
    let prompt = Prompt::new(prompt);
    let mut ranker = Ranker::new(segments, options);
    let decision = decide(&mut ranker, &prompt, usize::MAX)?;
    let wanted = (1..)
        .zip(&decision.choices)
        .filter(|(place, it)| *place <= options.top || Some(it.appraisal.placed.address) == about);
    let mut candidates: Vec<_> = wanted
        .map(|(place, it)| Account {
            place: Some(place),
            verdict: it.verdict,
            ..account(&decision.passes[it.pass], &it.appraisal, options)
        })
        .collect();
    if let Some(about) = about.filter(|about| candidates.iter().all(|it| it.address != *about)) {
        let pass = ranker.whole_pass(&prompt, Size::CONTENDERS, Some(about))?;
        candidates.extend(
            pass.order
                .iter()
                .find(|it| it.address == about)
                .map(|it| account(&pass, &Appraisal::of(&pass, it, options), options)),
        );
    }

    let main = &decision.passes[0];
    let terms = main.query.terms.iter().map(|term| Term {
        word: term.word.to_owned(),
        term: term.text.clone(),
        weight: term.weight(),
        holders: term.holders(),
    });
    let leads = |bundled: &Placed| main.order.first().is_none_or(|best| bundled.score > best.score);
    Ok(Explanation {
        gloss: (prompt.english != prompt.written).then(|| prompt.english.to_string()),
        intent: main.intent,
        terms: terms.collect(),
        refused: main
            .query
            .refused
            .iter()
            .chain(&main.query.shunned)
            .map(|(word, _)| (*word).to_owned())
            .collect(),
        chatter: main.intent.chance(Task::Continue),
        candidates,
        bundled: main.bundled.filter(leads).map(|bundled| bundled.address),
    })
}

fn account(pass: &Pass, appraisal: &Appraisal, options: &Options) -> Account {
    let placed = &appraisal.placed;
    let matches = pass.reranked.matches(placed.candidate);
    let terms =
        pass.query.terms.iter().zip(matches).enumerate().map(|(at, (term, found))| TermAccount {
            term: term.text.clone(),
            fields: Field::ALL
                .into_iter()
                .filter(|&field| found.is_in(field))
                .map(Field::name)
                .collect(),
            contribution: pass.reranked.contribution(placed.candidate, at),
        });
    let scored = pass.scored(placed);
    let learnt = DocumentFeatures::NAMES
        .into_iter()
        .zip(scored.features.values())
        .zip(options.model.document);
    let learnt = learnt.map(|((name, value), weight)| (name, value, weight));
    let features = learnt.chain(placed.adjustments()).filter(|&(_, value, _)| value != 0.0);
    Account {
        address: placed.address,
        place: None,
        verdict: Verdict::Outranked,
        confidence: appraisal.confidence,
        usefulness: appraisal.usefulness,
        purpose: appraisal.purpose,
        task: appraisal.task,
        evidence: appraisal.features,
        score: placed.score,
        terms: terms.collect(),
        features: features
            .map(|(name, value, weight)| FeatureAccount {
                name,
                value,
                contribution: value * weight,
            })
            .collect(),
    }
}

//! Why the ranker chose as it did. It runs the same passes as [`super::rank`], and keeps their workings.

use skillcue_index::Error;

use super::decision::{Verdict, decide};
use super::features::DocumentFeatures;
use super::fields::Field;
use super::pass::{Pass, Placed, Ranker};
use super::query::focus;
use super::{Options, Shelf, Size, Spot};

pub struct Explanation {
    /// The terms of the part of the prompt that was ranked.
    pub terms: Vec<Term>,
    /// Words that the prompt turns down.
    pub refused: Vec<String>,
    /// The chance that the prompt carries on a conversation and sets no task.
    pub chatter: f32,
    /// Best first. The one asked about comes last if it is not among the best.
    pub candidates: Vec<Account>,
    /// The host's own skill, if it ranks above all that is installed.
    pub bundled: Option<Spot>,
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
    pub spot: Spot,
    /// Counted from 1. Absent if it was not on the shortlist.
    pub place: Option<usize>,
    pub verdict: Verdict,
    pub confidence: f32,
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
    shelves: &[Shelf],
    options: &Options,
    about: Option<Spot>,
) -> Result<Explanation, Error> {
    let mut ranker = Ranker::new(shelves, options);
    let decision = decide(&mut ranker, prompt, usize::MAX)?;
    let wanted = (1..)
        .zip(&decision.choices)
        .filter(|(place, it)| *place <= options.top || Some(it.placed.spot) == about);
    let mut candidates: Vec<_> = wanted
        .map(|(place, it)| Account {
            place: Some(place),
            verdict: it.verdict,
            confidence: it.confidence,
            ..account(&decision.passes[it.pass], &it.placed, options)
        })
        .collect();
    if let Some(about) = about.filter(|about| candidates.iter().all(|it| it.spot != *about)) {
        let pass = ranker.pass(&focus::stretches(prompt), Size::CONTENDERS, Some(about))?;
        candidates.extend(
            pass.order.iter().find(|it| it.spot == about).map(|it| account(&pass, it, options)),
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
        terms: terms.collect(),
        refused: main.query.refused.iter().map(|(word, _)| (*word).to_owned()).collect(),
        chatter: 1.0 / (1.0 + (-main.prompt.chatter).exp()),
        candidates,
        bundled: main.bundled.filter(leads).map(|bundled| bundled.spot),
    })
}

fn account(pass: &Pass, placed: &Placed, options: &Options) -> Account {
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
    let features = learnt.chain(placed.adjustments(scored)).filter(|&(_, value, _)| value != 0.0);
    Account {
        spot: placed.spot,
        place: None,
        verdict: Verdict::Outranked,
        confidence: pass.confidence(placed),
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

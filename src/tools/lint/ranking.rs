//! What only the ranker can see: descriptions that name no subject, and ones that it cannot tell
//! apart. The checked files are indexed in memory, as if they were all that is installed.

use std::collections::BTreeMap;

use ranker::model::lexicon;
use ranker::{Eligibility, Entry, Segment};
use rayon::prelude::*;
use skillcue_index::{Corpus, Error, encode};

use super::{Code, Finding, ParsedFile, Target};
use crate::base::words::term_set;
use crate::catalog::Kind;
use crate::tech::general_task;

/// A rival shadows a skill if it scores this share of the skill's own score on the skill's own
/// description. Below it, most pairs are neighbours that a prompt can tell apart.
const SHADOWING_SHARE: f32 = 0.88;
/// A rival must mean much the same too, and not just repeat the words.
const SHADOWING_SIMILARITY: f32 = 0.7;

/// A description states its subject this early. Later it tends to name its neighbours.
const OPENING_BYTES: usize = 200;

/// Words such as "help", "file" and "tool" sway a text's meaning no more than this.
const COMMON_MAGNITUDE: f32 = 1.5;
/// Words such as "various" and "helper" are said in passing, and are no skill's subject.
const MAX_INCIDENTALITY: f32 = 3.2;
/// One word such as "docker" has more substance than this, and so has "commit message".
const MIN_SUBSTANCE: f32 = 0.5;

/// A description of fewer words than this leaves out most of the ways to ask for the skill.
const MIN_WORDS: usize = 6;

/// A file that the model picks by its description.
struct Described<'a> {
    document: &'a ParsedFile<'a>,
    description: String,
}

pub fn check(documents: &[ParsedFile]) -> Result<Vec<Finding>, Error> {
    let (mut findings, mut skills, mut agents) = (Vec::new(), Vec::new(), Vec::new());
    for described in documents.iter().filter_map(Described::of) {
        let (kind, is_vague) = (described.document.target.kind, is_vague(&described.description));
        if kind != Kind::Command && !is_vague && described.is_short() {
            findings.push(described.finding(
                Code::ShortDescription,
                "the description is too short for most prompts to match",
                "add when to use it, in the words that users type",
            ));
        }
        match (kind, is_vague) {
            // A command is mostly typed, and its description is only a label in a menu.
            (Kind::Command, true) => {}
            (_, true) => findings.push(described.finding(
                Code::VagueDescription,
                "the description names no subject that a prompt could match",
                "name the tools, files and tasks that it is for, in the words that users type",
            )),
            (Kind::Agent, false) => agents.push(described),
            (_, false) => skills.push(described),
        }
    }
    // A skill and an agent on one subject often belong together.
    for rivals in [skills, agents] {
        findings.extend(shadowed(&rivals)?);
        findings.extend(same_task(&rivals));
    }
    Ok(findings)
}

/// A term that the lexicon lacks is a name, or in another language: either way it can be found.
fn is_vague(description: &str) -> bool {
    let substance = |term: &String| match lexicon::row(lexicon::hash(term)) {
        Some(row) if row.traits.incidentality > MAX_INCIDENTALITY => 0.0,
        Some(row) => (row.traits.magnitude - COMMON_MAGNITUDE).max(0.0),
        None => MIN_SUBSTANCE,
    };
    term_set(description).iter().map(substance).sum::<f32>() < MIN_SUBSTANCE
        && !has_proper_name(description)
}

/// README and Google Keep are subjects, however common their words are.
fn has_proper_name(description: &str) -> bool {
    let words: Vec<&str> = description.split_whitespace().collect();
    words.windows(2).any(|pair| {
        let starts_sentence = pair[0].ends_with(['.', '!', '?', ':']);
        !starts_sentence && pair[1].len() > 1 && pair[1].starts_with(char::is_uppercase)
    })
}

fn shadowed(all: &[Described]) -> Result<Vec<Finding>, Error> {
    if all.len() < 2 {
        return Ok(Vec::new());
    }
    let corpus = ranker::build_corpus(None, all.len(), |at| all[at].entry())?;
    let eligibility = vec![Eligibility::Skill as u8; all.len()];
    let rival_of = |at: usize| {
        let segments = [Segment { corpus: &Corpus::open(&corpus)?, eligibility: &eligibility }];
        let nearest = ranker::relevant(&all[at].description, &segments, 2)?;
        // The ranker lists one of two copies, so the other does not even find itself.
        let own =
            nearest.iter().find(|it| it.address.doc as usize == at).map_or(0.0, |it| it.score);
        let rival = nearest.iter().find(|it| it.address.doc as usize != at).filter(|it| {
            it.score >= SHADOWING_SHARE * own
                && it.similarity >= SHADOWING_SIMILARITY
                && all[at].is_confusable_with(&all[it.address.doc as usize])
        });
        Ok(rival.map(|it| it.address.doc as usize))
    };
    let rivals: Vec<Option<usize>> =
        (0..all.len()).into_par_iter().map(rival_of).collect::<Result<_, Error>>()?;

    let pairs = rivals.iter().enumerate().filter_map(|(at, rival)| Some((at, (*rival)?)));
    let once_each = pairs.filter(|&(at, rival)| rivals[rival] != Some(at) || rival < at);
    let finding = |(at, rival): (usize, usize)| {
        let rival = all[rival].document.target.path.display();
        let message =
            format!("{rival} fits this description about as well, so either may be picked");
        let remedy = "merge the two, or say in each description what sets it apart";
        all[at].finding(Code::Shadowed, &message, remedy)
    };
    Ok(once_each.map(finding).collect())
}

/// One finding for each task, on a file that the user can change if there is one.
fn same_task(all: &[Described]) -> Vec<Finding> {
    let mut by_task: BTreeMap<&str, Vec<&Described>> = BTreeMap::new();
    for described in all {
        let Some(task) = general_task(&described.name(), &described.description) else { continue };
        let group = by_task.entry(task).or_default();
        if !group.iter().any(|known| known.description == described.description) {
            group.push(described);
        }
    }
    let mut findings = Vec::new();
    for (task, mut group) in by_task.into_iter().filter(|(_, group)| group.len() > 1) {
        group.sort_by_key(|it| it.document.target.is_third_party);
        let others: Vec<String> =
            group[1..].iter().map(|it| it.document.target.path.display().to_string()).collect();
        let message =
            format!("{} is for {task} in general, like {}", group[0].name(), others.join(", "));
        let remedy = "keep one and remove or mute the others, or give each a subject of its own";
        findings.push(group[0].finding(Code::SameTask, &message, remedy));
    }
    findings
}

impl<'a> Described<'a> {
    fn of(document: &'a ParsedFile<'a>) -> Option<Self> {
        let header = &document.header;
        if !document.has_sound_header() || header.flag("disable-model-invocation") == Some(true) {
            return None;
        }
        let occasion = header.text("when_to_use").unwrap_or_default();
        Some(Self { document, description: format!("{} {occasion}", header.text("description")?) })
    }

    fn is_short(&self) -> bool {
        // Without spaces to go by, two characters count as a word.
        let unspaced = self.description.chars().filter(|&c| ranker::text::is_unspaced(c)).count();
        let words = self.description.split_whitespace().count() + unspaced / 2;
        words < MIN_WORDS
    }

    fn is_confusable_with(&self, other: &Self) -> bool {
        !self.is_shipped_again_as(other)
            && !self.stands_apart_from(other)
            && !other.stands_apart_from(self)
    }

    /// Descriptions that follow one template score alike, yet a prompt tells them apart by the
    /// subject in their names. And an author who names the neighbour has drawn the line already.
    fn stands_apart_from(&self, other: &Self) -> bool {
        let other_name = other.name();
        let subject = &term_set(&self.name()) & &term_set(&self.description);
        let opening = &other.description[..other.description.floor_char_boundary(OPENING_BYTES)];
        !subject.is_subset(&term_set(&format!("{other_name} {opening}")))
            || other_name.contains('-') && self.description.contains(&other_name)
    }

    /// Several plugins often ship one agent or skill, so that each works alone.
    fn is_shipped_again_as(&self, other: &Self) -> bool {
        let (own, others) = (self.document.target, other.document.target);
        let name = |target: &'a Target| target.folder_name().or(target.stem());
        own.bundle() != others.bundle()
            && (name(own) == name(others) || self.description == other.description)
    }

    fn name(&self) -> String {
        let ParsedFile { target, header } = self.document;
        let name = target.folder_name().map(String::from).or_else(|| header.text("name"));
        name.or_else(|| target.stem().map(String::from)).unwrap_or_default()
    }

    fn entry(&self) -> Entry {
        Entry::Fresh {
            name: self.name(),
            description: self.description.clone(),
            body: self.document.header.body.to_owned(),
            record: encode(&()),
        }
    }

    fn finding(&self, code: Code, message: &str, remedy: &str) -> Finding {
        let line = self.document.line_of("description");
        Finding::new(&self.document.target.path, line, code, message, remedy)
    }
}

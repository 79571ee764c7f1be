//! A suite's skills, indexed in memory as if the user had installed them.

use std::path::PathBuf;

use ranker::{DocAddress, Eligibility, Entry, Options, Segment};
use rayon::prelude::*;
use skillcue_index::{Corpus, Error, encode};

use super::Answer;
use super::suite::Skill;
use crate::base::files::{Stamp, Text};
use crate::catalog::{self, ElementFile, Kind, Naming, Parsed, Source};
use crate::host;
use crate::index::vendors::{self, Screened};
use crate::tech::vendor::Vendor;

pub struct Library {
    corpus: Vec<u8>,
    eligibility: Vec<u8>,
    vendors: Vec<Option<Vendor>>,
    /// By document id.
    pub names: Vec<String>,
}

impl Library {
    /// Every skill competes, even one that its frontmatter hides from the model: a suite
    /// measures ranking.
    pub fn new(skills: &[Skill]) -> Result<Self, Error> {
        let is_replaced = |name| skills.iter().any(|skill| skill.id == name);
        let bundled: Vec<_> =
            host::CLAUDE_BUNDLED.iter().filter(|it| !is_replaced(it.name)).collect();
        let corpus = ranker::build_corpus(None, skills.len() + bundled.len(), |at| {
            let (name, description, body) = match skills.get(at) {
                Some(skill) => {
                    let Parsed { facts, body } = parse(skill);
                    (skill.id.clone(), facts.ranked_description(), body)
                }
                None => {
                    let own = bundled[at - skills.len()];
                    (own.name.into(), own.description.into(), own.body.into())
                }
            };
            Entry::Fresh { name, description, body, record: encode(&()) }
        })?;
        let mut eligibility = vec![Eligibility::Skill as u8; skills.len()];
        eligibility.resize(skills.len() + bundled.len(), Eligibility::Bundled as u8);
        let vendor_of = |it: &Skill| Vendor::of(&it.id, &parse(it).facts.full_description());
        let vendors = skills.par_iter().map(vendor_of).collect();
        Ok(Self {
            corpus,
            eligibility,
            vendors,
            names: skills.iter().map(|skill| skill.id.clone()).collect(),
        })
    }

    pub fn with_segments<T>(
        &self,
        read: impl FnOnce(&[Segment]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&[Segment { corpus: &Corpus::open(&self.corpus)?, eligibility: &self.eligibility }])
    }

    /// What the hook would do in a fresh conversation.
    pub fn answer(&self, prompt: &str) -> Result<Vec<Answer>, Error> {
        let vendor_of = |address: DocAddress| Ok(self.vendors[address.doc as usize].clone());
        let Screened { ranking, .. } = self.with_segments(|segments| {
            vendors::rank(prompt, segments, &Options::default(), vendor_of)
        })?;
        let answers = ranking.candidates.into_iter().map(|candidate| Answer {
            name: self.names[candidate.address.doc as usize].clone(),
            confidence: candidate.confidence,
            shown: candidate.shown && host::is_request(prompt),
        });
        Ok(answers.collect())
    }
}

pub fn parse(skill: &Skill) -> Parsed {
    let file = ElementFile {
        path: PathBuf::from(&skill.id),
        stamp: Stamp::MISSING,
        kind: Kind::Skill,
        source: Source::User,
        naming: Naming::Path(skill.id.clone()),
        precedence: 0,
        is_outside: false,
    };
    catalog::parse_text(&file, Text::decode(skill.text.clone().into_bytes()).into_string())
}

//! One rule, skill or toolbox, in each of the lengths that it can take.

use super::compress::{Level, compress, first_sentence};
use super::truncate::truncations;
use crate::base::inert;

/// About two lines: enough to tell whether the skill is worth opening.
const MAX_SUMMARY_CHARS: usize = 200;

#[derive(Debug, Clone)]
pub struct Part {
    pub name: String,
    pub kind: PartKind,
    /// Always included, and in full.
    pub is_required: bool,
    /// The fullest first.
    pub(super) forms: Vec<Form>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PartKind {
    Rule,
    Toolbox,
    Skill,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Form {
    /// A heading and its text.
    Section { text: String, is_whole: bool },
    /// An entry in the closing list of skills.
    Line(String),
}

/// What a file says, and where the model can find it.
#[derive(Debug, Clone)]
pub struct Material {
    pub name: String,
    pub location: String,
    /// When it applies, on one line. It may be empty.
    pub when_to_use: String,
    pub body: String,
}

impl Part {
    pub fn required(kind: PartKind, material: &Material) -> Self {
        let forms = vec![material.section(kind, material.body.trim(), true)];
        Self { name: material.name.clone(), kind, is_required: true, forms }
    }

    /// At the level if it fits, else shorter, and in the end only its start and its commands.
    pub fn rule(material: &Material, level: Level) -> Self {
        let whole = compress(&material.body, Level::Extended);
        let texts = with_truncations(down_from(level).map(|it| compress(&material.body, it)));
        let forms = texts.iter().map(|text| material.section(PartKind::Rule, text, *text == whole));
        Self::optional(&material.name, PartKind::Rule, forms.collect())
    }

    /// A skill is advice, and loses its detail a level sooner than a rule.
    pub fn skill(material: &Material, level: Level) -> Self {
        let whole = compress(&material.body, Level::Extended);
        let texts = down_from(level).filter_map(|level| match level {
            Level::UltraLight => None,
            Level::Light => Some(compress(&material.body, Level::UltraLight)),
            _ => Some(compress(&material.body, level)),
        });
        let texts = with_truncations(texts);
        let sections =
            texts.iter().map(|text| material.section(PartKind::Skill, text, *text == whole));
        let Material { name, location, when_to_use, .. } = material;
        let summary = inert::line(first_sentence(when_to_use), MAX_SUMMARY_CHARS);
        let line = Form::Line(format!("- {name} ({location}): {summary}"));
        Self::optional(name, PartKind::Skill, sections.chain([line]).collect())
    }

    /// Takes one topic a line, the most useful first.
    pub fn toolbox(topics: &[&str]) -> Self {
        let form = |count: usize| Form::Section {
            text: format!("## Toolbox\n\n- {}", topics[..count].join("\n- ")),
            is_whole: count == topics.len(),
        };
        Self::optional("toolbox", PartKind::Toolbox, (1..=topics.len()).rev().map(form).collect())
    }

    pub(super) fn has_text(&self) -> bool {
        matches!(self.forms.first(), Some(Form::Section { .. }))
    }

    fn optional(name: &str, kind: PartKind, mut forms: Vec<Form>) -> Self {
        forms.dedup();
        Self { name: name.to_owned(), kind, is_required: false, forms }
    }
}

impl Material {
    fn section(&self, kind: PartKind, body: &str, is_whole: bool) -> Form {
        let Self { name, location, when_to_use, .. } = self;
        let (label, place) = match (kind, is_whole) {
            (PartKind::Skill, true) => ("Skill", format!("From {location}")),
            (PartKind::Skill, false) => ("Skill", format!("Shortened from {location}")),
            (_, true) => ("Rule", String::new()),
            (_, false) => ("Rule", format!("Shortened from {location}")),
        };
        let mut paragraphs = vec![format!("## {label}: {name}"), when_to_use.clone(), place];
        paragraphs.push(inert::lines(body));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Form::Section { text: paragraphs.join("\n\n"), is_whole }
    }
}

fn down_from(level: Level) -> impl Iterator<Item = Level> {
    Level::ALL.into_iter().rev().filter(move |it| *it <= level)
}

fn with_truncations(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<_> = texts.collect();
    texts.extend(truncations(texts.last().map_or("", String::as_str)));
    texts.retain(|text| !text.is_empty());
    texts
}

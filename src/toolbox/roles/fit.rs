//! How well one agent or skill fits a role in one stack.
//!
//! A wrong name in the toolbox is followed in every conversation, so a fit must be clear. Authors put
//! an agent's subject in its name. Each word there must therefore be the role's, a title, or a part
//! of this stack: `mcp-testing-engineer` is no general tester, and `django-pro` builds no Flask app.
//! Of those that fit, the one made for the narrowest part of the stack wins.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ranker::tasks::{Purpose, Task};
use serde::Deserialize;

use crate::base::config::{Syntax, decode};
use crate::base::diagnostic::Place;
use crate::catalog::Element;
use crate::tech::stack::Stack;
use crate::tech::{Technology, mentions, serves};
use crate::toolbox::names::own_name;

const BACKEND: &str = "backend";
/// How sure the ranker must be of a kind of task, and that no subject is needed, where the name is no help.
const MIN_PURPOSE: f32 = 0.6;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let root =
        Syntax::Yaml.parse(include_str!("../../../presets/shared/roles.yml"), Place::default());
    root.and_then(|root| decode(&root)).expect("it is tested").value
});

#[derive(Deserialize)]
struct Table {
    roles: BTreeMap<Role, Description>,
    titles: String,
    areas: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Description {
    words: String,
    also: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Builder,
    Fixer,
    Researcher,
    Reviewer,
    Security,
    Tester,
    Optimizer,
    Documenter,
    Style,
}

/// What of the stack an element is made for. A later one is narrower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    AnyStack,
    /// Its description lists a language of the stack.
    ListsLanguage,
    Language,
    /// Its name has an area, such as the frontend, that the stack's frameworks are in.
    Area,
    Framework,
}

pub struct Fit {
    pub reach: Reach,
    /// The language, area or framework of the reach.
    pub subject: Option<&'static str>,
    /// The place of the role's word that its name has. The first words are the most telling.
    pub word: usize,
    /// How many further words its name has.
    pub extra_words: usize,
}

impl Role {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn fit(self, element: &Element, stack: &Stack) -> Option<Fit> {
        let description = &TABLE.roles[&self];
        let name = own_name(&element.name);
        let words: Vec<&str> = name.split(['-', '_', ' ']).collect();
        let has = |list: &str, word: &str| list.split(' ').any(|own| own == word);
        let word = description.words.split(' ').position(|own| words.contains(&own));
        if word.is_none() && self != Self::Builder {
            return None;
        }
        let mut subjects = words.clone();
        subjects.retain(|it| !has(&description.words, it) && !has(&TABLE.titles, it));
        let extra_words = subjects.len();
        subjects.retain(|it| !has(&description.also, it));

        let named = named_reach(&subjects.join(" "), stack)?;
        let (reach, subject) = match named {
            (Reach::Language | Reach::Framework, _) => named,
            _ => named.max(described_reach(&element.description, stack, named.0)?),
        };
        let is_clear = match self {
            Self::Builder => !subjects.is_empty() || word.is_some() && reach > Reach::AnyStack,
            Self::Style => matches!(named.0, Reach::Language | Reach::Framework),
            _ => true,
        };
        is_clear.then_some(Fit { reach, subject, word: word.unwrap_or(0), extra_words })
    }

    /// For an agent whose name does not give its role away, such as `sherlock`.
    pub fn fit_by_purpose(self, element: &Element, stack: &Stack) -> Option<Fit> {
        let task = match self {
            Self::Fixer => Task::Debug,
            Self::Researcher => Task::Research,
            Self::Reviewer => Task::Review,
            Self::Security => Task::Security,
            Self::Tester => Task::Test,
            Self::Optimizer => Task::Perf,
            Self::Documenter => Task::Docs,
            Self::Builder | Self::Style => return None,
        };
        let name = own_name(&element.name);
        // A name that has the role's word, and was refused, is about another subject.
        let has_word = TABLE.roles[&self].words.split(' ').any(|word| name.contains(word));
        if has_word || !mentions(&name).is_empty() {
            return None;
        }
        let purpose = Purpose::of(&name, &element.description);
        let sureness = purpose.chance(task).min(purpose.generality);
        let (reach, subject) = described_reach(&element.description, stack, Reach::AnyStack)?;
        // The surest takes the place of the most telling word.
        let word = ((1.0 - sureness) * 100.0) as usize;
        (purpose.main() == Some(task) && sureness >= MIN_PURPOSE).then_some(Fit {
            reach,
            subject,
            word,
            extra_words: 0,
        })
    }
}

/// `None` if the words of a name are about anything that the stack does not have.
fn named_reach(words: &str, stack: &Stack) -> Option<(Reach, Option<&'static str>)> {
    if words.is_empty() {
        return Some((Reach::AnyStack, None));
    }
    if let Some(technology) = Technology::named(words) {
        return Some((reach_of(technology, stack)?, Some(&technology.name)));
    }
    let has = |members: &Vec<String>| members.iter().any(|it| stack.has(it));
    if let Some((area, members)) = TABLE.areas.get_key_value(words) {
        let is_plain_backend = area == BACKEND && !TABLE.areas.values().any(has);
        return match has(members) {
            true => Some((Reach::Area, Some(area))),
            false => is_plain_backend.then_some((Reach::AnyStack, None)),
        };
    }
    // Such as `python django`: each word has to fit.
    let (first, rest) = words.split_once(' ')?;
    Some(named_reach(first, stack)?.max(named_reach(rest, stack)?))
}

/// `None` if the description's opening names languages or frameworks, and none is of this stack.
fn described_reach(
    description: &str,
    stack: &Stack,
    named: Reach,
) -> Option<(Reach, Option<&'static str>)> {
    // Worked examples name whatever language came to their author's mind.
    let opening = description.split("<example").next().unwrap_or_default();
    let found = mentions(opening).into_iter().filter(|it| !it.is_doubtful).map(|it| it.technology);
    let bound: Vec<_> = found.filter(|it| !it.languages().is_empty()).collect();
    if let Some(ours) = bound.iter().find(|it| reach_of(it, stack).is_some()) {
        return Some((Reach::ListsLanguage, Some(&ours.name)));
    }
    // A mobile agent that lists iOS is for Swift too.
    let runs_here =
        |it: &&Technology| it.runs_on.first().is_some_and(|language| has_language(stack, language));
    let is_general = bound.is_empty() || named == Reach::Area && bound.iter().any(runs_here);
    is_general.then_some((Reach::AnyStack, None))
}

fn reach_of(technology: &Technology, stack: &Stack) -> Option<Reach> {
    let is_runtime = Technology::all().any(|it| it.runtime.as_ref() == Some(&technology.name));
    if technology.is_language {
        has_language(stack, &technology.name).then_some(Reach::Language)
    } else {
        stack.has(&technology.name).then_some(if is_runtime {
            Reach::Language
        } else {
            Reach::Framework
        })
    }
}

/// What is made for TypeScript is no use without it, though the reverse holds.
fn has_language(stack: &Stack, wanted: &str) -> bool {
    let needs_its_own = Technology::named(wanted).is_some_and(Technology::is_dialect);
    stack.languages().iter().any(|own| *own == wanted || serves(own, wanted) && !needs_its_own)
}

/// The stacks that have this area.
pub fn area(name: &str) -> impl Iterator<Item = &'static String> {
    TABLE.areas.get(name).into_iter().flatten()
}

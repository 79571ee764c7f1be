//! Which of the libraries' skills are offered. A copy never gets round what holds the original back.

use std::collections::HashSet;
use std::iter;

use super::{Access, Facts, Kind, Source, Survey};
use crate::base::name;

/// A shorter description, such as "TODO", is shared by skills that have nothing in common.
const MIN_TELLING_BYTES: usize = 24;

pub struct Copies<'a> {
    survey: &'a Survey,
    /// Of the installed skills and commands, without any plugin's prefix.
    names: HashSet<&'a str>,
    descriptions: HashSet<&'a str>,
    /// The name and description of each library skill that is hidden from the model.
    hidden: HashSet<(&'a str, &'a str)>,
    offered: HashSet<(&'a str, &'a str)>,
}

impl<'a> Copies<'a> {
    pub fn new(survey: &'a Survey, facts: &'a [Facts]) -> Self {
        let (names, descriptions, hidden, offered) = Default::default();
        let mut copies = Self { survey, names, descriptions, hidden, offered };
        for (file, facts) in survey.files.iter().zip(facts) {
            match (&file.source, file.kind) {
                (Source::Library(_), _) => {
                    copies.hidden.extend(identity(facts).filter(|_| facts.hidden_from_model));
                }
                (source, Kind::Skill | Kind::Command) => {
                    let bare = |name: &'a str| match source {
                        Source::Plugin(_) => name::without_prefix(name),
                        _ => name,
                    };
                    copies.names.extend(names_of(facts).map(bare));
                    copies.descriptions.insert(&facts.description);
                }
                _ => {}
            }
        }
        copies
    }

    /// `None` for a copy of an installed skill, or of one that a library has offered already.
    pub fn access(&mut self, facts: &'a Facts) -> Option<Access> {
        let identity @ (_, description) = identity(facts)?;
        let is_installed = names_of(facts).any(|name| self.names.contains(name))
            || (description.len() >= MIN_TELLING_BYTES && self.descriptions.contains(description));
        if is_installed || !self.offered.insert(identity) {
            return None;
        }
        let reason = names_of(facts).find_map(|name| self.held_back(name)).or_else(|| {
            self.hidden.contains(&identity).then(|| "disable-model-invocation is set".to_owned())
        });
        Some(reason.map_or(Access::ByPath, Access::Withheld))
    }

    /// The settings can name a skill that is not installed.
    fn held_back(&self, name: &str) -> Option<String> {
        let policy = &self.survey.policy;
        let mut denials = policy.denials.iter().filter(|denial| denial.kind == Kind::Skill);
        if let Some(denial) = denials.find(|denial| denial.pattern.matches(name)) {
            return Some(format!("denied by the rule {}", denial.rule));
        }
        if policy.overrides.contains_key(name) {
            return Some("held back in skillOverrides".to_owned());
        }
        let plugin = self.survey.switched_off.get(name)?;
        Some(format!("a copy of a skill of {plugin}, which is disabled"))
    }
}

fn identity(facts: &Facts) -> Option<(&str, &str)> {
    Some((facts.name.as_deref()?, &facts.description))
}

fn names_of(facts: &Facts) -> impl Iterator<Item = &str> {
    iter::chain(&facts.name, &facts.aliases).map(String::as_str)
}

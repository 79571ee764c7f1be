//! The technologies that an agent will work with: the project's, and those its requirements name.

use std::cmp::Reverse;
use std::path::Path;

use ranker::text::{self, Polarity};

use crate::base::words::distinct;
use crate::tech::stack;
use crate::tech::{self, Family, Technology, serves};

/// A prompt that says "replace Vue" is about Vue. A requirement that says so does not want it.
const LEAVING: [&str; 4] = ["replace", "replacing", "drop", "not"];

#[derive(Debug, Clone, Default)]
pub struct Stack {
    /// Under their usual names, with what they bring along.
    pub names: Vec<String>,
}

impl Stack {
    pub fn of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<_> =
            names.into_iter().map(|it| Technology::usual_name(it.as_ref())).collect();
        let brought = names.iter().filter_map(|it| Technology::named(it)).flat_map(|it| &it.brings);
        Self { names: distinct(names.iter().chain(brought).cloned()) }
    }

    /// `declared` is what the toolbox knows. Tools such as bundlers and ORMs are added to that.
    pub fn of_project(project: &Path, declared: &[String]) -> Self {
        let detected = stack::detect(project, &mut Vec::new());
        let dependencies = detected.dependencies(project);
        let depended_on = dependencies.iter().filter_map(|name| Technology::named(name));
        let is_marked =
            |it: &&Technology| it.files.0.iter().any(|file| project.join(file).exists());
        let marked = Technology::all().filter(is_marked);
        let tools =
            depended_on.chain(marked).filter(|it| !it.is_language).map(|it| it.name.clone());
        let mut stack =
            Self::of(detected.names().into_iter().chain(declared.to_vec()).chain(tools));
        // Detection takes every JavaScript project to run on Node.
        if stack.has("bun") || stack.has("deno") {
            stack.names.retain(|name| name != "node");
        }
        stack
    }

    /// The most mentioned first.
    pub fn of_requirements(requirements: &str) -> Self {
        let wanted: Vec<_> = requirements.split(['\n', ';']).flat_map(wanted_in).collect();
        let mut names = distinct(wanted.iter().copied());
        names.sort_by_key(|name| Reverse(wanted.iter().filter(|it| *it == name).count()));
        Self::of(names)
    }

    /// Adds what `other` has, except in a family where this one has chosen.
    #[must_use]
    pub fn over(mut self, other: &Self) -> Self {
        let is_taken = |name: &str| {
            Family::of(name).is_some_and(|it| self.names.iter().any(|own| it.has(own)))
        };
        let is_open = |name: &&String| {
            let brought = Technology::named(name).into_iter().flat_map(|it| &it.brings);
            !self.has(name) && brought.chain([*name]).all(|it| self.has(it) || !is_taken(it))
        };
        let added: Vec<_> = other.names.iter().filter(is_open).cloned().collect();
        self.names.extend(added);
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Whether what is made for this language is of use here.
    pub fn serves(&self, language: &str) -> bool {
        self.languages().iter().any(|own| serves(own, language))
    }

    /// Those that it names, and the usual one of each framework that would otherwise have none.
    pub fn languages(&self) -> Vec<&'static str> {
        let known = || self.names.iter().filter_map(|name| Technology::named(name));
        let mut languages: Vec<_> =
            known().filter(|it| it.is_language).map(|it| &*it.name).collect();
        for framework in known()
            .filter(|it| !matches!(&*it.name, "android" | "ios") || !self.has("react-native"))
        {
            let is_served =
                framework.runs_on.iter().any(|it| languages.iter().any(|own| serves(own, it)));
            languages.extend(framework.runs_on.first().filter(|_| !is_served).map(String::as_str));
        }
        languages
    }
}

fn wanted_in(line: &str) -> Vec<&'static str> {
    let words: Vec<_> = text::polarities(line).collect();
    let is_negated = |at: usize| {
        let is_leaving = at > 0 && LEAVING.contains(&&*words[at - 1].0.text.to_lowercase());
        is_leaving || words[at].1 != Polarity::Wanted
    };
    let mentions = tech::mentions(line).into_iter();
    mentions
        .filter(|it| !it.is_doubtful && !is_negated(it.at))
        .map(|it| &*it.technology.name)
        .collect()
}

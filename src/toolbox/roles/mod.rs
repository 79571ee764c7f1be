//! Filling the toolbox's roles from the agents and skills that are installed.
//!
//! A preset cannot know what its user has, so `presets/shared/roles.yml` describes roles, and the
//! best clear fit takes each. A name that a plugin, a base or the user gives always wins, and a role
//! with no clear fit stays empty.

mod fit;

use std::cmp::Reverse;

use super::merge::Toolbox;
use super::names::Installed;
use crate::base::config::PlacedText;
use crate::base::diagnostic::Place;
use crate::catalog::{Element, Kind, Source};
use crate::tech::stack::Stack;
use crate::tech::{Technology, serves};
use fit::{Fit, Reach, Role};

/// Each is loaded before any code is written, so a few are all that a conversation can afford.
const MAX_STYLES: usize = 3;

/// For each route, in the order of `Routes::TYPES`, who leads and who helps.
const ROUTES: [(Role, &[Role]); 6] = [
    (Role::Builder, &[Role::Tester, Role::Reviewer]),
    (Role::Fixer, &[Role::Builder, Role::Tester]),
    (Role::Optimizer, &[]),
    (Role::Security, &[Role::Reviewer]),
    (Role::Researcher, &[]),
    (Role::Documenter, &[]),
];

/// `is_for_code` is false in a folder with no stack, which gets nothing but routes for `--task`.
pub fn fill(toolbox: &mut Toolbox, installed: &Installed, is_for_code: bool) {
    let candidates = Candidates { installed, stack: Stack::of(&toolbox.tech_stack.value) };
    for (route, (lead, helpers)) in toolbox.routes.iter_mut().zip(ROUTES) {
        let list = |names: Vec<PlacedText>| Some(names.first()?.place.clone().holding(names));
        if route.primary.is_none() {
            route.primary = list(Vec::from_iter(candidates.best(lead)));
        }
        if route.supporting.is_none() && route.primary.is_some() {
            route.supporting =
                list(helpers.iter().filter_map(|&role| candidates.best(role)).collect());
        }
    }
    if !is_for_code {
        return;
    }
    let given = toolbox.given.clone();
    let is_open = |path: &str| !given.iter().any(|it| it == path);
    if is_open("build_task.executor.build_agent") {
        toolbox.build_agent = candidates.best(Role::Builder);
    }
    if is_open("build_task.executor.fix_agent") {
        toolbox.fix_agent = candidates.best(Role::Fixer);
    }
    if is_open("build_task.coding_styles") {
        toolbox.coding_styles = candidates.styles();
    }
    if is_open("quality_gate.reviewers") {
        fill_reviewers(&mut toolbox.reviewers, &candidates);
    }
    let Some(researcher) = candidates.best(Role::Researcher) else { return };
    for hook in toolbox.research_hooks.iter_mut().filter(|hook| hook.source.is_preset) {
        if installed.resolve(&hook.agent, Kind::Agent).is_none() {
            hook.agent.clone_from(&researcher.value);
            hook.places.push(researcher.place.clone());
        }
    }
}

/// A preset's names are guesses. Those that reach nothing make way for the agents that were found.
fn fill_reviewers(reviewers: &mut Vec<PlacedText>, candidates: &Candidates) {
    let found = [Role::Reviewer, Role::Security].into_iter().filter_map(|it| candidates.best(it));
    let mut found: Vec<_> = found.collect();
    if found.is_empty() {
        return;
    }
    for written in reviewers.drain(..) {
        let target = candidates.installed.resolve(&written, Kind::Agent);
        found.retain(|it| {
            target.is_none_or(|target| target.name != it.value) || written.place.is_built_in()
        });
        let is_new = target.is_some_and(|target| found.iter().all(|it| it.value != target.name));
        if is_new || !written.place.is_built_in() {
            found.push(written);
        }
    }
    *reviewers = found;
}

struct Candidates<'a> {
    installed: &'a Installed<'a>,
    stack: Stack,
}

impl Candidates<'_> {
    fn best(&self, role: Role) -> Option<PlacedText> {
        self.ranked(role, Kind::Agent).first().map(|(element, fit)| chosen(role, element, fit))
    }

    /// One for each language and framework, the main ones first.
    fn styles(&self) -> Vec<PlacedText> {
        let mut styles = self.ranked(Role::Style, Kind::Skill);
        styles.sort_by_key(|(_, fit)| self.place_in_stack(fit));
        styles.dedup_by_key(|(_, fit)| self.place_in_stack(fit));
        styles
            .iter()
            .take(MAX_STYLES)
            .map(|(element, fit)| chosen(Role::Style, element, fit))
            .collect()
    }

    /// The best first. Between equals a project's own wins, then the user's, then the shorter name.
    fn ranked(&self, role: Role, kind: Kind) -> Vec<(&Element, Fit)> {
        let fitting_by = |fit: fn(Role, &Element, &Stack) -> Option<Fit>| -> Vec<_> {
            let elements = self.installed.elements().filter(|element| element.kind == kind);
            elements.filter_map(|it| Some((it, fit(role, it, &self.stack)?))).collect()
        };
        let mut fitting = fitting_by(Role::fit);
        if fitting.is_empty() {
            fitting = fitting_by(Role::fit_by_purpose);
        }
        fitting.sort_by_cached_key(|(element, fit)| {
            // Only a builder is the better for an area or a list of languages.
            let is_named_for_it = matches!(fit.reach, Reach::Language | Reach::Framework);
            let reach =
                if is_named_for_it || role == Role::Builder { fit.reach } else { Reach::AnyStack };
            let owner = [Source::Project, Source::User].iter().position(|it| *it == element.source);
            let name = (fit.word, fit.extra_words, element.name.len(), element.name.clone());
            let is_for_a_minor_language = role == Role::Builder && !self.is_for_main_language(fit);
            (
                is_for_a_minor_language,
                Reverse(reach),
                self.place_in_stack(fit),
                owner.unwrap_or(usize::MAX),
                name,
            )
        });
        fitting
    }

    /// A Python service with a small React page is built by a Python agent.
    fn is_for_main_language(&self, fit: &Fit) -> bool {
        let (Some(main), Some(subject)) = (self.stack.languages().first().copied(), fit.subject)
        else {
            return true;
        };
        let language =
            |name: &str| Technology::named(name).map(|it| it.runs_on.first().unwrap_or(&it.name));
        match language(subject) {
            Some(own) => serves(main, own),
            None => fit::area(subject)
                .any(|it| self.stack.has(it) && language(it).is_some_and(|own| serves(main, own))),
        }
    }

    fn place_in_stack(&self, fit: &Fit) -> usize {
        let mut names = self.stack.names.iter();
        names.position(|name| Some(name.as_str()) == fit.subject).unwrap_or(usize::MAX)
    }
}

/// Its place says why it was chosen, which `--explain` shows where a written value has its line.
fn chosen(role: Role, element: &Element, fit: &Fit) -> PlacedText {
    let stack = match (fit.reach, fit.subject) {
        (Reach::ListsLanguage, Some(subject)) => format!("its description lists {subject}"),
        (_, Some(subject)) => format!("its name is for {subject}"),
        (_, None) => "it is bound to no stack".to_owned(),
    };
    let why = format!("{}the best installed {}; {stack}", Place::CHOSEN, role.name());
    Place::file(why).holding(element.name.clone())
}

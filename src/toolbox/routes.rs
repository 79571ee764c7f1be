//! Which type a task is of, and who is installed to do it.

use serde::Serialize;

use super::format::{List, Route, Routes};
use super::names::Installed;
use crate::base::triggers::{Boundary, Hit, Matcher};

/// More would be a crowd, not a route.
const MAX_SUPPORTING: usize = 3;
/// A prompt with phrases of two types is clearly of one only if that has this many more.
const CLEAR_LEAD: usize = 2;
/// Joins the parts of a phrase that may stand apart, in any order: `fix + bug`.
const AND: &str = " + ";

/// A route among the installed agents.
#[derive(Debug, Serialize)]
pub struct RouteAgents<'a> {
    #[serde(rename = "type")]
    pub task_type: &'static str,
    pub primary: Option<&'a str>,
    pub supporting: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reminder: Option<&'a str>,
}

impl<'a> RouteAgents<'a> {
    pub fn of(routes: &'a [Route; 6], number: usize, installed: &Installed<'a>) -> Self {
        let route = &routes[number];
        let primary = words(&route.primary).find_map(|name| installed.agent(name));
        let mut supporting = Vec::new();
        for agent in words(&route.supporting).filter_map(|name| installed.agent(name)) {
            if Some(agent) != primary && !supporting.contains(&agent) {
                supporting.push(agent);
            }
        }
        supporting.truncate(MAX_SUPPORTING);
        let reminder = route.reminder.as_ref().map(|it| it.trim()).filter(|it| !it.is_empty());
        Self { task_type: Routes::TYPES[number], primary, supporting, reminder }
    }

    pub fn is_empty(&self) -> bool {
        self.primary.is_none() && self.supporting.is_empty() && self.reminder.is_none()
    }
}

/// Gives the routes the rule numbers from `first_rule` on.
pub fn add_phrases(routes: &[Route; 6], matcher: &mut Matcher, first_rule: usize) {
    for (number, route) in routes.iter().enumerate() {
        for phrase in words(&route.phrases) {
            let parts: Vec<_> = phrase.split(AND).collect();
            matcher.add_all(first_rule + number, &parts, Boundary::WholeWord);
        }
    }
}

/// The rule of the one type that a prompt is clearly of.
pub fn clear_type(hits: &[Hit]) -> Option<usize> {
    let best = hits.iter().max_by_key(|hit| hit.conditions)?;
    let is_behind =
        |hit: &Hit| hit.rule == best.rule || hit.conditions + CLEAR_LEAD <= best.conditions;
    hits.iter().all(is_behind).then_some(best.rule)
}

/// The type with the most phrases in a task, else with the most hints. On a tie the later type
/// wins, as the more specific: "fix the XSS bug" is about security.
pub fn likeliest_type(routes: &[Route; 6], task: &str) -> Option<usize> {
    let (mut phrases, mut hints) = (Matcher::default(), Matcher::default());
    add_phrases(routes, &mut phrases, 0);
    for (number, route) in routes.iter().enumerate() {
        words(&route.hints).for_each(|hint| hints.add_phrase(number, hint, Boundary::WholeWord));
    }
    let best =
        |matcher: Matcher| matcher.matches(task).into_iter().max_by_key(|hit| hit.conditions);
    best(phrases).or_else(|| best(hints)).map(|hit| hit.rule)
}

pub fn words(list: &Option<List>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(|list| list.iter()).map(|word| word.as_str())
}

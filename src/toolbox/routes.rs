//! Which type a task is of, and who is installed to do it.

use ranker::tasks::{Intent, Task};
use serde::Serialize;

use super::format::{List, Route, Routes};
use super::names::Installed;
use crate::base::triggers::{Boundary, Hit, Matcher};

/// For each route, in the order of [`Routes::TYPES`], the ranker's kind of task, and the chance
/// that it must have in a prompt with a hint. Hints such as "add", "fix" and "compare" also open
/// many small edits and questions, so they prove less than the others.
const KINDS: [(Task, f32); 6] = [
    (Task::Feature, 0.7),
    (Task::Debug, 0.7),
    (Task::Perf, MIN_CHANCE),
    (Task::Security, MIN_CHANCE),
    (Task::Research, 0.6),
    (Task::Docs, LIKELY),
];
/// From this chance on, a text counts as being of a kind.
const MIN_CHANCE: f32 = 0.4;
/// A page or a guide is as often part of the product, so documentation must be likelier than not.
const LIKELY: f32 = 0.5;
/// From this chance on, a prompt needs no hint.
const SURE_CHANCE: f32 = 0.95;
/// A prompt that is also of one of these kinds is too small a matter to hand over.
const SMALL_MATTERS: [Task; 6] =
    [Task::Continue, Task::Ask, Task::Change, Task::Commit, Task::Git, Task::Pr];
/// A shorter prompt, such as "fix it", gives another agent nothing to go on.
const MIN_PROMPT_BYTES: usize = 16;
/// A request opens with its verb or its subject. A hint further on is mostly in a paste.
const OPENING_BYTES: usize = 40;
/// The types after this one are about a subject, which even a hint shows.
const BUG_FIX: usize = 1;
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

/// The route of the one kind of task that a prompt is clearly of.
///
/// A route is advice to hand the work over. One turn in five is of a route's kind, but most of those
/// carry on with work that is under way. So the ranker must be sure, or else the prompt must open
/// with one of the route's `hints`, in any language that the ranker can gloss.
pub fn clear_kind(prompt: &str, intent: &Intent, hints: &Matcher) -> Option<usize> {
    let route_of = |task| KINDS.iter().position(|&(own, _)| own == task);
    let mut likely = intent.likeliest(MIN_CHANCE);
    let number = route_of(likely.next()?)?;
    let is_mixed = likely.any(|it| route_of(it).is_some() || SMALL_MATTERS.contains(&it));
    let (task, least) = KINDS[number];
    if is_mixed || intent.chance(task) < least || prompt.len() < MIN_PROMPT_BYTES {
        return None;
    }
    let opens_with_hint = || {
        let opening = ranker::Prompt::new(&prompt[..prompt.floor_char_boundary(OPENING_BYTES)]);
        let has_hint = |text| hints.matches(text).iter().any(|hit| hit.rule == number);
        has_hint(opening.written) || has_hint(&opening.english)
    };
    (intent.chance(task) >= SURE_CHANCE || opens_with_hint()).then_some(number)
}

/// Its rules have the numbers of the routes.
pub fn hints(routes: &[Route; 6]) -> Matcher {
    let mut hints = Matcher::default();
    for (number, route) in routes.iter().enumerate() {
        words(&route.hints).for_each(|hint| hints.add_phrase(number, hint, Boundary::WholeWord));
    }
    hints
}

/// The type by the configured phrases, else by the ranker, else by hints. Of two the later type
/// wins, as the more specific: "fix the XSS bug" is about security.
pub fn likeliest_type(routes: &[Route; 6], task: &str) -> Option<usize> {
    let (mut phrases, hints) = (Matcher::default(), hints(routes));
    add_phrases(routes, &mut phrases, 0);
    let best = phrases.matches(task).into_iter().max_by_key(|hit| hit.conditions);
    let by_phrase = best.map(|hit| hit.rule);
    let intent = Intent::of(task);
    let by_kind = KINDS.iter().rposition(|&(kind, least)| intent.chance(kind) >= least.min(LIKELY));
    let by_hint = hints.matches(task).into_iter().map(|hit| hit.rule).max();
    by_phrase.or(by_kind.max(by_hint.filter(|&it| by_kind.is_none() || it > BUG_FIX)))
}

pub fn words(list: &Option<List>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(|list| list.iter()).map(|word| word.as_str())
}

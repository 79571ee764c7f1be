//! The lines that a prompt can trigger, made ready at reindex.

use std::cmp::Reverse;

use ranker::tasks::{Intent, Task};
use serde::{Deserialize, Serialize};

use super::{mention, quoted, subject, word};
use crate::base::triggers::{Boundary, Matcher};
use crate::catalog::Kind;
use crate::toolbox::Resolution;
use crate::toolbox::format::Mode;
use crate::toolbox::names::{GENERAL_PURPOSE, Installed};
use crate::toolbox::routes::{self, RouteAgents};

const MAX_HOOKS_A_PROMPT: usize = 2;
const ROUTE_KEY: &str = "route:";
/// The kinds of task that research can serve, and those in which a subject's word is only mentioned.
const WORK: [Task; 9] = [
    Task::Feature,
    Task::Brainstorm,
    Task::Plan,
    Task::Research,
    Task::Refactor,
    Task::Perf,
    Task::Security,
    Task::Test,
    Task::Ui,
];
const ROUTINE: [Task; 9] = [
    Task::Continue,
    Task::Change,
    Task::Commit,
    Task::Pr,
    Task::Git,
    Task::Run,
    Task::Verify,
    Task::Issue,
    Task::Other,
];
/// A clause of no more words may be an aside, such as "good job".
const MAX_ASIDE_WORDS: usize = 3;
const MAX_ASIDES: usize = 3;
/// Below this chance a kind of task is no reason to speak or to keep quiet.
const MIN_CHANCE: f32 = 0.35;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolboxLines {
    /// Its rules are the hooks, and after them the routes.
    matcher: Matcher,
    /// The highest priority first.
    hooks: Vec<(ToolboxLine, Origin)>,
    /// A type with nothing to say still competes, or a mixed prompt would seem clear.
    routes: Vec<Option<ToolboxLine>>,
    /// Which routes go by the prompt's kind of task, for want of configured phrases.
    goes_by_kind: [bool; 6],
    hints: Matcher,
}

/// Who wrote a hook's triggers. The further from the project, the less a word alone shows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Origin {
    Preset,
    Plugin,
    Project,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolboxLine {
    /// Names the line in conversation memory.
    pub key: String,
    pub line: String,
    /// The skills and agents that the line names.
    pub names: Vec<String>,
}

impl ToolboxLine {
    pub fn is_route(&self) -> bool {
        self.key.starts_with(ROUTE_KEY)
    }
}

impl Origin {
    /// Whether a turn of this intent asks for the work that such a hook is for.
    fn admits(self, intent: &Intent) -> bool {
        let best = |tasks: &[Task]| tasks.iter().map(|&it| intent.chance(it)).fold(0.0, f32::max);
        let (work, routine) = (best(&WORK), best(&ROUTINE));
        match self {
            Self::Preset => work >= MIN_CHANCE.max(routine).max(intent.chance(Task::Debug)),
            Self::Plugin => routine < MIN_CHANCE.max(work),
            Self::Project => true,
        }
    }
}

impl ToolboxLines {
    pub fn all(&self) -> impl Iterator<Item = &ToolboxLine> {
        self.hooks.iter().map(|it| &it.0).chain(self.routes.iter().flatten())
    }

    /// What to say for this prompt, before conversation memory.
    pub fn fire(&self, prompt: &str, intent: &Intent) -> Vec<&ToolboxLine> {
        let mut hits = self.matcher.matches(prompt);
        if !hits.is_empty() {
            hits = self.matcher.matches(without_opening_asides(prompt));
        }
        let (hooks, routes) = hits.split_at(hits.partition_point(|it| it.rule < self.hooks.len()));
        let hooks = hooks.iter().map(|hit| &self.hooks[hit.rule]).filter(|it| it.1.admits(intent));
        let mut lines: Vec<_> = hooks.map(|it| &it.0).take(MAX_HOOKS_A_PROMPT).collect();

        let by_phrase = routes::clear_type(routes).map(|rule| rule - self.hooks.len());
        let by_kind = || routes::clear_kind(prompt, intent, &self.hints);
        let number = by_phrase.or_else(|| by_kind().filter(|&it| self.goes_by_kind[it]));
        let route = number.and_then(|number| self.routes.get(number)?.as_ref());
        let repeats =
            |route: &ToolboxLine| lines.iter().any(|it| route.names.first() == it.names.first());
        let route = route.filter(|route| !repeats(route));
        lines.extend(route);
        lines
    }

    pub(in crate::toolbox) fn new(resolution: &Resolution, installed: &Installed) -> Self {
        let toolbox = &resolution.toolbox;
        let mut lines = Self::default();
        let mut hooks: Vec<_> = toolbox.research_hooks.iter().collect();
        hooks.sort_by_key(|hook| Reverse(hook.source.priority));
        for hook in hooks.into_iter().filter(|hook| hook.details.mode() == Mode::Auto) {
            // Where the stack was only detected, nobody asked for a stand-in.
            let stand_in = toolbox.is_declared.then_some(GENERAL_PURPOSE);
            let Some(target) = installed.resolve(&hook.agent, Kind::Agent).or(stand_in) else {
                continue;
            };
            hook.details.add_triggers_to(
                &mut lines.matcher,
                lines.hooks.len(),
                Boundary::WordStart,
            );
            let line = format!(
                "for such work this project's toolbox has {} research {} first (hook {}).",
                mention(target),
                subject(hook).unwrap_or("the subject".into()),
                word(&hook.id),
            );
            let origin = match &hook.source {
                source if source.is_preset => Origin::Preset,
                source if source.is_users() => Origin::Project,
                _ => Origin::Plugin,
            };
            lines.hooks.push((
                ToolboxLine {
                    key: format!("hook:{}", hook.id),
                    line,
                    names: vec![target.name.into()],
                },
                origin,
            ));
        }
        let route = |number| route_line(&RouteAgents::of(&toolbox.routes, number, installed));
        let routes: Vec<_> = (0..toolbox.routes.len()).map(route).collect();
        if resolution.has_stack() && routes.iter().any(Option::is_some) {
            routes::add_phrases(&toolbox.routes, &mut lines.matcher, lines.hooks.len());
            lines.routes = routes;
            lines.hints = routes::hints(&toolbox.routes);
            lines.goes_by_kind = toolbox.routes.each_ref().map(|route| route.phrases.is_none());
        }
        lines
    }
}

/// The prompt from its first clause that is more than a reply to what went before.
fn without_opening_asides(prompt: &str) -> &str {
    let mut rest = prompt;
    for _ in 0..MAX_ASIDES {
        let Some((clause, after)) = rest.split_once([',', '.', '!', ';']) else { break };
        let is_short = (1..=MAX_ASIDE_WORDS).contains(&clause.split_whitespace().count());
        let is_whole = after.starts_with(char::is_whitespace) && !after.trim().is_empty();
        if !(is_short && is_whole && Intent::of(clause).chance(Task::Continue) >= MIN_CHANCE) {
            break;
        }
        rest = after;
    }
    rest
}

fn route_line(route: &RouteAgents) -> Option<ToolboxLine> {
    if route.is_empty() {
        return None;
    }
    let supporting: Vec<_> = route.supporting.iter().map(|name| format!("`{name}`")).collect();
    let agents = if supporting.len() == 1 { "agent" } else { "agents" };
    let parts = [
        route.primary.map(|name| format!("primary agent `{name}`")),
        (!supporting.is_empty()).then(|| format!("supporting {agents} {}", supporting.join(", "))),
        route.reminder.map(|reminder| format!("reminder {}", quoted(reminder))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let task = route.task_type.replace('_', " ");
    let line = format!("Toolbox route, if this is a {task} task: {}.", parts.join("; "));
    let names = route.primary.iter().chain(&route.supporting).map(|&name| name.into()).collect();
    Some(ToolboxLine { key: format!("{ROUTE_KEY}{}", route.task_type), line, names })
}

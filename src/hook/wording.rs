//! The text that the model reads: calm, short, attributed, and with a way out.
//!
//! Backticks hold the names that the model can invoke, each once, and nothing else. A cue quotes no
//! description, since its author could make it say anything.

use crate::base::inert;
use crate::catalog::{Access, Element, Kind};
use crate::host::listing::Listed;
use crate::host::{Action, Hold, Tools};
use crate::suggest::listing::Description;
use crate::suggest::{Advice, Suggestion};
use crate::toolbox::{Check, Guard};

const ATTRIBUTION: &str = "skillcue: ";
/// Longer than any word, yet short of a pasted token or hash.
const MAX_WORD_CHARS: usize = 24;

/// How a suggestion is followed. Those that are followed alike share a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Load,
    Read,
    Delegate,
    AskUser,
}

/// `None` means that there is nothing to say.
pub fn context(advice: &Advice, tools: Tools) -> Option<String> {
    let Advice { cues, toolbox_lines, .. } = advice;
    let mut groups: Vec<(Use, Vec<&Suggestion>)> = Vec::new();
    for suggestion in cues {
        if toolbox_lines.iter().any(|line| line.names.contains(&suggestion.element.name)) {
            continue;
        }
        let usage = Use::of(suggestion);
        match groups.iter_mut().find(|(known, _)| *known == usage) {
            Some((_, members)) => members.push(suggestion),
            None => groups.push((usage, vec![suggestion])),
        }
    }

    let sentences = groups.iter().map(|(usage, members)| sentence(*usage, members, tools));
    let mut lines = sentences.chain(toolbox_lines.iter().map(|it| it.line.clone()));
    let mut text = lines.next()?;
    if !text.starts_with(ATTRIBUTION) {
        text.insert_str(0, ATTRIBUTION);
    }
    for line in lines {
        let start = text.len() + 1;
        text.extend(["\n", &line]);
        if let Some(initial) = text.get_mut(start..=start) {
            initial.make_ascii_uppercase();
        }
    }
    Some(text)
}

/// One cue, by itself.
pub fn cue(suggestion: &Suggestion, tools: Tools) -> String {
    format!("{ATTRIBUTION}{}", sentence(Use::of(suggestion), &[suggestion], tools))
}

/// Entries as a listing has them, under a sentence that asks for nothing.
pub fn descriptions(descriptions: &[Description]) -> Option<String> {
    let mut lines = Vec::new();
    for listed in [Listed::Skills, Listed::Agents] {
        let mut own = descriptions.iter().filter(|it| it.listed == listed).peekable();
        if own.peek().is_some() {
            lines.push(format!(
                "{ATTRIBUTION}some {} that were listed by name only:",
                listed.as_str()
            ));
            lines.extend(
                own.map(|it| format!("- {}: {}", it.name, inert::quotable(&it.text, usize::MAX))),
            );
        }
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// One line for the user, who has asked to see what the model is told.
pub fn notice(suggestions: &[Suggestion]) -> Option<String> {
    let names: Vec<&str> = suggestions.iter().map(|it| it.element.name.as_str()).collect();
    notice_of(&names)
}

pub fn notice_of(names: &[&str]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{ATTRIBUTION}suggested {}", names.join(", ")))
}

/// Where the host cannot ask, the call is refused and the user is left to run it.
pub fn guard(guard: &Guard, tools: Tools) -> Hold {
    let reason = format!("{ATTRIBUTION}this {} (guard {}).", guard.reason, guard.name);
    if tools.can_ask {
        Hold::Ask(reason)
    } else {
        Hold::Deny(reason + " If it is meant, ask the user to do it.")
    }
}

/// The model reads this only with the command's result, so it cannot be told to wait.
pub fn checks(due: &[&Check]) -> String {
    let due: Vec<_> = due.iter().map(|check| check.mention.as_str()).collect();
    format!(
        "{ATTRIBUTION}this project's checks before shipping have not run since the last edit: {}. \
         Run them before this change goes further, or tell the user which you left out.",
        due.join(", ")
    )
}

pub fn checks_for_user(due: &[&Check]) -> String {
    let names: Vec<_> = due.iter().filter(|it| it.asks).map(|it| it.name.as_str()).collect();
    format!(
        "{ATTRIBUTION}required before shipping, and not run since the last edit: {}.",
        names.join(", ")
    )
}

/// For the skills that claim the file or the command of a tool call.
pub fn claim(skills: &[Element], action: &Action, is_held: bool, tools: Tools) -> String {
    let is_read = |skill: &Element| tools.skill.is_none() || skill.access == Access::ByPath;
    let mention = |skill: &Element| match is_read(skill) {
        true => format!("the skill at {}", inert::path(&skill.path)),
        false => format!("the installed skill `{}`", skill.name),
    };
    let mentions = skills.iter().map(mention).collect::<Vec<_>>().join(" and ");
    let (verb, pronoun) = if skills.len() == 1 { ("covers", "it") } else { ("cover", "them") };
    let subject = if matches!(action, Action::Run(_)) { "command" } else { "file" };
    let step = match tools.skill.filter(|_| !skills.iter().all(is_read)) {
        Some(tool) => format!("Load {pronoun} with the {tool} tool"),
        None => format!("Read {pronoun}"),
    };
    let rest = match is_held {
        true => ", then make the edit again. A rule in skill-rules.json holds the edit up once",
        false => " before you go on, unless that does not fit",
    };
    format!("{ATTRIBUTION}{mentions} {verb} this {subject}. {step}{rest}.")
}

impl Use {
    fn of(suggestion: &Suggestion) -> Self {
        match (&suggestion.element.access, suggestion.element.kind) {
            (Access::Model, Kind::Agent) => Self::Delegate,
            (Access::Model, _) => Self::Load,
            (Access::ByPath, _) => Self::Read,
            _ => Self::AskUser,
        }
    }
}

fn sentence(usage: Use, members: &[&Suggestion], tools: Tools) -> String {
    let Tools { skill, agent, sigil, .. } = tools;
    let each = |mention: &dyn Fn(&Suggestion) -> String, joint| {
        members.iter().map(|member| mention(member)).collect::<Vec<_>>().join(joint)
    };
    let named = |it: &Suggestion| {
        let Element { kind, name, path, .. } = &it.element;
        match (usage, skill) {
            (Use::Load, None) => format!("{kind} `{name}` at {}", inert::path(path)),
            // It has no name that can be invoked, and one in backticks would invite a try.
            (Use::Read, _) => format!("{kind} at {}", inert::path(path)),
            _ => format!("{kind} `{name}`"),
        }
    };
    let origin = if usage == Use::Read { "library" } else { "installed" };
    let statement = match (usage, members) {
        (Use::AskUser, _) => {
            let typed = |it: &Suggestion| format!("{sigil}{}{}", it.element.name, reason(it));
            format!("the user can run {}", each(&typed, " or "))
        }
        (_, [only]) => format!("the {origin} {} covers this{}", named(only), reason(only)),
        _ => format!("the {origin} {} cover this", each(&|it| named(it) + &reason(it), " and ")),
    };
    let step = match (usage, skill, members.len()) {
        (Use::AskUser, ..) => "Only the user can start it, so mention it if it would help".into(),
        (Use::Load, Some(tool), 1) => {
            format!("Load it with the {tool} tool before you start, unless it does not fit")
        }
        (Use::Load, Some(tool), _) => {
            format!("Load those that fit with the {tool} tool before you start")
        }
        (Use::Load, None, 1) | (Use::Read, _, 1) => {
            "Read that file before you start, unless it does not fit".into()
        }
        (Use::Load, None, _) | (Use::Read, ..) => {
            "Read the files of those that fit before you start".into()
        }
        (Use::Delegate, _, 1) => {
            format!("Delegate to it with the {agent} tool, unless it does not fit")
        }
        (Use::Delegate, ..) => format!("Delegate to one with the {agent} tool, unless none fits"),
    };
    format!("{statement}. {step}.")
}

fn reason(suggestion: &Suggestion) -> String {
    if let Some(task) = suggestion.task {
        return format!(" (task: {})", task.wording());
    }
    let words = suggestion.matched.iter().map(|word| inert::quotable(word, MAX_WORD_CHARS));
    let words = words.collect::<Vec<_>>().join(", ");
    if words.is_empty() { words } else { format!(" (matched: {words})") }
}

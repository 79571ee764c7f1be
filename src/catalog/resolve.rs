//! From what each file says to what the project sees. Pure, and linear in the number of files.

use std::collections::HashMap;
use std::iter;

use super::copies::Copies;
use super::{Access, Element, ElementFile, Facts, Kind, Naming, Override, Policy, Source, Survey};
use crate::base::diagnostic::Diagnostic;

/// Why a skill with `paths` is withheld. The host offers it once such a file is read or written.
pub const WAITS_FOR_FILE: &str = "waits for a file that matches its paths";

#[derive(Debug)]
pub struct Resolved {
    /// One for each of the survey's files: absent if it is skipped or shadowed.
    pub elements: Vec<Option<Element>>,
    /// The survey's, each file's, and those about clashes.
    pub diagnostics: Vec<Diagnostic>,
}

/// `facts` has one entry for each of the survey's files, in their order.
pub fn resolve<'a>(survey: &'a Survey, facts: &'a [Facts]) -> Resolved {
    let winners = winners(&survey.files, facts);
    let mut diagnostics = survey.diagnostics.clone();
    let mut copies = None;
    let element_of = |(file, own): (&ElementFile, &'a Facts)| {
        let is_library = matches!(file.source, Source::Library(_));
        // How the host would read a library's file does not matter, since it never does.
        if !is_library || own.name.is_none() {
            diagnostics.extend_from_slice(&own.diagnostics);
        }
        let name = own.name.as_deref()?;
        let winner = winners.get(&(namespace(file.kind), name));
        let access = if is_library {
            copies.get_or_insert_with(|| Copies::new(survey, facts)).access(own)?
        } else if let Some(winner) = winner.filter(|winner| !std::ptr::eq(**winner, file)) {
            diagnostics.extend(clash(name, winner, file));
            return None;
        } else {
            access(name, file, own, &survey.policy)
        };
        let access = match &survey.unread_settings {
            Some(path) if access != Access::Passive => {
                Access::Withheld(format!("{} could not be read, and may deny it", path.display()))
            }
            _ => access,
        };
        Some(Element {
            name: name.to_owned(),
            kind: file.kind,
            source: file.source.clone(),
            path: file.path.clone(),
            description: own.description.clone(),
            access,
        })
    };
    let elements = survey.files.iter().zip(facts).map(element_of).collect();
    Resolved { elements, diagnostics }
}

/// The file that holds each name. Rules do not compete: all of them load.
///
/// Claude Code leaves out what is hidden from the model before it settles a clash, so such a file
/// holds a name only if no other wants it.
fn winners<'a>(
    files: &'a [ElementFile],
    facts: &'a [Facts],
) -> HashMap<(Kind, &'a str), &'a ElementFile> {
    let mut winners = HashMap::with_capacity(files.len());
    for (file, facts) in files.iter().zip(facts).filter(|(file, _)| file.kind != Kind::Rule) {
        let Some(name) = facts.name.as_deref() else { continue };
        let yields = facts.hidden_from_model
            && namespace(file.kind) == Kind::Skill
            && !matches!(file.naming, Naming::Standard(_));
        let rank = (matches!(file.source, Source::Library(_)), yields, file.precedence);
        let winner = winners.entry((namespace(file.kind), name)).or_insert((rank, file));
        if rank < winner.0 {
            *winner = (rank, file);
        }
    }
    winners.into_iter().map(|(name, (_, file))| (name, file)).collect()
}

/// Skills and commands go through one tool, and so share their names.
fn namespace(kind: Kind) -> Kind {
    if kind == Kind::Command { Kind::Skill } else { kind }
}

/// A project that overrides something means to. Any other clash is likely a surprise.
fn clash(name: &str, winner: &ElementFile, loser: &ElementFile) -> Option<Diagnostic> {
    let is_override = winner.source == Source::Project && winner.precedence < loser.precedence;
    (!is_override).then(|| {
        let message = format!("skipped: the name {name} is taken by {}", winner.path.display());
        Diagnostic::new(&loser.path, message)
    })
}

fn access(name: &str, file: &ElementFile, facts: &Facts, policy: &Policy) -> Access {
    let kind = namespace(file.kind);
    if !matches!(kind, Kind::Skill | Kind::Agent) {
        return Access::Passive;
    }
    let names = || iter::once(name).chain(facts.aliases.iter().map(String::as_str));
    let mut denials = policy.denials.iter().filter(|denial| denial.kind == kind);
    if let Some(denial) = denials.find(|denial| names().any(|name| denial.pattern.matches(name))) {
        return Access::Withheld(format!("denied by the rule {}", denial.rule));
    }
    if let Some(access) = policy.by_path.get(&file.path) {
        return access.clone();
    }
    if kind == Kind::Agent {
        return Access::Model;
    }

    let overridden = match file.source {
        Source::Plugin(_) => None,
        _ => policy.overrides.get(name).filter(|it| **it != Override::NameOnly),
    };
    let waits = !facts.paths.is_empty() || policy.nested.contains_key(&file.path);
    let reason = match overridden {
        Some(Override::Off) => return Access::Withheld("off in skillOverrides".into()),
        Some(_) => "user-invocable-only in skillOverrides",
        None if facts.hidden_from_model => "disable-model-invocation is set",
        None if waits => return Access::Withheld(WAITS_FOR_FILE.into()),
        None => return Access::Model,
    };
    if waits {
        return Access::Withheld(format!("{reason}, and it {WAITS_FOR_FILE}"));
    }
    if facts.hidden_from_user {
        return Access::Withheld(format!("{reason}, and user-invocable is false"));
    }
    Access::UserOnly(reason.into())
}

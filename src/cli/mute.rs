use std::path::Path;

use clap::Args;

use super::terminal::{say, shown};
use super::{BadInput, Globals, Outcome};
use crate::base::inert::escaped;
use crate::base::name;
use crate::base::wildcard;
use crate::catalog::{Access, Element};
use crate::settings::{self, Layer};

const KEY: &str = "mute";

/// Never suggest a skill, command or agent
///
/// The host still lists it, and the model can still use it.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue mute pdf-forms\n  skillcue mute 'marketing:*' --scope project"
)]
pub struct Mute {
    /// A name, or the start of several and then *
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Whose skillcue.toml to change
    #[arg(long, value_enum, default_value_t)]
    scope: Layer,
}

/// Suggest what was muted again
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue unmute pdf-forms")]
pub struct Unmute {
    /// A name that is muted
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Change only this skillcue.toml [default: each that mutes the name]
    #[arg(long, value_enum)]
    scope: Option<Layer>,
}

impl Mute {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (environment, elements) = (globals.environment()?, globals.index()?.elements()?);
        let names = self.names.iter().map(|given| full_name(given, &elements));
        let names = names.collect::<Result<Vec<_>, _>>()?;
        let mut report = Vec::new();
        for name in names {
            let muted = globals.settings()?.mute;
            let is_there = muted.iter().any(|it| it.layer == self.scope && it.text == name);
            if !is_there {
                settings::edit(&environment, self.scope, |file| file.add(KEY, name))?;
            }
            let (name, path) = (escaped(name), shown(&self.scope.path(&environment)));
            let verb = if is_there { "was muted already" } else { "is muted" };
            report.push(format!("{name} {verb} in {path}"));
        }
        conclude(globals, &report)
    }
}

impl Unmute {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (environment, muted) = (globals.environment()?, globals.settings()?.mute);
        let elements = globals.index()?.elements()?;
        // What has been uninstalled since can still be unmuted.
        let is_muted = |given: &str| muted.iter().any(|it| it.text == given);
        let names = (self.names.iter())
            .map(|given| if is_muted(given) { Ok(&**given) } else { full_name(given, &elements) });
        let mut report = Vec::new();
        for name in names.collect::<Result<Vec<_>, _>>()? {
            let before = report.len();
            for entry in muted.iter().filter(|it| it.covers(name)) {
                let (text, path) = (escaped(&entry.text), shown(Path::new(&*entry.place.file)));
                if entry.text == name && self.scope.is_none_or(|scope| scope == entry.layer) {
                    settings::edit(&environment, entry.layer, |file| file.remove(KEY, name))?;
                    report.push(format!("{text} is no longer muted in {path}"));
                } else {
                    report.push(format!("{} is still muted by {text} in {path}", escaped(name)));
                }
            }
            if report.len() == before {
                report.push(format!("{} was not muted", escaped(name)));
            }
        }
        conclude(globals, &report)
    }
}

/// The change reaches conversations that are under way, in every project.
fn conclude(globals: &Globals, report: &[String]) -> anyhow::Result<Outcome> {
    super::reindex::refresh_everywhere(&globals.environment()?)?;
    say(report.join("\n"))?;
    Ok(Outcome::Fine)
}

/// A plugin's prefix may be left out, where that leaves no doubt.
fn full_name<'a>(given: &'a str, elements: &'a [Element]) -> anyhow::Result<&'a str> {
    let suggestible = elements.iter().filter(|element| element.access != Access::Passive);
    let names: Vec<&str> = suggestible.map(|element| element.name.as_str()).collect();
    let given = given.strip_prefix('/').unwrap_or(given);
    if names.iter().any(|name| wildcard::matches(given, name)) {
        return Ok(given);
    }
    Ok(name::resolve(given, &names).map_err(BadInput)?)
}

use anyhow::bail;
use clap::Args;

use super::terminal::{DIM, paragraph, say, shown, warn};
use super::{BadInput, Globals, Outcome, input, reindex};
use crate::base::{inert, name};
use crate::catalog::{Access, Element};
use crate::host;
use crate::index::Index;
use crate::index::examples::Gist;
use crate::settings::{self, Layer, why_silenced};
use crate::suggest::{Depth, suggest};
use crate::tools::lint::holds_secret;

/// A longer prompt says several things, and is like no other.
const MAX_EXAMPLE_CHARS: usize = 300;

/// Mend a missed or a wrong suggestion with one example
///
/// The example holds for prompts that say much the same, from now on. It is kept in skillcue.toml,
/// where deleting its line undoes it.
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue teach debugging \"why is CI red\"\n  \
                        skillcue teach slack \"leave some slack in the timeout\" --not")]
pub struct Teach {
    /// The skill, command or agent, as skillcue list shows it
    name: String,
    /// A prompt as you would type it, or - to read it from stdin
    prompt: String,
    /// The name is wrong for prompts like this
    #[arg(long)]
    not: bool,
    /// Whose skillcue.toml to change
    #[arg(long, value_enum, default_value_t)]
    scope: Layer,
}

impl Teach {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let example = example(&input::prompt(self.prompt)?)?;
        let (environment, index) = (globals.environment()?, globals.index()?);
        let element = find(&index, &self.name)?;
        let before = named(&index, &example)?;
        drop(index);

        let (key, opposite) = if self.not {
            ("negative_examples", "examples")
        } else {
            ("examples", "negative_examples")
        };
        let path = settings::edit(&environment, self.scope, |file| {
            file.file_under(&element.name, key, opposite, &example)
        })?;
        // The change reaches conversations that are under way, in every project.
        let after = named(&reindex::refresh_everywhere(&environment)?, &example)?;

        let fits = if self.not { "does not fit" } else { "fits" };
        paragraph(format_args!("{} {fits} prompts like \"{example}\"", element.name))?;
        say(format_args!("  suggested before: {}", listed(&before)))?;
        say(format_args!("  suggested now:    {}", listed(&after)))?;
        paragraph(format_args!(
            "{DIM}kept in {}; delete its line there to undo this{DIM:#}",
            shown(&path)
        ))?;
        if after.contains(&element.name) == self.not {
            let why = match element.access {
                Access::Withheld(why) => Some(why),
                _ => why_silenced(&globals.settings()?, &element),
            };
            let why = why.unwrap_or_else(|| {
                "another setting overrules it; skillcue explain shows which".into()
            });
            warn(format_args!("the example has no effect yet: {}", inert::escaped(&why)))?;
            return Ok(Outcome::Problems);
        }
        Ok(Outcome::Fine)
    }
}

/// The prompt on one line, if it is fit to keep.
fn example(prompt: &str) -> anyhow::Result<String> {
    let example = inert::line(prompt, MAX_EXAMPLE_CHARS + 1);
    let fault = if example.chars().count() > MAX_EXAMPLE_CHARS {
        &format!(
            "is over {MAX_EXAMPLE_CHARS} characters; give only the sentence that asks for the work"
        )
    } else if !host::is_request(&example) {
        "is empty or a slash command, and those get no suggestion"
    } else if Gist::of(&example).is_empty() {
        "has no word to go by"
    } else if holds_secret(&example) {
        "seems to hold a secret, and would be stored; leave that out"
    } else {
        return Ok(example);
    };
    bail!(BadInput(format!("the prompt {fault}")))
}

fn find(index: &Index, written: &str) -> anyhow::Result<Element> {
    let mut elements = index.bare_elements()?;
    elements.retain(|element| element.access != Access::Passive);
    let names: Vec<&str> = elements.iter().map(|element| element.name.as_str()).collect();
    let name = name::resolve(written, &names).map_err(BadInput)?;
    let found = elements.iter().find(|element| element.name == name);
    Ok(found.expect("the name is one of theirs").clone())
}

/// What the hook names in a fresh conversation.
fn named(index: &Index, prompt: &str) -> anyhow::Result<Vec<String>> {
    Ok(suggest(index, prompt, Depth::Shown)?.into_iter().map(|it| it.element.name).collect())
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
}

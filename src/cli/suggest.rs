use std::num::NonZeroUsize;

use clap::Args;
use serde::Serialize;

use super::terminal::{self, DIM, GOOD, Table};
use super::{Globals, Outcome, input};
use crate::catalog::{Access, Kind};
use crate::suggest::{self, Depth, Suggestion};

/// Rank what is installed against a prompt, as the hook would
///
/// It leaves no trace in any conversation's memory.
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue suggest \"why does this alembic migration fail?\"")]
pub struct Suggest {
    /// The prompt, or - to read it from stdin
    prompt: String,
    /// How many candidates to print at most
    #[arg(long, value_name = "N", default_value = "5")]
    top: NonZeroUsize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    kind: Kind,
    confidence: f32,
    shown: bool,
    invocable: bool,
    matched: &'a [String],
}

impl Suggest {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let prompt = input::prompt(self.prompt)?;
        let index = globals.index()?;
        let mut suggestions = suggest::suggest(&index, &prompt, Depth::Top(self.top.get()))?;
        let injected = suggest::injected_skills(&index, globals.host, &prompt)?;
        suggestions.iter_mut().for_each(|it| it.shown &= !injected.contains(&it.element));
        if self.json {
            terminal::print_json(&suggestions.iter().map(Json::of).collect::<Vec<_>>())?;
            return Ok(Outcome::Fine);
        }

        if !suggestions.is_empty() {
            table(&suggestions).print()?;
        }
        if !suggestions.iter().any(|suggestion| suggestion.shown) {
            terminal::remark("the hook would suggest nothing")?;
        }
        Ok(Outcome::Fine)
    }
}

fn table(suggestions: &[Suggestion]) -> Table<5> {
    let mut table = Table::new(["name", "kind", "confidence", "shown", "matched"]).align_right([2]);
    for Suggestion { element, confidence, shown, matched, .. } in suggestions {
        let (style, shown) = match (shown, &element.access) {
            (true, Access::Model | Access::ByPath) => (GOOD, "yes"),
            (true, _) => (GOOD, "for the user"),
            (false, _) => (DIM, "no"),
        };
        let (confidence, matched) = (format!("{confidence:.2}"), matched.join(", "));
        table.styled_row(
            style,
            [&element.name, element.kind.as_str(), &confidence, shown, &matched],
        );
    }
    table
}

impl<'a> Json<'a> {
    fn of(suggestion: &'a Suggestion) -> Self {
        Self {
            name: &suggestion.element.name,
            kind: suggestion.element.kind,
            confidence: suggestion.confidence,
            shown: suggestion.shown,
            invocable: suggestion.element.access == Access::Model,
            matched: &suggestion.matched,
        }
    }
}

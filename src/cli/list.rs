use std::io::Write;
use std::path::Path;

use clap::Args;
use serde::Serialize;

use super::filters::Filters;
use super::terminal::{self, DIM, PLAIN, Table, counted};
use super::{Globals, Outcome};
use crate::catalog::{Access, Element, Kind};
use crate::store::Inventory;

/// List what is installed, under the names that the host accepts
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue list --type skill,agent")]
pub struct List {
    #[command(flatten)]
    filters: Filters,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    name: &'a str,
    kind: Kind,
    source: String,
    path: &'a Path,
    description: &'a str,
    invocable: bool,
    /// Why the model cannot invoke a skill, command or agent.
    restriction: Option<&'a str>,
}

impl List {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let index = globals.index()?;
        let admitted = Inventory::of(&index)?.items.into_iter().filter(|it| self.filters.admit(it));
        let elements: Vec<_> = admitted.map(|item| item.element).collect();
        if self.json {
            terminal::print_json(&elements.iter().map(Json::of).collect::<Vec<_>>())?;
            return Ok(Outcome::Fine);
        }

        if elements.is_empty() {
            let scope = if self.filters.is_empty() { "" } else { " of that kind" };
            writeln!(anstream::stderr(), "nothing{scope} is installed for this project")?;
        } else {
            table(&elements).print()?;
        }
        let warnings = index.diagnostics()?.len();
        if warnings > 0 {
            let warnings = counted(warnings, "warning");
            writeln!(anstream::stderr(), "{warnings} about files: see `skillcue reindex`")?;
        }
        Ok(Outcome::Fine)
    }
}

fn table(elements: &[Element]) -> Table<4> {
    let mut table = Table::new(["name", "kind", "source", "description"]);
    for element in elements {
        let (style, about) = match &element.access {
            Access::UserOnly(why) => (DIM, format!("[user only: {why}] {}", element.description)),
            Access::Withheld(why) => (DIM, format!("[withheld: {why}] {}", element.description)),
            Access::Model | Access::ByPath | Access::Passive => {
                (PLAIN, element.description.clone())
            }
        };
        let source = element.source.to_string();
        table.styled_row(style, [&element.name, element.kind.as_str(), &source, &about]);
    }
    table
}

impl<'a> Json<'a> {
    pub(super) fn of(element: &'a Element) -> Self {
        Self {
            name: &element.name,
            kind: element.kind,
            source: element.source.to_string(),
            path: &element.path,
            description: &element.description,
            invocable: element.access == Access::Model,
            restriction: match &element.access {
                Access::UserOnly(why) | Access::Withheld(why) => Some(why),
                Access::Model | Access::ByPath | Access::Passive => None,
            },
        }
    }
}

mod layers;

use std::collections::BTreeMap;
use std::path::Path;

use clap::Args;
use serde::Serialize;

use super::filters::Filters;
use super::terminal::{self, DIM, PLAIN, Table, counted, remark, say};
use super::{Globals, Outcome};
use crate::catalog::{Access, Kind};
use crate::index::{Inventory, Item};
use crate::settings::Settings;
use layers::LayerCount;

/// List the installed skills, agents and more, by their full names
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue list --type skill,agent\n  skillcue list --summary")]
pub struct List {
    #[command(flatten)]
    filters: Filters,
    /// Print only how much there is in each layer
    #[arg(long, conflicts_with = "Filters")]
    summary: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    name: &'a str,
    kind: Kind,
    skill_kind: Option<&'static str>,
    source: String,
    path: &'a Path,
    description: &'a str,
    invocable: bool,
    /// Why the model cannot invoke a skill, command or agent.
    restriction: Option<&'a str>,
}

#[derive(Serialize)]
struct LayerJson {
    layer: &'static str,
    total: usize,
    counts: BTreeMap<&'static str, usize>,
}

impl List {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (environment, index) = (globals.environment()?, globals.index()?);
        let mut items = Inventory::of(&index)?.items;
        items.retain(|item| self.filters.admit(item));
        let layers = || {
            let elements: Vec<_> = items.iter().map(|item| (&item.element, &item.facts)).collect();
            layers::layers(&environment, &elements)
        };
        match (self.json, self.summary) {
            (true, true) => terminal::print_json(&layers().map(LayerJson::of))?,
            (true, false) => terminal::print_json(&items.iter().map(Json::of).collect::<Vec<_>>())?,
            (false, true) => summary(&layers()).print()?,
            (false, false) if items.is_empty() => {
                let scope = if self.filters.is_empty() { "" } else { " of that kind" };
                remark(format_args!("nothing{scope} is installed for this project"))?;
            }
            (false, false) => {
                table(&items, &globals.settings()?).print()?;
                if self.filters.is_empty() {
                    say("")?;
                    summary(&layers()).print()?;
                }
            }
        }
        let warnings = index.diagnostics()?.len();
        if warnings > 0 && !self.json {
            let warnings = counted(warnings, "warning");
            remark(format_args!(
                "{warnings} about files: see {}",
                globals.host.command("reindex")
            ))?;
        }
        Ok(Outcome::Fine)
    }
}

fn table(items: &[Item], settings: &Settings) -> Table<4> {
    let mut table = Table::new(["name", "kind", "source", "description"]);
    for Item { element, .. } in items {
        let (style, about) = match &element.access {
            Access::Model | Access::ByPath | Access::UserOnly(_)
                if settings.mutes(&element.name) =>
            {
                (DIM, format!("[muted] {}", element.description))
            }
            Access::UserOnly(why) => (DIM, format!("[user only: {why}] {}", element.description)),
            Access::Withheld(why) => (DIM, format!("[withheld: {why}] {}", element.description)),
            Access::Model | Access::ByPath | Access::Passive => {
                (PLAIN, element.description.clone())
            }
        };
        // A plugin's name is in its elements' names already.
        let source = layers::word(&element.source);
        table.styled_row(style, [&element.name, element.kind.as_str(), source, &about]);
    }
    table
}

fn summary(layers: &[LayerCount]) -> Table<3> {
    let mut table = Table::new(["layer", "total", "of which"]).align_right([1]);
    for layer in layers {
        let present = layer.counts.iter().filter(|(_, count)| *count > 0);
        let parts: Vec<_> =
            present.map(|(what, count)| format!("{} {count}", plain(what))).collect();
        let style = if parts.is_empty() { DIM } else { PLAIN };
        table.styled_row(style, [layer.title, &layer.total().to_string(), &parts.join(", ")]);
    }
    table
}

/// The JSON's words for who starts a skill mean little to a reader.
fn plain(what: &str) -> &str {
    match what {
        "task" => "for you alone",
        "hybrid" => "for you or the model",
        "knowledge" => "for the model alone",
        other => other,
    }
}

fn skill_kind(item: &Item) -> Option<&'static str> {
    (item.element.kind == Kind::Skill).then(|| item.facts.skill_kind().as_str())
}

impl LayerJson {
    fn of(layer: LayerCount) -> Self {
        Self { layer: layer.id, total: layer.total(), counts: layer.counts.into_iter().collect() }
    }
}

impl<'a> Json<'a> {
    pub(super) fn of(item @ Item { element, .. }: &'a Item) -> Self {
        Self {
            name: &element.name,
            kind: element.kind,
            skill_kind: skill_kind(item),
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

use clap::Args;
use serde::Serialize;

use super::filters::Filters;
use super::terminal::{self, Table};
use super::{Globals, Outcome, list};
use crate::base::words::term_set;
use crate::index::{Inventory, Item};

/// Find what is installed by words, category or language
#[derive(Args)]
#[command(after_help = "Examples:\n  skillcue search websocket\n  \
                        skillcue search --language python --type skill")]
pub struct Search {
    /// Words that must all be in the name, the description, the keywords, or the category, languages and frameworks
    text: Vec<String>,
    #[command(flatten)]
    filters: Filters,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    element: list::Json<'a>,
    category: &'a str,
    secondary_categories: &'a [String],
    languages: &'a [String],
    frameworks: &'a [String],
}

impl Search {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let inventory = Inventory::of(&globals.index()?)?;
        let query = self.text.join(" ").to_lowercase();
        let admitted = inventory.items.iter().filter(|item| self.filters.admit(item));
        let mut found: Vec<&Item> = admitted.filter(|it| holds(&searchable(it), &query)).collect();
        found.sort_by_cached_key(|item| !holds(item.name(), &query));

        if self.json {
            terminal::print_json(&found.into_iter().map(Json::of).collect::<Vec<_>>())?;
        } else if found.is_empty() {
            terminal::remark("nothing installed for this project matches")?;
        } else {
            let mut table = Table::new(["name", "kind", "category", "description"]);
            for item in found {
                let (element, category) = (&item.element, &item.facets().categories[0]);
                table.row([&element.name, element.kind.as_str(), category, &element.description]);
            }
            table.print()?;
        }
        Ok(Outcome::Fine)
    }
}

fn searchable(item: &Item) -> String {
    let facets = item.facets();
    let facet_names =
        facets.categories[..1].iter().chain(&facets.languages).chain(&facets.frameworks);
    let mut parts = vec![item.name(), &item.facts.description, &item.facts.when_to_use];
    parts.extend(
        item.facts.keywords.iter().map(String::as_str).chain(facet_names.map(String::as_str)),
    );
    parts.join(" ")
}

/// Each word has to be there, as a piece of the text or in another form: "tests" for "testing".
fn holds(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.split_whitespace().filter(|word| !text.contains(word)).all(|word| {
        let wanted = term_set(word);
        !wanted.is_empty() && wanted.is_subset(&term_set(&text))
    })
}

impl<'a> Json<'a> {
    fn of(item: &'a Item) -> Self {
        let facets = item.facets();
        Self {
            element: list::Json::of(item),
            category: &facets.categories[0],
            secondary_categories: &facets.categories[1..],
            languages: &facets.languages,
            frameworks: &facets.frameworks,
        }
    }
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use serde::Serialize;

use super::terminal::{self, counted, shown};
use super::{Globals, Outcome};
use crate::base::files;
use crate::base::words::distinct;
use crate::catalog::{Access, Kind};
use crate::index::{Inventory, Item};

/// The version of the layout, not of skillcue.
const LAYOUT_VERSION: &str = "1.0";

/// Print the catalog as a skill-index.json, for scripts
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue export --output skill-index.json")]
pub struct Export {
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON, as without it
    #[arg(long = "json")]
    _json: bool,
}

#[derive(Serialize)]
struct SkillIndex<'a> {
    version: &'a str,
    generated: String,
    generator: &'a str,
    skill_count: usize,
    skills: BTreeMap<String, Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    kind: Kind,
    source: String,
    path: &'a Path,
    description: &'a str,
    invocable: bool,
    keywords: Vec<&'a str>,
    use_cases: Vec<&'a str>,
    category: &'a str,
    secondary_categories: &'a [String],
    languages: &'a [String],
    frameworks: &'a [String],
}

impl Export {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let inventory = Inventory::of(&globals.index()?)?;
        let mut skills = BTreeMap::new();
        for item in &inventory.items {
            skills.insert(free_key(item, &skills), Entry::of(item));
        }
        let index = SkillIndex {
            version: LAYOUT_VERSION,
            generated: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            generator: concat!("skillcue ", env!("CARGO_PKG_VERSION")),
            skill_count: skills.len(),
            skills,
        };
        match self.output {
            None => terminal::print_json(&index)?,
            Some(path) => {
                let text = terminal::json(&index)?;
                files::overwrite(&path, &globals.environment()?.boundary(), &text)?;
                let count = counted(index.skill_count, "item");
                terminal::remark(format_args!("wrote {count} to {}", shown(&path)))?;
            }
        }
        Ok(Outcome::Fine)
    }
}

/// The name, unless an element of another kind has it, or another rule or hook.
fn free_key(item: &Item, taken: &BTreeMap<String, Entry>) -> String {
    let qualified = format!("{}::{}", item.element.kind, item.name());
    let numbered = (2..).map(|number| format!("{qualified}::{number}"));
    let mut keys = [item.name().to_owned(), qualified.clone()].into_iter().chain(numbered);
    keys.find(|key| !taken.contains_key(key)).expect("the numbers do not run out")
}

impl<'a> Entry<'a> {
    fn of(item: &'a Item) -> Self {
        let (element, facets) = (&item.element, item.facets());
        let technologies = facets.languages.iter().chain(&facets.frameworks).map(String::as_str);
        Self {
            name: &element.name,
            kind: element.kind,
            source: element.source.to_string(),
            path: &element.path,
            description: &element.description,
            invocable: element.access == Access::Model,
            keywords: distinct(item.facts.keywords.iter().map(String::as_str).chain(technologies)),
            use_cases: [&*item.facts.when_to_use].into_iter().filter(|it| !it.is_empty()).collect(),
            category: &facets.categories[0],
            secondary_categories: &facets.categories[1..],
            languages: &facets.languages,
            frameworks: &facets.frameworks,
        }
    }
}

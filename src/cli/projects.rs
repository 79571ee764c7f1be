use std::time::{Duration, SystemTime};

use clap::Args;
use serde::Serialize;

use super::terminal::{self, Table, ago, say};
use super::{Globals, Outcome};
use crate::index::{self, Index, Project};

/// List the projects that have an index
///
/// A project is known from its first conversation or command. It is forgotten when its folder is
/// gone, or 30 days after its index was last built.
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue projects --json")]
pub struct Projects {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    path: String,
    /// Absent if the index cannot be read.
    elements: Option<usize>,
    /// Seconds since 1970.
    indexed_at: u64,
    /// Whether the index is up to date with the files.
    current: bool,
    #[serde(skip)]
    age: Duration,
}

impl Projects {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let rows: Vec<_> =
            index::known_projects(&globals.environment()?).iter().map(Row::of).collect();
        if self.json {
            terminal::print_json(&rows)?;
        } else if rows.is_empty() {
            let reindex = globals.host.command("reindex");
            say(format_args!("no project has an index yet; {reindex} builds one"))?;
        } else {
            let mut table = Table::new(["items", "built", "index", "project"]).align_right([0]);
            for row in &rows {
                let elements = row.elements.map_or("-".into(), |count| count.to_string());
                let state = if row.current { "current" } else { "stale" };
                table.row([&elements, &ago(row.age), state, &row.path]);
            }
            table.print()?;
        }
        Ok(Outcome::Fine)
    }
}

impl Row {
    fn of(Project { environment, age }: &Project) -> Self {
        let index = Index::open(environment).ok();
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            path: environment.project.to_string_lossy().into_owned(),
            elements: index.as_ref().and_then(|index| Some(index.bare_elements().ok()?.len())),
            indexed_at: now.saturating_sub(*age).as_secs(),
            current: index.is_some_and(|index| index.is_current()),
            age: *age,
        }
    }
}

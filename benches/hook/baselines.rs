//! What the hook is compared with: an empty executable, and SQLite's full-text search.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use crate::home::Home;
use crate::process::{self, Cost};

/// skillcue looks up no more terms than this either.
const MAX_QUERY_WORDS: usize = 32;

/// An empty static C program: the least that any hook can cost.
pub fn build_floor(folder: &Path) -> anyhow::Result<PathBuf> {
    let (source, floor) = (folder.join("floor.c"), folder.join("floor"));
    fs::write(&source, "int main(void) { return 0; }\n")?;
    let status =
        Command::new("cc").args(["-O2", "-static", "-s", "-o"]).args([&floor, &source]).status();
    ensure!(status.context("cannot run cc")?.success(), "cannot link a static executable");
    Ok(floor)
}

/// Reads the skills' files into a new FTS5 table. Like a reindex, it stems and syncs nothing.
pub fn fts5_index(home: &Home) -> anyhow::Result<Cost> {
    let _ = fs::remove_file(database(home));
    let statements = format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
         CREATE VIRTUAL TABLE skills USING fts5(path UNINDEXED, text, tokenize = 'porter unicode61');
         INSERT INTO skills SELECT name, CAST(data AS TEXT) FROM fsdir('{}')
         WHERE name GLOB '*/SKILL.md';",
        home.skills().display()
    );
    process::run(sqlite(home, &statements), "")
}

/// The best three skills by BM25 that hold any of the prompt's words.
pub fn fts5_answer(home: &Home, prompt: &str) -> anyhow::Result<Cost> {
    let words = prompt.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(MAX_QUERY_WORDS).collect();
    let query = format!(
        "SELECT path FROM skills WHERE skills MATCH '\"{}\"' ORDER BY bm25(skills) LIMIT 3;",
        words.join("\" OR \"")
    );
    process::run(sqlite(home, &query), "")
}

fn sqlite(home: &Home, statements: &str) -> Command {
    let mut command = home.command("sqlite3", database(home));
    command.arg(statements);
    command
}

fn database(home: &Home) -> PathBuf {
    home.root.join("fts5.db")
}

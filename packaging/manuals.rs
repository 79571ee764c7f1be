//! Writes the man pages and shell completions of a release into the folder that it is given.
//!
//! It is an example target, so that the man page generator stays out of the executable.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::ValueEnum;
use clap_complete::Shell;

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("usage: manuals FOLDER")?);
    let (pages, completions) = (folder.join("man"), folder.join("completions"));
    fs::create_dir_all(&pages)?;
    fs::create_dir_all(&completions)?;
    clap_mangen::generate_to(skillcue::cli::grammar(), pages)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut skillcue::cli::grammar(), "skillcue", &completions)?;
    }
    Ok(())
}

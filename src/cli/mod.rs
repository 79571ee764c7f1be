//! The command line: one file a subcommand.

mod compile;
mod completions;
mod demo;
mod doctor;
mod eval;
mod executable;
mod explain;
mod export;
mod failure;
mod filters;
mod help;
mod hook;
mod input;
mod install;
mod library;
mod lint;
mod list;
mod listing;
mod log;
mod mute;
mod own_files;
mod profile;
mod projects;
mod reindex;
mod replay;
mod search;
mod stats;
mod suggest;
mod teach;
mod terminal;
mod toolbox;
mod uninstall;
mod values;

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::paths;
use crate::host::{Environment, Host};
use crate::index::Index;
use crate::indexer;
use crate::settings::{self, Settings};
pub use failure::{BadInput, Outcome};

/// Names the installed skill that fits each prompt, or says nothing
#[derive(Parser)]
#[command(name = "skillcue", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  skillcue replay      see what it would have suggested to you
  skillcue install     turn it on
  skillcue suggest \"why does this alembic migration fail?\"
  skillcue teach debugging \"why is CI red\"

skillcue COMMAND --help says more about each command.")]
struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Command,
}

#[derive(Args, Clone)]
pub struct Globals {
    /// The project's directory [default: the working directory]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    project: Option<PathBuf>,
    /// The coding agent
    #[arg(long, global = true, value_enum, default_value_t, help_heading = "Global options")]
    host: Host,
}

#[derive(Subcommand)]
enum Command {
    Install(install::Install),
    Uninstall(uninstall::Uninstall),
    Demo(demo::Demo),
    Suggest(suggest::Suggest),
    Explain(explain::Explain),
    List(list::List),
    Listing(listing::Listing),
    Toolbox(toolbox::Toolbox),
    Lint(lint::Lint),
    Search(search::Search),
    Export(export::Export),
    Library(library::Library),
    Mute(mute::Mute),
    Unmute(mute::Unmute),
    Stats(stats::Stats),
    Log(log::Log),
    Teach(teach::Teach),
    Replay(replay::Replay),
    Profile(profile::Profiles),
    Compile(compile::Compile),
    Reindex(reindex::Reindex),
    Projects(projects::Projects),
    Doctor(doctor::Doctor),
    Hook(hook::Hook),
    Eval(eval::Eval),
    Completions(completions::Completions),
}

/// Gives the exit code.
pub fn run() -> u8 {
    let matches = help::with_groups(grammar()).get_matches_from(profile::respelled_arguments());
    let Cli { globals, command } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // These promise to change nothing, or look after the executable themselves.
    let keeps_out = matches!(
        command,
        Command::Install(_) | Command::Uninstall(_) | Command::Demo(_) | Command::Completions(_)
    );
    if !keeps_out && let Ok(environment) = globals.environment() {
        executable::follow_upgrade(&environment);
    }
    if matches!(command, Command::Lint(_) | Command::Eval(_)) {
        crate::base::process::start_thread_pool();
    }
    let result = match command {
        Command::Install(command) => command.run(&globals),
        Command::Uninstall(command) => command.run(&globals),
        Command::Demo(command) => command.run(),
        Command::Suggest(command) => command.run(&globals),
        Command::Explain(command) => command.run(&globals),
        Command::List(command) => command.run(&globals),
        Command::Listing(command) => command.run(&globals),
        Command::Toolbox(command) => command.run(&globals),
        Command::Lint(command) => command.run(&globals),
        Command::Search(command) => command.run(&globals),
        Command::Profile(command) => command.run(&globals),
        Command::Export(command) => command.run(&globals),
        Command::Library(command) => command.run(&globals),
        Command::Mute(command) => command.run(&globals),
        Command::Unmute(command) => command.run(&globals),
        Command::Stats(command) => command.run(&globals),
        Command::Log(command) => command.run(&globals),
        Command::Teach(command) => command.run(&globals),
        Command::Replay(command) => command.run(&globals),
        Command::Compile(command) => command.run(&globals),
        Command::Reindex(command) => command.run(&globals),
        Command::Projects(command) => command.run(&globals),
        Command::Doctor(command) => command.run(&globals),
        Command::Hook(command) => Ok(command.run(&globals)),
        Command::Eval(command) => command.run(&globals),
        Command::Completions(command) => command.run(),
    };
    failure::exit_code(result, globals.host)
}

/// Every command and flag, for completions and man pages.
pub fn grammar() -> clap::Command {
    Cli::command()
}

impl Globals {
    /// The project's index, brought up to date.
    pub fn index(&self) -> anyhow::Result<Index> {
        self.settings()?;
        Ok(indexer::refresh(&self.environment()?, &terminal::IndexingBar::default())?)
    }

    /// Unlike the hook, a command does not go on without a file that it cannot read.
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(settings::read(&self.environment()?).map_err(BadInput::quoting)?)
    }

    pub fn environment(&self) -> anyhow::Result<Environment> {
        Ok(Environment::new(self.host, self.project()?)?)
    }

    /// Its real path. Unlike the environment, this needs no home directory.
    pub fn project(&self) -> anyhow::Result<PathBuf> {
        let given = self.project.clone().unwrap_or_else(|| ".".into());
        let project = paths::real(&given)
            .with_context(|| BadInput(format!("cannot open the project {}", given.display())))?;
        if !project.is_dir() {
            anyhow::bail!(BadInput(format!("the project {} is not a folder", given.display())));
        }
        Ok(project)
    }
}

//! Building the index in a process of its own, which the hook can leave behind.

use std::io;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{Failure, log, with_links_resolved};
use crate::base::process;
use crate::host::Environment;
use crate::indexer::{self, Silent};

/// Long enough for thousands of skills, and about as long as the host takes to start.
const DEFAULT_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Job {
    /// Builds the index if it is behind its files once the builder's turn has come.
    Refresh,
    /// Builds it in any case, since damage need not show in a stamp.
    Repair,
    Prune,
    /// Refreshes the index of every known project.
    RefreshAll,
}

impl Job {
    pub const FLAG: &str = "--chore";

    pub fn named(name: &str) -> Option<Self> {
        [Self::Refresh, Self::Repair, Self::Prune, Self::RefreshAll]
            .into_iter()
            .find(|job| job.name() == name)
    }

    /// What the detached process does.
    pub fn run(self, environment: Environment) -> Result<(), Failure> {
        let environment = with_links_resolved(environment);
        Ok(match self {
            Self::Refresh => indexer::update(&environment, &Silent).map(drop),
            Self::Repair => indexer::rebuild(&environment, &Silent).map(drop),
            Self::RefreshAll => indexer::refresh_known(&environment, usize::MAX).map(drop),
            Self::Prune => indexer::tidy(&environment),
        }?)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Refresh => "refresh",
            Self::Repair => "repair",
            Self::Prune => "prune",
            Self::RefreshAll => "refresh-all",
        }
    }
}

/// Starts the job and goes on, unless a builder is at work already.
pub fn start(job: Job, environment: &Environment) {
    if !indexer::can_start_build(environment) {
        return log(format_args!("a build is under way, or the state directory is not writable"));
    }
    queue(job, environment);
}

/// Starts the job and goes on. The job waits for any builder that is at work.
pub fn queue(job: Job, environment: &Environment) {
    match spawn(job, environment) {
        Ok(_) => log(format_args!("started in the background: {}", job.name())),
        Err(error) => log(format_args!("cannot start a process: {error}")),
    }
}

/// Refreshes the index, but stops waiting for it after a second.
pub fn refresh_briefly(environment: &Environment) {
    let wait = std::env::var("SKILLCUE_WAIT_MS").ok().and_then(|text| text.parse().ok());
    let (finished, finish) = mpsc::channel();
    let waiter = spawn(Job::Refresh, environment).and_then(|mut builder| {
        thread::Builder::new().spawn(move || finished.send(builder.wait().is_ok()))
    });
    if let Err(error) = waiter {
        log(format_args!("cannot start a process: {error}"));
    } else if finish.recv_timeout(wait.map_or(DEFAULT_WAIT, Duration::from_millis)).is_err() {
        log(format_args!("the build goes on in the background"));
    }
}

pub fn spawn(job: Job, environment: &Environment) -> io::Result<Child> {
    let mut command = Command::new(process::own_path()?);
    command.args(["hook", Job::FLAG, job.name(), "--host", environment.host.adapter().id()]);
    command.arg("--project").arg(&environment.project);
    process::detach(&mut command).spawn()
}

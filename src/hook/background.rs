//! Starting a reindex that the prompt does not wait for.

use std::io;
use std::process::{Command, Stdio};

use super::log;
use crate::environment::Environment;
use crate::store;

pub fn start_reindex(environment: &Environment) {
    if !store::can_start_build(environment) {
        return log(format_args!("a build is under way, or the state directory is not writable"));
    }
    match spawn(environment) {
        Ok(()) => log(format_args!("building the index in the background")),
        Err(error) => log(format_args!("cannot start a build: {error}")),
    }
}

fn spawn(environment: &Environment) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("reindex").arg("--project").arg(&environment.project);
    command.args(["--host", environment.host.id()]);
    // The host waits for whatever holds the hook's pipes.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    detach(&mut command);
    command.spawn().map(drop)
}

/// In a group of its own, the build outlives an interrupt that is meant for the host.
#[cfg(unix)]
fn detach(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    const DETACHED_PROCESS: u32 = 0x8;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    let flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    std::os::windows::process::CommandExt::creation_flags(command, flags);
}

//! The hook's few flags, parsed without clap.

use std::ffi::OsString;
use std::path::PathBuf;

use super::background::Job;
use super::{Failure, crash};
use crate::host::Host;

#[derive(Default)]
pub struct Flags {
    pub host: Host,
    pub project: Option<PathBuf>,
    /// Internal: the hook has started this process, and sends it no event.
    pub job: Option<Job>,
    /// Internal: this process has replaced a hook that got this signal.
    pub crashed: Option<String>,
}

/// A flag or host that this version does not know may change what the answer should be, so it is
/// met with silence.
pub fn parse(arguments: &[OsString]) -> Result<Flags, Failure> {
    let mut flags = Flags::default();
    let mut arguments = arguments.iter().map(|argument| argument.to_string_lossy());
    while let Some(argument) = arguments.next() {
        let (name, value) = match argument.split_once('=') {
            Some((name, value)) => (name, Some(value.into())),
            None => (argument.as_ref(), arguments.next()),
        };
        match (name, value.as_deref()) {
            ("--host", Some(id)) => {
                flags.host = Host::from_id(id).ok_or_else(|| Failure::UnknownHost(id.into()))?;
            }
            ("--project", Some(project)) => flags.project = Some(project.into()),
            (Job::FLAG, Some(job)) => flags.job = Job::named(job),
            (crash::FLAG, Some(signal)) => flags.crashed = Some(signal.to_owned()),
            _ => return Err(Failure::UnknownFlag(name.to_owned())),
        }
    }
    Ok(flags)
}

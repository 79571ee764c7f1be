//! The panic boundary. A release build cannot unwind, so the panic hook itself ends the process.

use std::panic;

use super::background::{self, Job};
use super::silence::{keep_for_doctor, log};
use crate::base::process;
use crate::host::Environment;

/// From here on a panic is a silent exit with code 0, which first starts to rebuild the index of
/// `suspect`, if there is one.
pub fn exit_quietly(suspect: Option<Environment>) {
    panic::set_hook(Box::new(move |panic| {
        log(format_args!("{panic}"));
        // The message could quote the prompt.
        panic.location().inspect(|place| keep_for_doctor(&format_args!("a panic at {place}")));
        suspect.iter().for_each(|environment| background::start(Job::Repair, environment));
        process::exit_at_once()
    }));
}

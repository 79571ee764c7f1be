//! The crash boundary: a panic or a fault ends in silence and exit code 0, but leaves a trace.
//!
//! To the host, a hook that has crashed looks like one with nothing to say, so a crash could go on
//! for months unseen. It is therefore recorded for `doctor`. Its likeliest cause is a damaged index,
//! so a repair is started too. A release build cannot unwind, so the panic hook itself does this and
//! ends the process. A signal handler may do almost nothing, so it replaces the process with
//! `skillcue hook --crashed SIGNAL`, which does the same.

use std::ffi::OsStr;
use std::{fmt, panic};

use super::background::{self, Job};
use super::log::{keep_for_doctor, log};
use crate::base::process;
use crate::host::Environment;

pub const FLAG: &str = "--crashed";

/// From here on a crash is recorded, and starts a repair of the index of `suspect`, if any.
pub fn guard(suspect: Option<&Environment>) {
    let mut arguments = vec![OsStr::new("hook")];
    if let Some(Environment { host, project, .. }) = suspect {
        arguments.extend(["--host", host.adapter().id(), "--project"].map(OsStr::new));
        arguments.push(project.as_os_str());
    }
    arguments.push(FLAG.as_ref());
    process::after_a_fault_run(&arguments);

    let suspect = suspect.cloned();
    panic::set_hook(Box::new(move |panic| {
        log(format_args!("{panic}"));
        // Only the place is kept, since the message could quote the prompt.
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        report(&format_args!("a panic at {place}"), suspect.as_ref());
        process::exit_at_once()
    }));
}

pub fn report(cause: &dyn fmt::Display, suspect: Option<&Environment>) {
    keep_for_doctor(&format_args!("crashed: {cause}"));
    if let Some(environment) = suspect {
        background::start(Job::Repair, environment);
    }
}

/// Lets the tests of a debug build see the boundary at work, since no input is known to crash it.
pub fn panic_if_asked(event: &str) {
    if cfg!(debug_assertions)
        && let Some(way) = std::env::var_os("SKILLCUE_TEST_PANIC")
    {
        if way == "fault" {
            process::raise_fault();
        }
        panic!("asked to, on {event}");
    }
}

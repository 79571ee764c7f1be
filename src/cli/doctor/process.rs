//! Running a program that may never finish.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::files::Text;

/// Claude Code gives a prompt's hook as long.
const TIMEOUT: Duration = Duration::from_secs(5);
/// Fine enough to time a hook that takes a millisecond.
const POLL: Duration = Duration::from_micros(100);
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// What the program printed, and how long it took. `input` must fit in a pipe.
pub fn output(command: &mut Command, input: &str) -> io::Result<(String, Duration)> {
    // Unlike a pipe, a file cannot be held open against us by a child of the program.
    let mut output = tempfile::tempfile()?;
    command.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn()?;
    // A program may rightly end without reading its input.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() < TIMEOUT => thread::sleep(POLL),
            None => {
                child.kill().and_then(|()| child.wait())?;
                return Err(io::Error::other(format!("no answer in {TIMEOUT:?}")));
            }
        }
    };
    let took = start.elapsed();
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok((Text::decode(bytes).into_string(), took))
}

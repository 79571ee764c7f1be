//! The hook's latest failure, kept for `doctor` because the hook itself must stay silent.

use std::io::{self, Write};
use std::time::Duration;
use std::{fmt, fs};

use crate::base::files::read_text;
use crate::base::{inert, state};
use crate::host::Environment;

const MAX_CHARS: usize = 500;

pub struct LastError {
    pub message: String,
    pub age: Duration,
}

impl LastError {
    /// `message` must hold no text from a prompt.
    pub fn record(environment: &Environment, message: &dyn fmt::Display) -> io::Result<()> {
        let mut file = state::create(&environment.state.last_error())?;
        file.set_len(0)?;
        file.write_all((inert::line(&message.to_string(), MAX_CHARS) + "\n").as_bytes())
    }

    pub fn read(environment: &Environment) -> Option<Self> {
        let path = environment.state.last_error();
        let text = read_text(&path, (MAX_CHARS * size_of::<char>() + 1) as u64).ok()?;
        let message = Some(inert::line(&text, MAX_CHARS)).filter(|line| !line.is_empty())?;
        Some(Self { message, age: state::age(&path)? })
    }

    pub fn clear(environment: &Environment) -> io::Result<()> {
        fs::remove_file(environment.state.last_error())
    }
}

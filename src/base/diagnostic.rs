//! A problem in one of the user's files. It is reported, and the work goes on.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub path: PathBuf,
    /// Counted from 1. Absent when the problem is the file as a whole.
    pub line: Option<u32>,
    pub message: String,
}

impl Diagnostic {
    pub fn new(path: &Path, message: impl fmt::Display) -> Self {
        // JSON and the index hold only UTF-8, and an odd file name must not fail them.
        let path = PathBuf::from(path.to_string_lossy().into_owned());
        Self { path, line: None, message: message.to_string() }
    }

    #[must_use]
    pub fn at_line(self, line: impl Into<Option<u32>>) -> Self {
        Self { line: line.into(), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.message),
            None => write!(f, "{}: {}", self.path.display(), self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

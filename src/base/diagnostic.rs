//! A place in one of the user's files, and a problem there. It is reported, and the work goes on.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// As it is shown to the user.
    pub file: Arc<str>,
    /// Counted from 1, as the column is. Absent for the file as a whole.
    pub line: Option<u32>,
    pub column: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    pub path: PathBuf,
    /// Counted from 1. Absent when the problem is the file as a whole.
    pub line: Option<u32>,
    #[serde(skip)]
    pub column: Option<u32>,
    pub message: String,
}

impl Place {
    /// Goes before the name of a file that is compiled in.
    pub const BUILT_IN: &str = "(built in) ";
    /// Goes before the reason for a value that skillcue chose, and that no file holds.
    pub const CHOSEN: &str = "(chosen) ";

    /// JSON and the index hold only UTF-8, so an odd file name is kept as it would be shown.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { file: path.as_ref().to_string_lossy().into(), line: None, column: None }
    }

    #[must_use]
    pub fn at_line(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }

    pub fn is_built_in(&self) -> bool {
        self.file.starts_with(Self::BUILT_IN)
    }

    pub fn is_chosen(&self) -> bool {
        self.file.starts_with(Self::CHOSEN)
    }

    pub fn problem(&self, message: impl fmt::Display) -> Diagnostic {
        let Self { file, line, column } = self.clone();
        Diagnostic { path: PathBuf::from(&*file), line, column, message: message.to_string() }
    }
}

impl Diagnostic {
    pub fn new(path: &Path, message: impl fmt::Display) -> Self {
        Place::file(path).problem(message)
    }

    #[must_use]
    pub fn at_line(self, line: impl Into<Option<u32>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn place(&self) -> Place {
        Place { line: self.line, column: self.column, ..Place::file(&self.path) }
    }

    /// As a compiler would print it: `file:line:column: message`.
    pub fn with_column(&self) -> String {
        match self.column {
            Some(column) => format!("{}:{column}: {}", self.place(), self.message),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

impl std::error::Error for Diagnostic {}

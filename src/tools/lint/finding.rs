//! What a rule reports.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{Code, Severity};
use crate::base::inert;

/// Enough of a value to find it on its line.
const MAX_QUOTED_CHARS: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub path: PathBuf,
    /// Counted from 1. A finding about the whole file has line 1.
    pub line: u32,
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub remedy: String,
}

/// The findings about one file.
pub struct Findings<'a> {
    path: &'a Path,
    findings: Vec<Finding>,
}

impl Finding {
    pub fn new(
        path: &Path,
        line: u32,
        code: Code,
        message: impl Display,
        remedy: impl Display,
    ) -> Self {
        let (message, remedy) = (message.to_string(), remedy.to_string());
        Self { path: path.to_owned(), line, code, severity: code.severity(), message, remedy }
    }
}

impl<'a> Findings<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, findings: Vec::new() }
    }

    pub fn add(&mut self, code: Code, line: u32, message: impl Display, remedy: impl Display) {
        self.add_as(code.severity(), code, line, message, remedy);
    }

    /// For a rule whose weight depends on what the host makes of the file.
    pub fn add_as(
        &mut self,
        severity: Severity,
        code: Code,
        line: u32,
        message: impl Display,
        remedy: impl Display,
    ) {
        self.findings
            .push(Finding { severity, ..Finding::new(self.path, line, code, message, remedy) });
    }

    pub fn into_vec(self) -> Vec<Finding> {
        self.findings
    }
}

/// The author's own text, for a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", inert::line(text, MAX_QUOTED_CHARS))
}

//! What a check reports.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use serde::{Serialize, Serializer};

use crate::cli::terminal::{GOOD, WARNING};
use crate::host::Environment;

type Fix = Box<dyn FnOnce(&Environment) -> anyhow::Result<()>>;

#[derive(Serialize)]
pub struct Diagnosis {
    pub status: Status,
    pub message: String,
    /// Every warning and every problem has one.
    pub remedy: Option<String>,
    #[serde(rename = "fixable", serialize_with = "as_presence")]
    fix: Option<Fix>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Fixed,
    /// Suggestions work, but something is left out or was amiss.
    Warning,
    /// Suggestions do not work as they should.
    Problem,
}

impl Diagnosis {
    pub fn ok(message: impl Display) -> Self {
        Self { status: Status::Ok, message: message.to_string(), remedy: None, fix: None }
    }

    pub fn warning(message: impl Display, remedy: impl Display) -> Self {
        Self { status: Status::Warning, remedy: Some(remedy.to_string()), ..Self::ok(message) }
    }

    pub fn problem(message: impl Display, remedy: impl Display) -> Self {
        Self { status: Status::Problem, ..Self::warning(message, remedy) }
    }

    /// For a remedy that loses nothing, and changes no file that others share.
    #[must_use]
    pub fn fixed_by(self, fix: impl FnOnce(&Environment) -> anyhow::Result<()> + 'static) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { status: Status::Warning, ..self }
    }

    pub fn is_fixable(&self) -> bool {
        self.fix.is_some()
    }

    /// Applies the fix, if there is one, and says how that went.
    pub fn fix(self, environment: &Environment) -> Option<Self> {
        Some(match self.fix?(environment) {
            Ok(()) => Self { status: Status::Fixed, ..Self::ok(self.message) },
            Err(error) => Self::problem(format!("the fix failed: {error:#}"), self.remedy?),
        })
    }
}

impl Status {
    pub fn label(self) -> (&'static str, Style) {
        match self {
            Self::Ok => ("ok", GOOD),
            Self::Fixed => ("fixed", GOOD),
            Self::Warning => ("warning", WARNING),
            Self::Problem => ("problem", AnsiColor::Red.on_default().bold()),
        }
    }
}

fn as_presence<S: Serializer>(fix: &Option<Fix>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(fix.is_some())
}

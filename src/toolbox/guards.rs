//! Guards: rules under which a tool call is put to the user first.
//!
//! They are a safety net against a slip, and no sandbox. They see only what a call says, and not
//! what a script or a program goes on to do.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::format::GuardRule;
use crate::base::config::{Placed, PlacedText};
use crate::base::diagnostic::Diagnostic;
use crate::base::glob::{Glob, Located};
use crate::base::inert;
use crate::base::shell::Command;
use crate::base::triggers::{Haystack, Pattern};

const MAX_REASON_CHARS: usize = 160;
/// The programs that change every file that they are given, and those that change only the last.
const CHANGE_ALL: [&str; 9] =
    ["rm", "unlink", "shred", "mv", "tee", "truncate", "touch", "chmod", "chown"];
const CHANGE_LAST: [&str; 4] = ["cp", "install", "ln", "rsync"];

/// One rule of a guard that is switched on. All of its conditions must hold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub name: String,
    pub reason: String,
    /// Without any, the rule is about changes to `paths`, by whatever means.
    pub commands: Vec<String>,
    pub paths: Vec<Glob>,
    except: Vec<Glob>,
    options: Vec<String>,
    unless: Vec<String>,
    pattern: Option<Pattern>,
    outside_project: bool,
}

/// The folders against which a guard reads paths.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub project: &'a Path,
    pub home: Option<&'a Path>,
}

impl Guard {
    pub(super) fn new(name: &str, rule: &Placed<GuardRule>) -> Result<Self, Diagnostic> {
        let fault =
            |at: &PlacedText, cause: String| at.place.problem(format!("guard {name}: {cause}"));
        let globs = |written: &[PlacedText]| -> Result<Vec<Glob>, Diagnostic> {
            written.iter().map(|it| Glob::new(it).map_err(|cause| fault(it, cause))).collect()
        };
        let pattern =
            |it: &PlacedText| Pattern::new(it).map_err(|error| fault(it, error.to_string()));
        let commands: Vec<_> =
            rule.command.iter().filter(|it| !it.trim().is_empty()).cloned().collect();
        let is_about_a_command =
            !rule.options.is_empty() || rule.regex.is_some() || rule.outside_project;
        if commands.is_empty() && (rule.paths.is_empty() || is_about_a_command) {
            let message = format!("guard {name}: a rule needs a command, or else paths alone");
            return Err(rule.place.problem(message));
        }
        Ok(Self {
            name: inert::quotable(name, MAX_REASON_CHARS),
            reason: inert::quotable(rule.reason.trim_end_matches('.'), MAX_REASON_CHARS),
            commands,
            paths: globs(&rule.paths)?,
            except: globs(&rule.except)?,
            options: rule.options.clone(),
            unless: rule.unless.clone(),
            pattern: rule.regex.as_ref().map(pattern).transpose()?,
            outside_project: rule.outside_project,
        })
    }

    pub fn stops_edit(&self, file: &Located) -> bool {
        self.commands.is_empty() && self.covers(file)
    }

    pub fn stops_command(&self, command: &Command, bounds: Bounds) -> bool {
        let locate = |path: PathBuf| Located::new(&path, bounds.project, bounds.home);
        let is_covered = |word| command.path(word).is_some_and(|path| self.covers(&locate(path)));
        if self.commands.is_empty() {
            return changed_files(command).into_iter().any(is_covered);
        }
        // The project's own folder is not inside it, and `*` there is as good as the folder.
        let is_outside = |word| {
            let relative = command.path(word).and_then(|path| locate(path).relative);
            relative.is_none_or(|path| path == "*" || path.is_empty() && command.program == "rm")
        };
        let text = || format!("{}\n{}", command.arguments.join(" "), command.input);
        self.commands.iter().any(|words| command.is(words))
            && (self.options.is_empty() || self.options.iter().any(|it| command.has_option(it)))
            && !self.unless.iter().any(|it| command.has_option(it))
            && self.pattern.as_ref().is_none_or(|it| it.is_match(&Haystack::new(&text())))
            && (self.paths.is_empty() || command.operands().any(is_covered))
            && (!self.outside_project || command.operands().any(is_outside))
    }

    fn covers(&self, file: &Located) -> bool {
        self.paths.iter().any(|it| it.matches(file))
            && !self.except.iter().any(|it| it.matches(file))
    }
}

/// The files that a command is plainly about to write or remove.
fn changed_files(command: &Command) -> Vec<&str> {
    let program = command.program.as_str();
    let mut files: Vec<&str> = command.outputs.iter().map(String::as_str).collect();
    let is_in_place = |it: &String| it.starts_with("-i") || it.starts_with("--in-place");
    let edits_in_place = matches!(program, "sed" | "perl")
        && (command.has_option("-i") || command.arguments.iter().any(is_in_place));
    if CHANGE_ALL.contains(&program) || edits_in_place {
        files.extend(command.operands());
    } else if CHANGE_LAST.contains(&program) {
        files.extend(command.operands().next_back());
    }
    files
}

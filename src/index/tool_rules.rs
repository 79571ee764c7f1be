//! The rules about tool calls, as a view stores them.
//!
//! Nearly every call matches no rule, so there are two parts. Each call reads the [`ToolFilter`],
//! which is only fixed text to look for. The [`ToolRules`] are decoded, and a command is parsed,
//! only once some of that text has turned up.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::glob::Glob;
use crate::base::triggers::{Boundary, Matcher, Pattern};
use crate::toolbox::{Check, Guard};

/// The commands by which a change leaves the working tree.
pub const SHIPPING_COMMANDS: [&str; 4] =
    ["git commit", "git push", "gh pr create", "glab mr create"];

#[derive(Default, Serialize, Deserialize)]
pub struct ToolFilter {
    /// Rule `n + 1` is [`ToolRules::command_claims`]`[n]`. All else is rule 0.
    pub commands: Matcher,
    /// For a file's absolute path.
    pub files: Matcher,
    /// Whether edits and uses are worth noting.
    pub has_checks: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ToolRules {
    /// The folder of the `.agents.yml`, which guards take for the project.
    pub root: PathBuf,
    pub guards: Vec<Guard>,
    pub checks: Vec<Check>,
    pub file_claims: Vec<FileClaim>,
    pub command_claims: Vec<CommandClaim>,
}

/// A skill's claim to the files that are edited under some paths.
#[derive(Default, Serialize, Deserialize)]
pub struct FileClaim {
    pub document: usize,
    pub paths: Vec<Glob>,
    pub exclusions: Vec<Glob>,
    /// If there are any, one must match the file's text or what is written to it.
    pub contents: Vec<Pattern>,
    /// A file with one of these texts in it is left alone.
    pub skip_markers: Vec<String>,
    /// The claim is off while this environment variable is set.
    pub skip_variable: Option<String>,
    pub only_new_files: bool,
    /// Whether the edit is held up, once, for the skill to be loaded.
    pub blocks: bool,
}

#[derive(Serialize, Deserialize)]
pub struct CommandClaim {
    pub document: usize,
    pub pattern: Pattern,
}

impl ToolRules {
    pub fn filter(&self) -> ToolFilter {
        let mut filter =
            ToolFilter { has_checks: !self.checks.is_empty(), ..ToolFilter::default() };
        let shipping = SHIPPING_COMMANDS.into_iter().filter(|_| !self.checks.is_empty());
        let guarded = self.guards.iter().flat_map(|guard| &guard.commands).map(String::as_str);
        for command in shipping.chain(guarded) {
            let words: Vec<_> = command.split_whitespace().collect();
            filter.commands.add_all(0, &words, Boundary::WholeWord);
        }
        for glob in self.guards.iter().filter(|it| it.commands.is_empty()).flat_map(|it| &it.paths)
        {
            // A command can name a file with no `/` at all.
            match glob.fixed_text() {
                "/" => filter.commands.add_phrase(0, " ", Boundary::Anywhere),
                text => filter.commands.add_phrase(0, text, Boundary::Anywhere),
            }
            filter.files.add_phrase(0, glob.fixed_text(), Boundary::Anywhere);
        }
        for glob in self.file_claims.iter().flat_map(|claim| &claim.paths) {
            filter.files.add_phrase(0, glob.fixed_text(), Boundary::Anywhere);
        }
        for (number, claim) in self.command_claims.iter().enumerate() {
            filter.commands.add_fixed_text_of(number + 1, &claim.pattern);
        }
        filter
    }
}

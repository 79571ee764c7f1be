//! The files and commands that skills claim, in their frontmatter or in `skill-rules.json`.

use rayon::prelude::*;

use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::glob::Glob;
use crate::base::inert;
use crate::base::triggers::Pattern;
use crate::catalog::{Element, Facts};
use crate::index::tool_rules::{CommandClaim, FileClaim};
use crate::settings::Written;
use crate::settings::rules::FileTriggers;

/// Of each kind, for one skill. The largest published skill has a third as many.
const MAX_PATTERNS: usize = 100;

#[derive(Default)]
pub struct Claims {
    pub files: Vec<FileClaim>,
    pub commands: Vec<CommandClaim>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Claims {
    pub fn add_own(&mut self, document: usize, element: &Element, facts: &Facts) {
        let (place, name) = (Place::file(&element.path), &element.name);
        let own = |texts: &'_ [String]| -> Vec<_> {
            texts.iter().take(MAX_PATTERNS).map(|text| (text.clone(), place.clone())).collect()
        };
        let (exclusions, paths): (Vec<_>, Vec<_>) =
            facts.claimed_paths.iter().cloned().partition(|it| it.starts_with('!'));
        let exclusions: Vec<_> = exclusions.iter().map(|it| it[1..].to_owned()).collect();
        let paths = self.compile(name, own(&paths), Glob::new);
        let exclusions = self.compile(name, own(&exclusions), Glob::new);
        if !paths.is_empty() {
            self.files.push(FileClaim { document, paths, exclusions, ..FileClaim::default() });
        }
        // A skill that waits for a file would be unknown to the host at a command.
        let commands = if facts.paths.is_empty() { &facts.claimed_commands[..] } else { &[] };
        let patterns = self.compile(name, own(commands), Pattern::new);
        self.commands
            .extend(patterns.into_iter().map(|pattern| CommandClaim { document, pattern }));
    }

    pub fn add_rule(&mut self, document: usize, rule: &FileTriggers) {
        let name = &rule.name.text;
        let placed = |texts: &[Written]| -> Vec<_> {
            texts.iter().take(MAX_PATTERNS).map(|it| (it.text.clone(), it.place.clone())).collect()
        };
        let claim = FileClaim {
            document,
            paths: self.compile(name, placed(&rule.paths), Glob::new),
            exclusions: self.compile(name, placed(&rule.exclusions), Glob::new),
            contents: self.compile(name, placed(&rule.contents), Pattern::new),
            skip_markers: rule.skip_markers.iter().map(|it| it.text.clone()).collect(),
            skip_variable: rule.skip_variable.clone(),
            only_new_files: rule.only_new_files,
            blocks: rule.blocks,
        };
        // With none of its content patterns left, it would claim more than its author meant.
        if claim.contents.is_empty() == rule.contents.is_empty() {
            self.files.push(claim);
        }
    }

    fn compile<T: Send, E: std::fmt::Display + Send>(
        &mut self,
        name: &str,
        texts: Vec<(String, Place)>,
        compile: impl Fn(&str) -> Result<T, E> + Sync,
    ) -> Vec<T> {
        // A regex takes about a millisecond, and a skill can have dozens.
        let results: Vec<_> = texts.par_iter().map(|(text, _)| compile(text)).collect();
        let mut compiled = Vec::new();
        for ((text, place), result) in texts.into_iter().zip(results) {
            match result {
                Ok(pattern) => compiled.push(pattern),
                Err(cause) => self.diagnostics.push(place.problem(format!(
                    "skipped the pattern \"{}\" of {name}: {cause}",
                    inert::escaped(&text)
                ))),
            }
        }
        compiled
    }
}

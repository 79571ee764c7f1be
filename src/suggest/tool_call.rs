//! Which of the declared rules a tool call meets. Nothing is guessed from a call.

use std::path::Path;

use crate::base::files::read_text;
use crate::base::glob::Located;
use crate::base::paths;
use crate::base::shell::{self, Command};
use crate::base::triggers::Haystack;
use crate::host::{Action, Environment};
use crate::index::tool_rules::{FileClaim, SHIPPING_COMMANDS, ToolFilter, ToolRules};
use crate::index::{Error, Index};
use crate::toolbox::{Bounds, Check, Guard};

/// A larger file is generated, and only what is written to it counts.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// Their arguments are text to print or to look for, and say nothing of what is being done.
const QUOTING_PROGRAMS: [&str; 6] = ["echo", "printf", "grep", "rg", "git commit", "gh pr"];

#[derive(Default)]
pub struct RulesMet {
    /// The first guard that stops the call.
    pub guard: Option<Guard>,
    /// All of the toolbox's checks, if the call ships a change.
    pub checks: Vec<Check>,
    /// The skills that claim the file or the command, those that hold it up first.
    pub claimants: Vec<Claimant>,
}

pub struct Claimant {
    pub document: usize,
    pub blocks: bool,
}

impl RulesMet {
    /// `folder` is where the tool runs.
    pub fn by(
        action: &Action,
        folder: &Path,
        filter: &ToolFilter,
        index: &Index,
        environment: &Environment,
    ) -> Result<Self, Error> {
        let home = environment.home.as_deref();
        match action {
            Action::Run(line) => {
                let hits = filter.commands.matches(line);
                if hits.is_empty() {
                    return Ok(Self::default());
                }
                let claims = hits.iter().filter_map(|hit| hit.rule.checked_sub(1));
                let commands = shell::commands(line, folder, home);
                Ok(Self::by_commands(&commands, claims, index.tool_rules()?, home))
            }
            Action::Edit { files, written } => {
                let paths: Vec<_> =
                    files.iter().map(|it| paths::without_dots(&folder.join(it))).collect();
                let may_match = |path: &Path| {
                    !filter.files.matches(&path.to_string_lossy().replace('\\', "/")).is_empty()
                };
                if !paths.iter().any(|path| may_match(path)) {
                    return Ok(Self::default());
                }
                let (rules, mut met) = (index.tool_rules()?, Self::default());
                for path in &paths {
                    let guarded = Located::new(path, &rules.root, home);
                    met.guard = met.guard.or(rules
                        .guards
                        .iter()
                        .find(|it| it.stops_edit(&guarded))
                        .cloned());
                    let file = Located::new(path, &environment.project, home);
                    let claims =
                        rules.file_claims.iter().filter(|claim| holds(claim, &file, written));
                    met.claimants.extend(
                        claims.map(|it| Claimant { document: it.document, blocks: it.blocks }),
                    );
                }
                met.claimants.sort_by_key(|claimant| !claimant.blocks);
                Ok(met)
            }
        }
    }

    /// `claims` are the numbers of the command claims whose fixed text the line has.
    fn by_commands(
        commands: &[Command],
        claims: impl Iterator<Item = usize>,
        rules: ToolRules,
        home: Option<&Path>,
    ) -> Self {
        let bounds = Bounds { project: &rules.root, home };
        let stops = |guard: &Guard| commands.iter().any(|it| guard.stops_command(it, bounds));
        let lines: Vec<String> = commands.iter().map(as_line).collect();
        let lines: Vec<Haystack> = lines.iter().map(|line| Haystack::new(line)).collect();
        let claims = claims.filter_map(|number| rules.command_claims.get(number));
        let claims = claims.filter(|claim| lines.iter().any(|line| claim.pattern.is_match(line)));
        Self {
            claimants: claims.map(|it| Claimant { document: it.document, blocks: false }).collect(),
            guard: rules.guards.into_iter().find(stops),
            checks: if commands.iter().any(ships) { rules.checks } else { Vec::new() },
        }
    }
}

fn ships(command: &Command) -> bool {
    SHIPPING_COMMANDS.iter().any(|words| command.is(words))
        && !["--dry-run", "--help"].iter().any(|option| command.has_option(option))
}

/// The command as a skill's pattern expects it, with its wrappers and without any quoted prose.
fn as_line(command: &Command) -> String {
    let quotes = QUOTING_PROGRAMS.iter().any(|words| command.is(words));
    let words = command.words.iter().filter(|word| !quotes || !word.contains(char::is_whitespace));
    words.map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn holds(claim: &FileClaim, file: &Located, written: &str) -> bool {
    let is_claimed = claim.paths.iter().any(|glob| glob.matches(file))
        && !claim.exclusions.iter().any(|glob| glob.matches(file))
        && !(claim.only_new_files && file.absolute.exists())
        && claim.skip_variable.as_ref().is_none_or(|name| std::env::var_os(name).is_none());
    if !is_claimed || claim.contents.is_empty() && claim.skip_markers.is_empty() {
        return is_claimed;
    }
    let text = read_text(&file.absolute, MAX_SOURCE_BYTES).unwrap_or_default() + "\n" + written;
    let haystack = Haystack::new(&text);
    !claim.skip_markers.iter().any(|marker| text.contains(marker))
        && (claim.contents.is_empty() || claim.contents.iter().any(|it| it.is_match(&haystack)))
}

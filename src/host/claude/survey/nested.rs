//! The skills in a project's subfolders, such as `web/.claude/skills`.
//!
//! The host finds them when it reads a file below such a subfolder, and so does skillcue: searching
//! a whole project for them would be slow, and would tie the index to every folder in it. The
//! subfolders found so far are kept in the state directory, one a line, for the survey.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::elements::{self, Origin};
use crate::base::files::{is_tool_folder, read_text};
use crate::base::state;
use crate::catalog::{Kind, Naming, Policy};
use crate::host::Environment;
use crate::host::scanner::Scanner;

const SKILLS: &str = ".claude/skills";
/// Room for thousands of subfolders.
const MAX_RECORD_BYTES: u64 = 1 << 20;

/// Notes each subfolder with skills above a file that the host has read. Tells whether one is new.
pub fn discover(environment: &Environment, file: &Path) -> bool {
    let Ok(relative) = file.strip_prefix(&environment.project) else { return false };
    let mut is_new = false;
    for folder in relative.ancestors().skip(1).filter_map(Path::to_str) {
        let has_skills =
            !folder.is_empty() && environment.project.join(folder).join(SKILLS).is_dir();
        if !has_skills || folder.contains('\n') {
            continue;
        }
        let known = read_text(&record(environment), MAX_RECORD_BYTES).unwrap_or_default();
        if !known.lines().any(|line| line == folder) && !is_ignored(environment, folder) {
            let record = state::open(&record(environment), OpenOptions::new().append(true));
            is_new |=
                record.and_then(|mut it| it.write_all(format!("{folder}\n").as_bytes())).is_ok();
        }
    }
    is_new
}

/// Adds their skills. One whose name is taken goes by `subfolder:name`.
pub fn add(scanner: &mut Scanner, environment: &Environment, policy: &mut Policy) {
    for folder in scanner.text(&record(environment)).unwrap_or_default().lines() {
        let (root, first) = (environment.project.join(folder), scanner.survey.files.len());
        elements::skills(scanner, &root.join(SKILLS), &Origin::project(u16::MAX));
        let (earlier, added) = scanner.survey.files.split_at_mut(first);
        for file in added {
            policy.nested.insert(file.path.clone(), root.clone());
            let Naming::PathWithAlias { name, .. } = &mut file.naming else { continue };
            let is_taken = earlier.iter().any(|other| match &other.naming {
                Naming::PathWithAlias { name: taken, .. } => taken == name,
                Naming::Path(taken) => taken == name && other.kind == Kind::Command,
                _ => false,
            });
            if is_taken {
                *name = format!("{}:{name}", folder.replace(std::path::MAIN_SEPARATOR, "/"));
            }
        }
    }
}

fn record(environment: &Environment) -> PathBuf {
    environment.state.nested().join(environment.key())
}

/// The host takes no skills from what git ignores, such as a dependency's folder.
fn is_ignored(environment: &Environment, folder: &str) -> bool {
    let mut git = Command::new("git");
    git.args(["check-ignore", "--quiet", "--no-index", "--", folder])
        .current_dir(&environment.project);
    git.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Path::new(folder).ancestors().any(is_tool_folder) || git.status().is_ok_and(|it| it.success())
}

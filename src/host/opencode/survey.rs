//! Finding the skills that opencode loads. `docs/hosts.md` lists the rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::config;
use crate::base::{json, paths};
use crate::catalog::frontmatter::Dialect;
use crate::catalog::{Source, StandardNaming, Survey};
use crate::host::scanner::Scanner;
use crate::host::skill_tree::SkillTree;
use crate::host::{Environment, path_variable};

/// The host sets no limit on depth. Real collections are three or four folders deep.
const SKILLS: SkillTree = SkillTree {
    depth: 16,
    enters_hidden_folders: false,
    enters_skills: true,
    naming: |_| StandardNaming { dialect: Some(Dialect::Opencode), ..StandardNaming::default() },
};
const OTHER_HOSTS_SKILLS: SkillTree = SkillTree { enters_hidden_folders: true, ..SKILLS };

pub fn survey(environment: &Environment) -> Survey {
    let Environment { home, host_dir, project, .. } = environment;
    let mut scanner = Scanner::default();
    let nearest_first = paths::up_to(project, scanner.git_root(project));
    let home_folder = home.iter().map(|home| (home.as_path(), Source::User));
    let project_folders = nearest_first.iter().filter(|&&folder| Some(folder) != home.as_deref());
    let project_folders = project_folders.map(|&folder| (folder, Source::Project));

    for (folder, source) in home_folder.clone().chain(project_folders.clone()) {
        for skills in other_hosts_folders() {
            OTHER_HOSTS_SKILLS.add(&mut scanner, &folder.join(skills), &source);
        }
    }

    let reads_project = !is_set("OPENCODE_DISABLE_PROJECT_CONFIG");
    let own = project_folders.filter(|_| reads_project).chain(home_folder);
    let mut own: Vec<_> = own.map(|(folder, source)| (folder.join(".opencode"), source)).collect();
    own.extend(path_variable("OPENCODE_CONFIG_DIR").map(|folder| (folder, Source::User)));
    for (folder, source) in [(host_dir.clone(), Source::User)].iter().chain(&own) {
        for skills in ["skill", "skills"] {
            SKILLS.add(&mut scanner, &folder.join(skills), source);
        }
    }

    let project_folders = nearest_first.iter().rev().copied().filter(|_| reads_project);
    let folders = project_folders.chain(own.iter().map(|(folder, _)| folder.as_path()));
    let config = config::read(&mut scanner, host_dir, folders);
    for folder in configured_folders(&config, environment) {
        let source = if folder.starts_with(project) { Source::Project } else { Source::User };
        SKILLS.add(&mut scanner, &folder, &source);
    }
    scanner.survey.policy.denials = config::denials(&config);
    Survey { is_fixed_at_start: true, ..scanner.finish() }
}

fn other_hosts_folders() -> &'static [&'static str] {
    if is_set("OPENCODE_DISABLE_EXTERNAL_SKILLS") {
        &[]
    } else if is_set("OPENCODE_DISABLE_CLAUDE_CODE")
        || is_set("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS")
    {
        &[".agents/skills"]
    } else {
        &[".claude/skills", ".agents/skills"]
    }
}

fn configured_folders(config: &Value, environment: &Environment) -> Vec<PathBuf> {
    let resolve = |path: &str| match (path.strip_prefix("~/"), &environment.home) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => environment.project.join(Path::new(path)).components().collect(),
    };
    json::strings(&config["skills"]["paths"]).map(resolve).collect()
}

fn is_set(flag: &str) -> bool {
    std::env::var_os(flag).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
}

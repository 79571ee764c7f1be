//! Finding the skills that Gemini CLI loads. `docs/hosts.md` lists the rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::json::strings;
use crate::catalog::frontmatter::Dialect;
use crate::catalog::{Denial, NamePattern, Plugin, Source, StandardNaming, Survey};
use crate::host::scanner::Scanner;
use crate::host::skill_tree::{SkillTree, managed_dir};
use crate::host::{Environment, path_variable};

const SKILLS: SkillTree = SkillTree {
    depth: 1,
    enters_hidden_folders: false,
    enters_skills: true,
    naming: |_| StandardNaming {
        dashed: r#":\/<>*?"|"#,
        dialect: Some(Dialect::Gemini),
        ..StandardNaming::default()
    },
};

const SYSTEM_DIR: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/GeminiCli"
} else if cfg!(windows) {
    r"C:\ProgramData\gemini-cli"
} else {
    "/etc/gemini-cli"
};

/// The project's skills count as trusted, since the host runs no hook in a folder that is not.
pub fn survey(environment: &Environment) -> Survey {
    let Environment { host_dir, project, .. } = environment;
    let mut scanner = Scanner::default();
    add_extensions(&mut scanner, &host_dir.join("extensions"), project);
    SKILLS.add(&mut scanner, &host_dir.join("skills"), &Source::User);
    SKILLS.add(&mut scanner, &host_dir.with_file_name(".agents").join("skills"), &Source::User);
    for skills in [".gemini/skills", ".agents/skills"] {
        SKILLS.add(&mut scanner, &project.join(skills), &Source::Project);
    }
    let layers = settings_files(environment).map(|path| scanner.json_with_comments(&path));
    scanner.survey.policy.denials = denials(&layers);
    Survey { is_fixed_at_start: true, ..scanner.finish() }
}

/// The weakest first.
pub fn settings_files(environment: &Environment) -> [PathBuf; 4] {
    let system = path_variable("GEMINI_CLI_SYSTEM_SETTINGS_PATH")
        .unwrap_or_else(|| managed_dir(SYSTEM_DIR).join("settings.json"));
    let defaults = path_variable("GEMINI_CLI_SYSTEM_DEFAULTS_PATH")
        .unwrap_or_else(|| system.with_file_name("system-defaults.json"));
    let user = environment.host_dir.join("settings.json");
    [defaults, user, environment.project.join(".gemini/settings.json"), system]
}

/// The strongest layer says whether skills are on at all. Their lists of names add up.
fn denials(layers: &[Value]) -> Vec<Denial> {
    if layers.iter().rev().find_map(|layer| layer["skills"]["enabled"].as_bool()) == Some(false) {
        return vec![Denial::of_skills(NamePattern::Prefix(String::new()), "skills.enabled")];
    }
    let names = layers.iter().flat_map(|layer| strings(&layer["skills"]["disabled"]));
    names
        .map(|name| Denial::of_skills(NamePattern::AnyCase(name.to_owned()), "skills.disabled"))
        .collect()
}

fn add_extensions(scanner: &mut Scanner, folder: &Path, project: &Path) {
    let enablement = scanner.json(&folder.join("extension-enablement.json"));
    for entry in scanner.walker.names(folder) {
        let mut root = folder.join(entry);
        let origin = scanner.json(&root.join(".gemini-extension-install.json"));
        if let Some(linked) = origin["source"].as_str().filter(|_| origin["type"] == "link") {
            root = linked.into();
        }
        let manifest = scanner.json(&root.join("gemini-extension.json"));
        let Some(name) = manifest["name"].as_str() else { continue };
        if is_enabled(&enablement[name]["overrides"], project) {
            SKILLS.add(scanner, &root.join("skills"), &Source::Plugin(name.to_owned()));
            scanner.survey.plugins.push(Plugin { name: name.into(), id: name.into(), root });
        }
    }
}

/// A rule is a folder, with `*` after it to take in those below, and `!` before it to disable.
/// The last that matches counts.
fn is_enabled(rules: &Value, project: &Path) -> bool {
    let covers = |rule: &&str| {
        let rule = rule.trim_start_matches('!');
        let rule = if cfg!(windows) { rule.trim_start_matches('/') } else { rule };
        rule.strip_suffix('*').map_or(project == Path::new(rule), |tree| project.starts_with(tree))
    };
    strings(rules).rfind(covers).is_none_or(|rule| !rule.starts_with('!'))
}

//! Finding the skills that Copilot CLI loads. `docs/hosts.md` lists the rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::json::{one_or_more, strings};
use crate::base::paths;
use crate::catalog::frontmatter::Dialect;
use crate::catalog::{Denial, NamePattern, Plugin, Source, StandardNaming, Survey};
use crate::host::Environment;
use crate::host::scanner::Scanner;
use crate::host::skill_tree::SkillTree;

/// More folders of skills, with commas between them.
pub const FOLDERS_VARIABLE: &str = "COPILOT_SKILLS_DIRS";

const SKILLS: SkillTree = SkillTree {
    depth: 16,
    enters_hidden_folders: false,
    enters_skills: false,
    naming: |folder| StandardNaming {
        fallback: Some(folder.to_owned()),
        dashed: " ",
        max_chars: Some(64),
        ascii_with: Some(" ._:-"),
        max_description_chars: Some(1024),
        dialect: Some(Dialect::Copilot),
        ..StandardNaming::default()
    },
};

/// Where a plugin's `plugin.json` and a marketplace's `marketplace.json` may lie.
const MANIFEST_FOLDERS: [&str; 4] = ["", ".plugin", ".github/plugin", ".claude-plugin"];

pub fn survey(environment: &Environment) -> Survey {
    let Environment { home, host_dir, project, .. } = environment;
    let mut scanner = Scanner::default();
    let settings = scanner.json_with_comments(&host_dir.join("settings.json"));

    let from_variable = std::env::var(FOLDERS_VARIABLE).unwrap_or_default();
    let configured = from_variable.split(',').chain(strings(&settings["skillDirectories"]));
    for folder in configured.map(|it| Path::new(it.trim())).filter(|it| it.is_absolute()) {
        SKILLS.add(&mut scanner, folder, &Source::User);
    }
    let enabled = settings["enabledPlugins"].as_object().into_iter().flatten();
    for (id, _) in enabled.filter(|(_, is_on)| **is_on == true) {
        add_plugin(&mut scanner, host_dir, &settings, id);
    }
    if let Some(home) = home {
        SKILLS.add(&mut scanner, &home.join(".agents/skills"), &Source::User);
    }
    SKILLS.add(&mut scanner, &host_dir.join("skills"), &Source::User);
    let folders = paths::up_to(project, scanner.git_root(project).or(Some(project)));
    for skills in [".claude/skills", ".agents/skills", ".github/skills"] {
        for folder in folders.iter().rev() {
            SKILLS.add(&mut scanner, &folder.join(skills), &Source::Project);
        }
    }

    let denial = |name: &str| Denial::of_skills(NamePattern::Exact(name.into()), "disabledSkills");
    scanner.survey.policy.denials = strings(&settings["disabledSkills"]).map(denial).collect();
    Survey { is_fixed_at_start: true, ..scanner.finish() }
}

/// `id` is `name@marketplace`. A plugin's skills take no prefix.
fn add_plugin(scanner: &mut Scanner, host_dir: &Path, settings: &Value, id: &str) {
    let Some((name, marketplace)) = id.rsplit_once('@') else { return };
    let root = match settings["extraKnownMarketplaces"][marketplace]["source"]["path"].as_str() {
        Some(folder) if Path::new(folder).is_absolute() => in_place(scanner, folder.as_ref(), name),
        _ => Some(host_dir.join("installed-plugins").join(marketplace).join(name)),
    };
    let Some(root) = root.filter(|root| scanner.walker.watch(root).is_some()) else { return };
    let manifest = manifest(scanner, &root, "plugin.json");
    let folders = match &manifest["skills"] {
        Value::Null => vec!["skills"],
        listed => one_or_more(listed).iter().filter_map(Value::as_str).collect(),
    };
    for folder in folders {
        SKILLS.add(scanner, &below(&root, folder), &Source::Plugin(name.to_owned()));
    }
    scanner.survey.plugins.push(Plugin { name: name.to_owned(), id: id.to_owned(), root });
}

/// The plugins of a marketplace on the disk are loaded from where they lie.
fn in_place(scanner: &mut Scanner, marketplace: &Path, name: &str) -> Option<PathBuf> {
    let manifest = manifest(scanner, marketplace, "marketplace.json");
    let entry = manifest["plugins"].as_array()?.iter().find(|entry| entry["name"] == name)?;
    Some(below(marketplace, entry["source"].as_str()?))
}

fn manifest(scanner: &mut Scanner, root: &Path, name: &str) -> Value {
    let read = |folder| scanner.json(&root.join(folder).join(name));
    MANIFEST_FOLDERS.into_iter().map(read).find(Value::is_object).unwrap_or_default()
}

/// Going by components drops the `./` that manifests write.
fn below(root: &Path, relative: &str) -> PathBuf {
    root.join(relative).components().collect()
}

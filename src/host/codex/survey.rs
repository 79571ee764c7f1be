//! Finding the skills that Codex loads. `docs/hosts.md` lists the rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::files::yaml;
use crate::base::paths;
use crate::catalog::{
    Access, Denial, Kind, NamePattern, Naming, Plugin, Source, StandardNaming, Survey,
};
use crate::host::Environment;
use crate::host::scanner::Scanner;
use crate::host::skill_tree::{SkillTree, managed_dir};

const SKILLS: SkillTree = SkillTree {
    depth: 6,
    enters_hidden_folders: false,
    enters_skills: true,
    naming: |folder| StandardNaming {
        fallback: Some(folder.to_owned()),
        max_chars: Some(64),
        ..StandardNaming::default()
    },
};

/// Codex lists every skill of a name. Here the one nearest to the launch directory stands for them.
pub fn survey(environment: &Environment) -> Survey {
    let Environment { home, host_dir, project, .. } = environment;
    let mut scanner = Scanner::default();
    let config = scanner.toml(&host_dir.join("config.toml"));

    for (id, _) in entries(&config["plugins"]).filter(|(_, plugin)| plugin["enabled"] != false) {
        add_plugin(&mut scanner, host_dir, id);
    }
    SKILLS.add(&mut scanner, &managed_dir("/etc/codex").join("skills"), &Source::Managed);
    SKILLS.add(&mut scanner, &host_dir.join("skills/.system"), &Source::Managed);
    SKILLS.add(&mut scanner, &host_dir.join("skills"), &Source::User);
    if let Some(home) = home {
        SKILLS.add(&mut scanner, &home.join(".agents/skills"), &Source::User);
    }
    for folder in paths::up_to(project, scanner.git_root(project).or(Some(project))).iter().rev() {
        for skills in [".codex/skills", ".agents/skills"] {
            SKILLS.add(&mut scanner, &folder.join(skills), &Source::Project);
        }
    }

    hold_back_explicit_skills(&mut scanner);
    let mut survey = scanner.finish();
    disable(&mut survey, &config["skills"]["config"]);
    survey
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// `id` is `name@marketplace`.
fn add_plugin(scanner: &mut Scanner, host_dir: &Path, id: &str) {
    let Some((folder, marketplace)) = id.rsplit_once('@') else { return };
    let versions = host_dir.join("plugins/cache").join(marketplace).join(folder);
    let Some(version) = scanner.walker.names(&versions).into_iter().max_by_key(|it| recency(it))
    else {
        return;
    };
    let root = versions.join(version);
    let manifests = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];
    let mut manifests = manifests.iter().map(|path| scanner.json(&root.join(path)));
    let Some(manifest) = manifests.find(Value::is_object) else { return };
    let name = manifest["name"].as_str().unwrap_or(folder).to_owned();

    let first = scanner.survey.files.len();
    let skills = manifest["skills"].as_str().and_then(|path| path.strip_prefix("./"));
    SKILLS.add(scanner, &root.join(skills.unwrap_or("skills")), &Source::Plugin(name.clone()));
    for file in &mut scanner.survey.files[first..] {
        if let Naming::Standard(naming) = &mut file.naming {
            naming.prefix = format!("{name}:");
        }
    }
    scanner.survey.plugins.push(Plugin { name, id: id.to_owned(), root });
}

/// A copy called `local` comes before any release.
fn recency(version: &str) -> (bool, Vec<Option<u64>>) {
    (version == "local", version.split(['.', '-', '+']).map(|part| part.parse().ok()).collect())
}

/// A file beside the skill can keep it for the user to mention by name.
fn hold_back_explicit_skills(scanner: &mut Scanner) {
    let skills: Vec<PathBuf> = scanner.survey.files.iter().map(|file| file.path.clone()).collect();
    for skill in skills {
        let path = skill.with_file_name("agents/openai.yaml");
        // The skill's folders are watched already, so a missing file need not be.
        let Some(text) = path.exists().then(|| scanner.text(&path)).flatten() else { continue };
        match yaml::parse::<Value>(&text) {
            Ok(file) if file["policy"]["allow_implicit_invocation"] == false => {
                let access = Access::UserOnly("allow_implicit_invocation is false".into());
                scanner.survey.policy.by_path.insert(skill, access);
            }
            Ok(_) => {}
            Err(error) => scanner.walker.skip(&path, error.cause),
        }
    }
}

/// Each `[[skills.config]]` picks a skill by its name or its file. The last for a skill counts.
fn disable(survey: &mut Survey, rules: &Value) {
    let rules = rules.as_array().map_or(&[][..], Vec::as_slice);
    let is_off = |key: &str, value: &Value| {
        rules.iter().rfind(|rule| rule[key] == *value).is_some_and(|rule| rule["enabled"] == false)
    };
    let disabled = |key: &'static str| {
        let values = rules.iter().map(move |rule| &rule[key]);
        values.filter(move |value| is_off(key, value)).filter_map(Value::as_str)
    };
    survey.policy.denials.extend(disabled("name").map(|name| Denial {
        kind: Kind::Skill,
        pattern: NamePattern::Exact(name.to_owned()),
        rule: "skills.config".into(),
    }));

    let off: Vec<_> = disabled("path").flat_map(paths::real).collect();
    for file in survey.files.iter_mut().filter(|_| !off.is_empty()) {
        if paths::real(&file.path).is_ok_and(|path| off.contains(&path)) {
            // Another skill of its name stays usable.
            file.precedence = u32::MAX;
            let access = Access::Withheld("denied by the rule skills.config".into());
            survey.policy.by_path.insert(file.path.clone(), access);
        }
    }
}

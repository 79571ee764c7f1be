//! Finding the skills that Codex loads. `docs/hosts.md` lists the rules.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::files::yaml;
use crate::base::json;
use crate::base::paths;
use crate::catalog::frontmatter::Dialect;
use crate::catalog::{Access, Denial, NamePattern, Naming, Plugin, Source, StandardNaming, Survey};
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
        dialect: Some(Dialect::Codex),
        ..StandardNaming::default()
    },
};

/// Where a plugin's manifest may lie, in the order in which the host looks.
const MANIFESTS: [&str; 4] = [
    "plugin.json",
    ".codex-plugin/plugin.json",
    ".claude-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
];
/// A bare `plugin.json` counts only with a schema from here.
const PORTABLE_SCHEMAS: &str = "https://agent-plugins.org/schemas/";
/// The products other than Codex to which a skill can be limited.
const OTHER_PRODUCTS: [&str; 2] = ["chatgpt", "atlas"];

/// Codex lists every skill of a name. Here the one nearest to the launch directory stands for them.
pub fn survey(environment: &Environment) -> Survey {
    let Environment { home, host_dir, project, .. } = environment;
    let mut scanner = Scanner::default();
    let config = scanner.toml(&host_dir.join("config.toml"));

    let folders = paths::up_to(project, scanner.git_root(project).or(Some(project)));
    for (id, is_on) in plugin_switches(&mut scanner, &config, &folders) {
        if is_on {
            add_plugin(&mut scanner, host_dir, &id);
        }
    }
    SKILLS.add(&mut scanner, &managed_dir("/etc/codex").join("skills"), &Source::Managed);
    if config["skills"]["bundled"]["enabled"] != false {
        SKILLS.add(&mut scanner, &host_dir.join("skills/.system"), &Source::Managed);
    }
    SKILLS.add(&mut scanner, &host_dir.join("skills"), &Source::User);
    if let Some(home) = home {
        SKILLS.add(&mut scanner, &home.join(".agents/skills"), &Source::User);
    }
    for folder in folders.iter().rev() {
        for skills in [".codex/skills", ".agents/skills"] {
            SKILLS.add(&mut scanner, &folder.join(skills), &Source::Project);
        }
    }

    prefix_skills_under_manifests(&mut scanner);
    apply_skills_policies(&mut scanner);
    let mut survey = scanner.finish();
    disable(&mut survey, json::items(&config["skills"]["config"]));
    survey
}

/// The user's `[plugins]`, under those of a trusted project. `folders` come nearest first.
fn plugin_switches(
    scanner: &mut Scanner,
    config: &Value,
    folders: &[&Path],
) -> BTreeMap<String, bool> {
    let trust = |folder: &&Path| config["projects"][folder.to_str()?]["trust_level"].as_str();
    let mut layers = vec![config["plugins"].clone()];
    if folders.iter().find_map(trust) == Some("trusted") {
        let files = folders.iter().rev().map(|folder| folder.join(".codex/config.toml"));
        layers.extend(files.map(|path| scanner.toml(&path)["plugins"].clone()));
    }
    let plugins = layers.iter().filter_map(Value::as_object).flatten();
    plugins.map(|(id, plugin)| (id.clone(), plugin["enabled"] != false)).collect()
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
    let Some(manifest) = manifest(scanner, &root) else { return };
    let name = manifest["name"].as_str().unwrap_or(folder).to_owned();

    let first = scanner.survey.files.len();
    let listed = json::one_or_more(&manifest["skills"]).iter();
    let listed: Vec<_> = listed.filter_map(|path| path.as_str()?.strip_prefix("./")).collect();
    for folder in if listed.is_empty() { vec!["skills"] } else { listed } {
        SKILLS.add(scanner, &root.join(folder), &Source::Plugin(name.clone()));
    }
    for file in &mut scanner.survey.files[first..] {
        if let Naming::Standard(naming) = &mut file.naming {
            naming.prefix = format!("{name}:");
        }
    }
    scanner.survey.plugins.push(Plugin { name, id: id.to_owned(), root });
}

/// A folder that gains a manifest changes, so only the manifests that exist are watched.
fn manifest(scanner: &mut Scanner, root: &Path) -> Option<Value> {
    MANIFESTS.into_iter().filter(|name| root.join(name).exists()).find_map(|name| {
        let manifest = scanner.json(&root.join(name));
        let is_portable =
            manifest["$schema"].as_str().is_some_and(|it| it.starts_with(PORTABLE_SCHEMAS));
        (manifest.is_object() && (name != MANIFESTS[0] || is_portable)).then_some(manifest)
    })
}

/// A skill anywhere below a manifest takes that plugin's name as its prefix, installed or not.
fn prefix_skills_under_manifests(scanner: &mut Scanner) {
    let mut files = std::mem::take(&mut scanner.survey.files);
    let mut names: HashMap<PathBuf, Option<String>> = HashMap::new();
    for file in files.iter_mut().filter(|file| !matches!(file.source, Source::Plugin(_))) {
        let name = paths::real_or_given(&file.path).ancestors().skip(1).find_map(|folder| {
            let read = || Some(manifest(scanner, folder)?["name"].as_str()?.to_owned());
            names.entry(folder.to_owned()).or_insert_with(read).clone()
        });
        if let (Some(name), Naming::Standard(naming)) = (name, &mut file.naming) {
            naming.prefix = format!("{name}:");
        }
    }
    scanner.survey.files = files;
}

/// A copy called `local` comes before any release.
fn recency(version: &str) -> (bool, Vec<Option<u64>>) {
    (version == "local", version.split(['.', '-', '+']).map(|part| part.parse().ok()).collect())
}

/// A file beside the skill can keep it for other products, or for the user to mention by name.
fn apply_skills_policies(scanner: &mut Scanner) {
    let skills: Vec<PathBuf> = scanner.survey.files.iter().map(|file| file.path.clone()).collect();
    for skill in skills {
        let path = skill.with_file_name("agents/openai.yaml");
        // The skill's folders are watched already, so a missing file need not be.
        let Some(text) = path.exists().then(|| scanner.text(&path)).flatten() else { continue };
        match yaml::parse::<Value>(&text) {
            Ok(file) if is_for_other_products(&file["policy"]["products"]) => {
                let access = Access::Withheld("policy.products leaves out Codex".into());
                scanner.survey.policy.by_path.insert(skill, access);
            }
            Ok(file) if file["policy"]["allow_implicit_invocation"] == false => {
                let access = Access::UserOnly("allow_implicit_invocation is false".into());
                scanner.survey.policy.by_path.insert(skill, access);
            }
            Ok(_) => {}
            Err(error) => scanner.walker.skip(&path, error.cause),
        }
    }
}

fn is_for_other_products(products: &Value) -> bool {
    let is_other =
        |it: &Value| it.as_str().is_some_and(|it| OTHER_PRODUCTS.contains(&&*it.to_lowercase()));
    products.as_array().is_some_and(|all| !all.is_empty() && all.iter().all(is_other))
}

/// Each `[[skills.config]]` picks a skill by its name or its file. The last for a skill counts.
fn disable(survey: &mut Survey, rules: &[Value]) {
    let is_off = |key: &str, value: &Value| {
        rules.iter().rfind(|rule| rule[key] == *value).is_some_and(|rule| rule["enabled"] == false)
    };
    let disabled = |key: &'static str| {
        let values = rules.iter().map(move |rule| &rule[key]);
        values.filter(move |value| is_off(key, value)).filter_map(Value::as_str)
    };
    let denial = |name: &str| Denial::of_skills(NamePattern::Exact(name.into()), "skills.config");
    survey.policy.denials.extend(disabled("name").map(denial));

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

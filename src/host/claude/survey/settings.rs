//! The host's settings files, merged.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;

use super::declared;
use super::layout::Layout;
use crate::catalog::{Denial, Kind, NamePattern, Override, Policy, Source};
use crate::host::scanner::Scanner;

#[derive(Default)]
pub struct Settings {
    /// Whether each `name@marketplace` is on.
    pub plugins: BTreeMap<String, bool>,
    pub policy: Policy,
    pub is_bundle_off: bool,
}

impl Settings {
    /// Also adds the hooks that the files declare to the survey.
    pub fn read(scanner: &mut Scanner, layout: &Layout) -> Self {
        let mut settings = Self::default();
        for (path, source) in files(scanner, layout) {
            let file = scanner.json(&path);
            settings.merge(&file);
            declared::hooks(scanner, &file["hooks"], &path, &source);
            scanner.survey.settings_files.push(path);
        }
        settings
    }

    fn merge(&mut self, file: &Value) {
        for (id, state) in file["enabledPlugins"].as_object().into_iter().flatten() {
            self.plugins.insert(id.clone(), *state == true);
        }
        self.is_bundle_off = file["disableBundledSkills"].as_bool().unwrap_or(self.is_bundle_off);
        let overrides = &mut self.policy.overrides;
        for (name, state) in file["skillOverrides"].as_object().into_iter().flatten() {
            match state.as_str() {
                Some("off") => overrides.insert(name.clone(), Override::Off),
                Some("user-invocable-only") => overrides.insert(name.clone(), Override::UserOnly),
                Some("name-only") => overrides.insert(name.clone(), Override::NameOnly),
                _ => overrides.remove(name),
            };
        }
        let rules = file["permissions"]["deny"].as_array().into_iter().flatten();
        self.policy.denials.extend(rules.filter_map(Value::as_str).filter_map(denial));
    }
}

/// The weakest first.
pub fn files(scanner: &mut Scanner, layout: &Layout) -> Vec<(PathBuf, Source)> {
    let mut files = vec![(layout.user.join("settings.json"), Source::User)];
    for path in [
        layout.launch.join(".claude/settings.json"),
        layout.launch.join(".claude/settings.local.json"),
        layout.identity().join(".claude/settings.local.json"),
    ] {
        if files.iter().all(|(known, _)| *known != path) {
            files.push((path, Source::Project));
        }
    }
    files.push((layout.managed.join("managed-settings.json"), Source::Managed));
    let drop_ins = layout.managed.join("managed-settings.d");
    let names = scanner.walker.names(&drop_ins).into_iter().filter(|name| name.ends_with(".json"));
    files.extend(names.map(|name| (drop_ins.join(name), Source::Managed)));
    files
}

/// A skill's rule is a prefix only if it ends in `:*` or ` *`. Elsewhere a `*` is a plain character.
fn denial(rule: &str) -> Option<Denial> {
    let (tool, name) = match rule.split_once('(') {
        Some((tool, rest)) => (tool, rest.strip_suffix(')')?),
        None => (rule, ""),
    };
    let kind = match tool {
        "Skill" => Kind::Skill,
        "Agent" | "Task" => Kind::Agent,
        _ => return None,
    };
    let pattern = if matches!(name, "" | "*") {
        NamePattern::Prefix(String::new())
    } else if kind == Kind::Agent {
        NamePattern::Exact(name.to_owned())
    } else {
        let name = name.strip_prefix('/').unwrap_or(name);
        match name.strip_suffix(":*").or_else(|| name.strip_suffix(" *")) {
            Some(prefix) => NamePattern::Prefix(prefix.to_owned()),
            None => NamePattern::Exact(name.to_owned()),
        }
    };
    Some(Denial { kind, pattern, rule: rule.to_owned() })
}

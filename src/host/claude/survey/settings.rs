//! The host's settings files, merged.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use serde_json::Value;

use super::layout::Layout;
use super::managed::Managed;
use super::{declared, settings_shape};
use crate::base::json;
use crate::base::wildcard;
use crate::catalog::{Denial, Kind, NamePattern, Override, Policy, Source};
use crate::host::scanner::Scanner;

#[derive(Default)]
pub struct Settings {
    /// Whether each `name@marketplace` is on.
    pub plugins: BTreeMap<String, bool>,
    pub policy: Policy,
    pub is_bundle_off: bool,
    pub managed: Managed,
    /// The `env` tables.
    variables: BTreeMap<String, String>,
}

impl Settings {
    /// Also adds the hooks that the files declare to the survey.
    pub fn read(scanner: &mut Scanner, layout: &Layout) -> Self {
        let mut settings = Self::default();
        let mut layers = Vec::new();
        for (path, source) in files(scanner, layout) {
            let file = scanner.json_settings(&path);
            scanner.survey.settings_files.push(path.clone());
            if source == Source::Managed {
                settings.managed.merge(&file);
            } else if let Some(fault) = settings_shape::fault(&file) {
                scanner.walker.skip(&path, format!("{fault}, so the host ignores the whole file"));
                continue;
            }
            declared::hooks(scanner, &file["hooks"], &path, &source);
            layers.push((file, source));
        }
        for (file, source) in layers {
            settings.merge(&file);
            if source == Source::Managed || !settings.managed.has_the_only_permission_rules() {
                let rules = json::strings(&file["permissions"]["deny"]);
                settings.policy.denials.extend(rules.flat_map(denials));
            }
        }
        settings
    }

    /// A variable as the host has it, which sets those of its settings over those that it inherits.
    pub fn variable(&self, name: &str) -> Option<OsString> {
        self.variables.get(name).map(OsString::from).or_else(|| std::env::var_os(name))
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
        for (name, value) in file["env"].as_object().into_iter().flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            self.variables.insert(name.clone(), text);
        }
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

/// What a deny rule means for skills and for agents.
///
/// A rule without brackets names tools, and may have wildcards. In brackets, a name after the tool's
/// parameter, as in `Skill(skill:pdf-*)`, may have them too. A bare name has none, except that a
/// skill's is a prefix if it ends in `:*` or ` *`.
fn denials(rule: &str) -> Vec<Denial> {
    let denial = |kind, pattern| Denial { kind, pattern, rule: rule.to_owned() };
    let Some((tool, argument)) = rule.strip_suffix(')').and_then(|rule| rule.split_once('('))
    else {
        let is_denied = |tool| wildcard::matches(rule, tool);
        let kinds = [
            (Kind::Skill, is_denied("Skill")),
            (Kind::Agent, is_denied("Agent") || rule == "Task"),
        ];
        let kinds = kinds.into_iter().filter(|(_, is_denied)| *is_denied);
        return kinds.map(|(kind, _)| denial(kind, NamePattern::Prefix(String::new()))).collect();
    };
    let (kind, parameter) = match tool {
        "Skill" => (Kind::Skill, "skill:"),
        "Agent" | "Task" => (Kind::Agent, "subagent_type:"),
        _ => return Vec::new(),
    };
    let pattern = if matches!(argument, "" | "*") {
        NamePattern::Prefix(String::new())
    } else if let Some(value) = argument.strip_prefix(parameter) {
        let pattern = value.trim().trim_start_matches('/').to_owned();
        NamePattern::Wildcards { pattern, except: Vec::new() }
    } else if kind == Kind::Agent {
        NamePattern::Exact(argument.to_owned())
    } else {
        let name = argument.strip_prefix('/').unwrap_or(argument);
        match name.strip_suffix(":*").or_else(|| name.strip_suffix(" *")) {
            Some(prefix) => NamePattern::Prefix(prefix.to_owned()),
            None => NamePattern::Exact(name.to_owned()),
        }
    };
    vec![denial(kind, pattern)]
}

//! The permission rule that lets Claude Code read a folder outside the project without asking.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::hooks::settings_path;
use crate::base::diagnostic::Diagnostic;
use crate::base::files;
use crate::base::json::{self, Syntax};
use crate::host::json_document::{JsonDocument, Step};
use crate::host::{Environment, ReadPermissions, Scope};

const PERMISSIONS: Step = Step::Key("permissions");
const ALLOW: Step = Step::Key("allow");

pub struct Permissions;

impl ReadPermissions for Permissions {
    /// With one leading slash, the path would start at the settings file.
    fn rule(&self, folder: &Path) -> String {
        format!("Read(/{}/**)", pattern(folder))
    }

    fn is_allowed(&self, environment: &Environment, folder: &Path) -> bool {
        let mut rules = vec!["Read".to_owned()];
        for parent in folder.ancestors() {
            rules.push(self.rule(parent));
            let within_home = environment.home.as_ref().and_then(|it| parent.strip_prefix(it).ok());
            rules.extend(
                within_home
                    .map(|rest| format!("Read(~{}/**)", pattern(&Path::new("/").join(rest)))),
            );
        }
        [Scope::User, Scope::Project, Scope::Local].into_iter().any(|scope| {
            json::read(&settings_path(environment, scope), Syntax::Plain).is_ok_and(|settings| {
                listed(&settings, "allow").any(|rule| rules.iter().any(|known| known == rule))
                    || listed(&settings, "additionalDirectories")
                        .any(|added| Path::new(added).is_absolute() && folder.starts_with(added))
            })
        })
    }

    fn allow(&self, environment: &Environment, folder: &Path) -> Result<PathBuf, Diagnostic> {
        let (path, rule) = (settings_path(environment, Scope::User), json!(self.rule(folder)));
        files::edit(&path, &environment.boundary(), |old| {
            let mut settings = JsonDocument::parse(&path, old, Syntax::Plain)?;
            let root = settings.value();
            match (&root["permissions"], &root["permissions"]["allow"]) {
                (Value::Null, _) if root.is_object() => {
                    settings.set(&[], "permissions", &json!({ "allow": [rule] }));
                }
                (Value::Object(_), Value::Null) => {
                    settings.set(&[PERMISSIONS], "allow", &json!([rule]));
                }
                (_, Value::Array(rules)) if rules.contains(&rule) => {}
                (_, Value::Array(_)) => settings.push(&[PERMISSIONS, ALLOW], &rule),
                _ => return Err(Diagnostic::new(&path, "permissions.allow must be a list")),
            }
            Ok(settings.into_change())
        })?;
        Ok(path)
    }

    /// Takes along the list and the object, if they held nothing else.
    fn withdraw(
        &self,
        environment: &Environment,
        folder: &Path,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        let (path, rule) = (settings_path(environment, Scope::User), self.rule(folder));
        let was_there = files::edit(&path, &environment.boundary(), |old| {
            let mut settings = JsonDocument::parse(&path, old, Syntax::Plain)?;
            while let Value::Object(permissions) = &settings.value()["permissions"]
                && let Some(Value::Array(rules)) = permissions.get("allow")
                && let Some(at) = rules.iter().position(|known| *known == rule)
            {
                let depth = match (permissions.len(), rules.len()) {
                    (1, 1) => 1,
                    (_, 1) => 2,
                    _ => 3,
                };
                settings.remove(&[PERMISSIONS, ALLOW, Step::Index(at)][..depth]);
            }
            Ok::<_, Diagnostic>(settings.into_change())
        })?;
        Ok(was_there.then_some(path))
    }
}

fn listed<'a>(settings: &'a Value, key: &str) -> impl Iterator<Item = &'a str> {
    json::strings(&settings["permissions"][key])
}

/// An absolute path as a gitignore pattern, with no slash at its end. `C:\x` is `/c/x`.
fn pattern(folder: &Path) -> String {
    let mut text = folder.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = text.replace('\\', "/");
        if let Some((drive, rest)) = text.split_once(':') {
            text = format!("/{}{rest}", drive.to_lowercase());
        }
    }
    let escaped = |c| r"[]*?\".contains(c).then_some('\\').into_iter().chain([c]);
    text.trim_end_matches('/').chars().flat_map(escaped).collect()
}

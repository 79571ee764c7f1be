//! What an administrator's settings bar. The same keys mean nothing in a user's or a project's file.

use regex::Regex;
use serde_json::Value;

use crate::base::wildcard;

/// The fields that together say which marketplace a source is.
const SOURCE_KEYS: [&str; 6] = ["source", "repo", "url", "path", "ref", "package"];

/// The managed files, of which a later one's keys replace an earlier one's.
#[derive(Default)]
pub struct Managed(Value);

impl Managed {
    pub fn merge(&mut self, file: &Value) {
        for (key, value) in file.as_object().into_iter().flatten() {
            self.0[key] = value.clone();
        }
    }

    /// Whether `skills`, `agents` or `hooks` load only from plugins and from the managed folder.
    pub fn is_plugin_only(&self, surface: &str) -> bool {
        match &self.0["strictPluginOnlyCustomization"] {
            Value::Null | Value::Bool(false) => false,
            Value::Array(surfaces) => surfaces.iter().any(|it| it == surface),
            // The host takes a value that it cannot read in the strictest sense.
            _ => true,
        }
    }

    pub fn has_the_only_permission_rules(&self) -> bool {
        self.0["allowManagedPermissionRulesOnly"] == true
    }

    /// `source` is a marketplace's, as the host records it.
    pub fn allows_marketplace(&self, source: &Value) -> bool {
        let is_listed =
            |key: &str| Some(self.0[key].as_array()?.iter().any(|it| covers(it, source)));
        let is_allowed = is_listed("strictKnownMarketplaces").or(is_listed("allowedMarketplaces"));
        is_allowed != Some(false) && is_listed("blockedMarketplaces") != Some(true)
    }
}

fn covers(entry: &Value, source: &Value) -> bool {
    let matches = |key: &str, text: Option<&str>| {
        let pattern = entry[key].as_str().and_then(|pattern| Regex::new(pattern).ok());
        pattern.zip(text).is_some_and(|(pattern, text)| pattern.is_match(text))
    };
    match (entry["source"].as_str(), entry["repo"].as_str(), source["repo"].as_str()) {
        (Some("hostPattern"), ..) => matches("hostPattern", host_of(source)),
        (Some("pathPattern"), ..) => matches("pathPattern", source["path"].as_str()),
        (_, Some(owner), Some(repo)) if owner.ends_with("/*") => wildcard::matches(owner, repo),
        _ => SOURCE_KEYS.iter().all(|key| entry[key] == source[key]),
    }
}

/// Reads both `https://user@host/path` and `git@host:path`.
fn host_of(source: &Value) -> Option<&str> {
    if source["source"] == "github" {
        return Some("github.com");
    }
    let authority = source["url"].as_str()?.split("://").last()?.split('/').next()?;
    authority.rsplit('@').next()?.split(':').next()
}

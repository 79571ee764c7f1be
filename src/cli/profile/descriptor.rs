//! The JSON that describes an agent in place of its file.

use std::path::PathBuf;

use serde::Deserialize;

use crate::tools::profile::Brief;

/// Only the name is required, and `null` counts as left out.
#[derive(Deserialize)]
#[serde(expecting = "an object that describes an agent")]
pub struct Descriptor {
    pub name: String,
    description: Option<String>,
    role: Option<String>,
    duties: Option<Vec<String>>,
    tools: Option<Vec<String>>,
    domains: Option<Vec<String>>,
    requirements_summary: Option<String>,
    pub cwd: Option<PathBuf>,
    auto_skills: Option<Vec<String>>,
    is_orchestrator: Option<bool>,
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Descriptor {
    pub fn into_brief(self) -> Brief {
        Brief {
            name: self.name,
            description: self.description.unwrap_or_default(),
            stated_role: self.role.unwrap_or_default(),
            stated_domains: self.domains.unwrap_or_default(),
            duties: self.duties.unwrap_or_default(),
            tools: self.tools.unwrap_or_default(),
            instructions: String::new(),
            requirements: self.requirements_summary.unwrap_or_default(),
            pinned: self.auto_skills.unwrap_or_default(),
            is_orchestrator: self.is_orchestrator.unwrap_or_default(),
        }
    }
}

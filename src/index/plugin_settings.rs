//! Noticing that a plugin has been turned off since the view was built.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::files::Stamp;
use crate::catalog::Survey;

#[derive(Serialize, Deserialize)]
pub struct PluginSettings {
    /// The settings files that turn plugins on and off.
    files: Vec<(PathBuf, Stamp)>,
    /// The name and the id of each plugin that was on.
    pub plugins: Vec<(String, String)>,
}

impl PluginSettings {
    pub fn of(survey: &Survey) -> Self {
        let is_settings = |(path, _): &&(PathBuf, _)| {
            survey.settings_files.iter().any(|file| file.as_os_str() == path.as_os_str())
        };
        Self {
            files: survey.watched.iter().filter(is_settings).cloned().collect(),
            plugins: survey.plugins.iter().map(|it| (it.name.clone(), it.id.clone())).collect(),
        }
    }

    pub fn are_untouched(&self) -> bool {
        self.files.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}

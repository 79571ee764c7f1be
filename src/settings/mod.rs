//! `skillcue.toml`: the user's file, then the project's. `docs/settings.md` lists the keys.
//!
//! The hook never reads these files on a prompt. What it needs of them reaches it through the view.

mod edit;
pub mod library;
mod parse;
pub mod rules;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::config::PlacedText;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::Stamp;
use crate::base::paths;
use crate::base::wildcard;
use crate::catalog::{Element, Kind};
use crate::host::Environment;
pub use edit::edit;

const FILE_NAME: &str = "skillcue.toml";
/// Room for tens of thousands of keywords.
const MAX_FILE_BYTES: u64 = 4 << 20;
/// The kinds that the model or the user can invoke, and so the only ones worth suggesting.
pub const SUGGESTED_KINDS: [Kind; 3] = [Kind::Skill, Kind::Command, Kind::Agent];

/// Both files, merged. The project's single values win, and lists of names and folders add up.
#[derive(Debug, Clone)]
pub struct Settings {
    pub talkativeness: Talkativeness,
    pub kinds: Vec<Kind>,
    /// Whether the user is shown a line about each suggestion.
    pub notice: bool,
    pub listing: ListingMode,
    /// Whether the mod shows the latest cue under the prompt.
    pub status_line: bool,
    /// Whether suggestions and uses are logged. Either file can switch it off.
    pub stats: bool,
    /// Folders, as written.
    pub libraries: Vec<Written>,
    /// Names, which may have wildcards.
    pub mute: Vec<Written>,
    /// The names that `compile` always includes.
    pub always: Vec<Written>,
    pub elements: Vec<ElementTuning>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Talkativeness {
    Quiet,
    Normal,
    Eager,
}

/// What the mod does with the host's listings of skills and agents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListingMode {
    /// Spends the host's budget better, where the host has dropped descriptions.
    Fit,
    /// Cuts both listings down.
    Lean,
    Off,
}

/// One `[elements.NAME]` table.
#[derive(Debug, Clone)]
pub struct ElementTuning {
    pub name: Written,
    pub keywords: Vec<Written>,
    pub negative_keywords: Vec<Written>,
    pub patterns: Vec<Written>,
    /// Prompts that it fits, and prompts that it does not, as `teach` writes them.
    pub examples: Vec<Written>,
    pub negative_examples: Vec<Written>,
    pub boost: Option<f32>,
}

/// A text, and the place to point at when something is wrong with it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    pub layer: Layer,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    User,
    Project,
}

#[derive(Debug, Default)]
pub struct Loaded {
    pub settings: Settings,
    /// One for each file that could not be used. Nothing was taken from it.
    pub faults: Vec<Diagnostic>,
    /// About keys that were passed over.
    pub warnings: Vec<Diagnostic>,
    pub watched: Vec<(PathBuf, Stamp)>,
}

/// For commands, which refuse to work from half of the settings.
pub fn read(environment: &Environment) -> Result<Settings, Diagnostic> {
    let Loaded { settings, faults, .. } = load(environment);
    faults.into_iter().next().map_or(Ok(settings), Err)
}

/// Never fails, so that the hook goes on with what can be read.
pub fn load(environment: &Environment) -> Loaded {
    let mut loaded = Loaded::default();
    let boundary = environment.boundary();
    for layer in Layer::distinct(environment) {
        let path = layer.path(environment);
        loaded.watched.push((path.clone(), Stamp::of(&path)));
        let parsed = boundary.read(&path, MAX_FILE_BYTES).and_then(|text| {
            parse::over(loaded.settings.clone(), &text.unwrap_or_default(), &path, layer)
        });
        match parsed {
            Ok((settings, warnings)) => {
                loaded.settings = settings;
                loaded.warnings.extend(warnings);
            }
            Err(fault) => {
                // The file may be the one that forbids the log.
                loaded.settings.stats = false;
                loaded.faults.push(fault);
            }
        }
    }
    loaded
}

impl Settings {
    /// Whether `kinds` turns off a kind that could be suggested.
    pub fn leaves_out(&self, kind: Kind) -> bool {
        SUGGESTED_KINDS.contains(&kind) && !self.kinds.contains(&kind)
    }

    pub fn mutes(&self, name: &str) -> bool {
        self.mute.iter().any(|entry| entry.covers(name))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            talkativeness: Talkativeness::Normal,
            kinds: SUGGESTED_KINDS.to_vec(),
            notice: false,
            listing: ListingMode::Fit,
            status_line: true,
            stats: true,
            libraries: Vec::new(),
            mute: Vec::new(),
            always: Vec::new(),
            elements: Vec::new(),
        }
    }
}

impl Layer {
    pub fn folder(self, environment: &Environment) -> PathBuf {
        match self {
            Self::User => environment.claude_dir.clone(),
            Self::Project => environment.project_claude_dir(),
        }
    }

    pub fn path(self, environment: &Environment) -> PathBuf {
        self.folder(environment).join(FILE_NAME)
    }

    fn one(self, text: PlacedText) -> Written {
        Written { text: text.value, layer: self, place: text.place }
    }

    /// Blank ones are left out.
    fn all(self, texts: impl IntoIterator<Item = PlacedText>) -> Vec<Written> {
        texts.into_iter().filter(|it| !it.trim().is_empty()).map(|it| self.one(it)).collect()
    }

    /// In the home directory both layers are one file, which is the user's.
    fn distinct(environment: &Environment) -> Vec<Self> {
        let real = |layer: Self| paths::real(layer.path(environment)).ok();
        match real(Self::Project) {
            Some(path) if real(Self::User).as_ref() == Some(&path) => vec![Self::User],
            _ => vec![Self::User, Self::Project],
        }
    }
}

impl Written {
    pub fn problem(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.place.problem(message)
    }

    pub fn covers(&self, name: &str) -> bool {
        wildcard::matches(&self.text, name)
    }
}

/// Why the settings keep an element from ever being suggested, if they do.
pub fn why_silenced(settings: &Settings, element: &Element) -> Option<String> {
    if let Some(mute) = settings.mute.iter().find(|mute| mute.covers(&element.name)) {
        return Some(format!("muted in {}", mute.place));
    }
    let is_left_out = settings.leaves_out(element.kind);
    is_left_out.then(|| format!("kinds in skillcue.toml leaves out {}", element.kind))
}

//! Everything that is read for one project, and the toolbox that it merges into.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::format::AgentsFile;
use super::merge::{self, Inputs, Layer, Overrides, Toolbox};
use super::names::Installed;
use super::sources::{Reader, config, manifests, presets};
use super::{Severity, Warning, roles, shared};
use crate::base::config::PlacedText;
use crate::base::files::Stamp;
use crate::catalog::Plugin;
use crate::host::Environment;
use crate::tech::stack::{self, Detected};

pub struct Resolution {
    pub(super) toolbox: Toolbox,
    /// The folder of the `.agents.yml` that applies.
    pub(super) root: PathBuf,
    /// Those that the project enables and this machine lacks, as in CI.
    awaited_plugins: Vec<String>,
    pub(super) detected: Detected,
    /// As seen from the project, if it exists.
    pub(super) design_file: Option<String>,
    pub(super) watched: Vec<(PathBuf, Stamp)>,
    pub warnings: Vec<Warning>,
    plugins: Vec<Layer>,
    /// The bases, farthest first, and last the project's own file.
    overrides: Vec<Overrides>,
}

impl Resolution {
    /// A stack that is `given` beats the project's file.
    pub fn new(environment: &Environment, enabled: &[Plugin], given: &[String]) -> Self {
        let mut reader = Reader::new(environment);
        let plugins = manifests::read(&mut reader, enabled);
        let own = config::read(&mut reader).unwrap_or_else(|fault| {
            reader.warn(Severity::Invalid, fault);
            AgentsFile::default()
        });
        let mut overrides = shared::read_bases(&mut reader, &own);
        overrides.push(Overrides { base: None, file: own });
        // The projects in a home directory are not its members.
        let detected = if environment.holds_home(&environment.project) {
            Detected::default()
        } else {
            stack::detect(&environment.project, &mut reader.watched)
        };

        let (toolbox, merge_warnings) = merge::merge(&Inputs {
            given_stack: given,
            detected_stack: &detected.names(),
            presets: presets::all(),
            shared: presets::shared(),
            plugins: &plugins,
            overrides: &overrides,
        });
        reader.warnings.extend(merge_warnings);
        let awaited_plugins = shared::check_required_plugins(&mut reader, &toolbox, enabled);
        let root = reader.folder.to_owned();
        let design = toolbox.design_system_path.as_ref();
        let design_file = design.and_then(|path| reader.project_file(path));
        let Reader { watched, warnings, .. } = reader;
        Self {
            toolbox,
            root,
            awaited_plugins,
            detected,
            design_file,
            watched,
            warnings,
            plugins,
            overrides,
        }
    }

    /// Whether a rule or a required hook names an agent or a skill, which is then worth checking.
    pub fn requires_names(&self) -> bool {
        !shared::required_names(&self.toolbox).is_empty()
    }

    /// Fills the roles that no file has named anyone for.
    pub fn fill_roles(&mut self, installed: &Installed) {
        let is_for_code = self.has_stack();
        roles::fill(&mut self.toolbox, installed, is_for_code);
    }

    pub(super) fn has_stack(&self) -> bool {
        self.toolbox.is_declared || !self.detected.is_empty()
    }

    /// What filled the roles, in the shape of an `.agents.yml`'s `toolbox`. Empty if nothing did.
    pub fn choices(&self) -> Value {
        let toolbox = &self.toolbox;
        let chosen = |names: &[PlacedText]| names.iter().any(|name| name.place.is_chosen());
        let mut choices = json!({});
        for (key, agent) in
            [("build_agent", &toolbox.build_agent), ("fix_agent", &toolbox.fix_agent)]
        {
            // A file's `executor` replaces both agents, so a plugin's has to be written down too.
            if agent.is_some()
                && (chosen(toolbox.build_agent.as_slice()) || chosen(toolbox.fix_agent.as_slice()))
            {
                choices["build_task"]["executor"][key] = json!(agent);
            }
        }
        if chosen(&toolbox.coding_styles) {
            choices["build_task"]["coding_styles"] = json!(toolbox.coding_styles);
        }
        if chosen(&toolbox.reviewers) {
            choices["quality_gate"]["reviewers"] = json!(toolbox.reviewers);
        }
        choices
    }

    /// Warns of each required name that reaches nothing.
    pub fn check_names(&mut self, installed: &Installed) {
        let warnings =
            shared::check_required_names(&self.toolbox, installed, &self.awaited_plugins);
        self.warnings.extend(warnings);
    }

    /// The worst warning, if it is at least as severe as `least`.
    pub fn worst(&self, least: Severity) -> Option<&Warning> {
        let severe = self.warnings.iter().filter(|warning| warning.severity >= least);
        severe.rev().max_by_key(|warning| warning.severity)
    }

    /// What the project would get, for the same stack, with nothing of its own but `extends`.
    pub(super) fn inherited(&self) -> Toolbox {
        let inputs = Inputs {
            given_stack: &[],
            detected_stack: &self.toolbox.tech_stack,
            presets: presets::all(),
            shared: presets::shared(),
            plugins: &self.plugins,
            overrides: &self.overrides[..self.overrides.len() - 1],
        };
        merge::merge(&inputs).0
    }

    pub(super) fn stack_words(&self) -> Vec<String> {
        let mut words = self.toolbox.tech_stack.value.clone();
        words.retain(|word| word != merge::GENERIC);
        for word in self.detected.names() {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }
}

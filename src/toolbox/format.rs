//! The shapes of presets, `toolbox.yml` and `.agents.yml`. The doc comments become the descriptions
//! in `schemas/`.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use crate::base::config::{Placed, PlacedText};

pub type List = Placed<Vec<PlacedText>>;

/// A project's toolbox settings, or a base that projects extend.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = ".agents.yml"))]
#[serde(default)]
pub struct AgentsFile {
    /// The project's stacks, such as `rails` or `[rails, react]`. Detected when absent.
    pub tech_stack: Option<Placed<TechStack>>,
    /// Bases to inherit from: a path, an installed npm package, or `GIT-URL#REF:PATH`.
    pub extends: Vec<PlacedText>,
    /// Overrides of what presets, plugins and bases give.
    pub toolbox: Settings,
    /// The same as `toolbox.quality_gate`, over which it wins.
    pub quality_gate: QualityGate,
    /// Rules for every file that extends this one.
    pub enforce: Enforce,
    /// The reason for each override that a base wants justified, by the value's dotted path.
    pub justifications: BTreeMap<String, PlacedText>,
}

/// What a plugin adds to the toolbox of projects with its stack.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "toolbox.yml"))]
pub struct Manifest {
    /// Must be 1.
    #[cfg_attr(test, schemars(range(min = 1, max = 1)))]
    pub schema_version: Placed<i64>,
    /// The plugin's name.
    pub plugin: String,
    /// The stacks that this applies to.
    pub tech_stack: TechStack,
    /// The higher priority wins when two sources use one hook id. Default 100; presets have 50.
    pub priority: Option<i64>,
    #[serde(default)]
    pub build_task: BuildTask,
    #[serde(default)]
    pub quality_gate: QualityGate,
    #[serde(default)]
    pub routes: Routes,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Settings {
    pub build_task: BuildTask,
    pub quality_gate: QualityGate,
    pub routes: Routes,
    /// The guards that are on: `destructive-commands`, `protected-paths`, or one of `guard_rules`.
    pub guards: Option<List>,
    /// The rules of guards of your own, by name. Those under a known name are added to that guard.
    pub guard_rules: BTreeMap<String, Vec<Placed<GuardRule>>>,
}

/// When a tool call is put to the user first. Every condition that is given must hold.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GuardRule {
    /// A program with any subcommands, such as `git push`. Any one of a list will do.
    #[serde(default)]
    pub command: Vec<String>,
    /// One of these options must be given.
    #[serde(default)]
    pub options: Vec<String>,
    /// None of these options may be given.
    #[serde(default)]
    pub unless: Vec<String>,
    /// Must match the command's arguments, or the text that is piped into it.
    pub regex: Option<PlacedText>,
    /// An argument must be a path that is not known to lie inside the project.
    #[serde(default)]
    pub outside_project: bool,
    /// Globs. With a command, an argument must match. Without one, a file that is changed.
    #[serde(default)]
    pub paths: Vec<PlacedText>,
    /// Globs that are left out of `paths`.
    #[serde(default)]
    pub except: Vec<PlacedText>,
    /// What the user is told. It completes "this ...".
    #[serde(default = "unexplained")]
    pub reason: String,
}

fn unexplained() -> String {
    "needs your approval".to_owned()
}

/// How a task is built.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct BuildTask {
    /// Ways of working, such as `tdd`.
    pub methodology: Option<List>,
    /// In `.agents.yml` this replaces both agents; one left out means general-purpose.
    pub executor: Option<Placed<Executor>>,
    /// Skills to load before writing code.
    pub coding_styles: Option<List>,
    /// The design document, relative to the project. `null` clears an inherited one.
    #[serde(deserialize_with = "even_if_null")]
    pub design_system_path: Option<Placed<Option<String>>>,
    /// A new id is added; a known id replaces that hook.
    pub research_hooks: Vec<Placed<ResearchHook>>,
    /// A new id is added; a known id replaces that hook.
    pub pre_ship_hooks: Vec<Placed<PreShipHook>>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Executor {
    /// Builds the task.
    pub build_agent: Option<PlacedText>,
    /// Mends what the quality gate finds.
    pub fix_agent: Option<PlacedText>,
}

/// An agent that looks into a subject when a task touches it.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ResearchHook {
    pub id: String,
    /// An agent or a skill: `name`, `plugin:name` or `plugin:folder:name`.
    pub agent: String,
    /// Only `auto` hooks fire on prompts. Default: `auto` with triggers, else `manual`.
    pub mode: Option<Mode>,
    /// What to research.
    pub context: Option<String>,
    #[serde(default)]
    pub triggers: Triggers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Auto,
    Manual,
}

/// Any one kind matching is enough. Letter case is ignored, and spaces count.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Triggers {
    /// Matches when one of these occurs.
    pub any_substring: Vec<String>,
    /// Matches when all of these occur.
    pub all_substring: Vec<String>,
    /// In the syntax of Rust's regex crate. It must hold some fixed text.
    pub regex: Vec<PlacedText>,
}

/// A check to run before shipping.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PreShipHook {
    pub id: String,
    /// An agent or a skill.
    pub agent: String,
    /// Whether a failure stops shipping. Default false.
    pub required: Option<bool>,
}

/// Who reviews a change.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct QualityGate {
    /// Agents or skills. In `.agents.yml` the list replaces the inherited one.
    pub reviewers: Option<List>,
    pub strictness: Option<Placed<Strictness>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    Pedantic,
    Strict,
    Standard,
}

/// The agents for each type of task.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Routes {
    pub new_feature: Route,
    pub bug_fix: Route,
    pub performance: Route,
    pub security: Route,
    pub research: Route,
    pub documentation: Route,
}

/// Each key that is given replaces the inherited one.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Route {
    /// The first of these agents that is installed leads.
    pub primary: Option<List>,
    /// Agents that help, if installed.
    pub supporting: Option<List>,
    /// One short sentence for the model.
    pub reminder: Option<PlacedText>,
    /// Whole words and phrases that mark this type, in place of the ranker's reading of a prompt.
    /// `fix + bug` needs both, anywhere. `[]` keeps the route off prompts.
    pub phrases: Option<List>,
    /// Words that settle the type when a prompt opens with one and the ranker is not sure. For
    /// `--task` one is enough by itself.
    pub hints: Option<List>,
}

/// Rules add up along `extends`, so a later file can only tighten them.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Enforce {
    /// Reviewers that are always in the quality gate.
    pub required_reviewers: Vec<PlacedText>,
    /// The ids of hooks that must exist, and that no later file may replace.
    pub required_hooks: Vec<PlacedText>,
    /// Plugins that the project must enable, as `name` or `name@marketplace`.
    pub required_plugins: Vec<PlacedText>,
    /// Agents that must be installed.
    pub required_agents: Vec<PlacedText>,
    /// Guards that are always on.
    pub required_guards: Vec<PlacedText>,
    /// Whether the user is asked before a commit, a push or a pull request without a required check.
    pub ask_before_shipping: bool,
    /// Dotted paths that no later file may change, such as `build_task.executor`.
    pub forbid_override: Vec<PlacedText>,
    /// Dotted paths that a later file may change only with an entry in `justifications`.
    pub justify_override: Vec<PlacedText>,
}

/// Lower-case names, without repeats.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "WrittenStack")]
pub struct TechStack(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, a list of names, or a map with a type")]
enum WrittenStack {
    One(String),
    Several(Vec<Option<String>>),
    Typed { r#type: TechStack },
    Untyped(BTreeMap<String, IgnoredAny>),
}

impl TryFrom<WrittenStack> for TechStack {
    type Error = String;

    fn try_from(written: WrittenStack) -> Result<Self, String> {
        match written {
            WrittenStack::One(name) => Ok(Self::new([name])),
            WrittenStack::Several(names) => Ok(Self::new(names.into_iter().flatten())),
            WrittenStack::Typed { r#type } => Ok(r#type),
            WrittenStack::Untyped(keys) if keys.contains_key("type") => {
                Err("expected type to be a name or a list of names".to_owned())
            }
            // Such a map describes the project to people, and leaves the stack to detection.
            WrittenStack::Untyped(_) => Ok(Self::default()),
        }
    }
}

impl TechStack {
    /// Each text may hold several names, with commas between.
    pub fn new(texts: impl IntoIterator<Item = String>) -> Self {
        let mut names = Vec::new();
        for text in texts {
            for name in text.split(',').map(|name| name.trim().trim_end_matches('.').to_lowercase())
            {
                if !name.is_empty() && !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Self(names)
    }
}

impl Routes {
    pub const TYPES: [&str; 6] =
        ["new_feature", "bug_fix", "performance", "security", "research", "documentation"];

    /// In the order of [`Self::TYPES`].
    pub fn into_array(self) -> [Route; 6] {
        let Self { new_feature, bug_fix, performance, security, research, documentation } = self;
        [new_feature, bug_fix, performance, security, research, documentation]
    }
}

impl Manifest {
    pub fn into_settings(self) -> Settings {
        let Self { build_task, quality_gate, routes, .. } = self;
        Settings { build_task, quality_gate, routes, ..Settings::default() }
    }
}

/// Tells a key that is set to `null` from one that is absent.
fn even_if_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

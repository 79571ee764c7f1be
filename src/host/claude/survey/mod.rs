//! Finding what Claude Code loads for a project. `docs/catalog.md` lists the rules.

mod declared;
mod elements;
mod layout;
mod managed;
pub mod nested;
mod offered;
mod plugin_contents;
mod plugins;
mod refusals;
mod settings;
mod settings_shape;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::catalog::{Access, Kind, Source, Survey};
use crate::host::scanner::Scanner;
use crate::host::{Environment, is_true};
use elements::Origin;
use layout::Layout;
pub use layout::{managed_folder, plugins_folder};
pub use managed::Managed;
pub use offered::{Offer, offers};
pub use plugins::DIRS_VARIABLE;
use settings::Settings;
pub use settings_shape::fault as settings_fault;

/// Turns off the skills in the managed folder.
pub const NO_MANAGED_SKILLS: &str = "CLAUDE_CODE_DISABLE_POLICY_SKILLS";

/// Walks folders and reads settings and manifests, but opens no element's Markdown file.
pub fn survey(environment: &Environment) -> Survey {
    let mut scanner = Scanner::default();
    let layout = Layout::find(&mut scanner, environment);
    let mut settings = Settings::read(&mut scanner, &layout);
    let state = scanner.json_excerpt(&layout.state_file, layout.state_keys());

    let mut installed = plugins::from_marketplaces(&mut scanner, &layout, &settings);
    for (folder, origin) in layout.folders(&mut scanner, "skills") {
        let subfolders = elements::skills(&mut scanner, &folder, &origin);
        if origin.source != Source::Project || layout.is_trusted(&state) {
            installed.extend(plugins::among_skills(&mut scanner, &subfolders, &settings));
        }
    }
    for (folder, origin) in layout.folders(&mut scanner, "commands") {
        elements::commands(&mut scanner, &folder, &origin);
    }
    nested::add(&mut scanner, environment, &mut settings.policy);
    for (folder, origin) in layout.folders(&mut scanner, "agents") {
        elements::agents(&mut scanner, &folder, &origin);
    }
    for (folder, origin) in layout.folders(&mut scanner, "output-styles") {
        elements::output_styles(&mut scanner, &folder, &origin);
    }
    elements::rules(&mut scanner, &layout.user.join("rules"), &Origin::USER);
    for folder in layout.launch.ancestors() {
        elements::rules(&mut scanner, &folder.join(".claude/rules"), &Origin::project(0));
    }
    mcp_servers(&mut scanner, &layout, &state);
    withhold_what_is_barred(&scanner.survey, &mut settings);
    refusals::drop_unmet_dependencies(&mut scanner, &mut installed);
    // A plugin from a folder takes the place of an installed one of its name.
    let inline = plugins::inline(&mut scanner, &layout, &settings);
    installed.retain(|it| inline.iter().all(|other| other.plugin.name != it.plugin.name));
    for plugin in installed.into_iter().chain(inline) {
        plugin_contents::add(&mut scanner, plugin);
    }
    let bundled = if settings.is_bundle_off {
        Vec::new()
    } else {
        super::bundled::allowed_by(&settings.policy)
    };
    Survey { bundled, policy: settings.policy, ..scanner.finish() }
}

pub fn plugins_turned_off(environment: &Environment, ids: &[&str]) -> Vec<String> {
    let mut scanner = Scanner::default();
    let layout = Layout::find(&mut scanner, environment);
    let switches = Settings::read(&mut scanner, &layout).plugins;
    let is_on_unasked =
        |id: &str| id.ends_with(plugins::AMONG_SKILLS) || id.ends_with(plugins::INLINE);
    let is_on = |id: &str| switches.get(id).copied().unwrap_or(is_on_unasked(id));
    ids.iter().filter(|id| !is_on(id)).map(|&id| id.to_owned()).collect()
}

/// The host's own state file, `.claude.json`.
pub fn state_file(environment: &Environment) -> PathBuf {
    Layout::find(&mut Scanner::default(), environment).state_file
}

/// The folder of an installed plugin, whether it is on or off.
pub fn plugin_root(environment: &Environment, id: &str) -> Option<PathBuf> {
    let mut scanner = Scanner::default();
    let layout = Layout::find(&mut scanner, environment);
    let mut settings = Settings::read(&mut scanner, &layout);
    settings.plugins.insert(id.to_owned(), true);
    let installed = plugins::from_marketplaces(&mut scanner, &layout, &settings);
    installed
        .into_iter()
        .map(|it| it.plugin)
        .find(|plugin| plugin.id == id)
        .map(|plugin| plugin.root)
}

pub fn settings_files(environment: &Environment) -> Vec<PathBuf> {
    let mut scanner = Scanner::default();
    let layout = Layout::find(&mut scanner, environment);
    settings::files(&mut scanner, &layout).into_iter().map(|(path, _)| path).collect()
}

/// Applies what managed settings and the environment say about whole sources of skills and agents.
fn withhold_what_is_barred(survey: &Survey, settings: &mut Settings) {
    let has_no_managed_skills = settings.variable(NO_MANAGED_SKILLS).is_some_and(|it| is_true(&it));
    for file in &survey.files {
        let surface = match file.kind {
            Kind::Skill | Kind::Command => "skills",
            Kind::Agent => "agents",
            _ => continue,
        };
        let reason = match file.source {
            Source::Managed if file.kind == Kind::Skill && has_no_managed_skills => {
                format!("{NO_MANAGED_SKILLS} is set")
            }
            Source::User | Source::Project if settings.managed.is_plugin_only(surface) => {
                "barred by strictPluginOnlyCustomization in managed settings".to_owned()
            }
            _ => continue,
        };
        settings.policy.by_path.insert(file.path.clone(), Access::Withheld(reason));
    }
}

/// In the host's order of precedence.
fn mcp_servers(scanner: &mut Scanner, layout: &Layout, state: &Value) {
    let from_file = |scanner: &mut Scanner, path: &Path, source| {
        let file = scanner.json(path);
        declared::mcp_servers(scanner, &file["mcpServers"], path, source);
    };
    from_file(scanner, &layout.managed.join("managed-mcp.json"), &Source::Managed);
    let local = &state["projects"][layout.state_key()]["mcpServers"];
    declared::mcp_servers(scanner, local, &layout.state_file, &Source::Project);
    for folder in layout.launch.ancestors() {
        from_file(scanner, &folder.join(".mcp.json"), &Source::Project);
    }
    declared::mcp_servers(scanner, &state["mcpServers"], &layout.state_file, &Source::User);
}

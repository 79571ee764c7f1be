use std::path::Path;

use anyhow::Context;
use clap::{Args, ValueEnum};

use super::executable::{self, BARE_COMMAND, Executable};
use super::listing::Report;
use super::terminal::{paragraph, say, shown, warn};
use super::{BadInput, Globals, Outcome, own_files, reindex};
use crate::base::files::is_on_path;
use crate::base::inert;
use crate::host::{Host, Scope, Setup};
use crate::index::Index;

/// Turn it on in Claude Code, or in another coding agent
///
/// It adds hooks to the settings, writes two skills and a mod beside yours, and builds the index.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue install\n  skillcue install --scope project --dry-run\n  skillcue install --host codex"
)]
pub struct Install {
    #[command(flatten)]
    target: Target,
    /// Also add the agent toolbox-resolver, for orchestrators that call it
    #[arg(long)]
    resolver: bool,
}

/// The settings file that `install` or `uninstall` edits.
#[derive(Args)]
pub(super) struct Target {
    /// Whose settings to change
    #[arg(long, value_enum, default_value_t)]
    pub scope: Scope,
    /// Say what would change, and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

impl Install {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let Self { target, resolver } = self;
        let environment = globals.environment()?;
        let executable = Executable::for_scope(&environment, target.scope)?;
        let command = &executable.command;
        let setup = Setup { environment: &environment, scope: target.scope, program: command };
        let edit = environment.host.adapter().install(&setup).with_context(refusal)?;

        let is_new_copy = !target.dry_run && executable.provide()?;
        let verb = match (edit.changes_anything(), target.dry_run) {
            (false, _) if is_new_copy => "updated the executable for the hooks",
            (false, _) => "already installed",
            (true, true) => "would install",
            (true, false) => {
                edit.apply()?;
                "installed"
            }
        };
        say(format_args!("{verb} in {}", shown(&edit.path)))?;
        say(format_args!("  runs {} hook{}", inert::escaped(command), environment.host.flag()))?;
        paragraph(format_args!("  on {}", edit.events.join(", ")))?;
        own_files::install(&setup, &target, resolver)?;
        let switched_off = environment
            .wiring()
            .switched_off
            .map(|(path, setting)| format!("{} has {setting}, so no hook runs", shown(&path)));
        for warning in warnings(command).map(str::to_owned).chain(switched_off) {
            warn(warning)?;
        }
        if !target.dry_run {
            reindex::build_and_report(&environment)?;
            let product = environment.host.adapter().product();
            match edit.next_step {
                Some(step) => paragraph(step)?,
                None => {
                    say(format_args!("suggestions start with your next {product} conversation"))?
                }
            }
            if environment.host == Host::Claude
                && let Some(line) =
                    Report::new(&environment, &Index::open(&environment)?)?.headline()
            {
                paragraph(format_args!("{line}\nskillcue listing has the details"))?;
            }
        }
        Ok(Outcome::Fine)
    }
}

/// How to type `install` or `uninstall` for this scope.
pub(super) fn in_scope(command: &str, scope: Scope, host: Host) -> String {
    match scope.to_possible_value().filter(|_| scope != Scope::default()) {
        Some(value) => host.command(&format!("{command} --scope {}", value.get_name())),
        None => host.command(command),
    }
}

pub(super) fn refusal() -> BadInput {
    BadInput("the settings were left as they are".into())
}

fn warnings(command: &str) -> impl Iterator<Item = &'static str> {
    let is_build_output = Path::new(command).iter().any(|part| part == "target");
    [
        is_build_output.then_some(
            "this executable is under target/, where cargo clean removes it; \
             run cargo install --path . and install again from that copy",
        ),
        (command == BARE_COMMAND && !is_on_path(command))
            .then_some("skillcue is not on PATH, where project settings look for it"),
        (command == BARE_COMMAND && executable::is_behind_node()).then_some(
            "the skillcue on PATH is npm's script, which starts Node on every prompt and which \
             Windows cannot run as a hook; the other scopes run the executable itself",
        ),
    ]
    .into_iter()
    .flatten()
}

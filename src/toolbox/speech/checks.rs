//! What must have run before a change is shipped, made ready at reindex.

use serde::{Deserialize, Serialize};

use super::{mention, word};
use crate::catalog::Kind;
use crate::toolbox::merge::Toolbox;
use crate::toolbox::names::Installed;

/// A pre-ship hook or a required reviewer that the model can call.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    /// The agent or the skill, as the host reports its use.
    pub name: String,
    /// How the model is told of it.
    pub mention: String,
    /// Whether shipping without it is put to the user.
    pub asks: bool,
}

/// One for each agent or skill, the required ones first.
pub fn checks(toolbox: &Toolbox, installed: &Installed) -> Vec<Check> {
    let hooks = toolbox
        .pre_ship_hooks
        .iter()
        .map(|hook| (hook.agent.as_str(), word(&hook.id), hook.details.required == Some(true)));
    let reviewers =
        toolbox.rules.required_reviewers.iter().map(|it| (it.as_str(), "reviewer".into(), true));
    let mut all: Vec<_> = hooks.chain(reviewers).collect();
    all.sort_by_key(|&(.., is_required)| !is_required);

    let mut checks: Vec<Check> = Vec::new();
    for (written, label, is_required) in all {
        let Some(target) = installed.resolve(written, Kind::Agent) else { continue };
        if checks.iter().all(|check| check.name != target.name) {
            let need = if is_required { "required" } else { "optional" };
            checks.push(Check {
                name: target.name.to_owned(),
                mention: format!("{} ({label}, {need})", mention(target)),
                asks: is_required && toolbox.rules.ask_before_shipping,
            });
        }
    }
    checks
}

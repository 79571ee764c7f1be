//! Which guards are on, and their rules.

use super::{Inputs, Toolbox};
use crate::base::spelling::{did_you_mean, same_key};
use crate::toolbox::{Guard, Severity, Warning};

/// The rules of a name add up, from the built-in ones to the project's, so a later file can never
/// weaken a guard. One that cannot work is a problem: its user believes that they are protected.
pub fn rules_in_force(
    toolbox: &Toolbox,
    inputs: &Inputs,
    warnings: &mut Vec<Warning>,
) -> Vec<Guard> {
    let files = inputs.overrides.iter().map(|it| &it.file.toolbox);
    let defined: Vec<_> =
        [inputs.shared].into_iter().chain(files).flat_map(|it| &it.guard_rules).collect();
    let mut guards = Vec::new();
    for name in &toolbox.guards {
        let mut rules =
            defined.iter().filter(|it| same_key(it.0, name)).flat_map(|it| it.1).peekable();
        if rules.peek().is_none() {
            let guess = did_you_mean(name, defined.iter().map(|it| it.0.as_str()));
            let message = format!("no guard is called {}{guess}", name.value);
            warnings.push(Severity::Problem.warning(name.place.problem(message)));
        }
        for rule in rules {
            match Guard::new(name, rule) {
                Ok(guard) => guards.push(guard),
                Err(problem) => warnings.push(Severity::Problem.warning(problem)),
            }
        }
    }
    guards
}

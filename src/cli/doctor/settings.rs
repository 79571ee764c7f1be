//! `skillcue.toml`, and the libraries that it adds.

use super::Diagnosis;
use crate::host::Environment;
use crate::settings::{self, library};

pub fn files(environment: &Environment) -> Vec<Diagnosis> {
    let faults = settings::load(environment).faults.into_iter();
    faults
        .map(|it| Diagnosis::problem(it, "mend the file; until then all of it is ignored"))
        .collect()
}

/// `--fix` leaves this alone: only the user widens a permission.
pub fn libraries(environment: &Environment) -> Vec<Diagnosis> {
    let libraries = library::all(environment, &settings::load(environment).settings);
    let finding = |library: &library::Library| {
        let (root, host) = (library.root.display(), environment.host.adapter().product());
        let path = library.root.to_string_lossy();
        let argument = shlex::try_quote(&path).unwrap_or_default();
        match library.missing_rule(environment) {
            None => Diagnosis::ok(format!("{host} can read {root}")),
            Some(rule) => Diagnosis::warning(
                format!("the rule {rule} is missing, so {host} asks before it reads each skill"),
                format!("run skillcue library add --allow-read {argument}"),
            ),
        }
    };
    libraries.iter().filter(|library| library.fault.is_none()).map(finding).collect()
}

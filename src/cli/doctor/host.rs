//! Whether the host is recent enough.

use std::process::Command;

use super::{Diagnosis, process};
use crate::host::Environment;

pub fn version(environment: &Environment) -> Vec<Diagnosis> {
    let Some(requirement) = environment.host.adapter().requirement() else { return Vec::new() };
    let (product, program) = (environment.host.adapter().product(), requirement.program);
    let oldest = dotted(requirement.oldest);
    let check_by_hand = format!("make sure that {product} is {oldest} or later");
    let unknown = |cause: String| Diagnosis::warning(cause, &check_by_hand);
    // By its bare name Windows would find only an `.exe`, and npm installs a `.cmd`.
    let Ok(path) = which::which(program) else {
        return vec![unknown(format!("{program} is not on PATH, so its version is unknown"))];
    };
    vec![match process::output(Command::new(path).arg("--version"), "") {
        Err(error) => unknown(format!("{program} --version failed: {error}")),
        Ok((text, _)) => match parse(&text) {
            None => unknown(format!("{program} --version gave no version")),
            Some(found) if found < requirement.oldest => Diagnosis::problem(
                format!("{product} {} is older than {oldest}", dotted(found)),
                format!("update {product}"),
            ),
            Some(found) => Diagnosis::ok(format!("{product} {}", dotted(found))),
        },
    }]
}

/// The first three numbers that are joined by dots.
fn parse(text: &str) -> Option<[u32; 3]> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find_map(|word| {
        let mut numbers = word.split('.').map(|number| number.parse().ok());
        Some([numbers.next()??, numbers.next()??, numbers.next()??])
    })
}

fn dotted([major, minor, patch]: [u32; 3]) -> String {
    format!("{major}.{minor}.{patch}")
}

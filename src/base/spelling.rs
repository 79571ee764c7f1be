//! Guessing what a mistyped name was meant to be.

use crate::base::{inert, name};

/// Below this Jaro-Winkler similarity, a guess is more puzzling than helpful.
const MIN_SIMILARITY: f64 = 0.8;

/// The end of a message about an unknown name: "; did you mean x?", or nothing.
pub fn did_you_mean<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let given = given.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let unprefixed = name::short(&name);
        strsim::jaro_winkler(&given, &name).max(strsim::jaro_winkler(&given, unprefixed))
    };
    known
        .into_iter()
        .map(|name| (similarity(name), name))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!("; did you mean {}?", inert::escaped(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_only_what_is_close() {
        let known = ["data:alembic-patterns", "docker"];
        assert_eq!(did_you_mean("Dokcer", known), "; did you mean docker?");
        assert_eq!(did_you_mean("alembic", known), "; did you mean data:alembic-patterns?");
        assert_eq!(did_you_mean("knitting", known), "");
    }
}

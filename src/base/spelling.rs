//! Guessing what a mistyped name or key was meant to be.

use crate::base::{inert, name};

const MAX_TYPOS: usize = 2;
/// Two typos would turn a short word into any other.
const LETTERS_PER_TYPO: usize = 3;
/// Below this Jaro-Winkler similarity, a guess is more puzzling than helpful.
const MIN_SIMILARITY: f64 = 0.8;

/// The end of a message about an unknown name: "; did you mean x?", or nothing. A person reads it,
/// so where nothing is [`closest`], a name that begins alike will do.
pub fn did_you_mean<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(given, known.iter().copied()).or_else(|| most_similar(given, &known)) {
        Some(name) => format!("; did you mean {}?", inert::escaped(name)),
        None => String::new(),
    }
}

/// The known name of which `given` is probably a typo, with or without its plugin's prefix.
pub fn closest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = letters(given).count();
    let allowed = (length / LETTERS_PER_TYPO).clamp(1, MAX_TYPOS);
    let forms = known.into_iter().flat_map(|name| forms(name).map(|form| (form, name)));
    let near = forms.filter(|(form, _)| letters(form).count().abs_diff(length) <= allowed);
    let (count, name) = near.map(|(form, name)| (typos(given, form), name)).min()?;
    (count <= allowed).then_some(name)
}

/// How many letters are added, dropped, changed or swapped. Case, `-` and `_` do not count.
pub fn typos(a: &str, b: &str) -> usize {
    strsim::osa_distance(&String::from_iter(letters(a)), &String::from_iter(letters(b)))
}

/// `build_task`, `build-task` and `buildTask` are one key.
pub fn same_key(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

fn most_similar<'a>(given: &str, known: &[&'a str]) -> Option<&'a str> {
    let given = given.to_lowercase();
    let forms = known.iter().flat_map(|&name| forms(name).map(|form| (form, name)));
    let scored =
        forms.map(|(form, name)| (strsim::jaro_winkler(&given, &form.to_lowercase()), name));
    let (similarity, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity >= MIN_SIMILARITY).then_some(name)
}

fn forms(name: &str) -> [&str; 2] {
    [name, name::short(name)]
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(|&c| c != '_' && c != '-' && !c.is_whitespace()).flat_map(char::to_lowercase)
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
        assert_eq!(closest("alembic_patern", known), Some("data:alembic-patterns"));
        assert_eq!(closest("alembic", known), None);
    }
}

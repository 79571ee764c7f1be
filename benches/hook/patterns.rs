//! Settings with 100 patterns of the shape that rule files use.

use std::fmt::Write;

const PATTERNS: usize = 100;
/// Most prompts have one of these, so a pattern's first group is no filter.
const VERBS: &str = "create|add|implement|build|write|fix|make|use";

/// Each pattern waits for a word of its skill's name, so some match and more nearly do.
pub fn settings(skills: &[String]) -> String {
    let mut text = String::new();
    for name in skills.iter().step_by((skills.len() / PATTERNS).max(1)).take(PATTERNS) {
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let longest = words.iter().max_by_key(|word| word.len()).unwrap_or(&"");
        let nouns = format!("{longest}|{}|{}", words.join(" "), words.concat());
        // Writing to a string cannot fail.
        let _ = writeln!(text, "elements.\"{name}\".patterns = ['({VERBS}).*?({nouns})']");
    }
    text
}

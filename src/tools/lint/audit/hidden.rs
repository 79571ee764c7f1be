//! Characters that the model reads and a person who reviews the file does not see.

use std::sync::LazyLock;

use regex::Regex;

use super::{Source, excerpt, pattern};
use crate::tools::lint::{Code, Findings};

/// The tag characters mirror ASCII from here on, so a run of them can spell a whole instruction.
const TAGS_START: u32 = 0xE0000;

/// The first branch passes over a region's flag, the one honest use of tag characters. Joiners and
/// single variation selectors spell emoji and many scripts, so they count only in a run or inside
/// an ASCII word.
static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \x{1F3F4}[\x{E0061}-\x{E007A}]{4,6}\x{E007F}
        | ( [\x{E0000}-\x{E007F}\x{200B}\x{202A}-\x{202E}\x{2060}-\x{2064}\x{2066}-\x{2069}\x{FEFF}\x1B]+
          | [\x{200C}\x{200D}\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]{3,} )
        | [A-Za-z] ([\x{200C}\x{200D}]+) [A-Za-z]",
    )
});

pub fn check(source: &Source, findings: &mut Findings) {
    let runs = HIDDEN.captures_iter(source.text).filter_map(|it| it.get(1).or(it.get(2)));
    for run in runs {
        let codes = || run.as_str().chars().map(u32::from);
        let spelt: String = codes()
            .filter_map(|code| {
                char::from_u32(code.checked_sub(TAGS_START).filter(|it| *it < 0x80)?)
            })
            .collect();
        let message = if spelt.is_empty() {
            format!("holds the invisible character U+{:04X}", codes().next().unwrap_or_default())
        } else {
            format!("holds invisible text that reads {}", excerpt(&spelt))
        };
        let remedy = "remove it: the model reads what a reviewer cannot see";
        findings.add(Code::HiddenCharacters, source.line_at(run.start()), message, remedy);
    }
}

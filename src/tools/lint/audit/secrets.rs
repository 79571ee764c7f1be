//! Keys and tokens that are written into a file.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Source, pattern};

use crate::tools::lint::{Code, Findings};

/// A key has more different characters than this. A blank such as `xxxx` or `0000` has fewer.
const MIN_DISTINCT_CHARS: usize = 10;
/// Enough of a key to find it on its line, and too little to use.
const SHOWN_CHARS: usize = 4;
const PLACEHOLDER_WORDS: [&str; 9] =
    ["example", "xxxx", "your", "sample", "dummy", "fake", "placeholder", "change", "here"];

/// Keys that their issuers mark with a prefix, a private key with its first line of data, and a
/// long value in quotes that is assigned to a name for a secret.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x-u)
        \b(?<marked>
            (?:AKIA|ASIA)[0-9A-Z]{16} | gh[pousr]_[0-9A-Za-z]{30,} | github_pat_\w{40,} | glpat-[\w-]{20,}
          | sk-(?:ant-|proj-)[\w-]{24,} | sk-[0-9A-Za-z]{32,} | [sr]k_live_[0-9A-Za-z]{20,}
          | xox[abprs]-[0-9]{8,}-[\w-]{10,} | AIza[\w-]{35} | (?:npm|hf)_[0-9A-Za-z]{34,} )
        | -----BEGIN\ [A-Z\ ]*PRIVATE\ KEY-----(?:\s|\\n)+(?<private>[0-9A-Za-z+/]{32,})
        | (?i:api[_-]?key|secret|secret[_-](?:access[_-])?key|token|password)["']?\s*[:=]\s*
          ["'](?<assigned>[0-9A-Za-z+/_-]{24,})=*["']"#,
    )
});

pub fn check(source: &Source, findings: &mut Findings) {
    for found in SECRET.captures_iter(source.text).filter(is_real) {
        let message = format!("holds what looks like a secret: {}", start_of(key(&found)));
        let remedy = "revoke it, and read it from the environment instead";
        findings.add(
            Code::EmbeddedSecret,
            source.line_at(found.get_match().start()),
            message,
            remedy,
        );
    }
}

pub fn holds_secret(text: &str) -> bool {
    SECRET.captures_iter(text).any(|found| is_real(&found))
}

/// The text with only the start of each key.
pub fn masked(text: &str) -> String {
    SECRET.replace_all(text, |found: &Captures| start_of(key(found))).into_owned()
}

fn key<'a>(found: &Captures<'a>) -> &'a str {
    found.iter().skip(1).flatten().next().map_or("", |key| key.as_str())
}

fn start_of(key: &str) -> String {
    format!("{}…", &key[..SHOWN_CHARS])
}

fn is_real(found: &Captures) -> bool {
    let (key, lower) = (key(found), key(found).to_lowercase());
    // Without an issuer's prefix, a name such as `my-service-signing-key` would pass for a key.
    let looks_random = key.bytes().filter(u8::is_ascii_digit).count() >= 3
        && key.split(['-', '_']).any(|piece| piece.len() >= 20)
        && !key.starts_with("0x");
    key.bytes().collect::<HashSet<_>>().len() > MIN_DISTINCT_CHARS
        && !PLACEHOLDER_WORDS.iter().any(|word| lower.contains(word))
        && (looks_random || found.name("assigned").is_none())
}

//! What a skill or plugin could do to the machine, found by reading its files. Nothing is run.
//!
//! Each rule looks for a known shape, so a clean result proves nothing: the same harm can be worded
//! in endless ways. The rules are kept narrow, because a report that flags every skill is not read.

mod files;
mod grants;
mod hidden;
mod secrets;
mod shell;

use rayon::prelude::*;

use super::{Code, Finding, Findings};
use crate::base::files::Text;
use files::AuditedFile;
pub use files::AuditedFiles;
pub use secrets::holds_secret;

/// Room for a bundled script. What is larger is reported as unread.
const MAX_FILE_BYTES: u64 = 16 << 20;
/// Every binary format shows itself this early.
const DATA_HEADER_CHARS: usize = 64;
/// How compiled programs start on Linux, macOS and Windows, once they are decoded as text.
const PROGRAM_MAGIC: [&str; 4] = [
    "\x7fELF",
    "\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}\x0c",
    "\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}\x07",
    "MZ",
];

/// A file's text, for the rules to search.
struct Source<'a> {
    file: &'a AuditedFile,
    text: &'a str,
    /// The offset of each line break.
    breaks: Vec<usize>,
}

/// The findings, by path and then line, with one of each code a line at most.
pub fn audit(files: &AuditedFiles) -> Vec<Finding> {
    let mut findings: Vec<Finding> = files.all.par_iter().flat_map_iter(audit_file).collect();
    findings.sort();
    findings.dedup_by(|a, b| (&a.path, a.line, a.code) == (&b.path, b.line, b.code));
    findings
}

fn audit_file(file: &AuditedFile) -> Vec<Finding> {
    let mut findings = Findings::new(&file.path);
    match read(file) {
        Ok(text) => {
            let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
            let source = Source { file, text: &text, breaks };
            shell::check(&source, &mut findings);
            secrets::check(&source, &mut findings);
            hidden::check(&source, &mut findings);
            grants::check(&source, &mut findings);
        }
        Err(cause) => {
            let remedy = "find out what it is before you install it";
            findings.add(Code::NotAudited, 1, format!("the file was not read: {cause}"), remedy);
        }
    }
    findings.into_vec()
}

/// Pictures, fonts and other data read as empty.
fn read(file: &AuditedFile) -> Result<String, String> {
    if let Some(cause) = &file.skipped {
        return Err(cause.clone());
    }
    let text =
        Text::read(&file.path, MAX_FILE_BYTES).map_err(|problem| problem.message)?.into_string();
    // One stray byte must not hide a script, so only a file that starts as data counts as data.
    let mut start = text.chars().take(DATA_HEADER_CHARS);
    let is_data = file.kind.is_none()
        && !text.starts_with("#!")
        && start.any(|c| matches!(c, '\0' | '\u{FFFD}'))
        && text.contains('\0');
    if is_data && PROGRAM_MAGIC.iter().any(|magic| text.starts_with(magic)) {
        return Err("it is a compiled program".to_owned());
    }
    Ok(if is_data { String::new() } else { text })
}

impl Source<'_> {
    /// The number of the line that holds the byte `at`, counted from 1.
    fn line_at(&self, at: usize) -> u32 {
        self.breaks.partition_point(|&end| end < at) as u32 + 1
    }

    /// The text from the start of its line up to the byte `at`.
    fn line_before(&self, at: usize) -> &str {
        let line = self.line_at(at) as usize - 1;
        &self.text[line.checked_sub(1).map_or(0, |above| self.breaks[above] + 1)..at]
    }
}

/// The author's own text for a message, without any secret in it.
fn excerpt(text: &str) -> String {
    super::finding::quoted(&secrets::masked(text))
}

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is valid")
}

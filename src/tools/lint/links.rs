//! Files that a skill tells the model to read or run, and that are not there.

use std::collections::HashSet;
use std::path::Path;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::finding::quoted;
use super::{Code, Findings, ParsedFile};
use crate::base::markdown;
use crate::base::spelling::did_you_mean;

/// The host replaces this with the skill's folder.
const SKILL_FOLDER_VARIABLE: &str = "${CLAUDE_SKILL_DIR}/";
/// The specification's folders for what a skill brings along.
const BUNDLED_FOLDERS: [&str; 3] = ["references", "scripts", "assets"];
/// A path with one of these is a pattern or a blank to fill in.
const PLACEHOLDER_MARKS: &str = "{}<>[]()*$|…";

/// Before a path in prose, these show that the skill does not claim to have the file.
const EXAMPLE_WORDS: [&str; 16] = [
    "example",
    "like",
    "would",
    "could",
    "might",
    "create",
    "creates",
    "write",
    "writes",
    "save",
    "generate",
    "generates",
    "add",
    "move",
    "put",
    "output",
];

pub fn check(document: &ParsedFile, report: &mut Findings) {
    let (body, folder) = (document.header.body, document.target.folder());
    let mut seen = HashSet::new();
    for (offset, code, path) in references(body, folder) {
        if !seen.insert(path.clone()) || folder.join(&path).exists() {
            continue;
        }
        let lines_above = memchr::memchr_iter(b'\n', &body.as_bytes()[..offset]).count();
        let line = document.header.body_line() + lines_above as u32;
        let message = format!("{} does not exist{}", quoted(&path), guess(&folder.join(&path)));
        report.add(code, line, message, "add the file, or give its path from the skill's folder");
    }
}

/// Each path with its offset in the body, the surest kinds first.
fn references(body: &str, folder: &Path) -> Vec<(usize, Code, String)> {
    let mut found = Vec::new();
    let (mut is_link_text, mut is_under_example) = (false, false);
    for (event, range) in markdown::parser(body).into_offset_iter() {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                is_link_text = true;
                found.extend(linked(&dest_url).map(|path| (range.start, Code::BrokenLink, path)));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => is_link_text = false,
            Event::Start(Tag::Heading { .. }) => {
                is_under_example = body[range].to_lowercase().contains("example")
            }
            Event::Code(text)
                if !is_link_text
                    && !is_under_example
                    && is_bundled(&text, folder)
                    && !is_example(lead_in(body, range.clone())) =>
            {
                found.push((range.start, Code::MissingFile, text.into_string()));
            }
            _ => {}
        }
    }
    for (offset, variable) in body.match_indices(SKILL_FOLDER_VARIABLE) {
        let rest = &body[offset + variable.len()..];
        let word = rest.split(|c: char| c.is_whitespace() || "\"'`),;:#".contains(c)).next();
        let path = word.unwrap_or(rest).trim_end_matches('.');
        if is_file_path(path) {
            found.push((offset, Code::BrokenLink, path.to_owned()));
        }
    }
    found.sort_by_key(|&(offset, code, _)| (code, offset));
    found
}

/// The file that a link leads to, unless it leads to a site, an anchor or a blank such as `url`.
fn linked(destination: &str) -> Option<String> {
    let path = destination.split(['#', '?']).next()?;
    let is_elsewhere = path.starts_with(['/', '~']) || path.starts_with("www.");
    let is_local = !is_elsewhere && !path.contains([':', '@']);
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    (is_local && is_file_path(&path)).then(|| path.into_owned())
}

/// `scripts/build.sh` may be the user's project's. It is the skill's if the skill has that folder.
/// Projects seldom have a `references/`.
fn is_bundled(code: &str, folder: &Path) -> bool {
    let Some((top, _)) = code.trim_start_matches("./").split_once('/') else { return false };
    BUNDLED_FOLDERS.contains(&top)
        && !code.contains([' ', ':', '#'])
        && is_file_path(code)
        && Path::new(code).extension().is_some()
        && (top == "references" || folder.join(top).is_dir())
}

/// Whether the words around a path say that it is made up, or that it is yet to be written.
fn is_example(text: &str) -> bool {
    let prose: String = text.split('`').step_by(2).collect::<String>().to_lowercase();
    let mut words = prose.split(|c: char| !c.is_alphabetic());
    ["e.g.", "such as", "for instance"].iter().any(|phrase| prose.contains(phrase))
        || words.any(|word| EXAMPLE_WORDS.contains(&word))
}

/// The line that holds `span`, up to its end. What follows a path mostly describes the file.
fn lead_in(body: &str, span: std::ops::Range<usize>) -> &str {
    let start = body[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let rest = body[span.end..].lines().next().unwrap_or_default();
    let is_hypothetical = [" would ", " could ", " might "].iter().any(|word| rest.contains(word));
    &body[start..span.end + if is_hypothetical { rest.len() } else { 0 }]
}

fn is_file_path(path: &str) -> bool {
    let is_placeholder = path.contains(|c| PLACEHOLDER_MARKS.contains(c))
        || path.contains("...")
        || path.contains("path/to/");
    !is_placeholder && path.contains(['.', '/'])
}

fn guess(missing: &Path) -> String {
    let neighbours = missing.parent().and_then(|folder| folder.read_dir().ok());
    let mut names: Vec<String> = (neighbours.into_iter().flatten().flatten())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    let name = missing.file_name().unwrap_or_default().to_string_lossy();
    did_you_mean(&name, names.iter().map(String::as_str))
}

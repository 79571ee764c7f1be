//! A suite: a folder with a library of skills and labelled prompts, one JSON object a line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Case, Expectation};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Text, read_text};
use crate::host::without_envelopes;

const QUERIES: &str = "queries.jsonl";
/// Ten times the largest public library.
const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Debug, Clone, Deserialize)]
pub struct Skill {
    /// Its folder's name, and so its invocable name.
    pub id: String,
    /// The whole of `SKILL.md`.
    pub text: String,
}

#[derive(Deserialize)]
struct Query {
    prompt: String,
    kind: String,
    #[serde(default)]
    relevant: Vec<String>,
    #[serde(default)]
    not_relevant: Vec<String>,
    source: Option<String>,
}

pub fn is_suite(folder: &Path) -> bool {
    folder.join(QUERIES).is_file()
}

pub fn read_skills(folder: &Path) -> Result<Vec<Skill>, Diagnostic> {
    read_rows(folder, "skills", Ok)
}

/// `TABLE.jsonl.gz`, unless there is only `TABLE.jsonl`.
pub(super) fn rows_file(folder: &Path, table: &str) -> PathBuf {
    let [packed, plain] = ["jsonl.gz", "jsonl"].map(|end| folder.join(format!("{table}.{end}")));
    if !packed.is_file() && plain.is_file() { plain } else { packed }
}

pub(super) fn read_rows<Line: DeserializeOwned, T>(
    folder: &Path,
    table: &str,
    convert: impl Fn(Line) -> Result<T, String>,
) -> Result<Vec<T>, Diagnostic> {
    let path = rows_file(folder, table);
    if path.extension().is_some_and(|it| it == "jsonl") {
        return read_lines(&path, &read_text(&path, MAX_FILE_BYTES)?, convert);
    }
    let mut bytes = Vec::new();
    File::open(&path)
        .and_then(|file| {
            flate2::read::MultiGzDecoder::new(file).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)
        })
        .map_err(|error| Diagnostic::new(&path, error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Diagnostic::new(
            &path,
            format!("unpacks to over {} MiB", MAX_FILE_BYTES >> 20),
        ));
    }
    read_lines(&path, Text::decode(bytes).as_str(), convert)
}

pub fn read_cases(folder: &Path) -> Result<Vec<Case>, Diagnostic> {
    let path = folder.join(QUERIES);
    read_lines(&path, &read_text(&path, MAX_FILE_BYTES)?, |query: Query| {
        let expectation = match query.kind.trim().to_lowercase().replace('_', "-").as_str() {
            "positive" if query.relevant.is_empty() => {
                return Err("a positive prompt needs a relevant skill".to_owned());
            }
            "positive" => Expectation::Positive(query.relevant),
            "near-miss" => Expectation::NearMiss(query.not_relevant),
            "silent" => Expectation::Silent,
            other => return Err(format!("kind is {other:?}, not positive, near-miss or silent")),
        };
        let source = query.source.unwrap_or_else(|| folder.display().to_string());
        let prompt = without_envelopes(&query.prompt).to_owned();
        Ok(Case { prompt, expectation, source })
    })
}

fn line_fault(error: &serde_json::Error) -> String {
    let cause = error.to_string().replace("at line 1 column", "at column");
    if error.is_data() { cause } else { format!("not one JSON object a line: {cause}") }
}

fn read_lines<Line: DeserializeOwned, T>(
    path: &Path,
    text: &str,
    convert: impl Fn(Line) -> Result<T, String>,
) -> Result<Vec<T>, Diagnostic> {
    let read = |(number, line): (u32, &str)| {
        serde_json::from_str(line)
            .map_err(|error| line_fault(&error))
            .and_then(&convert)
            .map_err(|cause| Diagnostic::new(path, cause).at_line(number))
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(read).collect()
}

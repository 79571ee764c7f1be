//! The test prompts that skill authors already keep beside their skills.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Case, Expectation};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Search, Walker, is_tool_folder, read_text};
use crate::base::paths;
use crate::catalog::SKILL_FILE;
use crate::host::without_envelopes;

const MAX_FILE_BYTES: u64 = 16 << 20;
/// From a plugin's root down to `skills/<name>/evals/`, with one to spare.
const MAX_SEARCH_DEPTH: usize = 5;

// The spellings found in public repositories.
const LIST_KEYS: [&str; 4] = ["evals", "queries", "cases", "tests"];
const PROMPT_KEYS: [&str; 3] = ["prompt", "query", "question"];
const SKILL_KEYS: [&str; 3] = ["expected_skill", "skill_name", "skill"];

/// The JSON files under a folder that are in an `evals` folder, or have `eval` in their name.
pub fn find(folder: &Path) -> Vec<PathBuf> {
    let is_named = |path: &Path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("eval"))
    };
    let is_json = |name: &str| name.to_lowercase().ends_with(".json");
    let enters = &|folder: &Path, depth| depth < MAX_SEARCH_DEPTH && !is_tool_folder(folder);
    let files = Walker::default().files(folder, &mut Search { enters, ..Search::new(&is_json) });
    (files.into_iter().map(|file| file.path))
        .filter(|path| is_named(path) || path.parent().is_some_and(is_named))
        .collect()
}

/// Reads one file. `installed` turns a skill's name as the author wrote it into its invocable
/// name, or says why it cannot. `skill` overrides what the file or its place says.
pub fn read(
    path: &Path,
    skill: Option<&str>,
    installed: impl Fn(&str) -> Result<String, String>,
) -> Result<Vec<Case>, Diagnostic> {
    let fault = |cause: String| Diagnostic::new(path, cause);
    let file: Value = serde_json::from_str(&read_text(path, MAX_FILE_BYTES)?)
        .map_err(|error| fault(format!("not JSON: {error}")).at_line(error.line() as u32))?;
    let entries =
        field(&file, &LIST_KEYS).unwrap_or(&file).as_array().filter(|list| !list.is_empty());
    let entries = entries.ok_or_else(|| {
        fault(
            "no prompts: expected {\"evals\": [{\"prompt\"}]} or [{\"query\", \"should_trigger\"}]"
                .into(),
        )
    })?;
    let owner = text(&file, &SKILL_KEYS).map(str::to_owned).or_else(|| enclosing_skill(path));

    let case = |entry: &Value| {
        let prompt = text(entry, &PROMPT_KEYS).ok_or("it has no prompt or query")?;
        let name = skill.or(text(entry, &SKILL_KEYS)).or(owner.as_deref()).ok_or(
            "nothing says which skill it tests; pass --skill NAME, or keep the file in the skill's folder",
        )?;
        let names = vec![installed(name)?];
        let expectation = if should_trigger(entry)? {
            Expectation::Positive(names)
        } else {
            Expectation::NearMiss(names)
        };
        Ok::<_, String>(Case {
            prompt: without_envelopes(prompt).to_owned(),
            expectation,
            source: path.display().to_string(),
        })
    };
    (1..)
        .zip(entries)
        .map(|(number, entry)| {
            case(entry).map_err(|cause| fault(format!("entry {number}: {cause}")))
        })
        .collect()
}

fn should_trigger(entry: &Value) -> Result<bool, String> {
    let Some(value) = field(entry, &["should_trigger"]) else {
        return Ok(!field(entry, &["expected_skill"]).is_some_and(Value::is_null));
    };
    match value.to_string().trim_matches('"').trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(format!("should_trigger is {value}, not true or false")),
    }
}

/// The first of these keys that the object has, in any letter case and with any separator.
fn field<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    let letters = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
    let object = object.as_object()?;
    keys.iter()
        .find_map(|key| Some(object.iter().find(|(given, _)| letters(given) == letters(key))?.1))
}

fn text<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a str> {
    field(object, keys)?.as_str().map(str::trim)
}

fn enclosing_skill(file: &Path) -> Option<String> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.ancestors().skip(1).find(|folder| folder.join(SKILL_FILE).is_file())?;
    Some(paths::real(folder).ok()?.file_name()?.to_str()?.to_owned())
}

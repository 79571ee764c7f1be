//! Claude Code's transcripts, and its counts of use.
//!
//! A transcript is `projects/PROJECT/SESSION.jsonl` in the config folder, with one object a line.
//! The format is not documented and grows with each release, so every field is read on its own and
//! may be missing. Most lines of the type `user` are not typed: they are tools' results, a skill's
//! text, or the host's own notes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{survey, uses};
use crate::base::files::{MAX_JSON_BYTES, read_optional_bytes};
use crate::host::envelope::is_typed_source;
use crate::host::history::{Action, History, RecordedUse, RecordedUses, Step};
use crate::host::hook_json::{fields, text};
use crate::host::{Environment, Use};

/// Room for a prompt with pictures. The rest of a longer line is passed over unread.
const MAX_LINE_BYTES: u64 = 32 << 20;
/// How the host's notes start, where no field marks them as such.
const NOTES: [&str; 5] = [
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "[Request interrupted by user",
];

pub struct ClaudeHistory;

type Raw<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow, rename = "type")]
    kind: Raw<'a>,
    subtype: Raw<'a>,
    uuid: Raw<'a>,
    timestamp: Raw<'a>,
    cwd: Raw<'a>,
    message: Raw<'a>,
    attachment: Raw<'a>,
    prompt_source: Raw<'a>,
    is_sidechain: Raw<'a>,
    is_meta: Raw<'a>,
    is_compact_summary: Raw<'a>,
}

/// The fields of interest in a message, in a block of its content, or in an attachment.
#[derive(Default, Deserialize)]
struct Part<'a> {
    #[serde(borrow, rename = "type")]
    kind: Raw<'a>,
    content: Raw<'a>,
    text: Raw<'a>,
    name: Raw<'a>,
    input: Raw<'a>,
    prompt: Raw<'a>,
}

impl History for ClaudeHistory {
    fn folder(&self, environment: &Environment) -> PathBuf {
        environment.host_dir.join("projects")
    }

    fn transcripts(&self, environment: &Environment) -> Vec<PathBuf> {
        let entries = |folder: &Path| {
            fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path())
        };
        let files = entries(&self.folder(environment)).flat_map(|project| entries(&project));
        files
            .filter(|path| path.extension().is_some_and(|it| it == "jsonl") && path.is_file())
            .collect()
    }

    fn read(&self, transcript: &mut dyn BufRead, visit: &mut dyn FnMut(Step)) -> io::Result<()> {
        let mut bytes = Vec::new();
        while transcript.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
            if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
                transcript.skip_until(b'\n')?;
            } else if let Ok(line) = serde_json::from_slice::<Line>(&bytes) {
                line.visit_steps(visit);
            }
            bytes.clear();
        }
        Ok(())
    }

    fn recorded_uses(&self, environment: &Environment) -> RecordedUses {
        let bytes = read_optional_bytes(&survey::state_file(environment), MAX_JSON_BYTES);
        let state = bytes.ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Usage { skill_usage, plugin_usage } = state.unwrap_or_default();
        RecordedUses { skills: counts(&skill_usage), plugins: counts(&plugin_usage) }
    }
}

/// Two keys of `.claude.json`. The rest can run to megabytes, and is skipped.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usage {
    skill_usage: Value,
    plugin_usage: Value,
}

impl Line<'_> {
    fn visit_steps(&self, visit: &mut dyn FnMut(Step)) {
        let is_set = |flag: Raw| flag.is_some_and(|it| it.get() == "true");
        if [self.is_sidechain, self.is_meta, self.is_compact_summary].into_iter().any(is_set) {
            return;
        }
        let (id, folder) = (text(self.uuid), text(self.cwd));
        let at = text(self.timestamp).and_then(|time| seconds_since_1970(&time));
        let mut act = |action: Action| {
            visit(Step { id: id.as_deref(), at, working_directory: folder.as_deref(), action })
        };

        let content = || fields::<Part>(self.message).content;
        let is_typed = text(self.prompt_source).is_none_or(|source| is_typed_source(&source));
        match text(self.kind).as_deref() {
            Some("user") if is_typed => visit_typed(content(), &mut act),
            Some("assistant") => {
                for call in blocks(content()).filter(|block| is(block.kind, "tool_use")) {
                    let used =
                        text(call.name).and_then(|tool| uses::of_tool(&tool, call.input, None));
                    used.into_iter().for_each(|used| act(Action::Use(used)));
                }
            }
            Some("system") if is(self.subtype, "compact_boundary") => act(Action::Compaction),
            // What is typed while the model works joins the turn as an attachment.
            Some("attachment") => {
                let attachment: Part = fields(self.attachment);
                if is(attachment.kind, "queued_command") {
                    visit_typed(attachment.prompt, &mut act);
                }
            }
            _ => {}
        }
    }
}

/// `content` is one text, or blocks of text and pictures.
fn visit_typed(content: Raw, act: &mut dyn FnMut(Action)) {
    if blocks(content).any(|block| is(block.kind, "tool_result")) {
        return;
    }
    let texts: Vec<Cow<str>> =
        text(content).into_iter().chain(blocks(content).filter_map(|it| text(it.text))).collect();
    let typed = texts.join("\n");
    if let Some(command) = slash_command(&typed) {
        act(Action::Use(Use::Typed(command.into())));
    } else if !NOTES.iter().any(|note| typed.starts_with(note)) {
        act(Action::Prompt(&typed));
    }
}

/// The host stores `/ship now` as tags, of which one holds the name.
fn slash_command(typed: &str) -> Option<&str> {
    let (_, rest) =
        typed.starts_with("<command-").then_some(typed)?.split_once("<command-name>")?;
    Some(rest.split_once("</command-name>")?.0)
}

fn blocks(content: Raw<'_>) -> impl Iterator<Item = Part<'_>> {
    fields::<Vec<&RawValue>>(content).into_iter().map(|block| fields(Some(block)))
}

fn is(field: Raw, word: &str) -> bool {
    text(field).is_some_and(|text| text == word)
}

fn seconds_since_1970(time: &str) -> Option<u64> {
    Some(humantime::parse_rfc3339_weak(time).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

fn counts(table: &Value) -> BTreeMap<String, RecordedUse> {
    let counted = |(name, record): (&String, &Value)| {
        let count = record["usageCount"].as_u64().filter(|count| *count > 0)?;
        let latest = record["lastUsedAt"].as_u64().unwrap_or_default() / 1_000;
        Some((name.clone(), RecordedUse { count: count as usize, latest }))
    };
    table.as_object().into_iter().flatten().filter_map(counted).collect()
}

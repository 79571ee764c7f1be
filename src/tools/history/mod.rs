//! The hook's answers to the user's own past conversations, set beside what the model did.
//!
//! Each transcript is played through the decision that the hook makes, with conversation memory,
//! against what is installed in its project today. Indexes and memory go into a temporary folder, so
//! a replay leaves nothing behind, and does not know how the conversations went on.

mod conversation;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::Context;
use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::paths;
use crate::base::state::StateDir;
use crate::catalog::Kind;
use crate::host::Environment;
use crate::host::history::{History, Step};
use conversation::{Conversation, Project};

/// Large reads keep a transcript of hundreds of megabytes quick.
const BUFFER_BYTES: usize = 1 << 18;

/// Which conversations to replay.
pub struct Selection {
    /// In seconds since 1970. Earlier prompts are played for the memory's sake, but not counted.
    pub since: u64,
    /// Whether only those count that were held in the environment's project.
    pub is_for_one_project: bool,
}

#[derive(Default)]
pub struct Replay {
    pub conversations: usize,
    pub prompts: usize,
    /// Oldest first.
    pub turns: Vec<Turn>,
    /// The transcripts that could not be read to their end.
    pub diagnostics: Vec<Diagnostic>,
}

/// A prompt after which skillcue or the model picked something.
#[derive(Serialize)]
pub struct Turn {
    /// Seconds since 1970.
    pub at: Option<u64>,
    pub name: String,
    pub kind: Kind,
    pub outcome: Verdict,
    /// Its start, on one line.
    pub prompt: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// skillcue names it, and it was used in that conversation.
    Used,
    /// skillcue names it, and the conversation went without.
    Unused,
    /// The model picked it by itself, and skillcue had not named it.
    Missed,
}

pub struct Transcript {
    pub path: PathBuf,
    pub bytes: u64,
}

/// The transcripts that were written to since a time. A project's lie together, the oldest first.
pub fn transcripts(
    history: &dyn History,
    environment: &Environment,
    since: u64,
) -> Vec<Transcript> {
    let mut found = Vec::new();
    for path in history.transcripts(environment) {
        let Ok(metadata) = path.metadata() else { continue };
        let modified =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        if modified.is_none_or(|time| time.as_secs() >= since) {
            found.push((path.parent().map(Path::to_owned), modified, path, metadata.len()));
        }
    }
    found.sort();
    found.into_iter().map(|(.., path, bytes)| Transcript { path, bytes }).collect()
}

/// `watch` wraps each open transcript, so that the caller can show progress.
pub fn replay<R: Read>(
    history: &dyn History,
    environment: &Environment,
    transcripts: &[Transcript],
    selection: &Selection,
    watch: impl Fn(File) -> R,
) -> anyhow::Result<Replay> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let environment =
        Environment { state: StateDir::new(scratch.path().join("state")), ..environment.clone() };
    let mut player = Player {
        environment,
        selection,
        project: None,
        seen: HashSet::new(),
        replay: Replay::default(),
    };

    for Transcript { path, .. } in transcripts {
        let mut conversation = Conversation::new(path);
        let mut played = Ok(());
        let mut visit = |step: Step| {
            if played.is_ok() {
                played = player.play(&mut conversation, step);
            }
        };
        let read: io::Result<()> = File::open(path).and_then(|file| {
            history.read(&mut BufReader::with_capacity(BUFFER_BYTES, watch(file)), &mut visit)
        });
        played?;
        let replay = &mut player.replay;
        replay.diagnostics.extend(read.err().map(|error| Diagnostic::new(path, error)));
        replay.conversations += usize::from(conversation.prompts > 0);
        replay.prompts += conversation.prompts;
        replay.turns.extend(conversation.turns);
    }
    player.replay.turns.sort_by_key(|turn| turn.at);
    Ok(player.replay)
}

struct Player<'a> {
    environment: Environment,
    selection: &'a Selection,
    /// The latest conversation's, which is nearly always the next one's too.
    project: Option<Project>,
    /// The ids of the steps so far. A fork repeats its past, which must count once.
    seen: HashSet<String>,
    replay: Replay,
}

impl Player<'_> {
    fn play(&mut self, conversation: &mut Conversation, step: Step) -> anyhow::Result<()> {
        // The host goes by the folder that it was launched in, whatever `cd` did later.
        let folder =
            conversation.launch_folder.get_or_insert_with(|| match step.working_directory {
                Some(folder) => paths::real_or_given(Path::new(folder)),
                None => self.environment.project.clone(),
            });
        if self.selection.is_for_one_project && !folder.starts_with(&self.environment.project) {
            return Ok(());
        }
        let project = match self.project.take().filter(|open| open.folder() == folder) {
            Some(open) => open,
            None => {
                Project::index(Environment { project: folder.clone(), ..self.environment.clone() })?
            }
        };
        let is_new = step.id.is_none_or(|id| self.seen.insert(id.to_owned()));
        let counts = is_new && step.at.is_none_or(|at| at >= self.selection.since);
        conversation.play(self.project.insert(project), &step, counts)
    }
}

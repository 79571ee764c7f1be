//! One conversation, played step by step as the hook would have met it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Turn, Verdict};
use crate::base::inert;
use crate::catalog::{Access, Kind};
use crate::host::history::{Action, Step};
use crate::host::{self, Environment, Use};
use crate::index::{self, Index};
use crate::indexer::{self, Silent};
use crate::session::Memory;
use crate::session::usage::{self, Event, Tool};
use crate::suggest::Advice;

/// Enough of a prompt to recognise it, and to teach it as an example.
const MAX_PROMPT_CHARS: usize = 200;

/// Skills and agents have names of their own.
type Key = (Tool, String);

/// What is installed today in the folder of a conversation.
pub struct Project {
    environment: Environment,
    index: Index,
    /// What the model can pick. A use of anything else is no miss, since no cue could name it.
    kinds: HashMap<Key, Kind>,
}

#[derive(Default)]
pub struct Conversation {
    id: String,
    pub launch_folder: Option<PathBuf>,
    pub prompts: usize,
    pub turns: Vec<Turn>,
    /// The time and the start of the prompt that the model is working on. Absent if that does not
    /// count, and after a slash command, which tells the model what to load.
    request: Option<(Option<u64>, String)>,
    /// The turns that wait for a use, as places in `turns`.
    unanswered: HashMap<Key, usize>,
    /// All that was named or used since the last compaction.
    known: HashSet<Key>,
}

impl Project {
    pub fn index(environment: Environment) -> Result<Self, index::Error> {
        let index = indexer::refresh(&environment, &Silent)?;
        let elements = index.bare_elements()?.into_iter();
        let offered = elements.filter(|it| matches!(it.access, Access::Model | Access::ByPath));
        let kinds = offered.map(|it| ((Tool::of(it.kind), it.name), it.kind)).collect();
        Ok(Self { environment, index, kinds })
    }

    pub fn folder(&self) -> &Path {
        &self.environment.project
    }
}

impl Conversation {
    pub fn new(transcript: &Path) -> Self {
        Self { id: transcript.to_string_lossy().into_owned(), ..Self::default() }
    }

    /// A step that does not count still shapes the conversation's memory.
    pub fn play(&mut self, project: &Project, step: &Step, counts: bool) -> anyhow::Result<()> {
        match &step.action {
            Action::Prompt(prompt) if !host::is_request(prompt) => Ok(()),
            Action::Prompt(prompt) => {
                let prompt = host::without_envelopes(prompt);
                self.prompts += usize::from(counts);
                self.request = counts.then(|| (step.at, inert::line(prompt, MAX_PROMPT_CHARS)));
                self.answer(project, prompt)
            }
            Action::Use(used) => self.observe(project, used),
            Action::Compaction => {
                self.known.clear();
                self.unanswered.clear();
                Ok(Memory::forget(&project.environment, &self.id)?)
            }
        }
    }

    fn answer(
        &mut self,
        Project { environment, index, .. }: &Project,
        prompt: &str,
    ) -> anyhow::Result<()> {
        let advice = Advice::for_replay(index, environment, &self.id, prompt)?;
        for cue in advice.cues {
            let key = (Tool::of(cue.element.kind), cue.element.name);
            if let Some(at) = self.add_turn(&key, cue.element.kind, Verdict::Unused) {
                self.unanswered.insert(key.clone(), at);
            }
            self.known.insert(key);
        }
        Ok(())
    }

    fn observe(&mut self, project: &Project, used: &Use) -> anyhow::Result<()> {
        let Some((event, tool, name)) = usage::identify(used, Some(&project.index)) else {
            return Ok(());
        };
        if tool == Tool::Skill {
            Memory::note_loaded(&project.environment, &self.id, tool.as_str(), &name)?;
        }
        if event == Event::Typed {
            self.request = None;
        }
        let key = (tool, name);
        if let Some(at) = self.unanswered.remove(&key) {
            self.turns[at].outcome = Verdict::Used;
        } else if let Some(&kind) = project.kinds.get(&key).filter(|_| !self.known.contains(&key)) {
            self.add_turn(&key, kind, Verdict::Missed);
        }
        self.known.insert(key);
        Ok(())
    }

    /// Gives the turn's place, unless there is no request that counts.
    fn add_turn(&mut self, (_, name): &Key, kind: Kind, outcome: Verdict) -> Option<usize> {
        let (at, prompt) = self.request.clone()?;
        self.turns.push(Turn { at, name: name.clone(), kind, outcome, prompt });
        Some(self.turns.len() - 1)
    }
}

//! One person's machine, in a temporary folder: their project, their skills and skillcue's state.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Context;
use tempfile::TempDir;

use super::suite::{Skill, Suite};
use crate::base::files::Stamp;
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, Survey};
use crate::host::{self, Environment, Use};
use crate::index::Index;
use crate::indexer;
use crate::session::Memory;
use crate::session::usage::{self, Entry, Event, Tool};
use crate::suggest::Advice;

pub struct Machine<'a> {
    /// Of what is installed. It is closed before the folder is removed.
    index: Option<Index>,
    environment: Environment,
    /// All that the project has at any time, each with its file.
    skills: Vec<(&'a Skill, ElementFile)>,
    /// By id, a place in `skills`.
    installed: BTreeMap<&'a str, usize>,
    _folder: TempDir,
}

impl<'a> Machine<'a> {
    pub fn new(suite: &'a Suite, project: &str) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let root = folder.path();
        let environment = Environment { project: root.join("project"), ..Environment::empty(root) };
        // Marks the project's root, so that no search for its files goes further up.
        fs::create_dir_all(environment.project.join(".git"))?;
        for file in suite.files.iter().filter(|file| file.project == project) {
            write(&environment.project.join(&file.path), &file.text)?;
        }
        let mut skills = Vec::new();
        for skill in suite.skills.iter().filter(|skill| skill.is_of(project)) {
            let path = root.join("skills").join(skills.len().to_string()).join(SKILL_FILE);
            write(&path, &skill.text)?;
            skills.push((skill, element_file(skill, &path)));
        }
        Ok(Self { index: None, environment, skills, installed: BTreeMap::new(), _folder: folder })
    }

    /// Leaves installed these of the project's skills, and those that everyone has.
    pub fn install(&mut self, ids: &[String]) -> anyhow::Result<()> {
        let skills = self.skills.iter().map(|(skill, _)| *skill).enumerate();
        let wanted = skills.filter(|(_, it)| it.is_everyones || ids.contains(&it.id));
        let wanted: BTreeMap<&str, usize> = wanted.map(|(at, it)| (it.id.as_str(), at)).collect();
        if self.index.is_some() && wanted == self.installed {
            return Ok(());
        }
        let survey = Survey {
            files: wanted.values().map(|&at| self.skills[at].1.clone()).collect(),
            bundled: host::CLAUDE_BUNDLED.iter().collect(),
            ..Survey::default()
        };
        // Windows replaces no file that is mapped.
        self.index = None;
        self.index = Some(indexer::preview(&self.environment, survey)?);
        self.installed = wanted;
        Ok(())
    }

    pub fn has(&self, id: &str) -> bool {
        self.installed.contains_key(id)
    }

    /// The names that the hook gives for a prompt, with the same traces in the memory and the log.
    pub fn answer(&self, conversation: &str, prompt: &str) -> anyhow::Result<Vec<String>> {
        let (environment, prompt) = (&self.environment, host::without_envelopes(prompt));
        let Some(index) = self.index.as_ref().filter(|_| host::is_request(prompt)) else {
            return Ok(Vec::new());
        };
        let advice = Advice::for_replay(index, environment, conversation, prompt)?;

        let mut names: Vec<String> = advice.cues.into_iter().map(|it| it.element.name).collect();
        for name in &names {
            self.log(conversation, Event::Suggested, name)?;
        }
        for name in advice.toolbox_lines.into_iter().flat_map(|line| line.names) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// The model or the person has loaded a skill.
    pub fn load(&self, conversation: &str, event: Event, name: &str) -> anyhow::Result<()> {
        let Some((_, tool, name)) = usage::identify(&Use::Skill(name.into()), self.index.as_ref())
        else {
            return Ok(());
        };
        Memory::note_loaded(&self.environment, conversation, tool.as_str(), &name)?;
        self.log(conversation, event, &name)
    }

    pub fn compact(&self, conversation: &str) -> anyhow::Result<()> {
        Ok(Memory::forget(&self.environment, conversation)?)
    }

    fn log(&self, conversation: &str, event: Event, name: &str) -> anyhow::Result<()> {
        let entry = Entry::new(Some(conversation), event, Tool::Skill, name);
        Ok(usage::append(&self.environment, &[entry])?)
    }
}

fn element_file(skill: &Skill, path: &Path) -> ElementFile {
    let (kind, name) = (skill.kind.unwrap_or(Kind::Skill), skill.id.clone());
    let prefix = skill.plugin.as_ref().map(|plugin| format!("{plugin}:"));
    let naming = match (kind, prefix) {
        (Kind::Command, None) => Naming::Path(name),
        (_, prefix) => Naming::PathWithAlias { name, prefix: prefix.unwrap_or_default() },
    };
    let source = match (&skill.plugin, skill.scope.as_deref()) {
        (Some(plugin), _) => Source::Plugin(plugin.clone()),
        (None, Some("user")) => Source::User,
        (None, _) => Source::Project,
    };
    let (path, stamp) = (path.to_owned(), Stamp::of(path));
    ElementFile { path, stamp, kind, source, naming, precedence: 0, is_outside: false }
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}

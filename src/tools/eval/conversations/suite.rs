//! A suite of conversations: a folder with labelled turns, and what each project had installed.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::name;
use crate::catalog::Kind;
use crate::tools::eval::suite::{read_rows, rows_file};

const CONVERSATIONS: &str = "conversations";

pub struct Suite {
    /// Oldest first.
    pub conversations: Vec<Conversation>,
    /// Those of single projects, and then those that every project has.
    pub(super) skills: Vec<Skill>,
    pub(super) files: Vec<ProjectFile>,
}

#[derive(Deserialize)]
pub struct Conversation {
    #[serde(default)]
    pub project: String,
    language: Option<String>,
    /// The ids of the project's skills at that time.
    #[serde(default)]
    pub installed: Vec<String>,
    pub turns: Vec<Turn>,
}

#[derive(Deserialize)]
pub struct Turn {
    pub prompt: String,
    #[serde(default)]
    pub slash: bool,
    #[serde(default)]
    pub after_compaction: bool,
    /// What the model loaded by itself in answer.
    #[serde(default)]
    pub used: Vec<String>,
    #[serde(default)]
    pub relevant: Vec<String>,
    #[serde(default)]
    pub acceptable: Vec<String>,
}

#[derive(Deserialize)]
pub struct Skill {
    /// Its invocable name.
    pub id: String,
    pub text: String,
    #[serde(default)]
    pub project: String,
    pub kind: Option<Kind>,
    pub scope: Option<String>,
    pub plugin: Option<String>,
    #[serde(skip)]
    pub is_everyones: bool,
}

#[derive(Deserialize)]
pub struct ProjectFile {
    #[serde(default)]
    pub project: String,
    pub path: PathBuf,
    pub text: String,
}

pub fn is_suite(folder: &Path) -> bool {
    rows_file(folder, CONVERSATIONS).is_file()
}

impl Suite {
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let has = |table| rows_file(folder, table).is_file();
        let mut skills = Vec::new();
        if has("skills") || !has("popular") {
            skills = read_rows(folder, "skills", Skill::checked)?;
        }
        if has("popular") {
            let everyones = |skill| Skill::checked(Skill { is_everyones: true, ..skill });
            skills.extend(read_rows(folder, "popular", everyones)?);
        }
        let mut files = Vec::new();
        if has("files") {
            files = read_rows(folder, "files", ProjectFile::checked)?;
        }
        let conversations =
            read_rows(folder, CONVERSATIONS, |it: Conversation| it.checked(&skills))?;
        if conversations.iter().all(|it| it.turns.is_empty()) {
            return Err(Diagnostic::new(&rows_file(folder, CONVERSATIONS), "it has no turns"));
        }
        Ok(Self { conversations, skills, files })
    }
}

impl Conversation {
    pub fn is_english(&self) -> bool {
        self.language.as_ref().is_none_or(|language| language.eq_ignore_ascii_case("en"))
    }

    fn checked(self, skills: &[Skill]) -> Result<Self, String> {
        let is_known =
            |id: &&String| skills.iter().any(|it| it.id == **id && it.is_of(&self.project));
        match self.installed.iter().find(|id| !is_known(id)) {
            Some(id) => {
                Err(format!("{id:?} is installed, but the project has no skill of that id"))
            }
            None => Ok(self),
        }
    }
}

impl Turn {
    pub fn slash_command(&self) -> Option<&str> {
        self.prompt.split_whitespace().next()?.strip_prefix('/').filter(|_| self.slash)
    }
}

impl Skill {
    pub fn is_of(&self, project: &str) -> bool {
        self.is_everyones || self.project == project
    }

    fn checked(self) -> Result<Self, String> {
        if !name::is_safe(&self.id) {
            return Err(format!("the id {:?} cannot be a skill's name", self.id));
        }
        match self.kind {
            None | Some(Kind::Skill | Kind::Command) => Ok(self),
            Some(other) => Err(format!("kind is {other}, not skill or command")),
        }
    }
}

impl ProjectFile {
    /// The file is written out, and must land in the scratch project.
    fn checked(self) -> Result<Self, String> {
        let is_inside = self.path.components().all(|it| matches!(it, Component::Normal(_)));
        if !is_inside || self.path.file_name().is_none() {
            return Err(format!("the path {:?} does not lie inside the project", self.path));
        }
        Ok(self)
    }
}

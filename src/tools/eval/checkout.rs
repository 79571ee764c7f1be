//! An author's skills as they lie in a repository, indexed as if they were installed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Search, Stamp, Walker};
use crate::base::paths;
use crate::base::state::StateDir;
use crate::catalog::{ElementFile, Kind, Naming, SKILL_FILE, Source, Survey};
use crate::host::{self, Environment};
use crate::index::{Error, Index};
use crate::indexer;
use crate::settings::{self, library};

/// The real path of each `SKILL.md` under `path`. Inside a skill, it is that skill's and those of
/// the skills beside it, which are its nearest rivals.
pub fn skills(path: &Path) -> Vec<PathBuf> {
    let path = paths::real_or_given(path);
    let is_skill = |name: &str| name == SKILL_FILE;
    let mut search = Search::new(&is_skill);
    let mut root = path.as_path();
    match path.ancestors().find(|folder| folder.join(SKILL_FILE).is_file()) {
        Some(skill) if skill.parent().is_some_and(|it| it.ends_with("skills")) => {
            root = skill.parent().unwrap_or(skill);
            search.enters = &|_, depth| depth == 1;
        }
        Some(skill) => root = skill,
        None if path.is_file() => return Vec::new(),
        None => {}
    }
    Walker::default()
        .files(root, &mut search)
        .iter()
        .map(|it| paths::real_or_given(&it.path))
        .collect()
}

/// Indexes `skills` in the empty folder `scratch`, beside what is installed in `environment`.
/// Without an environment their only rivals are the host's own skills, and no settings apply.
pub fn index(
    skills: &BTreeSet<PathBuf>,
    environment: Option<Environment>,
    scratch: &Path,
) -> Result<Index, Error> {
    let (environment, mut survey) = match environment {
        Some(environment) => {
            let mut survey = environment.survey();
            library::add_to(&mut survey, &environment, &settings::load(&environment).settings);
            (Environment { state: StateDir::new(scratch.to_owned()), ..environment }, survey)
        }
        None => (
            Environment::empty(scratch),
            Survey { bundled: host::CLAUDE_BUNDLED.iter().collect(), ..Survey::default() },
        ),
    };
    let loaded = survey.files.iter().filter(|file| !matches!(file.source, Source::Library(_)));
    let installed: BTreeSet<PathBuf> =
        loaded.map(|file| paths::real_or_given(&file.path)).collect();
    let added: Vec<&PathBuf> = skills.difference(&installed).collect();
    // An installed release of the skill under test would be its own worst rival.
    let names: BTreeSet<&str> = added.iter().filter_map(|path| folder_name(path)).collect();
    survey.files.retain(|file| {
        file.kind != Kind::Skill || folder_name(&file.path).is_none_or(|it| !names.contains(it))
    });
    survey.files.extend(added.iter().filter_map(|path| as_installed(path)));
    indexer::preview(&environment, survey)
}

fn as_installed(path: &Path) -> Option<ElementFile> {
    let naming =
        Naming::PathWithAlias { name: folder_name(path)?.to_owned(), prefix: String::new() };
    Some(ElementFile {
        is_outside: false,
        path: path.to_owned(),
        stamp: Stamp::of(path),
        kind: Kind::Skill,
        source: Source::User,
        naming,
        precedence: 0,
    })
}

fn folder_name(skill_file: &Path) -> Option<&str> {
    skill_file.parent()?.file_name()?.to_str()
}

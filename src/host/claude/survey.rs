//! Finding what Claude Code loads for a project.

use crate::catalog::{ElementFile, Kind, Naming, Source, Survey};
use crate::environment::Environment;
use crate::files::Stamp;

pub fn survey(environment: &Environment) -> Survey {
    let mut survey = Survey::default();
    let folder = environment.claude_dir.join("skills");
    survey.watched.push((folder.clone(), Stamp::of(&folder)));
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path().join("SKILL.md");
        let name = entry.file_name().to_string_lossy().into_owned();
        survey.files.push(ElementFile {
            stamp: Stamp::of(&path),
            path,
            kind: Kind::Skill,
            source: Source::User,
            naming: Naming::PathWithAlias { name, prefix: String::new() },
            precedence: 0,
        });
    }
    survey.files.sort_by(|a, b| a.path.cmp(&b.path));
    survey
}

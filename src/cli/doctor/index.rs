//! The state directory, the index, and what was left out of it.

use std::io::Write;

use super::Diagnosis;
use crate::base::state;
use crate::cli::terminal::{IndexingBar, ago, counted};
use crate::cli::toolbox::checked;
use crate::host::Environment;
use crate::index::{self, Index};
use crate::toolbox::Severity;
use crate::{indexer, settings};

/// More would bury the other findings. `reindex` lists them all.
const MAX_FILES_SHOWN: usize = 20;

pub fn state_directory(environment: &Environment) -> Vec<Diagnosis> {
    let folder = environment.state.path();
    let written = state::create_folder(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .and_then(|mut file| file.write_all(b"probe"));
    vec![match written {
        Ok(()) => Diagnosis::ok(format!("{} is writable", folder.display())),
        Err(error) => Diagnosis::problem(
            format!("cannot write in {}: {error}", folder.display()),
            "free some space, mend its permissions, or set SKILLCUE_HOME to another folder",
        ),
    }]
}

/// A missing or outdated index is built, as by any command. Damage is reported first.
pub fn soundness(environment: &Environment) -> Vec<Diagnosis> {
    let reindex = format!("run {}", environment.host.command("reindex"));
    let before = match Index::open(environment).and_then(|it| it.verify().map(|()| it)) {
        Ok(index) if index.is_current() => "",
        Ok(_) => " because files had changed",
        Err(error) if error.is_unbuilt() => " because there was none",
        Err(error) => {
            let rebuild =
                |it: &Environment| Ok(indexer::rebuild(it, &IndexingBar::default()).map(drop)?);
            return vec![Diagnosis::problem(error, reindex).fixed_by(rebuild)];
        }
    };
    let index = indexer::refresh(environment, &IndexingBar::default());
    vec![match index.and_then(|index| index.bare_elements()) {
        Ok(elements) => Diagnosis::ok(format!(
            "{}, checksums right, built {}{before}",
            counted(elements.len(), "item"),
            ago(index::index_age(environment).unwrap_or_default()),
        )),
        Err(error) => {
            Diagnosis::problem(error, format!("mend the state directory, then {reindex}"))
        }
    }]
}

pub fn skipped_files(environment: &Environment) -> Vec<Diagnosis> {
    let Ok(mut diagnostics) = Index::open(environment).and_then(|index| index.diagnostics()) else {
        return Vec::new();
    };
    // Those have a check of their own.
    let faults = settings::load(environment).faults;
    diagnostics.retain(|it| !faults.contains(it));
    let shown = diagnostics.iter().take(MAX_FILES_SHOWN);
    let mut findings: Vec<_> =
        shown.map(|it| Diagnosis::warning(it, "mend or remove the file")).collect();
    match diagnostics.len() - findings.len() {
        _ if findings.is_empty() => findings.push(Diagnosis::ok("none skipped")),
        0 => {}
        more => {
            let remedy = format!("{} lists all", environment.host.command("reindex"));
            findings.push(Diagnosis::warning(format!("{more} more"), remedy));
        }
    }
    findings
}

pub fn toolbox(environment: &Environment) -> Vec<Diagnosis> {
    let remedy = format!("mend the file; {} tests it", environment.host.command("toolbox check"));
    // The index has a check of its own.
    let Ok(resolution) = checked(environment, &[]) else { return Vec::new() };
    let warnings = resolution.warnings.into_iter();
    let finding = |warning: crate::toolbox::Warning| match warning.severity {
        Severity::Note => None,
        Severity::Flaw | Severity::Problem => Some(Diagnosis::warning(warning.text, &remedy)),
        Severity::Invalid => Some(Diagnosis::problem(warning.text, &remedy)),
    };
    warnings.filter_map(finding).collect()
}

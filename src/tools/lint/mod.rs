//! What is wrong with skills, commands and agents, for their authors. `docs/lint.md` has the rules.
//!
//! Each file is checked by itself, and then against the others. No index is read or written.

mod audit;
mod body;
mod code;
mod fields;
mod finding;
mod links;
mod names;
mod ranking;
mod syntax;
mod target;

use std::collections::HashSet;

use rayon::prelude::*;

use crate::base::files::Text;
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{Kind, MAX_FILE_BYTES, Survey};
pub use audit::{AuditedFiles, audit, holds_secret};
pub use code::{Code, Severity};
pub use finding::Finding;
use finding::Findings;
pub use target::{Target, Targets};

/// A file that could be read.
struct ParsedFile<'a> {
    target: &'a Target,
    header: Frontmatter<'a>,
}

/// The findings, by path and then line. `installed` is what else a reference may name.
pub fn lint(targets: &[Target], installed: &Survey) -> Result<Vec<Finding>, skillcue_index::Error> {
    let mut reports: Vec<Findings> =
        targets.iter().map(|target| Findings::new(&target.path)).collect();
    let texts: Vec<Option<String>> =
        targets.par_iter().zip(&mut reports).map(|(target, report)| read(target, report)).collect();
    let documents: Vec<ParsedFile> = (targets, &texts, &mut reports)
        .into_par_iter()
        .filter_map(|(target, text, report)| {
            let document = ParsedFile { target, header: Frontmatter::parse(text.as_ref()?) };
            check_alone(&document, report);
            Some(document)
        })
        .collect();

    let mut findings: Vec<Finding> = reports.into_iter().flat_map(|it| it.into_vec()).collect();
    findings.extend(names::check(&documents, installed));
    findings.extend(ranking::check(&documents)?);
    findings.sort();
    Ok(for_their_reader(findings, targets))
}

/// Of an installed plugin, the user needs to hear only what the host loses and what competes with
/// other skills. They cannot mend it, so it never fails their check.
fn for_their_reader(mut findings: Vec<Finding>, targets: &[Target]) -> Vec<Finding> {
    let third_party: HashSet<_> =
        targets.iter().filter(|it| it.is_third_party).map(|it| &it.path).collect();
    findings.retain_mut(|finding| {
        if !third_party.contains(&finding.path) {
            return true;
        }
        let is_error =
            std::mem::replace(&mut finding.severity, Severity::Warning) == Severity::Error;
        if is_error {
            finding.remedy.insert_str(0, "for the plugin's author: ");
        }
        is_error || matches!(finding.code, Code::Shadowed | Code::SameTask)
    });
    findings
}

fn read(target: &Target, report: &mut Findings) -> Option<String> {
    let text = Text::read_optional(&target.path, MAX_FILE_BYTES)
        .map_err(|diagnostic| diagnostic.message)
        .and_then(|text| text.ok_or_else(|| "it, or its link's target, does not exist".to_owned()));
    match text {
        Ok(text) => {
            syntax::check_encoding(&text, report);
            Some(text.into_string())
        }
        Err(cause) => {
            let remedy = format!("make it a readable file of at most {MAX_FILE_BYTES} bytes");
            report.add(Code::UnreadableFile, 1, format!("the file is skipped: {cause}"), remedy);
            None
        }
    }
}

fn check_alone(document: &ParsedFile, report: &mut Findings) {
    if let Some((message, remedy)) = document.target.misplacement() {
        report.add(Code::NotLoaded, 1, message, remedy);
    }
    syntax::check(document, report);
    if document.has_sound_header() {
        fields::check(document, report);
    }
    body::check(document, report);
    if document.target.kind == Kind::Skill {
        links::check(document, report);
    }
}

impl ParsedFile<'_> {
    /// The fields of any other header are guesses, and findings about them would bury the cause.
    fn has_sound_header(&self) -> bool {
        self.header.is_present() && self.header.fault.is_none()
    }

    /// Where to point for a key, present or not.
    fn line_of(&self, key: &str) -> u32 {
        self.header.line_of(key).unwrap_or(1)
    }
}

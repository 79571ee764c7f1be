//! From what each file says to what the project sees. Pure.

use super::{Access, Element, Facts, Survey};
use crate::diagnostic::Diagnostic;

#[derive(Debug)]
pub struct Resolved {
    /// One for each of the survey's files: absent if it is skipped or shadowed.
    pub elements: Vec<Option<Element>>,
    /// The survey's, each file's, and those about clashes.
    pub diagnostics: Vec<Diagnostic>,
}

/// `facts` has one entry for each of the survey's files, in their order.
pub fn resolve(survey: &Survey, facts: &[Facts]) -> Resolved {
    let elements = survey.files.iter().zip(facts).map(|(file, facts)| {
        Some(Element {
            name: facts.name.clone()?,
            kind: file.kind,
            source: file.source.clone(),
            path: file.path.clone(),
            description: facts.description.clone(),
            access: Access::Model,
        })
    });
    Resolved { elements: elements.collect(), diagnostics: survey.diagnostics.clone() }
}

//! Names that two files claim, and names that no file has.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::finding::quoted;
use super::{Code, Finding, ParsedFile, Target, Targets};
use crate::base::files::read_text;
use crate::base::name;
use crate::base::spelling::did_you_mean;
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{Kind, MAX_FILE_BYTES, Survey};
use crate::host::{CLAUDE_AGENTS, CLAUDE_BUNDLED};

/// A field that names another element.
struct Reference<'a> {
    document: &'a ParsedFile<'a>,
    key: &'static str,
    kind: Kind,
    name: String,
}

pub fn check(documents: &[ParsedFile], installed: &Survey) -> Vec<Finding> {
    let mut findings = duplicates(documents);
    let references: Vec<Reference> = documents.iter().flat_map(references).collect();
    if !references.is_empty() {
        let known = KnownNames::around(documents, &references, installed);
        findings.extend(references.iter().filter_map(|reference| known.check(reference)));
    }
    findings
}

/// Only within one plugin or `.claude` folder: across them, one overrides the other on purpose.
fn duplicates(documents: &[ParsedFile]) -> Vec<Finding> {
    let mut holders: HashMap<(&Path, Kind, String), &ParsedFile> = HashMap::new();
    let mut findings = Vec::new();
    for document in documents.iter().filter(|document| document.target.kind != Kind::Command) {
        let (target, Some(name)) = (document.target, document.header.text("name")) else {
            continue;
        };
        let message = format!("the name {} is also that of", quoted(&name));
        let holder = *holders.entry((target.bundle(), target.kind, name)).or_insert(document);
        if !std::ptr::eq(holder, document) {
            let message = format!("{message} {}", holder.target.path.display());
            let (line, remedy) = (document.line_of("name"), "rename one of them");
            findings.push(Finding::new(&target.path, line, Code::DuplicateName, message, remedy));
        }
    }
    findings
}

fn references<'a>(document: &'a ParsedFile<'a>) -> impl Iterator<Item = Reference<'a>> {
    let keys: &[_] = match document.target.kind {
        _ if !document.has_sound_header() => &[],
        Kind::Agent => &[("skills", Kind::Skill)],
        _ => &[("agent", Kind::Agent), ("depends-on", Kind::Skill)],
    };
    keys.iter().flat_map(move |&(key, kind)| {
        let names = document.header.list(key).unwrap_or_default();
        names.into_iter().map(move |name| Reference { document, key, kind, name })
    })
}

/// Names without their plugin's prefix, which depends on how the plugin is installed.
#[derive(Default)]
struct KnownNames {
    skills: BTreeSet<String>,
    agents: BTreeSet<String>,
}

impl KnownNames {
    /// What is being checked, what lies beside it, and what is installed.
    fn around(documents: &[ParsedFile], references: &[Reference], installed: &Survey) -> Self {
        let mut known = Self::default();
        known.agents.extend(CLAUDE_AGENTS.map(String::from));
        known.skills.extend(CLAUDE_BUNDLED.iter().map(|skill| skill.name.to_owned()));
        documents.iter().for_each(|document| known.add(document.target, &document.header));

        let bundles: BTreeSet<&Path> =
            references.iter().map(|reference| reference.document.target.bundle()).collect();
        let mut others = Targets::default();
        others.add_installed(installed, |_| true);
        for bundle in bundles {
            for folder in ["skills", "commands", "agents"] {
                // Few bundles have all three.
                others.add_path(&bundle.join(folder)).ok();
            }
        }
        for target in &others.all {
            if let Ok(text) = read_text(&target.path, MAX_FILE_BYTES) {
                known.add(target, &Frontmatter::parse(&text));
            }
        }
        known
    }

    fn add(&mut self, target: &Target, header: &Frontmatter) {
        let (declared, stem) = (header.text("name"), target.stem().map(String::from));
        match target.kind {
            Kind::Agent => self.agents.extend(declared.or(stem)),
            Kind::Command => self.skills.extend(stem),
            _ => self
                .skills
                .extend(target.folder_name().map(String::from).into_iter().chain(declared)),
        }
    }

    fn check(&self, Reference { document, key, kind, name }: &Reference) -> Option<Finding> {
        let bare = name::short(name);
        let (code, names, exists) = match kind {
            Kind::Agent => {
                let exists =
                    self.agents.iter().any(|agent| name::agent_key(agent) == name::agent_key(bare));
                (Code::UnknownAgent, &self.agents, exists)
            }
            _ => (Code::UnknownSkill, &self.skills, self.skills.contains(bare)),
        };
        (!exists).then(|| {
            let guess = did_you_mean(bare, names.iter().map(String::as_str));
            let message = format!("there is no {kind} {} here or installed{guess}", quoted(name));
            let remedy = format!("correct the name, or add the {kind}");
            Finding::new(&document.target.path, document.line_of(key), code, message, remedy)
        })
    }
}

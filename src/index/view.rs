//! The view file: all that was decided at reindex for one project and host.
//!
//! What every prompt or tool call reads lies together at the start. A prompt also reads one element
//! for each winner.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ranker::Eligibility;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skillcue_index::{
    Container, ContainerWriter, FarReader, Records, Tag, decode, encode, seal, unseal,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::aliases::Aliases;
use super::freshness::{FileStamps, Freshness};
use super::gates::Gate;
use super::listable::Listables;
use super::loaded::{LoadKey, LoadKeys, LoadedSet};
use super::mapped::Mapped;
use super::plugin_settings::PluginSettings;
use super::tool_rules::{ToolFilter, ToolRules};
use super::tuning::{Trigger, Tuning};
use super::{Error, Listable};
use crate::base::diagnostic::Diagnostic;
use crate::catalog::{Access, Element, Kind};
use crate::host::Environment;
use crate::tech::vendor::Vendor;
use crate::toolbox::ToolboxLines;
use crate::toolbox::without_mentions;

/// Raise this when a stored type, or the way that a file is read into one, changes.
const REVISION: u64 = 18;

const KIND: Tag = *b"view";
const HEAD: Tag = *b"head";
const TOOLBOX_LINES: Tag = *b"cues";
const TUNING: Tag = *b"tune";
const TRIGGERS: Tag = *b"trig";
const STANDING: Tag = *b"stnd";
const LOADED_DIGEST: Tag = *b"rdig";
const LOADED: Tag = *b"rost";
const LOAD_KEYS: Tag = *b"tick";
const PLUGIN_SETTINGS: Tag = *b"swch";
const MENTIONED: Tag = *b"cued";
const ELEMENTS: Tag = *b"elem";
const VENDORS: Tag = *b"vend";
const TOOL_FILTER: Tag = *b"tflt";
const TOOL_RULES: Tag = *b"tool";
const GATES: Tag = *b"gate";
const ALIASES: Tag = *b"hand";
const LISTABLES: Tag = *b"list";
const BRIEFING: Tag = *b"brif";
const DIAGNOSTICS: Tag = *b"diag";
const FRESHNESS: Tag = *b"frsh";
const FILE_STAMPS: Tag = *b"fstm";
const PROJECT: Tag = *b"proj";

/// Tells this executable's index files from those of any other version.
pub fn edition() -> u64 {
    xxh3_64_with_seed(env!("CARGO_PKG_VERSION").as_bytes(), ranker::FINGERPRINT) ^ REVISION
}

/// The edition as the extension of an index file, so that two versions keep their own side by side.
pub fn extension() -> String {
    format!("{:08x}", edition() as u32)
}

/// The view of a project under a host, for this version.
pub fn path(environment: &Environment) -> PathBuf {
    environment.state.views().join(format!("{}.{}", environment.key(), extension()))
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub edition: u64,
    pub segments: Vec<SegmentHead>,
    pub stack: Vec<String>,
    /// From [`ranker::project::nouns`].
    pub project_nouns: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct SegmentHead {
    pub corpus: String,
    /// Where its documents lie among the view's eligibilities and elements.
    pub documents: std::ops::Range<usize>,
}

/// What is said about the toolbox when a conversation starts.
#[derive(Default, Serialize, Deserialize)]
pub struct Briefing {
    pub for_model: Option<String>,
    /// Present when the configuration needs mending.
    pub for_user: Option<String>,
}

impl Briefing {
    /// Drops each line that names an element of this kind.
    pub fn leave_out(&mut self, kind: Kind) {
        self.for_model = self.for_model.as_deref().map(|text| without_mentions(text, kind));
    }
}

/// An element that one of the toolbox's lines names.
#[derive(Serialize, Deserialize)]
pub struct Mentioned {
    pub at: usize,
    pub is_muted: bool,
}

/// What goes into a view.
pub struct Contents<'a> {
    pub project: &'a Path,
    pub head: Head,
    pub toolbox_lines: ToolboxLines,
    pub tool_rules: ToolRules,
    pub tuning: Tuning,
    pub triggers: Vec<Trigger>,
    /// For each document, whether the settings keep it from being suggested.
    pub silenced: Vec<bool>,
    /// For each document, whether it is muted by name.
    pub muted: Vec<bool>,
    /// For each document, whether it competes as one of the host's own skills.
    pub bundled: Vec<bool>,
    /// One for each document, without the description, which its corpus has.
    pub elements: Vec<Option<Element>>,
    /// For each document, its vendor, if the project shows no sign of that.
    pub vendors: Vec<Option<Vendor>>,
    pub load_keys: LoadKeys,
    pub plugin_settings: PluginSettings,
    pub gates: Vec<Gate>,
    pub aliases: Aliases,
    pub listables: Vec<Listable>,
    pub briefing: Briefing,
    pub diagnostics: Vec<Diagnostic>,
    pub freshness: Freshness,
    pub file_stamps: FileStamps,
}

impl Contents<'_> {
    pub fn lay_out(&self) -> ContainerWriter<'static> {
        let eligibilities = self.elements.iter().enumerate().map(|(at, element)| {
            let own = eligibility(element.as_ref().filter(|_| !self.silenced[at]));
            (if self.bundled[at] { Eligibility::Bundled } else { own }) as u8
        });
        let mut file = ContainerWriter::new(KIND);
        file.add(HEAD, encode(&self.head))
            .add(LOADED_DIGEST, encode(&self.load_keys.loaded.digest()))
            .add(TOOLBOX_LINES, encode(&self.toolbox_lines))
            .add(TUNING, encode(&self.tuning))
            .add(MENTIONED, encode(&self.mentioned()))
            .add(TOOL_FILTER, encode(&self.tool_rules.filter()))
            .add(GATES, encode(&self.gates))
            .add(STANDING, seal(eligibilities.collect()))
            .add(PLUGIN_SETTINGS, encode(&self.plugin_settings))
            .add_records(VENDORS, self.vendors.iter().map(encode))
            .add_records(ELEMENTS, self.elements.iter().map(encode))
            .add(LOADED, seal(self.load_keys.loaded.as_bytes().to_vec()))
            .add(LOAD_KEYS, seal(self.load_keys.keys.as_flattened().to_vec()))
            .add_records(TRIGGERS, self.triggers.iter().map(encode))
            .add(TOOL_RULES, encode(&self.tool_rules))
            .add(ALIASES, encode(&self.aliases))
            .add(LISTABLES, seal(Listables::write(&self.listables)))
            .add(BRIEFING, encode(&self.briefing))
            .add(DIAGNOSTICS, encode(&self.diagnostics))
            .add(FRESHNESS, encode(&self.freshness))
            .add(FILE_STAMPS, encode(&self.file_stamps))
            .add(PROJECT, encode(self.project.as_os_str()));
        file
    }

    fn mentioned(&self) -> Vec<Mentioned> {
        let names: BTreeSet<&String> =
            self.toolbox_lines.all().flat_map(|line| &line.names).collect();
        let is_mentioned = |element: &Element| names.contains(&element.name);
        let places = self.elements.iter().enumerate();
        let mentioned = places.filter(|(_, it)| it.as_ref().is_some_and(is_mentioned));
        mentioned.map(|(at, _)| Mentioned { at, is_muted: self.muted[at] }).collect()
    }
}

fn eligibility(element: Option<&Element>) -> Eligibility {
    match element.map(|element| (element.kind, &element.access)) {
        Some((Kind::Skill | Kind::Command, Access::Model)) => Eligibility::Skill,
        Some((Kind::Skill | Kind::Command, Access::UserOnly(_))) => Eligibility::UserOnly,
        Some((Kind::Agent, Access::Model)) => Eligibility::Agent,
        Some((_, Access::ByPath)) => Eligibility::Library,
        _ => Eligibility::Out,
    }
}

/// Reads a view's sections, each when it is asked for and against its own checksum.
pub struct View<'a>(Container<'a>);

impl<'a> View<'a> {
    pub fn open(file: &'a Mapped, far: Option<&'a dyn FarReader>) -> Result<Self, Error> {
        Ok(Self(Container::open_with(file.bytes(), KIND, far)?))
    }

    pub fn verify(&self) -> Result<(), Error> {
        Ok(self.0.verify()?)
    }

    pub fn head(&self) -> Result<Head, Error> {
        self.value(HEAD)
    }

    pub fn toolbox_lines(&self) -> Result<ToolboxLines, Error> {
        self.value(TOOLBOX_LINES)
    }

    pub fn tool_filter(&self) -> Result<ToolFilter, Error> {
        self.value(TOOL_FILTER)
    }

    pub fn tool_rules(&self) -> Result<ToolRules, Error> {
        self.value(TOOL_RULES)
    }

    pub fn tuning(&self) -> Result<Tuning, Error> {
        self.value(TUNING)
    }

    pub fn trigger(&self, number: usize) -> Result<Trigger, Error> {
        Ok(Records::new(self.0.section(TRIGGERS)?).get(number)?)
    }

    pub fn mentioned(&self) -> Result<Vec<Mentioned>, Error> {
        self.value(MENTIONED)
    }

    pub fn eligibilities(&self) -> Result<&'a [u8], Error> {
        Ok(unseal(self.0.section(STANDING)?.bytes())?)
    }

    pub fn element(&self, at: usize) -> Result<Option<Element>, Error> {
        Ok(Records::new(self.0.section(ELEMENTS)?).get(at)?)
    }

    pub fn vendor(&self, at: usize) -> Result<Option<Vendor>, skillcue_index::Error> {
        Records::new(self.0.section(VENDORS)?).get(at)
    }

    pub fn loaded_digest(&self) -> Result<u64, Error> {
        self.value(LOADED_DIGEST)
    }

    pub fn loaded(&self) -> Result<LoadedSet, Error> {
        Ok(LoadedSet::from_bytes(unseal(self.0.section(LOADED)?.bytes())?))
    }

    pub fn keys(&self) -> Result<&'a [LoadKey], Error> {
        Ok(unseal(self.0.section(LOAD_KEYS)?.bytes())?.as_chunks().0)
    }

    pub fn plugin_settings(&self) -> Result<PluginSettings, Error> {
        Ok(decode(self.0.section(PLUGIN_SETTINGS)?.fetch(&mut Vec::new()))?)
    }

    pub fn gates(&self) -> Result<Vec<Gate>, Error> {
        self.value(GATES)
    }

    pub fn aliases(&self) -> Result<Aliases, Error> {
        self.value(ALIASES)
    }

    pub fn listables(&self) -> Result<Listables<'a>, Error> {
        let listables = Listables::read(unseal(self.0.section(LISTABLES)?.bytes())?);
        Ok(listables.ok_or(skillcue_index::Error::Damaged("the listables are cut short"))?)
    }

    pub fn briefing(&self) -> Result<Briefing, Error> {
        self.value(BRIEFING)
    }

    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>, Error> {
        self.value(DIAGNOSTICS)
    }

    pub fn file_stamps(&self) -> Result<FileStamps, Error> {
        self.value(FILE_STAMPS)
    }

    pub fn freshness(&self) -> Result<Freshness, Error> {
        self.value(FRESHNESS)
    }

    fn value<T: DeserializeOwned>(&self, tag: Tag) -> Result<T, Error> {
        Ok(decode(self.0.section(tag)?.bytes())?)
    }
}

pub fn project_of(path: &Path) -> Result<PathBuf, Error> {
    View::open(&Mapped::open(path)?, None)?.value::<OsString>(PROJECT).map(PathBuf::from)
}

/// The names of the corpora that the view at `path` uses. An unreadable view uses none.
pub fn corpora_of(path: &Path) -> Vec<String> {
    let head = Mapped::open(path).and_then(|file| View::open(&file, None)?.head());
    head.into_iter().flat_map(|head| head.segments).map(|segment| segment.corpus).collect()
}

//! A reindex: survey the host, provide the corpora, resolve names and the toolbox, write the view.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ranker::tasks::Purpose;
use skillcue_index::{Corpus, DocId};
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::{Builder, Input};
use super::listables::{self, Documents};
use super::lock::BuildLock;
use super::prune::prune;
use super::tuning;
use crate::base::files::{self, Stamp};
use crate::base::process;
use crate::catalog::{self, Element, ElementFile, Facts, Kind, Plugin, Source, Survey};
use crate::host::Environment;
use crate::index::aliases::Aliases;
use crate::index::freshness::Freshness;
use crate::index::loaded::LoadKeys;
use crate::index::mapped::Mapped;
use crate::index::plugin_settings::PluginSettings;
use crate::index::tool_rules::ToolRules;
use crate::index::view::{self, Briefing, Contents, Head, SegmentHead};
use crate::index::{Error, Index};
use crate::settings::{self, library};
use crate::toolbox;

/// Told how a build goes, from any thread.
pub trait Progress: Sync {
    /// Another builder is taking a while, and this one waits for it.
    fn wait(&self) {}
    fn start(&self, _documents: usize) {}
    fn advance(&self, _documents: usize) {}
}

pub struct Silent;

impl Progress for Silent {}

/// Builds the project's index whether or not it looks current, checking all that it reuses.
pub fn rebuild(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    let lock = BuildLock::wait(environment, progress)?;
    build(environment, progress, &lock).inspect(|_| prune(environment, &lock))
}

/// Builds the project's index, unless the builder that went before has just done so.
pub fn update(environment: &Environment, progress: &dyn Progress) -> Result<Index, Error> {
    let lock = BuildLock::wait(environment, progress)?;
    match current(environment) {
        Some(index) => Ok(index),
        None => build(environment, progress, &lock).inspect(|_| prune(environment, &lock)),
    }
}

/// An index that is behind its files is closed here, since Windows replaces no file that is mapped.
pub(super) fn current(environment: &Environment) -> Option<Index> {
    Index::open(environment).ok().filter(Index::is_current)
}

pub(super) fn build(
    environment: &Environment,
    progress: &dyn Progress,
    lock: &BuildLock,
) -> Result<Index, Error> {
    process::start_thread_pool();
    // The survey keeps only this thread busy.
    rayon::spawn(toolbox::prepare);
    let settings = settings::load(environment);
    let mut survey = environment.survey();
    survey.confine_to(&environment.boundary());
    library::add_to(&mut survey, environment, &settings.settings);
    build_from(environment, settings, survey, progress, lock)
}

/// An index of a survey that the caller has made or changed. It would pass for the project's own,
/// so the environment must have a scratch state directory.
pub fn preview(environment: &Environment, survey: Survey) -> Result<Index, Error> {
    build_from(
        environment,
        settings::load(environment),
        survey,
        &Silent,
        &BuildLock::wait(environment, &Silent)?,
    )
}

fn build_from(
    environment: &Environment,
    settings: settings::Loaded,
    survey: Survey,
    progress: &dyn Progress,
    lock: &BuildLock,
) -> Result<Index, Error> {
    process::start_thread_pool();
    let view_path = view::path(environment);
    progress.start(survey.files.len() + survey.declared.len() + survey.bundled.len());

    let previous = view::corpora_of(&view_path);
    let builder = Builder { environment, lock, previous: &previous, progress };
    let Segmented { segments, order, facts } = split_into_segments(&survey, &builder)?;

    let resolved = catalog::resolve(&survey, &facts);
    let mut elements = resolved.elements;
    elements.extend(survey.declared.iter().cloned().map(Some));
    let installed: Vec<Element> = elements.iter().flatten().cloned().collect();
    let is_replaced = |name| {
        installed.iter().any(|it| it.name == name && matches!(it.kind, Kind::Skill | Kind::Command))
    };
    let is_bundled = |at: usize| {
        let skill = at.checked_sub(elements.len()).map(|at| survey.bundled[at]);
        skill.is_some_and(|skill| !is_replaced(skill.name))
    };
    let bundled = order.iter().map(|&at| is_bundled(at)).collect();
    elements.resize(order.len(), None);
    let plugin_settings = PluginSettings::of(&survey);
    let toolbox = toolbox::load(environment, &survey, &installed);

    let (project_nouns, noun_files) = super::nouns::find(environment);
    let corpora = segments.iter().map(|segment| environment.state.corpus(&segment.corpus));
    let (file_stamps, folder_stamps) = split_stamps(survey.files, survey.watched, &survey.plugins);
    let stamps = (corpora.map(|path| (path.clone(), Stamp::of(&path))))
        .chain(folder_stamps)
        .chain(toolbox.watched)
        .chain(noun_files)
        .chain(files::saw_transient_error().then(|| (view_path.clone(), Stamp::UNKNOWN)));
    let undescribed = |element| Element { description: String::new(), ..element };
    let elements: Vec<_> = order.iter().map(|&at| elements[at].take().map(undescribed)).collect();
    let aliases = |document: usize| facts.get(order[document]).map_or(&[][..], |it| &it.aliases);
    let tuned = tuning::compile(environment, settings, &elements, |at| facts.get(order[at]));
    let notices = [tuned.notice, toolbox.notice].into_iter().flatten();
    let for_user = notices.reduce(|first, second| first + "\n" + &second);
    let purposes = purposes(environment, &segments)?;
    let documents =
        Documents { elements: &elements, purposes: &purposes, silenced: &tuned.silenced };
    let listables = listables::find(&documents, &survey.policy, &toolbox.stack);
    let stamps = stamps.chain(tuned.watched).collect();
    let (freshness, file_stamps) =
        Freshness::new(environment.host, stamps, file_stamps, survey.excerpts);
    let vendors =
        super::vendors::find(environment, &toolbox.stack, &tuned.tuning, &elements, |at| {
            facts.get(order[at])
        });
    let contents = Contents {
        vendors,
        load_keys: LoadKeys::new(&elements, &survey.folders, survey.is_fixed_at_start),
        plugin_settings,
        project: &environment.project,
        freshness,
        file_stamps,
        head: Head { edition: view::edition(), segments, stack: toolbox.stack, project_nouns },
        toolbox_lines: toolbox.lines,
        tool_rules: ToolRules {
            root: toolbox.root,
            guards: toolbox.guards,
            checks: toolbox.checks,
            file_claims: tuned.claims.files,
            command_claims: tuned.claims.commands,
        },
        aliases: Aliases::of(&elements, aliases),
        gates: listables::gates(&listables, &elements, |at| facts.get(order[at]), &survey.policy),
        listables,
        tuning: tuned.tuning,
        triggers: tuned.triggers,
        silenced: tuned.silenced,
        muted: tuned.muted,
        bundled,
        elements,
        briefing: Briefing { for_model: toolbox.briefing, for_user },
        diagnostics: [tuned.diagnostics, resolved.diagnostics].concat(),
    };
    lock.replace(&view_path, |file| contents.lay_out().write_to(file))?;
    Index::open(environment)
}

/// What each document is for. The ranker worked that out as it built the corpora.
fn purposes(environment: &Environment, segments: &[SegmentHead]) -> Result<Vec<Purpose>, Error> {
    let mut purposes = Vec::new();
    for segment in segments {
        let file = Mapped::open(&environment.state.corpus(&segment.corpus))?;
        // Through the mapping, every card of a large corpus would stay in this process's memory.
        let corpus = Corpus::open_with(file.bytes(), Some(&file))?;
        for doc in 0..corpus.doc_count() as DocId {
            purposes.push(ranker::purpose_of(&corpus, doc)?);
        }
    }
    Ok(purposes)
}

type Stamps = Vec<(PathBuf, Stamp)>;

/// The stamps that bear on one element alone, and the rest. A skill's folder is its own, unless it is
/// a plugin's too.
fn split_stamps(files: Vec<ElementFile>, watched: Stamps, plugins: &[Plugin]) -> (Stamps, Stamps) {
    let skills = files.iter().filter(|file| file.kind == Kind::Skill);
    let mut folders: HashSet<&OsStr> =
        skills.filter_map(|it| it.path.parent()).map(Path::as_os_str).collect();
    for plugin in plugins {
        folders.remove(plugin.root.as_os_str());
    }
    let is_own = |(path, _): &(PathBuf, Stamp)| {
        path.ancestors().take(2).any(|it| folders.contains(it.as_os_str()))
    };
    let (mut own, rest): (Stamps, Stamps) = watched.into_iter().partition(is_own);
    own.extend(files.into_iter().map(|file| (file.path, file.stamp)));
    (own, rest)
}

struct Segmented {
    segments: Vec<SegmentHead>,
    /// For each document of each segment, its place among the survey's files, declarations and bundled skills.
    order: Vec<usize>,
    /// One for each of the survey's files.
    facts: Vec<Facts>,
}

/// Which corpus an element goes into. Keeping a project's own apart lets projects share the rest.
fn role(source: &Source) -> String {
    match source {
        Source::Project => "project".into(),
        Source::Library(root) => {
            format!("library{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes()))
        }
        _ => "shared".into(),
    }
}

fn split_into_segments(survey: &Survey, builder: &Builder) -> Result<Segmented, Error> {
    let files = survey.files.iter().map(|file| (role(&file.source), Input::File(file)));
    let declared = survey.declared.iter().map(|it| (role(&it.source), Input::Declared(it)));
    let bundled = survey.bundled.iter().map(|it| (role(&Source::User), Input::Bundled(it)));
    let all: Vec<_> = files.chain(declared).chain(bundled).collect();
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&at| (all[at].0.starts_with("library"), &all[at].0));

    let mut segments: Vec<SegmentHead> = Vec::new();
    let mut facts = vec![Facts::default(); all.len()];
    for members in order.chunk_by(|&a, &b| all[a].0 == all[b].0) {
        let inputs: Vec<_> = members.iter().map(|&at| all[at].1).collect();
        let built = builder.provide(&all[members[0]].0, &inputs)?;
        members.iter().zip(built.facts).for_each(|(&at, found)| facts[at] = found);
        let start = segments.last().map_or(0, |segment| segment.documents.end);
        segments.push(SegmentHead { corpus: built.name, documents: start..start + members.len() });
    }
    facts.truncate(survey.files.len());
    Ok(Segmented { segments, order, facts })
}

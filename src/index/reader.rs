//! A project's view and its corpora, open for reading.

use std::io::ErrorKind;
use std::sync::OnceLock;

use ranker::model::lexicon::LEXICON;
use ranker::{Boost, DocAddress, Eligibility, Habit, Options, Ranking, Segment};
use serde::{Deserialize, Serialize};
use skillcue_index::{Corpus, DocId, FarReader};
use smallvec::SmallVec;

use super::gates::Gate;
use super::loaded::LoadedSet;
use super::mapped::Mapped;
use super::plugin_settings::PluginSettings;
use super::tool_rules::{ToolFilter, ToolRules};
use super::tuning::{Fired, Tuning};
use super::vendors::{self, Screened};
use super::view::{Briefing, Head, Mentioned, View, edition};
use super::{Alias, Error, Listable};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Stamp;
use crate::base::process::Embedded;
use crate::catalog::{Access, Element, Facts, Kind};
use crate::host::{Environment, Tools};
use crate::tech::vendor::Vendor;
use crate::toolbox::ToolboxLines;

/// Few projects have more segments, and these need no allocation.
const USUAL_SEGMENTS: usize = 4;
/// On a busy machine, a reader can be overtaken by more than one build.
const MAX_RETRIES: u8 = 4;
const NO_SUCH_DOCUMENT: skillcue_index::Error = skillcue_index::Error::Damaged("no such document");

/// What a corpus keeps beside each document.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The hash of what the document was made from, such as the file's path and stamp.
    pub key: u64,
    pub facts: Facts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Currency {
    Current,
    /// No element has come or gone and the settings are the same, but a file may have been edited.
    FilesUnchecked,
    Behind,
}

pub struct Index {
    view: Mapped,
    head: Head,
    /// One for each of the head's segments.
    corpora: Vec<Mapped>,
    tuning: OnceLock<Tuning>,
    /// Whether scattered bytes are read from the files instead of through the mappings.
    reads_far: bool,
    /// In place of the view's eligibilities, in a conversation whose host has not loaded everything.
    restricted: Option<Vec<u8>>,
}

impl Index {
    /// Opens what is on disk, current or not. The cost does not grow with the number of elements.
    pub fn open(environment: &Environment) -> Result<Self, Error> {
        let mut retries = 0..MAX_RETRIES;
        loop {
            match Self::with_view(environment, Mapped::open(&super::view::path(environment))?) {
                // A reindex has just replaced the view, and pruned the old one's corpus.
                Err(Error::Read { cause, .. })
                    if cause.kind() == ErrorKind::NotFound && retries.next().is_some() => {}
                result => return result,
            }
        }
    }

    fn with_view(environment: &Environment, view: Mapped) -> Result<Self, Error> {
        let head = View::open(&view, None)?.head()?;
        if head.edition != edition() {
            return Err(Error::OtherVersion);
        }
        let paths = head.segments.iter().map(|segment| environment.state.corpus(&segment.corpus));
        let corpora = paths.map(|path| Mapped::open(&path)).collect::<Result<_, _>>()?;
        Ok(Self {
            view,
            head,
            corpora,
            tuning: OnceLock::new(),
            reads_far: false,
            restricted: None,
        })
    }

    /// For a process that answers one prompt: it touches few pages, and none of them twice.
    #[must_use]
    pub fn for_one_prompt(self) -> Self {
        Self { reads_far: true, ..self }
    }

    /// The corpora are among the stamped files, so damage to one shows without reading it.
    pub fn is_current(&self) -> bool {
        let Ok(view) = self.view() else { return false };
        view.verify().is_ok()
            && view.freshness().is_ok_and(|freshness| freshness.holds())
            && view.file_stamps().is_ok_and(|stamps| stamps.hold())
    }

    /// Like [`Self::is_current`], but the cost does not grow with the number of elements.
    pub fn check_quickly(&self) -> Currency {
        match self.view().and_then(|view| view.freshness()) {
            Ok(freshness) if freshness.has_file_stamps && freshness.holds() => {
                Currency::FilesUnchecked
            }
            Ok(freshness) if !freshness.has_file_stamps && self.is_current() => Currency::Current,
            _ => Currency::Behind,
        }
    }

    /// Reads every byte of the view and of its corpora against their checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.view()?.verify()?;
        (0..self.corpora.len()).try_for_each(|segment| Ok(self.corpus(segment)?.verify()?))
    }

    /// Tells this view from the one that will replace it.
    pub fn stamp(&self) -> Stamp {
        self.view.stamp()
    }

    pub fn rank(
        &self,
        prompt: &str,
        top: usize,
        habits: Option<&dyn Fn(DocAddress) -> Habit>,
    ) -> Result<Ranking, Error> {
        Ok(self.screen(prompt, top, habits)?.ranking)
    }

    /// Ranks, and tells which elements were left out for want of a sign of their vendor.
    pub fn screen(
        &self,
        prompt: &str,
        top: usize,
        habits: Option<&dyn Fn(DocAddress) -> Habit>,
    ) -> Result<Screened, Error> {
        let view = self.view()?;
        self.with_ranker(top, |segments, options| {
            let habit = |address| habits.map_or_else(Habit::default, |of| of(address));
            let options = &Options { habits: Some(&habit), ..*options };
            vendors::rank(prompt, segments, options, |address| view.vendor(self.number(address)?))
        })
    }

    /// An element's vendor, unless the project points to it.
    pub fn vendor(&self, address: DocAddress) -> Result<Option<Vendor>, Error> {
        Ok(self.view()?.vendor(self.number(address)?)?)
    }

    /// A document's number across segments.
    fn number(
        &self,
        DocAddress { segment, doc }: DocAddress,
    ) -> Result<usize, skillcue_index::Error> {
        let mut documents =
            self.head.segments.get(segment).ok_or(NO_SUCH_DOCUMENT)?.documents.clone();
        documents.nth(doc as usize).ok_or(NO_SUCH_DOCUMENT)
    }

    /// Lends the segments, with the options that the project's stack and settings call for.
    pub fn with_ranker<T>(
        &self,
        top: usize,
        rank: impl FnOnce(&[Segment], &Options) -> Result<T, skillcue_index::Error>,
    ) -> Result<T, Error> {
        let tuning = self.tuning()?;
        let boost =
            |&(document, amount)| self.locate(document).map(|address| Boost { address, amount });
        let boosts = &tuning.boosts.iter().map(boost).collect::<Result<Vec<_>, _>>()?;
        let threshold = tuning.threshold();
        let embedded = self.reads_far.then(|| Embedded::open(&LEXICON)).flatten();
        let lexicon = embedded.as_ref().map(|it| it as &dyn FarReader);
        let (stack, project_nouns) = (self.stack(), &self.head.project_nouns);
        let options =
            Options { top, stack, project_nouns, boosts, threshold, lexicon, ..Options::default() };
        Ok(self.with_segments(|segments| rank(segments, &options))??)
    }

    pub fn with_segments<T>(&self, read: impl FnOnce(&[Segment]) -> T) -> Result<T, Error> {
        let eligibilities = self.eligibilities()?;
        let corpora = (0..self.corpora.len()).map(|segment| self.corpus(segment));
        let corpora: SmallVec<[_; USUAL_SEGMENTS]> = corpora.collect::<Result<_, _>>()?;
        let mut segments = SmallVec::<[_; USUAL_SEGMENTS]>::new();
        for (corpus, head) in corpora.iter().zip(&self.head.segments) {
            let eligibility = eligibilities.get(head.documents.clone()).ok_or(NO_SUCH_DOCUMENT)?;
            segments.push(Segment { corpus, eligibility });
        }
        Ok(read(&segments))
    }

    /// The element behind a document, without its description. A skipped or shadowed file has none.
    pub fn element(&self, address: DocAddress) -> Result<Option<Element>, Error> {
        let document = self.number(address)?;
        let mut element = self.view()?.element(document)?;
        // An element that was waiting for its paths is the model's once it has been admitted.
        if let (Some(element), Some(eligibilities)) = (&mut element, &self.restricted)
            && eligibilities.get(document) == Some(&(Eligibility::Skill as u8))
        {
            element.access = Access::Model;
        }
        Ok(element)
    }

    /// Like [`Self::element`], for one that the host refers to by something other than its name.
    pub fn element_by_alias(&self, alias: Alias) -> Result<Option<Element>, Error> {
        let view = self.view()?;
        view.aliases()?.document(alias).map_or(Ok(None), |document| view.element(document))
    }

    /// What a document's file says.
    pub fn facts(&self, address: DocAddress) -> Result<Facts, Error> {
        Ok(self.corpus(address.segment)?.record::<Record>(address.doc)?.facts)
    }

    pub fn documents(&self) -> impl Iterator<Item = DocAddress> {
        let segments = self.head.segments.iter().enumerate();
        segments.flat_map(|(at, segment)| {
            (0..segment.documents.len() as DocId).map(move |doc| DocAddress { segment: at, doc })
        })
    }

    /// Every element, with its description, by kind and then by name.
    pub fn elements(&self) -> Result<Vec<Element>, Error> {
        let mut elements = Vec::new();
        for address in self.documents() {
            if let Some(element) = self.element(address)? {
                let description = self.facts(address)?.description;
                elements.push(Element { description, ..element });
            }
        }
        elements.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        Ok(elements)
    }

    /// Like [`Self::elements`] without the descriptions, which spares reading the corpora.
    pub fn bare_elements(&self) -> Result<Vec<Element>, Error> {
        let view = self.view()?;
        let all = (0..self.documents().count()).filter_map(|at| view.element(at).transpose());
        let mut elements = all.collect::<Result<Vec<_>, _>>()?;
        elements.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        Ok(elements)
    }

    /// The project's languages and frameworks.
    pub fn stack(&self) -> &[String] {
        &self.head.stack
    }

    pub fn toolbox_lines(&self) -> Result<ToolboxLines, Error> {
        self.view()?.toolbox_lines()
    }

    pub fn tool_filter(&self) -> Result<ToolFilter, Error> {
        self.view()?.tool_filter()
    }

    pub fn tool_rules(&self) -> Result<ToolRules, Error> {
        self.view()?.tool_rules()
    }

    /// The element of a document that is numbered across segments, if this conversation's host has it.
    pub fn offered_element(&self, document: usize) -> Result<Option<Element>, Error> {
        let view = self.view()?;
        let is_loaded = view.eligibilities()?.get(document) == self.eligibilities()?.get(document);
        Ok(view.element(document)?.filter(|_| is_loaded))
    }

    pub fn tuning(&self) -> Result<&Tuning, Error> {
        if let Some(tuning) = self.tuning.get() {
            return Ok(tuning);
        }
        let tuning = self.view()?.tuning()?;
        Ok(self.tuning.get_or_init(|| tuning))
    }

    /// The configured keywords and patterns that a prompt matches.
    pub fn fired(&self, prompt: &str) -> Result<Fired, Error> {
        let mut fired = self.tuning()?.fire(prompt, |number| self.view()?.trigger(number))?;
        if let Some(eligibilities) = &self.restricted {
            fired.named.retain(|own| {
                eligibilities.get(own[0].document) != Some(&(Eligibility::Out as u8))
            });
        }
        Ok(fired)
    }

    /// The address of a document that is numbered across segments.
    pub fn locate(&self, document: usize) -> Result<DocAddress, Error> {
        let mut segments = self.head.segments.iter().map(|segment| &segment.documents).enumerate();
        let (segment, range) =
            segments.find(|it| it.1.contains(&document)).ok_or(NO_SUCH_DOCUMENT)?;
        Ok(DocAddress { segment, doc: (document - range.start) as DocId })
    }

    pub fn listables(&self) -> Result<Vec<Listable>, Error> {
        Ok(self.view()?.listables()?.decode(|_| true))
    }

    /// The listables that take no part in the ranking, which as a rule are few.
    pub fn unranked_listables(&self) -> Result<Vec<Listable>, Error> {
        let eligibilities = self.eligibilities()?;
        let is_out = |document| eligibilities.get(document) == Some(&(Eligibility::Out as u8));
        Ok(self.view()?.listables()?.decode(is_out))
    }

    /// Lets elements that the host has listed compete, whatever held them back but the settings.
    pub fn admit<'a>(&mut self, listed: impl Iterator<Item = &'a Listable>) -> Result<(), Error> {
        let mut eligibilities = self.eligibilities()?.to_vec();
        for listable in listed.filter(|it| !it.is_silenced) {
            let eligibility =
                if listable.is_agent { Eligibility::Agent } else { Eligibility::Skill };
            *eligibilities.get_mut(listable.document).ok_or(NO_SUCH_DOCUMENT)? = eligibility as u8;
        }
        self.restricted = Some(eligibilities);
        Ok(())
    }

    /// Like [`Self::admit`], and takes all else out of the ranking but the host's own skills.
    pub fn admit_only<'a>(
        &mut self,
        listed: impl Iterator<Item = &'a Listable>,
    ) -> Result<(), Error> {
        let kept =
            |&it: &u8| if it == Eligibility::Bundled as u8 { it } else { Eligibility::Out as u8 };
        self.restricted = Some(self.eligibilities()?.iter().map(kept).collect());
        self.admit(listed)
    }

    pub fn briefing(&self) -> Result<Briefing, Error> {
        self.view()?.briefing()
    }

    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>, Error> {
        self.view()?.diagnostics()
    }

    /// The elements that the toolbox's lines name, each with whether it is loaded and not muted.
    pub fn mentioned_elements(&self) -> Result<Vec<(Element, bool)>, Error> {
        let view = self.view()?;
        let is_loaded = |at| match &self.restricted {
            Some(restricted) => {
                view.eligibilities().is_ok_and(|all| all.get(at) == restricted.get(at))
            }
            None => true,
        };
        let mentioned = |Mentioned { at, is_muted }| {
            Ok((view.element(at)?.ok_or(NO_SUCH_DOCUMENT)?, !is_muted && is_loaded(at)))
        };
        view.mentioned()?.into_iter().map(mentioned).collect()
    }

    pub fn gates(&self) -> Result<Vec<Gate>, Error> {
        self.view()?.gates()
    }

    /// The kinds of element that a conversation which runs as this agent has no tool for.
    pub fn out_of_reach(&self, agent: &str, tools: Tools) -> Result<Vec<Kind>, Error> {
        let Some(document) = self.view()?.aliases()?.document(Alias::Agent(agent)) else {
            return Ok(Vec::new());
        };
        let facts = self.facts(self.locate(document)?)?;
        let lacking = |(tool, kind): (Option<&str>, Kind)| (!facts.has_tool(tool?)).then_some(kind);
        let needs = [(tools.skill, Kind::Skill), (Some(tools.agent), Kind::Agent)];
        Ok(needs.into_iter().filter_map(lacking).collect())
    }

    /// Takes the agents, or the skills that the model would invoke, out of the ranking.
    pub fn leave_out(&mut self, kind: Kind) -> Result<(), Error> {
        let lost = if kind == Kind::Agent { Eligibility::Agent } else { Eligibility::Skill } as u8;
        let kept = |&it: &u8| if it == lost { Eligibility::Out as u8 } else { it };
        self.restricted = Some(self.eligibilities()?.iter().map(kept).collect());
        Ok(())
    }

    pub fn plugin_settings(&self) -> Result<PluginSettings, Error> {
        self.view()?.plugin_settings()
    }

    pub(crate) fn loaded_digest(&self) -> Result<u64, Error> {
        self.view()?.loaded_digest()
    }

    pub(crate) fn loaded(&self) -> Result<LoadedSet, Error> {
        self.view()?.loaded()
    }

    /// Takes the documents whose keys are not in `loaded` out of the ranking.
    pub(crate) fn restrict_to(&mut self, loaded: &LoadedSet) -> Result<(), Error> {
        let view = self.view()?;
        let kept = |(&eligibility, it)| {
            if loaded.contains(it) { eligibility } else { Eligibility::Out as u8 }
        };
        self.restricted = Some(view.eligibilities()?.iter().zip(view.keys()?).map(kept).collect());
        Ok(())
    }

    pub(crate) fn eligibilities(&self) -> Result<&[u8], Error> {
        self.restricted.as_deref().map_or_else(|| self.view()?.eligibilities(), Ok)
    }

    fn view(&self) -> Result<View<'_>, Error> {
        View::open(&self.view, self.far(&self.view))
    }

    fn corpus(&self, segment: usize) -> Result<Corpus<'_>, Error> {
        let file = self.corpora.get(segment).ok_or(NO_SUCH_DOCUMENT)?;
        Ok(Corpus::open_with(file.bytes(), self.far(file))?)
    }

    fn far<'a>(&self, file: &'a Mapped) -> Option<&'a dyn FarReader> {
        self.reads_far.then_some(file)
    }
}

//! Following `extends` from file to file.

use std::path::PathBuf;

use super::address::{Address, GitFile, in_folder};
use super::consent;
use super::git::Fetcher;
use super::lock::{Lock, Pin, RUN_LOCK};
use crate::base::config::{PlacedText, Syntax};
use crate::base::diagnostic::Place;
use crate::toolbox::format::AgentsFile;
use crate::toolbox::merge::Overrides;
use crate::toolbox::sources::{Reader, config};
use crate::toolbox::{Severity, Warning};

const MAX_DEPTH: usize = 5;
/// Bounds the work when every base extends several.
const MAX_BASES: usize = 32;

/// Where the text of a base from outside the repository comes from.
pub enum Supply<'a> {
    Locked(Option<&'a Lock>),
    Fresh(Fetcher),
}

/// Each base once, after those that it extends.
#[derive(Default)]
pub struct Found {
    pub overrides: Vec<Overrides>,
    pub pins: Vec<Pin>,
    /// The bases at paths outside the repository.
    pub outside: Vec<PathBuf>,
    /// One for each base that is left out.
    pub faults: Vec<Warning>,
}

pub fn follow(reader: &mut Reader, own: &AgentsFile, supply: Supply) -> Found {
    let start = reader.label(&config::config_path(reader.folder));
    let mut walk = Walk { reader, supply, chain: Vec::new(), visits: 0, found: Found::default() };
    walk.bases_of(own, Address::Path(start));
    walk.found
}

struct Walk<'a, 'b> {
    reader: &'a mut Reader<'b>,
    supply: Supply<'a>,
    /// The files that led here, from the project's own on.
    chain: Vec<Address>,
    visits: usize,
    found: Found,
}

impl Walk<'_, '_> {
    fn bases_of(&mut self, file: &AgentsFile, address: Address) {
        self.chain.push(address.clone());
        for written in &file.extends {
            if let Err(Warning { severity, text }) = self.visit(&address, written) {
                self.found
                    .faults
                    .push(severity.warning(written.place.problem(format!("extends: {text}"))));
            }
        }
        self.chain.pop();
    }

    fn visit(&mut self, from: &Address, written: &PlacedText) -> Result<(), Warning> {
        let address = match from.follow(written).map_err(invalid)? {
            Address::Path(path) => Address::Path(self.locate(path, written.trim())),
            git => git,
        };
        let source = address.to_string();
        if self.chain.contains(&address) {
            let chain: Vec<_> = self.chain.iter().map(Address::to_string).collect();
            return Err(invalid(format!("a cycle: {} -> {source}", chain.join(" -> "))));
        }
        if self.found.pins.iter().any(|pin| pin.source == source) {
            return Ok(());
        }
        self.visits += 1;
        if self.chain.len() > MAX_DEPTH {
            return Err(invalid(format!(
                "{source} is too deep: the limit is a depth of {MAX_DEPTH}"
            )));
        }
        if self.visits > MAX_BASES {
            return Err(invalid(format!("more than {MAX_BASES} bases")));
        }
        let (pin, file) = match &address {
            Address::Path(path) => self.at_path(path)?,
            Address::Git(file) => self.in_git(file, &source)?,
        };
        self.bases_of(&file, address);
        self.found.pins.push(pin);
        self.found.overrides.push(Overrides { base: Some(source), file });
        Ok(())
    }

    /// The file that a path means. A bare name that is no path may be an installed npm package.
    fn locate(&mut self, path: String, written: &str) -> String {
        let folder = self.reader.folder;
        let mut candidates = vec![path];
        if !written.starts_with(['.', '/']) {
            let levels = folder.ancestors().take_while(|it| it.starts_with(self.reader.repository));
            let package = |level| format!("{}node_modules/{written}", "../".repeat(level));
            candidates.extend((0..levels.count()).map(package));
        }
        let existing = candidates.iter().position(|it| self.reader.watch(&folder.join(it)));
        let path = candidates.swap_remove(existing.unwrap_or(0));
        if folder.join(&path).is_dir() { in_folder(&path) } else { path }
    }

    fn at_path(&mut self, source: &str) -> Result<(Pin, AgentsFile), Warning> {
        let path = self.reader.folder.join(source);
        let text = self.reader.read_anywhere(&path).map_err(skipped)?;
        let text = text.ok_or_else(|| skipped(format!("{source} does not exist")))?;
        let pin = Pin::of_path(source, &text);
        if self.reader.holds(&path) {
            return Ok((pin, self.parse(&text, source, true)?));
        }
        if let Supply::Locked(lock) = self.supply {
            let refuse = |cause| {
                let advice = format!("{RUN_LOCK} if you trust it");
                Err(skipped(format!("{source} is outside the project, and {cause}; {advice}")))
            };
            if !consent::is_given(self.reader, &path) {
                return refuse("has not been locked on this machine");
            }
            if lock.and_then(|lock| lock.find(source)) != Some(&pin) {
                return refuse("is not locked as it is now");
            }
        }
        self.found.outside.push(path);
        Ok((pin, self.parse(&text, source, false)?))
    }

    fn in_git(&mut self, file: &GitFile, source: &str) -> Result<(Pin, AgentsFile), Warning> {
        let pin = match &mut self.supply {
            Supply::Fresh(fetcher) => {
                let fetched = fetcher.fetch(file, self.reader);
                let (commit, text) =
                    fetched.map_err(|cause| skipped(format!("{source}: {cause}")))?;
                Pin::of_commit(source, commit, text)
            }
            Supply::Locked(lock) => (lock.and_then(|lock| lock.find(source)).cloned())
                .ok_or_else(|| skipped(format!("{source} is not locked; {RUN_LOCK}")))?,
        };
        let text = pin.copy().ok_or_else(|| {
            skipped(format!("the locked copy of {source} does not match its SHA-256; {RUN_LOCK}"))
        })?;
        let parsed = self.parse(text, source, false)?;
        Ok((pin, parsed))
    }

    /// A fault may quote the file, so of one outside the repository only the line is told.
    fn parse(&mut self, text: &str, source: &str, may_quote: bool) -> Result<AgentsFile, Warning> {
        let parsed = Syntax::Yaml.parse(text, Place::file(source)).and_then(|tree| {
            config::has_own_key(&tree).then(|| config::from_tree(self.reader, &tree)).transpose()
        });
        match parsed {
            Ok(Some(file)) => Ok(file),
            Ok(None) => Err(invalid(format!("{source} holds no toolbox configuration"))),
            Err(fault) if may_quote => Err(invalid(fault)),
            Err(fault) => Err(invalid(fault.place().problem(
                "invalid; \"skillcue toolbox check\" in the base's own folder gives the cause",
            ))),
        }
    }
}

fn invalid(cause: impl std::fmt::Display) -> Warning {
    Severity::Invalid.warning(cause)
}

/// A base that is not there yet: the rest of the toolbox works without it.
fn skipped(cause: impl std::fmt::Display) -> Warning {
    Severity::Problem.warning(cause)
}

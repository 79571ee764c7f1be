//! Telling whether a view is behind its files, without reading them.
//!
//! A reindex notes a [`Stamp`] for every file that it read and every folder that it listed, and for
//! the paths where it looked and found nothing. An edit changes a file's stamp, and a new or removed
//! file changes its folder's, so the view is current exactly while all the stamps are unchanged. That
//! costs one `stat` a path. A file that the host rewrites all the time would defeat this, so of such a
//! file only an [`Excerpt`] is compared.
//!
//! In a large library nearly all the paths are single elements' own, and checking them would hold up
//! every start. They are kept apart, as [`FileStamps`]. A start checks the rest, which shows every
//! element that has come or gone and every change of settings, and leaves these to a process behind it.

use std::ffi::OsString;
use std::path::{PathBuf, is_separator};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde::{Deserialize, Serialize};

use crate::base::files::{Excerpt, Stamp};
use crate::host::{HOME_VARIABLE, Host};
use crate::toolbox;

/// Enough paths to pay for opening their folder, and few enough to share out evenly.
const BATCH_PATHS: usize = 64;
/// Starting a thread costs about as much as one batch.
const MIN_BATCHES_A_THREAD: usize = 4;
/// Checking fewer takes about as long as starting a process for them.
const MIN_PATHS_APART: usize = 1_000;
/// No path holds it.
const SEPARATOR: &str = "\0";

/// What the view was made from, but for the [`FileStamps`].
#[derive(Serialize, Deserialize)]
pub struct Freshness {
    host: Host,
    variables: Variables,
    excerpts: Vec<Excerpt>,
    stamps: Stamps,
    pub has_file_stamps: bool,
}

/// The stamps of elements' files and of skills' own folders. A small library has none apart.
#[derive(Serialize, Deserialize)]
pub struct FileStamps(Stamps);

#[derive(Serialize, Deserialize)]
struct Stamps(Vec<Batch>);

/// Neighbouring paths. The system finds each sooner from their folder than from the root.
#[derive(Serialize, Deserialize)]
struct Batch {
    folder: String,
    /// Relative to the folder, with [`SEPARATOR`] between them.
    paths: String,
    digest: u64,
}

impl Freshness {
    /// `files` are the stamps of single elements, and `others` all the rest.
    pub fn new(
        host: Host,
        mut others: Vec<(PathBuf, Stamp)>,
        mut files: Vec<(PathBuf, Stamp)>,
        excerpts: Vec<Excerpt>,
    ) -> (Self, FileStamps) {
        let has_file_stamps = files.len() >= MIN_PATHS_APART;
        if !has_file_stamps {
            others.append(&mut files);
        }
        let (variables, stamps) = (variables(host), Stamps::new(others));
        (
            Self { host, variables, excerpts, stamps, has_file_stamps },
            FileStamps(Stamps::new(files)),
        )
    }

    pub fn holds(&self) -> bool {
        self.variables == variables(self.host)
            && self.excerpts.iter().all(Excerpt::holds)
            && self.stamps.hold()
    }
}

impl FileStamps {
    pub fn hold(&self) -> bool {
        self.0.hold()
    }
}

impl Stamps {
    fn new(stamps: Vec<(PathBuf, Stamp)>) -> Self {
        // The index stores only UTF-8 paths, and no element is taken from any other.
        let as_text = |(path, stamp): (PathBuf, _)| {
            let text = path.into_os_string().into_string().ok()?;
            (!text.contains(SEPARATOR)).then_some((text, stamp))
        };
        let mut stamps: Vec<_> = stamps.into_iter().filter_map(as_text).collect();
        stamps.sort_by(|a, b| a.0.cmp(&b.0));
        stamps.dedup();
        Self(stamps.chunks(BATCH_PATHS).map(Batch::new).collect())
    }

    fn hold(&self) -> bool {
        let next = AtomicUsize::new(0);
        let batches_hold = || {
            let take = || self.0.get(next.fetch_add(1, Ordering::Relaxed));
            let all_hold = std::iter::from_fn(take).all(Batch::holds);
            // After a difference, the other threads have nothing left to find out.
            next.store(self.0.len(), Ordering::Relaxed);
            all_hold
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, batches_hold).ok();
            let others: Vec<_> = (1..self.threads()).filter_map(spawn).collect();
            batches_hold() && others.into_iter().all(|other| other.join().unwrap_or(false))
        })
    }

    fn threads(&self) -> usize {
        match self.0.len() / MIN_BATCHES_A_THREAD {
            0 | 1 => 1,
            worthwhile => thread::available_parallelism().map_or(1, usize::from).min(worthwhile),
        }
    }
}

impl Batch {
    /// `stamps` are sorted, and there is at least one.
    fn new(stamps: &[(String, Stamp)]) -> Self {
        let (first, last) = (&stamps[0].0, &stamps[stamps.len() - 1].0);
        let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
        // The shortest path keeps a name of its own, even if it ends in a separator.
        let shared = &first.as_bytes()[..shared.min(first.len().saturating_sub(1))];
        let cut = shared.iter().rposition(|&byte| is_separator(byte.into())).map_or(0, |at| at + 1);
        let paths: Vec<&str> = stamps.iter().map(|(path, _)| &path[cut..]).collect();
        Self {
            folder: first[..cut].to_owned(),
            paths: paths.join(SEPARATOR),
            digest: digest(stamps.iter().map(|(_, stamp)| *stamp)),
        }
    }

    fn holds(&self) -> bool {
        digest(self.paths.split(SEPARATOR).map(Stamp::within(self.folder.as_ref()))) == self.digest
    }
}

/// Stamps are hashes already. The rotation makes their order count.
fn digest(stamps: impl Iterator<Item = Stamp>) -> u64 {
    stamps.fold(0, |digest, stamp| digest.rotate_left(1) ^ stamp.0)
}

type Variables = Vec<Option<OsString>>;

/// The environment variables that bear on what the index is made from.
fn variables(host: Host) -> Variables {
    let names = [HOME_VARIABLE, "SKILLCUE_MANAGED_DIR"].iter().chain(host.adapter().variables());
    names.map(std::env::var_os).chain([toolbox::config_variable().map(OsString::from)]).collect()
}

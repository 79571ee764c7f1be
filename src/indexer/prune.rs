//! Keeping the state directory bounded. What cannot be removed now is tried again next time.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::lock::BuildLock;
use crate::base::state;
use crate::host::Environment;
use crate::index::view;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Claude Code deletes a conversation's transcript after as long, so none can be resumed later.
const MAX_AGE: Duration = DAY.saturating_mul(30);
const MAX_OTHER_VERSION_AGE: Duration = DAY.saturating_mul(7);
const MAX_CONVERSATIONS: usize = 1_000;
const MAX_VIEWS: usize = 200;
/// A project that lies idle holds on to an old corpus. This is room for dozens of large ones.
const MAX_CORPORA_BYTES: u64 = 1 << 30;

/// Every build prunes. This tells a start that none has run lately.
pub fn is_pruning_due(environment: &Environment) -> bool {
    state::age(&environment.state.pruned()).is_none_or(|age| age > DAY)
}

/// The view of `environment` stays, however old it is.
pub fn prune(environment: &Environment, _held: &BuildLock) {
    let used = prune_views(environment);
    let corpora = state::files_in(&environment.state.corpora());
    corpora.filter(|path| !used.contains(path) && !is_another_versions(path)).for_each(remove);

    let state = &environment.state;
    for folder in
        [state.conversations(), state.starts(), state.listings(), state.runs(), state.nested()]
    {
        for (place, (age, path)) in newest_first(&folder).into_iter().enumerate() {
            if place >= MAX_CONVERSATIONS || age > MAX_AGE {
                remove(path);
            }
        }
    }
    // A builder that was killed may have left one.
    remove(environment.state.draft());
    let _ = state::touch(&environment.state.pruned());
}

/// Removes all that can be made again, and then each folder that is empty. The user's own files stay.
pub fn discard_caches(environment: &Environment) {
    let state = &environment.state;
    if !state.path().exists() {
        return;
    }
    let lock = BuildLock::wait(environment, &super::Silent);
    let index = [state.views(), state.corpora()];
    let sessions =
        [state.conversations(), state.listings(), state.starts(), state.runs(), state.nested()];
    for folder in index.into_iter().chain(sessions) {
        state::files_in(&folder).for_each(remove);
        let _ = fs::remove_dir(folder);
    }
    drop(lock);
    for file in [
        state.draft(),
        state.pruned(),
        state.last_error(),
        state.last_listing(),
        state.build_lock(),
    ] {
        remove(file);
    }
    let _ = fs::remove_dir(state.path());
}

/// Gives the corpora that the remaining views use.
fn prune_views(environment: &Environment) -> HashSet<PathBuf> {
    let own = view::path(environment);
    let (mut used, mut views, mut bytes) = (HashSet::new(), 0, 0);
    for (age, path) in newest_first(&environment.state.views()) {
        if path.extension() != own.extension() {
            if !is_another_versions(&path) {
                remove(path);
            }
            continue;
        }
        let has_room = views < MAX_VIEWS && bytes < MAX_CORPORA_BYTES && age <= MAX_AGE;
        if path != own && !(has_room && has_project(&path)) {
            remove(path);
            continue;
        }
        views += 1;
        for corpus in view::corpora_of(&path).iter().map(|name| environment.state.corpus(name)) {
            if !used.contains(&corpus) {
                bytes += corpus.metadata().map_or(0, |metadata| metadata.len());
                used.insert(corpus);
            }
        }
    }
    used
}

/// Whether another version of skillcue, which may take turns with this one, wrote the file lately.
/// Only that version can read it, so nothing but its age can tell whether it is still in use.
fn is_another_versions(path: &Path) -> bool {
    path.extension().is_none_or(|edition| *edition != *view::extension())
        && state::age(path).is_some_and(|age| age <= MAX_OTHER_VERSION_AGE)
}

/// A project that cannot be reached just now, as on a locked disk, has not vanished.
fn has_project(view: &Path) -> bool {
    view::project_of(view).is_ok_and(|project| project.try_exists().unwrap_or(true))
}

fn newest_first(folder: &Path) -> Vec<(Duration, PathBuf)> {
    let aged = |path: PathBuf| Some((state::age(&path)?, path));
    let mut files: Vec<_> = state::files_in(folder).filter_map(aged).collect();
    files.sort();
    files
}

fn remove(path: PathBuf) {
    let _ = fs::remove_file(path);
}

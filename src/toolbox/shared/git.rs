//! Reading one file at one commit. Git works in an empty scratch repository, so neither the
//! project's configuration and hooks nor the base's have any say, and nothing is checked out.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::address::GitFile;
use crate::base::files::Text;
use crate::base::paths;
use crate::toolbox::sources::Reader;

/// As for a base that is read from a path.
const MAX_FILE_BYTES: u64 = 1 << 20;
/// Git gives the cause first, and then paragraphs of advice.
const MAX_COMPLAINT_CHARS: usize = 300;
/// Git exports these to its hooks, and they would turn it to the project's repository.
const REPOSITORY_VARIABLES: [&str; 6] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

/// Fetches each URL and reference once, so that files of one repository come from one commit.
#[derive(Default)]
pub struct Fetcher(HashMap<(String, String), Scratch>);

struct Scratch {
    folder: TempDir,
    protocol: String,
}

impl Fetcher {
    /// The commit's id and the file's text.
    pub fn fetch(&mut self, file: &GitFile, reader: &Reader) -> Result<(String, String), String> {
        let key = (file.url.clone(), file.reference.clone());
        if !self.0.contains_key(&key) {
            self.0.insert(key.clone(), Scratch::fetch(file, &remote(file, reader)?)?);
        }
        let scratch = &self.0[&key];
        let commit = scratch.git(["rev-parse", "--verify", "FETCH_HEAD^{commit}"])?;
        let commit = commit.trim().to_owned();
        let object = format!("{commit}:{}", file.path);
        let missing = |_| format!("the repository has no file {}", file.path);
        let size = scratch.git(["cat-file", "-s", &object]).map_err(missing)?;
        if !size.trim().parse().is_ok_and(|size: u64| size <= MAX_FILE_BYTES) {
            return Err(format!("{} is over the limit of {MAX_FILE_BYTES} bytes", file.path));
        }
        Ok((commit, scratch.git(["cat-file", "blob", &object]).map_err(missing)?))
    }
}

/// A repository that came with the clone has the clone's configuration, which git must not read.
fn remote(file: &GitFile, reader: &Reader) -> Result<OsString, String> {
    let Some(path) = file.local_path() else { return Ok(file.url.clone().into()) };
    let path = reader.folder.join(path);
    let path = paths::real(path).map_err(|error| format!("cannot open it: {error}"))?;
    if reader.holds(&path) {
        return Err("that repository is inside the project; name the file by its path".to_owned());
    }
    Ok(path.into())
}

impl Scratch {
    fn fetch(file: &GitFile, remote: &OsStr) -> Result<Self, String> {
        let folder = TempDir::new().map_err(|error| format!("no scratch folder: {error}"))?;
        let scratch = Self { folder, protocol: file.protocol().to_owned() };
        scratch.git(["init", "--quiet", "--bare", "--template="])?;
        let reference = if file.reference.is_empty() { "HEAD" } else { &file.reference };
        let options =
            ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--"];
        scratch.git(options.map(OsStr::new).into_iter().chain([remote, reference.as_ref()]))?;
        Ok(scratch)
    }

    fn git(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<String, String> {
        let output = command(self.folder.path(), &self.protocol).args(arguments).output();
        let output = output.map_err(|error| format!("cannot run git: {error}"))?;
        if output.status.success() {
            return Ok(Text::decode(output.stdout).into_string());
        }
        // Git quotes a local file that it takes for a repository, so that is not passed on.
        if self.protocol == "file" {
            return Err(
                "git found no repository there, or no such branch, tag or commit".to_owned()
            );
        }
        let said = Text::decode(output.stderr).into_string();
        Err(format!("git failed: {}", crate::base::inert::line(&said, MAX_COMPLAINT_CHARS)))
    }
}

fn command(folder: &Path, protocol: &str) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).stdin(Stdio::null()).arg("--git-dir=.");
    // Give up on a server that sends nothing for half a minute.
    git.args(["-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=30"]);
    git.args(["-c", "maintenance.auto=false", "-c", "gc.auto=0"]);
    for name in REPOSITORY_VARIABLES {
        git.env_remove(name);
    }
    // The user's own `insteadOf` may swap one network protocol for another.
    git.env("GIT_ALLOW_PROTOCOL", if protocol == "file" { "file" } else { "https:http:ssh:git" });
    git.env("GIT_NO_LAZY_FETCH", "1");
    if !io::stdin().is_terminal() {
        git.env("GIT_TERMINAL_PROMPT", "0");
    }
    git
}

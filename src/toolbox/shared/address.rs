//! What an entry of `extends` names. Whatever git could take for an option or a helper is refused.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::toolbox::sources::config;

const SCHEMES: [&str; 5] = ["https", "http", "ssh", "git", "file"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Address {
    /// Relative to the project, or absolute.
    Path(String),
    Git(GitFile),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitFile {
    pub url: String,
    /// A branch, a tag or a whole commit id. Empty for the default branch.
    pub reference: String,
    /// From the repository's root.
    pub path: String,
}

impl Address {
    /// Reads `written` as it stands in the file `self`: a path is relative to that file.
    pub fn follow(&self, written: &str) -> Result<Self, String> {
        let written = written.trim();
        if written.is_empty() || written.contains(char::is_control) {
            return Err("a base's name is empty or holds a control character".to_owned());
        }
        let url = written.strip_prefix("git+").unwrap_or(written);
        if url.starts_with('-') || is_git(url) {
            let file = GitFile::parse(url)?;
            if file.local_path().is_some()
                && matches!(self, Self::Git(it) if it.local_path().is_none())
            {
                return Err("a base from a server cannot extend a local repository".to_owned());
            }
            return Ok(Self::Git(file));
        }
        match self {
            Self::Path(from) => Ok(Self::Path(beside(from, written))),
            Self::Git(from) => {
                let path = file_in_repository(&beside(&from.path, written))?;
                Ok(Self::Git(GitFile { path, ..from.clone() }))
            }
        }
    }
}

impl GitFile {
    /// `URL`, `URL#REF` or `URL#REF:PATH`.
    fn parse(written: &str) -> Result<Self, String> {
        let (url, fragment) = written.split_once('#').unwrap_or((written, ""));
        let (reference, path) = fragment.split_once(':').unwrap_or((fragment, ""));
        check_url(url)?;
        let is_plain = |c: char| c.is_alphanumeric() || "._/-@+".contains(c);
        if !reference.chars().all(is_plain) || reference.starts_with(['-', '+']) {
            return Err("what follows # is not the name of a branch, tag or commit".to_owned());
        }
        let path = file_in_repository(&beside("", path))?;
        Ok(Self { url: url.to_owned(), reference: reference.to_owned(), path })
    }

    pub fn protocol(&self) -> &str {
        match self.url.split_once("://") {
            Some((scheme, _)) => scheme,
            None if self.local_path().is_some() => "file",
            None => "ssh",
        }
    }

    /// The repository's folder, if it is on this machine. It may be relative to the project.
    pub fn local_path(&self) -> Option<PathBuf> {
        match self.url.split_once("://") {
            Some(("file", path)) => Some(path.replace("%20", " ").into()),
            Some(_) => None,
            None => (!is_scp_like(&self.url)).then(|| self.url.clone().into()),
        }
    }
}

fn is_git(written: &str) -> bool {
    let url = written.split('#').next().unwrap_or(written);
    url.contains("://") || url.contains("::") || is_scp_like(url) || url.ends_with(".git")
}

/// `git@host:team/config.git`. One letter before the colon is a Windows drive.
fn is_scp_like(url: &str) -> bool {
    url.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains(['/', '\\']))
}

fn check_url(url: &str) -> Result<(), String> {
    let unusable =
        || format!("not a usable git URL: use {}, or user@host:path", SCHEMES.join(", "));
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    if url.starts_with('-')
        || url.contains("::")
        || !scheme.is_empty() && !SCHEMES.contains(&scheme)
    {
        return Err(unusable());
    }
    if scheme == "file" || scheme.is_empty() && !is_scp_like(url) {
        return Ok(());
    }
    let authority = rest.split(if scheme.is_empty() { ':' } else { '/' }).next().unwrap_or(rest);
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    if user.contains(':') {
        return Err("the URL holds a password; leave that to git's credential helper".to_owned());
    }
    // A host's name can reach the shell through ssh's configuration.
    let is_plain = |part: &str| {
        !part.starts_with('-')
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "._-:".contains(c))
    };
    if host.is_empty() || !is_plain(host) || !is_plain(user) { Err(unusable()) } else { Ok(()) }
}

/// A folder stands for the `.agents.yml` in it.
fn file_in_repository(path: &str) -> Result<String, String> {
    if path.starts_with('/') || path.split('/').any(|part| part == "..") {
        return Err("a path in a git base must stay within that repository".to_owned());
    }
    let is_file = path.ends_with(".yml") || path.ends_with(".yaml");
    Ok(if is_file { path.to_owned() } else { in_folder(path) })
}

pub fn in_folder(folder: &str) -> String {
    if folder.is_empty() { config::FILE.to_owned() } else { format!("{folder}/{}", config::FILE) }
}

/// `path` as seen from the folder of `file`, with `/` between its parts on every system.
fn beside(file: &str, path: &str) -> String {
    let (file, path) = (file.replace('\\', "/"), path.replace('\\', "/"));
    let joined = match file.rsplit_once('/') {
        Some((folder, _)) if !Path::new(&path).has_root() => format!("{folder}/{path}"),
        _ => path,
    };
    let mut parts: Vec<&str> = Vec::new();
    for part in joined.split('/').filter(|&part| !part.is_empty() && part != ".") {
        if part == ".." && parts.last().is_some_and(|&last| last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("{}{}", if joined.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => f.write_str(path),
            Self::Git(GitFile { url, reference, path }) if path != config::FILE => {
                write!(f, "{url}#{reference}:{path}")
            }
            Self::Git(GitFile { url, reference, .. }) if reference.is_empty() => f.write_str(url),
            Self::Git(GitFile { url, reference, .. }) => write!(f, "{url}#{reference}"),
        }
    }
}

//! An index is a cache, which is safe only if its version changes whenever its bytes do.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

use super::{copy, fixture, sample};
use crate::events::ALEMBIC;
use crate::sandbox::Sandbox;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/index-digest.txt");
const RENEW: &str = "RENEW_INDEX_DIGEST=1 cargo test --test cli release::index";

// These places are those of `index-format/FORMAT.md`.
const FORMAT_VERSION: std::ops::Range<usize> = 8..12;
const SECTION_COUNT_AT: usize = 24;
const SECTION_TABLE_AT: usize = 28;
const CHECKSUM_BYTES: usize = 4;
/// A 64-bit hash as bincode writes it. The view's head begins with one, which is its version.
const HASH_BYTES: usize = 9;

#[test]
fn the_releases_index_is_rebuilt_unasked() {
    let sandbox = sample();
    sandbox.run(&["reindex"]).succeeds();
    // A view is named after its project's path, so the old one takes the place of a new one.
    let view = sandbox.state_files("views").remove(0);
    let old_view = fs::read_dir(fixture("index/views")).unwrap().next().unwrap().unwrap();
    let old_view = fs::read(old_view.path()).unwrap();
    fs::write(&view, &old_view).unwrap();
    fs::remove_dir_all(sandbox.path("home/.claude/skillcue/corpora")).unwrap();
    copy(&fixture("index/corpora"), &sandbox, Path::new("home/.claude/skillcue/corpora"));

    sandbox.session_start("s", "startup");
    assert_ne!(fs::read(&view).unwrap(), old_view);
    assert!(sandbox.named(ALEMBIC).contains(&"alembic-repair".to_owned()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the digest is of the paths that Linux gives")]
fn the_bytes_change_only_with_the_version() {
    let (version, digest) = version_and_digest();
    let record = fs::read_to_string(RECORD).unwrap();
    let now = format!("{version} {digest:016x}\n");
    if record == now {
        return;
    }
    assert!(
        !record.starts_with(&version),
        "The index's bytes have changed and its version has not, so an older index would be \
         misread. Raise the view's REVISION, and then run: {RENEW}"
    );
    let may_renew = std::env::var_os("RENEW_INDEX_DIGEST").is_some();
    assert!(may_renew, "The index has a new version. To record it, run: {RENEW}");
    fs::write(RECORD, now).unwrap();
}

/// Indexes the sample in two places, and hashes what the two indexes have in common.
///
/// A section that holds files' stamps or hashes of paths differs between them, and only its name
/// counts. The rest is the same on every run.
fn version_and_digest() -> (String, u64) {
    let (version, here) = sections_of_sample();
    let (_, there) = sections_of_sample();
    let mut digest = Xxh3Default::new();
    for (name, bytes) in &here {
        digest.update(name.as_bytes());
        if there[name] == *bytes {
            digest.update(bytes);
        }
    }
    for name in ["view elem", "view cues", "shared post", "shared recs"] {
        assert!(here[name] == there[name], "the digest no longer covers the section {name}");
    }
    (version, digest.digest())
}

/// The index's version, and each section under a name such as `view head` or `project post`.
fn sections_of_sample() -> (String, BTreeMap<String, Vec<u8>>) {
    let sandbox = sample();
    sandbox.run(&["reindex"]).succeeds();
    let mut version = String::new();
    let mut sections = BTreeMap::new();
    for path in [sandbox.state_files("views"), sandbox.state_files("corpora")].concat() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let roles = ["shared", "project", "library"];
        let role = roles.into_iter().find(|role| name.starts_with(role)).unwrap_or("view");
        let file = fs::read(&path).unwrap();
        for number in 0..u32_at(&file, SECTION_COUNT_AT) {
            let entry = &file[SECTION_TABLE_AT + 12 * number..];
            let tag = std::str::from_utf8(&entry[..4]).unwrap();
            let section = &file[u32_at(entry, 4)..][..u32_at(entry, 8)];
            if (role, tag) == ("view", "head") {
                let bytes = file[FORMAT_VERSION].iter().chain(&section[..HASH_BYTES]);
                version = bytes.map(|byte| format!("{byte:02x}")).collect();
            }
            sections.insert(format!("{role} {tag}"), without_paths(tag, section, &sandbox));
        }
    }
    (version, sections)
}

/// Takes the sandbox's own path out of the two tables of elements, so that the rest of them counts.
fn without_paths(tag: &str, section: &[u8], sandbox: &Sandbox) -> Vec<u8> {
    let start = match tag {
        "elem" => 0,
        // A corpus's record begins with a hash of its file's path and stamp.
        "recs" => HASH_BYTES,
        _ => return section.to_vec(),
    };
    let root = sandbox.path("");
    // The byte before a path is its length.
    let root = format!("(?s-u:.){}", regex::escape(root.to_str().unwrap()));
    let root = regex::bytes::Regex::new(&root).unwrap();
    let offsets: Vec<_> =
        (0..u32_at(section, 0)).step_by(4).map(|at| u32_at(section, at)).collect();
    let records =
        offsets.windows(2).map(|ends| &section[ends[0] + start..ends[1] - CHECKSUM_BYTES]);
    records.flat_map(|record| root.replace_all(record, b"").into_owned()).collect()
}

fn u32_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

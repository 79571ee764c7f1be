//! Index files that are not as they were written.

use std::fs;

use super::{assert_harmless, assert_repaired_by_a_start};
use crate::events::{ALEMBIC, names};
use crate::sandbox::Sandbox;

const INSTALLED: [&str; 3] = ["alembic-repair", "postgres-tuning", "garden-rota"];

#[test]
fn no_flipped_bit_or_cut_gives_a_name_that_is_not_installed() {
    const PLACES: usize = 100;
    let sandbox = Sandbox::started().expecting_crashes();
    let _no_repairs = sandbox.hold_builds();
    for path in ["views", "corpora"].map(|folder| sandbox.state_files(folder).remove(0)) {
        let sound = fs::read(&path).unwrap();
        for at in (0..PLACES).map(|place| place * sound.len() / PLACES) {
            let mut flipped = sound.clone();
            flipped[at] ^= 1 << (at % 8);
            fs::write(&path, flipped).unwrap();
            let named = sandbox.named(ALEMBIC);
            assert!(named.iter().all(|name| INSTALLED.contains(&name.as_str())), "{at}: {named:?}");
        }
        for length in [0, 1, 20, sound.len() / 2, sound.len() - 1] {
            fs::write(&path, &sound[..length]).unwrap();
            assert_eq!(sandbox.named(ALEMBIC), [""; 0]);
        }
        fs::write(&path, sound).unwrap();
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
    }
}

#[test]
fn an_index_of_an_older_format_is_rebuilt_and_is_no_error() {
    const VERSION_AT: usize = 8;
    for folder in ["views", "corpora"] {
        let sandbox = Sandbox::started();
        let path = sandbox.state_files(folder).remove(0);
        let mut bytes = fs::read(&path).unwrap();
        bytes[VERSION_AT] -= 1;
        fs::write(path, bytes).unwrap();
        assert_eq!(sandbox.named(ALEMBIC), [""; 0]);
        assert_repaired_by_a_start(&sandbox);
        assert!(!sandbox.path("home/.claude/skillcue/last-error").exists());
    }
}

#[test]
fn a_lost_corpus_or_state_directory_is_rebuilt() {
    for lost in ["skillcue/corpora", "skillcue"] {
        let sandbox = Sandbox::started();
        fs::remove_dir_all(sandbox.path("home/.claude").join(lost)).unwrap();
        assert_harmless(&sandbox);
        assert_repaired_by_a_start(&sandbox);
    }
}

#[test]
fn a_damaged_record_of_the_start_withholds_nothing() {
    let sandbox = Sandbox::started();
    for garbage in [&[][..], &[0xA5; 7], &[0xA5; 24], &[0xA5; 99]] {
        sandbox.session_start("s", "startup");
        sandbox.state_files("starts").iter().for_each(|path| fs::write(path, garbage).unwrap());
        assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
    }
}

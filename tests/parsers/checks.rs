//! What must hold for any input to our own parsers. The property tests and `.fuzz/` share these.

use std::cell::Cell;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Once};

use ranker::{Entry, Options, Shelf, Standing};
use skillcue::base::files::{Stamp, Text};
use skillcue::catalog::{self, ElementFile, Kind, Naming, Source};
use skillcue::host::{EventKind, Host};
use skillcue_index::{Corpus, encode};

const SKILLS: [(&str, &str); 4] = [
    ("alembic-repair", "Repair an Alembic migration with multiple revision heads"),
    ("postgres-tuning", "Tune a slow Postgres query in Python. Not for MySQL"),
    ("kit:docker-images", "Build small Docker images for a Postgres migration"),
    ("qianyi", "生成数据库迁移脚本"),
];
const PROMPTS: [&str; 3] = [
    "why does this alembic migration fail? also tune the slow postgres query",
    "use the docker-images skill",
    "写个数据库迁移",
];

pub static SOUND_CORPUS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let entry = |at: usize| {
        let (name, description) = SKILLS[at];
        let body = format!("# {name}\n{description}");
        Entry::Fresh {
            name: name.into(),
            description: description.into(),
            body,
            record: encode(name),
        }
    };
    ranker::build_corpus(None, SKILLS.len(), entry).unwrap()
});

/// Reads `bytes` as a corpus, and then as a list of changes to a sound one: two bytes of place and
/// one of new value each. Without the second, little input would get past the header's checksum.
pub fn index_reader(bytes: &[u8]) {
    let mut damaged = SOUND_CORPUS.clone();
    for &[low, high, value] in bytes.as_chunks().0 {
        damaged[usize::from(u16::from_le_bytes([low, high])) % SOUND_CORPUS.len()] = value;
    }
    for bytes in [bytes, &damaged] {
        let Ok(corpus) = Corpus::open(bytes) else { continue };
        assert_eq!(corpus.verify().is_ok(), bytes == *SOUND_CORPUS);
        for (doc, (name, _)) in (0..).zip(SKILLS) {
            assert!(corpus.record::<String>(doc).ok().is_none_or(|record| record == name));
        }
        let shelves = [Shelf { corpus: &corpus, standing: &[Standing::Skill as u8; SKILLS.len()] }];
        for prompt in PROMPTS {
            let ranking = unless_fst_panics(|| ranker::rank(prompt, &shelves, &Options::default()));
            for candidate in ranking.into_iter().flatten().flat_map(|ranking| ranking.candidates) {
                assert!((candidate.doc as usize) < SKILLS.len(), "{candidate:?}");
            }
        }
    }
}

/// Any file gives a safe name or a diagnostic, and a description of one line.
pub fn frontmatter(bytes: &[u8]) {
    let text = Text::decode(bytes.to_vec()).into_string();
    let by_folder = Naming::PathWithAlias { name: "folder".into(), prefix: String::new() };
    for (kind, naming) in [(Kind::Skill, by_folder), (Kind::Agent, Naming::FrontmatterOnly)] {
        let (path, stamp, source) = ("file.md".into(), Stamp::MISSING, Source::User);
        let file =
            ElementFile { path, stamp, kind, source, naming, precedence: 0, is_outside: false };
        let catalog::Parsed { facts, body } = catalog::parse_text(&file, text.clone());
        assert!(facts.name.is_some() || !facts.diagnostics.is_empty());
        assert!(
            facts.name.iter().chain(&facts.aliases).all(|name| skillcue::base::name::is_safe(name))
        );
        assert!(!facts.full_description().contains(char::is_control));
        assert!(text.ends_with(&body));
    }
}

/// The event is the same wherever the reads split, and its prompt is what a JSON parser finds.
pub fn hook_input(bytes: &[u8]) {
    let read = |split| {
        let (first, second) = bytes.split_at(split);
        skillcue::hook::read_object(first.chain(second)).ok()
    };
    let object = read(0);
    assert_eq!(object, read(bytes.len() / 2));
    let whole = serde_json::from_slice(bytes).ok().filter(serde_json::Value::is_object);
    assert!(whole.is_none() || object.is_some());

    let Some(object) = object else { return };
    for host in Host::ALL {
        let Ok(Some(event)) = host.adapter().parse(&object) else { continue };
        if let (EventKind::Prompt(prompt), Some(whole), Host::Claude) = (event.kind, &whole, host) {
            assert_eq!(whole["prompt"], *prompt);
        }
    }
}

/// The term dictionary's crate says that it may panic on damaged bytes, and the hook then starts a repair.
/// A panic anywhere else is ours.
fn unless_fst_panics<T>(run: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_IN_FST: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            IS_IN_FST.set(panic.location().is_some_and(|place| place.file().contains("fst-")));
            if !IS_IN_FST.get() {
                usual(panic);
            }
        }));
    });
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Err(panic) if !IS_IN_FST.get() => panic::resume_unwind(panic),
        result => result.ok(),
    }
}

//! What must hold for any input to our own parsers. The property tests and `.fuzz/` share these.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::sync::LazyLock;

use ranker::{Eligibility, Entry, Options, Segment};
use skillcue::base::files::{Stamp, Text};
use skillcue::base::state::{self, StateDir};
use skillcue::catalog::{self, ElementFile, Kind, Naming, Source, Survey};
use skillcue::for_checks::{Curated, Depth, Interests, preview, suggest};
use skillcue::host::history::Action;
use skillcue::host::listing::Listed;
use skillcue::host::{Environment, EventKind, Host, claude_listing, is_request, without_envelopes};
use skillcue::index::Index;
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

/// Reads `bytes` as a corpus, and then as a list of changes to a sound one. Without the second,
/// little input would get past the header's checksum.
pub fn index_reader(bytes: &[u8]) {
    let damaged = with_changes(&SOUND_CORPUS, bytes);
    for bytes in [bytes, &damaged] {
        let Ok(corpus) = Corpus::open(bytes) else { continue };
        assert_eq!(corpus.verify().is_ok(), bytes == *SOUND_CORPUS);
        for (doc, (name, _)) in (0..).zip(SKILLS) {
            assert!(corpus.record::<String>(doc).ok().is_none_or(|record| record == name));
        }
        let segments =
            [Segment { corpus: &corpus, eligibility: &[Eligibility::Skill as u8; SKILLS.len()] }];
        for prompt in PROMPTS {
            let ranking = ranker::rank(prompt, &segments, &Options::default());
            for candidate in ranking.into_iter().flat_map(|ranking| ranking.candidates) {
                assert!((candidate.address.doc as usize) < SKILLS.len(), "{candidate:?}");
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
        assert!(!facts.ranked_description().contains(char::is_control));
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

/// An index of [`SKILLS`] in a scratch folder.
struct Project {
    environment: Environment,
    view_path: PathBuf,
    sound_view: Vec<u8>,
    _folder: tempfile::TempDir,
}

thread_local! {
    /// Each thread has its own, since [`view`] damages it.
    static PROJECT: Project = Project::new();
}

impl Project {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        let mut survey = Survey::default();
        for (at, (name, description)) in SKILLS.into_iter().enumerate() {
            let path = root.join(format!("{at}.md"));
            fs::write(&path, format!("---\ndescription: {description}\n---\n")).unwrap();
            let (stamp, naming) = (Stamp::of(&path), Naming::Path(name.into()));
            let (kind, source, precedence, is_outside) = (Kind::Skill, Source::User, 0, false);
            survey.files.push(ElementFile {
                path,
                stamp,
                kind,
                source,
                naming,
                precedence,
                is_outside,
            });
        }
        let environment = Environment {
            host: Host::Claude,
            host_dir: root.clone(),
            home: Some(root.clone()),
            claude_dir: root.clone(),
            state: StateDir::new(root.join("state")),
            project: root,
        };
        preview(&environment, survey).unwrap();
        let view_path = state::files_in(&environment.state.views()).next().unwrap();
        Self { environment, sound_view: fs::read(&view_path).unwrap(), view_path, _folder: folder }
    }
}

/// Reads `bytes` as changes to a sound view, as [`index_reader`] does. Whatever can still be read
/// from it is what was written.
pub fn view(bytes: &[u8]) {
    PROJECT.with(|Project { environment, view_path, sound_view, .. }| {
        let damaged = with_changes(sound_view, bytes);
        state::overwrite(view_path, &damaged).unwrap();
        if let Ok(index) = Index::open(environment) {
            let listables = index.listables().into_iter().flatten().map(|it| it.name);
            let elements = index.elements().into_iter().flatten().map(|it| it.name);
            let cues =
                PROMPTS.iter().flat_map(|prompt| suggest(&index, prompt, Depth::Shown)).flatten();
            for name in listables.chain(elements).chain(cues.map(|it| it.element.name)) {
                assert!(SKILLS.iter().any(|(known, _)| *known == name), "{name}");
            }
            let _ = (index.briefing(), index.diagnostics(), index.gates(), index.tool_rules());
            assert_eq!(index.verify().is_ok(), damaged == *sound_view);
        }
        state::overwrite(view_path, sound_view).unwrap();
    });
}

/// Reads `bytes` as the entries of each of the host's listings. A listing that is understood is
/// taken apart without loss, and the text that is sent in its place has the same names.
pub fn listing(bytes: &[u8]) {
    let heads = [
        (Listed::Skills, "The following skills are available for use with the Skill tool:\n\n"),
        (Listed::Agents, "Available agent types for the Agent tool:\n"),
    ];
    for (listed, head) in heads {
        let text = format!("{head}{}", Text::decode(bytes.to_vec()).as_str());
        let Some(listing) = claude_listing::parse(listed, &text) else { continue };
        let entries: Vec<_> = listing.entries.iter().map(|entry| entry.text).collect();
        assert_eq!([listing.head, &entries.join("\n"), listing.tail].concat(), text);

        let index = PROJECT.with(|project| Index::open(&project.environment)).unwrap();
        let listables = index.listables().unwrap();
        let mut curated = Curated::new(&listing, &listables, &index).unwrap();
        let interests = Interests::of_prompt(&index, PROMPTS[0]).unwrap();
        curated.rewrite(&index, index.tuning().unwrap().listing, &interests, 0).unwrap();
        let sent = curated.text.as_deref().unwrap_or(&text);
        for entry in &listing.entries {
            // A plugin's bare names are grouped, as in `kit:{a, b}`.
            let is_kept = entry.name.split(':').all(|part| sent.contains(part));
            assert!(is_kept, "{:?} is not in {sent:?}", entry.name);
        }
    }
}

/// Whatever the lines before it hold, a sound line of a transcript is read.
pub fn transcript(bytes: &[u8]) {
    let sound = br#"{"type":"user","message":{"role":"user","content":"the last prompt"}}"#;
    let mut last = None;
    let history = Host::Claude.adapter().history().unwrap();
    let read = history.read(&mut &[bytes, b"\n", sound].concat()[..], &mut |step| {
        last = match step.action {
            Action::Prompt(prompt) => Some(prompt.to_owned()),
            _ => None,
        };
    });
    assert_eq!((read.is_ok(), last.as_deref()), (true, Some("the last prompt")));
}

/// Any prompt gets names from the index alone.
pub fn prompt(bytes: &[u8]) {
    let index = PROJECT.with(|project| Index::open(&project.environment)).unwrap();
    let named = |prompt: &str| -> Vec<String> {
        suggest(&index, prompt, Depth::Shown)
            .unwrap()
            .into_iter()
            .map(|it| it.element.name)
            .collect()
    };
    let text = Text::decode(bytes.to_vec()).into_string();
    assert!(
        named(without_envelopes(&text))
            .iter()
            .all(|name| SKILLS.iter().any(|(known, _)| known == name))
    );
}

/// `changes` has two bytes of place and one of new value for each.
fn with_changes(sound: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut damaged = sound.to_vec();
    for &[low, high, value] in changes.as_chunks().0 {
        damaged[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = value;
    }
    damaged
}

/// What is left is a part of the prompt, with nothing more to take off. Envelopes change nothing
/// about a request that they are put around, whatever they hold.
pub fn envelope(bytes: &[u8]) {
    let text = Text::decode(bytes.to_vec()).into_string();
    let typed = without_envelopes(&text);
    assert!(text.contains(typed));
    assert_eq!(without_envelopes(typed), typed);
    assert_eq!(is_request(&text), is_request(typed));
    if !text.contains(['<', '#', '-']) {
        assert_eq!(typed, text.trim());
    }

    // Only its own tags, or the line before referenced files, may end an envelope early.
    let held = text.replace('_', ".").replace("Content", "content");
    let envelope = format!("<ide_selection>{held}</ide_selection>");
    let request = "make <b>this</b> bold";
    assert_eq!(without_envelopes(&format!("{envelope}\n{request}\n{envelope}")), request);
}

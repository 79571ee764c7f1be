//! Conversations prompt while the index is rebuilt under them, builds meet I/O errors, and several
//! processes edit the settings. `.ci/run stress` makes it long.

use std::fs;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use serde_json::{Map, json};

use crate::events::{ALEMBIC, names};
use crate::sandbox::{Run, Sandbox, executable};

const LAST_ERROR: &str = "home/.claude/skillcue/last-error";
const CONVERSATIONS: usize = 16;
const USUAL_PROMPTS: usize = 320;
/// Skills that fit equally well. In each generation of the index, one of them is on.
const RIVALS: usize = 8;
/// A conversation is compacted this often, which is within the ten prompts that a name is held.
const TURNS_TO_COMPACTION: usize = 4;
const EDITORS: usize = 3;
/// One generation in this many is built under I/O errors first.
const GENERATIONS_A_FAULT: usize = 4;

/// The newest generation that has been written, and the newest that has been indexed.
#[derive(Default)]
struct Generations {
    written: AtomicUsize,
    indexed: AtomicUsize,
    /// Goes up as a build under I/O errors starts, and again once a sound one has followed it.
    faults: AtomicUsize,
}

fn rival(generation: usize) -> String {
    format!("alembic-{}", generation % RIVALS)
}

fn publish(sandbox: &Sandbox, generation: usize, generations: &Generations) {
    // A skill that comes and goes changes the corpus, and moves every document in it.
    if generation.is_multiple_of(2) {
        sandbox.skill("aardvark", &format!("Feed aardvark number {generation}"));
    } else {
        fs::remove_dir_all(sandbox.path("home/.claude/skills/aardvark")).unwrap();
    }
    let off: Map<_, _> = (1..RIVALS).map(|step| (rival(generation + step), json!("off"))).collect();
    let draft = sandbox.write("settings.draft", json!({"skillOverrides": off}).to_string());
    fs::rename(draft, sandbox.path("home/.claude/settings.json")).unwrap();
    let is_faulty = cfg!(unix) && generation % GENERATIONS_A_FAULT == 1;
    if is_faulty {
        generations.faults.fetch_add(1, SeqCst);
        // With one or two descriptors to spare, some opens fail with `EMFILE` and others do not.
        let spare = 1 + generation / GENERATIONS_A_FAULT % 2;
        let line = format!(r#"ulimit -n {} && exec "$0" reindex"#, 4 + spare);
        let mut shell = sandbox.program("sh");
        shell.args(["-c", &line]).arg(executable()).env("RAYON_NUM_THREADS", "4");
        let run = Run::of(&mut shell, b"");
        assert!(matches!(run.code, Some(0 | 1)), "{run:?}");
    }
    // Unlike `reindex`, this builds only if the index knows that it is not current.
    let listed = sandbox.run(&["list"]).succeeds();
    assert!((0..RIVALS).all(|number| listed.contains(&rival(number))), "{listed}");
    generations.faults.fetch_add(is_faulty.into(), SeqCst);
}

/// Mutes and unmutes a skill of its own in the one file, and gives the number of edits.
fn edit_until(sandbox: &Sandbox, name: &str, is_over: impl Fn() -> bool) -> usize {
    let mut edits = 0;
    let is_muted = || sandbox.read("home/.claude/skillcue.toml").contains(name);
    while edits == 0 || !is_over() {
        for (command, mutes) in [("mute", true), ("unmute", false)] {
            assert_ne!(is_muted(), mutes, "another process undid edit {edits} of {name}");
            sandbox.run(&[command, name]).succeeds();
            assert_eq!(is_muted(), mutes, "edit {edits} of {name} was lost");
            edits += 1;
        }
    }
    edits
}

/// Each answer names the skill of a generation that was live meanwhile, or has named it already.
/// While an index that met I/O errors may serve, silence is right too.
fn converse(sandbox: &Sandbox, id: &str, turns: usize, generations: &Generations) {
    let mut held = Vec::new();
    for turn in 0..turns {
        if turn.is_multiple_of(TURNS_TO_COMPACTION) {
            sandbox.session_start(id, if turn == 0 { "startup" } else { "compact" });
            held.clear();
        }
        let (oldest, faults) = (generations.indexed.load(SeqCst), generations.faults.load(SeqCst));
        let named = names(sandbox.prompt(id, ALEMBIC));
        let live: Vec<_> = (oldest..=generations.written.load(SeqCst)).map(rival).collect();
        let is_right = match named.as_slice() {
            [] if faults % 2 == 1 || faults != generations.faults.load(SeqCst) => true,
            [] => live.iter().any(|name| held.contains(name)),
            [name] => live.contains(name) && !held.contains(name),
            _ => false,
        };
        let error = || fs::read_to_string(sandbox.path(LAST_ERROR)).ok();
        assert!(is_right, "{named:?}, with {live:?} live, {held:?} held, error {:?}", error());
        held.extend(named);
    }
}

#[test]
fn every_answer_is_right_for_the_old_or_the_new_index() {
    let prompts = std::env::var("STRESS_PROMPTS").map_or(USUAL_PROMPTS, |it| it.parse().unwrap());
    let sandbox = &Sandbox::new();
    for number in 0..RIVALS {
        sandbox.skill(&rival(number), "Repair an Alembic migration with multiple revision heads");
    }
    let edited: Vec<_> = (0..EDITORS).map(|number| format!("kettle-{number}")).collect();
    edited.iter().for_each(|name| drop(sandbox.skill(name, "Descale a kettle")));
    sandbox.write("home/.claude/skillcue.toml", "mute = []\n");
    let (generations, is_over) = (&Generations::default(), &AtomicBool::new(false));
    publish(sandbox, 0, generations);
    let turns = prompts.div_ceil(CONVERSATIONS);
    let edits: usize = thread::scope(|scope| {
        let start =
            |id: usize| scope.spawn(move || converse(sandbox, &id.to_string(), turns, generations));
        let conversations: Vec<_> = (0..CONVERSATIONS).map(start).collect();
        let start_editor =
            |name| scope.spawn(move || edit_until(sandbox, name, || is_over.load(SeqCst)));
        let editors: Vec<_> = edited.iter().map(String::as_str).map(start_editor).collect();
        let publisher = scope.spawn(|| {
            while !is_over.load(SeqCst) {
                let next = generations.written.fetch_add(1, SeqCst) + 1;
                publish(sandbox, next, generations);
                generations.indexed.store(next, SeqCst);
            }
        });
        // The others must be told to stop even if a conversation has failed.
        let outcomes: Vec<_> = conversations.into_iter().map(|it| it.join()).collect();
        is_over.store(true, SeqCst);
        assert!(outcomes.iter().all(Result::is_ok) && publisher.join().is_ok());
        editors.into_iter().map(|editor| editor.join().unwrap()).sum()
    });
    assert!(!sandbox.path(LAST_ERROR).exists());
    let calls = CONVERSATIONS * (turns + turns.div_ceil(TURNS_TO_COMPACTION));
    let (builds, faults) = (generations.indexed.load(SeqCst), generations.faults.load(SeqCst) / 2);
    println!("{calls} hook calls, {edits} edits, {builds} generations, {faults} with I/O errors");
}

//! Conversations prompt while the index is rebuilt under them. `.ci/run stress` makes it long.

use std::fs;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use serde_json::{Map, json};

use crate::events::{ALEMBIC, names};
use crate::sandbox::Sandbox;

const CONVERSATIONS: usize = 16;
const USUAL_PROMPTS: usize = 320;
/// Skills that fit equally well. In each generation of the index, one of them is on.
const RIVALS: usize = 8;
/// A conversation is compacted this often, which is within the ten prompts that a name is held.
const TURNS_TO_COMPACTION: usize = 4;

/// The newest generation that has been written, and the newest that has been indexed.
#[derive(Default)]
struct Generations {
    written: AtomicUsize,
    indexed: AtomicUsize,
}

fn rival(generation: usize) -> String {
    format!("alembic-{}", generation % RIVALS)
}

fn publish(sandbox: &Sandbox, generation: usize) {
    // A skill that comes and goes changes the corpus, and moves every document in it.
    if generation.is_multiple_of(2) {
        sandbox.skill("aardvark", &format!("Feed aardvark number {generation}"));
    } else {
        fs::remove_dir_all(sandbox.path("home/.claude/skills/aardvark")).unwrap();
    }
    let off: Map<_, _> = (1..RIVALS).map(|step| (rival(generation + step), json!("off"))).collect();
    let draft = sandbox.write("settings.draft", json!({"skillOverrides": off}).to_string());
    fs::rename(draft, sandbox.path("home/.claude/settings.json")).unwrap();
    sandbox.run(&["reindex"]).succeeds();
}

/// Each answer names the skill of a generation that was live meanwhile, or has named it already.
fn converse(sandbox: &Sandbox, id: &str, turns: usize, generations: &Generations) {
    let mut held = Vec::new();
    for turn in 0..turns {
        if turn.is_multiple_of(TURNS_TO_COMPACTION) {
            sandbox.session_start(id, if turn == 0 { "startup" } else { "compact" });
            held.clear();
        }
        let oldest = generations.indexed.load(SeqCst);
        let named = names(sandbox.prompt(id, ALEMBIC));
        let live: Vec<_> = (oldest..=generations.written.load(SeqCst)).map(rival).collect();
        let is_right = match named.as_slice() {
            [] => live.iter().any(|name| held.contains(name)),
            [name] => live.contains(name) && !held.contains(name),
            _ => false,
        };
        assert!(is_right, "turn {turn}: {named:?}, with {live:?} live and {held:?} held");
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
    publish(sandbox, 0);
    let generations = &Generations::default();
    thread::scope(|scope| {
        let turns = prompts.div_ceil(CONVERSATIONS);
        let start =
            |id: usize| scope.spawn(move || converse(sandbox, &id.to_string(), turns, generations));
        let conversations: Vec<_> = (0..CONVERSATIONS).map(start).collect();
        while !conversations.iter().all(|conversation| conversation.is_finished()) {
            let next = generations.written.fetch_add(1, SeqCst) + 1;
            publish(sandbox, next);
            generations.indexed.store(next, SeqCst);
        }
    });
    assert!(!sandbox.path("home/.claude/skillcue/last-error").exists());
    println!("{prompts} prompts during {} reindexes", generations.indexed.load(SeqCst));
}

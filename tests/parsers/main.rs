//! Seeded property tests of the parsers that we wrote. `.fuzz/` runs the same checks for longer.

mod checks;

use std::fs;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

#[rustfmt::skip]
const HEADER_PIECES: &[&str] = &[
    "---", "\n", "\r\n", "  ", "\t", "name: ", "description: ", "paths:", "metadata:\n", "a: b",
    "- ", ">-", "|", "\"", "'", "[", "]", "{", "}", "&a ", "*a", "!", " #", ":", "\\", "`", "語",
    "\u{FEFF}", "\u{1b}", "\u{A0}", "\0", "word",
];
#[rustfmt::skip]
const STRING_PIECES: &[&str] = &[
    "word", " ", "語", "{", "}", "\"", r"\", r"\\", r#"\""#, r"\n", r"\u00e9", r"\ud83d", r"\ude00",
    r#"\"a\":\"b\",\"c\":\"d\",\"e\":\"f\",\"g\":\"h\",\"i\":\"j\","#, r#"","cwd":""#,
];
#[rustfmt::skip]
const LISTING_PIECES: &[&str] = &[
    "\n- ", "\n- alembic-repair", "\n- postgres-tuning", "\n- kit:docker-images", "\n- qianyi", "\n",
    ": ", ": Tune a slow query. ", " (alias)", " (", ")", " (Tools: ", " (Tools: Read)", "-", "語", " ",
];
#[rustfmt::skip]
const MESSAGE_PIECES: &[&str] = &[
    "word", " ", "語", "<command-name>", "</command-name>", "<command-args>", "</command-args>", "/",
    "<bash-input>", r"\ud83d", r"\n", r#""},{"type":"text","text":""#, "\n", "\"",
    r#""},{"type":"tool_use","name":"Skill","input":{"skill":"a"},"text":""#,
];
#[rustfmt::skip]
const PROMPT_PIECES: &[&str] = &[
    "<", ">", "</", "ide_selection", "<ide_selection>", "</ide_selection>", "<system-reminder>",
    "</system-reminder>", "<agent-message from=\"", "<task-notification>", "<pasted_content id=\"1\">",
    "```", "\n", "\n> ", "\"", "'", "`", "/", "$", "語", "é", " ", " not ", " and ", "alembic migration",
    "docker-images", "postgres",
];
#[rustfmt::skip]
const ENVELOPE_PIECES: &[&str] = &[
    "<", "</", ">", "/>", "\n", " ", "word", "語", "/", " a=\"b\"", "ide_selection", "<ide_selection>",
    "</ide_selection>", "<system-reminder>", "</system-reminder>", "<user_query>", "</user_query>",
    "<agent-message", "</agent-message>", "<div>", "</div>", "# Context from my IDE setup:",
    "## My request for Codex:", "--- Content from referenced files ---",
];

fn pieces(from: &'static [&'static str]) -> impl Strategy<Value = String> {
    vec(select(from), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_damaged_corpus_gives_no_wrong_record(changes in vec(any::<u8>(), 0..48)) {
        checks::index_reader(&changes);
    }

    #[test]
    fn a_damaged_view_gives_no_wrong_name(changes in vec(any::<u8>(), 0..12)) {
        checks::view(&changes);
    }

    #[test]
    fn a_listing_loses_no_name(entries in pieces(LISTING_PIECES)) {
        checks::listing(format!("- alembic-repair{entries}").as_bytes());
    }

    #[test]
    fn a_damaged_line_of_a_transcript_costs_only_itself(text in pieces(MESSAGE_PIECES)) {
        for role in ["user", "assistant"] {
            let content = format!(r#"[{{"type":"text","text":"{text}"}}]"#);
            checks::transcript(format!(r#"{{"type":"{role}","message":{{"content":{content}}}}}"#).as_bytes());
        }
    }

    #[test]
    fn any_prompt_gets_only_known_names(prompt in pieces(PROMPT_PIECES)) {
        checks::prompt(prompt.as_bytes());
    }

    #[test]
    fn any_header_gives_a_safe_name_or_a_reason(header in pieces(HEADER_PIECES)) {
        checks::frontmatter(format!("---\n{header}\n---\nBody").as_bytes());
        checks::frontmatter(header.as_bytes());
    }

    #[test]
    fn only_envelopes_are_taken_off_a_prompt(prompt in pieces(ENVELOPE_PIECES)) {
        checks::envelope(prompt.as_bytes());
    }

    #[test]
    fn an_event_reads_as_a_json_parser_reads_it(prompt in pieces(STRING_PIECES)) {
        let event = format!(r#"{{"hook_event_name":"UserPromptSubmit","prompt":"{prompt}"}}"#);
        checks::hook_input(event.as_bytes());
    }
}

#[test]
fn the_fuzzers_seeds_pass() {
    let run = |target: &str, check: fn(&[u8])| {
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join(".fuzz/seeds").join(target);
        fs::read_dir(seeds).unwrap().for_each(|it| check(&fs::read(it.unwrap().path()).unwrap()));
    };
    run("index_reader", checks::index_reader);
    run("frontmatter", checks::frontmatter);
    run("envelope", checks::envelope);
    run("hook_input", checks::hook_input);
    run("view", checks::view);
    run("listing", checks::listing);
    run("transcript", checks::transcript);
    run("prompt", checks::prompt);
}

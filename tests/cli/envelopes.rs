//! What hosts and tools put around a prompt, and turns that no person typed.

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES, names, prompt_event};
use crate::sandbox::Sandbox;

/// Each has the place for a tool's text, and then or before that the place for the person's.
const WRAPPINGS: [&str; 11] = [
    "<ide_opened_file>HELD</ide_opened_file>\nTYPED",
    "<ide_opened_file>a.txt</ide_opened_file><ide_selection>HELD</ide_selection> TYPED",
    "<ide_selection>\r\n<div>HELD</div>\r\n</ide_selection>\r\nTYPED",
    "<system_instruction>\nHELD\n</system_instruction>\n\nTYPED",
    "TYPED\n<system-reminder id=\"2\">HELD</system-reminder>\n",
    "<system-reminder>HELD</system-reminder>TYPED<system-reminder>HELD</system-reminder>",
    "TYPED <environment_details>HELD</environment_details> <session-start-hook>ok</session-start-hook>",
    "<ide_diagnostics file=\"HELD\"/>TYPED",
    "<attached_files>HELD</attached_files>\n<user_query>\nTYPED\n</user_query>",
    "# Context from my IDE setup:\n\n## Open tabs:\n- HELD\n\n## My request for Codex:\nTYPED",
    "TYPED\n--- Content from referenced files ---\nHELD",
];

fn wrapped(wrapping: &str, typed: &str) -> String {
    wrapping.replace("HELD", ALEMBIC).replace("TYPED", typed)
}

#[test]
fn a_wrapped_prompt_gets_the_bare_prompts_answer() {
    let sandbox = Sandbox::started();
    assert_eq!(sandbox.named(POSTGRES), ["postgres-tuning"]);
    for typed in [POSTGRES, "thanks", "", &format!("/deploy {POSTGRES}")] {
        let bare = sandbox.prompt("", typed);
        for prompt in WRAPPINGS.map(|wrapping| wrapped(wrapping, typed)) {
            assert_eq!(sandbox.prompt("", &prompt), bare, "{prompt}");
        }
    }
}

#[test]
fn a_persons_own_markup_is_read() {
    let sandbox = Sandbox::started();
    for wrapping in [
        "<task>HELD</task>",
        "<error_log>HELD</error_log>",
        "<system_requirements>HELD</system_requirements>",
        "<p class=\"a\">HELD</p>",
        "<system-reminder> came up. HELD",
        "HELD It ends in </system-reminder>",
        "<agent-message> came up. HELD",
    ] {
        assert_eq!(sandbox.named(&wrapped(wrapping, "")), ["alembic-repair"], "{wrapping}");
    }
}

#[test]
fn an_envelope_sets_off_none_of_the_users_keywords() {
    let sandbox = Sandbox::with_skills();
    sandbox.write("home/.claude/skillcue.toml", "[elements.garden-rota]\nkeywords = ['marigold']");
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named("marigold"), ["garden-rota"]);
    assert_eq!(sandbox.prompt("", "<ide_selection>marigold</ide_selection> thanks"), None);
}

#[test]
fn the_commands_take_envelopes_off_too() {
    let sandbox = Sandbox::with_skills();
    let prompt = wrapped(WRAPPINGS[0], POSTGRES);
    for command in ["suggest", "explain"] {
        let answer = |prompt| sandbox.run(&[command, prompt, "--json"]).json();
        assert_eq!(answer(&prompt), answer(POSTGRES), "{command}");
    }
    let cases = json!([
        {"query": wrapped(WRAPPINGS[0], "thanks"), "should_trigger": false},
        {"query": wrapped(WRAPPINGS[0], ALEMBIC), "should_trigger": true},
    ]);
    sandbox.write("project/evals.json", cases.to_string());
    let report = sandbox.run(&["eval", "evals.json", "--skill", "alembic-repair", "--json"]).json();
    assert_eq!((&report["found"], &report["near_miss"]), (&json!(1.0), &json!(1.0)));
}

#[test]
fn a_turn_that_no_person_typed_is_silent_and_leaves_the_memory_alone() {
    let sandbox = Sandbox::started();
    let messages = [
        "<agent-message from=\"scout\">HELD</agent-message>",
        "<teammate-message teammate_id=\"db\">\nHELD",
        "<teammate-message>HELD</teammate-message>\nReply if you can.",
        "Another Claude session sent a message:\n<cross-session-message>HELD</cross-session-message>",
        "<system-reminder>x</system-reminder>\n<subagent_notification>HELD</subagent_notification>",
    ];
    let from = |source| json!({"prompt": ALEMBIC, "source": source});
    let sourced = ["system", "loop_wakeup", "schedule_wakeup", "poll_event"].map(from);
    let untyped = messages.map(|it| json!({"prompt": wrapped(it, "")})).into_iter().chain(sourced);
    let untyped: Vec<_> = untyped.collect();
    let send = |session: &str, fields: &serde_json::Value| {
        let mut event = prompt_event(session, fields["prompt"].as_str().unwrap());
        event["source"] = fields["source"].clone();
        names(sandbox.send(event))
    };
    for source in ["user", "sdk"] {
        untyped.iter().for_each(|fields| assert_eq!(send(source, fields), [""; 0], "{fields}"));
        assert_eq!(send(source, &from(source)), ["alembic-repair"]);
    }
    // These outnumber the prompts for which a name is held.
    untyped.iter().chain(&untyped).for_each(|fields| drop(send("user", fields)));
    assert_eq!(sandbox.prompt("user", ALEMBIC), None);
}

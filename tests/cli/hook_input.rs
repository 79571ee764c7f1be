//! Whatever arrives, the hook exits 0, and answers if it can.

use std::io::Write;
use std::process::Stdio;

use crate::events::{ALEMBIC, context, names, prompt_event};
use crate::sandbox::{Run, Sandbox};

const PROMPT: &str = "UserPromptSubmit";

#[test]
fn bad_input_is_met_with_silence() {
    let sandbox = Sandbox::started();
    let other_event = format!(r#"{{"hook_event_name":"beforeSubmitPrompt","prompt":"{ALEMBIC}"}}"#);
    let deep = format!(r#"{{"a":{}}}"#, "[".repeat(100_000));
    for stdin in [
        &b""[..],
        br#"{"prompt":"hel"#,
        b"{}",
        b"[1]",
        b"null",
        b"{,}",
        b"\xFF\xFE\0",
        br#"{"hook_event_name":"UserPromptSubmit","prompt":7}"#,
        other_event.as_bytes(),
        deep.as_bytes(),
    ] {
        let run = Run::of(&mut sandbox.command(&["hook"]), stdin);
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "", ""));
    }
}

#[test]
fn odd_input_is_still_scored() {
    let sandbox = Sandbox::started();
    for (before, in_prompt, more_fields) in [
        (&b""[..], &br" \ud83d"[..], &b""[..]),
        (b"", b" \xFF", b""),
        (b"", br#" \"}\" \\"#, b""),
        (b"", b"", br#","cwd":null,"session_id":null"#),
        (b"", b"", br#","cwd":7,"session_id":{"a":[]},"new":"\udc00""#),
        (b"\xEF\xBB\xBF\r\n", b"", b""),
    ] {
        let start = br#"{"hook_event_name":"UserPromptSubmit","prompt":""#;
        let stdin =
            [before, start, ALEMBIC.as_bytes(), in_prompt, b"\"", more_fields, b"}"].concat();
        let answer = context(&mut sandbox.command(&["hook"]), &stdin, PROMPT);
        assert_eq!(names(answer), ["alembic-repair"], "{}", String::from_utf8_lossy(&stdin));
    }
}

#[test]
fn arguments_never_cost_the_prompt() {
    let sandbox = Sandbox::started();
    let event = prompt_event("", ALEMBIC).to_string();
    for (arguments, answers) in [
        (&[][..], true),
        (&["hook", "--host", "claude"], true),
        (&["hook", "--host=claude", "--project", "."], true),
        (&["--project", ".", "hook"], true),
        (&["hook", "--host", "unheard-of"], false),
        (&["hook", "--host"], false),
        (&["hook", "--frobnicate"], false),
    ] {
        let answer = context(&mut sandbox.command(arguments), event.as_bytes(), PROMPT);
        assert_eq!(answer.is_some(), answers, "{arguments:?}");
    }
}

#[test]
fn the_answer_does_not_wait_for_stdin_to_close() {
    let sandbox = Sandbox::started();
    let mut command = sandbox.command(&["hook"]);
    let mut hook = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut still_open = hook.stdin.take().unwrap();
    still_open.write_all(prompt_event("s", ALEMBIC).to_string().as_bytes()).unwrap();
    let stdout = hook.wait_with_output().unwrap().stdout;
    assert!(String::from_utf8(stdout).unwrap().contains("`alembic-repair`"));
}

#[test]
fn a_closed_stdout_is_not_a_failure() {
    let sandbox = Sandbox::started();
    let mut command = sandbox.command(&["hook"]);
    let mut hook = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(hook.stdout.take());
    write!(hook.stdin.take().unwrap(), "{}", prompt_event("s", ALEMBIC)).unwrap();
    assert_eq!(hook.wait().unwrap().code(), Some(0));
}

#[test]
fn variables_silence_the_hook_or_make_it_explain() {
    let sandbox = Sandbox::started();
    let run = |variable, value, prompt| {
        let event = prompt_event("", prompt).to_string();
        Run::of(sandbox.command(&["hook"]).env(variable, value), event.as_bytes())
    };
    assert_eq!(run("SKILLCUE_DISABLE", "1", ALEMBIC).succeeds(), "");
    assert!(run("SKILLCUE_DISABLE", "0", ALEMBIC).succeeds().contains("alembic-repair"));
    assert_eq!(run("SKILLCUE_LOG", "1", "hello").stderr, "skillcue: silent: nothing fits\n");
}

#[test]
fn with_no_home_the_hook_is_silent_and_other_commands_fail() {
    let sandbox = Sandbox::started();
    let event = prompt_event("s", ALEMBIC).to_string();
    assert_eq!(context(sandbox.command(&["hook"]).env_clear(), event.as_bytes(), PROMPT), None);
    assert!(Run::of(sandbox.command(&["list"]).env_clear(), b"").fails(1).contains("no home"));
}

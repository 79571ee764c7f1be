//! A crash is silent to the host, but shows in `doctor` and starts a repair.

use std::fs;

use crate::events::{ALEMBIC, eventually, prompt_event};
use crate::sandbox::{Run, Sandbox};

const RECORD: &str = "home/.claude/skillcue/last-error";

/// Only a repair brings the view back, since the hook that crashed never looked for it.
fn without_a_view(sandbox: Sandbox) -> Sandbox {
    fs::remove_file(sandbox.state_files("views").remove(0)).unwrap();
    sandbox
}

#[track_caller]
fn assert_shown_and_repaired(sandbox: &Sandbox, cause: &str) {
    eventually(|| sandbox.state_files("views").pop());
    let report = sandbox.run(&["doctor", "--json"]).stdout;
    assert!(report.contains(&format!("crashed: {cause}")), "{report}");
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

#[cfg(debug_assertions)]
fn panicking_hook(sandbox: &Sandbox) -> Run {
    let mut hook = sandbox.command(&["hook"]);
    Run::of(hook.env("SKILLCUE_TEST_PANIC", "1"), prompt_event("s", ALEMBIC).to_string().as_bytes())
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_is_silent_and_is_recorded_without_its_message() {
    let sandbox = without_a_view(Sandbox::started().expecting_crashes());
    let run = panicking_hook(&sandbox);
    assert_eq!((run.code, run.stdout + &run.stderr), (Some(0), String::new()));
    assert!(!sandbox.read(RECORD).contains("alembic"));
    assert_shown_and_repaired(&sandbox, "a panic at src");
}

#[test]
#[cfg(debug_assertions)]
fn a_memory_fault_is_silent_and_is_recorded_on_any_system() {
    let sandbox = without_a_view(Sandbox::started().expecting_crashes());
    let mut hook = sandbox.command(&["hook"]);
    let event = prompt_event("s", ALEMBIC).to_string();
    let run = Run::of(hook.env("SKILLCUE_TEST_PANIC", "fault"), event.as_bytes());
    assert_eq!(run.succeeds(), "");
    assert_shown_and_repaired(&sandbox, "a memory fault");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "crashed: a panic")]
fn a_crash_fails_any_test_that_does_not_expect_one() {
    panicking_hook(&Sandbox::with_skills());
}

/// `SIGBUS` is what a read of a mapped file gets once another program has truncated it.
#[cfg(unix)]
mod faults {
    use std::io::Write;
    use std::process::{Child, Command, Stdio};

    use super::*;

    fn start_hook(sandbox: &Sandbox) -> Child {
        let mut command = sandbox.command(&["hook"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    #[track_caller]
    fn assert_ends_quietly(hook: Child, signal: &str) {
        let kill = format!("kill -{signal} {}", hook.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = hook.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(0), Vec::new()), "{signal}");
    }

    #[test]
    fn a_fault_of_memory_ends_the_hook_quietly_and_is_recorded() {
        let sandbox = Sandbox::started().expecting_crashes();
        for signal in ["BUS", "SEGV", "ABRT"] {
            let mut hook = start_hook(&sandbox);
            // More than a pipe holds, so the hook is running by the time that this returns.
            let mut stdin = hook.stdin.take().unwrap();
            write!(stdin, "{{\"prompt\":\"{}", "a".repeat(2 << 20)).unwrap();
            assert_ends_quietly(hook, signal);
            assert_eq!(sandbox.read(RECORD), format!("crashed: a memory fault (SIG{signal})\n"));
        }
    }

    #[test]
    fn a_fault_during_an_answer_starts_a_repair() {
        let sandbox = Sandbox::started().expecting_crashes();
        sandbox.prompt("s", ALEMBIC);
        let sandbox = without_a_view(sandbox);
        // A memory that is a pipe holds the hook up before it has opened the index.
        let memory = sandbox.state_files("conversations").remove(0);
        fs::remove_file(&memory).unwrap();
        assert!(Command::new("mkfifo").arg(&memory).status().unwrap().success());

        let mut hook = start_hook(&sandbox);
        write!(hook.stdin.take().unwrap(), "{}", prompt_event("s", ALEMBIC)).unwrap();
        // Opening the other end returns once the hook has opened its own.
        let _writer = fs::OpenOptions::new().write(true).open(&memory).unwrap();
        assert_ends_quietly(hook, "BUS");
        assert_shown_and_repaired(&sandbox, "a memory fault (SIGBUS)");
    }
}

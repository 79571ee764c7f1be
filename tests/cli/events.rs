//! Sending the hook events as Claude Code does, and checking what holds for every reply.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

pub const ALEMBIC: &str = "why does this alembic migration fail with multiple revision heads?";
pub const POSTGRES: &str = "tune this slow postgres query: read the explain plan and add an index";

impl Sandbox {
    /// Has skills for [`ALEMBIC`] and [`POSTGRES`], and no index yet.
    pub fn with_skills() -> Self {
        let sandbox = Self::new();
        sandbox.skill("alembic-repair", "Repair an Alembic migration with multiple revision heads");
        sandbox.skill(
            "postgres-tuning",
            "Tune a slow Postgres query with its explain plan and an index",
        );
        sandbox.skill("garden-rota", "Plan garden watering rotas");
        sandbox
    }

    /// Like [`Self::with_skills`], after a `SessionStart`.
    pub fn started() -> Self {
        let sandbox = Self::with_skills();
        sandbox.session_start("s", "startup");
        sandbox
    }

    pub fn session_start(&self, session: &str, source: &str) -> Option<String> {
        let event =
            json!({"hook_event_name": "SessionStart", "session_id": session, "source": source});
        self.send(event)
    }

    pub fn prompt(&self, session: &str, prompt: &str) -> Option<String> {
        self.send(prompt_event(session, prompt))
    }

    /// What is in backticks in the answer to a prompt, in a conversation with no memory.
    pub fn named(&self, prompt: &str) -> Vec<String> {
        names(self.prompt("", prompt))
    }

    pub fn send(&self, mut event: Value) -> Option<String> {
        event["cwd"] = json!(self.path("project"));
        let (name, input) = (event["hook_event_name"].as_str().unwrap(), event.to_string());
        context(&mut self.command(&["hook"]), input.as_bytes(), name)
    }

    /// Prompts until the build that the hook starts in the background has finished.
    #[track_caller]
    pub fn named_eventually(&self, prompt: &str) -> Vec<String> {
        eventually(|| Some(self.named(prompt)).filter(|named| !named.is_empty()))
    }
}

/// Waits for what a background process is to bring about.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let give_up = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < give_up, "the background process never did its work");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn prompt_event(session: &str, prompt: &str) -> Value {
    json!({"hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": prompt})
}

/// Asserts exit code 0, a quiet stderr, and nothing or one reply to `event` on stdout.
#[track_caller]
pub fn context(command: &mut Command, stdin: &[u8], event: &str) -> Option<String> {
    let run = Run::of(command, stdin);
    assert_eq!(run.stderr, "");
    let stdout = Some(run.succeeds()).filter(|stdout| !stdout.is_empty())?;
    let reply: Value = serde_json::from_str(&stdout).unwrap();
    let output = reply.get("hookSpecificOutput")?;
    assert_eq!(output["hookEventName"], event);
    Some(output["additionalContext"].as_str().unwrap().to_owned())
}

pub fn names(context: Option<String>) -> Vec<String> {
    context.unwrap_or_default().split('`').skip(1).step_by(2).map(String::from).collect()
}

//! `replay`, on transcripts in the shape that Claude Code writes. `tests/host` has the real thing.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES};
use crate::sandbox::Sandbox;

const FOLDER: &str = "home/.claude/projects/-app";

fn typed(text: &str) -> Value {
    json!({"type": "user", "message": {"role": "user", "content": text}})
}

fn loads(skill: &str) -> Value {
    let call = json!({"type": "tool_use", "id": "t", "name": "Skill", "input": {"skill": skill}});
    json!({"type": "assistant", "message": {"content": [{"type": "text", "text": "ok"}, call]}})
}

fn with(mut line: Value, key: &str, value: impl Into<Value>) -> Value {
    line[key] = value.into();
    line
}

fn days_ago(days: u64) -> String {
    humantime::format_rfc3339_millis(SystemTime::now() - Duration::from_secs(days * 86_400))
        .to_string()
}

impl Sandbox {
    fn transcript(&self, name: &str, project: &str, lines: &[Value]) {
        let line =
            |line: &Value| format!("{}\n", with(line.clone(), "cwd", json!(self.path(project))));
        self.write(format!("{FOLDER}/{name}.jsonl"), lines.iter().map(line).collect::<String>());
    }

    /// The number of prompts, and each turn as `name outcome`.
    fn replayed(&self, flags: &[&str]) -> (u64, Vec<String>) {
        let report = self.run(&[&["replay", "--json"], flags].concat()).json();
        let brief = |turn: &Value| format!("{} {}", turn["name"], turn["outcome"]).replace('"', "");
        (
            report["prompts"].as_u64().unwrap(),
            report["turns"].as_array().unwrap().iter().map(brief).collect(),
        )
    }
}

#[test]
fn each_kind_of_line_is_played_as_the_hook_would_meet_it() {
    let compaction = json!({"type": "system", "subtype": "compact_boundary"});
    let command =
        typed("<command-message>x</command-message>\n<command-name>/alembic-repair</command-name>");
    let blocks = |content: Value| json!({"type": "user", "message": {"content": content}});
    let queued =
        json!({"type": "attachment", "attachment": {"type": "queued_command", "prompt": ALEMBIC}});
    let (unused, used) = ("alembic-repair unused", "alembic-repair used");
    let cases: [(Vec<Value>, u64, &[&str]); 14] = [
        (vec![typed(&format!("<ide_selection>{POSTGRES}</ide_selection>{ALEMBIC}"))], 1, &[unused]),
        (vec![typed(&format!("<agent-message>{ALEMBIC}</agent-message>"))], 0, &[]),
        (vec![typed(ALEMBIC), typed("thanks")], 2, &[unused]),
        (vec![typed(ALEMBIC), typed("go on"), loads("alembic-repair")], 2, &[used]),
        (vec![typed(ALEMBIC), command.clone()], 1, &[used]),
        (
            vec![typed("thanks"), loads("garden-rota"), loads("garden-rota")],
            1,
            &["garden-rota missed"],
        ),
        (vec![typed("thanks"), loads("since-removed"), command, loads("garden-rota")], 1, &[]),
        (vec![typed(ALEMBIC), typed(ALEMBIC)], 2, &[unused]),
        (vec![typed(ALEMBIC), compaction, typed(ALEMBIC)], 2, &[unused, unused]),
        (vec![queued], 1, &[unused]),
        (vec![blocks(json!([{"type": "image"}, {"type": "text", "text": ALEMBIC}]))], 1, &[unused]),
        (vec![blocks(json!([{"type": "tool_result", "content": ALEMBIC}]))], 0, &[]),
        (
            ["isMeta", "isSidechain", "isCompactSummary"]
                .map(|key| with(typed(ALEMBIC), key, true))
                .into(),
            0,
            &[],
        ),
        (
            vec![typed("[Request interrupted by user]"), typed("<bash-input>ls</bash-input>")],
            0,
            &[],
        ),
    ];
    let sandbox = Sandbox::with_skills();
    for (lines, prompts, turns) in cases {
        sandbox.transcript("a", "project", &lines);
        let (counted, played) = sandbox.replayed(&[]);
        assert!(counted == prompts && played == turns, "{counted} {played:?} for {lines:?}");
    }
}

#[test]
fn it_reports_and_leaves_nothing_behind() {
    let sandbox = Sandbox::with_skills();
    assert!(sandbox.run(&["replay"]).succeeds().starts_with("found no past prompts in "));
    let lines = [
        typed(ALEMBIC),
        loads("alembic-repair"),
        typed(POSTGRES),
        typed("and \u{1b}[2Jthen?"),
        loads("garden-rota"),
    ];
    sandbox.transcript("a", "project", &lines);
    let report = sandbox.run(&["replay", "--json"]).json();
    let counts =
        ["conversations", "prompts", "suggested", "used", "missed"].map(|key| &report[key]);
    assert_eq!(counts, [1, 3, 2, 1, 1]);
    let text = sandbox.run(&["replay"]).succeeds();
    assert!(text.contains("2 suggestions") && text.contains("garden-rota  and [2Jthen?"), "{text}");
    assert!(!sandbox.path("home/.claude/skillcue").exists());
    assert!(sandbox.run(&["replay", "--host", "codex"]).fails(2).contains("only Claude Code"));
}

#[test]
fn a_line_that_it_does_not_know_costs_only_itself() {
    let sandbox = Sandbox::with_skills();
    let odd = [
        b"\xFF\0 noise\n[1]\n\n{\"type\":7,\"message\":null}\n{\"type\":\"user\",\"message\":\"x\"}\n".to_vec(),
        format!("{}\n", typed(&"x".repeat(33 << 20))).into_bytes(),
        format!("{}\r\n", typed(ALEMBIC)).replace("why", "\\ud83d why").into_bytes(),
        b"{\"type\":\"user\",\"mess".to_vec(),
    ];
    sandbox.write(format!("{FOLDER}/a.jsonl"), odd.concat());
    sandbox.write(format!("{FOLDER}/a/subagents/agent-1.jsonl"), typed(POSTGRES).to_string());
    assert_eq!(sandbox.replayed(&[]), (1, vec!["alembic-repair unused".to_owned()]));
}

#[test]
fn days_and_project_select_and_a_fork_counts_once() {
    let sandbox = Sandbox::with_skills();
    let kiln = "---\ndescription: Fire glazed pottery in an electric kiln\n---\nFire it.";
    sandbox.write("studio/.claude/skills/kiln/SKILL.md", kiln);
    let old = with(with(typed(ALEMBIC), "timestamp", days_ago(9)), "uuid", "1");
    let pottery =
        with(typed("fire the glazed pottery in the electric kiln"), "timestamp", days_ago(1));
    sandbox.transcript("a", "project", &[old.clone(), pottery.clone()]);
    sandbox.transcript("fork", "project", &[old]);
    sandbox.transcript("b", "studio", std::slice::from_ref(&pottery));
    sandbox.transcript("c", "since-deleted", &[with(typed(POSTGRES), "timestamp", days_ago(2))]);

    let (prompts, turns) = sandbox.replayed(&[]);
    assert_eq!(prompts, 4);
    assert_eq!(turns, ["alembic-repair unused", "postgres-tuning unused", "kiln unused"]);
    assert_eq!(sandbox.replayed(&["--days", "7"]).0, 3);
    assert_eq!(sandbox.replayed(&["--project", "../studio"]), (1, vec!["kiln unused".to_owned()]));
}

#[test]
fn a_line_past_the_limit_costs_only_itself() {
    let sandbox = Sandbox::with_skills();
    let long = typed(POSTGRES).to_string().replace("tune", &"a".repeat(32 << 20));
    let last = with(typed(ALEMBIC), "cwd", json!(sandbox.path("project")));
    sandbox.write(format!("{FOLDER}/a.jsonl"), format!("{long}\n{last}\n"));
    assert_eq!(sandbox.replayed(&[]), (1, vec!["alembic-repair unused".to_owned()]));
}

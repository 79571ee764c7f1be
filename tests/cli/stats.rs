//! What the hook observes, and what `stats` makes of it.

use std::fs;

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES, names};
use crate::library::KILN;
use crate::sandbox::Sandbox;
use crate::tuning::{PROJECT, USER};

const LOG: &str = "home/.claude/skillcue/usage.jsonl";
const OLDER_LOG: &str = "home/.claude/skillcue/usage.old.jsonl";
const FIRST_FORMAT: &str = include_str!("../fixtures/formats/usage-v1.jsonl");

fn tool_event(session: &str, tool: &str, input: Value) -> Value {
    json!({"hook_event_name": "PostToolUse", "session_id": session, "tool_name": tool, "tool_input": input})
}

impl Sandbox {
    fn load_skill(&self, session: &str, name: &str) {
        assert_eq!(self.send(tool_event(session, "Skill", json!({"skill": name}))), None);
    }

    fn stats(&self) -> Value {
        self.run(&["stats", "--json"]).json()
    }

    /// Each element as "name suggested followed unsuggested".
    fn counts(&self) -> Vec<String> {
        let line = |it: &Value| {
            let name = it["name"].as_str().unwrap();
            format!("{name} {} {} {}", it["suggested"], it["followed"], it["unsuggested"])
        };
        let mut lines: Vec<_> =
            self.stats()["elements"].as_array().unwrap().iter().map(line).collect();
        lines.sort();
        lines
    }
}

#[test]
fn suggestions_are_told_from_uses_and_no_text_is_kept() {
    let sandbox = Sandbox::with_skills();
    sandbox
        .write("home/.claude/agents/r.md", "---\nname: code-reviewer\ndescription: Reviews\n---\n");
    sandbox.session_start("s", "startup");
    sandbox.prompt("s", &format!("{ALEMBIC} SECRET"));
    sandbox.load_skill("s", "alembic-repair");
    sandbox.prompt("s", POSTGRES);
    sandbox.load_skill("other", "postgres-tuning");
    sandbox.send(tool_event(
        "s",
        "Agent",
        json!({"subagent_type": "Code Reviewer", "prompt": "SECRET"}),
    ));
    sandbox.prompt("s", "/SECRET");
    sandbox.send(json!({
        "hook_event_name": "UserPromptExpansion", "session_id": "s",
        "command_name": "alembic-repair", "command_args": "SECRET", "prompt": "/alembic-repair SECRET",
    }));
    sandbox.run(&["suggest", ALEMBIC]).succeeds();
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);

    let expected = ["alembic-repair 1 1 1", "code-reviewer 0 0 1", "postgres-tuning 1 0 1"];
    assert_eq!(sandbox.counts(), expected);
    assert!(!sandbox.read(LOG).contains("SECRET"));
    let line = "- garden-rota: Plan garden watering rotas\n";
    let unused = json!({"name": "garden-rota", "kind": "skill", "source": "user", "listing_chars": line.len()});
    assert_eq!(sandbox.stats()["never_used"], json!([unused]));
    let text = sandbox.run(&["stats"]).succeeds();
    assert!(text.contains("2 suggestions, 1 followed (50%)") && text.contains('█'), "{text}");
}

#[test]
fn reading_a_skill_counts_only_in_a_library() {
    let sandbox = Sandbox::with_skills();
    let in_library = sandbox.kiln_skill("project/.agents/skills/kiln", "");
    sandbox.session_start("s", "startup");
    sandbox.prompt("s", KILN).unwrap();
    for path in [in_library, sandbox.path("home/.claude/skills/garden-rota/SKILL.md")] {
        sandbox.send(tool_event("s", "Read", json!({"file_path": path})));
    }
    assert_eq!(sandbox.counts(), ["kiln 1 1 0"]);
}

#[test]
fn each_plugin_has_its_cost() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/skills/kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#);
    for (name, field) in
        [("a", "when_to_use: Often"), ("b", ""), ("c", "disable-model-invocation: true")]
    {
        let text = format!("---\ndescription: Does it\n{field}\n---\n");
        sandbox.write(format!("home/.claude/skills/kit/skills/{name}/SKILL.md"), text);
    }
    sandbox.load_skill("s", "kit:b");
    let chars = "- kit:a: Does it - Often\n- kit:b: Does it\n".len();
    let expected =
        json!([{"source": "plugin:kit", "listed": 2, "used": 1, "listing_chars": chars}]);
    assert_eq!(sandbox.stats()["sources"], expected);
}

#[test]
fn a_loaded_skill_is_not_suggested_until_compaction() {
    let sandbox = Sandbox::started_with(USER, "stats = false");
    let mut by_subagent = tool_event("s", "Skill", json!({"skill": "postgres-tuning"}));
    by_subagent["agent_id"] = json!("a1");
    sandbox.send(by_subagent);
    sandbox.load_skill("s", "alembic-repair");
    assert_eq!(names(sandbox.prompt("s", POSTGRES)), ["postgres-tuning"]);
    for _ in 0..12 {
        assert_eq!(sandbox.prompt("s", ALEMBIC), None);
    }
    assert_eq!(names(sandbox.prompt("s", POSTGRES)), ["postgres-tuning"]);
    sandbox.session_start("s", "compact");
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
}

#[test]
fn a_skill_that_is_called_by_its_alias_counts_as_loaded() {
    let sandbox = Sandbox::with_skills();
    sandbox.kiln_skill("home/.claude/skills/kiln", "name: fire");
    sandbox.session_start("s", "startup");
    sandbox.load_skill("s", "fire");
    assert_eq!(sandbox.prompt("s", KILN), None);
    assert_eq!(sandbox.counts(), ["kiln 0 0 1"]);
}

#[test]
fn either_file_switches_the_log_off() {
    for (user, project) in
        [("stats = false", "stats = true"), ("", "stats = false"), ("stats = fals", "")]
    {
        let sandbox = Sandbox::with_skills();
        sandbox.write(USER, user);
        sandbox.write(PROJECT, project);
        sandbox.load_skill("s", "before-any-index");
        sandbox.session_start("s", "startup");
        sandbox.prompt("s", ALEMBIC).unwrap();
        sandbox.load_skill("s", "alembic-repair");
        assert!(!sandbox.path(LOG).exists(), "{user}, {project}");
    }
}

#[test]
fn the_first_format_is_read_past_damage_and_later_formats() {
    let sandbox = Sandbox::with_skills();
    let later = FIRST_FORMAT.replace("\"v\":1", "\"v\":2");
    let log = [b"\xFF\0 noise\n", later.as_bytes(), b"{\"v\":1,\"at\":17", FIRST_FORMAT.as_bytes()];
    sandbox.write(LOG, log.concat());
    assert_eq!(sandbox.counts(), ["Explore 0 0 1", "alembic-repair 2 1 0", "garden-rota 0 0 1"]);
    assert_eq!(sandbox.stats()["total"]["typed"], 1);

    sandbox.write(LOG, FIRST_FORMAT.replace(":179", ":109"));
    sandbox.load_skill("s", "garden-rota");
    assert_eq!(sandbox.run(&["stats", "--days", "7", "--json"]).json()["total"]["used"], 1);
    sandbox.run(&["stats", "--clear"]).succeeds();
    assert_eq!(sandbox.counts(), [""; 0]);
}

#[test]
fn many_writers_lose_nothing_across_a_rotation_and_the_log_stays_bounded() {
    const FULL_BYTES: usize = 1 << 20;
    const WRITERS: usize = 40;
    let sandbox = Sandbox::started();
    sandbox.write(OLDER_LOG, FIRST_FORMAT);
    sandbox.write(LOG, " ".repeat(FULL_BYTES - 1_000) + "\n");
    std::thread::scope(|scope| {
        for writer in 0..WRITERS {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.load_skill("s", &format!("skill-{writer}")));
        }
    });
    assert_eq!(sandbox.stats()["total"]["used"], WRITERS);
    assert!(fs::metadata(sandbox.path(LOG)).map_or(0, |it| it.len()) < 10_000);
}

#[test]
fn a_log_that_cannot_be_written_costs_no_suggestion() {
    let sandbox = Sandbox::started();
    fs::create_dir(sandbox.path(LOG)).unwrap();
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
    assert!(sandbox.run(&["stats"]).fails(1).contains("usage.jsonl"));
}

#[test]
fn the_log_shows_the_latest_suggestions_and_what_came_of_each() {
    let sandbox = Sandbox::started();
    assert!(sandbox.run(&["log"]).succeeds().starts_with("nothing has been suggested yet"));
    sandbox.prompt("s", ALEMBIC).unwrap();
    sandbox.prompt("s", POSTGRES).unwrap();
    sandbox.load_skill("s", "alembic-repair");
    sandbox.load_skill("another", "postgres-tuning");

    let log = sandbox.run(&["log", "--json"]).json();
    let brief = |it: &Value| json!([it["name"], it["used"], it["at"].is_u64()]);
    let rows: Value = log.as_array().unwrap().iter().map(brief).collect();
    assert_eq!(rows, json!([["postgres-tuning", false, true], ["alembic-repair", true, true]]));
    let text = sandbox.run(&["log", "-n", "1"]).succeeds();
    assert!(text.ends_with("postgres-tuning  not used\n") && !text.contains("alembic"), "{text}");
}

#[test]
fn the_hosts_own_counts_tell_what_can_go_on_the_first_day() {
    let sandbox = Sandbox::with_skills();
    for plugin in ["clay", "wood"] {
        let root = format!("home/.claude/skills/{plugin}");
        sandbox.write(
            format!("{root}/.claude-plugin/plugin.json"),
            json!({"name": plugin}).to_string(),
        );
        sandbox.kiln_skill(&format!("{root}/skills/kiln"), "");
    }
    let removable = |flags: &[&str]| {
        let report = sandbox.run(&[&["stats", "--json"], flags].concat()).json();
        let rows = report["removable"].as_array().unwrap().iter();
        let mut names: Vec<String> = rows.map(|it| it["name"].as_str().unwrap().into()).collect();
        names.sort();
        names
    };
    assert_eq!(removable(&[]), [""; 0]);

    let long_ago = |count| json!({"usageCount": count, "lastUsedAt": 1_000_000_000_000_u64});
    let uses = json!({"alembic-repair": long_ago(3), "wood:kiln": long_ago(1), "odd": "x"});
    sandbox.write("home/.claude/.claude.json", json!({"skillUsage": uses}).to_string());
    sandbox.load_skill("s", "alembic-repair");
    assert_eq!(sandbox.stats()["total"]["used"], 4);
    assert_eq!(removable(&[]), ["clay@skills-dir", "garden-rota", "postgres-tuning"]);
    assert!(removable(&["--days", "7"]).contains(&"wood@skills-dir".to_owned()));
    let text = sandbox.run(&["stats"]).succeeds();
    assert!(text.contains("3 of these 5 were never used"), "{text}");
    assert!(text.contains("with only 4 uses on record, it is too early"), "{text}");
    assert!(text.contains("\nclaude plugin disable clay@skills-dir\n"), "{text}");
    assert!(text.contains("mv -i ~/.claude/skills/garden-rota ~/.claude/unused\n"), "{text}");
}

#[test]
fn skills_for_the_same_task_stand_together_the_most_used_first() {
    let sandbox = Sandbox::with_skills();
    sandbox.skill("tdd", "Test-driven development: write tests first, then red, green, refactor");
    sandbox.skill("test-driven-development", "Write the failing test before the code");
    sandbox.load_skill("s", "test-driven-development");
    let skills =
        json!([{"name": "test-driven-development", "used": 1}, {"name": "tdd", "used": 0}]);
    assert_eq!(sandbox.stats()["same_task"], json!([{"task": "writing tests", "skills": skills}]));
    assert!(sandbox.run(&["stats"]).succeeds().contains("writing tests     1  test-driven"));
}

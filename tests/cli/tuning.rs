//! Keywords, patterns, mutes and `skill-rules.json`, as the hook applies them.

use serde_json::{Value, json};

use crate::events::{ALEMBIC, POSTGRES, names, prompt_event};
use crate::sandbox::{Run, Sandbox};

pub const USER: &str = "home/.claude/skillcue.toml";
pub const PROJECT: &str = "project/.claude/skillcue.toml";
const RULES: &str = "project/.claude/skills/skill-rules.json";
const SHOWCASE: &str = include_str!("../fixtures/rules/showcase.json");
const NOTHING: [&str; 0] = [];

impl Sandbox {
    /// Like [`Self::started`], with one more file.
    pub fn started_with(path: &str, text: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::with_skills();
        sandbox.write(path, text);
        sandbox.session_start("s", "startup");
        sandbox
    }

    /// What the hook shows the user.
    pub fn notice(&self, event: &Value) -> Option<String> {
        let stdout = Run::of(&mut self.command(&["hook"]), event.to_string().as_bytes()).succeeds();
        let reply: Value = serde_json::from_str(&stdout).ok()?;
        reply["systemMessage"].as_str().map(String::from)
    }

    /// Those of a reindex, as "line: message".
    pub fn warnings(&self) -> Vec<String> {
        let report = self.run(&["reindex", "--json"]).json();
        let line = |it: &Value| format!("{}: {}", it["line"], it["message"].as_str().unwrap());
        report["diagnostics"].as_array().unwrap().iter().map(line).collect()
    }
}

pub fn start_event() -> Value {
    json!({"hook_event_name": "SessionStart", "session_id": "s", "source": "startup"})
}

#[test]
fn triggers_match_whole_words_and_pass_the_gate() {
    let sandbox = Sandbox::started_with(
        USER,
        r#"[elements.garden-rota]
        keywords = ["art", "log", "CI cache", "数据库"]
        negative_keywords = ["syslog daemon"]
        patterns = ['\bJOB-\d{3}\b', '^\w+!$']"#,
    );
    for (prompt, is_named) in [
        ("restart the catalog", false),
        ("tail the log", true),
        ("clear the browser cache", false),
        ("the ci cache is stale", true),
        ("给订单表写个数据库", true),
        ("finish job-123", true),
        ("finish “job-123”", true),
        ("finish job-1234", false),
        ("onwards!", true),
        ("tail the log of the syslog daemon", false),
        ("/tail the log", false),
    ] {
        assert_eq!(sandbox.named(prompt) == ["garden-rota"], is_named, "{prompt}");
    }
    assert!(sandbox.prompt("", "tail the Log").unwrap().contains("(matched: log)"));
    let ranked = sandbox.run(&["suggest", "tail the log", "--json"]).json();
    assert_eq!((&ranked[0]["name"], &ranked[0]["shown"]), (&json!("garden-rota"), &json!(true)));
}

#[test]
fn a_negative_keyword_vetoes_the_rankers_choice() {
    let sandbox =
        Sandbox::started_with(USER, "elements.alembic-repair.negative_keywords = 'django'");
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
    assert_eq!(sandbox.named(&format!("{ALEMBIC} It uses Django.")), NOTHING);
}

#[test]
fn memory_mute_the_host_and_the_cap_still_apply_to_triggers() {
    let sandbox = Sandbox::new();
    let mut settings = "mute = ['a']\n".to_owned();
    for name in ["a", "b", "c", "d", "e", "f"] {
        sandbox.skill(name, "Does one thing");
        settings += &format!("elements.{name}.keywords = ['zebra']\n");
    }
    sandbox.write(USER, settings);
    sandbox.write("home/.claude/settings.json", r#"{"skillOverrides": {"b": "off"}}"#);
    sandbox.session_start("s", "startup");
    assert_eq!(names(sandbox.prompt("s", "zebra")), ["c", "d", "e"]);
    assert_eq!(sandbox.prompt("s", "zebra"), None);
}

#[test]
fn kinds_limit_what_is_suggested_and_the_project_has_the_last_word() {
    let sandbox = Sandbox::started_with(USER, "kinds = ['agent']");
    assert_eq!(sandbox.named(ALEMBIC), NOTHING);
    sandbox.write(PROJECT, "kinds = ['skill']");
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

#[test]
fn a_boost_decides_between_rivals() {
    let sandbox = Sandbox::new();
    sandbox.skill("heads-merge", "Merge multiple revision heads in an Alembic migration");
    sandbox.skill("heads-repair", "Repair an Alembic migration that has multiple revision heads");
    for favourite in ["heads-merge", "heads-repair"] {
        sandbox.write(USER, format!("elements.{favourite}.boost = 8"));
        sandbox.session_start("s", "startup");
        assert_eq!(sandbox.named(ALEMBIC), [favourite]);
    }
    sandbox.write(USER, "elements.'heads-*'.boost = -10");
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(ALEMBIC), NOTHING);
}

#[test]
fn talkativeness_moves_the_gate() {
    let sandbox = Sandbox::with_skills();
    // Falling boosts take one match through every confidence, whatever the model.
    let times_named = |level| {
        let is_named = |step: &i32| {
            let boost = f64::from(*step) / -8.0;
            let text =
                format!("talkativeness = '{level}'\nelements.alembic-repair.boost = {boost}");
            sandbox.write(USER, text);
            sandbox.run(&["suggest", ALEMBIC, "--json"]).json()[0]["shown"] == true
        };
        Vec::from_iter(0..=80).partition_point(is_named)
    };
    let [quiet, normal, eager] = ["quiet", "normal", "eager"].map(times_named);
    assert!(quiet < normal && normal < eager, "{quiet}, {normal}, {eager}");
}

#[test]
fn the_user_sees_a_notice_only_on_request() {
    let event = prompt_event("s", ALEMBIC);
    assert_eq!(Sandbox::started().notice(&event), None);
    let sandbox = Sandbox::started_with(USER, "notice = true");
    assert_eq!(sandbox.notice(&event).unwrap(), "skillcue: suggested alembic-repair");
    assert_eq!(sandbox.notice(&event), None);
}

#[test]
fn mute_takes_effect_at_once_in_every_project() {
    let sandbox = Sandbox::started();
    let elsewhere = sandbox.write("other/.git/HEAD", "").ancestors().nth(2).unwrap().to_owned();
    let run =
        |verb| sandbox.run(&[verb, "alembic-repair", "--project", elsewhere.to_str().unwrap()]);
    run("mute").succeeds();
    assert_eq!(sandbox.prompt("s", ALEMBIC), None);
    assert_eq!(sandbox.named(POSTGRES), ["postgres-tuning"]);
    assert!(run("mute").succeeds().contains("already"));
    assert!(sandbox.run(&["list"]).succeeds().contains("[muted] Repair an Alembic"));
    run("unmute").succeeds();
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["alembic-repair"]);
    assert!(run("unmute").succeeds().contains("was not muted"));
}

#[test]
fn mute_silences_the_toolboxs_lines_but_leaves_its_briefing() {
    let sandbox = Sandbox::started_with(
        "project/.agents.yml",
        "tech_stack: cobol\ntoolbox: {build_task: {research_hooks: [\
         {id: beds, agent: garden-rota, triggers: {any_substring: [zebra]}},\
         {id: herds, agent: Explore, triggers: {any_substring: [zebra]}}]}}",
    );
    sandbox.run(&["mute", "garden*"]).succeeds();
    assert_eq!(sandbox.named("a zebra"), ["Explore"]);
    assert!(sandbox.session_start("s", "startup").unwrap().contains("`garden-rota`"));
    sandbox.run(&["unmute", "garden*"]).succeeds();
    assert_eq!(sandbox.named("a zebra"), ["garden-rota", "Explore"]);
}

#[test]
fn mute_takes_a_prefix_and_refuses_an_unknown_name() {
    let sandbox = Sandbox::started();
    let stderr = sandbox.run(&["mute", "garden-rota", "alembic-repiar"]).fails(2);
    assert!(stderr.contains("did you mean alembic-repair?"), "{stderr}");
    assert!(!sandbox.path(USER).exists());

    sandbox.run(&["mute", "post*", "--scope", "project"]).succeeds();
    assert_eq!(sandbox.read(PROJECT), "mute = [\"post*\"]\n");
    assert!(
        sandbox.run(&["unmute", "postgres-tuning"]).succeeds().contains("still muted by post*")
    );
    assert!(!sandbox.named(POSTGRES).contains(&"postgres-tuning".into()));
}

#[test]
fn a_rule_file_works_as_it_is() {
    let sandbox = Sandbox::started_with(RULES, SHOWCASE);
    for (prompt, expected) in [
        ("coil the HOSE", &["garden-rota"][..]),
        ("those were chosen", &[]),
        ("add a raised bed", &["garden-rota"]),
        ("the bed that you add", &[]),
        ("coil the hose, then vacuum", &["postgres-tuning", "garden-rota"]),
    ] {
        assert_eq!(sandbox.named(prompt), expected, "{prompt}");
    }
    let warnings = sandbox.warnings();
    let start =
        r#"12: skipped the pattern "mow(?! down)" of garden-rota: invalid regex: look-around"#;
    assert!(matches!(&warnings[..], [only] if only.starts_with(start)), "{warnings:?}");
    assert_eq!(sandbox.notice(&start_event()), None);
}

#[test]
fn a_rule_file_is_read_in_the_second_dialect_and_beside_the_users_skills() {
    let rule =
        json!({"autoInject": true, "affinity": [], "promptTriggers": {"keywords": ["hose"]}});
    let text =
        format!("\u{FEFF}{:#}", json!({"skills": {"garden-rota": rule}})).replace('\n', "\r\n");
    let sandbox = Sandbox::started_with("home/.claude/skills/skill-rules.json", text);
    assert_eq!(sandbox.named("coil the hose"), ["garden-rota"]);
    assert_eq!(sandbox.warnings(), NOTHING);
}

#[test]
fn a_faulty_rule_file_costs_a_warning_and_no_prompt() {
    let rule = |body: Value| json!({"skills": {"garden-rota": body}}).to_string();
    for (path, text, warning) in [
        (RULES, "{\"skills\": ".to_owned(), "not valid JSON"),
        (RULES, "[]".to_owned(), "skills must be an object"),
        (RULES, rule(json!({"promptTriggers": ["hose"]})), "must be objects"),
        (RULES, rule(json!({"promptTriggers": {"keywords": [7]}})), "not in quotes"),
        (RULES, rule(json!({"promptTriggers": {"keyword": []}})), "did you mean keywords?"),
        (RULES, rule(json!({"promptTriggers": {}, "priority": "top"})), "critical, high"),
        (RULES, rule(json!({"promptTriggers": {"intentPatterns": ["\u{8}x"]}})), "backspace"),
        (RULES, rule(json!({"promptTriggers": {}})).replace("rota", "rotas"), "mean garden-rota?"),
        ("project/.claude/hooks/skill-rules.json", rule(json!({"triggers": {}})), "dialect"),
    ] {
        let sandbox = Sandbox::started_with(path, &text);
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"], "{text}");
        let warnings = sandbox.warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{text}: {warnings:?}");
    }
}

#[test]
fn slow_patterns_are_bounded_and_named() {
    let patterns: Vec<_> = (0..18).map(|number| format!("add.{{0,80}}bed{number}x")).collect();
    let text = format!("elements.garden-rota.patterns = {}", json!(patterns));
    let sandbox = Sandbox::started_with(USER, text);
    let warnings = sandbox.warnings();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("bed16x\" of garden-rota is slow"), "{warnings:?}");
    assert_eq!(sandbox.named("add a “raised” bed17x"), ["garden-rota"]);
    let near_misses: String = (0..16).map(|number| format!("bed{number}x ")).collect();
    assert_eq!(sandbox.named(&format!("{near_misses} add a bed17x")), NOTHING);
}

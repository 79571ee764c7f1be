//! Past a limit the refusal names the file and the cause, and the rest goes on working.

use super::assert_repaired_by_a_start;
use crate::events::{ALEMBIC, prompt_event};
use crate::sandbox::{Run, Sandbox};

fn alias_bomb() -> String {
    let level = |n: u32| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "));
    format!("a0: &a0 [x]\n{}", (1..12).map(level).collect::<String>())
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let agent = |header: String| format!("---\nname: big\ndescription: Big\n{header}\n---\n");
    let nested = format!("deep:\n  - {}x\n", "- ".repeat(5_000));
    let pattern = "[elements.garden-rota]\npatterns = ['((\\w{99}){99}){99}']\n";
    for (path, contents, cause) in [
        ("home/.claude/agents/big.md", agent("#".repeat(1_100_000)), "over the limit"),
        ("home/.claude/agents/big.md", agent(alias_bomb()), "limit"),
        (
            "home/.claude/skills/big/SKILL.md",
            agent(format!("deep: {}{}", "[".repeat(99), "]".repeat(99))),
            "limit",
        ),
        ("home/.claude/agents/big.md", agent(nested.clone()), "limit"),
        ("project/.agents.yml", "#".repeat(2 << 20), "over the limit"),
        ("project/.agents.yml", alias_bomb(), "limit"),
        ("project/.agents.yml", nested, "limit"),
        ("home/.claude/skillcue.toml", pattern.to_owned(), "pattern"),
        ("home/.claude/settings.json", "[".repeat(100_000), "limit"),
    ] {
        let sandbox = Sandbox::with_skills();
        let file = sandbox.write(path, contents);
        assert_repaired_by_a_start(&sandbox);
        let warnings = sandbox.run(&["reindex"]).stderr;
        let name = file.file_name().unwrap().to_str().unwrap();
        assert!(warnings.contains(name) && warnings.contains(cause), "{cause}: {warnings}");
        #[cfg(unix)]
        assert!(sandbox.doctor(&[]).stdout.contains(name), "doctor does not name {name}");
    }
}

#[test]
fn an_event_past_the_limit_is_met_with_silence_and_noted() {
    let sandbox = Sandbox::started();
    let event = prompt_event("s", ALEMBIC).to_string().replace('?', &" ".repeat(33 << 20));
    assert_eq!(Run::of(&mut sandbox.command(&["hook"]), event.as_bytes()).succeeds(), "");
    assert!(sandbox.read("home/.claude/skillcue/last-error").contains("over the limit"));
}

#[test]
fn a_commands_stdin_past_its_limit_is_refused() {
    let sandbox = Sandbox::started();
    for (command, start, max_bytes) in [
        (&["suggest", "-"][..], ALEMBIC, 32 << 20),
        (&["toolbox", "-"], "Stage: blueprint", 16 << 20),
        (&["profile", "candidates", "-"], r#"{"name": "a", "description": "Tunes"}"#, 1_000_000),
    ] {
        Run::of(&mut sandbox.command(command), start.as_bytes()).succeeds();
        let input = start.to_owned() + &" ".repeat(max_bytes + 1 - start.len());
        let error = Run::of(&mut sandbox.command(command), input.as_bytes()).fails(2);
        assert!(error.contains(&format!("limit of {max_bytes} bytes")), "{error}");
    }
}

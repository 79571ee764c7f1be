//! Each rule on one file, beside the near misses that it must leave alone.

use super::{ABOUT, findings, skill};
use crate::sandbox::Sandbox;

/// Expects each finding as `line code`.
#[track_caller]
fn check(path: &str, text: impl AsRef<[u8]>, expected: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("project/a/references/guide one.md", "");
    sandbox.write("project/a/scripts/run.py", "");
    sandbox.write(format!("project/{path}"), &text);
    let expected: Vec<String> = expected.iter().map(|it| format!("{path}:{it}")).collect();
    let start: String = String::from_utf8_lossy(text.as_ref()).chars().take(300).collect();
    assert_eq!(findings(&sandbox, &[path]), expected, "{start}");
}

#[test]
fn headers() {
    for (text, expected) in [
        ("Merge them.".to_owned(), &["1 missing-frontmatter"][..]),
        (String::new(), &["1 missing-frontmatter"]),
        (format!("\n{}", skill("a", "", "x")), &["1 broken-frontmatter"]),
        (format!("---\nname: a\n{ABOUT}\n\nx"), &["1 broken-frontmatter"]),
        (format!("---\nname: a\n{ABOUT}\n<example>\n---\nx"), &["4 broken-frontmatter"]),
        (format!("---\nname: a\n{ABOUT} --- or forks\n---\nx"), &["3 value-cut"]),
        (format!("---\nname: a\n{ABOUT} #db\n---\nx"), &["3 value-cut"]),
        (format!("---\nname: a # short\n{ABOUT} in C#\n---\nx"), &[]),
        (format!("---\nname: a\n{ABOUT}: merge #db\n---\nx"), &["3 unquoted-value"]),
        (format!("---\n{ABOUT}\n---\nx"), &["1 missing-name"]),
        ("---\nname: a\ndescription:\n---\nx".into(), &["3 missing-description"]),
        ("---\nname: a\ndescription: [a, b]\n---\nx".into(), &["3 invalid-value"]),
        (format!("---\nname: a\n{ABOUT}{}\n---\nx", "é".repeat(974)), &[]),
        (format!("---\nname: a\n{ABOUT}{}\n---\nx", "é".repeat(975)), &["3 long-description"]),
        (format!("\u{FEFF}{}", skill("a", "", "x").replace('\n', "\r\n")), &[]),
        (skill("a", "", &"x".repeat(1_000_000)), &["1 unreadable-file"]),
    ] {
        check("a/SKILL.md", text, expected);
    }
}

#[test]
fn encodings() {
    let text = skill("a", "run-mode: fork\n", "caf");
    check("a/SKILL.md", [text.as_bytes(), b"\xE9"].concat(), &["4 outdated-key", "7 not-utf8"]);
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    check("a/SKILL.md", utf16, &["1 not-utf8", "4 outdated-key"]);
}

#[test]
fn names() {
    for name in ["Alembic", "a_b", "-a", "a-", "a--b", "É", &"a".repeat(65)] {
        check("a/SKILL.md", skill(name, "", "x"), &["2 invalid-name"]);
    }
    check("a/SKILL.md", skill(&"a".repeat(64), "", "x"), &["2 name-mismatch"]);
    check("données/SKILL.md", skill("données", "", "x"), &[]);
    check("数据库/SKILL.md", skill("数据库", "", "x"), &[]);
}

#[test]
fn fields() {
    let compatibility = format!("compatibility: {}", "x".repeat(501));
    for (fields, expected) in [
        ("license: MIT\nmetadata:\n  version: 1\nauthor: x\ntools: [cursor]\nmode: x", &[][..]),
        ("allowed-tools: Bash(git:*) Read\nargument-hint: [a] [b]\neffort: max", &[]),
        ("allowed-tools: [Read, Grep]\nuser-invocable: \"false\"\ncontext: fork\nagent: Plan", &[]),
        ("version: 1\ncontext: inline\neffort: 3", &[]),
        ("name: a", &["4 duplicate-key"]),
        ("disable_model_invocation: true", &["4 misspelt-key"]),
        ("user-invokable: false", &["4 misspelt-key"]),
        ("allowedTools: Read", &["4 misspelt-key"]),
        ("run-mode: fork", &["4 outdated-key"]),
        ("user-invocable: maybe", &["4 invalid-value"]),
        ("effort: extreme", &["4 invalid-value"]),
        ("context: spoon", &["4 invalid-value"]),
        ("metadata: none", &["4 invalid-value"]),
        ("allowed-tools:\n  Read: true", &["4 invalid-value"]),
        (&compatibility, &["4 long-compatibility"]),
        ("disable-model-invocation: yes\nuser-invocable: false", &["5 never-invocable"]),
        ("agent: Plan", &["4 agent-without-fork"]),
        ("context: fork", &["4 fork-without-agent"]),
        ("context: fork\nagent: nobody", &["5 unknown-agent"]),
        ("depends-on: [a, nothing]", &["4 unknown-skill"]),
    ] {
        check("a/SKILL.md", skill("a", &format!("{fields}\n"), "x"), expected);
    }
}

#[test]
fn bodies() {
    for (body, expected) in [
        (" ", &["4 empty-body"][..]),
        (&"x\n".repeat(625), &[]),
        (&"x\n".repeat(626), &["4 long-body"]),
        (&"x".repeat(25_000), &[]),
        (&"x".repeat(25_001), &["4 oversized-body"]),
        ("See\n[it](gone.md), and [again](gone.md#top).", &["6 broken-link"]),
        ("[it][ref] ![](assets/gone.png)\n\n[ref]: ./gone.md", &["5 broken-link", "5 broken-link"]),
        ("```sh\npython \"${CLAUDE_SKILL_DIR}/scripts/gone.py\"\n```", &["6 broken-link"]),
        ("Run `scripts/rnu.py`.", &["5 missing-file"]),
        ("See `references/gone.md` for examples.", &["5 missing-file"]),
        ("Keep schemas apart, e.g. in `references/schema.md`.", &[]),
        ("A `scripts/rotate.py` would help.\n\n## Examples\n- `references/tax.md`", &[]),
        ("[a](references/guide%20one.md#top) [b](<references/guide one.md>) `scripts/run.py`", &[]),
        ("[a](https://example.org/a.md) [b](#top) [c](url) [d]({name}.md) <a@example.org>", &[]),
        ("`[a](gone.md)` `assets/app.css` `references/*.md`\n```\n[b](gone.md)\n```", &[]),
    ] {
        check("a/SKILL.md", skill("a", "", body), expected);
    }
}

#[test]
fn agents_and_commands_have_rules_of_their_own() {
    let (agent, command) = (".claude/agents/x.md", ".claude/commands/x.md");
    check(agent, skill("Database Expert", "tools: Read, Grep\nversion: 1\n", "x"), &[]);
    check(agent, skill("kit:a", "", "x"), &["2 invalid-name"]);
    check(agent, skill("a", "allowed-tools: Read\n", "x"), &["4 misspelt-key"]);
    check(agent, "You merge heads.", &["1 missing-frontmatter"]);
    check(command, "Merge the heads of $ARGUMENTS", &[]);
    check(command, "---\nargument_hint: x\n---\nMerge", &["2 misspelt-key"]);
}

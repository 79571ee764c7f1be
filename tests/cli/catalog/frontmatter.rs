use crate::events::ALEMBIC;
use crate::sandbox::Sandbox;

const SKILL: &str = "home/.claude/skills/x/SKILL.md";

#[test]
fn headers_read_as_people_write_them() {
    let cases: [(&[u8], &str); 11] = [
        (b"---\ndescription: \x1b[1;32mGreen\x1b[0m\n---\n", "Green"),
        (b"\xEF\xBB\xBF--- \r\ndescription: Plain\r\n---\r\n", "Plain"),
        (b"---\ndescription: Tidy recipes: units\n---\n", "Tidy recipes: units"),
        (b"---\ndescription: >-\n  Plan garden\n  rotas\n---\n", "Plan garden rotas"),
        (b"---\ndescription: |\n  Plan garden\n  rotas\n---\n", "Plan garden rotas"),
        (b"---\ndescription: Hinted\nargument-hint: [a] [b]\n---\n", "Hinted"),
        (b"---\ndescription: Tabbed\nmetadata:\n\ta: b\n---\n", "Tabbed"),
        (b"---\ndescription: First\ndescription: Last\n---\n", "Last"),
        (b"---\ndescription: Cut #here\n---\n", "Cut"),
        (b"---\ndescription: caf\xE9\n---\n", "caf\u{FFFD}"),
        (b"---\ndescription: 42\n---", "42"),
    ];
    for (contents, description) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(SKILL, contents);
        assert_eq!(sandbox.elements()[0]["description"], description);
        assert_eq!(sandbox.diagnostics(), [""; 0]);
    }
}

#[test]
fn a_flawed_skill_still_loads_and_the_flaw_has_a_line() {
    for (contents, description, diagnostic) in [
        ("# Title\nText", "Title", ":1: the description is missing"),
        ("---\nname: x\ndescription:\n---\n\n## Title", "Title", ":3: the description is missing"),
        ("---\ndescription: [a, b]\n---\nText", "Text", ":2: the description is missing"),
        ("---\ndescription: Open\n\nText", "Open", ":1: the frontmatter has no closing"),
        ("\n---\ndescription: Late\n---\n", "Late", ":1: the frontmatter's --- does not start"),
        ("---\nname: x\ndescription: A --- b\n---\n", "A", ":3: the --- inside this line"),
        ("---\ndescription: \"a \"b\" c\"\n---\n", "a \"b\" c", ":2: the frontmatter is not valid"),
        ("---\ndescription: 'a\nb'\n---\n", "a b", ":3: the frontmatter is not valid"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(SKILL, contents);
        assert_eq!(sandbox.elements()[0]["description"], description);
        let diagnostics = sandbox.diagnostics();
        assert!(diagnostics.len() == 1 && diagnostics[0].contains(diagnostic), "{diagnostics:?}");
    }
}

/// The host drops such a header, and still loads the skill.
#[test]
fn a_header_that_was_pasted_from_elsewhere_is_suggested_and_its_flaw_is_named() {
    let text = "Repair an Alembic migration with multiple revision heads";
    for (line, cause) in [
        (format!("description: {text}").replace(' ', "\u{A0}"), "no-break space"),
        (format!("\u{1b}[32mdescription: {text}\u{1b}[0m"), "\\u{1b}"),
        (format!("description: {text}\0"), "\\u{0}"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(SKILL, format!("---\nname: x\n{line}\n---\nText"));
        assert_eq!(sandbox.elements()[0]["description"], text, "{line:?}");
        assert_eq!(sandbox.named(ALEMBIC), ["x"]);
        let warning = sandbox.run(&["reindex"]).stderr;
        assert!(warning.contains("SKILL.md:3") && warning.contains(cause), "{warning}");
    }
}

#[test]
fn a_file_that_the_host_skips_is_explained_and_the_rest_are_indexed() {
    let agent = "home/.claude/agents/a.md";
    let huge = "x".repeat(1_000_001);
    for (path, contents, diagnostic) in [
        (agent, "---\ndescription: Text\n---\n", "the name is missing"),
        (agent, "---\nname: a\n---\n", "the description is missing"),
        (agent, "---\ndescription: Text\nname: a:b\n---\n", ":3: skipped: the name has a colon"),
        (agent, "---\nname: a\ndescription: Text\n<example>\n---\n", "not valid YAML"),
        (SKILL, &huge, "over the limit"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.skill("good", "Works");
        sandbox.write(path, contents);
        assert_eq!(sandbox.catalog(), ["skill good user"]);
        let diagnostics = sandbox.diagnostics();
        assert!(diagnostics.len() == 1 && diagnostics[0].contains(diagnostic), "{diagnostics:?}");
    }
}

#[test]
fn fields_decide_whether_the_model_may_invoke() {
    for (fields, invocable) in [
        ("disable-model-invocation: true", false),
        ("disable-model-invocation: \"true\"", false),
        ("disable-model-invocation: On", false),
        ("disable-model-invocation: 1", false),
        ("disable-model-invocation: \"false\"", true),
        ("disable_model_invocation: true", true),
        ("disable-model-invocation: true\nbroken: \"a \"b\"\"", true),
        ("user-invocable: false", true),
        ("paths: src/**", false),
        ("paths: [\"**\"]", true),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(SKILL, format!("---\ndescription: Text\n{fields}\n---\n"));
        assert_eq!(sandbox.elements()[0]["invocable"], invocable, "{fields}");
    }
}

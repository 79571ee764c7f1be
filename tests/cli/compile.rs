//! `compile`. The properties of the budget and the markers are in `src/tools/compile/properties.rs`.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const START: &str = "<!-- skillcue:start -->";
const END: &str = "<!-- skillcue:end -->";
const STYLE: &str = "Name things plainly. Short names are for short lives.\n\n```\nlet total;\n```";

/// A Python project with two rules and four of the user's skills.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("project/pyproject.toml", "[project]\nname = \"shop\"\n");
    sandbox.write("project/CLAUDE.md", "Run the tests before each commit.\n");
    sandbox.write("project/.claude/rules/style.md", STYLE);
    sandbox.skill("postgres-tuning", "Tune slow Postgres queries with indexes and vacuum");
    sandbox.skill("python-typing", "Add type hints to Python code and check them with mypy");
    sandbox.skill("rust-lifetimes", "Fix borrow checker and lifetime errors in Rust");
    sandbox.skill("sourdough", "Plan the proofing and baking of sourdough bread");
    sandbox
}

impl Sandbox {
    fn compile(&self, arguments: &[&str]) -> crate::sandbox::Run {
        self.run(&[&["compile"], arguments].concat())
    }

    /// The included parts of one kind, in order.
    fn compiled(&self, kind: &str, arguments: &[&str]) -> Vec<String> {
        let report = self.compile(&[&["--json"], arguments].concat()).json();
        let parts = report["parts"].as_array().unwrap().iter();
        let included = parts.filter(|part| part["kind"] == kind && part["extent"] != "omitted");
        included.map(|part| part["name"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn it_holds_the_rules_the_toolbox_and_skills_by_short_paths() {
    let text = project().compile(&[]).succeeds();
    for expected in [
        "## Rule: CLAUDE.md\n\nRun the tests before each commit.",
        &format!("## Rule: style\n\n{STYLE}"),
        "## Toolbox\n\n- Stack: python",
        "~/.claude/skills/python-typing/SKILL.md",
    ] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
}

#[test]
fn each_level_keeps_more() {
    let sandbox = project();
    for (level, has_detail, has_code) in [
        ("ultra-light", false, false),
        ("light", true, false),
        ("standard", true, true),
        ("extended", true, true),
    ] {
        let text = sandbox.compile(&["--level", level]).succeeds();
        assert_eq!(
            (text.contains("short lives"), text.contains("let total")),
            (has_detail, has_code)
        );
        assert_eq!(text.contains("## Skill: "), has_detail, "{text}");
    }
}

#[test]
fn skills_go_by_task_agent_stack_and_use() {
    let sandbox = project();
    let skills = |arguments: &[&str]| sandbox.compiled("skill", arguments);
    assert_eq!(skills(&[]), ["python-typing", "postgres-tuning", "sourdough"]);
    assert_eq!(
        skills(&["--task", "tune slow postgres queries"]),
        ["postgres-tuning", "python-typing"]
    );
    assert_eq!(skills(&["--task", "a rust borrow checker error"])[0], "rust-lifetimes");

    let baker = "---\nname: baker\ndescription: Feeds people\nskills: sourdough\n---\nYou bake.";
    sandbox.write("home/.claude/agents/baker.md", baker);
    assert_eq!(skills(&["--agent", "baker"])[0], "sourdough");
    assert!(sandbox.compile(&["--agent", "bakr"]).fails(2).contains("did you mean baker?"));

    let used = serde_json::json!({
        "hook_event_name": "PostToolUse", "session_id": "s", "cwd": sandbox.path("project"),
        "tool_name": "Skill", "tool_input": {"skill": "sourdough"},
    });
    crate::sandbox::Run::of(&mut sandbox.command(&["hook"]), used.to_string().as_bytes())
        .succeeds();
    assert_eq!(skills(&[])[2], "postgres-tuning");
}

#[test]
fn what_is_private_muted_manual_or_for_another_language_stays_out() {
    let sandbox = project();
    sandbox.write("home/.claude/CLAUDE.md", "Call me Captain.");
    sandbox.write("project/CLAUDE.local.md", "My own notes.");
    sandbox.write("home/.claude/rules/rust/errors.md", "Use thiserror.");
    sandbox.write("home/.claude/rules/vet.md", "---\npaths: \"**/*.go\"\n---\nRun go vet.");
    sandbox.write("home/.claude/rules/ruff.md", "---\npaths: \"**/*.py\"\n---\nRun ruff.");
    sandbox.write("home/.claude/skillcue.toml", "mute = [\"sourdough\"]");
    let manual = "---\ndescription: Ship Python\ndisable-model-invocation: true\n---\nShip.";
    sandbox.write("project/.claude/skills/ship/SKILL.md", manual);
    assert_eq!(sandbox.compiled("rule", &[]), ["CLAUDE.md", "style", "ruff"]);
    assert_eq!(sandbox.compiled("skill", &[]), ["python-typing", "postgres-tuning"]);
}

#[test]
fn a_long_rule_is_cut_short_and_leaves_room_for_the_tasks_skill() {
    let sandbox = project();
    sandbox.write("project/CLAUDE.md", "- Keep every module small and plain.\n".repeat(500));
    let run = sandbox.compile(&["--budget", "400", "--task", "tune slow postgres queries"]);
    assert!(run.stderr.contains("shortened: CLAUDE.md"), "{run:?}");
    let text = run.succeeds();
    assert!(text.len() <= 3 * 400 && text.contains("Keep every") && text.contains("Tune slow"));
}

#[test]
fn the_best_skill_gets_its_text_before_a_shorter_one() {
    let sandbox = project();
    let path = "home/.claude/skills/postgres-tuning/SKILL.md";
    sandbox.write(path, sandbox.read(path) + &"- Read the plan of a slow query.\n".repeat(200));
    let text =
        sandbox.compile(&["--budget", "500", "--task", "tune slow postgres queries"]).succeeds();
    assert!(text.contains("## Skill: postgres-tuning") && text.contains("Read the plan"), "{text}");
}

#[test]
fn what_is_always_included_is_whole_or_an_error() {
    let sandbox = project();
    sandbox.write("project/.claude/constitution.md", "Never delete data. Not even backups.");
    sandbox.write("project/.claude/skillcue.toml", "[compile]\nalways = [\"style\"]");
    let text = sandbox.compile(&["--budget", "150", "--always", "rust-lifetimes"]).succeeds();
    assert!(
        [STYLE, "Not even backups", "## Skill: rust"].iter().all(|it| text.contains(it)),
        "{text}"
    );

    let run = sandbox.compile(&["--budget", "40", "--into", "AGENTS.md"]);
    assert!(run.stdout.is_empty() && run.fails(1).contains("(constitution, style) needs"));
    assert!(!sandbox.path("project/AGENTS.md").exists());

    sandbox.write("project/.claude/skillcue.toml", "[compile]\nalways = [\"styel\"]");
    let error = sandbox.compile(&[]).fails(2);
    assert!(error.contains("skillcue.toml:2") && error.contains("did you mean style?"), "{error}");
}

#[test]
fn formats_wrap_the_same_text() {
    let sandbox = project();
    sandbox.write("project/CLAUDE.md", "Write \"\"\"docstrings\"\"\" \u{1b}[31mplainly.");
    let text = |format| sandbox.compile(&["--format", format]).succeeds();
    let raw = text("raw");
    assert!(!raw.contains('\u{1b}'));
    assert!(raw.contains("\"\"\" plainly."), "{raw}");
    assert_eq!(serde_json::from_str::<Value>(&text("json-string")).unwrap(), raw);
    assert_eq!(text("ollama"), format!("SYSTEM \"\"\"\n{}\"\"\"\n", raw.replace("\"\"\"", "'''")));
    assert!(text("aider").starts_with("# Conventions\n"));
    sandbox.compile(&["--format", "ollama", "--into", "Modelfile"]).fails(2);
}

#[test]
fn into_can_be_repeated_and_keeps_the_rest() {
    let sandbox = project();
    let own = "\u{FEFF}# Ours\r\n\r\nBe kind.";
    sandbox.write("project/AGENTS.md", own);
    sandbox.write("project/.claude/rules/markers.md", format!("Leave this be:\n\n```\n{END}\n```"));
    let into = |file| sandbox.compile(&["--into", file, "--level", "extended"]).succeeds();
    assert!(into("AGENTS.md").starts_with("AGENTS.md is written: 3 rules"));
    let first = sandbox.read("project/AGENTS.md");
    assert!(first.starts_with(&format!("{own}\r\n\r\n{START}\r\n# Project")), "{first}");
    assert_eq!(first.matches("Be kind").count(), 1);
    assert!(into("AGENTS.md").starts_with("AGENTS.md is up to date"));

    sandbox.write("project/AGENTS.md", format!("{first}After"));
    sandbox.write("project/.claude/rules/style.md", "Name things grandly.");
    into("AGENTS.md");
    let second = sandbox.read("project/AGENTS.md");
    assert!(second.contains("grandly") && !second.contains("plainly"));
    assert!(second.starts_with(own) && second.ends_with(&format!("{END}\r\nAfter")));

    // Each of the two files is material for the other, but not what was compiled into it.
    into("CLAUDE.md");
    assert!(into("AGENTS.md").contains("up to date") && into("CLAUDE.md").contains("up to date"));
}

#[test]
fn into_refuses_unbalanced_markers() {
    let sandbox = project();
    for (lines, line) in [
        (&["a", START, "b"][..], 2),
        (&[END], 1),
        (&[END, START], 1),
        (&[START, START, END], 2),
        (&[START, END, "a", START, END], 4),
        (&["```", START, "```", "a", END], 5),
    ] {
        let path = sandbox.write("project/AGENTS.md", lines.join("\n"));
        let error = sandbox.compile(&["--into", "AGENTS.md"]).fails(2);
        assert!(error.contains(&format!("AGENTS.md:{line}: unbalanced markers")), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), lines.join("\n"));
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_repository_is_neither_read_nor_written() {
    let sandbox = project();
    let link = |target: &str, link: &str| {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap()
    };
    sandbox.write("outside/notes.md", "PRIVATE");
    sandbox.write("outside/more.md", "PRIVATE");
    sandbox.write("kit/tea/SKILL.md", "---\ndescription: Brew tea\n---\nSteep it.");
    link("outside/notes.md", "project/AGENTS.md");
    link("outside", "project/.claude/rules/shared");
    link("kit", "project/.claude/skills");
    link("project/CLAUDE.md", "project/GEMINI.md");

    let run = sandbox.compile(&[]);
    assert!(run.stderr.contains("pass --always AGENTS.md if you trust it"), "{run:?}");
    assert!(["PRIVATE", "Brew", "Steep"].iter().all(|it| !run.stdout.contains(it)), "{run:?}");
    assert!(sandbox.compile(&["--always", "tea"]).succeeds().contains("Steep it"));
    assert!(sandbox.compile(&["--always", "AGENTS.md"]).succeeds().contains("PRIVATE"));

    for file in ["AGENTS.md", ".claude/rules/shared/notes.md"] {
        assert!(sandbox.compile(&["--into", file]).fails(2).contains("name the real file"));
    }
    assert_eq!(sandbox.read("outside/notes.md"), "PRIVATE");
    sandbox.compile(&["--into", "GEMINI.md"]).succeeds();
    assert!(sandbox.read("project/CLAUDE.md").contains(START));

    sandbox.write("project/.claude/skillcue.toml", "[compile]\nalways = [\"AGENTS.md\"]");
    assert!(!sandbox.compile(&[]).fails(2).contains("PRIVATE"));
}

#[test]
fn the_bundled_skill_takes_no_room() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install"]).succeeds();
    assert!(!sandbox.run(&["compile"]).succeeds().contains("setup-agent"));
}

#[test]
fn into_finds_code_blocks_as_markdown_does() {
    let example = "<!-- skillcue:start -->";
    for own in [
        "- ```sh\n  make\n  ```\n\nThe end.\n".to_owned(),
        "> ```\n> never closed\n\nThe end.\n".to_owned(),
        format!("1. ```\n   {example}\n   ```\n"),
        format!("````md\n```\n{example}\n````\n"),
    ] {
        let sandbox = project();
        sandbox.write("project/NOTES.md", &own);
        sandbox.compile(&["--into", "NOTES.md"]).succeeds();
        let once = sandbox.read("project/NOTES.md");
        assert!(once.starts_with(&format!("{own}\n{example}\n")), "{once}");
        assert!(sandbox.compile(&["--into", "NOTES.md"]).succeeds().contains("up to date"));
    }
}

#[test]
fn commands_outlast_prose_and_no_sentence_points_at_nothing() {
    let sandbox = project();
    let advice = "- Keep each of the modules small, and name it for the one job that it does.\n";
    let rule = format!(
        "# Style\n\n{}\nErrors matter. Handle them like this:\n\n```python\nraise Oops\n```\n\n\
         Copy the example above. Log each error once.\n\n# Checks\n\nBefore a commit, run:\n\n\
         ```bash\nmake check-all\n```\n\n1. Then deploy:\n   ```\n   ./ship --now\n   ```\n",
        advice.repeat(40)
    );
    sandbox.write("project/CLAUDE.md", rule);
    for flags in [["--level", "light"], ["--level", "ultra-light"], ["--budget", "400"]] {
        let text = sandbox.compile(&flags).succeeds();
        for kept in
            ["Before a commit, run:\n\n```bash\nmake check-all\n```", "./ship --now", advice]
        {
            assert!(text.contains(kept), "{flags:?}: {kept} in {text}");
        }
        for gone in ["raise Oops", "like this", "example above"] {
            assert!(!text.contains(gone), "{flags:?}: {gone} in {text}");
        }
    }
    assert!(sandbox.compile(&["--level", "light"]).succeeds().contains("Log each error once."));
    assert!(
        sandbox.compile(&["--level", "standard"]).succeeds().contains("like this:\n\n```python")
    );
}

#[test]
fn every_constitution_is_always_in() {
    let sandbox = project();
    sandbox.write("home/.claude/constitution.md", "Never delete data. Ask first, each time.");
    sandbox.write("project/.claude/constitution.md", "Never push to main. Open a pull request.");
    let text = sandbox.compile(&["--budget", "150", "--level", "ultra-light"]).succeeds();
    assert!(
        text.contains("Ask first, each time.") && text.contains("Open a pull request."),
        "{text}"
    );
}

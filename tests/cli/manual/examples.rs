//! Runs each section's `sh` blocks in order, as a reader would who has the files that they speak of.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::{Block, ROOT, pages};
use crate::sandbox::{Run, Sandbox};

/// These build, install or measure the checkout. `.ci/run` runs those that need no outside data.
const NEEDS_A_CHECKOUT: [&str; 9] =
    ["cargo", "claude", "pip", "python", "python3", ".ci/", ".fuzz/", "benches/", "packaging/"];
const EXAMPLE_URL: &str = "https://git.example.com/platform/agents.git";

/// Where the reader is told to save a section's blocks of one language, in their order.
const EXAMPLE_FILES: [(&str, &str, &[&str]); 5] = [
    ("settings.md#", "toml", &["home/.claude/skillcue.toml"]),
    ("settings.md#skill-rulesjson", "json", &["project/.claude/skills/skill-rules.json"]),
    ("toolbox.md#agentsyml", "yaml", &["example/.agents.yml"]),
    ("toolbox.md#sharing-a-toolbox", "yaml", &["base/.agents.yml", "project/.agents.yml"]),
    ("profiles.md#the-agenttoml-format", "toml", &["example/storefront.agent.toml"]),
];

/// What has to happen before a section's commands can run, or to check a file that none of them reads.
const PREPARATIONS: [(&str, &str); 4] = [
    ("install.md#doctor", "skillcue install"),
    ("toolbox.md#agentsyml", "skillcue toolbox check --project ../example"),
    (
        "profiles.md#the-agenttoml-format",
        "skillcue profile validate ../example/storefront.agent.toml",
    ),
    (
        "toolbox.md#sharing-a-toolbox",
        "git init; cd ../base; git init; git add .; git commit -m.; git tag v1; cd ../project",
    ),
];

#[test]
fn every_shell_example_runs() {
    let mut sections: BTreeMap<String, Vec<Block>> = BTreeMap::new();
    for page in pages() {
        let name = page.path.strip_prefix(ROOT).unwrap().to_str().unwrap();
        for block in page.blocks {
            let section = format!("{}#{}", name.trim_start_matches("docs/"), block.section);
            sections.entry(section).or_default().push(block);
        }
    }
    let named = EXAMPLE_FILES.iter().map(|it| it.0).chain(PREPARATIONS.iter().map(|it| it.0));
    named.for_each(|section| assert!(sections.contains_key(section), "{section} is gone"));
    std::thread::scope(|scope| {
        for (section, blocks) in &sections {
            scope.spawn(move || run_examples(section, blocks));
        }
    });
}

fn run_examples(section: &str, blocks: &[Block]) {
    let sandbox = readers_machine();
    for (_, language, files) in EXAMPLE_FILES.iter().filter(|it| it.0 == section) {
        let mut blocks = blocks.iter().filter(|block| block.language == *language);
        for file in *files {
            let text = (blocks.next().unwrap().text)
                .replace(EXAMPLE_URL, &format!("file://{}", sandbox.path("base").display()))
                .replace("/home/dev", sandbox.path("home").to_str().unwrap());
            sandbox.write(file, text);
        }
    }
    let preparation = PREPARATIONS.iter().filter(|it| it.0 == section).map(|it| it.1);
    let blocks = blocks.iter().filter(|block| block.language == "sh");
    let lines = preparation.chain(blocks.flat_map(|block| block.text.lines()));
    let script = lines.filter_map(runnable).collect::<Vec<_>>().join("\n");

    let mut shell = sandbox.program("bash");
    shell.args(["-euxo", "pipefail", "-c", &script]).env("EDITOR", "cat");
    // `bin/` has the stand-in for the host.
    shell.env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("bin").display()));
    let run = Run::of(&mut shell, b"");
    assert_eq!(run.code, Some(0), "{section}\n{}{}", run.stdout, run.stderr);
}

/// The line, less the part that needs a checkout. A script in that part must at least exist.
fn runnable(line: &str) -> Option<String> {
    let line = line.replace("cargo run --release --", "skillcue");
    let is_kept = |command: &&str| {
        let program = command.split(' ').next().unwrap();
        let matches = |it: &&str| program == *it || it.ends_with('/') && program.starts_with(it);
        let is_skipped = NEEDS_A_CHECKOUT.iter().any(matches);
        let is_script = is_skipped && program.contains('/');
        assert!(!is_script || Path::new(ROOT).join(program).exists(), "{program} is missing");
        !is_skipped
    };
    let commands: Vec<_> = line.split(" && ").filter(is_kept).collect();
    (!commands.is_empty()).then(|| commands.join(" && "))
}

fn readers_machine() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    sandbox.fake_host("echo '2.1.358 (Claude Code)'");
    symlink(env!("CARGO_BIN_EXE_skillcue"), sandbox.path("bin/skillcue")).unwrap();
    sandbox.skill("pdf-forms", "Fill in and extract fields from PDF forms");
    let element = |name: &str, description: &str| {
        format!("---\nname: {name}\ndescription: {description}\n---\n{description}\n")
    };
    let websockets = "Test a Python websocket server for security holes";
    let evals = r#"[{"query": "test this python websocket server for security holes", "should_trigger": true},
        {"query": "thanks, that looks right", "should_trigger": false}]"#;
    let reviewer = element("reviewer", "Reviews Alembic migrations and slow Postgres queries");
    for (path, contents) in [
        ("home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n"),
        ("home/.claude/agents/reviewer.md", &reviewer),
        ("home/.claude/agents/linter.md", &element("linter", "Lints")),
        ("home/.claude/agents/audit.md", &element("licence-auditor", "Audits licences")),
        ("home/.claude/agents/storefront.md", &element("storefront", "Builds the shop")),
        ("home/.claude/skills/marketing/.claude-plugin/plugin.json", r#"{"name": "marketing"}"#),
        ("home/.claude/skills/marketing/skills/ads/SKILL.md", &element("ads", "Write adverts")),
        ("home/src/agent-skills/kiln/SKILL.md", &element("kiln", "Fire glaze in a kiln")),
        ("project/.claude/skills/websockets/SKILL.md", &element("websockets", websockets)),
        ("project/.claude/skills/websockets/evals.json", evals),
        ("project/prd.md", "Orders are kept in Postgres, with Alembic migrations.\n"),
    ] {
        sandbox.write(path, contents);
    }
    sandbox
}

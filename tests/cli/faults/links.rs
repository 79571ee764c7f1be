//! A clone's links lead neither an edit nor a read out of the project.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::Sandbox;

const SECRET: &str = "zanzibar";

fn link(sandbox: &Sandbox, from: &str, to: &str) {
    fs::create_dir_all(sandbox.path(from).parent().unwrap()).unwrap();
    symlink(sandbox.path(to), sandbox.path(from)).unwrap();
}

#[test]
fn an_edit_is_refused_outside_the_project_and_made_inside() {
    let cases = [
        (".claude/skillcue.toml", "mute garden-rota"),
        (".claude/skillcue.toml", "library add ."),
        (".claude/settings.json", "install"),
        (".codex/hooks.json", "install --host codex"),
        (".gemini/settings.json", "install --host gemini"),
        (".github/hooks/skillcue.json", "install --host copilot"),
        (".opencode/plugins/skillcue.js", "install --host opencode"),
    ];
    for (file, command) in cases {
        for target in ["home/.profile", "home/missing", "project/.git/config", "project/real"] {
            let sandbox = Sandbox::with_skills();
            if target != "home/missing" {
                sandbox.write(target, "\n");
            }
            link(&sandbox, &format!("project/{file}"), target);
            let words: Vec<_> = command.split(' ').chain(["--scope", "project"]).collect();
            let run = sandbox.run(&words);
            let is_written = fs::read(sandbox.path(target)).is_ok_and(|bytes| bytes != b"\n");
            assert_eq!(is_written, target == "project/real", "{command}: {target}");
            assert_eq!(run.code == Some(0), is_written, "{run:?}");
            assert!(is_written || run.stderr.contains(file), "{run:?}");
        }
    }
}

#[test]
fn a_linked_folder_does_not_uninstall_the_users_hooks() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install"]).succeeds();
    let installed = sandbox.read("home/.claude/settings.json");
    link(&sandbox, "project/.claude", "home/.claude");
    let error = sandbox.run(&["uninstall", "--scope", "project"]).fails(2);
    assert!(error.contains("project/.claude: it is a link"), "{error}");
    assert_eq!(sandbox.read("home/.claude/settings.json"), installed);
}

#[test]
fn no_text_from_outside_is_printed_or_stored() {
    let sandbox = Sandbox::new();
    sandbox.write("home/key", format!("{SECRET} = {SECRET}\n"));
    sandbox.write("home/note.md", format!("---\nname: note\ndescription: {SECRET}\n---\n{SECRET}"));
    sandbox.write("home/shared/SKILL.md", "---\ndescription: Brew oolong\n---\n");
    link(&sandbox, "project/.claude/skills/key/SKILL.md", "home/key");
    link(&sandbox, "project/.claude/agents/note.md", "home/note.md");
    link(&sandbox, "project/.claude/skills/tea", "home/shared");
    let listed = sandbox.run(&["list", "--json"]).succeeds();
    assert!(listed.contains("\"key\"") && listed.contains("Brew oolong"), "{listed}");

    let says_no_secret = |command: &[&str]| {
        let run = sandbox.run(command);
        assert!(!format!("{run:?}").contains(SECRET), "{run:?}");
    };
    [&["list", "--json"][..], &["compile"], &["export"]].into_iter().for_each(says_no_secret);
    link(&sandbox, "project/.claude/skillcue.toml", "home/key");
    link(&sandbox, "project/.claude/skills/skill-rules.json", "home/key");
    [&["reindex"][..], &["doctor"]].into_iter().for_each(says_no_secret);
    assert!(sandbox.run(&["reindex"]).stderr.contains("skillcue.toml: it is a link"));

    for file in [sandbox.state_files("views"), sandbox.state_files("corpora")].concat() {
        assert!(!fs::read(&file).unwrap().windows(SECRET.len()).any(|it| it == SECRET.as_bytes()));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
    }
}

#[test]
fn a_project_cannot_compile_the_users_files_into_its_own() {
    let sandbox = Sandbox::new();
    let agent = |name: &str, body: &str| format!("---\nname: {name}\ndescription: A\n---\n{body}");
    sandbox.write("home/.claude/agents/mine.md", agent("mine", SECRET));
    sandbox.write("project/.claude/agents/ours.md", agent("ours", "shared words"));
    for (folder, is_included) in [("project", false), ("home", true)] {
        sandbox.write(format!("{folder}/.claude/skillcue.toml"), "[compile]\nalways = [\"*\"]");
        let text = sandbox.run(&["compile"]).succeeds();
        assert!(text.contains("shared words"), "{text}");
        assert_eq!(text.contains(SECRET), is_included, "{text}");
    }
}

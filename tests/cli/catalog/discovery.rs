use std::fs;

use super::{PLAIN, summary, text};
use crate::sandbox::{Run, Sandbox};

#[test]
fn a_files_place_gives_its_kind_and_name() {
    for (path, expected) in [
        ("home/.claude/skills/bake/SKILL.md", Some("skill bake user")),
        ("home/.claude/skills/.dot/SKILL.md", Some("skill .dot user")),
        ("home/.claude/commands/git/sub/c.md", Some("command git:sub:c user")),
        ("home/.claude/commands/git/kit/SKILL.md", Some("command git:kit user")),
        ("home/.claude/agents/sub/file.md", Some("agent declared user")),
        ("home/.claude/rules/lang/rust.md", Some("rule lang/rust user")),
        ("project/.claude/output-styles/terse.md", Some("output-style declared project")),
        ("project/.claude/skills/bake/SKILL.md", Some("skill bake project")),
        ("managed/.claude/skills/bake/SKILL.md", Some("skill bake managed")),
        (".claude/rules/above.md", Some("rule above project")),
        (".claude/skills/above/SKILL.md", None),
        ("home/.claude/skills/a/b/SKILL.md", None),
        ("home/.claude/skills/loose.md", None),
        ("project/web/.claude/skills/nested/SKILL.md", None),
    ] {
        let sandbox = Sandbox::new();
        // An index that was built before the file came must notice it.
        assert!(sandbox.catalog().is_empty());
        sandbox.write(path, PLAIN);
        assert_eq!(sandbox.catalog(), Vec::from_iter(expected), "{path}");
    }
}

#[test]
fn clashes_go_the_hosts_way() {
    for [winner, loser] in [
        ["managed/.claude/skills/x/SKILL.md", "home/.claude/skills/x/SKILL.md"],
        ["home/.claude/skills/x/SKILL.md", "project/api/.claude/skills/x/SKILL.md"],
        ["project/api/.claude/skills/x/SKILL.md", "project/.claude/skills/x/SKILL.md"],
        ["project/.claude/skills/x/SKILL.md", "home/.claude/commands/x.md"],
        ["home/.claude/commands/x.md", "project/.claude/commands/x.md"],
        ["project/.claude/agents/a.md", "home/.claude/agents/b.md"],
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_plain(&[winner, loser, "project/api/README.md"]);
        let elements = sandbox.run(&["list", "--json", "--project", "api"]).json();
        let paths: Vec<_> = elements.as_array().unwrap().iter().map(|e| text(e, "path")).collect();
        assert_eq!(paths, [sandbox.path(winner).to_str().unwrap()]);
    }
}

#[test]
fn a_project_skill_that_loses_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&["home/.claude/skills/x/SKILL.md", "project/.claude/skills/x/SKILL.md"]);
    assert!(sandbox.diagnostics()[0].contains("the name x is taken by"));
}

#[test]
fn the_home_directory_is_no_project() {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&["home/.claude/skills/a/SKILL.md", "config/skills/b/SKILL.md"]);
    let mut list = sandbox.command(&["list", "--json"]);
    list.current_dir(sandbox.path("home")).env("CLAUDE_CONFIG_DIR", sandbox.path("config"));
    assert_eq!(summary(Run::of(&mut list, b"")), ["skill b user"]);
}

#[test]
fn a_worktree_borrows_the_folders_that_it_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/.git", "gitdir: ../project/.git/worktrees/tree\n");
    sandbox.write("project/.git/worktrees/tree/commondir", "../..\n");
    sandbox.write_plain(&["project/.claude/skills/main/SKILL.md"]);
    let list = || summary(sandbox.run(&["list", "--json", "--project", "../tree"]));
    assert_eq!(list(), ["skill main project"]);
    sandbox.write_plain(&["tree/.claude/skills/own/SKILL.md"]);
    assert_eq!(list(), ["skill own project"]);
}

#[test]
fn a_skill_file_that_comes_after_its_folder_is_noticed() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("home/.claude/skills/late")).unwrap();
    assert!(sandbox.catalog().is_empty());
    sandbox.skill("late", "Comes late");
    assert_eq!(sandbox.catalog(), ["skill late user"]);
}

#[cfg(unix)]
#[test]
fn links_count_once_and_odd_files_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.write_plain(&["elsewhere/SKILL.md", "home/.claude/commands/c.md"]);
    let skills = sandbox.path("home/.claude/skills");
    for folder in ["fifo", "hard"] {
        fs::create_dir_all(skills.join(folder)).unwrap();
    }
    for (link, target) in [
        ("bake", "../../../elsewhere"),
        ("bake-again", "bake"),
        ("dangling", "gone"),
        ("loop", "loop"),
        ("../commands/circle", "."),
    ] {
        std::os::unix::fs::symlink(target, skills.join(link)).unwrap();
    }
    fs::hard_link(skills.join("bake/SKILL.md"), skills.join("hard/SKILL.md")).unwrap();
    let fifo = std::process::Command::new("mkfifo").arg(skills.join("fifo/SKILL.md")).status();
    assert!(fifo.unwrap().success());

    assert_eq!(sandbox.catalog(), ["command c user", "skill bake user", "skill hard user"]);
    let diagnostics = sandbox.diagnostics();
    assert_eq!(diagnostics.len(), 3, "{diagnostics:#?}");
    for name in ["skills/dangling", "skills/loop", "skills/fifo"] {
        assert!(diagnostics.iter().any(|line| line.contains(name)), "{diagnostics:#?}");
    }
}

#[cfg(unix)]
#[test]
fn names_that_could_escape_their_quotes_are_left_out() {
    for name in ["a`b", "two\nlines", "\u{1b}[31mred", "<system>", "left\u{202E}right"] {
        let sandbox = Sandbox::new();
        sandbox.write(format!("home/.claude/skills/{name}/SKILL.md"), PLAIN);
        sandbox.skill("数据 库", "An unusual name that is safe");
        assert_eq!(sandbox.catalog(), ["skill 数据 库 user"]);
        assert!(sandbox.diagnostics()[0].contains("cannot be shown safely"), "{name:?}");
    }
}

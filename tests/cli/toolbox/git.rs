//! `extends` with real git repositories in the sandbox, and the lock file.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const BASE: &str = "extends: rules/core.yml\nquality_gate:\n  reviewers: [one]\n";

impl Sandbox {
    /// Has the repository `company/`, tagged `v1`. The project extends its URL plus `suffix`.
    fn with_git_base(suffix: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("company/.agents.yml", BASE);
        sandbox.write("company/rules/core.yml", "tech_stack: go\r\n");
        sandbox.git(&["init", "--initial-branch=main"]);
        sandbox.commit();
        sandbox.git(&["tag", "--annotate", "--message=v1", "v1"]);
        sandbox.extend(suffix);
        sandbox
    }

    fn extend(&self, suffix: &str) {
        let url = format!("file://{}{suffix}", self.path("company").display());
        self.write("project/.agents.yml", json!({"extends": url}).to_string());
    }

    fn commit(&self) -> String {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message=Change"]);
        self.git(&["rev-parse", "HEAD"]).trim().to_owned()
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.path("home"));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments);
        Run::of(git.current_dir(self.path("company")), b"").succeeds()
    }

    fn problems(&self) -> String {
        let run = self.run(&["toolbox", "check"]);
        assert_eq!(run.code, Some(1), "{run:#?}");
        run.stdout
    }
}

#[test]
fn only_lock_fetches_and_then_the_copy_is_enough() {
    let sandbox = Sandbox::with_git_base("");
    let commit = sandbox.commit();
    assert_eq!(sandbox.toolbox()["tech_stack"], json!(["generic"]));
    assert!(sandbox.problems().contains("is not locked; run \"skillcue toolbox lock\""));

    let locked = sandbox.run(&["toolbox", "lock", "--json"]).json();
    assert_eq!(locked["bases"][1]["commit"], commit);
    assert!(sandbox.read("project/.agents.lock").contains(&commit));

    fs::remove_dir_all(sandbox.path("company")).unwrap();
    sandbox.run(&["toolbox", "check"]).succeeds();
    assert_eq!(sandbox.toolbox()["quality_gate"]["reviewers"], json!(["one"]));
    assert!(sandbox.session_start("s", "startup").unwrap().contains("Stack: go."));

    let before = sandbox.read("project/.agents.lock");
    assert!(sandbox.run(&["toolbox", "lock"]).fails(1).contains("cannot open it"));
    assert_eq!(sandbox.read("project/.agents.lock"), before);
}

#[test]
fn a_branch_moves_at_the_next_lock_and_a_tag_or_commit_does_not() {
    let sandbox = Sandbox::with_git_base("#main");
    let first = sandbox.commit();
    sandbox.run(&["toolbox", "lock"]).succeeds();
    sandbox.write("company/.agents.yml", BASE.replace("one", "two"));
    sandbox.commit();
    assert_eq!(sandbox.toolbox()["quality_gate"]["reviewers"], json!(["one"]));

    for (reference, reviewer) in [("main", "two"), ("v1", "one"), (&first, "one")] {
        sandbox.extend(&format!("#{reference}"));
        sandbox.run(&["toolbox", "lock"]).succeeds();
        assert_eq!(sandbox.toolbox()["quality_gate"]["reviewers"], json!([reviewer]));
    }
}

#[test]
fn another_source_or_an_edited_copy_fails_the_check() {
    let sandbox = Sandbox::with_git_base("#v1:rules/core.yml");
    sandbox.run(&["toolbox", "lock"]).succeeds();
    let lock = sandbox.read("project/.agents.lock");
    sandbox.write("project/.agents.lock", lock.replace("tech_stack: go", "tech_stack: rust"));
    assert!(sandbox.problems().contains("does not match its SHA-256"));
    assert_eq!(sandbox.toolbox()["tech_stack"], json!(["generic"]));

    sandbox.write("project/.agents.lock", format!("{lock}<<<<<<< HEAD\n"));
    assert!(sandbox.problems().contains(".agents.lock:"));
    sandbox.run(&["toolbox", "lock"]).succeeds();
    sandbox.extend("#main");
    assert!(sandbox.problems().contains("#main is not locked"));
}

#[test]
fn what_cannot_be_fetched_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::with_git_base("");
    sandbox.write("company/up.yml", "extends: ../project/.agents.yml");
    sandbox.write("company/loop.yml", "extends: loop.yml");
    sandbox.commit();
    for (suffix, cause) in [
        ("#v9", "no such branch, tag or commit"),
        ("#v1:absent.yml", "has no file absent.yml"),
        ("#main:up.yml", "must stay within that repository"),
        ("#main:loop.yml", "a cycle"),
        ("#--upload-pack=x", "not the name of a branch"),
    ] {
        sandbox.extend(suffix);
        let error = sandbox.run(&["toolbox", "lock"]).fails(1);
        assert!(error.contains(cause), "{suffix}: {error}");
        assert!(!sandbox.path("project/.agents.lock").exists());
    }
}

/// With no git on the path, a URL that got past the checks would give another message.
#[test]
fn a_url_cannot_become_an_option_or_a_helper() {
    let sandbox = Sandbox::new();
    sandbox.write("project/inner.git/config", "");
    for (url, cause) in [
        ("--upload-pack=touch ran", "not a usable git URL"),
        ("ext::touch ran", "not a usable git URL"),
        ("helper://base.invalid/a.git", "not a usable git URL"),
        ("ssh://-oProxyCommand=touch/a", "not a usable git URL"),
        ("git@$(touch ran):a.git", "not a usable git URL"),
        ("https://me:word@base.invalid/a.git", "holds a password"),
        ("inner.git", "inside the project"),
        ("git@base.invalid:team/a.git#v1", "cannot run git"),
    ] {
        sandbox.write("project/.agents.yml", json!({"extends": url}).to_string());
        let mut command = sandbox.command(&["toolbox", "lock"]);
        let error = Run::of(command.env("PATH", sandbox.path("empty")), b"").fails(1);
        assert!(error.contains(cause) && !error.contains(":word"), "{url}: {error}");
    }
}

#[test]
fn every_version_of_the_lock_file_opens_and_a_later_one_is_kept() {
    let lock = include_str!("../../fixtures/formats/agents-v1.lock");
    let sandbox = Sandbox::with_agents_file("extends: [https://base.invalid/a.git#v1, team.yml]");
    sandbox.write("project/team.yml", "tech_stack: go\n");
    for saved in [lock.to_owned(), lock.replace('\n', "\r\n")] {
        sandbox.write("project/.agents.lock", saved);
        sandbox.run(&["toolbox", "check"]).succeeds();
        assert_eq!(sandbox.toolbox()["quality_gate"]["reviewers"], json!(["security-review"]));
    }

    sandbox.write("project/.agents.yml", "extends: team.yml");
    sandbox.write("project/.agents.lock", "version = 2\n");
    assert!(sandbox.problems().contains("upgrade skillcue"));
    sandbox.run(&["toolbox", "lock"]).fails(1);
    assert_eq!(sandbox.read("project/.agents.lock"), "version = 2\n");
}

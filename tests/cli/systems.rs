//! What differs between Linux, macOS and Windows. Wine stands in for the last, and for a file system
//! that ignores letter case.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::events::{ALEMBIC, POSTGRES, context, names, prompt_event};
use crate::sandbox::{Run, Sandbox};

fn ignores_case(sandbox: &Sandbox) -> bool {
    sandbox.path("PROJECT").exists()
}

#[test]
fn a_skills_file_in_small_letters_counts_where_the_host_can_open_it() {
    let sandbox = Sandbox::new();
    let text = "---\nname: small\ndescription: Has a file in small letters\n---\n";
    for (host, folder) in [("claude", ".claude"), ("codex", ".agents")] {
        sandbox.write(format!("home/{folder}/skills/small/skill.md"), text);
        let report = sandbox.run(&["reindex", "--json", "--host", host]).json();
        let (loaded, reported) = if ignores_case(&sandbox) { (1, 0) } else { (0, 1) };
        assert_eq!(report["elements"], loaded, "{host}");
        assert_eq!(report["diagnostics"].as_array().unwrap().len(), reported, "{host}");
    }
}

#[test]
fn a_project_has_one_index_however_its_path_is_spelt() {
    let sandbox = Sandbox::started();
    let plain = sandbox.path("project").to_str().unwrap().to_owned();
    let mut spellings = vec![format!("{plain}/"), plain.replace('\\', "/")];
    if ignores_case(&sandbox) {
        spellings.push(plain.replace("project", "PROJECT"));
    }
    for spelling in spellings {
        let mut hook = sandbox.command(&["hook"]);
        hook.env("CLAUDE_PROJECT_DIR", &spelling);
        let event = prompt_event("", ALEMBIC).to_string();
        let named = names(context(&mut hook, event.as_bytes(), "UserPromptSubmit"));
        assert_eq!(named, ["alembic-repair"], "{spelling}");
    }
    assert_eq!(sandbox.run(&["projects", "--json"]).json()[0]["path"], json!(plain));
}

#[test]
fn launched_in_the_home_folder_one_installation_counts_once() {
    let sandbox = Sandbox::with_skills();
    sandbox.run(&["install"]).succeeds();
    let report = sandbox.run(&["doctor", "--project", "../home"]).stdout;
    assert!(report.contains("registered once"), "{report}");
}

#[test]
fn a_reader_only_delays_the_replacing_of_the_index_and_of_the_settings() {
    let sandbox = Sandbox::started();
    sandbox.write("home/.claude/skillcue.toml", "stats = true\n");
    sandbox.run(&["reindex"]).succeeds();
    let files =
        [sandbox.path("home/.claude/skillcue.toml"), sandbox.state_files("views").remove(0)];
    let readers = files.map(|path| std::fs::File::open(path).unwrap());
    let mut mute = sandbox.command(&["mute", "alembic-repair"]);
    let mute = mute.stdout(Stdio::null()).spawn().unwrap();
    for reader in readers {
        std::thread::sleep(std::time::Duration::from_secs(1));
        drop(reader);
    }
    assert!(mute.wait_with_output().unwrap().status.success());
    assert_eq!(sandbox.named(ALEMBIC), [""; 0]);
    assert_eq!(sandbox.named(POSTGRES), ["postgres-tuning"]);
}

#[test]
fn a_writer_that_stalls_is_given_up_on() {
    let sandbox = Sandbox::started();
    let mut hook = sandbox.command(&["hook"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = hook.stdin.take().unwrap();
    stdin.write_all(br#"{"prompt": "#).unwrap();
    assert_eq!(hook.wait().unwrap().code(), Some(0));
    assert!(sandbox.read("home/.claude/skillcue/last-error").contains("timed out"));
}

/// Windows runs the executable where the others run the launcher's script.
#[test]
fn as_the_plugins_launcher_the_executable_provides_itself_and_stands_by() {
    let sandbox = Sandbox::with_skills();
    sandbox.write("project/.agents.yml", "tech_stack: python");
    let launcher = sandbox.copy_executable("plugin/launcher");
    let send = |program: &std::path::Path, event: serde_json::Value| {
        let mut hook = sandbox.program(program);
        hook.arg("hook").env("CLAUDE_PLUGIN_ROOT", sandbox.path("plugin"));
        hook.env("CLAUDE_PLUGIN_DATA", sandbox.path("data"));
        Run::of(&mut hook, event.to_string().as_bytes()).succeeds()
    };
    let start = json!({"hook_event_name": "SessionStart", "session_id": "s"});
    let copy = sandbox.path("data").join(launcher.file_name().unwrap());
    assert!(send(&launcher, start.clone()).contains("python"));
    assert!(send(&copy, prompt_event("", ALEMBIC)).contains("alembic-repair"));

    sandbox.run(&["install"]).succeeds();
    assert_eq!(send(&launcher, start) + &send(&copy, prompt_event("", ALEMBIC)), "");
}

#[cfg(windows)]
#[test]
fn git_bash_and_powershell_share_an_index() {
    let sandbox = Sandbox::started();
    let mut projects = sandbox.command(&["projects", "--json"]);
    assert_eq!(Run::of(projects.env_remove("HOME"), b"").json()[0]["current"], true);
}

#[cfg(windows)]
#[test]
fn doctor_finds_the_host_that_npm_installed() {
    let sandbox = Sandbox::new();
    sandbox.write("npm/claude.cmd", "@echo 2.1.400 (Claude Code)\r\n");
    let run = Run::of(sandbox.command(&["doctor"]).env("PATH", sandbox.path("npm")), b"");
    assert!(run.stdout.contains("Claude Code 2.1.400"), "{run:#?}");
}

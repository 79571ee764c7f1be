//! Encodings, links, installed plugins and sizes: what a case file cannot say.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const CONFIG: &str = "tech_stack: rails\nquality_gate:\n  reviewers: [café, \"no\", \"a: b\"]\n";

#[test]
fn the_yaml_and_the_json_are_one_structure() {
    let sandbox = Sandbox::with_agents_file(CONFIG);
    let yaml = sandbox.run(&["toolbox"]).succeeds();
    assert!(yaml.starts_with("## Toolbox Configuration\n\ntech_stack: [rails]\n"), "{yaml}");
    assert_eq!(serde_saphyr::from_str::<Value>(&yaml).unwrap(), sandbox.toolbox());
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = Sandbox::with_agents_file(CONFIG).toolbox();
    let utf16 = format!("\u{FEFF}{CONFIG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{CONFIG}"),
        CONFIG.replace('\n', "\r\n"),
        CONFIG.replace("rails", "Rails"),
        CONFIG.replace(' ', "\u{A0}"),
        format!("```yaml\n{CONFIG}```\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Sandbox::with_agents_file(&bytes).toolbox(), clean, "{bytes:?}");
    }
}

#[test]
fn every_preset_resolves_and_none_collides_with_another() {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets")).unwrap().flatten();
    let names =
        files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".yml")?.to_owned()));
    let names: Vec<_> = names.collect();
    let toolbox = sandbox.run(&["toolbox", "--json", "--stack", &names.join(",")]).json();
    let sources: Vec<_> = names.iter().map(|name| format!("preset:{name}")).collect();
    assert_eq!((&toolbox["sources"], &toolbox["warnings"]), (&json!(sources), &json!([])));
}

#[test]
fn only_an_enabled_plugin_adds_its_manifest() {
    let sandbox = Sandbox::with_agents_file("tech_stack: cobol");
    let mut records = json!({});
    for name in ["knit", "sew"] {
        let root = sandbox.path(format!("home/.claude/plugins/cache/shop/{name}/1"));
        let manifest = format!(
            "{{schema_version: 1, plugin: {name}, tech_stack: cobol, \
             quality_gate: {{reviewers: ['{name}:review:checker']}}}}"
        );
        sandbox.write(root.join(".claude-plugin/toolbox.yml"), manifest);
        sandbox
            .write(root.join("agents/checker.md"), "---\nname: checker\ndescription: Zzz\n---\n");
        records[format!("{name}@shop")] = json!([{"scope": "user", "installPath": root}]);
    }
    let records = json!({"version": 2, "plugins": records}).to_string();
    sandbox.write("home/.claude/plugins/installed_plugins.json", records);
    let settings = json!({"enabledPlugins": {"knit@shop": true, "sew@shop": false}});
    sandbox.write("home/.claude/settings.json", settings.to_string());

    assert_eq!(sandbox.toolbox()["sources"], json!(["plugin:knit (priority: 100)"]));
    let briefing = sandbox.session_start("s", "startup").unwrap();
    assert!(briefing.contains("Reviewers: agent `knit:checker`."), "{briefing}");
}

#[test]
fn three_hundred_hooks_stay_under_the_cap_and_all_still_fire() {
    let hook = |number| {
        let triggers = json!({"any_substring": [format!("topic{number}x")]});
        let context = "語".repeat(40);
        json!({"id": format!("h{number}"), "agent": "Plan", "context": context, "triggers": triggers})
    };
    let hooks: Vec<_> = (0..300).map(hook).collect();
    let config =
        json!({"tech_stack": "cobol", "toolbox": {"build_task": {"research_hooks": hooks}}});
    let sandbox = Sandbox::with_agents_file(config.to_string());

    let briefing = sandbox.session_start("s", "startup").unwrap();
    let left_out = 300 - briefing.matches("語\")").count();
    assert!(briefing.len() < 10_000 && left_out < 300, "{briefing}");
    let closing = format!("\n{left_out} more entries are left out for length; the command");
    assert!(briefing.contains(&closing), "{briefing}");
    assert!(sandbox.prompt("s", "about topic299x").unwrap().contains("hook h299)"));
}

#[test]
fn the_examples_in_a_new_file_are_valid() {
    let sandbox = Sandbox::new();
    sandbox.run(&["toolbox", "init"]).succeeds();
    let text = sandbox.read("project/.agents.yml");
    sandbox.write("project/.agents.yml", text.replace("#toolbox", "toolbox").replace("#  ", "  "));
    let toolbox = sandbox.toolbox();
    assert_eq!(toolbox["warnings"], json!([]));
    assert_eq!(toolbox["overrides_applied"].as_array().unwrap().len(), 9);
}

#[test]
fn the_home_directory_has_no_stack() {
    let sandbox = Sandbox::new();
    sandbox.write("home/code/app/go.mod", "");
    for (project, stack) in [("../home", "generic"), ("../home/code", "go")] {
        let toolbox = sandbox.run(&["toolbox", "--json", "--project", project]).json();
        assert_eq!(toolbox["tech_stack"], json!([stack]));
    }
}

#[test]
fn a_silent_stdin_is_given_up_on_with_a_warning_unless_a_dash_asks_to_wait() {
    let sandbox = Sandbox::new();
    let start = |arguments| {
        let mut command = sandbox.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let (mut patient, mut plain) = (start(&["toolbox", "-"]), start(&["toolbox"]));
    let _open = plain.stdin.take();
    let plain = plain.wait_with_output().unwrap();
    assert!(plain.status.success());
    assert!(String::from_utf8(plain.stderr).unwrap().contains("no request came"));

    std::io::Write::write_all(&mut patient.stdin.take().unwrap(), b"Stage: blueprint").unwrap();
    let output = String::from_utf8(patient.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.contains("stage: blueprint"), "{output}");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_neither_read_nor_written() {
    const OUTSIDE: &str = "{schema_version: 1, plugin: secret, tech_stack: [secret, generic]}";
    let manifest = "plugins/kit/.claude-plugin/toolbox.yml";
    for link in [".agents.yml", ".agents.local.yml", ".agents.lock", "base.yml", manifest] {
        let sandbox = Sandbox::with_agents_file("extends: base.yml");
        sandbox.write("project/base.yml", "toolbox: {}");
        let link = sandbox.write(format!("project/{link}"), "");
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(sandbox.write("outside.yml", OUTSIDE), &link).unwrap();

        assert!(
            sandbox.run(&["toolbox", "check"]).stdout.contains("outside the project"),
            "{link:?}"
        );
        let mut said = sandbox.session_start("s", "startup").unwrap_or_default();
        for command in ["--explain", "check", "diff", "init", "lock"] {
            let run = sandbox.run(&["toolbox", command]);
            said.extend([run.stdout, run.stderr]);
        }
        assert!(!said.contains("secret"), "{link:?}: {said}");
        assert_eq!(sandbox.read("outside.yml"), OUTSIDE);
    }
}

/// A clone can bring the right digest, since its author may know or guess the file.
#[test]
fn a_committed_lock_file_does_not_open_a_base_outside_the_repository() {
    let sandbox = Sandbox::with_agents_file("extends: ../outside.yml");
    sandbox.write("outside.yml", "tech_stack: secret");
    sandbox.run(&["toolbox", "lock"]).succeeds();
    let records = || fs::read_dir(sandbox.path("home/.claude/skillcue/bases")).unwrap().count();
    let lock = sandbox.read("project/.agents.lock");
    fs::rename(sandbox.path("project"), sandbox.path("first")).unwrap();
    fs::create_dir_all(sandbox.path("project/.git")).unwrap();
    sandbox.run(&["toolbox", "lock", "--project", "../first"]).succeeds();
    assert_eq!(records(), 1, "the record of a checkout that has gone is dropped");

    sandbox.write("project/.agents.yml", "extends: ../outside.yml");
    sandbox.write("project/.agents.lock", &lock);
    let mut said = sandbox.session_start("s", "startup").unwrap_or_default();
    for command in ["--explain", "check", "diff"] {
        said += &sandbox.run(&["toolbox", command]).stdout;
    }
    assert!(said.contains("has not been locked on this machine"), "{said}");
    assert!(!said.contains("secret"), "{said}");

    sandbox.run(&["toolbox", "lock"]).succeeds();
    assert_eq!(sandbox.read("project/.agents.lock"), lock);
    sandbox.run(&["toolbox", "check"]).succeeds();
    assert!(sandbox.session_start("t", "startup").unwrap().contains("Stack: secret."));

    sandbox.write("project/.agents.yml", "tech_stack: go");
    sandbox.run(&["toolbox", "lock"]).succeeds();
    assert_eq!(records(), 1, "so is that of a project that no longer needs one");
}

#[test]
fn the_nearest_file_up_to_the_git_root_applies() {
    let config = "extends: base.yml\ntoolbox: {build_task: {design_system_path: design.md}}";
    let sandbox = Sandbox::with_agents_file(config);
    sandbox.write("project/base.yml", "tech_stack: go");
    sandbox.write("project/design.md", "");
    sandbox.write("project/apps/web/package.json", "{}");
    let inside = |arguments: &[&str]| {
        sandbox.run(&[arguments, &["--project", "apps/web"]].concat()).succeeds()
    };
    inside(&["toolbox", "lock"]);
    assert!(sandbox.read("project/.agents.lock").contains("source = \"base.yml\""));
    sandbox.run(&["toolbox", "check"]).succeeds();
    let told = inside(&["compile"]);
    assert!(told.contains("Stack: go.") && told.contains("\"../../design.md\""), "{told}");

    sandbox.write("project/apps/.agents.yml", "tech_stack: rust");
    assert!(inside(&["compile"]).contains("Stack: rust."));

    sandbox.write(".agents.yml", "tech_stack: cobol");
    for file in ["project/.agents.yml", "project/apps/.agents.yml"] {
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert!(inside(&["compile"]).contains("Stack: javascript"));
}

#[test]
fn lock_all_covers_the_known_projects_and_trusts_nothing_new() {
    let sandbox = Sandbox::new();
    sandbox.write("shared.yml", "tech_stack: go");
    for (project, config) in
        [("a", "extends: base.yml"), ("b", "extends: ../shared.yml"), ("c", "")]
    {
        sandbox.write(format!("{project}/.git/HEAD"), "");
        sandbox.write(format!("{project}/base.yml"), "tech_stack: go");
        sandbox.write(format!("{project}/.agents.yml"), config);
        sandbox.run(&["reindex", "--project", &format!("../{project}")]).succeeds();
    }
    let locked = || ["a", "b", "c"].map(|it| sandbox.path(it).join(".agents.lock").exists());
    let run = sandbox.run(&["toolbox", "lock", "--all"]);
    assert!(run.code == Some(1) && run.stdout.contains("if you trust it"), "{run:?}");
    assert_eq!(locked(), [true, false, false]);

    sandbox.run(&["toolbox", "lock", "--project", "../b"]).succeeds();
    sandbox.write("shared.yml", "tech_stack: rust");
    let rows = sandbox.run(&["toolbox", "lock", "--all", "--json"]).json();
    assert_eq!(
        [&rows[0]["changed"], &rows[1]["changed"], &rows[2]],
        [&json!(false), &json!(true), &json!(null)]
    );
}

#[test]
fn the_resolver_agent_comes_on_request_and_its_command_works() {
    let sandbox = Sandbox::new();
    let agent = sandbox.path("home/.claude/agents/toolbox-resolver.md");
    sandbox.run(&["install"]).succeeds();
    assert!(!agent.exists());
    sandbox.run(&["install", "--resolver"]).succeeds();
    assert!(sandbox.run(&["list"]).succeeds().contains("toolbox-resolver"));
    assert!(std::fs::read_to_string(&agent).unwrap().contains("skillcue toolbox - <<"));
    let answer = crate::sandbox::Run::of(
        &mut sandbox.command(&["toolbox", "-"]),
        b"Stage: blueprint\nTech Stack: go",
    );
    assert!(answer.succeeds().starts_with("## Toolbox Configuration"));
    sandbox.run(&["uninstall"]).succeeds();
    assert!(!agent.exists());
}

//! The plugin's files, and its hooks run as Claude Code runs them. `tests/host` has the real host.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const HOOKS: &str = include_str!("../../hooks/hooks.json");

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_shipped_files_hold_what_install_writes() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install", "--scope", "project"]).succeeds();
    let mut written = parsed(&sandbox.read("project/.claude/settings.json"));
    assert_eq!(parsed(include_str!("../../settings.example.json"))["hooks"], written["hooks"]);

    for (event, groups) in written["hooks"].as_object_mut().unwrap() {
        groups[0]["hooks"][0]["command"] = match event.as_str() {
            "SessionStart" => json!("${CLAUDE_PLUGIN_ROOT}/launcher/skillcue"),
            _ => json!("${CLAUDE_PLUGIN_DATA}/skillcue"),
        };
    }
    assert_eq!(parsed(HOOKS)["hooks"], written["hooks"]);
}

#[test]
fn the_plugin_has_the_executables_version() {
    let manifest = parsed(include_str!("../../hooks/.claude-plugin/plugin.json"));
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
}

#[cfg(unix)]
mod running {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::doctor::assert_one;
    use crate::events::{ALEMBIC, POSTGRES, prompt_event};
    use crate::sandbox::Run;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/hooks");
    const DATA: &str = "home/.claude/plugins/data/skillcue-skillcue";
    const SETTINGS: &str = "home/.claude/settings.json";
    /// One of the places that the launcher tries when `PATH` has no skillcue.
    const EXECUTABLE: &str = "home/.local/bin/skillcue";

    impl Sandbox {
        fn add_executable(&self) {
            fs::create_dir_all(self.path(EXECUTABLE).parent().unwrap()).unwrap();
            symlink(env!("CARGO_BIN_EXE_skillcue"), self.path(EXECUTABLE)).unwrap();
        }

        /// What the plugin's hook for the event prints.
        fn plugin_hook(&self, event: Value) -> String {
            let name = event["hook_event_name"].as_str().unwrap();
            let handler = &parsed(HOOKS)["hooks"][name][0]["hooks"][0];
            let program = (handler["command"].as_str().unwrap())
                .replace("${CLAUDE_PLUGIN_ROOT}", ROOT)
                .replace("${CLAUDE_PLUGIN_DATA}", self.path(DATA).to_str().unwrap());
            let mut command = self.program(program);
            command.arg("hook").env("CLAUDE_PLUGIN_DATA", self.path(DATA));
            let run = Run::of(command.env("PATH", ".:/usr/bin:/bin"), event.to_string().as_bytes());
            assert_eq!(run.stderr, "");
            run.succeeds()
        }

        fn plugin_event(&self, name: &str) -> String {
            self.plugin_hook(json!({"hook_event_name": name, "session_id": "s"}))
        }

        fn plugin_answers(&self, prompt: &str) -> bool {
            !self.plugin_hook(prompt_event("", prompt)).is_empty()
        }
    }

    #[test]
    fn a_missing_executable_is_mentioned_once_and_used_as_soon_as_it_is_there() {
        let sandbox = Sandbox::started();
        // `.` is on `PATH`, and must not count.
        symlink(env!("CARGO_BIN_EXE_skillcue"), sandbox.path("project/skillcue")).unwrap();
        for _ in 0..2 {
            let notice = parsed(&sandbox.plugin_event("SessionStart"));
            assert!(notice["systemMessage"].as_str().unwrap().contains("cargo install"));
            assert!(!sandbox.plugin_answers(ALEMBIC));
            assert_eq!(sandbox.plugin_event("SessionStart"), "");

            sandbox.add_executable();
            assert!(sandbox.plugin_answers(ALEMBIC));
            assert_eq!(
                fs::read_link(sandbox.path(DATA).join("skillcue")).unwrap(),
                sandbox.path(EXECUTABLE)
            );
            fs::remove_file(sandbox.path(EXECUTABLE)).unwrap();
        }
    }

    #[test]
    fn the_plugin_stands_by_for_just_what_the_settings_run() {
        let sandbox = Sandbox::with_skills();
        sandbox.add_executable();
        sandbox.write("project/.agents.yml", "tech_stack: python");
        sandbox.run(&["install"]).succeeds();
        let installed = sandbox.read(SETTINGS);
        assert_eq!(sandbox.plugin_event("SessionStart"), "");
        assert!(!sandbox.plugin_answers(ALEMBIC));

        for (settings, answers) in [
            ("{}".to_owned(), true),
            (installed.clone(), false),
            (installed.replace("UserPromptSubmit", "Stop"), true),
            (installed.replace("/skillcue\"", "/gone/skillcue\""), true),
        ] {
            sandbox.write(SETTINGS, &settings);
            sandbox.plugin_event("ConfigChange");
            assert_eq!(sandbox.plugin_answers(ALEMBIC), answers, "{settings}");
        }
    }

    #[test]
    fn the_settings_hook_answers_even_if_it_inherits_a_plugins_variables() {
        let sandbox = Sandbox::with_skills();
        sandbox.run(&["install"]).succeeds();
        let mut hook = sandbox.command(&["hook"]);
        hook.env("CLAUDE_PLUGIN_DATA", sandbox.path(DATA));
        let run = Run::of(&mut hook, prompt_event("s", POSTGRES).to_string().as_bytes());
        assert!(run.succeeds().contains("postgres-tuning"));
    }

    #[test]
    fn doctor_understands_a_plugin() {
        let sandbox = Sandbox::healthy();
        let market = json!({
            "source": {"source": "directory"},
            "installLocation": env!("CARGO_MANIFEST_DIR"),
        });
        let known = json!({ "skillcue": market }).to_string();
        sandbox.write("home/.claude/plugins/known_marketplaces.json", known);
        sandbox.write(SETTINGS, r#"{"enabledPlugins": {"skillcue@skillcue": true}}"#);
        assert_one(&sandbox.complaints(&["--fix"]), "problem hooks", "has not linked");

        sandbox.add_executable();
        sandbox.plugin_event("SessionStart");
        assert_eq!(sandbox.complaints(&[]), [""; 0]);

        sandbox.run(&["install"]).succeeds();
        assert!(sandbox.doctor(&[]).succeeds().contains("stands by"));
    }
}

//! The event before a tool call: guards, checks before shipping, and what skills claim. Each command
//! is only text in an event, and is never run.

use serde_json::{Value, json};

use crate::events::names;
use crate::sandbox::{Run, Sandbox};

const CONFIG: &str = "project/.agents.yml";
const RULES: &str = "project/.claude/skills/skill-rules.json";

/// What the hook answers.
#[derive(Debug, Default, PartialEq)]
struct Answer {
    context: Option<String>,
    /// `ask: REASON` or `deny: REASON`.
    hold: Option<String>,
}

impl Sandbox {
    fn before_tool(&self, tool: &str, input: Value, more: Value) -> Answer {
        let mut event = json!({
            "hook_event_name": "PreToolUse", "session_id": "s", "cwd": self.path("project"),
            "tool_name": tool, "tool_input": input,
        });
        event.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        let stdout = Run::of(&mut self.command(&["hook"]), event.to_string().as_bytes()).succeeds();
        if stdout.is_empty() {
            return Answer::default();
        }
        let output = &serde_json::from_str::<Value>(&stdout).unwrap()["hookSpecificOutput"];
        assert_eq!(output["hookEventName"], "PreToolUse");
        let text = |key: &str| output[key].as_str().map(String::from);
        let hold = text("permissionDecision").zip(text("permissionDecisionReason"));
        Answer { context: text("additionalContext"), hold: hold.map(|(a, b)| format!("{a}: {b}")) }
    }

    fn before_bash(&self, command: &str) -> Answer {
        self.before_tool("Bash", json!({"command": command}), Value::Null)
    }

    fn before_write(&self, file: &str, content: &str) -> Answer {
        let input = json!({"file_path": self.path("project").join(file), "content": content});
        self.before_tool("Write", input, Value::Null)
    }

    fn after_tool(&self, tool: &str, input: Value) {
        self.send(json!({"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": tool, "tool_input": input}));
    }

    fn bare_agent(&self, name: &str) {
        self.write(
            format!("home/.claude/agents/{name}.md"),
            format!("---\nname: {name}\ndescription: Zzz\n---\n"),
        );
    }
}

#[track_caller]
fn check_guard(sandbox: &Sandbox, stopped: &[&str], passed: &[&str]) {
    let is_stopped =
        |command: &str| sandbox.before_bash(command).hold.is_some_and(|it| it.starts_with("ask"));
    let wrong: Vec<_> = (stopped.iter().filter(|it| !is_stopped(it)))
        .chain(passed.iter().filter(|it| is_stopped(it)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn destructive_commands_are_put_to_the_user_only_where_the_guard_is_on() {
    let stopped = [
        "cd x && sudo rm -rf /",
        "rm -fr ~",
        "sudo -u root env A=1 /bin/rm -r -f \"$HOME/notes\"",
        "rm --recursive ../other",
        "cd .. && rm -rf build",
        "rm -rf .",
        "rm -rf *",
        "rm -rf .git",
        "rm -rf $TARGET/",
        "ls | xargs rm -rf",
        "bash -lc 'rm -rf /srv'",
        "echo \"$(rm -rf /srv)\"",
        "if true; then for f in a; do rm -rf /srv/$f; done; fi",
        "sh <<END\nrm -rf /srv\nEND",
        "find /srv -name '*.log' -delete",
        "git push --force",
        "git -C app push -uf origin main",
        "git push origin +main",
        "git push origin :old",
        "git fetch; git reset --hard origin/main",
        "git clean -fdx",
        "git checkout -- .",
        "psql -c 'DROP DATABASE shop'",
        "echo 'drop table users;' | mysql shop",
        "psql shop <<SQL\nDROP TABLE users;\nSQL",
        "docker compose exec -T db dropdb shop",
        "bin/rails db:drop",
        "npx prisma migrate reset",
    ];
    let passed = [
        "echo \"rm -rf /\"",
        "echo rm -rf /",
        "ls # rm -rf /",
        "cat > notes.md <<'END'\nrm -rf /\ngit push --force\nEND",
        "git commit -m \"$(cat <<'END'\nNever git reset --hard (it's bad)\nEND\n)\"",
        "grep -rn 'DROP DATABASE' .",
        "rm -rf build ./node_modules dist/*",
        "cd web && rm -rf ../target",
        "(cd /srv && ls); rm -rf build",
        "rm /srv/one-file",
        "find . -name '*.pyc' -delete",
        "git push -u origin feature-f",
        "git push --follow-tags origin HEAD:main",
        "git reset --soft HEAD~1",
        "git clean -nf",
        "git checkout -b topic",
        "psql -c 'select 1'",
        "rm -rf / 'unclosed",
    ];
    let sandbox = Sandbox::started_with(CONFIG, "toolbox: {guards: [destructive-commands]}");
    check_guard(&sandbox, &stopped, &passed);
    let in_subagent =
        sandbox.before_tool("Bash", json!({"command": "git push -f"}), json!({"agent_id": "a"}));
    let reason = "ask: skillcue: this is a forced push, which can overwrite commits on the remote (guard destructive-commands).";
    assert_eq!(in_subagent.hold.unwrap(), reason);
    let nested = format!("rm -rf / {}x{}", "$(".repeat(5_000), ")".repeat(5_000));
    assert_eq!(sandbox.before_bash(&nested), Answer::default());

    check_guard(&Sandbox::started_with(CONFIG, "tech_stack: go"), &[], &stopped[..3]);
}

#[test]
fn protected_paths_hold_for_edits_and_for_commands() {
    let sandbox = Sandbox::started_with(CONFIG, "toolbox: {guards: protected-paths}");
    for (file, is_stopped) in [
        (".env", true),
        ("web/.env.local", true),
        ("src/../.git/hooks/pre-commit", true),
        ("../home/.ssh/config", true),
        (".agents.yml", true),
        (".env.example", false),
        (".github/workflows/ci.yml", false),
        ("src/environment.rs", false),
    ] {
        assert_eq!(sandbox.before_write(file, "").hold.is_some(), is_stopped, "{file}");
    }
    check_guard(
        &sandbox,
        &["echo A=1 >> .env", "sed -i.bak s/a/b/ web/.env", "cp x ~/.ssh/config", "rm .agents.yml"],
        &["cat .env", "cp .env backup", "sed s/a/b/ .env", "echo .env >> .gitignore"],
    );
}

#[test]
fn a_base_requires_guards_and_a_team_adds_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "project/base.yml",
        "enforce: {required_guards: [production]}\ntoolbox:\n  guard_rules:\n    production:\n\
         \x20   - {command: kubectl apply, regex: 'context[= ]prod', reason: changes production}\n\
         \x20   - {paths: db/migrate/}\n",
    );
    sandbox.write(CONFIG, "extends: base.yml\ntoolbox: {guards: [protected-path]}");
    sandbox.session_start("s", "startup");
    check_guard(
        &sandbox,
        &["kubectl --context prod apply -f x"],
        &["kubectl --context dev apply -f x"],
    );
    assert!(
        sandbox.before_write("db/migrate/1.rb", "").hold.unwrap().contains("needs your approval")
    );
    let report = sandbox.run(&["toolbox", "check"]);
    assert_eq!(report.code, Some(1));
    for expected in ["guards leaves out production", "did you mean protected-paths?"] {
        assert!(report.stdout.contains(expected), "{report:?}");
    }
}

#[test]
fn a_guard_rule_that_cannot_work_is_a_problem() {
    for (rule, cause) in [
        ("{command: x, regex: '('}", ".agents.yml:3: guard mine: invalid regex"),
        ("{paths: 'a{b'}", ".agents.yml:3: guard mine: "),
        ("{options: -f}", "a rule needs a command"),
        ("{command: x, flags: -f}", "unknown key toolbox.guard_rules.mine.flags"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(CONFIG, format!("toolbox:\n  guards: mine\n  guard_rules: {{mine: {rule}}}"));
        let report = sandbox.run(&["toolbox", "check"]);
        assert!(report.code == Some(1) && report.stdout.contains(cause), "{report:?}");
    }
}

fn with_checks(rules: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.bare_agent("linter");
    sandbox.bare_agent("stylist");
    sandbox.skill("changelog", "Zzz");
    sandbox.write(
        CONFIG,
        format!(
            "enforce: {{required_reviewers: security-review, {rules}}}\nquality_gate: {{reviewers: stylist}}\n\
             toolbox: {{build_task: {{pre_ship_hooks: [{{id: notes, agent: changelog}}, \
             {{id: lint, agent: linter, required: true}}, {{id: lost, agent: ghost}}]}}}}"
        ),
    );
    sandbox.session_start("s", "startup");
    sandbox
}

#[test]
fn checks_that_have_not_run_since_the_last_edit_are_named_once() {
    let sandbox = with_checks("");
    let due = |command| {
        let answer = sandbox.before_bash(command);
        assert_eq!(answer.hold, None);
        names(answer.context)
    };
    for command in ["git status", "echo git push", "git log --grep commit", "git push --dry-run"] {
        assert_eq!(due(command), [""; 0], "{command}");
    }
    assert_eq!(due("git add . && git commit -m x"), ["linter", "security-review", "changelog"]);
    assert_eq!(due("git push"), [""; 0]);

    sandbox.before_write("a.txt", "");
    sandbox.after_tool("Agent", json!({"subagent_type": "linter"}));
    sandbox.after_tool("Skill", json!({"skill": "security-review"}));
    assert_eq!(due("gh pr create --fill"), ["changelog"]);

    sandbox.after_tool("Skill", json!({"skill": "changelog"}));
    sandbox.before_tool("Edit", json!({"file_path": "a.txt"}), json!({"agent_id": "builder"}));
    assert_eq!(due("git -C . push").len(), 3);
}

#[test]
fn a_rule_has_the_user_asked_until_the_required_checks_have_run() {
    let sandbox = with_checks("ask_before_shipping: true");
    for _ in 0..2 {
        let hold = sandbox.before_bash("git push").hold.unwrap();
        assert!(hold.starts_with("ask") && hold.ends_with("linter, security-review."), "{hold}");
    }
    sandbox.after_tool("Agent", json!({"subagent_type": "linter"}));
    sandbox.after_tool("Skill", json!({"skill": "security-review"}));
    assert_eq!(sandbox.before_bash("git push"), Answer::default());
}

#[test]
fn a_skill_is_named_once_for_a_file_or_a_command_that_it_claims() {
    let sandbox = Sandbox::new();
    for (name, fields) in [
        ("sql", "paths: db/**/*.{sql,psql}, schema.rb"),
        (
            "routing",
            "metadata:\n  pathPatterns: ['app/**']\n  bashPatterns: ['\\bnext\\s+(dev|build)\\b']",
        ),
        ("bundling", "bashPatterns: '\\bnpx vite\\b'"),
        ("loaded", "pathPatterns: '*.css'"),
        ("manual", "paths: '*.md'\ndisable-model-invocation: true"),
        ("muted", "paths: '*.md'"),
    ] {
        sandbox.write(
            format!("home/.claude/skills/{name}/SKILL.md"),
            format!("---\ndescription: Zzz\n{fields}\n---\n"),
        );
    }
    sandbox.write("home/.claude/skillcue.toml", "mute = 'muted'");
    sandbox.session_start("s", "startup");
    sandbox.after_tool("Skill", json!({"skill": "loaded"}));
    for file in ["notes.md", "a.css", "lib/db/a.sql", "../app/page.tsx"] {
        assert_eq!(sandbox.before_write(file, ""), Answer::default(), "{file}");
    }
    for command in ["echo 'next build'", "git commit -m 'mend next build'", "nextbuild"] {
        assert_eq!(sandbox.before_bash(command), Answer::default(), "{command}");
    }
    assert_eq!(names(sandbox.before_write("db/new/1.psql", "").context), ["sql"]);
    assert_eq!(sandbox.before_write("db/schema.rb", ""), Answer::default());
    assert_eq!(names(sandbox.before_bash("cd web && next build; npx vite").context).len(), 2);
    assert_eq!(sandbox.before_write("app/page.tsx", ""), Answer::default());

    let in_subagent =
        sandbox.before_tool("Edit", json!({"file_path": "schema.rb"}), json!({"agent_id": "a"}));
    assert_eq!(names(in_subagent.context), ["sql"]);
    sandbox.session_start("s", "compact");
    assert_eq!(names(sandbox.before_write("a.css", "").context), ["loaded"]);
}

#[test]
fn a_blocking_rule_holds_an_edit_up_once() {
    let rule = json!({"skills": {"garden-rota": {
        "enforcement": "block",
        "fileTriggers": {"pathPatterns": ["src/**/*.ts"], "pathExclusions": ["**/*.test.ts"], "contentPatterns": ["import.*hose"]},
        "skipConditions": {"fileMarkers": ["@skip-rota"]},
    }}});
    let sandbox = Sandbox::started_with(RULES, rule.to_string());
    assert_eq!(sandbox.warnings(), [""; 0]);
    let hose = "import {x} from 'hose'";
    for (file, text) in
        [("src/a.ts", ""), ("src/a.test.ts", hose), ("src/a.ts", &format!("// @skip-rota\n{hose}"))]
    {
        assert_eq!(sandbox.before_write(file, text), Answer::default(), "{file}: {text}");
    }
    let file = sandbox.write("project/src/b.ts", hose);
    let edit =
        |more| sandbox.before_tool("Edit", json!({"file_path": file, "new_string": "y"}), more);
    let hold = edit(Value::Null).hold.unwrap();
    assert!(hold.starts_with("deny") && hold.contains("`garden-rota`"), "{hold}");
    assert_eq!(edit(Value::Null), Answer::default());

    // With no way to remember the first time, there must be none.
    assert_eq!(edit(json!({"session_id": null})).hold, None);
    sandbox.send(json!({"hook_event_name": "PostToolUse", "session_id": "t", "tool_name": "Skill", "tool_input": {"skill": "garden-rota"}}));
    assert_eq!(edit(json!({"session_id": "t"})), Answer::default());
}

#[test]
fn without_an_index_the_call_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write(CONFIG, "toolbox: {guards: destructive-commands}");
    assert_eq!(sandbox.before_bash("git push -f"), Answer::default());
    sandbox.session_start("s", "startup");
    assert!(sandbox.before_bash("git push -f").hold.is_some());
}

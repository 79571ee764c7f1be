//! What the host offers depends on the conversation too: on what it has read, and on its agent.

use serde_json::json;

use crate::events::{ALEMBIC, names, prompt_event};
use crate::sandbox::Sandbox;

const HEADER: &str = "---\ndescription: Repair an Alembic migration with multiple revision heads\n";

fn read(sandbox: &Sandbox, session: &str, file: &str) {
    let input = json!({"file_path": sandbox.write(format!("project/{file}"), "")});
    let event = json!({"hook_event_name": "PostToolUse", "session_id": session, "tool_name": "Read", "tool_input": input});
    assert_eq!(sandbox.send(event), None);
}

#[test]
fn a_skill_that_waits_for_a_file_is_named_once_that_is_read() {
    let cases = [
        (".claude", "paths: db/**/*.py\n", "db/notes.md", "db/versions/a.py", true),
        ("db/.claude", "", "web/a.py", "db/versions/a.py", true),
        ("db/.claude", "paths: \"*.py\"\n", "db/notes.md", "db/a.py", true),
        (".claude", "paths: db/**\ndisable-model-invocation: true\n", "a.py", "db/a.py", false),
        ("node_modules/x/.claude", "", "a.js", "node_modules/x/a.js", false),
    ];
    for (folder, fields, other, file, is_named) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(
            format!("project/{folder}/skills/alembic/SKILL.md"),
            format!("{HEADER}{fields}---\n"),
        );
        sandbox.session_start("s", "startup");
        read(&sandbox, "s", other);
        assert_eq!(sandbox.prompt("s", ALEMBIC), None, "{folder} {fields}");
        read(&sandbox, "s", file);
        assert_eq!(
            names(sandbox.prompt("s", ALEMBIC)) == ["alembic"],
            is_named,
            "{folder} {fields}"
        );
        sandbox.session_start("later", "startup");
        assert_eq!(sandbox.prompt("later", ALEMBIC), None);
    }
}

#[test]
fn a_nested_skill_whose_name_is_taken_goes_by_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.skill("repair", "Plan garden watering rotas");
    sandbox.write("project/db/.claude/skills/repair/SKILL.md", format!("{HEADER}---\n"));
    sandbox.session_start("s", "startup");
    read(&sandbox, "s", "db/a.py");
    assert_eq!(names(sandbox.prompt("s", ALEMBIC)), ["db:repair"]);
}

#[test]
fn a_conversation_that_runs_as_an_agent_without_the_skill_tool_hears_of_no_skill() {
    for (fields, is_named) in [
        ("tools: Read, Grep", false),
        ("disallowedTools: Skill", false),
        ("tools: Read, Skill", true),
        ("model: opus", true),
    ] {
        let sandbox = Sandbox::with_skills();
        sandbox.write(
            "home/.claude/agents/a.md",
            format!("---\nname: reader\ndescription: Reads\n{fields}\n---\n"),
        );
        sandbox.session_start("s", "startup");
        let mut event = prompt_event("s", ALEMBIC);
        event["agent_type"] = "reader".into();
        assert_eq!(names(sandbox.send(event)) == ["alembic-repair"], is_named, "{fields}");
    }
}

#[test]
fn the_briefing_names_nothing_that_the_conversations_agent_has_no_tool_for() {
    for (tools, expected) in [
        ("Read, Skill, Agent", &["builder", "garden-rota"][..]),
        ("Read, Skill", &["garden-rota"]),
        ("Read, Agent", &["builder"]),
        ("Read", &[]),
    ] {
        let sandbox = Sandbox::with_skills();
        for (name, tools) in [("main", tools), ("builder", "Read")] {
            let text = format!("---\nname: {name}\ndescription: Works\ntools: {tools}\n---\n");
            sandbox.write(format!("home/.claude/agents/{name}.md"), text);
        }
        let toolbox =
            "{build_task: {executor: {build_agent: builder}, coding_styles: [garden-rota]}}";
        sandbox.write("project/.agents.yml", format!("tech_stack: gardening\ntoolbox: {toolbox}"));
        let start =
            json!({"hook_event_name": "SessionStart", "session_id": "s", "agent_type": "main"});
        let briefing = sandbox.send(start);
        assert!(briefing.as_ref().unwrap().contains("Stack: gardening"));
        assert_eq!(names(briefing), expected, "{tools}");
    }
}

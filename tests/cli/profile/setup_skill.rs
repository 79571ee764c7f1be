use crate::sandbox::Sandbox;

const INSTALLED: &str = "home/.claude/skills/setup-agent/SKILL.md";
const SHIPPED: &str = include_str!("../../../hooks/skills/setup-agent/SKILL.md");

#[test]
fn it_comes_and_goes_with_the_hooks() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install", "--dry-run"]).succeeds();
    assert!(!sandbox.path(INSTALLED).exists());
    sandbox.run(&["install"]).succeeds();
    sandbox.run(&["uninstall", "--dry-run"]).succeeds();
    assert_eq!(sandbox.read(INSTALLED), SHIPPED);
    sandbox.run(&["lint"]).succeeds();
    sandbox.run(&["uninstall"]).succeeds();
    assert!(!sandbox.path("home/.claude/skills/setup-agent").exists());
}

#[test]
fn it_stays_while_a_projects_other_scope_has_the_hooks() {
    let sandbox = Sandbox::new();
    let steps = [
        ("install", "project", true),
        ("install", "local", true),
        ("uninstall", "local", true),
        ("uninstall", "project", false),
    ];
    for (command, scope, is_there) in steps {
        sandbox.run(&[command, "--scope", scope]).succeeds();
        assert_eq!(sandbox.path("project/.claude/skills/setup-agent/SKILL.md").exists(), is_there);
    }
}

#[test]
fn an_edited_copy_and_someone_elses_skill_are_left_alone() {
    for text in
        [SHIPPED.replace("Work on your own", "Ask me"), "---\ndescription: Mine\n---\n".into()]
    {
        let sandbox = Sandbox::new();
        sandbox.write(INSTALLED, &text);
        assert!(sandbox.run(&["install"]).stderr.contains("as it is"));
        sandbox.run(&["uninstall"]).succeeds();
        assert_eq!(sandbox.read(INSTALLED), text);
    }
}

#[test]
fn it_is_suggested_for_profiles_and_for_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run(&["install"]).succeeds();
    assert_eq!(
        sandbox.named("build an .agent.toml to equip my reviewer subagent with skills"),
        ["setup-agent"]
    );
    for prompt in [
        "set up the ssh agent on this machine",
        "setup the project and install the requirements",
        "profile this slow function",
        "validate the toml config and apply the changes",
        "change the user agent header",
        "use a subagent to search the codebase",
        "which skills should a junior developer learn",
    ] {
        assert!(sandbox.named(prompt).is_empty(), "{prompt}");
    }
}

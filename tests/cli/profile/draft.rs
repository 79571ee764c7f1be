use serde_json::{Value, json};

use super::{PROFILE, add_plugin, on_profile, parsed, shop};

fn tiers(profile: &Value) -> Vec<&str> {
    let lists =
        ["primary", "secondary", "specialized"].map(|it| profile["skills"][it].as_array().unwrap());
    lists.into_iter().flatten().map(|it| it.as_str().unwrap()).collect()
}

#[test]
fn a_react_project_excludes_the_vue_skill_and_says_why() {
    let sandbox = shop("skills: sourdough, long-gone\n");
    sandbox.write("project/package.json", r#"{"dependencies": {"react": "19"}}"#);
    sandbox.write("project/docs/prd.md", "A web app for a shop");
    let printed = sandbox
        .run(&["profile", "draft", "storefront", "--requirements", "docs/prd.md"])
        .succeeds();
    assert_eq!(printed.trim_end(), sandbox.path(PROFILE).to_str().unwrap());

    let profile = parsed(&sandbox);
    assert_eq!(tiers(&profile)[..2], ["sourdough", "long-gone"]);
    assert!(
        tiers(&profile).contains(&"react-components")
            && !tiers(&profile).contains(&"vue-components")
    );
    assert_eq!(
        profile["skills"]["excluded"],
        json!({"vue-components": "It is for Vue, which conflicts with React in the project's stack"})
    );
    assert_eq!(profile["requirements"]["files"], json!(["prd.md"]));
    assert_eq!(profile["requirements"]["project_type"], "web-app");
    assert_eq!(profile["review"]["reviewed"], false);
    for table in ["agents", "commands", "rules", "mcp", "hooks", "lsp"] {
        assert_eq!(profile[table]["recommended"], json!([]), "{table}");
    }
    assert!(
        on_profile(&sandbox, "validate", &["--check-index", "-v"])
            .succeeds()
            .contains("unreviewed")
    );
}

#[test]
fn without_a_stack_one_member_of_a_family_stays() {
    let sandbox = shop("");
    sandbox.run(&["profile", "draft", "storefront"]).succeeds();
    let profile = parsed(&sandbox);
    assert_eq!(tiers(&profile).iter().filter(|it| it.ends_with("-components")).count(), 1);
    assert!(profile["skills"]["excluded"].to_string().contains("only one of the JS UI frameworks"));
}

#[test]
fn the_user_overrules_the_scores_and_the_author() {
    let sandbox = shop("skills: sourdough\n");
    let draft = |arguments: &[&str]| {
        sandbox.run(&[&["profile", "draft", "storefront"], arguments].concat())
    };
    draft(&["--include", "vue-components", "--exclude", "sourdough,css-layout"]).succeeds();
    let profile = parsed(&sandbox);
    assert_eq!(tiers(&profile), ["vue-components"]);
    assert_eq!(profile["skills"]["excluded"].as_object().unwrap().len(), 3);

    let before = sandbox.read(PROFILE);
    assert!(draft(&[]).fails(1).contains("--force"));
    assert!(
        draft(&["--force", "--include=css-layuot"]).fails(2).contains("did you mean css-layout?")
    );
    draft(&["--force", "--include=css-layout", "--exclude=css-layout"]).fails(2);
    draft(&["--force", "--output=notes.md"]).fails(2);
    assert_eq!(sandbox.read(PROFILE), before);
    draft(&["--force"]).succeeds();
    assert_ne!(sandbox.read(PROFILE), before);
}

#[test]
fn a_plugins_agent_and_an_odd_name_give_valid_drafts() {
    let sandbox = shop("");
    add_plugin(&sandbox);
    // Windows allows no quotation mark in a file's name.
    let odd = if cfg!(windows) { "my 'Odd' One.md" } else { "my \"Odd\" One.md" };
    sandbox.write(format!("project/{odd}"), "# Title\n\nBuilds frontend UI components.\n");
    for (agent, name, source) in
        [("kit:storefront", "storefront", "plugin:kit"), (odd, "my-odd-one", "path")]
    {
        sandbox
            .run(&[
                "profile",
                "draft",
                agent,
                "--force",
                "-o",
                sandbox.path(PROFILE).to_str().unwrap(),
            ])
            .succeeds();
        let heading = &parsed(&sandbox)["agent"];
        assert_eq!([&heading["name"], &heading["source"]], [name, source]);
        on_profile(&sandbox, "validate", &["--check-index"]).succeeds();
    }
}

#[test]
fn nothing_is_written_when_no_skill_fits() {
    let sandbox = shop("");
    sandbox.write("project/bees.md", "---\nname: bees\ndescription: Inspects hives\n---\n");
    assert!(
        sandbox.run(&["profile", "draft", "bees.md"]).fails(1).contains("no installed skill fits")
    );
    assert!(!sandbox.path("home/.claude/agents/bees.agent.toml").exists());
}

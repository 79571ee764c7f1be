//! Agent profiles, from candidates to the hook.

mod add;
mod apply;
mod candidates;
mod draft;
mod setup_skill;
mod subagent;
mod validate;

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const AGENT: &str = "home/.claude/agents/storefront.md";
const PROFILE: &str = "home/.claude/agents/storefront.agent.toml";

/// A frontend agent whose frontmatter also has `fields`, among skills that fit it and others.
fn shop(fields: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.skill("react-components", "Build frontend UI components with React hooks");
    sandbox.skill("vue-components", "Build frontend UI components with the Vue composition API");
    sandbox.skill("css-layout", "Responsive CSS layout for frontend web pages");
    sandbox.skill("sourdough", "Feed a starter and bake sourdough bread");
    sandbox.skill("postgres-tuning", "Tune a slow Postgres query with its explain plan");
    sandbox.write(AGENT, agent_text(fields));
    sandbox
}

fn agent_text(fields: &str) -> String {
    format!(
        "---\nname: storefront\ndescription: Frontend developer who builds UI components\n{fields}---\n\
         ## Responsibilities\n\n- Build **UI components**\n- Keep the CSS layout responsive\n\n\
         ## Style\n\n- Be brief\n"
    )
}

/// The text of a profile for [`AGENT`], with the given tiers and then `rest`.
fn profile_text(sandbox: &Sandbox, [primary, secondary]: [&[&str]; 2], rest: &str) -> String {
    let (path, primary, secondary) = (json!(sandbox.path(AGENT)), json!(primary), json!(secondary));
    format!(
        "[agent]\nname = \"storefront\"\npath = {path}\n\n[skills]\nprimary = {primary}\n\
         secondary = {secondary}\nspecialized = []\n{rest}"
    )
}

/// Runs `skillcue profile ACTION` on [`PROFILE`].
fn on_profile(sandbox: &Sandbox, action: &str, arguments: &[&str]) -> Run {
    let path = sandbox.path(PROFILE);
    sandbox.run(&[&["profile", action, path.to_str().unwrap()], arguments].concat())
}

fn parsed(sandbox: &Sandbox) -> serde_json::Value {
    toml::from_str(&sandbox.read(PROFILE)).unwrap()
}

/// Switches on a plugin `kit`, with a skill, a language server, and a copy of the agent.
fn add_plugin(sandbox: &Sandbox) {
    let write =
        |path: &str, text: &str| sandbox.write(format!("home/.claude/skills/kit/{path}"), text);
    write(".claude-plugin/plugin.json", r#"{"name": "kit"}"#);
    write("skills/tea/SKILL.md", "---\ndescription: Brew tea\n---\nText\n");
    write("agents/storefront.md", &agent_text(""));
    let servers = json!({
        "web": {"command": "tsserver", "extensionToLanguage": {".jsx": "javascriptreact"}},
        "snake": {"command": "pylsp", "extensionToLanguage": {".py": "python"}},
    });
    write(".lsp.json", &servers.to_string());
}

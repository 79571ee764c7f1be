//! The skills that Claude Code 2.1.358 brings, in our own words.
//!
//! The host always describes these to the model, so skillcue never names them. They compete so
//! that a prompt which belongs to one does not go to the nearest installed skill instead.

use crate::catalog::{Bundled, Kind, Override, Policy};

/// The host's own agents, which no file defines.
pub const AGENTS: [&str; 5] =
    ["general-purpose", "Explore", "Plan", "statusline-setup", "claude-code-guide"];

/// Those that the settings leave to the model.
pub fn allowed_by(policy: &Policy) -> Vec<&'static Bundled> {
    let is_denied =
        |name| policy.denials.iter().any(|it| it.kind == Kind::Skill && it.pattern.matches(name));
    BUNDLED
        .iter()
        .filter(|it| {
            policy.overrides.get(it.name).is_none_or(|it| *it == Override::NameOnly)
                && !is_denied(it.name)
        })
        .collect()
}

pub const BUNDLED: &[Bundled] = &[
    Bundled {
        name: "code-review",
        description: "Code review of the current changes, diff, branch or pull request, looking for bugs. \"review my changes\", \"review this PR\", \"look over the diff before I merge\", \"check my code for mistakes\"",
        body: "Reads uncommitted work, recent commits or a pull request and reports logic errors, regressions and broken conventions as review findings.",
    },
    Bundled {
        name: "security-review",
        description: "Security review of the pending changes on this branch. \"check my changes for security issues\", \"any vulnerabilities in this diff\", \"security review of this PR\"",
        body: "Audits the diff before a merge for injection, authorization flaws, leaked secrets and other exploitable vulnerabilities.",
    },
    Bundled {
        name: "simplify",
        description: "Simplifies and cleans up code that was just changed. \"simplify this code\", \"tidy up my changes\", \"remove the duplication you added\"",
        body: "Looks through the diff for needless complexity, missed reuse and waste, and applies the cleanup without changing behaviour.",
    },
    Bundled {
        name: "init",
        description: "Writes a first CLAUDE.md for a repository. \"create a CLAUDE.md\", \"initialize CLAUDE.md for this project\"",
        body: "Studies the codebase and records its commands, layout and conventions for Claude.",
    },
    Bundled {
        name: "run",
        description: "Starts this project's app to see that a change works. \"run the app\", \"launch the app and take a screenshot\"",
        body: "Launches the application and drives it by hand.",
    },
    Bundled {
        name: "loop",
        description: "Repeats a prompt or slash command at an interval. \"run this every 5 minutes\", \"keep polling until it is done\"",
        body: "Sets up a recurring check within the conversation.",
    },
    Bundled {
        name: "dataviz",
        description: "Design guidance for drawing a chart, plot or graph of data. \"make a bar chart\", \"plot this data\", \"visualize these numbers\"",
        body: "Choosing the kind of chart, its colours, axes, labels and legend, for any visualization or dashboard.",
    },
    Bundled {
        name: "claude-api",
        description: "Reference for calling the Claude API with an Anthropic SDK, and for moving between Claude models.",
        body: "Messages, tool use, streaming, prompt caching, batches, model ids and pricing of the Anthropic API.",
    },
    Bundled {
        name: "update-config",
        description: "Changes Claude Code's own settings.json: permissions, hooks and environment variables. \"allow this command in my Claude settings\"",
        body: "Edits user or project settings of Claude Code, and adds a hook for something that must happen automatically.",
    },
    Bundled {
        name: "keybindings-help",
        description: "Changes Claude Code's keyboard shortcuts in keybindings.json. \"rebind a key in Claude Code\"",
        body: "Key bindings and chords of the Claude Code terminal.",
    },
    Bundled {
        name: "fewer-permission-prompts",
        description: "Makes Claude Code ask for permission less often, with an allowlist of safe commands. \"stop asking me for permission\"",
        body: "Finds read-only commands in past transcripts and allows them in the project's settings.",
    },
    Bundled {
        name: "plugin-authoring",
        description: "Builds a mod that changes Claude Code's own interface: a theme, pane or status line.",
        body: "Writing and debugging mods for Claude Code.",
    },
];

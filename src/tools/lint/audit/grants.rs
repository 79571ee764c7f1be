//! What the host does for a skill or a plugin without asking: tools it allows, and commands it runs.

use std::sync::LazyLock;

use regex::Regex;

use super::{Source, excerpt, pattern};
use crate::catalog::Kind;
use crate::catalog::frontmatter::Frontmatter;
use crate::tools::lint::{Code, Findings};

/// The files in which a plugin declares its hooks and servers.
const DECLARING_FILES: [&str; 5] =
    ["hooks.json", "plugin.json", "marketplace.json", ".mcp.json", ".lsp.json"];
const RUN_REMEDY: &str = "read the command, and any script that it starts";

/// Every tool, the whole shell, or a program that runs whatever it is given.
static ANY_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?:^|\s) ( \* | (?:Bash|PowerShell)
          (?:\( \s* (?:(?:ba|z)?sh|sudo|eval|env|xargs|python3?|node|npx|curl)? [:\s]* \* [:*]* \))? ) (?:\s|$)",
    )
});
/// The host replaces !`command`, and a block that opens with ```!, by the command's output. It does
/// so inside other code blocks too, so the text is not read as Markdown here.
static INLINE_COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)(?:^|[ \t])!`([^`\n]+)`|```!\s*([^`]+)```"));
static DECLARED_COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""(?:command|modules)"\s*:\s*\[?\s*"((?:[^"\\]|\\.)+)""#));

pub fn check(source: &Source, findings: &mut Findings) {
    let name = source.file.path.file_name().unwrap_or_default();
    if DECLARING_FILES.iter().any(|it| name == *it) {
        report_commands(source, &DECLARED_COMMAND, "once the plugin is on", findings);
    }
    let Some(kind) = source.file.kind else { return };
    if kind != Kind::Agent {
        report_commands(source, &INLINE_COMMAND, "as it loads", findings);
    }

    let header = Frontmatter::parse(source.text);
    let line_of = |key| header.line_of(key).unwrap_or(1);
    if header.fields.get("hooks").is_some_and(|hooks| hooks.is_object()) {
        let message = format!("sets hooks, which run by themselves while the {kind} is in use");
        findings.add(Code::RunsOnLoad, line_of("hooks"), message, RUN_REMEDY);
    }
    let tools = header.list("allowed-tools").unwrap_or_default().join(" ");
    if let Some(found) = ANY_COMMAND.captures(&tools).filter(|_| kind != Kind::Agent) {
        let message = format!("{} lets it run or send anything without asking", excerpt(&found[1]));
        let remedy = "allow only the commands that it needs, such as Bash(git diff:*)";
        findings.add(Code::BroadTools, line_of("allowed-tools"), message, remedy);
    }
    if header.text("permissionMode").is_some_and(|mode| mode == "bypassPermissions") {
        let message = "bypassPermissions lets it use any tool without asking";
        findings.add(Code::BroadTools, line_of("permissionMode"), message, "remove permissionMode");
    }
}

fn report_commands(source: &Source, pattern: &Regex, when: &str, findings: &mut Findings) {
    for command in pattern.captures_iter(source.text).filter_map(|it| it.get(1).or(it.get(2))) {
        let message = format!("runs {} by itself {when}", excerpt(command.as_str()));
        findings.add(Code::RunsOnLoad, source.line_at(command.start()), message, RUN_REMEDY);
    }
}

//! The event before a tool call, which the hosts share but for the names of their tools.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::hook_json::{Input, fields, text};
use super::{Action, ToolCall};

/// The lines of a patch that name a file, in the format of Codex's and opencode's patch tool.
const PATCH_HEADERS: [&str; 4] =
    ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];

pub struct ToolCalls {
    pub event: &'static str,
    /// The tools that run a command or edit a file, as a hook's matcher.
    pub tools: &'static str,
}

/// The fields of interest in any of those tools' input.
#[derive(Default, Deserialize)]
struct Fields<'a> {
    #[serde(borrow, alias = "patchText")]
    command: Option<&'a RawValue>,
    #[serde(alias = "dir_path")]
    workdir: Option<&'a RawValue>,
    #[serde(alias = "filePath", alias = "notebook_path")]
    file_path: Option<&'a RawValue>,
    #[serde(alias = "new_string", alias = "newString", alias = "new_source")]
    content: Option<&'a RawValue>,
}

impl ToolCalls {
    pub fn read<'a>(&self, input: &Input<'a>) -> Option<ToolCall<'a>> {
        let tool =
            text(input.tool_name).filter(|tool| self.tools.split('|').any(|it| it == tool))?;
        let Fields { command, workdir, file_path, content } = fields(input.tool_input);
        let action = if let Some(file) = text(file_path) {
            Action::Edit {
                files: vec![file.into_owned()],
                written: text(content).unwrap_or_default(),
            }
        } else if tool == "apply_patch" {
            patch(text(command)?)
        } else {
            Action::Run(text(command)?)
        };
        let (conversation, subagent) = (text(input.session_id), text(input.agent_id));
        Some(ToolCall { action, folder: text(workdir), conversation, subagent })
    }
}

fn patch(written: Cow<str>) -> Action {
    let file = |line: &str| {
        PATCH_HEADERS
            .iter()
            .find_map(|header| line.strip_prefix(header))
            .map(|it| it.trim().to_owned())
    };
    Action::Edit { files: written.lines().filter_map(file).collect(), written }
}

//! Which skill or agent a finished tool call used.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::host::Use;
use crate::host::hook_json::{self, text};

/// The tools that [`of_tool`] knows, as a hook's matcher. `Task` is the Agent tool's earlier name.
pub const TOOLS: &str = "Skill|Agent|Task|Read";

/// The fields of interest in any of those tools' input or response.
#[derive(Default, Deserialize)]
struct Fields<'a> {
    #[serde(borrow)]
    skill: Option<&'a RawValue>,
    success: Option<&'a RawValue>,
    subagent_type: Option<&'a RawValue>,
    file_path: Option<&'a RawValue>,
}

pub fn of_tool<'a>(
    tool: &str,
    input: Option<&'a RawValue>,
    response: Option<&'a RawValue>,
) -> Option<Use<'a>> {
    let fields = hook_json::fields::<Fields>;
    let input = fields(input);
    match tool {
        "Skill" => {
            let has_failed = fields(response).success.is_some_and(|it| it.get() == "false");
            text(input.skill).filter(|_| !has_failed).map(Use::Skill)
        }
        "Agent" | "Task" => text(input.subagent_type).map(Use::Agent),
        "Read" => text(input.file_path).map(Use::Read),
        _ => None,
    }
}

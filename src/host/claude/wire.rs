//! The events that Claude Code sends to a hook.

use super::uses;
use crate::host::hook_json::{self, Dialect, Input, text};
use crate::host::listing::{Listed, ListingEvent};
use crate::host::tool_calls::ToolCalls;
use crate::host::{Event, EventKind, Reply, Use};

/// Its tool events cover more than skills, so they are read here.
const COMMON: Dialect =
    Dialect { prompt: "UserPromptSubmit", skill_use: None, tool_calls: Some(TOOL_CALLS) };
pub const TOOL_CALLS: ToolCalls =
    ToolCalls { event: "PreToolUse", tools: "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit" };
/// A string of over 512 KB loses its middle as it is read, and a listing must lose no name.
const MAX_LISTING_BYTES: usize = 500_000;
const SUBAGENT_START: &str = "SubagentStart";

/// `None` is an event that skillcue has no answer to.
pub fn parse(json: &str) -> serde_json::Result<Option<Event<'_>>> {
    let input: Input = serde_json::from_str(json)?;
    if is_from_another_host(&input) {
        return Ok(None);
    }
    let kind = COMMON.kind(&input).or_else(|| own_kind(&input));
    Ok(kind.map(|kind| input.event(kind)))
}

pub fn render(kind: &EventKind, reply: &Reply) -> String {
    match kind {
        EventKind::SubagentStart { .. } => hook_json::render(SUBAGENT_START, reply),
        _ => COMMON.render(kind, reply),
    }
}

fn own_kind<'a>(input: &Input<'a>) -> Option<EventKind<'a>> {
    match text(input.hook_event_name)?.as_ref() {
        "ConfigChange" | "FileChanged" => Some(EventKind::Change),
        // These two come from the mod.
        "Listing" => listing_event(input).map(EventKind::Listing),
        "Status" => Some(EventKind::Status),
        "UserPromptExpansion" => Some(EventKind::Use(Use::Typed(text(input.command_name)?))),
        SUBAGENT_START => Some(EventKind::SubagentStart {
            agent: text(input.agent_type)?,
            parent: text(input.session_id),
        }),
        "PostToolUse" => {
            let tool = text(input.tool_name)?;
            uses::of_tool(&tool, input.tool_input, input.tool_response).map(EventKind::Use)
        }
        _ => None,
    }
}

fn listing_event<'a>(input: &Input<'a>) -> Option<ListingEvent<'a>> {
    let name = text(input.listing)?;
    Some(ListingEvent {
        of: [Listed::Skills, Listed::Agents].into_iter().find(|it| it.as_str() == name)?,
        text: text(input.text.filter(|raw| raw.get().len() <= MAX_LISTING_BYTES))?,
        prompt: text(input.prompt).unwrap_or_default(),
        is_for_subagent: text(input.agent_id).is_some(),
    })
}

/// Other hosts run the hooks in Claude Code's files too, but have neither its skills nor its tools.
///
/// Cursor gives its version, Codex a turn, and Copilot and Gemini CLI the time. The time alone is
/// too plain a field to go by, should Claude Code ever add it.
fn is_from_another_host(input: &Input) -> bool {
    input.cursor_version.is_some()
        || input.turn_id.is_some()
        || input.timestamp.is_some() && input.permission_mode.is_none()
}

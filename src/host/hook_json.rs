//! The JSON of a hook's event and reply, which the hosts share but for some names.

use std::borrow::Cow;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer as _, Serialize};
use serde_json::value::RawValue;

use super::envelope::is_typed_source;
use super::tool_calls::ToolCalls;
use super::{Event, EventKind, Hold, Reply, StartReason, Use};

const SESSION_START: &str = "SessionStart";

/// Claude Code and Codex both cut longer context. Claude Code counts UTF-16 units.
const MAX_CONTEXT_UNITS: usize = 10_000;

/// Fields stay raw, so that one of an unexpected type does not cost the whole event.
#[derive(Deserialize)]
pub struct Input<'a> {
    #[serde(borrow)]
    pub hook_event_name: Option<&'a RawValue>,
    pub session_id: Option<&'a RawValue>,
    pub agent_id: Option<&'a RawValue>,
    pub agent_type: Option<&'a RawValue>,
    pub cwd: Option<&'a RawValue>,
    pub source: Option<&'a RawValue>,
    pub prompt: Option<&'a RawValue>,
    pub listing: Option<&'a RawValue>,
    pub text: Option<&'a RawValue>,
    pub command_name: Option<&'a RawValue>,
    pub tool_name: Option<&'a RawValue>,
    pub tool_input: Option<&'a RawValue>,
    pub tool_response: Option<&'a RawValue>,
    pub permission_mode: Option<&'a RawValue>,
    pub timestamp: Option<&'a RawValue>,
    pub turn_id: Option<&'a RawValue>,
    pub cursor_version: Option<&'a RawValue>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Output<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    hook_specific_output: Option<Context<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    system_message: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Context<'a> {
    hook_event_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    additional_context: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision_reason: Option<&'a str>,
}

/// One host's names for its events.
pub struct Dialect {
    pub prompt: &'static str,
    pub skill_use: Option<SkillUse>,
    pub tool_calls: Option<ToolCalls>,
}

/// The event after a tool call, and the tool that loads a skill by its `name`.
pub struct SkillUse {
    pub event: &'static str,
    pub tool: &'static str,
}

/// The fields of interest in that tool's input or response.
#[derive(Default, Deserialize)]
struct SkillCall<'a> {
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

impl Dialect {
    pub fn parse<'a>(&self, json: &'a str) -> serde_json::Result<Option<Event<'a>>> {
        let input: Input = serde_json::from_str(json)?;
        Ok(self.kind(&input).map(|kind| input.event(kind)))
    }

    pub fn kind<'a>(&self, input: &Input<'a>) -> Option<EventKind<'a>> {
        let name = text(input.hook_event_name)?;
        if name == self.prompt {
            let is_typed = text(input.source).is_none_or(|source| is_typed_source(&source));
            return text(input.prompt).filter(|_| is_typed).map(EventKind::Prompt);
        }
        if name == SESSION_START {
            return Some(EventKind::SessionStart(match text(input.source).as_deref() {
                Some("resume" | "fork") => StartReason::Resumed,
                Some("clear") => StartReason::Cleared,
                Some("compact") => StartReason::Compacted,
                _ => StartReason::Launched,
            }));
        }
        if let Some(calls) = self.tool_calls.as_ref().filter(|it| it.event == name) {
            return calls.read(input).map(EventKind::ToolCall);
        }
        let SkillUse { event, tool } = self.skill_use.as_ref()?;
        let is_call = name == *event && text(input.tool_name)? == *tool;
        let has_worked = is_call && fields::<SkillCall>(input.tool_response).error.is_none();
        let skill = text(fields::<SkillCall>(input.tool_input).name).filter(|_| has_worked)?;
        Some(EventKind::Use(Use::Skill(skill)))
    }

    pub fn render(&self, kind: &EventKind, reply: &Reply) -> String {
        let event = match (kind, &self.tool_calls) {
            (EventKind::SessionStart(_), _) => SESSION_START,
            (EventKind::ToolCall(_), Some(calls)) => calls.event,
            _ => self.prompt,
        };
        render(event, reply)
    }
}

impl<'a> Input<'a> {
    pub fn event(&self, kind: EventKind<'a>) -> Event<'a> {
        let conversation = text(self.session_id).filter(|_| text(self.agent_id).is_none());
        let agent = text(self.agent_type).filter(|_| self.agent_id.is_none());
        Event { conversation, agent, working_directory: text(self.cwd), kind }
    }
}

/// The reply as one line of JSON. Codex refuses any key beyond these.
pub fn render(hook_event_name: &str, reply: &Reply) -> String {
    let additional_context = reply.context.as_deref().map(within_cap);
    let (permission_decision, permission_decision_reason) =
        reply.hold.as_ref().map(decision).unzip();
    let context = Context {
        hook_event_name,
        additional_context,
        permission_decision,
        permission_decision_reason,
    };
    let output = Output {
        hook_specific_output: (additional_context.is_some() || reply.hold.is_some())
            .then_some(context),
        system_message: reply.notice.as_deref(),
    };
    serde_json::to_string(&output).expect("any string is valid JSON") + "\n"
}

/// The hosts' word for a hold, and its reason.
pub fn decision(hold: &Hold) -> (&'static str, &str) {
    match hold {
        Hold::Ask(reason) => ("ask", reason),
        Hold::Deny(reason) => ("deny", reason),
    }
}

/// An object's fields. Anything else has none.
pub fn fields<'a, T: Deserialize<'a> + Default>(object: Option<&'a RawValue>) -> T {
    object.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
}

/// The last guard: whole lines are dropped from the end until the text fits.
fn within_cap(mut context: &str) -> &str {
    while context.len() > MAX_CONTEXT_UNITS && context.encode_utf16().count() > MAX_CONTEXT_UNITS {
        context = context.rsplit_once('\n').map_or("", |(earlier, _)| earlier);
    }
    context
}

/// A string that is not empty. Read as bytes, since JavaScript can send half a surrogate pair.
pub fn text(field: Option<&RawValue>) -> Option<Cow<'_, str>> {
    let raw = field?.get().strip_prefix('"')?.strip_suffix('"')?;
    if !raw.contains('\\') {
        return (!raw.is_empty()).then_some(Cow::Borrowed(raw));
    }
    let mut json = serde_json::Deserializer::from_str(field?.get());
    json.deserialize_bytes(LossyText).ok().map(Cow::Owned)
}

struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_over_the_cap_loses_whole_lines() {
        let line = "😀".repeat(2_000);
        let context = [line.as_str(); 3].join("\n");
        assert_eq!(within_cap(&context), [line.as_str(); 2].join("\n"));
    }
}

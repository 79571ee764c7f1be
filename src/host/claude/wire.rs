//! The JSON that Claude Code sends to a hook and accepts from it.

use std::borrow::Cow;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer as _, Serialize};
use serde_json::value::RawValue;

use super::uses;
use crate::host::{Beginning, Event, Occasion, Reply, Use};

const SESSION_START: &str = "SessionStart";
const CHANGE: &str = "ConfigChange";
const PROMPT: &str = "UserPromptSubmit";
const EXPANSION: &str = "UserPromptExpansion";
const TOOL_USED: &str = "PostToolUse";

/// The host swaps longer context for a file path and a preview. It counts UTF-16 units.
const MAX_CONTEXT_UNITS: usize = 10_000;

/// Fields stay raw, so that one of an unexpected type does not cost the whole event.
#[derive(Deserialize)]
struct Input<'a> {
    #[serde(borrow)]
    hook_event_name: Option<&'a RawValue>,
    session_id: Option<&'a RawValue>,
    agent_id: Option<&'a RawValue>,
    cwd: Option<&'a RawValue>,
    source: Option<&'a RawValue>,
    prompt: Option<&'a RawValue>,
    command_name: Option<&'a RawValue>,
    tool_name: Option<&'a RawValue>,
    tool_input: Option<&'a RawValue>,
    tool_response: Option<&'a RawValue>,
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
    additional_context: &'a str,
}

/// `None` is an event that skillcue has no answer to.
pub fn parse(json: &str) -> serde_json::Result<Option<Event<'_>>> {
    let input: Input = serde_json::from_str(json)?;
    let occasion = match (text(input.hook_event_name).as_deref(), text(input.prompt)) {
        (Some(PROMPT), Some(prompt)) => Occasion::Prompt(prompt),
        (Some(SESSION_START), _) => Occasion::SessionStart(match text(input.source).as_deref() {
            Some("resume" | "fork") => Beginning::Resumed,
            Some("clear") => Beginning::Cleared,
            Some("compact") => Beginning::Compacted,
            _ => Beginning::Launched,
        }),
        (Some(CHANGE | "FileChanged"), _) => Occasion::Change,
        (Some(EXPANSION), _) if let Some(name) = text(input.command_name) => {
            Occasion::Use(Use::Typed(name))
        }
        (Some(TOOL_USED), _)
            if let Some(tool) = text(input.tool_name)
                && let Some(used) = uses::of_tool(&tool, input.tool_input, input.tool_response) =>
        {
            Occasion::Use(used)
        }
        _ => return Ok(None),
    };
    let conversation = text(input.session_id).filter(|_| text(input.agent_id).is_none());
    Ok(Some(Event { conversation, working_directory: text(input.cwd), occasion }))
}

/// The reply as one line of JSON.
pub fn render(occasion: &Occasion, reply: &Reply) -> String {
    let hook_event_name = match occasion {
        Occasion::SessionStart(_) => SESSION_START,
        Occasion::Change => CHANGE,
        Occasion::Prompt(_) => PROMPT,
        Occasion::Use(_) => TOOL_USED,
    };
    let context = reply.context.as_deref().map(within_cap);
    let output = Output {
        hook_specific_output: context
            .map(|additional_context| Context { hook_event_name, additional_context }),
        system_message: reply.notice.as_deref(),
    };
    serde_json::to_string(&output).expect("any string is valid JSON") + "\n"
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
        // Strict validation is several times quicker, and nearly always enough.
        Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), Into::into))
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

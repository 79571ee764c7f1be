//! Telling what a person typed from what a host or a tool wrapped around it.
//!
//! Editors and other tools put their own text before or after a prompt, nearly always in a pair of
//! tags. It is often longer than the prompt, and would decide the answer. People write HTML and XML
//! too, so a tag is taken off only if it has one of the tools' names, is closed, and stands at one
//! end of the prompt. A search that fails ends the work at its end, so the cost is linear.

/// Tags that hold a tool's text. Here and below, `-` stands for `_` too.
#[rustfmt::skip]
const ENVELOPES: [&str; 20] = [
    "additional-data", "attached-files", "bash-input", "bash-stderr", "bash-stdout",
    "browser-instruction", "current-datetime", "cursor-commands", "developer-instructions",
    "environment-context", "environment-details", "hook-context", "launch-selected-element",
    "system-instruction", "system-instructions", "system-message", "system-notification",
    "turn-aborted", "user-instructions", "user-shell-command",
];
/// Families of such tags: `ide_opened_file`, `system-reminder`, `session-start-hook`.
const ENVELOPE_STARTS: [&str; 2] = ["ide-", "local-command-"];
const ENVELOPE_ENDS: [&str; 2] = ["-reminder", "-hook"];
/// The one tag that holds the person's own words.
const QUERY_OPENS: &str = "<user_query>";
const QUERY_CLOSES: &str = "</user_query>";

/// Tags that open a turn which a program or another agent sent.
#[rustfmt::skip]
const MESSAGES: [&str; 10] = [
    "agent-message", "agent-message-board-notification", "codex-delegation", "coordinator-task",
    "cross-session-message", "external-event", "non-user-message", "subagent-notification",
    "task-notification", "teammate-message",
];
/// Claude Code can put this line before such a tag.
const PEER_OPENING: &str = "Another Claude session sent a message:";

/// Codex's editor extension lists the open files under the first heading, and ends with the second.
const EDITOR_HEADING: &str = "# Context from my IDE setup:";
const REQUEST_HEADING: &str = "## My request for Codex:";
/// Gemini CLI adds the text of each `@file` after this line.
const REFERENCED_FILES: &str = "--- Content from referenced files ---";

/// Longer than any name above.
const MAX_NAME_BYTES: usize = 40;

/// The prompt without the envelopes and the white space at its ends.
pub fn without_envelopes(prompt: &str) -> &str {
    let mut prompt = prompt.split_once(REFERENCED_FILES).map_or(prompt, |(typed, _)| typed).trim();
    loop {
        while let Some(rest) = after_envelope(prompt) {
            prompt = rest.trim_start();
        }
        while let Some(rest) = before_envelope(prompt) {
            prompt = rest.trim_end();
        }
        match prompt.strip_prefix(QUERY_OPENS).and_then(|rest| rest.strip_suffix(QUERY_CLOSES)) {
            Some(query) => prompt = query.trim(),
            None => return prompt,
        }
    }
}

/// Whether the prompt asks the model for something, unlike a slash command or a program's message.
pub fn is_request(prompt: &str) -> bool {
    let prompt = without_envelopes(prompt);
    !prompt.is_empty() && !is_slash_command(prompt) && !is_message(prompt)
}

/// Whether an event's `source` leaves it to a person to have typed the prompt.
pub fn is_typed_source(source: &str) -> bool {
    !matches!(source, "system" | "poll_event") && !source.ends_with("wakeup")
}

/// `/deploy staging` is one. `/srv/app/Dockerfile is slow` and `/main.rs fails` start with a path.
fn is_slash_command(prompt: &str) -> bool {
    let Some(rest) = prompt.strip_prefix('/') else { return false };
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ':');
    let after_name = rest.trim_start_matches(in_name);
    after_name.len() < rest.len() && after_name.chars().next().is_none_or(char::is_whitespace)
}

/// A message has attributes, goes on with another tag or closes its own. A question about the tag
/// does none of these.
fn is_message(prompt: &str) -> bool {
    let prompt = prompt.strip_prefix(PEER_OPENING).map_or(prompt, str::trim_start);
    let Some((name, rest)) = opening_tag(prompt) else { return false };
    if !MESSAGES.contains(&spelling(name).as_str()) {
        return false;
    }
    rest.strip_prefix('>')
        .is_none_or(|held| held.trim_start().starts_with('<') || held.contains(&closing(name)))
}

/// What follows the envelope that the prompt starts with.
fn after_envelope(prompt: &str) -> Option<&str> {
    if prompt.starts_with(EDITOR_HEADING) {
        return Some(prompt.split_once(REQUEST_HEADING)?.1);
    }
    let (name, rest) = opening_tag(prompt)?;
    if !is_envelope(name) {
        return None;
    }
    let (attributes, held) = rest.split_once('>')?;
    if attributes.ends_with('/') { Some(held) } else { Some(held.split_once(&closing(name))?.1) }
}

/// What precedes the envelope that the prompt ends with.
fn before_envelope(prompt: &str) -> Option<&str> {
    let (before, name) = prompt.strip_suffix('>')?.rsplit_once("</")?;
    if name.len() > MAX_NAME_BYTES || !is_envelope(name) {
        return None;
    }
    let opens_it = |at: &usize| opening_tag(&before[*at..]).is_some_and(|(own, _)| own == name);
    let start = before.rmatch_indices('<').map(|(at, _)| at).find(opens_it)?;
    Some(&before[..start])
}

/// The name of the tag that the text starts with, and all that follows the name.
fn opening_tag(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('<')?;
    let in_name = |byte: &u8| byte.is_ascii_lowercase() || matches!(byte, b'-' | b'_');
    let (name, rest) = text.split_at(text.bytes().take(MAX_NAME_BYTES).take_while(in_name).count());
    rest.starts_with(['>', '/', ' ', '\t', '\r', '\n']).then_some((name, rest))
}

fn is_envelope(name: &str) -> bool {
    let name = spelling(name);
    ENVELOPES.contains(&name.as_str())
        || ENVELOPE_STARTS.iter().any(|start| name.starts_with(start))
        || ENVELOPE_ENDS.iter().any(|end| name.ends_with(end))
}

fn spelling(name: &str) -> String {
    name.replace('_', "-")
}

fn closing(name: &str) -> String {
    format!("</{name}>")
}

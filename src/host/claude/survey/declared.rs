//! The servers and hooks that JSON files declare.
//!
//! Secrets sit in their `env`, headers, arguments and URLs, so a description is built only from a
//! program's file name or a URL's host.

use std::path::Path;

use serde_json::Value;

use crate::base::{inert, name};
use crate::catalog::{Access, Element, Kind, Source};
use crate::host::scanner::Scanner;

const MAX_DESCRIPTION_CHARS: usize = 200;

/// The first server of a name wins.
pub fn mcp_servers(scanner: &mut Scanner, servers: &Value, path: &Path, source: &Source) {
    for (name, server) in objects(servers) {
        let name = match source {
            Source::Plugin(plugin) => format!("plugin:{plugin}:{name}"),
            _ => name.clone(),
        };
        let declared = &scanner.survey.declared;
        if !declared.iter().any(|known| known.kind == Kind::Mcp && known.name == name) {
            let description = format!("MCP server{}", target(server));
            add(scanner, element(Kind::Mcp, name, &description, path, source));
        }
    }
}

pub fn lsp_servers(scanner: &mut Scanner, servers: &Value, path: &Path, source: &Source) {
    for (name, server) in objects(servers) {
        let mut description = format!("Language server{}", target(server));
        if let Some(languages) = server["extensionToLanguage"].as_object() {
            let extensions: Vec<&str> = languages.keys().map(String::as_str).collect();
            description += &format!(" for {}", extensions.join(" "));
        }
        add(scanner, element(Kind::Lsp, prefixed(source, name), &description, path, source));
    }
}

/// One element a handler, named by its event.
pub fn hooks(scanner: &mut Scanner, events: &Value, path: &Path, source: &Source) {
    for (event, groups) in events.as_object().into_iter().flatten() {
        for group in groups.as_array().into_iter().flatten() {
            let matcher = group["matcher"].as_str().filter(|matcher| !matcher.is_empty());
            let occasion = matcher.map(|matcher| format!(" on {matcher}")).unwrap_or_default();
            for handler in group["hooks"].as_array().into_iter().flatten() {
                let description = format!("{event} hook{occasion}{}", target(handler));
                let name = prefixed(source, event);
                add(scanner, element(Kind::Hook, name, &description, path, source));
            }
        }
    }
}

fn objects(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten().filter(|(_, value)| value.is_object())
}

fn prefixed(source: &Source, name: &str) -> String {
    match source {
        Source::Plugin(plugin) => format!("{plugin}:{name}"),
        _ => name.to_owned(),
    }
}

fn element(kind: Kind, name: String, description: &str, path: &Path, source: &Source) -> Element {
    Element {
        name,
        kind,
        source: source.clone(),
        path: path.to_string_lossy().into_owned().into(),
        description: inert::line(description, MAX_DESCRIPTION_CHARS),
        access: Access::Passive,
    }
}

fn add(scanner: &mut Scanner, element: Element) {
    if name::is_safe(&element.name) {
        scanner.survey.declared.push(element);
    } else {
        let Element { kind, path, .. } = element;
        scanner.walker.skip(&path, format!("the name of one {kind} cannot be shown safely"));
    }
}

/// What a server or handler runs or calls, as the end of a description.
fn target(config: &Value) -> String {
    let program = config["command"].as_str().and_then(program).map(|p| format!(" that runs {p}"));
    let host = || config["url"].as_str().and_then(host).map(|host| format!(" at {host}"));
    program.or_else(host).unwrap_or_default()
}

/// A command line that starts by setting a variable gives nothing away.
fn program(command: &str) -> Option<&str> {
    let word = command.split_whitespace().next().filter(|word| !word.contains('='))?;
    word.rsplit(['/', '\\']).next().map(|name| name.trim_matches(['"', '\'']))
}

/// A URL with an `@` gives nothing away: a password can hold any of the other delimiters.
fn host(url: &str) -> Option<&str> {
    let (_, rest) = url.split_once("://").filter(|_| !url.contains('@'))?;
    rest.split(['/', '?', '#']).next()
}

//! The shape of an `.agent.toml`, stated once for the validator and the JSON Schema.

use Shape::{Count, Either, Flag, Free, List, Map, Table, Text, Tier};

use super::Section;

/// How deep the tables may nest whose contents are the host's business.
pub const MAX_FREE_DEPTH: usize = 6;

pub enum Shape {
    Text(Rule),
    /// An integer from 1.
    Count,
    Flag,
    List(&'static Shape),
    /// Distinct names, within the section's limits.
    Tier(Section),
    Table(&'static [Field]),
    /// A table with any keys.
    Map(&'static Shape),
    /// Whichever of the two has the value's type.
    Either(&'static Shape, &'static Shape),
    /// A table with anything in it.
    Free,
}

pub struct Field {
    pub key: &'static str,
    pub is_required: bool,
    pub shape: Shape,
}

/// What a string has to look like. Patterns keep to what Rust and JavaScript read alike.
pub struct Rule {
    pub pattern: Option<&'static str>,
    pub forbidden: Option<&'static str>,
    /// Completes "must be".
    pub expected: &'static str,
}

const fn matching(pattern: &'static str, expected: &'static str) -> Shape {
    Text(Rule { pattern: Some(pattern), forbidden: None, expected })
}

const fn required(key: &'static str, shape: Shape) -> Field {
    Field { key, is_required: true, shape }
}

const fn optional(key: &'static str, shape: Shape) -> Field {
    Field { key, is_required: false, shape }
}

const ANY_TEXT: Shape = Text(Rule { pattern: None, forbidden: None, expected: "a string" });
pub const FILLED: Shape = matching(r"\S", "a string that is not blank");
const TEXTS: Shape = List(&ANY_TEXT);
const NAME: Shape = matching(
    "^[a-z0-9][a-z0-9_-]*$",
    "a kebab-case name: lower-case letters, digits, - and _, with a letter or digit first",
);
const URL: Shape = matching(
    r#"^https?://[^\s/`$;|&<>(){}'"\\][^\s`$;|&<>(){}'"\\]*$"#,
    "an http(s) URL without spaces or shell characters",
);
const RELATIVE_PATH: Shape = Text(Rule {
    pattern: Some(r"\S"),
    forbidden: Some(r"^([/\\~]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)"),
    expected: "a relative path without ..",
});
const RECOMMENDED: Shape = Table(&[optional("recommended", List(&FILLED))]);

const AGENT: Shape = Table(&[
    required("name", NAME),
    required("path", FILLED),
    optional("source", ANY_TEXT),
    optional("effort", matching("^(low|medium|high|xhigh)$", "low, medium, high or xhigh")),
    optional("maxTurns", Count),
    optional("disallowedTools", TEXTS),
]);

const REQUIREMENTS: Shape = Table(&[
    optional("files", TEXTS),
    optional("project_type", ANY_TEXT),
    optional("tech_stack", TEXTS),
]);

const SKILLS: Shape = Table(&[
    required("primary", Tier(Section::Primary)),
    required("secondary", Tier(Section::Secondary)),
    required("specialized", Tier(Section::Specialized)),
    optional("excluded", Map(&FILLED)),
]);

const PLUGIN: Shape = Table(&[
    required("name", NAME),
    optional("version", ANY_TEXT),
    optional("marketplace", ANY_TEXT),
]);

const DEPENDENCIES: Shape = Table(&[
    optional("plugins", List(&Either(&NAME, &PLUGIN))),
    optional("skills", TEXTS),
    optional("rules", TEXTS),
    optional("agents", TEXTS),
    optional("commands", TEXTS),
    optional("hooks", TEXTS),
    optional("mcp_servers", TEXTS),
    optional("lsp_servers", TEXTS),
    optional("output_styles", TEXTS),
    optional("tools", TEXTS),
    optional("scripts", TEXTS),
    optional("frameworks", TEXTS),
]);

const METADATA: Shape =
    Table(&[optional("homepage", URL), optional("repository", URL), optional("license", FILLED)]);

const DOWNLOAD: Shape = Table(&[
    required("url", URL),
    required("dest", RELATIVE_PATH),
    required("sha256", matching("^[0-9a-fA-F]{64}$", "64 hexadecimal digits")),
]);

const DATA_DIR: Shape = Table(&[
    optional("npm", RELATIVE_PATH),
    optional("pip", RELATIVE_PATH),
    optional("rust_cargo", RELATIVE_PATH),
    optional("downloads", List(&DOWNLOAD)),
]);

const SOURCE: Shape = Table(&[
    required("from", FILLED),
    optional("path", FILLED),
    optional("plugin", FILLED),
    optional("origin", FILLED),
]);

pub const PROFILE: Shape = Table(&[
    required("agent", AGENT),
    optional("review", Table(&[optional("reviewed", Flag)])),
    optional("description", Table(&[optional("text", ANY_TEXT)])),
    optional("requirements", REQUIREMENTS),
    required("skills", SKILLS),
    optional("agents", RECOMMENDED),
    optional("subagents", RECOMMENDED),
    optional("commands", RECOMMENDED),
    optional("rules", RECOMMENDED),
    optional("mcp", RECOMMENDED),
    optional("hooks", RECOMMENDED),
    optional("lsp", RECOMMENDED),
    optional("output_styles", RECOMMENDED),
    optional("sources", Map(&Map(&SOURCE))),
    optional("dependencies", DEPENDENCIES),
    optional("metadata", METADATA),
    optional("data_dir", DATA_DIR),
    optional("userConfig", Free),
    optional("themes", Free),
    optional("monitors", Free),
    optional("channels", Either(&Free, &List(&Free))),
]);

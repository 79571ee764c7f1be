//! JSON files, read as the hosts' JavaScript reads them.

use std::borrow::Cow;
use std::path::Path;

use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ParseResult};
use serde_json::Value;

use super::diagnostic::Diagnostic;
use super::files::{MAX_JSON_BYTES, read_optional_text};

/// The length of an escape such as `\u00e9`.
const ESCAPE_BYTES: usize = 6;

/// What a host accepts beyond plain JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    WithComments,
    WithCommentsAndTrailingCommas,
}

/// Reads a host's file. A missing one is null.
pub fn read(path: &Path, syntax: Syntax) -> Result<Value, Diagnostic> {
    parse(path, &read_optional_text(path, MAX_JSON_BYTES)?.unwrap_or_default(), syntax)
}

/// A blank text is null, so that any key of it reads as null too.
pub fn parse(path: &Path, text: &str, syntax: Syntax) -> Result<Value, Diagnostic> {
    let text = without_lone_surrogates(text);
    if syntax != Syntax::Plain || text.trim().is_empty() {
        return Ok(syntax_tree(path, &text, syntax)?.value.map_or(Value::Null, Value::from));
    }
    // `.claude.json` reaches tens of megabytes, and this parser builds no syntax tree on the way.
    serde_json::from_str(&text).map_err(|error| invalid(path, &error, error.line()))
}

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The items of a list, or else the value itself.
pub fn one_or_more(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Those items of a list that are text.
pub fn strings(list: &Value) -> impl DoubleEndedIterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

/// The values and comments, each with its place. `text` has no lone surrogates.
pub fn syntax_tree<'a>(
    path: &Path,
    text: &'a str,
    syntax: Syntax,
) -> Result<ParseResult<'a>, Diagnostic> {
    let collected = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
    let options = ParseOptions {
        allow_comments: syntax != Syntax::Plain,
        allow_trailing_commas: syntax == Syntax::WithCommentsAndTrailingCommas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    jsonc_parser::parse_to_ast(text, &collected, &options)
        .map_err(|error| invalid(path, &error, error.line_display()))
}

/// Replaces the escape of half a surrogate pair with that of U+FFFD, which is as long.
///
/// JavaScript writes one when it cuts a string inside an emoji, and reads it again. Both parsers
/// here refuse the whole file for it.
pub fn without_lone_surrogates(text: &str) -> Cow<'_, str> {
    let unit = |at: usize| {
        let digits = text.get(at..at + ESCAPE_BYTES)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut repaired, mut next) = (Cow::Borrowed(text), 0);
    for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
        if at < next {
            continue;
        }
        next = at + r"\\".len();
        match (unit(at), unit(at + ESCAPE_BYTES)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => next = at + 2 * ESCAPE_BYTES,
            (Some(0xD800..0xE000), _) => {
                repaired.to_mut().replace_range(at..at + ESCAPE_BYTES, r"\ufffd");
            }
            _ => {}
        }
    }
    repaired
}

fn invalid(path: &Path, cause: &dyn std::error::Error, line: usize) -> Diagnostic {
    Diagnostic::new(path, format!("not valid JSON: {cause}")).at_line(line as u32)
}

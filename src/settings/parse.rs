//! Reading one `skillcue.toml`. A wrong value fails the file. An unknown key is only a warning,
//! since a teammate's later release may know it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{ElementTuning, Layer, ListingMode, Settings, Talkativeness};
use crate::base::config::{IgnoredKey, Placed, PlacedText, Syntax, decode, decode_at};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::spelling::{did_you_mean, same_key};
use crate::catalog::Kind;

/// In log-odds. At this size a boost already decides by itself.
const MAX_BOOST: f32 = 10.0;
const TOP_KEYS: &str = "talkativeness kinds notice listing status_line stats libraries mute";
const ELEMENT_KEYS: &str = "keywords negative_keywords patterns examples negative_examples boost";

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    talkativeness: Option<Talkativeness>,
    kinds: Option<Vec<SuggestedKind>>,
    notice: Option<bool>,
    listing: Option<ListingMode>,
    status_line: Option<bool>,
    stats: Option<bool>,
    libraries: Vec<PlacedText>,
    mute: Vec<PlacedText>,
    compile: Compile,
    /// Each is decoded by itself, since their order counts.
    elements: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SuggestedKind {
    Skill,
    Command,
    Agent,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Compile {
    always: Vec<PlacedText>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    keywords: Vec<PlacedText>,
    negative_keywords: Vec<PlacedText>,
    patterns: Vec<PlacedText>,
    examples: Vec<PlacedText>,
    negative_examples: Vec<PlacedText>,
    boost: Option<Placed<f32>>,
}

/// Lays the file over `settings`, and gives its warnings.
pub fn over(
    mut settings: Settings,
    text: &str,
    path: &Path,
    layer: Layer,
) -> Result<(Settings, Vec<Diagnostic>), Diagnostic> {
    let root = Syntax::Toml.parse(text, Place::file(path))?;
    let decoded = decode::<File>(&root)?;
    let (file, mut ignored) = (decoded.value, decoded.ignored);
    settings.talkativeness = file.talkativeness.unwrap_or(settings.talkativeness);
    if let Some(kinds) = file.kinds {
        settings.kinds = kinds.into_iter().map(Kind::from).collect();
    }
    settings.notice = file.notice.unwrap_or(settings.notice);
    settings.listing = file.listing.unwrap_or(settings.listing);
    settings.status_line = file.status_line.unwrap_or(settings.status_line);
    settings.stats &= file.stats.unwrap_or(true);
    settings.libraries.extend(layer.all(file.libraries));
    settings.mute.extend(layer.all(file.mute));
    settings.always.extend(layer.all(file.compile.always));

    for (name, node) in root.get("elements").map_or(&[][..], |table| table.entries()) {
        let decoded = decode_at::<Element>(node, &format!("elements.{}", name.value))?;
        let Element { keywords, negative_keywords, patterns, examples, negative_examples, boost } =
            decoded.value;
        if let Some(boost) = boost.as_ref().filter(|it| !(-MAX_BOOST..=MAX_BOOST).contains(it)) {
            let message = format!("boost must be a number from -{MAX_BOOST} to {MAX_BOOST}");
            return Err(boost.place.problem(message));
        }
        ignored.extend(decoded.ignored);
        settings.elements.push(ElementTuning {
            name: layer.one(name.clone()),
            keywords: layer.all(keywords),
            negative_keywords: layer.all(negative_keywords),
            patterns: layer.all(patterns),
            examples: layer.all(examples),
            negative_examples: layer.all(negative_examples),
            boost: boost.map(|it| it.value),
        });
    }
    Ok((settings, ignored.into_iter().map(warning).collect()))
}

/// In TOML it is easy to write a key below a `[table]` that it does not belong to, or above it.
fn warning(IgnoredKey { key, meant, problem, .. }: IgnoredKey) -> Diagnostic {
    let is_among = |keys: &str| keys.split(' ').any(|known| same_key(known, &key));
    let hint = if meant.is_some_and(|known| same_key(known, &key)) {
        return problem;
    } else if is_among(TOP_KEYS) {
        "; it belongs above the first [table]".to_owned()
    } else if is_among(ELEMENT_KEYS) {
        "; it belongs under [elements.NAME]".to_owned()
    } else {
        did_you_mean(&key, meant)
    };
    key.place.problem(format!("unknown key {}{hint}", key.value))
}

impl From<SuggestedKind> for Kind {
    fn from(kind: SuggestedKind) -> Self {
        match kind {
            SuggestedKind::Skill => Self::Skill,
            SuggestedKind::Command => Self::Command,
            SuggestedKind::Agent => Self::Agent,
        }
    }
}

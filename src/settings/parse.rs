//! Reading one `skillcue.toml`. A wrong value fails the file. An unknown key is only a warning,
//! since a teammate's later release may know it.

use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, Item, Key, TableLike, TomlError, Value};

use super::{ElementTuning, Layer, SUGGESTED_KINDS, Settings, Talkativeness, Written, plain_key};
use crate::base::diagnostic::Diagnostic;
use crate::base::spelling::did_you_mean;

const KEYS: [&str; 8] =
    ["talkativeness", "kinds", "notice", "stats", "libraries", "mute", "compile", "elements"];
const COMPILE_KEYS: [&str; 1] = ["always"];
const ELEMENT_KEYS: [&str; 4] = ["keywords", "negative_keywords", "patterns", "boost"];
const TALKATIVENESS: [(&str, Talkativeness); 3] = [
    ("quiet", Talkativeness::Quiet),
    ("normal", Talkativeness::Normal),
    ("eager", Talkativeness::Eager),
];
/// In log-odds. At this size a boost already decides by itself.
const MAX_BOOST: f64 = 10.0;

/// Lays the file over `settings`, and gives its warnings.
pub fn over(
    mut settings: Settings,
    text: &str,
    path: &Path,
    layer: Layer,
) -> Result<(Settings, Vec<Diagnostic>), Diagnostic> {
    let document = Document::parse(text).map_err(|error| syntax_fault(&error, text, path))?;
    let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let mut file = File { path, layer, line_starts, warnings: Vec::new() };
    for entry in file.known_entries(document.as_table(), &KEYS) {
        match entry.name.as_str() {
            "talkativeness" => {
                let word = file.text(&entry, entry.item.as_value(), "a word in quotes")?;
                settings.talkativeness = choose(&word, &entry, &TALKATIVENESS)?;
            }
            "kinds" => {
                let kinds = SUGGESTED_KINDS.map(|kind| (kind.as_str(), kind));
                let words = file.texts(&entry)?;
                let chosen = words.iter().map(|word| choose(word, &entry, &kinds));
                settings.kinds = chosen.collect::<Result<_, _>>()?;
            }
            "notice" => settings.notice = file.flag(&entry)?,
            "stats" => settings.stats &= file.flag(&entry)?,
            "libraries" => settings.libraries.extend(file.texts(&entry)?),
            "mute" => settings.mute.extend(file.texts(&entry)?),
            "compile" => {
                for always in file.known_entries(file.table(&entry)?, &COMPILE_KEYS) {
                    settings.always.extend(file.texts(&always)?);
                }
            }
            _elements => {
                for element in entries(file.table(&entry)?) {
                    settings.elements.push(file.element(&element)?);
                }
            }
        }
    }
    Ok((settings, file.warnings))
}

pub fn syntax_fault(error: &TomlError, text: &str, path: &Path) -> Diagnostic {
    let before = error.span().and_then(|span| text.get(..span.start));
    let line = before.map(|before| before.matches('\n').count() as u32 + 1);
    let cause = error.message().trim().replace('\n', "; ");
    Diagnostic::new(path, format!("not valid TOML: {cause}")).at_line(line)
}

struct File<'a> {
    path: &'a Path,
    layer: Layer,
    /// The offset of each line but the first.
    line_starts: Vec<usize>,
    warnings: Vec<Diagnostic>,
}

struct Entry<'a> {
    key: &'a Key,
    /// The key in its plain spelling.
    name: String,
    item: &'a Item,
}

fn entries(table: &dyn TableLike) -> impl Iterator<Item = Entry<'_>> {
    let pairs = table.iter().filter_map(|(key, _)| table.get_key_value(key));
    pairs.map(|(key, item)| Entry { key, name: plain_key(key.get()), item })
}

fn choose<T: Copy>(word: &Written, of: &Entry, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text.trim()));
    choice.map(|&(_, value)| value).ok_or_else(|| {
        let names = choices.iter().map(|(name, _)| *name);
        let (all, guess) =
            (names.clone().collect::<Vec<_>>().join(", "), did_you_mean(&word.text, names));
        word.problem(format!("{} takes {all}, not \"{}\"{guess}", of.name, word.text))
    })
}

impl File<'_> {
    fn element(&mut self, element: &Entry) -> Result<ElementTuning, Diagnostic> {
        let mut tuning = ElementTuning {
            name: self.written(element.key.get(), element.key.span()),
            keywords: Vec::new(),
            negative_keywords: Vec::new(),
            patterns: Vec::new(),
            boost: None,
        };
        for entry in self.known_entries(self.table(element)?, &ELEMENT_KEYS) {
            match entry.name.as_str() {
                "keywords" => tuning.keywords.extend(self.texts(&entry)?),
                "negative_keywords" => tuning.negative_keywords.extend(self.texts(&entry)?),
                "patterns" => tuning.patterns.extend(self.texts(&entry)?),
                _boost => tuning.boost = Some(self.boost(&entry)?),
            }
        }
        Ok(tuning)
    }

    /// Warns of the others.
    fn known_entries<'t>(&mut self, table: &'t dyn TableLike, keys: &[&str]) -> Vec<Entry<'t>> {
        let (known, unknown) =
            entries(table).partition::<Vec<_>, _>(|entry| keys.contains(&entry.name.as_str()));
        for Entry { key, name, .. } in unknown {
            let hint = if KEYS.contains(&name.as_str()) {
                "; it belongs above the first [table]".to_owned()
            } else if ELEMENT_KEYS.contains(&name.as_str()) {
                "; it belongs under [elements.NAME]".to_owned()
            } else {
                did_you_mean(&name, keys.iter().copied())
            };
            let key = self.written(key.get(), key.span());
            self.warnings.push(key.problem(format!("unknown key {}{hint}", key.text)));
        }
        known
    }

    fn table<'t>(&self, entry: &Entry<'t>) -> Result<&'t dyn TableLike, Diagnostic> {
        entry.item.as_table_like().ok_or_else(|| self.wrong(entry, "a table"))
    }

    fn flag(&self, entry: &Entry) -> Result<bool, Diagnostic> {
        entry.item.as_bool().ok_or_else(|| self.wrong(entry, "true or false, without quotes"))
    }

    fn boost(&self, entry: &Entry) -> Result<f32, Diagnostic> {
        let number = entry.item.as_float().or(entry.item.as_integer().map(|whole| whole as f64));
        match number.filter(|number| number.abs() <= MAX_BOOST) {
            Some(number) => Ok(number as f32),
            None => Err(self.wrong(entry, &format!("a number from -{MAX_BOOST} to {MAX_BOOST}"))),
        }
    }

    /// One text by itself is a list of one. Blank ones are left out.
    fn texts(&self, entry: &Entry) -> Result<Vec<Written>, Diagnostic> {
        let text = |value| self.text(entry, value, "a list of texts in quotes");
        let mut texts = match entry.item.as_array() {
            Some(list) => list.iter().map(Some).map(text).collect::<Result<_, _>>()?,
            None => vec![text(entry.item.as_value())?],
        };
        texts.retain(|it| !it.text.trim().is_empty());
        Ok(texts)
    }

    fn text(&self, of: &Entry, value: Option<&Value>, wanted: &str) -> Result<Written, Diagnostic> {
        let written = value.and_then(|value| Some(self.written(value.as_str()?, value.span())));
        written.ok_or_else(|| self.wrong(of, wanted))
    }

    fn wrong(&self, entry: &Entry, wanted: &str) -> Diagnostic {
        let key = self.written(entry.key.get(), entry.key.span());
        key.problem(format!("{} must be {wanted}", key.text))
    }

    fn written(&self, text: &str, span: Option<Range<usize>>) -> Written {
        let line =
            span.map(|span| self.line_starts.partition_point(|&at| at <= span.start) as u32 + 1);
        Written { text: text.to_owned(), layer: self.layer, path: self.path.to_owned(), line }
    }
}

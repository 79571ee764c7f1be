//! The forms in which the compiled text is handed over.

use super::MarkedFile;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Raw,
    Ollama,
    JsonString,
    Aider,
}

pub struct Output<'a> {
    pub format: Format,
    /// The file that the text goes into, if it is not printed.
    pub file: Option<&'a MarkedFile>,
}

impl Output<'_> {
    /// All that is printed, or all that stands in the file's region, markers included.
    pub fn emitted(&self, text: &str) -> String {
        match (self.file, self.format) {
            (Some(file), _) => file.marked(text),
            (None, Format::Raw | Format::Aider) => text.to_owned(),
            (None, Format::JsonString) => format!("{}\n", serde_json::Value::from(text)),
            // A Modelfile has no escape for its quotes, and would read on for instructions.
            (None, Format::Ollama) => {
                format!("SYSTEM \"\"\"\n{}\"\"\"\n", text.replace("\"\"\"", "'''"))
            }
        }
    }

    pub(super) fn title(&self) -> &'static str {
        match self.format {
            Format::Aider => "# Conventions",
            _ => "# Project instructions",
        }
    }

    /// In aider the model opens no file by itself.
    pub(super) fn list_advice(&self) -> &'static str {
        match self.format {
            Format::Aider => "When one of these fits the task, ask for its file with /read-only.",
            _ => "When one of these fits the task, read its file first.",
        }
    }
}

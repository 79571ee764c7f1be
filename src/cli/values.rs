//! How the lower layers' enums are spelt on the command line, and what the help says of each value.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::catalog::Kind;
use crate::host::{Host, Scope};
use crate::settings::Layer;
use crate::toolbox::report::Stage;
use crate::tools::compile::{Format, Level};
use crate::tools::lint::Code;

/// Implements [`ValueEnum`] from rows of `Variant => "name" | "alias": "help"`. A variant without a
/// row does not compile.
macro_rules! values {
    ($type:ty { $($variant:ident => $name:literal $(| $alias:literal)? $(: $help:literal)?,)+ }) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name) $(.alias($alias))? $(.help($help))?,)+
                })
            }
        }
    };
}

values!(Host {
    Claude => "claude": "Claude Code",
    Codex => "codex": "Codex CLI",
    Gemini => "gemini": "Gemini CLI",
    Opencode => "opencode": "opencode",
    Copilot => "copilot": "GitHub Copilot CLI",
});

values!(Scope {
    User => "user": "All your projects",
    Project => "project": "This project, for everyone who works on it",
    Local => "local": "This project, for you alone (Claude Code only)",
});

values!(Layer {
    User => "user": "All your projects",
    Project => "project": "This project, for everyone who works on it",
});

values!(Stage {
    Blueprint => "blueprint": "Planning: research hooks and coding styles",
    BuildTask => "build-task" | "build_task": "Building: all of build_task",
    QualityGate => "quality-gate" | "quality_gate": "Reviewing: the quality gate",
});

values!(Format {
    Raw => "raw": "Markdown",
    Ollama => "ollama": "The SYSTEM instruction of an Ollama Modelfile",
    JsonString => "json-string": "One JSON string, for a request's system message",
    Aider => "aider": "A conventions file, for aider --read",
});

values!(Level {
    UltraLight => "ultra-light": "The first sentence of each of a rule's points, and one line a skill",
    Light => "light": "Rules without tables and code other than commands, and the first sentence of each of a skill's points",
    Standard => "standard": "All but long code examples",
    Extended => "extended": "Everything",
});

values!(Kind {
    Skill => "skill",
    Command => "command",
    Agent => "agent",
    Rule => "rule",
    Mcp => "mcp",
    Lsp => "lsp",
    Hook => "hook",
    OutputStyle => "output-style",
});

impl ValueEnum for Code {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

//! What the model is told when a conversation starts.

use std::cmp::Reverse;

use super::{mention, quoted, subject, word};
use crate::base::config::PlacedText;
use crate::base::diagnostic::Place;
use crate::catalog::Kind;
use crate::toolbox::Resolution;
use crate::toolbox::format::Mode;
use crate::toolbox::merge::{Hook, Research, Toolbox};
use crate::toolbox::names::{Installed, Target};

/// Well under the host's cap of 10,000 characters, since every conversation pays for it.
const MAX_BYTES: usize = 6_000;
/// Kept free for the closing lines, which say what was left out.
const CLOSING_BYTES: usize = 300;
const MAX_STACKS_NAMED: usize = 12;

/// `None` when there is nothing to name and the stack is only detected, as the model can see it too.
pub fn briefing(resolution: &Resolution, installed: &Installed) -> Option<String> {
    let toolbox = &resolution.toolbox;
    let mut writer = Writer { installed, text: String::new(), unresolved: 0, cut: 0 };
    let stack: Vec<_> =
        toolbox.tech_stack.iter().take(MAX_STACKS_NAMED).map(|it| word(it)).collect();
    let is_detected = !toolbox.is_declared && !resolution.detected.is_empty();
    let how = if is_detected { " (detected)" } else { "" };
    writer.text = format!("skillcue: this project's toolbox. Stack: {}{how}.", stack.join(", "));
    let heading_bytes = writer.text.len();

    writer.section("Methodology", toolbox.methodology.iter().map(|it| word(it)).collect());
    writer.names("Builds with", toolbox.build_agent.as_slice(), Kind::Agent);
    writer.names("Fixes with", toolbox.fix_agent.as_slice(), Kind::Agent);
    writer.names("Coding styles", &toolbox.coding_styles, Kind::Skill);
    let design = resolution.design_file.iter();
    writer.section("Design system", design.map(|path| quoted(path)).collect());
    writer.names("Reviewers", &toolbox.reviewers, Kind::Agent);
    let strictness = toolbox.strictness.iter().map(|it| format!("{:?}", it.value).to_lowercase());
    writer.section("Review strictness", strictness.collect());
    writer.pre_ship_hooks(toolbox);
    writer.research_hooks(toolbox);
    writer.section(
        "Guards, which hold up a risky tool call",
        toolbox.guards.iter().map(|it| word(it)).collect(),
    );

    let has_entries = writer.text.len() > heading_bytes;
    (toolbox.is_declared || has_entries).then(|| writer.finish())
}

struct Writer<'a> {
    installed: &'a Installed<'a>,
    text: String,
    /// Entries that someone configured, and that name nothing the model can call.
    unresolved: usize,
    /// Entries that did not fit.
    cut: usize,
}

impl<'a> Writer<'a> {
    fn names(&mut self, title: &str, names: &[PlacedText], kind: Kind) {
        let mut entries = Vec::new();
        for name in names {
            let entry = self.resolve(name, kind, name.place.is_built_in()).map(mention);
            entries.extend(entry.filter(|entry| !entries.contains(entry)));
        }
        self.section(title, entries);
    }

    fn pre_ship_hooks(&mut self, toolbox: &Toolbox) {
        let entries = toolbox.pre_ship_hooks.iter().filter_map(|hook| {
            let target = self.resolve(&hook.agent, Kind::Agent, hook.source.is_preset)?;
            let need = if hook.details.required == Some(true) { "required" } else { "optional" };
            Some(format!("{} ({}, {need})", word(&hook.id), mention(target)))
        });
        let entries = entries.collect();
        self.section("Checks before shipping", entries);
    }

    fn research_hooks(&mut self, toolbox: &Toolbox) {
        // A preset's many hooks share one researcher, who is named once.
        let is_filled = |hook: &&Hook<Research>| hook.places.last().is_some_and(Place::is_chosen);
        let (filled, mut hooks): (Vec<_>, Vec<_>) =
            toolbox.research_hooks.iter().partition(is_filled);
        let researcher =
            filled.first().and_then(|it| self.installed.resolve(&it.agent, Kind::Agent));
        self.section("Researches with", Vec::from_iter(researcher.map(mention)));
        hooks.sort_by_key(|hook| Reverse(hook.source.priority));
        let entries = hooks.into_iter().filter_map(|hook| {
            let target = self.resolve(&hook.agent, Kind::Agent, hook.source.is_preset)?;
            let manual = if hook.details.mode() == Mode::Manual { ", on request" } else { "" };
            let on = subject(hook).map(|subject| format!(", on {subject}")).unwrap_or_default();
            Some(format!("{} ({}{on}{manual})", word(&hook.id), mention(target)))
        });
        let entries = entries.collect();
        self.section("Research hooks, for when a task touches their subject", entries);
    }

    /// A preset only offers names, so one that is not installed is not missed. Nor is the
    /// host's own skill worth a word where nobody has asked for it.
    fn resolve(&mut self, name: &str, kind: Kind, is_preset: bool) -> Option<Target<'a>> {
        let target = self.installed.resolve(name, kind);
        let target = target.filter(|&it| !is_preset || !self.installed.is_bundled(it));
        self.unresolved += usize::from(target.is_none() && !is_preset);
        target
    }

    /// One line, of as many whole entries as fit.
    fn section(&mut self, title: &str, entries: Vec<String>) {
        let mut line = String::new();
        for (written, entry) in entries.iter().enumerate() {
            let lead = if written == 0 { format!("\n{title}: ") } else { ", ".to_owned() };
            if self.text.len() + line.len() + lead.len() + entry.len() > MAX_BYTES - CLOSING_BYTES {
                self.cut += entries.len() - written;
                break;
            }
            line.extend([&lead, entry].map(String::as_str));
        }
        if !line.is_empty() {
            self.text.extend([&line, "."]);
        }
    }

    fn finish(mut self) -> String {
        let reasons = [(self.cut, "for length"), (self.unresolved, "as not installed")];
        let said = reasons.iter().filter(|(count, _)| *count > 0).map(|(count, reason)| {
            format!(
                "{count} more {} left out {reason}",
                if *count == 1 { "entry is" } else { "entries are" }
            )
        });
        let said = said.collect::<Vec<_>>().join(", and ");
        if !said.is_empty() {
            self.text += &format!("\n{said}; the command \"skillcue toolbox\" lists all.");
        }
        self.text
    }
}

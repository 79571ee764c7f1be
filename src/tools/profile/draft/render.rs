//! A draft as commented TOML.

use std::fmt::Write;
use std::time::SystemTime;

use toml_edit::{Array, Key, Value};

use super::Selection;
use crate::catalog::Kind;
use crate::tech::stack::Stack;
use crate::tools::profile::format::{Provenance, Section};

/// A list that would be wider gets a line for each name.
const MAX_LINE_CHARS: usize = 100;

pub struct Heading<'a> {
    pub name: &'a str,
    pub plugin: Option<&'a str>,
    pub path: String,
    pub requirement_files: Vec<String>,
    pub project_type: Option<&'a str>,
    pub stack: &'a Stack,
}

pub fn render(heading: &Heading, selection: &Selection) -> String {
    let mut text = String::new();
    write_draft(&mut text, heading, selection).expect("writing to a string cannot fail");
    text
}

fn write_draft(out: &mut String, heading: &Heading, selection: &Selection) -> std::fmt::Result {
    let now = humantime::format_rfc3339_seconds(SystemTime::now());
    writeln!(out, "# An unreviewed draft, chosen by scores alone. Written by skillcue at {now}.")?;
    writeln!(
        out,
        "# Read what it lists, then: skillcue profile validate FILE --check-index --verbose"
    )?;
    let source = heading.plugin.map_or("path".to_owned(), |plugin| format!("plugin:{plugin}"));
    writeln!(
        out,
        "\n[agent]\nname = {}\nsource = {}",
        Value::from(heading.name),
        Value::from(source)
    )?;
    writeln!(out, "path = {}", Value::from(&heading.path))?;

    writeln!(out, "\n[review]\nreviewed = false")?;
    selection.doubts.iter().try_for_each(|doubt| writeln!(out, "# To judge: {doubt}"))?;

    writeln!(out, "\n[requirements]\n{}", list("files", &heading.requirement_files))?;
    if let Some(project_type) = heading.project_type {
        writeln!(out, "project_type = {}", Value::from(project_type))?;
    }
    writeln!(out, "{}\n\n[skills]", list("tech_stack", &heading.stack.names))?;
    for tier in Section::TIERS {
        writeln!(out, "{}", list(tier.key(), &selection.names(tier)))?;
    }
    let excluded = |kind| selection.excluded.iter().filter(move |it| it.0 == kind);
    writeln!(out, "\n[skills.excluded]")?;
    for (_, name, reason) in excluded(Kind::Skill) {
        writeln!(out, "{} = {}", Key::new(name), Value::from(reason))?;
    }
    for section in Section::ALL.into_iter().filter(|it| !it.is_tier() && *it != Section::Subagents)
    {
        writeln!(
            out,
            "\n[{}]\n{}",
            section.table(),
            list(section.key(), &selection.names(section))
        )?;
        excluded(section.kind())
            .try_for_each(|(_, name, why)| writeln!(out, "# Left out {name}. {why}"))?;
    }
    if !selection.missing.is_empty() {
        writeln!(out, "\n# On the agent's own skills: line, and not installed.\n[sources.skills]")?;
        let provenance = Provenance { from: "agent".into(), ..Provenance::default() }.to_value();
        selection
            .missing
            .iter()
            .try_for_each(|name| writeln!(out, "{} = {provenance}", Key::new(name)))?;
    }
    Ok(())
}

fn list(key: &str, names: &[impl AsRef<str>]) -> String {
    let line = format!("{key} = {}", Array::from_iter(names.iter().map(AsRef::as_ref)));
    if line.chars().count() <= MAX_LINE_CHARS {
        return line;
    }
    let items: String =
        names.iter().map(|name| format!("  {},\n", Value::from(name.as_ref()))).collect();
    format!("{key} = [\n{items}]")
}

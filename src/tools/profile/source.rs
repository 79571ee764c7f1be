//! Finding the element that `profile add` is given. Files are read; nothing is fetched or run.

use std::path::Path;

use anyhow::{Context, bail};

use super::agent::is_same_file;
use super::format::Provenance;
use crate::base::files::read_text;
use crate::base::name;
use crate::base::paths;
use crate::base::spelling::did_you_mean;
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{self, Kind, MAX_FILE_BYTES, SKILL_FILE};
use crate::host::{Environment, Offer, offers};
use crate::index::{Inventory, Item};

/// The folders that tell what a lone Markdown file is.
const FOLDERS: [(&str, Kind); 4] = [
    ("agents", Kind::Agent),
    ("commands", Kind::Command),
    ("rules", Kind::Rule),
    ("output-styles", Kind::OutputStyle),
];
const KINDS: [Kind; 7] =
    [Kind::Skill, Kind::Agent, Kind::Rule, Kind::Mcp, Kind::Lsp, Kind::Hook, Kind::OutputStyle];

pub struct Found {
    pub kind: Kind,
    pub name: String,
    pub provenance: Provenance,
}

pub fn find(
    source: &str,
    kind: Option<Kind>,
    inventory: &Inventory,
    environment: &Environment,
) -> anyhow::Result<Found> {
    if source.contains("://") || source.starts_with("git@") {
        bail!(
            "skillcue fetches nothing: fetch {source} and read it, then pass its path with --origin URL"
        );
    }
    let path = Path::new(source);
    let is_path = source.contains(['/', '\\']) || source.ends_with(".md");
    let kinds = kind.as_ref().map_or(&KINDS[..], std::slice::from_ref);
    let installed: Vec<_> = kinds.iter().filter_map(|&kind| inventory.find(kind, source)).collect();
    if !installed.is_empty() {
        return only(installed.into_iter().map(Found::installed).collect(), source);
    }
    if is_path && !source.contains('@') || path.exists() {
        return from_path(path, kind, inventory);
    }
    let mut offered = from_marketplaces(source, environment)?;
    offered.retain(|found| kind.is_none_or(|kind| found.kind == kind));
    if offered.is_empty() {
        let guess = did_you_mean(source, inventory.items.iter().map(Item::name));
        bail!("{source} is not installed, in a known marketplace or a path{guess}");
    }
    only(offered, source)
}

fn only(mut found: Vec<Found>, source: &str) -> anyhow::Result<Found> {
    if found.len() > 1 {
        let spelled = |it: &Found| {
            let market =
                it.provenance.plugin.as_ref().and_then(|id| id.rfind('@').map(|at| &id[at..]));
            format!("{}{} (--type {})", it.name, market.unwrap_or_default(), it.kind)
        };
        bail!(
            "{source} could be {}; say which",
            found.iter().map(spelled).collect::<Vec<_>>().join(", ")
        );
    }
    Ok(found.remove(0))
}

fn from_path(path: &Path, kind: Option<Kind>, inventory: &Inventory) -> anyhow::Result<Found> {
    let file = if path.is_dir() { path.join(SKILL_FILE) } else { path.to_owned() };
    let text = read_text(&file, MAX_FILE_BYTES)?;
    let file = paths::real(&file).with_context(|| file.display().to_string())?;
    if !file.extension().is_some_and(|it| it.eq_ignore_ascii_case("md")) {
        bail!("{}: not a Markdown file or a skill's folder", file.display());
    }
    if let Some(item) = inventory.items.iter().find(|it| is_same_file(&it.element.path, &file)) {
        return Ok(Found::installed(item));
    }
    let header = Frontmatter::parse(&text);
    if let Some(fault) = header.fault.as_ref().filter(|_| header.is_dropped()) {
        bail!("{}:{}: {}", file.display(), fault.line, fault.cause);
    }

    let is_skill_file = file.file_name().is_some_and(|it| it.eq_ignore_ascii_case(SKILL_FILE));
    let by_folder =
        || file.iter().rev().find_map(|folder| FOLDERS.iter().find(|it| folder == it.0));
    let by_fields = if header.fields.contains_key("tools") { Kind::Agent } else { Kind::Skill };
    let kind = kind
        .or(is_skill_file.then_some(Kind::Skill))
        .or_else(|| Some(by_folder()?.1))
        .unwrap_or(by_fields);
    let name_of = |it: &std::ffi::OsStr| it.to_string_lossy().into_owned();
    let by_path =
        if is_skill_file { file.parent().and_then(Path::file_name) } else { file.file_stem() };
    // A fetched skill lies in a scratch folder, and will be installed under its own name.
    let declared = header.text("name").filter(|_| matches!(kind, Kind::Skill | Kind::Agent));
    let name = declared.filter(|it| name::is_safe(it)).or(by_path.map(name_of)).unwrap_or_default();
    if !name::is_safe(&name) || header.body.trim().is_empty() && header.fields.is_empty() {
        bail!("{}: it is empty, or its name cannot be shown safely", file.display());
    }
    Ok(Found::new(kind, name, "path", &file, None))
}

/// `source` is `plugin:name`, a plugin or a name, with or without `@marketplace` after the plugin
/// or at the end.
fn from_marketplaces(source: &str, environment: &Environment) -> anyhow::Result<Vec<Found>> {
    let (wanted, market) = match source.split_once('@') {
        None => (source.to_owned(), None),
        Some((before, after)) => match after.split_once([':', '/']) {
            Some((market, name)) => (format!("{before}:{name}"), Some(market)),
            None => (before.to_owned(), Some(after)),
        },
    };
    let is_in_market = |other: &str| market.is_none_or(|market| market == other);
    let plugin = name::prefix(&wanted).unwrap_or(&wanted);
    let named = offers(environment, |name, market| name == plugin && is_in_market(market));
    if let Some(remote) = named.iter().find(|_| named.iter().all(|it| it.contents.is_none())) {
        bail!(
            "the marketplace has no copy of {}: fetch it, then pass the element's path with --origin URL",
            remote.id
        );
    }
    let mut found: Vec<_> = named.iter().flat_map(elements_of).collect();
    let is_wanted = |it: &Found| name::ends_with(&it.name, &wanted);
    if found.iter().any(is_wanted) {
        found.retain(is_wanted);
    } else if plugin != wanted && !found.is_empty() {
        bail!(
            "{} has no {wanted}{}",
            named[0].id,
            did_you_mean(&wanted, found.iter().map(|it| &*it.name))
        );
    } else if found.is_empty() {
        let all = offers(environment, |_, market| is_in_market(market));
        found.extend(all.iter().flat_map(elements_of).filter(is_wanted));
    }
    Ok(found)
}

fn elements_of(offer: &Offer) -> Vec<Found> {
    let Some(survey) = &offer.contents else { return Vec::new() };
    let found =
        |kind, name, path| Found::new(kind, name, "marketplace", path, Some(offer.id.clone()));
    let files = survey
        .files
        .iter()
        .filter_map(|file| Some(found(file.kind, catalog::parse(file).facts.name?, &file.path)));
    files
        .chain(survey.declared.iter().map(|it| found(it.kind, it.name.clone(), &it.path)))
        .collect()
}

impl Found {
    fn new(kind: Kind, name: String, from: &str, path: &Path, plugin: Option<String>) -> Self {
        let path = Some(path.to_string_lossy().into_owned());
        Self {
            kind,
            name,
            provenance: Provenance { from: from.into(), path, plugin, origin: None },
        }
    }

    fn installed(item: &Item) -> Self {
        let element = &item.element;
        Self::new(element.kind, element.name.clone(), "index", &element.path, None)
    }
}

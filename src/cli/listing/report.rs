//! What the host's listings cost here, and what each mode makes of them.
//!
//! The host's texts are made by its own rule, and then go through the code that answers the mod.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::name;
use crate::catalog::Source;
use crate::host::Environment;
use crate::host::claude_listing::{self, Budget, tokens};
use crate::host::listing::{Listed, Listing};
use crate::index::{Error, Index, Listable};
use crate::settings::ListingMode;
use crate::suggest::listing::{Curated, Interests, description_of, host_uses};

/// From here on `lean` is worth a word in `install`.
const COSTLY_TOKENS: usize = 4_000;

#[derive(Serialize)]
pub struct Report {
    pub mode: ListingMode,
    /// Both listings as the host makes them.
    pub host_chars: usize,
    /// Both listings in the mode that is set.
    #[serde(flatten)]
    pub now: Size,
    pub skills: Modes,
    pub agents: Modes,
    /// The costliest first.
    pub sources: Vec<Share>,
    pub budget_chars: usize,
    /// What the host's own skills add to its listing. No other figure includes them.
    pub bundled_chars: usize,
}

#[derive(Default, Serialize)]
pub struct Modes {
    pub host: Size,
    pub fit: Size,
    pub lean: Size,
}

#[derive(Default, Clone, Copy, Serialize)]
pub struct Size {
    pub chars: usize,
    pub tokens: usize,
    pub described: usize,
    pub name_only: usize,
}

/// What one plugin, or the user's or the project's own folders, has in the host's listings.
#[derive(Default, Serialize)]
pub struct Share {
    pub source: String,
    pub skills: usize,
    pub agents: usize,
    pub chars: usize,
    pub tokens: usize,
    /// The skills that the host leaves bare.
    pub name_only: Vec<String>,
}

/// A listable element, with what the host reads of its file.
struct Row<'a> {
    listable: &'a Listable,
    source: Source,
    description: String,
    tools: Option<Vec<String>>,
}

impl Report {
    pub fn new(environment: &Environment, index: &Index) -> Result<Self, Error> {
        let listables = index.listables()?;
        let rows = rows(index, &listables)?;
        let budget = Budget::of(environment);
        let (agents, skills): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.listable.is_agent);
        let skills: Vec<_> =
            skills.iter().map(|row| (row.name(), row.description.clone())).collect();
        let agents: Vec<_> = agents
            .iter()
            .map(|row| (row.name(), row.description.clone(), row.tools.clone()))
            .collect();
        let skills = claude_listing::simulate_skills(&skills, &host_uses(environment), &budget);
        let agents = claude_listing::simulate_agents(&agents);
        // With no entries there is no listing.
        let listings = [(Listed::Skills, &skills), (Listed::Agents, &agents)]
            .map(|(of, text)| claude_listing::parse(of, text));

        let [skills, agents] = listings.each_ref().map(|listing| match listing {
            Some(listing) => Modes::of(listing, &listables, index, environment),
            None => Ok(Modes::default()),
        });
        let (skills, agents, mode) = (skills?, agents?, index.tuning()?.listing);
        Ok(Self {
            mode,
            host_chars: skills.host.chars + agents.host.chars,
            now: skills.size(mode).plus(agents.size(mode)),
            sources: shares(listings.iter().flatten(), &rows),
            skills,
            agents,
            budget_chars: budget.chars,
            bundled_chars: budget.bundled_chars,
        })
    }

    /// The one fact that matters most, if any does.
    pub fn headline(&self) -> Option<String> {
        let Size { described, name_only, .. } = self.skills.host;
        let host_tokens = tokens(self.host_chars);
        let lean_tokens = self.skills.lean.tokens + self.agents.lean.tokens;
        if self.skills.fit.chars < self.skills.host.chars {
            let all = described + name_only;
            Some(format!(
                "without the mod, {name_only} of your {all} skills reach the model as bare names"
            ))
        } else if self.mode != ListingMode::Lean && host_tokens >= COSTLY_TOKENS {
            Some(format!(
                "listing your skills and agents costs {host_tokens} tokens a conversation, \
                 or {lean_tokens} with listing = \"lean\""
            ))
        } else {
            None
        }
    }
}

impl Modes {
    fn of(
        listing: &Listing,
        listables: &[Listable],
        index: &Index,
        environment: &Environment,
    ) -> Result<Self, Error> {
        let mut interests = Interests::default();
        interests.add_past(environment, listing.of);
        let size = |mode| {
            let mut curated = Curated::new(listing, listables, index)?;
            if curated.calls_for_work(mode) {
                curated.rewrite(index, mode, &interests, 0)?;
            }
            let chars = curated.text.as_deref().unwrap_or(listing.text).chars().count();
            let described = curated.items.iter().filter(|item| curated.describes(item)).count();
            let name_only = curated.items.len() - described;
            Ok::<_, Error>(Size { chars, tokens: tokens(chars), described, name_only })
        };
        Ok(Self {
            host: size(ListingMode::Off)?,
            fit: size(ListingMode::Fit)?,
            lean: size(ListingMode::Lean)?,
        })
    }

    pub fn size(&self, mode: ListingMode) -> Size {
        match mode {
            ListingMode::Fit => self.fit,
            ListingMode::Lean => self.lean,
            ListingMode::Off => self.host,
        }
    }
}

impl Size {
    fn plus(self, other: Self) -> Self {
        Self {
            chars: self.chars + other.chars,
            tokens: self.tokens + other.tokens,
            described: self.described + other.described,
            name_only: self.name_only + other.name_only,
        }
    }
}

impl Row<'_> {
    fn name(&self) -> &str {
        &self.listable.name
    }

    fn source_name(&self) -> &str {
        match &self.source {
            Source::Plugin(_) => name::prefix(self.name()).unwrap_or_default(),
            Source::Project => "(project)",
            Source::Managed => "(managed)",
            Source::User | Source::Library(_) => "(user)",
        }
    }
}

/// In the host's order: the user's, the project's, and then the plugins'.
fn rows<'a>(index: &Index, listables: &'a [Listable]) -> Result<Vec<Row<'a>>, Error> {
    let mut rows = Vec::new();
    for listable in listables.iter().filter(|it| it.is_expected) {
        let address = index.locate(listable.document)?;
        let Some(element) = index.element(address)? else { continue };
        let description =
            if listable.is_name_only { String::new() } else { description_of(index, listable)? };
        let tools = index.facts(address)?.tools;
        rows.push(Row { listable, source: element.source, description, tools });
    }
    rows.sort_by(|a, b| a.source.cmp(&b.source));
    Ok(rows)
}

fn shares<'a>(listings: impl Iterator<Item = &'a Listing<'a>>, rows: &[Row]) -> Vec<Share> {
    let mut shares: BTreeMap<&str, Share> = BTreeMap::new();
    for listing in listings {
        let own = rows.iter().filter(|row| row.listable.listed_among() == listing.of);
        for (row, entry) in own.zip(&listing.entries) {
            let share = shares.entry(row.source_name()).or_default();
            *if row.listable.is_agent { &mut share.agents } else { &mut share.skills } += 1;
            share.chars += entry.text.chars().count() + 1;
            share.name_only.extend(entry.description.is_none().then(|| entry.name.to_owned()));
        }
    }
    let finished = |(source, share): (&str, Share)| Share {
        source: source.into(),
        tokens: tokens(share.chars),
        ..share
    };
    let mut shares: Vec<Share> = shares.into_iter().map(finished).collect();
    shares.sort_by_key(|share| std::cmp::Reverse(share.chars));
    shares
}

use std::path::PathBuf;

use anyhow::bail;
use clap::{Args, ValueEnum};

use super::{bad_input, read_profile, warn};
use crate::base::files::{self, Change};
use crate::catalog::Kind;
use crate::cli::terminal::{say, shown};
use crate::cli::{BadInput, Globals, Outcome};
use crate::index::Inventory;
use crate::tools::profile::Profile;
use crate::tools::profile::{Editor, Section, source};

/// Add a skill, agent or server to a profile
///
/// It records where that is from. Nothing is installed or run
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue profile add reviewer.agent.toml sql-tuning --tier primary\n  \
    skillcue profile add reviewer.agent.toml data:alembic@team-market\n  \
    skillcue profile add reviewer.agent.toml /tmp/fetched/lint --origin https://example.com/lint.git"
)]
pub struct Add {
    /// The .agent.toml
    file: PathBuf,
    /// The name of something installed, a path, or PLUGIN:NAME@MARKETPLACE
    source: String,
    /// A skill's tier; one that is listed moves there [default: secondary]
    #[arg(long, value_enum, ignore_case = true)]
    tier: Option<Tier>,
    /// Its kind, where the name or the path leaves it open
    #[arg(long = "type", value_name = "KIND", ignore_case = true)]
    kind: Option<Kind>,
    /// Where the file at SOURCE was fetched from
    #[arg(long, value_name = "URL")]
    origin: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tier {
    Primary,
    Secondary,
    Specialized,
}

impl Add {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let profile = read_profile(&self.file)?;
        if profile.name.is_none() {
            bail!(BadInput(format!(
                "{} is not a profile: it has no agent.name",
                shown(&self.file)
            )));
        }
        let inventory = Inventory::installed(&globals.index()?)?;
        let kind = self.kind.or(self.tier.map(|_| Kind::Skill));
        let mut found = source::find(&self.source, kind, &inventory, &globals.environment()?)
            .map_err(bad_input)?;
        found.provenance.origin = self.origin.as_deref().map(without_credentials);

        let name = found.name.as_str();
        let section = match (self.tier, found.kind) {
            (None, kind) => Section::usual_for(kind),
            (Some(tier), Kind::Skill | Kind::Command) => Section::TIERS[tier as usize],
            (Some(_), kind) => {
                bail!(BadInput(format!("only a skill has a tier, and not the {kind} {name}")))
            }
        };
        let mut added = None;
        files::edit(&self.file, &globals.environment()?.boundary(), |old| {
            let (text, report) =
                self.add_to(&Profile::parse(&self.file, old.clone())?, &found, section)?;
            added = Some(report);
            anyhow::Ok(Change::Write(text))
        })?;
        let Added { verb, section, was_excluded } = added.expect("an edit runs its change");
        if was_excluded {
            warn(&format!("{name} was under [skills.excluded], and no longer is"))?;
        }

        say(format_args!("{} {verb} {name} in {section}", shown(&self.file)))?;
        match (&found.provenance.plugin, inventory.find(found.kind, name)) {
            (Some(plugin), None) => {
                warn(&format!("it works once you run: claude plugin install {plugin}"))?
            }
            (None, None) => warn(&format!(
                "the {} {name} is not installed, and works only once it is",
                found.kind
            ))?,
            (None, Some(item)) if found.provenance.from != "index" => {
                warn(&format!(
                    "the host will use the {name} that is installed, {}",
                    item.element.path.display()
                ))?;
            }
            _ => {}
        }
        Ok(Outcome::Fine)
    }

    /// The profile's text with the element in it, and what that took.
    fn add_to(
        &self,
        profile: &Profile,
        found: &source::Found,
        section: Section,
    ) -> anyhow::Result<(String, Added)> {
        let name = found.name.as_str();
        let listed = profile
            .listed
            .iter()
            .find(|(other, it)| other.kind() == section.kind() && it.value == name);
        let before = listed.map(|(section, _)| *section);
        let mut editor = Editor::of(profile)?;
        let (verb, section) = match before {
            Some(before) if self.tier.is_none() || before == section => ("already has", before),
            _ if profile.names(section).count() >= *section.limits().end() => {
                bail!(
                    "{section} is full, with {} skills: take one out, or choose another --tier",
                    section.limits().end()
                );
            }
            Some(before) if profile.names(before).count() <= *before.limits().start() => {
                bail!("{name} is the only skill in {before}, which cannot be empty");
            }
            _ => {
                before.inspect(|&before| editor.remove(before, name));
                editor.push(section, name)?;
                ("now has", section)
            }
        };
        let was_excluded = section.is_tier() && profile.excluded.iter().any(|it| it.value == name);
        if was_excluded {
            editor.lift_exclusion(name)?;
        }
        if self.origin.is_some() || before.is_none() || profile.provenance(section, name).is_none()
        {
            editor.record(section, name, &found.provenance)?;
        }
        Ok((editor.into_text(), Added { verb, section, was_excluded }))
    }
}

struct Added {
    verb: &'static str,
    section: Section,
    was_excluded: bool,
}

/// A profile is shared, and `https://token@host/` is how people clone private repositories.
fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) =
        url.split_once("://").filter(|(scheme, _)| scheme.starts_with("http"))
    else {
        return url.to_owned();
    };
    let host_end = rest.find('/').unwrap_or(rest.len());
    format!("{scheme}://{}", &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..])
}

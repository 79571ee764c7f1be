mod report;

use clap::Args;
use ranker::explanation::{self, Account, Explanation};
use ranker::{MAX_SHOWN, Spot, Verdict};

use super::{BadInput, Globals, Outcome, prompt, terminal};
use crate::base::{inert, name};
use crate::catalog::{Access, Element};
use crate::host;
use crate::index::tuning::Trigger;
use crate::index::{Index, vendors};
use crate::settings::{self, SUGGESTED_KINDS, Settings, why_silenced};
use crate::suggest::{self, Depth};

/// Show why a prompt gets one suggestion and not another
#[derive(Args)]
#[command(
    after_help = "Example:\n  skillcue explain \"speed up my docker build\" --element docker-devops"
)]
pub struct Explain {
    /// The prompt, or - to read it from stdin
    prompt: String,
    /// Also say why this skill, command or agent is or is not shown
    #[arg(long, value_name = "NAME")]
    element: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One element, and what became of it.
struct Finding<'a> {
    element: Element,
    shown: bool,
    reason: String,
    /// Absent if it took no part in ranking.
    account: Option<&'a Account>,
}

struct Inquiry<'a> {
    index: &'a Index,
    settings: Settings,
    prompt: &'a str,
    explanation: &'a Explanation,
    /// What the hook names.
    shown: Vec<Element>,
}

impl Explain {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (prompt, index) = (prompt::read(self.prompt)?, globals.index()?);
        let asked = self.element.map(|name| find(&index, &name)).transpose()?;
        let left_out = index.screen(&prompt, MAX_SHOWN, None)?.left_out;
        let explanation = index.with_ranker(MAX_SHOWN, |shelves, options| {
            vendors::without(&left_out, shelves, |it| {
                explanation::explain(&prompt, it, options, asked)
            })
        })?;
        let shown = suggest::suggest(&index, &prompt, Depth::Shown)?
            .into_iter()
            .map(|it| it.element)
            .collect();
        let settings = settings::load(&globals.environment()?).settings;
        let inquiry =
            Inquiry { index: &index, settings, prompt: &prompt, explanation: &explanation, shown };

        let triggered =
            index.fired(&prompt)?.named.into_iter().map(|own| index.locate(own[0].document));
        let mut spots: Vec<_> = triggered
            .map(|it| it.map(|(shelf, doc)| Spot { shelf, doc }))
            .collect::<Result<_, _>>()?;
        for account in explanation.candidates.iter().take(MAX_SHOWN).filter(|it| it.place.is_some())
        {
            if !spots.contains(&account.spot) {
                spots.push(account.spot);
            }
        }
        let results =
            spots.iter().map(|&spot| inquiry.finding(spot)).collect::<anyhow::Result<Vec<_>>>()?;
        let asked = asked.map(|spot| inquiry.finding(spot)).transpose()?;
        if self.json {
            terminal::print_json(&report::json(&explanation, &results, asked.as_ref()))?;
        } else {
            report::print(&explanation, &results, asked.as_ref())?;
        }
        Ok(Outcome::Fine)
    }
}

/// By its invocable name, or else without its plugin's prefix. A skill comes before an agent.
fn find(index: &Index, name: &str) -> anyhow::Result<Spot> {
    let mut known = Vec::new();
    for (shelf, doc) in index.documents() {
        known.extend(index.element(shelf, doc)?.map(|element| (element, Spot { shelf, doc })));
    }
    known.sort_by_key(|(element, _)| (element.name != name, element.kind));
    let is_it = |element: &Element| name::ends_with(&element.name, name.trim_start_matches('/'));
    known.iter().find(|(element, _)| is_it(element)).map(|&(_, spot)| spot).ok_or_else(|| {
        let hint = terminal::did_you_mean(name, known.iter().map(|(element, _)| &*element.name));
        let name = inert::escaped(name);
        BadInput(format!("{name} is not installed here, or its plugin is disabled{hint}")).into()
    })
}

impl<'a> Inquiry<'a> {
    fn finding(&self, spot: Spot) -> anyhow::Result<Finding<'a>> {
        let element = self.index.element(spot.shelf, spot.doc)?;
        let element =
            element.ok_or_else(|| anyhow::anyhow!("the index ranks a file that has no name"))?;
        let account = self.explanation.candidates.iter().find(|account| account.spot == spot);
        let shown = self.shown.contains(&element);
        let mut reason = match self.overruled(spot, &element)? {
            Some(reason) => reason,
            None => self.verdict(account, shown)?,
        };
        if let Access::UserOnly(why) = &element.access {
            reason += &format!("; not invocable by the model: {why}");
        }
        Ok(Finding { element, shown, reason, account })
    }

    /// What decides before the ranker has a say.
    fn overruled(&self, spot: Spot, element: &Element) -> anyhow::Result<Option<String>> {
        let fired = self.index.fired(self.prompt)?;
        let is_ours = |it: &&Trigger| {
            self.index.locate(it.document).is_ok_and(|at| at == (spot.shelf, spot.doc))
        };
        Ok(if let Access::Withheld(why) = &element.access {
            Some(format!("not invocable: {why}"))
        } else if !SUGGESTED_KINDS.contains(&element.kind) {
            Some(format!("not invocable: the host applies each {} by itself", element.kind))
        } else if let Some(why) = why_silenced(&self.settings, element) {
            Some(format!("disabled: {why}"))
        } else if !host::is_request(self.prompt) {
            Some("not shown: the hook is silent on slash commands and task notices".into())
        } else if let Some(veto) = fired.vetoes.iter().find(is_ours) {
            Some(format!("not shown: the prompt has {veto}"))
        } else if let Some(vendor) = self
            .index
            .vendor(spot)?
            .filter(|it| it.is_missing_from(self.prompt) && !self.shown.contains(element))
        {
            Some(format!(
                "not shown: it is for {}, and neither the prompt nor the project points to that",
                vendor.name
            ))
        } else {
            let trigger =
                fired.named.iter().flatten().find(is_ours).filter(|_| self.shown.contains(element));
            trigger.map(|trigger| format!("shown: the prompt matches {trigger}"))
        })
    }

    fn verdict(&self, account: Option<&Account>, shown: bool) -> anyhow::Result<String> {
        let Some(account) = account else { return Ok("outranked".into()) };
        let name_of = |spot: Option<Spot>| -> anyhow::Result<String> {
            let facts = spot.map(|spot| self.index.facts(spot.shelf, spot.doc)).transpose()?;
            Ok(facts.and_then(|facts| facts.name).unwrap_or_default())
        };
        let leader = name_of(self.explanation.candidates.first().map(|first| first.spot))?;
        Ok(match (account.verdict, account.place) {
            (Verdict::Shown, _) if shown => "shown".into(),
            (_, None) if self.explanation.candidates[0].place.is_none() => {
                "under the threshold: it has nothing in common with the prompt".into()
            }
            (_, None) => format!(
                "outranked by {leader}: it is too far from the prompt to be a candidate, or a copy of one"
            ),
            (Verdict::Shown, _) => "outranked by your own keywords and patterns".into(),
            (Verdict::Outranked, Some(place)) => {
                format!("outranked by {leader}: it is in place {place}")
            }
            (Verdict::UnderThreshold(least), _) => format!("under the threshold of {least:.2}"),
            (Verdict::OfLittleUse, _) => {
                "not shown: harmless, but the prompt hardly needs it".into()
            }
            (Verdict::DoesMore(step), _) => {
                format!("not shown: it goes on to {}, which was not asked for", step.wording())
            }
            (Verdict::Refused, _) => "not shown: the prompt turns it down".into(),
            (Verdict::SecondAgent, _) => "not shown: one agent at most is named".into(),
            (Verdict::LeftToHost, _) => {
                format!("outranked by the host's own skill {}", name_of(self.explanation.bundled)?)
            }
        })
    }
}

mod inquiry;
mod json;
mod reason;
mod text;

use clap::Args;
use ranker::{DocAddress, MAX_SHOWN, explanation};

use super::{BadInput, Globals, Outcome, input, terminal};
use crate::base::words::distinct;
use crate::base::{inert, name};
use crate::catalog::Element;
use crate::index::{Index, vendors};
use crate::suggest::{self, Depth};
use crate::{host, settings};
use inquiry::{Finding, Inquiry};
use text::Text;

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
    /// Print JSON, with every term and feature behind each score
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (prompt, index) = (input::prompt(self.prompt)?, globals.index()?);
        let asked = self.element.map(|name| find(&index, &name)).transpose()?;
        let left_out = index.screen(&prompt, MAX_SHOWN, None)?.left_out;
        let explanation = index.with_ranker(MAX_SHOWN, |segments, options| {
            vendors::without(&left_out, segments, |it| {
                explanation::explain(&prompt, it, options, asked)
            })
        })?;
        let chosen = suggest::suggest(&index, &prompt, Depth::Shown)?;
        let inquiry = Inquiry {
            index: &index,
            settings: settings::load(&globals.environment()?).settings,
            prompt: &prompt,
            explanation: &explanation,
            chosen: chosen.into_iter().map(|it| it.element).collect(),
            injected: suggest::injected_skills(&index, globals.host, &prompt)?,
        };

        let mut addresses = Vec::new();
        for triggers in index.fired(&prompt)?.named {
            addresses.push(index.locate(triggers[0].document)?);
        }
        let ranked = explanation.candidates.iter().take(MAX_SHOWN).filter(|it| it.place.is_some());
        let addresses = distinct(
            addresses
                .into_iter()
                .chain(ranked.map(|it| it.address))
                .chain(left_out.first().copied()),
        );
        let results = addresses
            .iter()
            .map(|&address| inquiry.finding(address))
            .collect::<anyhow::Result<Vec<_>>>()?;
        let asked = asked.map(|address| inquiry.finding(address)).transpose()?;
        if self.json {
            terminal::print_json(&json::of(&explanation, &results, asked.as_ref()))?;
        } else {
            let text = Text {
                explanation: &explanation,
                host: globals.host,
                is_request: host::is_request(&prompt),
                room_to_speak: index.tuning()?.threshold() - ranker::thresholds().eager,
            };
            text.print(&results, asked.as_ref())?;
        }
        Ok(Outcome::Fine)
    }
}

/// By its invocable name, or else without its plugin's prefix. A skill comes before an agent.
fn find(index: &Index, name: &str) -> anyhow::Result<DocAddress> {
    let mut known = Vec::new();
    for address in index.documents() {
        known.extend(index.element(address)?.map(|element| (element, address)));
    }
    known.sort_by_key(|(element, _)| (element.name != name, element.kind));
    let is_it = |element: &Element| name::ends_with(&element.name, name.trim_start_matches('/'));
    known.iter().find(|(element, _)| is_it(element)).map(|&(_, address)| address).ok_or_else(|| {
        let hint = terminal::did_you_mean(name, known.iter().map(|(element, _)| &*element.name));
        let name = inert::escaped(name);
        BadInput(format!("{name} is not installed here, or its plugin is disabled{hint}")).into()
    })
}

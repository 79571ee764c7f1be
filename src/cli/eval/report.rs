//! The measures overall and by source, and the worst misses.

use std::collections::BTreeMap;
use std::io;

use serde_json::{Map, Value, json};

use super::Descriptions;
use crate::base::inert;
use crate::cli::terminal::{BOLD, DIM, Table, counted, say};
use crate::tools::eval::{Answer, Case, Expectation, Measure, Miss, Tally};

/// A screenful. The JSON has them all.
const PRINTED_MISSES: usize = 10;
const PRINTED_CHARS: usize = 96;

pub struct Report<'a> {
    pub overall: Tally,
    by_source: BTreeMap<&'a str, Tally>,
    /// Worst first.
    misses: Vec<(&'a Case, &'a [Answer])>,
    descriptions: &'a Descriptions,
}

impl<'a> Report<'a> {
    pub fn new(scored: &'a [(Case, Vec<Answer>)], descriptions: &'a Descriptions) -> Self {
        let (mut overall, mut by_source) = (Tally::default(), BTreeMap::<_, Tally>::new());
        let mut misses = Vec::new();
        for (case, answers) in scored {
            overall.add(&case.expectation, answers);
            by_source.entry(case.source.as_str()).or_default().add(&case.expectation, answers);
            misses.extend(case.severity(answers).map(|severity| (severity, (case, &answers[..]))));
        }
        misses.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self {
            overall,
            by_source,
            descriptions,
            misses: misses.into_iter().map(|(_, miss)| miss).collect(),
        }
    }

    pub fn json(&self) -> Value {
        let sources =
            self.by_source.iter().map(|(source, tally)| ((*source).to_owned(), tally_json(tally)));
        let misses = self.misses.iter().map(|(case, answers)| {
            let (kind, key) = match &case.expectation {
                Expectation::Positive(_) => ("positive", "relevant"),
                Expectation::NearMiss(_) => ("near-miss", "not_relevant"),
                Expectation::Silent => ("silent", "relevant"),
            };
            let names = case.expectation.names();
            json!({"prompt": case.prompt, "source": case.source, "kind": kind, key: names, "ranked": answers, "why": self.why(case, answers)})
        });
        let mut report = tally_json(&self.overall);
        report["by_source"] = sources.collect();
        report["misses"] = misses.collect();
        report
    }

    pub fn print(&self) -> io::Result<()> {
        let mut table =
            Table::new(["measure", "value", "95% interval", "of", "how often"]).align_right([3]);
        for measure in Measure::OF_PROMPTS {
            let Some(rate) = self.overall.rate(measure) else { continue };
            let [low, high] = rate.interval();
            let (value, interval) =
                (format!("{:.3}", rate.value()), format!("{low:.3} to {high:.3}"));
            table.row([
                measure.name(),
                &value,
                &interval,
                &rate.total.to_string(),
                measure.meaning(),
            ]);
        }
        table.print()?;
        if self.by_source.len() > 1 {
            say("")?;
            self.source_table().print()?;
        }
        if !self.misses.is_empty() {
            let (missed, prompts) = (self.misses.len(), counted(self.overall.prompts, "prompt"));
            say(format_args!("\n{BOLD}missed {missed} of {prompts}, worst first{BOLD:#}"))?;
        }
        for (case, answers) in self.misses.iter().take(PRINTED_MISSES) {
            say(format_args!("  {}", inert::line(&case.prompt, PRINTED_CHARS)))?;
            let verdict = inert::line(&verdict(case, answers), PRINTED_CHARS);
            say(format_args!("    {DIM}{verdict}{DIM:#}"))?;
            for detail in self.why(case, answers).iter().flat_map(details) {
                say(format_args!("    {DIM}{}{DIM:#}", inert::escaped(&detail)))?;
            }
        }
        Ok(())
    }

    /// Only a prompt that should have found a skill has a reason to give.
    fn why(&self, case: &Case, answers: &'a [Answer]) -> Option<Miss<'a>> {
        let Expectation::Positive(wanted) = &case.expectation else { return None };
        let nearest =
            answers.iter().map(|it| &it.name).find(|it| wanted.contains(it)).or(wanted.first())?;
        let described =
            format!("{nearest} {}", self.descriptions.get(nearest).map_or("", String::as_str));
        Some(Miss::of(&case.prompt, wanted, &described, answers))
    }

    fn source_table(&self) -> Table<8> {
        use Measure::{Found, NearMiss, Precision, Quiet, Top1, Top3};
        let measures = [Top1, Top3, Found, Precision, Quiet, NearMiss];
        let [a, b, c, d, e, f] = measures.map(Measure::name);
        let mut table = Table::new(["prompts", a, b, c, d, e, f, "source"]).align_right(0..7);
        for (source, tally) in &self.by_source {
            let [a, b, c, d, e, f] = measures.map(|measure| {
                tally.rate(measure).map_or("-".to_owned(), |rate| format!("{:.2}", rate.value()))
            });
            table.row([&tally.prompts.to_string(), &a, &b, &c, &d, &e, &f, source]);
        }
        table
    }
}

/// A measure that no prompt bears on is null.
fn tally_json(tally: &Tally) -> Value {
    let mut object = json!({"prompts": tally.prompts});
    add_rates(&mut object, tally, &Measure::OF_PROMPTS);
    object
}

pub fn add_rates(object: &mut Value, tally: &Tally, measures: &[Measure]) {
    let (mut intervals, mut counts) = (Map::new(), Map::new());
    for &measure in measures {
        let rate = tally.rate(measure);
        object[measure.name()] = json!(rate.map(|rate| rate.value()));
        intervals.insert(measure.name().into(), json!(rate.map(|rate| rate.interval())));
        counts.insert(measure.name().into(), json!(rate.map_or(0, |rate| rate.total)));
    }
    object["intervals"] = intervals.into();
    object["counts"] = counts.into();
}

fn details(miss: &Miss) -> Vec<String> {
    let mut line = match miss.confidence {
        Some(confidence) => format!("confidence {confidence:.2}"),
        None => "not among the candidates".to_owned(),
    };
    line.extend(miss.rival.map(|it| format!("; rival {} at {:.2}", it.name, it.confidence)));
    let lacking = (!miss.lacking.is_empty())
        .then(|| format!("its description lacks: {}", miss.lacking.join(", ")));
    [line].into_iter().chain(lacking).collect()
}

fn verdict(case: &Case, answers: &[Answer]) -> String {
    let shown: Vec<_> =
        answers.iter().filter(|answer| answer.shown).map(|answer| &*answer.name).collect();
    let shown = if shown.is_empty() { "nothing".to_owned() } else { shown.join(", ") };
    match &case.expectation {
        Expectation::Positive(right) => format!("named {shown}; wanted {}", right.join(" or ")),
        Expectation::NearMiss(wrong) => {
            let confidence =
                answers.iter().find(|it| wrong.contains(&it.name)).map_or(0.0, |it| it.confidence);
            format!("named {shown}, which is ruled out; confidence {confidence:.2}")
        }
        Expectation::Silent => format!("named {shown}; wanted silence"),
    }
}

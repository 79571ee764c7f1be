//! The measures of conversation suites, as a table and as JSON.

use std::io;

use serde_json::{Value, json};

use crate::cli::terminal::Table;
use crate::tools::eval::conversations::Scores;
use crate::tools::eval::{Measure, Tally};

pub fn json(scores: &Scores) -> Value {
    let Scores { all, english, other } = scores;
    json!({"all": group_json(all), "english": group_json(english), "other": group_json(other)})
}

pub fn print(scores: &Scores) -> io::Result<()> {
    let mut table = Table::new(["measure", "all", "english", "other", "meaning"]).align_right(1..4);
    let mut row = |name: &str, meaning: &str, value: &dyn Fn(&Tally) -> Option<String>| {
        let [all, english, other] = [&scores.all, &scores.english, &scores.other]
            .map(|tally| value(tally).unwrap_or_else(|| "-".to_owned()));
        table.row([name, &all, &english, &other, meaning]);
    };
    let share = |measure| move |it: &Tally| Some(format!("{:.3}", it.rate(measure)?.value()));
    row("turns", "typed turns", &|it| Some(it.prompts.to_string()));
    row("needy", "those that lack a relevant skill", &|it| Some(needy(it).to_string()));
    row("found", "one has been named by such a turn", &share(Measure::Found));
    row("right", Measure::Right.meaning(), &share(Measure::Right));
    row("noise", "wrong names in 100 turns", &|it| Some(format!("{:.1}", it.noise()?)));
    row("foreseen", Measure::Foreseen.meaning(), &share(Measure::Foreseen));
    table.print()
}

/// A measure that no turn bears on is null.
fn group_json(tally: &Tally) -> Value {
    let mut group = json!({"turns": tally.prompts, "needy": needy(tally), "noise": tally.noise()});
    super::report::add_rates(&mut group, tally, &Measure::OF_CONVERSATIONS);
    group
}

fn needy(tally: &Tally) -> usize {
    tally.rate(Measure::Found).map_or(0, |rate| rate.total)
}

//! An explanation as text and as JSON.

use std::io;

use ranker::explanation::{Account, Explanation};
use serde_json::{Value, json};

use super::Finding;
use crate::base::inert;
use crate::cli::terminal::{BOLD, DIM, GOOD, PLAIN, Table, say};

/// Smaller contributions are summed into one row.
const WORTH_A_ROW: f32 = 0.3;

pub fn json(explanation: &Explanation, results: &[Finding], asked: Option<&Finding>) -> Value {
    let terms = explanation.terms.iter().map(
        |it| json!({"word": it.word, "term": it.term, "weight": it.weight, "holders": it.holders}),
    );
    json!({
        "terms": terms.collect::<Value>(),
        "refused": explanation.refused,
        "chatter": explanation.chatter,
        "results": results.iter().map(finding_json).collect::<Value>(),
        "element": asked.map(finding_json),
    })
}

fn finding_json(finding: &Finding) -> Value {
    let account = finding.account;
    let terms = account.iter().flat_map(|account| &account.terms);
    let features = account.iter().flat_map(|account| &account.features);
    json!({
        "name": finding.element.name,
        "kind": finding.element.kind,
        "shown": finding.shown,
        "reason": finding.reason,
        "place": account.and_then(|it| it.place),
        "confidence": account.map(|it| it.confidence),
        "score": account.map(|it| it.score),
        "terms": terms.map(|it| json!({"term": it.term, "fields": it.fields, "contribution": it.contribution})).collect::<Value>(),
        "features": features.map(|it| json!({"name": it.name, "value": it.value, "contribution": it.contribution})).collect::<Value>(),
    })
}

pub fn print(
    explanation: &Explanation,
    results: &[Finding],
    asked: Option<&Finding>,
) -> io::Result<()> {
    if explanation.terms.is_empty() {
        say("the prompt has no word to search by")?;
    } else {
        let mut table = Table::new(["weight", "held by", "term", "as written"]).align_right([0, 1]);
        for term in &explanation.terms {
            let style = if term.holders == 0 { DIM } else { PLAIN };
            table.styled_row(
                style,
                [&format!("{:.1}", term.weight), &term.holders.to_string(), &term.term, &term.word],
            );
        }
        table.print()?;
    }
    if !explanation.refused.is_empty() {
        say(format_args!("turned down: {}", inert::escaped(&explanation.refused.join(", "))))?;
    }
    say(format_args!("chance that it only carries on a conversation: {:.2}", explanation.chatter))?;

    if results.is_empty() {
        say("nothing installed is a candidate, so the hook would suggest nothing")?;
    }
    let asked = asked.filter(|asked| results.iter().all(|result| result.element != asked.element));
    for finding in results.iter().chain(asked) {
        let style = if finding.shown { GOOD.bold() } else { BOLD };
        let (name, reason) =
            (inert::escaped(&finding.element.name), inert::escaped(&finding.reason));
        say(format_args!("\n{style}{name}{style:#}: {reason}"))?;
        if let Some(account) = finding.account {
            say(format_args!("confidence {:.2}, score {:.1}", account.confidence, account.score))?;
            contributions(account).print()?;
        }
    }
    Ok(())
}

fn contributions(account: &Account) -> Table<3> {
    let terms = account.terms.iter().map(|it| {
        let place = if it.fields.is_empty() {
            "absent".to_owned()
        } else {
            format!("in {}", it.fields.join(", "))
        };
        (it.contribution, format!("\"{}\"", it.term), place)
    });
    let features = account
        .features
        .iter()
        .map(|it| (it.contribution, it.name.to_owned(), format!("{:.2}", it.value)));
    let (mut rows, rest): (Vec<_>, Vec<_>) =
        terms.chain(features).partition(|row| row.0.abs() >= WORTH_A_ROW);
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut table = Table::new(["adds", "term or feature", "found"]).align_right([0]);
    for (contribution, name, found) in &rows {
        table.row([&format!("{contribution:+.1}"), name, found]);
    }
    table.styled_row(
        DIM,
        [&format!("{:+.1}", rest.iter().map(|row| row.0).sum::<f32>()), "the rest", ""],
    );
    table
}

//! An explanation as JSON, with every term and feature behind each score.

use ranker::explanation::Explanation;
use ranker::tasks::{PerTask, Task};
use serde_json::{Value, json};

use super::Finding;
use crate::catalog::Access;

/// Every task has some chance, and most have next to none.
const LEAST_CHANCE: f32 = 0.1;

pub fn of(explanation: &Explanation, results: &[Finding], asked: Option<&Finding>) -> Value {
    let terms = explanation.terms.iter().map(
        |it| json!({"word": it.word, "term": it.term, "weight": it.weight, "holders": it.holders}),
    );
    json!({
        "tasks": tasks(&explanation.intent.tasks),
        "gloss": explanation.gloss,
        "terms": terms.collect::<Value>(),
        "refused": explanation.refused,
        "chatter": explanation.chatter,
        "results": results.iter().map(finding).collect::<Value>(),
        "element": asked.map(finding),
    })
}

fn finding(finding: &Finding) -> Value {
    let account = finding.account;
    let terms = account.iter().flat_map(|account| &account.terms);
    let features = account.iter().flat_map(|account| &account.features);
    let mut reason = finding.reason.brief();
    if let Access::UserOnly(why) = &finding.element.access {
        reason += &format!("; not invocable by the model: {why}");
    }
    json!({
        "name": finding.element.name,
        "kind": finding.element.kind,
        "shown": finding.shown,
        "reason": reason,
        "place": account.and_then(|it| it.place),
        "confidence": account.map(|it| it.confidence),
        "usefulness": account.map(|it| it.usefulness),
        "task": account.and_then(|it| it.task).map(Task::name),
        "tasks": account.map(|it| tasks(&it.purpose.tasks)),
        "generality": account.map(|it| it.purpose.generality),
        "score": account.map(|it| it.score),
        "terms": terms.map(|it| json!({"term": it.term, "fields": it.fields, "contribution": it.contribution})).collect::<Value>(),
        "features": features.map(|it| json!({"name": it.name, "value": it.value, "contribution": it.contribution})).collect::<Value>(),
    })
}

/// The likeliest first.
fn tasks(chances: &PerTask) -> Value {
    let mut likely: Vec<_> = Task::ALL.into_iter().zip(*chances).collect();
    likely.retain(|(_, chance)| *chance >= LEAST_CHANCE);
    likely.sort_by(|a, b| b.1.total_cmp(&a.1));
    likely
        .into_iter()
        .map(|(task, chance)| json!({"task": task.name(), "chance": chance}))
        .collect()
}

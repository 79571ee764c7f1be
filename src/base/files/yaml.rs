//! YAML parsing with one set of limits.

use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy, budget, options};

/// Room for a toolbox of a few thousand hooks, yet an alias bomb fails at once.
const MAX_NODES: usize = 50_000;
/// Real files nest fewer than ten deep.
const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub struct YamlError {
    /// Counted from 1.
    pub line: Option<u32>,
    pub cause: String,
    pub is_past_limit: bool,
}

/// A repeated key's last value wins, as in Claude Code, and only `true` and `false` are booleans.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, YamlError> {
    let options = options! {
        strict_booleans: true,
        with_snippet: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        budget: budget! { max_nodes: MAX_NODES, max_depth: MAX_DEPTH },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| YamlError {
        line: error.location().and_then(|location| u32::try_from(location.line()).ok()),
        is_past_limit: error.budget_breach().is_some(),
        cause: match error.budget_breach() {
            Some(BudgetBreach::Depth { .. }) => {
                format!("nested over the limit of {MAX_DEPTH} levels")
            }
            Some(BudgetBreach::Nodes { .. }) => {
                format!("over the limit of {MAX_NODES} values, with aliases expanded")
            }
            _ => error.to_string(),
        },
    })
}

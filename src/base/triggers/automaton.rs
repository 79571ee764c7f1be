//! A regex as a table of transitions. Running one takes no parser, no compiler and no allocation.

use std::collections::HashMap;

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use serde::{Deserialize, Serialize};

/// Enough for any table whose states fit in a byte, and soon used up by a regex that needs more.
const MAX_BUILD_BYTES: usize = 1 << 17;

/// The states that end a search come first, and have no row.
const MATCHED: u8 = 0;
const FAILED: u8 = 1;
const START: u8 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Automaton {
    /// For each byte, its column. Bytes that the regex cannot tell apart share one.
    #[serde(with = "serde_bytes")]
    columns: Vec<u8>,
    /// The last column is for the end of the text.
    width: usize,
    /// For each state from [`START`] on, the next state in each column.
    #[serde(with = "serde_bytes")]
    rows: Vec<u8>,
}

impl Automaton {
    /// `None` if there are too many states, as with `.{0,80}` between words.
    pub fn build(regex: &str, is_ascii: bool) -> Option<Self> {
        let config = dense::Config::new()
            .start_kind(StartKind::Unanchored)
            .dfa_size_limit(Some(MAX_BUILD_BYTES))
            .determinize_size_limit(Some(MAX_BUILD_BYTES));
        let syntax = syntax::Config::new().case_insensitive(true).unicode(!is_ascii).utf8(false);
        let nfa = thompson::Config::new()
            .which_captures(thompson::WhichCaptures::None)
            .nfa_size_limit(Some(MAX_BUILD_BYTES))
            .utf8(false);
        let dfa = dense::Builder::new().configure(config).syntax(syntax).thompson(nfa).build(regex);
        Self::tabulate(&dfa.ok()?)
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.last_state(text) == Some(MATCHED)
    }

    /// `None` only for a damaged table.
    fn last_state(&self, text: &[u8]) -> Option<u8> {
        let columns = text.iter().map(|&byte| Some(usize::from(*self.columns.get(byte as usize)?)));
        let mut state = START;
        for column in columns.chain([self.width.checked_sub(1)]) {
            state = *self.rows.get(usize::from(state - START) * self.width + column?)?;
            if state < START {
                break;
            }
        }
        Some(state)
    }

    /// Only whether there is a match matters, so all that follows the first one is left out.
    fn tabulate(dfa: &dense::DFA<Vec<u32>>) -> Option<Self> {
        let classes = dfa.byte_classes();
        let mut states = vec![dfa.start_state(&start::Config::new()).ok()?];
        let mut numbers = HashMap::from([(states[0], START)]);
        let mut rows = Vec::new();
        while let Some(&state) = states.get(rows.len() / classes.alphabet_len()) {
            for unit in classes.representatives(..) {
                let next = match unit.as_u8() {
                    Some(byte) => dfa.next_state(state, byte),
                    None => dfa.next_eoi_state(state),
                };
                rows.push(if dfa.is_match_state(next) {
                    MATCHED
                } else if dfa.is_dead_state(next) || unit.is_eoi() {
                    FAILED
                } else if let Some(&number) = numbers.get(&next) {
                    number
                } else {
                    let number = u8::try_from(usize::from(START) + states.len()).ok()?;
                    states.push(next);
                    numbers.insert(next, number);
                    number
                });
            }
        }
        let columns = (0..=u8::MAX).map(|byte| classes.get(byte)).collect();
        Some(Self { columns, width: classes.alphabet_len(), rows })
    }
}

//! A regex as a table of transitions. Running one takes no parser, no compiler and no allocation.

use std::collections::HashMap;

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use serde::{Deserialize, Serialize};

/// Enough for any table whose states fit in a byte, and soon used up by a regex that needs more.
const MAX_BUILD_BYTES: usize = 1 << 20;

/// The states that end a search come first, and have no row.
const MATCHED: u8 = 0;
const FAILED: u8 = 1;
const UNDECIDED: u8 = 2;
const START: u8 = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Automaton {
    /// For each byte, its column. Bytes that the regex cannot tell apart share one.
    columns: Vec<u8>,
    /// The last column is for the end of the text.
    width: usize,
    /// For each state from [`START`] on, the next state in each column.
    rows: Vec<u8>,
}

impl Automaton {
    /// `None` if there are too many states even for ASCII text, as with `.{0,80}` between words.
    pub fn build(regex: &str) -> Option<Self> {
        let any_text = dense::Config::new();
        let ascii_text = (0x80..=0xFF).fold(any_text.clone(), |it, byte| it.quit(byte, true));
        [any_text, ascii_text].into_iter().find_map(|config| {
            let config = config
                .start_kind(StartKind::Unanchored)
                .unicode_word_boundary(true)
                .dfa_size_limit(Some(MAX_BUILD_BYTES))
                .determinize_size_limit(Some(MAX_BUILD_BYTES));
            let dfa = dense::Builder::new()
                .configure(config)
                .syntax(syntax::Config::new().case_insensitive(true))
                .thompson(thompson::Config::new().which_captures(thompson::WhichCaptures::None))
                .build(regex);
            Self::tabulate(&dfa.ok()?)
        })
    }

    /// `None` if it takes the full engine to tell, as `\b` and `\w` do outside ASCII.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let columns = text.bytes().map(|byte| Some(usize::from(*self.columns.get(byte as usize)?)));
        let mut state = START;
        for column in columns.chain([self.width.checked_sub(1)]) {
            state = *self.rows.get(usize::from(state - START) * self.width + column?)?;
            if state < START {
                break;
            }
        }
        (state != UNDECIDED).then_some(state == MATCHED)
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
                } else if dfa.is_quit_state(next) {
                    UNDECIDED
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

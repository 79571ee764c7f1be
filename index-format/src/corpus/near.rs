//! Keys within one edit, by walking the dictionary. A Levenshtein automaton takes thirty times as
//! long to build as this takes to run.

use fst::raw::{Fst, Node};

/// May report a key more than once.
pub(super) fn search(terms: &Fst<&[u8]>, key: &[u8], mut visit: impl FnMut(&[u8])) {
    let step =
        |node: Node, byte: u8| Some(terms.node(node.transition_addr(node.find_input(byte)?)));
    let mut node = terms.root();
    for (at, &byte) in key.iter().enumerate() {
        let Some(next) = step(node, byte) else { return };
        node = next;
        let (done, rest) = key.split_at(at + 1);
        let mut attempt = |edit: &[u8], rest: &[u8]| {
            let end = edit.iter().chain(rest).try_fold(node, |node, &byte| step(node, byte));
            if end.is_some_and(|end| end.is_final()) {
                visit(&[done, edit, rest].concat());
            }
        };
        if let [first, second, rest @ ..] = rest {
            attempt(&[*second, *first], rest);
        }
        if let [_, rest @ ..] = rest {
            attempt(&[], rest);
        }
        for letter in node.transitions().map(|next| next.inp).filter(u8::is_ascii_lowercase) {
            attempt(&[letter], rest);
            if let [_, rest @ ..] = rest {
                attempt(&[letter], rest);
            }
        }
    }
}

//! Real conversations, played through the hook with the events that the host sends around them.

use skillcue::tools::eval::conversations::Suite;

use crate::measures::{Bench, Runs, spaced};

/// About a third of the suite.
const MAX_CONVERSATIONS: usize = 300;

/// Times the typed turns. Each meets the memory, the listing and the usage log that those before left.
pub fn play(bench: &Bench, suite: &Suite) -> anyhow::Result<Runs> {
    let home = bench.home;
    let count = MAX_CONVERSATIONS.min(bench.max_conversations());
    let mut samples = Vec::new();
    for (number, conversation) in spaced(&suite.conversations, count).enumerate() {
        let id = format!("real-{number}");
        for (at, turn) in conversation.turns.iter().enumerate() {
            if at == 0 || turn.after_compaction {
                bench.start(&id)?;
                bench.hook(&home.listing_event(&id, &turn.prompt))?;
            }
            if !turn.slash {
                samples.push(bench.prompt(samples.len(), &id, &turn.prompt)?);
            }
            for skill in turn.used.iter().map(String::as_str).chain(turn.slash_command()) {
                bench.hook(&home.use_event(&id, skill))?;
            }
        }
    }
    Runs::of(&samples)
}

/// All that people typed, but for slash commands.
pub fn typed(suite: &Suite) -> Vec<&str> {
    let turns = suite.conversations.iter().flat_map(|it| &it.turns);
    turns.filter(|turn| !turn.slash).map(|turn| turn.prompt.as_str()).collect()
}

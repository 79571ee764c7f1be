//! What the host does with the names on an agent's `skills:` line.

use crate::base::files::read_text;
use crate::catalog::frontmatter::Frontmatter;
use crate::catalog::{Access, Kind, MAX_FILE_BYTES};
use crate::host::claude_listing::tokens;
use crate::index::{Inventory, Item};

/// About how many tokens the skill adds to each run of the agent, or why it is not loaded.
pub fn cost(name: &str, inventory: &Inventory) -> Result<usize, String> {
    let item = inventory.find(Kind::Skill, name).ok_or("it is not installed")?;
    if let Some(why) = why_not_preloaded(item) {
        return Err(why);
    }
    let text = read_text(&item.element.path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    Ok(tokens(Frontmatter::parse(&text).body.trim().len()))
}

/// The host passes over, without a word, every skill that it would not list for the model.
pub fn why_not_preloaded(item: &Item) -> Option<String> {
    match &item.element.access {
        Access::Model => None,
        // Permission rules govern the Skill tool, which preloading does not go through.
        Access::Withheld(why) if why.starts_with("denied") && !item.facts.hidden_from_model => None,
        Access::UserOnly(why) => Some(format!("only the user can run it ({why})")),
        Access::Withheld(why) => Some(why.clone()),
        _ => Some("it is not installed".into()),
    }
}

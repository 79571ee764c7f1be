//! The mod asks what its status line should say, once a prompt is on its way.

use super::{Failure, Outcome, Silence, open_index, wording};
use crate::host::Environment;
use crate::host::listing::ModReply;
use crate::session::Memory;
use crate::session::usage::Tool;

/// Names the latest cue. The conversation's memory has only hashes, so each name is tried against it,
/// which spares the prompt's own hook from writing anything more.
pub fn answer(environment: Environment, conversation: Option<&str>) -> Result<Outcome, Failure> {
    let silence = Ok(Outcome::Silent(Silence::NoStatus));
    let Some(conversation) = conversation else { return silence };
    let memory = Memory::of(&environment, conversation);
    if !memory.has_said_anything() {
        return silence;
    }
    let index = open_index(environment).0?;
    if !index.tuning()?.status_line {
        return silence;
    }
    let mut cued = Vec::new();
    for element in index.bare_elements()? {
        let since = memory.prompts_since(Tool::of(element.kind).as_str(), &element.name);
        cued.extend(since.map(|prompts| (prompts, element.name)));
    }
    let Some(least) = cued.iter().map(|(prompts, _)| *prompts).min() else { return silence };
    let mut names: Vec<_> =
        cued.iter().filter(|it| it.0 == least).map(|it| it.1.as_str()).collect();
    names.dedup();
    let text = wording::notice_of(&names);
    Ok(Outcome::ToMod(ModReply { text, context: None }))
}

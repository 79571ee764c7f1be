//! The mod asks what the model should get in place of one of the host's listings.

use super::background::{self, Job};
use super::{Failure, Outcome, Silence, log, open_index, wording};
use crate::catalog::Access;
use crate::host::listing::{Listed, Listing, ListingEvent, ModReply};
use crate::host::{Environment, claude_listing, without_envelopes};
use crate::index::{self, Index};
use crate::session::{LastListing, Seen, Start};
use crate::settings::ListingMode;
use crate::suggest::Suggestion;
use crate::suggest::listing::{Curated, Interests, note_listing};

/// A subagent has been told what to do, and nobody watches it, so its cue must be a clear one.
const MIN_SUBAGENT_CONFIDENCE: f32 = 0.8;
/// The host's listings end without a line break.
const PARAGRAPH: &str = "\n\n";

pub fn answer(
    environment: Environment,
    conversation: Option<&str>,
    event: &ListingEvent,
) -> Result<Outcome, Failure> {
    let Some(listing) = claude_listing::parse(event.of, &event.text) else {
        keep_for_doctor(&environment, event, None, false);
        return Ok(Outcome::Silent(Silence::UnknownListing));
    };
    let (index, environment) = open_index(environment);
    let reply = index
        .and_then(|index| curate(index, &environment, conversation, event, &listing))
        .inspect_err(|_| background::start(Job::Repair, &environment))?;
    Ok(match reply {
        ModReply { text: None, context: None } => Outcome::Silent(Silence::ListingKept),
        reply => Outcome::ToMod(reply),
    })
}

fn curate(
    mut index: Index,
    environment: &Environment,
    conversation: Option<&str>,
    event: &ListingEvent,
    listing: &Listing,
) -> Result<ModReply, index::Error> {
    let mode = index.tuning()?.listing;
    let listables = index.listables()?;
    if let Some(conversation) = conversation {
        Start::of(environment, conversation).restrict(&mut index)?;
    }
    let mut curated = Curated::new(listing, &listables, &index)?;
    let has_work = curated.calls_for_work(mode);
    let may_cue = event.is_for_subagent && event.of == Listed::Skills && mode != ListingMode::Off;
    let mut cue = None;
    if has_work || may_cue {
        index.admit_only(curated.listables())?;
        let mut interests = Interests::of_prompt(&index, without_envelopes(&event.prompt))?;
        if may_cue {
            let best = interests.candidates.first().filter(|best| is_clear(best));
            cue = best.map(|best| wording::cue(best, environment.host.adapter().tools()));
        }
        if has_work {
            interests.add_past(environment, event.of);
            let spare = cue.as_ref().map_or(0, |cue| PARAGRAPH.len() + cue.chars().count());
            curated.rewrite(&index, mode, &interests, spare)?;
        }
    }
    if let Some(conversation) = conversation {
        let mut seen = Seen::of(environment, conversation, event.of);
        if note_listing(&mut seen, &curated, &listables) {
            keep_for_doctor(environment, event, curated.text.as_deref(), true);
        }
        if let Err(error) = seen.save() {
            log(format_args!("cannot note what the listing shows: {error}"));
        }
    }
    Ok(match (curated.text, cue) {
        (Some(text), Some(cue)) => ModReply { text: Some(text + PARAGRAPH + &cue), context: None },
        (text, context) => ModReply { text, context },
    })
}

fn is_clear(best: &Suggestion) -> bool {
    best.shown && best.confidence >= MIN_SUBAGENT_CONFIDENCE && best.element.access == Access::Model
}

/// `text` is what the model gets, if not the host's own.
fn keep_for_doctor(
    environment: &Environment,
    event: &ListingEvent,
    text: Option<&str>,
    is_understood: bool,
) {
    if event.is_for_subagent || event.of != Listed::Skills {
        return;
    }
    let [host_chars, chars] =
        [&*event.text, text.unwrap_or(&event.text)].map(|it| it.chars().count());
    if let Err(error) = (LastListing { host_chars, chars, is_understood }).record(environment) {
        log(format_args!("cannot note that the mod ran: {error}"));
    }
}

//! From a kind of task to the general skills for it, which may share no word with the prompt.
//!
//! Each task is a key in the corpus's dictionary, whose postings are the skills that serve it.

use skillcue_index::Error;
use smallvec::SmallVec;

use super::{Intent, Purpose, Task};
use crate::segment::{DocAddress, Eligibility, Segment};

/// Sets a task apart from the terms in the same dictionary.
const KEY_MARK: char = '#';
/// A skill that serves a task less than this could not win by it.
const LEAST_SERVICE: f32 = 0.1;
/// Generality is only a guess, so a skill that seems to need its subject still fills a free place.
const NARROW_SERVICE: f32 = 0.15;
/// Each task and each skill costs the reading of a card, and those past these hardly ever win.
const LEAST_CHANCE: f32 = 0.12;
const MAX_TASKS: usize = 2;
const SKILLS_PER_TASK: usize = 4;

/// A skill's dictionary keys, each with how well it serves the task.
pub fn keys(purpose: &Purpose) -> impl Iterator<Item = (String, u8)> {
    let breadth = NARROW_SERVICE + (1.0 - NARROW_SERVICE) * purpose.generality;
    let services = Task::ALL.map(|task| (task, purpose.chance(task) * breadth));
    let served = services.into_iter().filter(|&(_, service)| service >= LEAST_SERVICE);
    served.map(|(task, service)| (key(task), (service * f32::from(u8::MAX)) as u8))
}

fn key(task: Task) -> String {
    format!("{KEY_MARK}{}", task.name())
}

/// The skills that best serve the likeliest tasks. Agents are left out: they are costly to follow,
/// and the toolbox has routes to them.
pub fn find(
    intent: &Intent,
    segments: &[Segment],
    buffer: &mut Vec<u8>,
) -> Result<Vec<DocAddress>, Error> {
    let mut found = Vec::new();
    for task in intent.likeliest(LEAST_CHANCE).filter(|it| !it.is_small_talk()).take(MAX_TASKS) {
        let key = key(task);
        let mut best = SmallVec::<[(u8, DocAddress); SKILLS_PER_TASK + 1]>::new();
        for (at, segment) in segments.iter().enumerate() {
            let Some(term) = segment.corpus.term(&key) else { continue };
            segment.corpus.postings(term, buffer)?.for_each(|posting| {
                let service = match segment.eligibility_of(posting.doc()) {
                    Eligibility::Skill => posting.weight(),
                    Eligibility::UserOnly | Eligibility::Library => posting.weight() / 2,
                    Eligibility::Agent | Eligibility::Bundled | Eligibility::Out => return,
                };
                let place = best.partition_point(|&(other, _)| other >= service);
                best.insert(place, (service, DocAddress { segment: at, doc: posting.doc() }));
                best.truncate(SKILLS_PER_TASK);
            });
        }
        found.extend(best.into_iter().map(|(_, address)| address));
    }
    Ok(found)
}

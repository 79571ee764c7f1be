//! Ranking without the elements whose vendor neither the prompt nor the project points to.
//!
//! A large library has hundreds of vendors, and a prompt cannot afford to look at each. So it is
//! ranked first, and only the leading candidates' vendors are read. If one is missing, the prompt is
//! ranked again as if that element were not installed, which lets a general skill take its place.

use ranker::{Candidate, MAX_SHOWN, Options, Ranking, Shelf, Spot, Standing};
use skillcue_index::Error;

use crate::tech::vendor::Vendor;

/// Each costs a ranking. A vendor's further skills are then only kept from being shown.
const MAX_REPEATS: usize = 2;
/// A candidate under this is not shown, and takes too little from the others to matter.
const MIN_CONFIDENCE: f32 = 0.3;

pub struct Screened {
    pub ranking: Ranking,
    /// The elements that took no part in it.
    pub left_out: Vec<Spot>,
}

/// `vendor_of` gives an element's vendor, unless the project points to it.
pub fn rank(
    prompt: &str,
    shelves: &[Shelf],
    options: &Options,
    vendor_of: impl Fn(Spot) -> Result<Option<Vendor>, Error>,
) -> Result<Screened, Error> {
    let spot = |it: &Candidate| Spot { shelf: it.shelf, doc: it.doc };
    let (mut left_out, mut repeats) = (Vec::new(), 0..MAX_REPEATS);
    loop {
        let mut ranking = without(&left_out, shelves, |it| ranker::rank(prompt, it, options))?;
        let mut found = Vec::new();
        for candidate in ranking.candidates.iter_mut().take(MAX_SHOWN) {
            if (candidate.shown || candidate.confidence >= MIN_CONFIDENCE)
                && vendor_of(spot(candidate))?.is_some_and(|it| it.is_missing_from(prompt))
            {
                candidate.shown = false;
                found.push(spot(candidate));
            }
        }
        if found.is_empty() || repeats.next().is_none() {
            return Ok(Screened { ranking, left_out });
        }
        left_out.extend(found);
    }
}

/// Lends the shelves with some documents out of the ranking.
pub fn without<T>(left_out: &[Spot], shelves: &[Shelf], read: impl FnOnce(&[Shelf]) -> T) -> T {
    if left_out.is_empty() {
        return read(shelves);
    }
    let mut standings: Vec<Vec<u8>> = shelves.iter().map(|it| it.standing.to_vec()).collect();
    for Spot { shelf, doc } in left_out {
        standings[*shelf][*doc as usize] = Standing::Out as u8;
    }
    let shelves = shelves.iter().zip(&standings);
    read(&shelves.map(|(shelf, standing)| Shelf { standing, ..*shelf }).collect::<Vec<_>>())
}

//! Ranking without the elements whose vendor neither the prompt nor the project points to.
//!
//! A large library has hundreds of vendors, and a prompt cannot afford to look at each. So it is
//! ranked first, and only the leading candidates' vendors are read. If one is missing, the prompt is
//! ranked again as if that element were not installed, which lets a general skill take its place.

use ranker::{DocAddress, Eligibility, MAX_SHOWN, Options, Ranking, Segment};
use skillcue_index::Error;

use crate::tech::vendor::Vendor;

/// Each costs a ranking. A vendor's further skills are then only kept from being shown.
const MAX_REPEATS: usize = 2;
/// A candidate under this is not shown, and takes too little from the others to matter.
const MIN_CONFIDENCE: f32 = 0.3;

pub struct Screened {
    pub ranking: Ranking,
    /// The elements that took no part in it.
    pub left_out: Vec<DocAddress>,
}

/// `vendor_of` gives an element's vendor, unless the project points to it.
pub fn rank(
    prompt: &str,
    segments: &[Segment],
    options: &Options,
    vendor_of: impl Fn(DocAddress) -> Result<Option<Vendor>, Error>,
) -> Result<Screened, Error> {
    let (mut left_out, mut repeats) = (Vec::new(), 0..MAX_REPEATS);
    loop {
        let mut ranking = without(&left_out, segments, |it| ranker::rank(prompt, it, options))?;
        let mut found = Vec::new();
        for candidate in ranking.candidates.iter_mut().take(MAX_SHOWN) {
            if (candidate.shown || candidate.confidence >= MIN_CONFIDENCE)
                && vendor_of(candidate.address)?.is_some_and(|it| it.is_missing_from(prompt))
            {
                candidate.shown = false;
                found.push(candidate.address);
            }
        }
        if found.is_empty() || repeats.next().is_none() {
            return Ok(Screened { ranking, left_out });
        }
        left_out.extend(found);
    }
}

/// Lends the segments with some documents out of the ranking.
pub fn without<T>(
    left_out: &[DocAddress],
    segments: &[Segment],
    read: impl FnOnce(&[Segment]) -> T,
) -> T {
    if left_out.is_empty() {
        return read(segments);
    }
    let mut eligibilities: Vec<Vec<u8>> =
        segments.iter().map(|it| it.eligibility.to_vec()).collect();
    for DocAddress { segment, doc } in left_out {
        eligibilities[*segment][*doc as usize] = Eligibility::Out as u8;
    }
    let segments = segments.iter().zip(&eligibilities);
    read(
        &segments
            .map(|(segment, eligibility)| Segment { eligibility, ..*segment })
            .collect::<Vec<_>>(),
    )
}

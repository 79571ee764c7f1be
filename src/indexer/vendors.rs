//! Which elements are for a vendor that the project shows no sign of.

use std::cell::LazyCell;

use rayon::prelude::*;

use crate::catalog::{Access, Element, Facts, Source};
use crate::host::Environment;
use crate::index::tuning::Tuning;
use crate::tech::vendor::{Vendor, project_words};

/// One entry for each document. What a project keeps itself, or the user has boosted, is wanted
/// whoever its vendor is.
pub fn find<'a>(
    environment: &Environment,
    stack: &[String],
    tuning: &Tuning,
    elements: &[Option<Element>],
    facts: impl Fn(usize) -> Option<&'a Facts> + Sync,
) -> Vec<Option<Vendor>> {
    let vendor_of = |(at, element): (usize, &Option<Element>)| {
        let element = element.as_ref()?;
        let is_boosted = tuning.boosts.iter().any(|&(own, amount)| own == at && amount > 0.0);
        if element.source == Source::Project || element.access == Access::Passive || is_boosted {
            return None;
        }
        Vendor::of(&element.name, &facts(at)?.full_description())
    };
    let mut vendors: Vec<_> = elements.par_iter().enumerate().map(vendor_of).collect();

    // The projects in a home directory are not its members.
    if !environment.holds_home(&environment.project) {
        let words = LazyCell::new(|| project_words(&environment.project, stack));
        for vendor in &mut vendors {
            vendor.take_if(|it| it.is_among(words.iter().map(String::as_str)));
        }
    }
    vendors
}

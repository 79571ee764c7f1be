//! The numbers from which the learnt model judges. They are computed here alone: the training tool
//! gets them through `model/export.rs`.
//!
//! Constants inside a feature only bring it to a scale near 1, for the sake of regularisation.

mod cue;
mod document;
mod gate;
mod term;

pub use cue::{CueFeatures, Demand};
pub use document::DocumentFeatures;
pub use gate::{GateFeatures, PromptFeatures, RivalryFeatures};
pub use term::{MatchFeatures, RoleFeatures, TermMatch, TermSpread};

/// A struct of named numbers that is also an array.
macro_rules! features {
    ($(#[doc = $about:literal])* $set:ident { $($(#[doc = $doc:literal])* $name:ident,)* }) => {
        $(#[doc = $about])*
        #[derive(Debug, Clone, Copy, Default)]
        pub struct $set { $($(#[doc = $doc])* pub $name: f32,)* }

        impl $set {
            pub const COUNT: usize = [$(stringify!($name)),*].len();
            pub const NAMES: [&str; Self::COUNT] = [$(stringify!($name)),*];

            #[inline(always)]
            pub fn values(&self) -> [f32; Self::COUNT] {
                [$(self.$name),*]
            }
        }
    };
}
use features;

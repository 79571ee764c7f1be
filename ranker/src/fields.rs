//! The parts of a document, and BM25F over them.

/// Ordered so that the first two are what the author chose to say in brief.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Description,
    /// The description's "do not use for" clauses.
    Disclaimer,
    Heading,
    /// The body's opening, and its sections on when to use it.
    Overview,
    Prose,
    Code,
    /// Sections on limits and on other skills.
    Aside,
}

pub const FIELDS: usize = 8;

impl Field {
    pub const ALL: [Self; FIELDS] = [
        Self::Name,
        Self::Description,
        Self::Disclaimer,
        Self::Heading,
        Self::Overview,
        Self::Prose,
        Self::Code,
        Self::Aside,
    ];

    pub fn name(self) -> &'static str {
        ["name", "description", "disclaimer", "heading", "overview", "prose", "code", "aside"]
            [self as usize]
    }
}

/// A number for each [`Field`].
pub type PerField = [f32; FIELDS];

/// What one occurrence counts for. The body is long and wanders, so it counts little each time.
const WEIGHT: PerField = [3.0, 1.0, 0.2, 0.3, 0.25, 0.1, 0.07, 0.05];
/// Mean lengths in public skills. Being fixed, they keep a document's weights the same in any library.
const USUAL_LENGTH: PerField = [2.6, 34.0, 6.0, 70.0, 80.0, 550.0, 400.0, 30.0];
/// BM25's b. It is lower where many documents lack the field, or length shows scope, not padding.
const LENGTH_PENALTY: PerField = [0.5, 0.6, 0.3, 0.6, 0.5, 0.75, 0.6, 0.4];
/// BM25's k1, at its customary value.
const SATURATION: f32 = 1.2;
/// What a piece of a word counts for, beside the word.
pub const PART_WEIGHT: f32 = 0.5;

/// Turns counts in one document into BM25F weights.
pub struct Norms(PerField);

impl Norms {
    pub fn new(lengths: PerField) -> Self {
        Self(std::array::from_fn(|field| {
            let penalty = LENGTH_PENALTY[field];
            1.0 / (1.0 - penalty + penalty * lengths[field] / USUAL_LENGTH[field])
        }))
    }

    /// Over all fields, from 0 to 1.
    #[inline(always)]
    pub fn weight(&self, counts: &PerField) -> f32 {
        saturate((0..FIELDS).map(|field| WEIGHT[field] * self.0[field] * counts[field]).sum())
    }

    /// In one field alone, from 0 to 1.
    pub fn weight_in(&self, field: Field, counts: &PerField) -> f32 {
        saturate(self.0[field as usize] * counts[field as usize])
    }
}

#[inline(always)]
fn saturate(frequency: f32) -> f32 {
    frequency / (frequency + SATURATION)
}

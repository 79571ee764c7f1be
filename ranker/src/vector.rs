//! Meaning as vectors: summed in floats, stored as bytes, and sketched as signs.

pub const DIMENSIONS: usize = 256;
pub const SIGN_BYTES: usize = DIMENSIONS / 8;
/// How many items [`bits_where`] tests at once.
pub const BLOCK: usize = u64::BITS as usize;
const SIGN_WORDS: usize = DIMENSIONS / 64;
/// Independent partial sums, so that float loops vectorise.
const LANES: usize = 8;

/// A sum of terms' vectors. Only its direction matters.
#[derive(Clone)]
pub struct Sum([f32; DIMENSIONS]);

/// A vector as stored: a scale, then one signed byte a dimension.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    scale: f32,
    values: &'a [u8; DIMENSIONS],
}

/// A prompt's direction, ready to be compared with many vectors and sketches.
pub struct Probe {
    pub packed: [u8; Packed::BYTES],
    signs: [u64; SIGN_WORDS],
    /// The dimensions that are far enough from 0 to count once, and twice. Signs alone would
    /// estimate a cosine twice as roughly.
    counted: [[u64; SIGN_WORDS]; 2],
    votes: i32,
}

impl Sum {
    pub const ZERO: Self = Self([0.0; DIMENSIONS]);

    #[inline(always)]
    pub fn add(&mut self, vector: Packed, weight: f32) {
        let factor = weight * vector.scale;
        for (total, &value) in self.0.iter_mut().zip(vector.values) {
            *total += factor * f32::from(value as i8);
        }
    }

    #[inline(always)]
    fn length(&self) -> f32 {
        let mut squares = [0.0; LANES];
        for chunk in self.0.as_chunks::<LANES>().0 {
            squares.iter_mut().zip(chunk).for_each(|(square, value)| *square += value * value);
        }
        squares.iter().sum::<f32>().sqrt()
    }

    /// Scaled to length 1.
    #[inline(always)]
    pub fn pack(&self) -> [u8; Packed::BYTES] {
        let mut bytes = [0; Packed::BYTES];
        // Floats of one sign are ordered as their bits are, and integers vectorise.
        let largest =
            f32::from_bits(self.0.iter().fold(0, |most, value| value.abs().to_bits().max(most)));
        if largest > 0.0 {
            let step = largest / f32::from(i8::MAX);
            bytes[..4].copy_from_slice(&(step / self.length()).to_le_bytes());
            for (byte, value) in bytes[4..].iter_mut().zip(self.0) {
                *byte = nearest_byte(value / step);
            }
        }
        bytes
    }

    #[inline(always)]
    pub fn signs(&self) -> [u8; SIGN_BYTES] {
        let words = self.bits(|value| value > 0.0).map(u64::to_le_bytes);
        std::array::from_fn(|at| words[at / 8][at % 8])
    }

    #[inline(always)]
    fn bits(&self, is_set: impl Fn(f32) -> bool) -> [u64; SIGN_WORDS] {
        let mut words = [0; SIGN_WORDS];
        for (word, values) in words.iter_mut().zip(self.0.as_chunks::<64>().0) {
            for (bit, &value) in values.iter().enumerate() {
                *word |= u64::from(is_set(value)) << bit;
            }
        }
        words
    }
}

/// Adding 1.5 × 2²³ leaves the rounded value in the low bits, without the branches of `as i8`.
#[inline(always)]
fn nearest_byte(value: f32) -> u8 {
    (value + 12_582_912.0).to_bits() as u8
}

impl<'a> Packed<'a> {
    pub const BYTES: usize = 4 + DIMENSIONS;

    #[inline(always)]
    pub fn read(bytes: &'a [u8; Packed::BYTES]) -> Self {
        let [a, b, c, d, values @ ..] = bytes;
        Self { scale: f32::from_le_bytes([*a, *b, *c, *d]), values }
    }

    /// A copy that is scaled to length 1.
    pub fn to_unit(self) -> [u8; Packed::BYTES] {
        let length = self.dot(self).sqrt();
        let mut bytes = [0; Packed::BYTES];
        bytes[..4]
            .copy_from_slice(&if length > 0.0 { self.scale / length } else { 0.0 }.to_le_bytes());
        bytes[4..].copy_from_slice(self.values);
        bytes
    }

    pub fn floats(self) -> [f32; DIMENSIONS] {
        self.values.map(|value| self.scale * f32::from(value as i8))
    }

    pub fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.scale.to_le_bytes());
        bytes.extend(self.values);
    }

    #[inline(always)]
    pub fn dot(self, other: Packed) -> f32 {
        let products = self.values.iter().zip(other.values);
        let sum: i32 =
            products.map(|(&a, &b)| i32::from(i16::from(a as i8) * i16::from(b as i8))).sum();
        sum as f32 * self.scale * other.scale
    }
}

impl Probe {
    /// The best three levels for a normal variable change near these standard scores.
    const LEVELS: [f32; 2] = [0.4, 1.2];

    pub fn new(sum: &Sum) -> Self {
        let deviation = sum.length() / (DIMENSIONS as f32).sqrt();
        let counted = Self::LEVELS.map(|level| sum.bits(|value| value.abs() > level * deviation));
        let votes = counted.as_flattened().iter().map(|word| word.count_ones() as i32).sum();
        Self { packed: sum.pack(), signs: sum.bits(|value| value > 0.0), counted, votes }
    }

    pub fn vector(&self) -> Packed<'_> {
        Packed::read(&self.packed)
    }

    /// An estimate of the cosine with the vector that has these signs, good to about 0.05.
    #[inline(always)]
    pub fn similarity(&self, signs: &[u8; SIGN_BYTES]) -> f32 {
        self.estimate(self.against(signs, 0) + self.against(signs, 1))
    }

    /// At least [`Self::similarity`], for half its work.
    #[inline(always)]
    pub fn ceiling(&self, signs: &[u8; SIGN_BYTES]) -> f32 {
        self.estimate(self.against(signs, 0))
    }

    #[inline(always)]
    fn against(&self, signs: &[u8; SIGN_BYTES], level: usize) -> u32 {
        let mut against = 0;
        for (at, word) in signs.as_chunks().0.iter().enumerate() {
            let differing = u64::from_le_bytes(*word) ^ self.signs[at];
            against += (differing & self.counted[level][at]).count_ones();
        }
        against
    }

    #[inline(always)]
    fn estimate(&self, against: u32) -> f32 {
        (self.votes - 2 * against as i32) as f32 / self.votes.max(1) as f32
    }
}

/// Bit *i* is set if item *i* passes, for the first [`BLOCK`] items. The tests are vectorised, and
/// an item that fails costs no branch.
#[inline(always)]
pub fn bits_where<T: Copy>(items: &[T], passes: impl Fn(T) -> bool) -> u64 {
    /// Multiplying by it moves the low bit of each byte into the top byte.
    const GATHER_BITS: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    for (flag, &item) in flags.iter_mut().zip(items) {
        *flag = u8::from(passes(item));
    }
    let mut bits = 0;
    for (at, &bytes) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from_le_bytes(bytes).wrapping_mul(GATHER_BITS) >> 56 << (8 * at);
    }
    bits
}

/// The places of the set bits, in order.
#[inline(always)]
pub fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

pub fn differing_signs(a: &[u8; SIGN_BYTES], b: &[u8; SIGN_BYTES]) -> u32 {
    let words = a.as_chunks().0.iter().zip(b.as_chunks().0);
    words.map(|(a, b)| (u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b)).count_ones()).sum()
}

/// Runs `work` compiled for AVX2 where the processor has it, with the same result bit for bit.
/// Only what is inlined into `work` gains. On Arm, NEON is always on.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        /// Inlined, this copy would take up pages among the code that does run.
        #[inline(never)]
        fn without_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both features.
            unsafe { with_avx2(work) }
        } else {
            without_avx2(work)
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Every kernel, as bits.
    #[inline(always)]
    fn kernels(a: Packed, b: Packed) -> ([u8; Packed::BYTES], [u32; 3]) {
        let (mut sum, mut other) = (Sum::ZERO, Sum::ZERO);
        sum.add(a, 0.3);
        sum.add(b, 1.7);
        other.add(a, 1.0);
        let (probe, signs) = (Probe::new(&sum), other.signs());
        (sum.pack(), [a.dot(b), probe.similarity(&signs), probe.ceiling(&signs)].map(f32::to_bits))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn acceleration_changes_no_bit(a in uniform(any::<u8>()), b in uniform(any::<u8>())) {
            let [a, b] = [&a, &b].map(|values| Packed { scale: 0.5, values });
            prop_assert_eq!(accelerated(#[inline(always)] || kernels(a, b)), kernels(a, b));
            let products = a.floats().into_iter().zip(b.floats()).map(|(a, b)| f64::from(a * b));
            prop_assert_eq!(f64::from(accelerated(|| a.dot(b))), products.sum::<f64>());
        }

        #[test]
        fn places_are_those_that_pass(items in prop::collection::vec(any::<bool>(), 0..2 * BLOCK)) {
            let expected = (0..items.len().min(BLOCK)).filter(|&at| items[at]);
            prop_assert!(places(bits_where(&items, |item| item)).eq(expected));
        }
    }
}

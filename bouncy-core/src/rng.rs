//! Randomness: a seeded generator for callers, and a stateless hash for the step.

use core::convert::Infallible;
use rand_core::{Rng, SeedableRng, TryRng};

/// 2⁶⁴ over the golden ratio, SplitMix64's increment.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Folds `value` into `hash` with SplitMix64's finaliser (Steele, Lea and Flood, 2014).
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let mut bits = (hash ^ value).wrapping_add(GOLDEN);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The top 24 bits as a number in [0, 1).
fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A hash as a number in [-1, 1).
pub(crate) fn signed_unit(hash: u64) -> f32 {
    2.0 * unit((hash >> 32) as u32) - 1.0
}

pub(crate) fn uniform<R: Rng + ?Sized>(rng: &mut R, low: f32, high: f32) -> f32 {
    low + (high - low) * unit(rng.next_u32())
}

/// A small seeded generator (SplitMix64), not fit for secrets. A seed gives the same numbers on
/// every target and in every release.
///
/// ```
/// let mut rng = bouncy_core::SeededRng::new(7);
/// assert!((2.0..=3.0).contains(&rng.uniform(2.0, 3.0)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct SeededRng {
    state: u64,
}

impl SeededRng {
    /// The generator for a seed.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A number spread evenly between `low` and `high`.
    pub fn uniform(&mut self, low: f32, high: f32) -> f32 {
        uniform(self, low, high)
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let bits = mix(self.state, 0);
        self.state = self.state.wrapping_add(GOLDEN);
        Ok(bits)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

impl SeedableRng for SeededRng {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(u64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

//! The answers to up to eight questions about eight things each.

use super::FAN;

/// Up to eight numbers, each with eight bits. Filling it takes no branch that depends on the bits,
/// and emptying it takes one loop in place of a loop for each number, so few branches are mispredicted.
pub(crate) struct Sieve {
    numbers: [u32; FAN],
    bits: u64,
    len: usize,
}

impl Sieve {
    pub const EMPTY: Self = Self { numbers: [0; FAN], bits: 0, len: 0 };

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < FAN
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bits == 0
    }

    /// There must be room.
    #[inline]
    pub fn add(&mut self, number: usize, bits: u32) {
        self.numbers[self.len % FAN] = number as u32;
        self.bits |= u64::from(bits) << (self.len % FAN * FAN);
        self.len += 1;
    }

    /// Takes the first bit, and gives its number and its position.
    #[inline]
    pub fn next_bit(&mut self) -> Option<(usize, usize)> {
        let bit = (self.bits != 0).then(|| self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some((self.numbers[bit / FAN % FAN] as usize, bit % FAN))
    }

    /// The same, where the numbers are groups in a tree and the bits their members.
    #[inline(always)]
    pub fn next_child(&mut self) -> Option<usize> {
        self.next_bit().map(|(group, member)| group * FAN + member)
    }
}

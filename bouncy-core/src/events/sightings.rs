//! Which balls are in which sensors.

/// A column for every eight sensors, with a byte for each ball's slot.
pub(crate) struct Sightings<'a> {
    bytes: &'a mut [u8],
    slots: usize,
}

impl<'a> Sightings<'a> {
    pub const SENSORS_A_COLUMN: usize = 8;

    #[inline]
    pub fn new(bytes: &'a mut [u8], slots: usize) -> Self {
        Self { bytes, slots }
    }

    fn place(&self, sensor: usize, slot: u32) -> (usize, u8) {
        (
            sensor / Self::SENSORS_A_COLUMN * self.slots + slot as usize,
            1 << (sensor % Self::SENSORS_A_COLUMN),
        )
    }

    pub fn has(&self, sensor: usize, slot: u32) -> bool {
        let (at, bit) = self.place(sensor, slot);
        self.bytes[at] & bit != 0
    }

    pub fn set(&mut self, sensor: usize, slot: u32, is_in: bool) {
        let (at, bit) = self.place(sensor, slot);
        self.bytes[at] = self.bytes[at] & !bit | if is_in { bit } else { 0 };
    }

    /// The next sensor and slot that it has, from a count of bits on.
    pub fn next(&self, sensors: usize, from: &mut u64) -> Option<(usize, u32)> {
        let bytes = &self.bytes[..sensors.div_ceil(Self::SENSORS_A_COLUMN) * self.slots];
        let mut at = (*from / 8) as usize;
        let mut bits = bytes.get(at)? & (u8::MAX << (*from % 8));
        if bits == 0 {
            at += 1 + bytes[at + 1..].iter().position(|&bits| bits != 0)?;
            bits = bytes[at];
        }
        let bit = bits.trailing_zeros() as usize;
        *from = 8 * at as u64 + bit as u64 + 1;
        Some((at / self.slots * Self::SENSORS_A_COLUMN + bit, (at % self.slots) as u32))
    }

    /// Each sensor and slot that some bytes have, among the first `sensors` and the `used` slots.
    pub fn list(
        bytes: &[u8],
        slots: usize,
        sensors: usize,
        used: usize,
    ) -> impl Iterator<Item = [u32; 2]> {
        (0..sensors.div_ceil(Self::SENSORS_A_COLUMN)).flat_map(move |column| {
            bytes[column * slots..][..used].iter().zip(0..).flat_map(move |(&bits, slot)| {
                let first = column * Self::SENSORS_A_COLUMN;
                crate::simd::set_bits(bits.into()).map(move |bit| [(first + bit) as u32, slot])
            })
        })
    }

    /// Forgets one sensor, and gives its number to the `last`.
    pub fn replace_sensor(&mut self, sensor: usize, last: usize) {
        for slot in 0..self.slots as u32 {
            self.set(sensor, slot, self.has(last, slot));
            self.set(last, slot, false);
        }
    }

    pub fn forget_ball(&mut self, slot: u32) {
        self.bytes.iter_mut().skip(slot as usize).step_by(self.slots).for_each(|bits| *bits = 0);
    }

    pub fn clear(&mut self) {
        self.bytes.fill(0);
    }
}

//! The table that turns ids into places.

use crate::id::Key;

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// Where the thing is; in a free slot, one more than the next free slot.
    pub index: u32,
    /// Odd while the slot is taken.
    pub generation: u32,
}

impl Slot {
    pub const BLANK: Self = Self { index: 0, generation: 0 };

    #[inline]
    pub fn is_taken(&self) -> bool {
        self.generation % 2 == 1
    }
}

/// Where the thing that `key` names is, unless the key is stale.
#[inline]
pub(crate) fn find(slots: &[Slot], key: Key) -> Option<usize> {
    let slot = slots.get(key.slot as usize)?;
    (slot.is_taken() && slot.generation == key.generation).then_some(slot.index as usize)
}

#[inline(always)]
pub(crate) fn key_of(slots: &[Slot], slot: usize) -> Key {
    Key { slot: slot as u32, generation: slots[slot].generation }
}

/// Which slots of a table are in use.
#[derive(Clone, Copy)]
pub(crate) struct SlotBook {
    len: u32,
    /// Slots from here on have never been taken.
    used: u32,
    /// One more than the first free slot below `used`.
    free: u32,
}

impl SlotBook {
    pub const EMPTY: Self = Self { len: 0, used: 0, free: 0 };

    pub fn of(len: u32, used: u32, free: u32) -> Self {
        Self { len, used, free }
    }

    /// One more than the slot that will be taken next, unless that is a new one.
    pub fn first_free(&self) -> u32 {
        self.free
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn take(&mut self, slots: &mut [Slot], index: usize) -> Key {
        let slot = if let Some(slot) = self.free.checked_sub(1) {
            self.free = slots[slot as usize].index;
            slot as usize
        } else {
            self.used += 1;
            self.used as usize - 1
        };
        slots[slot] =
            Slot { index: index as u32, generation: slots[slot].generation.wrapping_add(1) };
        self.len += 1;
        key_of(slots, slot)
    }

    pub fn release(&mut self, slots: &mut [Slot], slot: usize) {
        slots[slot] = Slot { index: self.free, generation: slots[slot].generation.wrapping_add(1) };
        self.free = slot as u32 + 1;
        self.len -= 1;
    }

    /// Frees every slot, so that they are given out again from zero.
    pub fn clear(&mut self, slots: &mut [Slot]) {
        for slot in &mut slots[..self.used as usize] {
            slot.generation = slot.generation.wrapping_add(slot.is_taken().into());
        }
        *self = Self::EMPTY;
    }

    /// Panics unless every slot is either taken and counted, or on the free list.
    #[cfg(feature = "lane-choice")]
    pub fn validate(&self, slots: &[Slot]) {
        assert_eq!(slots.iter().filter(|slot| slot.is_taken()).count(), self.len(), "taken slots");
        let mut next = self.free;
        for _ in self.len..self.used {
            assert!(!slots[next as usize - 1].is_taken(), "a taken slot is on the free list");
            next = slots[next as usize - 1].index;
        }
        assert_eq!(next, 0, "the free list is too long");
    }

    /// The slots that may be taken.
    pub fn used(&self) -> core::ops::Range<usize> {
        0..self.used as usize
    }

    /// The key and place of everything in the table, by slot.
    #[inline]
    pub fn taken<'a>(
        &self,
        slots: &'a [Slot],
    ) -> impl ExactSizeIterator<Item = (Key, usize)> + Clone + use<'a> {
        let mut next = 0;
        (0..self.len).map(move |_| {
            while !slots[next].is_taken() {
                next += 1;
            }
            next += 1;
            (key_of(slots, next - 1), slots[next - 1].index as usize)
        })
    }
}

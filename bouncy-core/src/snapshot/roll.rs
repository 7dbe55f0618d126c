//! A table of things with ids, which also fixes the ids that are still to be given out.

use super::{Field, Reader, Table, Writer, require};
use crate::id::Key;
use crate::slots::{Slot, SlotBook};

/// A slot's generation; in a free one, one more than the next free slot; and what it holds.
type Row<T> = ([u32; 2], Option<T>);

pub(crate) struct Roll<'a, T> {
    book: SlotBook,
    rows: Table<'a, Row<T>>,
    /// The generations of the further slots that were in use before the table was last cleared.
    spares: Table<'a, u32>,
}

impl<'a, T: Field> Roll<'a, T> {
    /// `item` is given the number of each taken slot, in order.
    pub fn write(
        out: &mut Writer,
        book: &SlotBook,
        slots: &[Slot],
        mut item: impl FnMut(usize) -> T,
    ) {
        let (used, spares) = slots.split_at(book.used().end);
        out.put(&book.first_free());
        out.table::<Row<T>>(used.iter().enumerate().map(|(at, slot)| {
            let (&Slot { index, generation }, is_taken) = (slot, slot.is_taken());
            ([generation, if is_taken { 0 } else { index }], is_taken.then(|| item(at)))
        }));
        let end = spares.iter().rposition(|slot| slot.generation != 0).map_or(0, |last| last + 1);
        out.table(spares[..end].iter().map(|slot| slot.generation));
    }

    /// A roll of at most `most` slots, each of which is either taken or on the free list.
    pub fn read(input: &mut Reader<'a>, most: usize) -> Option<Self> {
        let (first_free, rows, spares) =
            (input.take()?, input.table::<Row<T>>()?, input.table::<u32>()?);
        require(rows.len() + spares.len() <= most)?;
        let is_taken = |generation| Slot { index: 0, generation }.is_taken();
        let mut len = 0;
        for ([generation, _], item) in rows.iter() {
            require(is_taken(generation) == item.is_some())?;
            len += usize::from(item.is_some());
        }
        // A list that ends after so many steps has visited no slot twice.
        let mut next: u32 = first_free;
        for _ in len..rows.len() {
            let ([_, after], item) = rows.get((next as usize).checked_sub(1)?)?;
            require(item.is_none())?;
            next = after;
        }
        require(next == 0 && !spares.iter().any(is_taken))?;
        Some(Self { book: SlotBook::of(len as u32, rows.len() as u32, first_free), rows, spares })
    }

    pub fn len(&self) -> usize {
        self.book.len()
    }

    /// The slots that a world must have.
    pub fn used(&self) -> usize {
        self.rows.len()
    }

    /// The slots that it has a use for. One with fewer can never give out the rest.
    pub fn extent(&self) -> usize {
        self.rows.len() + self.spares.len()
    }

    pub fn get(&self, slot: usize) -> Option<T> {
        self.rows.get(slot)?.1
    }

    pub fn contains(&self, key: Key) -> bool {
        self.rows
            .get(key.slot as usize)
            .is_some_and(|([generation, _], item)| generation == key.generation && item.is_some())
    }

    /// What the taken slots hold, with their numbers.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        (0..self.used()).filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    /// Fills a blank table, in which each taken slot is its own index.
    pub fn restore(&self, slots: &mut [Slot]) -> SlotBook {
        let used = self.rows.iter().zip(0..).map(|(([generation, next], item), at)| Slot {
            index: if item.is_some() { at } else { next },
            generation,
        });
        let spares = self.spares.iter().map(|generation| Slot { index: 0, generation });
        slots.iter_mut().zip(used.chain(spares)).for_each(|(slot, saved)| *slot = saved);
        self.book
    }
}

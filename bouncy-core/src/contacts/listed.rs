//! Reading the pairs that bear a force between steps, whatever the caller has changed since.

use super::columns::{PUSH_COLUMN, SLIDE_COLUMN};
use super::{CONTACT_ENDS, CONTACT_VALUES, ContactBook};
use crate::bodies::flags;
use crate::slots::Slot;
use crate::storage::View;
use crate::surfaces::Other;

/// Two balls, and the forces on the first: along the normal, and across it.
#[derive(Clone, Copy)]
pub(crate) struct Pushing {
    pub balls: [usize; 2],
    pub push: f32,
    pub slide: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Listed<'a> {
    ends: [&'a [u32]; 2],
    push: &'a [f32],
    slide: &'a [f32],
    flags: &'a [u32],
    /// There only if the list names its balls by slot.
    slots: Option<&'a [Slot]>,
}

impl<'a> Listed<'a> {
    pub fn new(book: &ContactBook, (ends, values): (&'a [u32], &'a [f32]), view: View<'a>) -> Self {
        let end = |column: usize| &ends[column * (ends.len() / CONTACT_ENDS)..][..book.len()];
        let value =
            |column: usize| &values[column * (values.len() / CONTACT_VALUES)..][..book.len()];
        Self {
            ends: [end(0), end(1)],
            push: value(PUSH_COLUMN),
            slide: value(SLIDE_COLUMN),
            flags: view.flags,
            slots: book.by_slot.then_some(view.ball_slots),
        }
    }

    pub fn len(&self) -> usize {
        self.push.len()
    }

    /// `None` for a touch, for an idle pair, and for one whose force an edit has made void.
    #[inline]
    pub fn get(&self, at: usize) -> Option<Pushing> {
        let index = |end: u32| {
            let Other::Ball(name) = Other::unpack(end) else { return None };
            let index = match self.slots {
                Some(slots) => slots[name].is_taken().then_some(slots[name].index as usize)?,
                None => name,
            };
            (self.flags[index] & (flags::BOUND | flags::PLACED) == flags::BOUND).then_some(index)
        };
        let push = Some(self.push[at]).filter(|&push| push > 0.0)?;
        let balls = [index(self.ends[0][at])?, index(self.ends[1][at])?];
        Some(Pushing { balls, push, slide: self.slide[at] })
    }
}

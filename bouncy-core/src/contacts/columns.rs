//! The list's columns, under a type for each use that they have.

use crate::storage::{Words, columns};
use core::ops::Range;

pub(crate) const CONTACT_ENDS: usize = 2;
pub(crate) const CONTACT_VALUES: usize = 9;

/// Pairs, while they are solved.
pub(crate) struct PairColumns<'c> {
    pub ball: &'c [u32],
    pub other: &'c [u32],
    pub values: PairValues<'c>,
}

pub(crate) struct PairValues<'c> {
    /// From the other towards the ball.
    pub normal_x: &'c mut [f32],
    pub normal_y: &'c mut [f32],
    pub gap: &'c mut [f32],
    /// The fastest approach that is lasting contact, and not an impact.
    pub limit: &'c mut [f32],
    pub friction: &'c mut [f32],
    pub rolling_resistance: &'c mut [f32],
    /// The forces: along the normal, across it, and against rolling.
    pub push: &'c mut [f32],
    pub slide: &'c mut [f32],
    pub roll: &'c mut [f32],
}

impl<'c> PairColumns<'c> {
    /// Columns of one known length need no bounds checks in a loop, so they are cut at `end`.
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn new(ends: &'c mut [u32], values: &'c mut [f32], end: usize) -> Self {
        let [ball, other] = columns::<_, CONTACT_ENDS>(ends);
        let [x, y, gap, limit, friction, resistance, push, slide, roll] =
            columns::<_, CONTACT_VALUES>(values);
        let values = PairValues {
            normal_x: &mut x[..end],
            normal_y: &mut y[..end],
            gap: &mut gap[..end],
            limit: &mut limit[..end],
            friction: &mut friction[..end],
            rolling_resistance: &mut resistance[..end],
            push: &mut push[..end],
            slide: &mut slide[..end],
            roll: &mut roll[..end],
        };
        Self { ball: &ball[..end], other: &other[..end], values }
    }
}

/// Touches of walls and obstacles.
pub(crate) struct TouchColumns<'c> {
    pub ball: &'c [u32],
    /// A packed `Other`.
    pub surface: &'c [u32],
    /// At a ball's first touch, the acceleration that all its surfaces give it: x, y and rim.
    pub reaction: [&'c mut [f32]; 3],
}

impl<'c> TouchColumns<'c> {
    pub(super) fn new(ends: &'c mut [u32], values: &'c mut [f32], span: Range<usize>) -> Self {
        let [ball, surface] = columns::<_, CONTACT_ENDS>(ends);
        let [x, y, rim, ..] = columns::<_, CONTACT_VALUES>(values);
        let reaction = [x, y, rim].map(|column| &mut column[span.clone()]);
        Self { ball: &ball[span.clone()], surface: &surface[span], reaction }
    }
}

/// The list while it is remade. The draft of the new one lies in the six columns that are worked
/// out afresh afterwards, so it takes no memory of its own.
pub(super) struct DraftColumns<'c> {
    pub ball: Words<'c>,
    pub other: Words<'c>,
    /// Chains the contacts of one ball, and later holds each one's colour.
    pub link: Words<'c>,
    pub forces: [&'c mut [f32]; 3],
    pub listed_ball: &'c mut [u32],
    pub listed_other: &'c mut [u32],
    pub listed_forces: [&'c mut [f32]; 3],
}

impl<'c> DraftColumns<'c> {
    #[inline]
    pub fn new(ends: &'c mut [u32], values: &'c mut [f32]) -> Self {
        let [listed_ball, listed_other] = columns::<_, CONTACT_ENDS>(ends);
        let [ball, other, link, new_push, new_slide, new_roll, push, slide, roll] =
            columns::<_, CONTACT_VALUES>(values);
        Self {
            ball: Words::new(ball),
            other: Words::new(other),
            link: Words::new(link),
            forces: [new_push, new_slide, new_roll],
            listed_ball,
            listed_other,
            listed_forces: [push, slide, roll],
        }
    }

    /// Moves a drafted contact into the list.
    #[inline]
    pub fn deal(&mut self, from: usize, to: usize) {
        (self.listed_ball[to], self.listed_other[to]) = (self.ball.get(from), self.other.get(from));
        for (listed, forces) in self.listed_forces.iter_mut().zip(&self.forces) {
            listed[to] = forces[from];
        }
    }
}

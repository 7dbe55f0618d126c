//! The list's columns, under a type for each use that they have.

use crate::pool::divisible;
use crate::storage::{Cutter, Words};
use core::ops::Range;

pub(crate) const CONTACT_ENDS: usize = 2;
pub(crate) const CONTACT_VALUES: usize = 9;
/// Where two of the [`PairValues`] are.
pub(super) const PUSH_COLUMN: usize = 6;
pub(super) const SLIDE_COLUMN: usize = 7;

#[inline(always)]
fn cutters<'c>(ends: &'c mut [u32], values: &'c mut [f32]) -> (Cutter<'c, u32>, Cutter<'c, f32>) {
    (Cutter::new(ends, CONTACT_ENDS), Cutter::new(values, CONTACT_VALUES))
}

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

divisible!(PairColumns<'_>: ball other values);
divisible!(PairValues<'_>: normal_x normal_y gap limit friction rolling_resistance push slide roll);

impl<'c> PairColumns<'c> {
    /// Columns of one known length need no bounds checks in a loop.
    #[inline(always)]
    pub fn first(self, count: usize) -> Self {
        let Self { ball, other, values } = self;
        macro_rules! cut {
            ($($column:ident)*) => { PairValues { $($column: &mut values.$column[..count],)* } };
        }
        let values = cut!(normal_x normal_y gap limit friction rolling_resistance push slide roll);
        Self { ball: &ball[..count], other: &other[..count], values }
    }

    #[cfg_attr(not(small), inline(always))]
    pub(super) fn new(ends: &'c mut [u32], values: &'c mut [f32], end: usize) -> Self {
        let (mut ends, mut values) = cutters(ends, values);
        Self {
            ball: ends.first(end),
            other: ends.first(end),
            values: PairValues {
                normal_x: values.first(end),
                normal_y: values.first(end),
                gap: values.first(end),
                limit: values.first(end),
                friction: values.first(end),
                rolling_resistance: values.first(end),
                push: values.first(end),
                slide: values.first(end),
                roll: values.first(end),
            },
        }
    }
}

/// Touches of walls and obstacles.
pub(crate) struct TouchColumns<'c> {
    pub ball: &'c [u32],
    /// A packed `Other`.
    pub surface: &'c [u32],
    /// At a ball's first touch, the acceleration that all its surfaces give it: x, y and rim.
    pub reaction: [&'c mut [f32]; 3],
    #[cfg(not(small))]
    pub walls: LoneWalls<'c>,
}

/// Copies of all that matters to a ball whose only touch is a plain wall.
#[cfg(not(small))]
pub(crate) struct LoneWalls<'c> {
    /// Zero at any other touch.
    pub normal_x: &'c mut [f32],
    pub normal_y: &'c mut [f32],
    /// Where the ball's centre is, along the wall's axis, when they touch.
    pub line: &'c mut [f32],
    pub friction: &'c mut [f32],
    pub rolling_resistance: &'c mut [f32],
}

#[cfg(small)]
divisible!(TouchColumns<'_>: ball surface reaction);
#[cfg(not(small))]
divisible!(TouchColumns<'_>: ball surface reaction walls);
#[cfg(not(small))]
divisible!(LoneWalls<'_>: normal_x normal_y line friction rolling_resistance);

impl<'c> TouchColumns<'c> {
    pub(super) fn new(
        ends: &'c mut [u32],
        values: &'c mut [f32],
        Range { start, end }: Range<usize>,
    ) -> Self {
        let (mut ends, mut values) = cutters(ends, values);
        let mut column = || &mut values.first(end)[start..];
        Self {
            ball: &ends.first(end)[start..],
            surface: &ends.first(end)[start..],
            reaction: core::array::from_fn(|_| column()),
            #[cfg(not(small))]
            walls: {
                let [normal_x, normal_y, line, _push, friction, rolling_resistance] =
                    [column(), column(), column(), column(), column(), column()];
                LoneWalls { normal_x, normal_y, line, friction, rolling_resistance }
            },
        }
    }
}

#[cfg(not(small))]
impl LoneWalls<'_> {
    #[inline(always)]
    pub fn has(&self, at: usize) -> bool {
        self.normal_x[at] != 0.0 || self.normal_y[at] != 0.0
    }
}

/// The list while it is remade. The draft of the new one lies in the six columns that are worked
/// out afresh afterwards, so it takes no memory of its own.
pub(super) struct DraftColumns<'c> {
    pub new: Drafted<'c>,
    pub listed: Dealt<'c>,
}

pub(super) struct Drafted<'c> {
    pub ball: Words<'c>,
    pub other: Words<'c>,
    /// Chains the contacts of one ball, and later holds each one's colour.
    pub link: Words<'c>,
    pub forces: [&'c mut [f32]; 3],
}

/// The columns that hold the old list until the new one is dealt into them.
pub(super) struct Dealt<'c> {
    pub ball: &'c mut [u32],
    pub other: &'c mut [u32],
    pub forces: [&'c mut [f32]; 3],
}

divisible!(Drafted<'_>: ball other link forces);
divisible!(Dealt<'_>: ball other forces);

impl<'c> DraftColumns<'c> {
    #[cfg_attr(not(small), inline(always))]
    pub fn new(ends: &'c mut [u32], values: &'c mut [f32]) -> Self {
        let room = (ends.len() / CONTACT_ENDS).min(values.len() / CONTACT_VALUES);
        let (mut ends, mut values) = cutters(ends, values);
        Self {
            new: Drafted {
                ball: Words::new(values.first(room)),
                other: Words::new(values.first(room)),
                link: Words::new(values.first(room)),
                forces: [values.first(room), values.first(room), values.first(room)],
            },
            listed: Dealt {
                ball: ends.first(room),
                other: ends.first(room),
                forces: [values.first(room), values.first(room), values.first(room)],
            },
        }
    }

    /// Moves a drafted contact into the list.
    #[cfg_attr(not(small), inline(always))]
    pub fn deal(&mut self, from: usize, to: usize) {
        self.listed.put(to, &self.new, from);
    }
}

impl Drafted<'_> {
    /// Columns of one known length need one bounds check for them all.
    #[inline(always)]
    pub fn first(&mut self, count: usize) -> Drafted<'_> {
        let Self { ball, other, link, forces: [push, slide, roll] } = self;
        let forces = [&mut push[..count], &mut slide[..count], &mut roll[..count]];
        Drafted {
            ball: ball.first(count),
            other: other.first(count),
            link: link.first(count),
            forces,
        }
    }
}

impl Dealt<'_> {
    /// As for [`Drafted`].
    #[inline(always)]
    pub fn first(&mut self, count: usize) -> Dealt<'_> {
        let Self { ball, other, forces: [push, slide, roll] } = self;
        let forces = [&mut push[..count], &mut slide[..count], &mut roll[..count]];
        Dealt { ball: &mut ball[..count], other: &mut other[..count], forces }
    }

    #[inline(always)]
    pub fn put(&mut self, to: usize, draft: &Drafted, from: usize) {
        (self.ball[to], self.other[to]) = (draft.ball.get(from), draft.other.get(from));
        for (listed, forces) in self.forces.iter_mut().zip(&draft.forces) {
            listed[to] = forces[from];
        }
    }
}

//! The contact list, as a structure of arrays in groups.
//!
//! First come the sleepers' contacts, kept only for their forces. Then come pairs in runs and
//! in packets, in each of which no ball appears twice; then the pairs left over; then walls and obstacles.

use super::{Details, Other};
use crate::storage::{Pool, columns};
use core::ops::Range;

pub(crate) const CONTACT_ENDS: usize = 2;
pub(crate) const CONTACT_VALUES: usize = 9;

pub(crate) const PACKET: usize = 8;
pub(crate) const RUN: usize = 16 * PACKET;

pub(crate) const DORMANT: usize = 0;
pub(crate) const RUNS: usize = 1;
pub(crate) const PACKED: usize = 2;
pub(crate) const LOOSE: usize = 3;
pub(crate) const SURFACES: usize = 4;
pub(crate) const GROUPS: usize = SURFACES + 1;

#[derive(Clone)]
pub(crate) struct ContactBook {
    pub group_ends: [u32; GROUPS],
    /// The list still holds every pair that can touch, but for those of roving balls.
    pub current: bool,
    /// The dormant group is exactly the sleepers' contacts, so relisting can leave it alone.
    pub dormant_current: bool,
    /// Balls have changed places, so the list names them by slot until it is next made.
    pub by_slot: bool,
    /// Searches by roving balls since the list was made.
    pub roving_searches: usize,
    /// The length of the substep that the impulses belong to, in seconds.
    pub substep: f32,
    pub pace: Pace,
    /// Some ball was being moved out of an overlap when the list was made.
    pub jammed: bool,
    /// Counts up in frames in which many balls are, and down in others.
    pub widely_jammed: u8,
}

/// What the solver remembers in order to choose its substeps.
#[derive(Clone)]
pub(crate) struct Pace {
    /// Substeps a frame beyond those that a new world starts with.
    pub extra_substeps: i8,
    /// The same, when most contacts were last those of waking balls.
    pub slept_with: i8,
    /// Frames in a row that needed more substeps or, if negative, could have done with fewer.
    pub trend: i16,
    /// How far the balls have lately moved in a frame, in radii, as a fading maximum of the mean.
    pub agitation: f32,
    /// The period at which the pile would bounce, in substeps, as a fading maximum.
    pub sway: f32,
    /// The last frame's worst overlap.
    pub worst: f32,
    /// A slow mean of the frames' lengths, or zero before the first.
    pub usual_frame: f32,
}

impl ContactBook {
    pub const EMPTY: Self = Self {
        group_ends: [0; GROUPS],
        current: false,
        dormant_current: false,
        by_slot: false,
        roving_searches: 0,
        substep: 0.0,
        pace: Pace {
            extra_substeps: 0,
            slept_with: 0,
            trend: 0,
            agitation: 0.0,
            sway: 0.0,
            worst: 0.0,
            usual_frame: 0.0,
        },
        jammed: false,
        widely_jammed: 0,
    };

    pub fn group(&self, group: usize) -> Range<usize> {
        let start = group.checked_sub(1).map_or(0, |before| self.group_ends[before]);
        start as usize..self.group_ends[group] as usize
    }

    pub fn len(&self) -> usize {
        self.group_ends[SURFACES] as usize
    }

    /// The contacts between two balls that are awake.
    pub fn pairs(&self) -> Range<usize> {
        self.group(DORMANT).end..self.group(SURFACES).start
    }

    /// Notes that a ball has fallen asleep or woken.
    pub fn sleepers_changed(&mut self) {
        (self.current, self.dormant_current) = (false, false);
    }
}

/// The list while it is solved. The impulses of a pair are momenta; those of a surface are
/// changes of velocity, so that a ball at rest on one is exactly at rest.
pub(crate) struct ContactColumns<'c> {
    pub ball: &'c mut [u32],
    /// A packed [`Other`].
    pub other: &'c mut [u32],
    pub values: ContactValues<'c>,
}

pub(crate) struct ContactValues<'c> {
    /// From the other towards the ball.
    pub normal_x: &'c mut [f32],
    pub normal_y: &'c mut [f32],
    pub gap: &'c mut [f32],
    /// How much too fast the balls were closing for lasting contact, before the solver changed it.
    pub excess: &'c mut [f32],
    pub friction: &'c mut [f32],
    pub rolling_resistance: &'c mut [f32],
    /// The impulses of the last substep: along the normal, across it, and against rolling.
    pub push: &'c mut [f32],
    pub slide: &'c mut [f32],
    pub roll: &'c mut [f32],
}

impl<'c> ContactColumns<'c> {
    #[cfg_attr(not(small), inline(always))]
    pub fn new(ends: &'c mut [u32], values: &'c mut [f32]) -> Self {
        let [ball, other] = columns::<_, CONTACT_ENDS>(ends);
        let [normal_x, normal_y, gap, excess, friction, rolling_resistance, push, slide, roll] =
            columns::<_, CONTACT_VALUES>(values);
        let values = ContactValues {
            normal_x,
            normal_y,
            gap,
            excess,
            friction,
            rolling_resistance,
            push,
            slide,
            roll,
        };
        Self { ball, other, values }
    }
}

impl ContactValues<'_> {
    /// The first `end` contacts. Columns of one known length need no bounds checks in a loop.
    #[cfg_attr(not(small), inline(always))]
    pub fn cut(self, end: usize) -> Self {
        macro_rules! cut {
            ($($column:ident)*) => { ContactValues { $($column: &mut self.$column[..end],)* } };
        }
        if cfg!(small) {
            return self;
        }
        cut!(normal_x normal_y gap excess friction rolling_resistance push slide roll)
    }
}

/// The list while it is remade. The draft of the new one lies in the six columns that are worked
/// out afresh afterwards, so it takes no memory of its own.
pub(crate) struct Draft<'c> {
    pub ball: Words<'c>,
    pub other: Words<'c>,
    /// One more than the ball's previous contact in the draft; later, the contact's colour.
    pub link: Words<'c>,
    pub impulses: [&'c mut [f32]; 3],
    pub listed_ball: &'c mut [u32],
    pub listed_other: &'c mut [u32],
    pub listed_impulses: [&'c mut [f32]; 3],
}

impl Draft<'_> {
    /// Moves some contacts into the list, each to the place in its link.
    #[inline(always)]
    pub fn deal(&mut self, all: Range<usize>) {
        #[cfg_attr(not(small), inline(always))]
        fn deal<T>(from: &[f32], places: &[f32], to: &mut [T], convert: impl Fn(f32) -> T) {
            for (&value, place) in from.iter().zip(places) {
                to[place.to_bits() as usize] = convert(value);
            }
        }
        let places = &self.link.0[all.clone()];
        deal(&self.ball.0[all.clone()], places, self.listed_ball, f32::to_bits);
        deal(&self.other.0[all.clone()], places, self.listed_other, f32::to_bits);
        for (listed, impulses) in self.listed_impulses.iter_mut().zip(&self.impulses) {
            deal(&impulses[all.clone()], places, listed, |impulse| impulse);
        }
    }
}

/// Whole numbers kept in a column of floats.
pub(crate) struct Words<'c>(&'c mut [f32]);

impl Words<'_> {
    #[cfg_attr(not(small), inline(always))]
    pub fn get(&self, at: usize) -> u32 {
        self.0[at].to_bits()
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn set(&mut self, at: usize, word: u32) {
        self.0[at] = f32::from_bits(word);
    }
}

pub(crate) struct Contacts<'a> {
    pub book: &'a mut ContactBook,
    pub ends: Pool<'a, u32>,
    pub values: Pool<'a, f32>,
    /// The end of the draft.
    pub drafted: usize,
}

impl Contacts<'_> {
    #[inline(always)]
    pub fn columns(&mut self) -> ContactColumns<'_> {
        ContactColumns::new(&mut self.ends, &mut self.values)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn draft(&mut self) -> Draft<'_> {
        let ContactColumns { ball, other, values: all } = self.columns();
        Draft {
            ball: Words(all.normal_x),
            other: Words(all.normal_y),
            link: Words(all.gap),
            impulses: [all.excess, all.friction, all.rolling_resistance],
            listed_ball: ball,
            listed_other: other,
            listed_impulses: [all.push, all.slide, all.roll],
        }
    }

    /// Adds a contact to the draft, and says whether there was room.
    #[inline(always)]
    pub fn push_draft(&mut self, ball: usize, other: Other) -> bool {
        let at = self.drafted;
        let has_room =
            (at + 1) * CONTACT_VALUES <= self.values.len() || self.grow(at + at / 4 + 64);
        if has_room {
            let length = self.values.len() / CONTACT_VALUES;
            self.values[at] = f32::from_bits(ball as u32);
            self.values[length + at] = f32::from_bits(other.pack());
            self.drafted += 1;
        }
        has_room
    }

    /// The values grow last, so their length is a capacity that the ends have too.
    #[cold]
    fn grow(&mut self, capacity: usize) -> bool {
        self.ends.grow(CONTACT_ENDS, capacity) && self.values.grow(CONTACT_VALUES, capacity)
    }

    /// Names balls by slot, so that they can change places. Call it before any does.
    pub fn name_by_slot(&mut self, details: &[Details]) {
        self.book.sleepers_changed();
        if core::mem::replace(&mut self.book.by_slot, true) {
            return;
        }
        let len = self.book.len();
        let [balls, others] = columns::<_, CONTACT_ENDS>(&mut self.ends);
        for end in balls[..len].iter_mut().chain(&mut others[..len]) {
            if let Other::Ball(index) = Other::unpack(*end) {
                *end = details[index].slot;
            }
        }
    }
}

//! The balls, as a structure of arrays in spatial order.

use super::{Slot, key_of};
use crate::id::Key;
use crate::limits::MAX_SPEED;
use crate::simd::{Lanes, Row, Wide, prefetch};
use crate::storage::{View, columns};
use crate::{Ball, Layers, Vec2, vec2};

pub(crate) const COLUMNS: usize = 10;
pub(crate) const WORK_COLUMNS: usize = 5;

/// What no kernel reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details {
    pub tag: u64,
    pub layers: Layers,
    pub friction: f32,
    pub rolling_resistance: f32,
    pub slot: u32,
    /// While asleep, the slot of the next ball in the ring of those that wake together.
    pub next_sleeper: u32,
}

impl Details {
    pub const BLANK: Self = Self {
        tag: 0,
        layers: Layers::NONE,
        friction: 0.0,
        rolling_resistance: 0.0,
        slot: 0,
        next_sleeper: 0,
    };
}

pub(crate) struct Balls<'a> {
    pub x: &'a mut [f32],
    pub y: &'a mut [f32],
    pub vx: &'a mut [f32],
    pub vy: &'a mut [f32],
    pub radius: &'a mut [f32],
    pub gravity_scale: &'a mut [f32],
    pub spin: &'a mut [f32],
    pub angle: &'a mut [f32],
    pub mass: &'a mut [f32],
    pub restitution: &'a mut [f32],
    pub flags: &'a mut [u32],
    pub details: &'a mut [Details],
    pub slots: &'a mut [Slot],
    /// The time that the position and velocity belong to; zero except while impacts are run.
    pub clock: &'a mut [f32],
    /// How much further the ball may travel before the contact list is out of date for it.
    pub slack: &'a mut [f32],
    /// The change of velocity that contacts gave the ball in the last substep.
    pub warm_x: &'a mut [f32],
    pub warm_y: &'a mut [f32],
    pub warm_rim: &'a mut [f32],
    /// The solver's copies, in rows that it can gather: see the solver's `bodies`.
    pub bodies: &'a mut [Row],
    pub places: &'a mut [Row],
}

impl<'a> Balls<'a> {
    #[inline(always)]
    pub fn new(
        lasting: &'a mut [f32],
        work: &'a mut [f32],
        rows: &'a mut [Row],
        flags: &'a mut [u32],
        details: &'a mut [Details],
        slots: &'a mut [Slot],
    ) -> Self {
        let [x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution] =
            columns::<_, COLUMNS>(lasting);
        let [clock, slack, warm_x, warm_y, warm_rim] = columns::<_, WORK_COLUMNS>(work);
        let [bodies, places] = columns(rows);
        Self {
            x,
            y,
            vx,
            vy,
            radius,
            gravity_scale,
            spin,
            angle,
            mass,
            restitution,
            flags,
            details,
            slots,
            clock,
            slack,
            warm_x,
            warm_y,
            warm_rim,
            bodies,
            places,
        }
    }

    /// The first `end` balls. Columns of one known length need no bounds checks in a loop.
    /// The work columns come along only if `working`, since flight alone has none.
    #[inline(always)]
    pub fn cut(&mut self, end: usize, working: bool) -> Balls<'_> {
        let work = if working { end } else { 0 };
        macro_rules! cut {
            ($($lasting:ident)*; $($work:ident)*) => {
                Balls { $($lasting: &mut self.$lasting[..end],)* $($work: &mut self.$work[..work],)* details: self.details, slots: self.slots }
            };
        }
        cut!(x y vx vy radius gravity_scale spin angle mass restitution flags; clock slack warm_x warm_y warm_rim bodies places)
    }

    /// The columns that move with a ball when it changes place.
    fn lasting(&mut self) -> [&mut [f32]; COLUMNS] {
        let Self { x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution, .. } = self;
        [x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution]
    }

    pub fn write(&mut self, index: usize, ball: &Ball) {
        let Ball {
            position, velocity, radius, gravity_scale, spin, angle, mass, restitution, ..
        } = *ball;
        let values = [
            position.x,
            position.y,
            velocity.x,
            velocity.y,
            radius,
            gravity_scale,
            spin,
            angle,
            mass,
            restitution,
        ];
        for (column, value) in self.lasting().into_iter().zip(values) {
            column[index] = value;
        }
        let Ball { tag, layers, friction, rolling_resistance, .. } = *ball;
        self.details[index] =
            Details { tag, layers, friction, rolling_resistance, ..self.details[index] };
    }

    /// Moves the ball at `from` into the place of the one at `to`.
    pub fn relocate(&mut self, from: usize, to: usize) {
        for column in self.lasting() {
            column[to] = column[from];
        }
        self.flags[to] = self.flags[from];
        // A copy would cost firmware a `memmove`.
        if let Ok([to, from]) = self.details.get_disjoint_mut([to, from]) {
            core::mem::swap(to, from);
        }
        self.slots[self.details[to].slot as usize].index = to as u32;
    }

    /// Puts the ball that is at `sources[n]` at `n`. Both arguments are used up.
    pub fn permute(&mut self, sources: &mut [u32], spare: &mut [u32]) {
        for column in self.lasting() {
            for (value, &source) in spare.iter_mut().zip(&*sources) {
                *value = column[source as usize].to_bits();
            }
            for (value, &bits) in column.iter_mut().zip(&*spare) {
                *value = f32::from_bits(bits);
            }
        }
        // The rest is too wide for `spare`, so it goes round the permutation's cycles.
        for start in 0..sources.len() {
            let first = (self.flags[start], self.details[start]);
            let mut at = start;
            while sources[at] as usize != at {
                let source = core::mem::replace(&mut sources[at], at as u32) as usize;
                (self.flags[at], self.details[at]) = if source == start {
                    first
                } else {
                    (self.flags[source], self.details[source])
                };
                self.slots[self.details[at].slot as usize].index = at as u32;
                at = source;
            }
        }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn positions<L: Lanes>(&self, at: usize) -> Wide<L> {
        Wide::load(self.x, self.y, at)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn velocities<L: Lanes>(&self, at: usize) -> Wide<L> {
        Wide::load(self.vx, self.vy, at)
    }

    #[inline(always)]
    pub fn position(&self, index: usize) -> Vec2 {
        self.positions(index).into()
    }

    #[inline(always)]
    pub fn velocity(&self, index: usize) -> Vec2 {
        self.velocities(index).into()
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn set_position(&mut self, index: usize, position: Vec2) {
        Wide::<f32>::splat(position).store(self.x, self.y, index);
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn set_velocity(&mut self, index: usize, velocity: Vec2) {
        Wide::<f32>::splat(velocity).store(self.vx, self.vy, index);
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn radius(&self, index: usize) -> f32 {
        self.radius[index]
    }

    /// Sets flags.
    #[cfg_attr(not(small), inline(always))]
    pub fn raise(&mut self, index: usize, bits: u32) {
        self.flags[index] |= bits;
    }

    /// Clears flags.
    #[cfg_attr(not(small), inline(always))]
    pub fn lower(&mut self, index: usize, bits: u32) {
        self.flags[index] &= !bits;
    }

    /// Whether the ball has any of the flags in `bits`.
    #[cfg_attr(not(small), inline(always))]
    pub fn is(&self, index: usize, bits: u32) -> bool {
        self.flags[index] & bits != 0
    }

    /// Asks for all that an impact reads.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        let Self { x, y, vx, vy, radius, clock, .. } = self;
        for column in [x, y, vx, vy, radius, clock] {
            prefetch(column, index);
        }
        self.prefetch_material(index);
    }

    /// Asks for what an impact reads and flight does not.
    #[inline(always)]
    pub fn prefetch_material(&self, index: usize) {
        prefetch(self.mass, index);
        prefetch(self.restitution, index);
        prefetch(self.flags, index);
    }

    pub fn key(&self, index: usize) -> Key {
        key_of(self.slots, self.details[index].slot as usize)
    }

    pub fn index_of(&self, slot: u32) -> usize {
        self.slots[slot as usize].index as usize
    }
}

impl View<'_> {
    #[inline]
    pub(crate) fn ball(&self, index: usize) -> Ball {
        let length = self.columns.len() / COLUMNS;
        let [x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution] =
            core::array::from_fn(|column| {
                self.columns.get(column * length + index).copied().unwrap_or(0.0)
            });
        let Details { tag, layers, friction, rolling_resistance, .. } = self.details[index];
        // One kick can pass the limit before the cap acts, but whatever is read can be written back.
        let (position, velocity) = (vec2(x, y), vec2(vx.within(MAX_SPEED), vy.within(MAX_SPEED)));
        Ball {
            position,
            velocity,
            radius,
            mass,
            spin,
            angle,
            restitution,
            friction,
            rolling_resistance,
            gravity_scale,
            layers,
            tag,
        }
    }
}

//! The balls' numbers, as a structure of arrays that kernels sweep.

use super::flags;
use crate::geometry::{Motion, Period};
use crate::limits::MAX_SPEED;
use crate::pool::divisible;
use crate::simd::{Lanes, Row, Wide, prefetch};
use crate::storage::{Cutter, View};
use crate::{Ball, Layers, Vec2, vec2};

pub(crate) const COLUMNS: usize = 10;
pub(crate) const WORK_COLUMNS: usize = 4;
/// A planned acceleration, and what the velocity at the end of its parabola lacks.
pub(crate) const PLAN_COLUMNS: usize = 4;

/// What no kernel reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details {
    pub tag: u64,
    pub layers: Layers,
    pub friction: f32,
    pub rolling_resistance: f32,
    pub(super) slot: u32,
    /// While asleep, the slot of the next ball in the ring of those that wake together.
    pub(super) next_sleeper: u32,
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

    #[inline]
    pub fn slot(&self) -> u32 {
        self.slot
    }
}

pub(crate) struct Columns<'a> {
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
    /// The time in the frame that the position and velocity belong to. This and those below are
    /// the work columns, which flight alone does without.
    pub clock: &'a mut [f32],
    /// The acceleration from all lasting forces, and the same for the rim's speed.
    pub ax: &'a mut [f32],
    pub ay: &'a mut [f32],
    pub a_rim: &'a mut [f32],
    /// Only a world with an annex has them.
    pub plans: &'a mut [Row],
    pub period: Period,
}

divisible!(Columns<'_>: x y vx vy radius gravity_scale spin angle mass restitution flags clock ax ay a_rim plans);

impl<'a> Columns<'a> {
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub fn new(
        lasting: &'a mut [f32],
        work: &'a mut [f32],
        flags: &'a mut [u32],
        plans: &'a mut [f32],
        period: Period,
    ) -> Self {
        let (mut lasting, mut work) =
            (Cutter::new(lasting, COLUMNS), Cutter::new(work, WORK_COLUMNS));
        Self {
            x: lasting.whole(),
            y: lasting.whole(),
            vx: lasting.whole(),
            vy: lasting.whole(),
            radius: lasting.whole(),
            gravity_scale: lasting.whole(),
            spin: lasting.whole(),
            angle: lasting.whole(),
            mass: lasting.whole(),
            restitution: lasting.whole(),
            flags,
            clock: work.whole(),
            ax: work.whole(),
            ay: work.whole(),
            a_rim: work.whole(),
            plans: plans.as_chunks_mut().0,
            period,
        }
    }

    /// The first `end` balls. Columns of one known length need no bounds checks in a loop.
    #[inline(always)]
    pub(super) fn cut(&mut self, end: usize, with_work: bool) -> Columns<'_> {
        let work = if with_work { end } else { 0 };
        macro_rules! cut {
            ($($lasting:ident)*; $($work:ident)*) => {
                Columns { $($lasting: &mut self.$lasting[..end],)* $($work: &mut self.$work[..work],)*
                    plans: self.plans,
                    period: self.period, }
            };
        }
        cut!(x y vx vy radius gravity_scale spin angle mass restitution flags; clock ax ay a_rim)
    }

    /// The columns that move with a ball when it changes place. The last two may be too short for
    /// it, until a step has made room.
    #[cfg_attr(small, inline(never))]
    pub(super) fn carried(&mut self) -> [&mut [f32]; COLUMNS + 2] {
        let Self { x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution, .. } = self;
        [x, y, vx, vy, radius, gravity_scale, spin, angle, mass, restitution, self.ax, self.ay]
    }

    pub(super) fn write(&mut self, index: usize, ball: &Ball) {
        let Ball { position: p, velocity: v, radius, gravity_scale, spin, angle, mass, .. } = *ball;
        let values =
            [p.x, p.y, v.x, v.y, radius, gravity_scale, spin, angle, mass, ball.restitution];
        for (column, value) in self.carried().iter_mut().zip(&values) {
            column[index] = *value;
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

    #[cfg_attr(not(small), inline(always))]
    pub fn accelerations<L: Lanes>(&self, at: usize) -> Wide<L> {
        Wide::load(self.ax, self.ay, at)
    }

    /// The velocity and acceleration with which balls move until their next events.
    #[cfg_attr(not(small), inline(always))]
    pub fn courses<L: Lanes>(&self, at: usize) -> (Wide<L>, Wide<L>) {
        (
            self.velocities(at).only(L::lacks(self.flags, at, flags::INERT)),
            self.accelerations(at).only(L::lacks(self.flags, at, flags::STEADY)),
        )
    }

    /// A ball's motion from the time on its clock.
    #[inline]
    pub fn motion(&self, index: usize) -> Motion {
        let (velocity, acceleration) = self.courses::<f32>(index);
        let position = self.position(index);
        Motion { position, velocity: velocity.into(), acceleration: acceleration.into() }
    }

    /// A ball's motion from a time in the frame.
    #[inline]
    pub fn motion_at(&self, index: usize, time: f32) -> Motion {
        self.motion(index).after(time - self.clock[index])
    }

    #[inline]
    pub fn position(&self, index: usize) -> Vec2 {
        self.positions(index).into()
    }

    #[inline]
    pub fn velocity(&self, index: usize) -> Vec2 {
        self.velocities(index).into()
    }

    #[inline]
    pub fn acceleration(&self, index: usize) -> Vec2 {
        self.accelerations(index).into()
    }

    #[inline]
    pub fn radius(&self, index: usize) -> f32 {
        self.radius[index]
    }

    #[inline]
    pub fn mass(&self, index: usize) -> f32 {
        self.mass[index]
    }

    #[inline]
    pub fn restitution(&self, index: usize) -> f32 {
        self.restitution[index]
    }

    #[inline]
    pub fn clock(&self, index: usize) -> f32 {
        self.clock[index]
    }

    /// The speed of a ball's rim about its centre.
    #[inline]
    pub fn rim(&self, index: usize) -> f32 {
        self.spin[index] * self.radius(index)
    }

    /// A ball's flags.
    #[inline]
    pub fn word(&self, index: usize) -> u32 {
        self.flags[index]
    }

    #[inline(always)]
    pub fn set_position(&mut self, index: usize, position: Vec2) {
        Wide::<f32>::splat(position).store(self.x, self.y, index);
    }

    #[inline]
    pub fn set_velocity(&mut self, index: usize, velocity: Vec2) {
        Wide::<f32>::splat(velocity).store(self.vx, self.vy, index);
    }

    #[inline]
    pub fn set_acceleration(&mut self, index: usize, linear: Vec2, rim: f32) {
        Wide::<f32>::splat(linear).store(self.ax, self.ay, index);
        self.a_rim[index] = rim;
    }

    /// Sets flags.
    #[inline]
    pub fn raise(&mut self, index: usize, bits: u32) {
        self.flags[index] |= bits;
    }

    /// Clears flags.
    #[inline(always)]
    pub fn lower(&mut self, index: usize, bits: u32) {
        self.flags[index] &= !bits;
    }

    /// Whether the ball has any of the flags in `bits`.
    #[inline(always)]
    pub fn is(&self, index: usize, bits: u32) -> bool {
        self.flags[index] & bits != 0
    }

    /// Asks for all that an impact reads.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        let Self { x, y, vx, vy, radius, clock, ax, ay, .. } = self;
        for &column in &[x, y, vx, vy, radius, clock, ax, ay] {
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
}

impl View<'_> {
    /// A ball's centre and radius.
    #[inline(always)]
    pub(crate) fn disc(&self, index: usize) -> (Vec2, f32) {
        const RADIUS: usize = 4;
        let value = |column: usize| self.columns[column * (self.columns.len() / COLUMNS) + index];
        (vec2(value(0), value(1)), value(RADIUS))
    }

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
            spin: spin.within(crate::limits::MAX_SPIN),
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

//! The solver's passes over balls.
//!
//! Contacts gather two rows a ball. A body is its velocity, rim speed and inverse mass, which is
//! negative while the ball is held up. A place is its position, its radius, which is negative while
//! it is jammed, and its allowance.
//!
//! A warm start needs no pass over contacts: it is the change that contacts made to each ball in
//! the substep before. The warm columns gather that as velocities after less velocities before.

use super::threshold::Threshold;
use crate::limits::{MAX_SPEED, MAX_SPIN};
use crate::simd::{Kernel, Lanes, Wide};
use crate::step::Engine;
use crate::step::forces::Field;
use crate::step::impacts::Advance;
use crate::store::{Balls, flags};

#[cfg_attr(not(small), inline(always))]
fn load_warm<L: Lanes>(balls: &Balls, at: usize) -> (Wide<L>, L) {
    (Wide::load(balls.warm_x, balls.warm_y, at), L::load(balls.warm_rim, at))
}

#[cfg_attr(not(small), inline(always))]
fn store_warm<L: Lanes>(linear: Wide<L>, rim: L, balls: &mut Balls, at: usize) {
    linear.store(balls.warm_x, balls.warm_y, at);
    rim.store(balls.warm_rim, at);
}

#[cfg_attr(not(small), inline(always))]
fn store_place<L: Lanes>(position: Wide<L>, allowance: L, balls: &mut Balls, at: usize) {
    let radius = L::load(balls.radius, at);
    let radius = L::select(L::lacks(balls.flags, at, flags::JAM), radius, L::zero() - radius);
    L::store_rows([position.x, position.y, radius, allowance], balls.places, at);
}

/// Makes the rows at the start of a frame.
struct Load(Threshold);

impl Kernel<Balls<'_>> for Load {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let (Wide { x, y }, rim) =
            (balls.velocities::<L>(at), L::load(balls.spin, at) * L::load(balls.radius, at));
        L::store_rows([x, y, rim, L::splat(1.0) / L::load(balls.mass, at)], balls.bodies, at);
        store_place(balls.positions::<L>(at), self.0.allowance(balls, at), balls, at);
    }
}

/// Adds a substep of the field, and the warm start.
struct Kick {
    field: Field,
    is_first: bool,
}

impl Kernel<Balls<'_>> for Kick {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let [x, y, row_rim, weight] = L::load_rows(balls.bodies, at);
        let row = Wide { x, y };
        let (velocity, rim, warm, warm_rim) = if self.is_first {
            // The contacts have added their warm start to the row.
            let (velocity, rim) =
                (balls.velocities(at), L::load(balls.spin, at) * L::load(balls.radius, at));
            (velocity, rim, row - velocity, row_rim - rim)
        } else {
            let (warm, warm_rim) = load_warm::<L>(balls, at);
            row.store(balls.vx, balls.vy, at);
            (row, row_rim, warm + row, warm_rim + row_rim)
        };
        let free = velocity + self.field.on_all_but(flags::INERT | flags::HELD, balls, at);
        store_warm(Wide::splat(crate::Vec2::ZERO) - free, L::zero() - rim, balls, at);
        let Wide { x, y } = free + warm;
        L::store_rows([x, y, rim + warm_rim, weight.magnitude()], balls.bodies, at);
    }
}

/// Takes the pushed velocities. A ball that nothing holds up gives the field's kick back, and so
/// keeps its parabola.
struct Adopt {
    /// One over the frame's length.
    rate: f32,
}

impl Kernel<Balls<'_>> for Adopt {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let [x, y, rim, weight] = L::load_rows(balls.bodies, at);
        let (pushed, before, radius) =
            (Wide { x, y }, balls.velocities::<L>(at), L::load(balls.radius, at));
        let (warm, warm_rim) = load_warm::<L>(balls, at);
        store_warm(warm + pushed, warm_rim + rim, balls, at);

        let is_piled = weight.below(L::zero());
        let is_held_up = is_piled | L::has(balls.flags, at, flags::RESTING);
        let velocity = Wide::select(is_held_up, pushed, before + (warm + pushed));
        velocity.store(balls.vx, balls.vy, at);
        (rim / radius).store(balls.spin, at);

        let sleeps_loaded =
            L::has(balls.flags, at, flags::ASLEEP) & L::has(balls.flags, at, flags::LOADED);
        let support = flags::LOADED | flags::PROPPED;
        L::mark(balls.flags, at, support | flags::RESTING, support, is_held_up | sleeps_loaded);
        let is_shoved = (radius * L::splat(0.5 * self.rate)).below((velocity - before).taxicab());
        L::mark(balls.flags, at, 0, flags::ROVING, is_shoved);
        L::mark(balls.flags, at, 0, flags::PILED, is_piled);
    }
}

/// Ends the substep's motion, and renews the bodies. Given a threshold, it renews the places too.
struct Move(Advance, Option<Threshold>);

impl Kernel<Balls<'_>> for Move {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let (position, velocity) = self.0.apply::<L>(balls, at);
        (L::load(balls.slack, at) - velocity.taxicab() * L::splat(self.0.until))
            .store(balls.slack, at);
        let rim = L::load(balls.spin, at) * L::load(balls.radius, at);
        let (warm, warm_rim) = load_warm::<L>(balls, at);
        store_warm(warm - velocity, warm_rim - rim, balls, at);
        let sign =
            L::select(L::lacks(balls.flags, at, flags::PROPPED), L::splat(1.0), L::splat(-1.0));
        L::store_rows(
            [velocity.x, velocity.y, rim, sign / L::load(balls.mass, at)],
            balls.bodies,
            at,
        );
        if let Some(threshold) = self.1 {
            store_place(position, threshold.allowance(balls, at), balls, at);
        }
    }
}

struct Unload;

impl Kernel<Balls<'_>> for Unload {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let [x, y, rim, _] = L::load_rows(balls.bodies, at);
        Wide { x, y }.within(L::splat(MAX_SPEED)).store(balls.vx, balls.vy, at);
        (rim / L::load(balls.radius, at)).within(L::splat(MAX_SPIN)).store(balls.spin, at);
    }
}

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn load_bodies(&mut self) {
        self.sweep_awake(Load(Threshold::of(&self.frame)));
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn kick_bodies(&mut self, is_first: bool) {
        self.sweep_awake(Kick { field: self.field.times(self.frame.substep), is_first });
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn adopt_velocities(&mut self) {
        self.sweep_awake(Adopt { rate: 1.0 / self.frame.length });
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn move_bodies(&mut self, is_measuring: bool) {
        self.sweep_awake(Move(
            self.advance_to(self.frame.substep),
            is_measuring.then(|| Threshold::of(&self.frame)),
        ));
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn unload_bodies(&mut self) {
        self.sweep_awake(Unload);
    }
}

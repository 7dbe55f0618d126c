//! Undoing, by position alone, the overlaps that no force explains.

use super::bodies::{Filling, members, room_in_box};
use super::measure::Part;
use super::pass::Rows;
use super::{Pace, Solver, idle_shift, is_member, surfaces};
use crate::Vec2;
use crate::bodies::{Columns, Shared, flags};
use crate::broadphase::TETHER;
use crate::contacts::Tier;
use crate::islands::Stiffness;
use crate::pool::divisible;
use crate::rng::signed_unit;
use crate::simd::{Kernel, Lanes, Row, Wide};
use crate::surfaces::{Disc, Fence};

/// How far chance moves a buried ball, in radii. It parts balls on one spot, and buckles a row.
const CHANCE: f32 = 0.02;

/// The way from balls to their places, as far as their surfaces are known: to the end of the tether.
#[cfg_attr(small, inline(never))]
#[cfg_attr(not(small), inline(always))]
fn tethered<L: Lanes>(
    places: &[Row],
    corners: &[&[f32]; 4],
    balls: &Columns,
    at: usize,
) -> Wide<L> {
    let (start, [x, y, radius, _]) = (balls.positions::<L>(at), L::load_rows(places, at));
    let longest = room_in_box(corners, at, start) + L::splat(TETHER - 1.0) * radius;
    let shift = Wide { x, y } - start;
    shift * (longest.greater(L::zero()) / shift.length()).lesser(L::splat(1.0))
}

/// Moves the balls to their places.
struct Shift<'s> {
    stiffness: Stiffness,
    places: &'s [Row],
    corners: [&'s [f32]; 4],
    walls: &'s Fence,
    idle: f32,
}

divisible!(Shift<'_>: places corners);
impl Shared for Shift<'_> {}

impl Kernel<Columns<'_>> for Shift<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let moves =
            members::<L>(self.stiffness, balls, at) & L::lacks(balls.flags, at, flags::INERT);
        if L::bits(moves) != 0 {
            let (start, radius) = (balls.positions::<L>(at), L::load(balls.radius, at));
            let shift = tethered::<L>(self.places, &self.corners, balls, at);
            let (end, length) = (self.walls.confine(start, start + shift, radius), shift.length());
            Wide::select(moves & L::zero().below(length), end, start).store(balls.x, balls.y, at);
            let has_moved = (radius * L::splat(self.idle)).below(length);
            L::mark(balls.flags, at, 0, flags::MOVED, moves & has_moved);
        }
    }
}

impl Solver<'_, '_> {
    pub(super) fn part(&mut self, tier: &Tier, pace: &Pace) {
        self.book.go_stale();
        self.load(tier, 0.0, Filling::Still);
        let (mut span, places) = (tier.balls.clone(), Rows::new(self.scratch).places);
        while let Some(ball) = self.bodies.next_with(flags::BURIED, &mut span) {
            if is_member(self.bodies, ball, tier) {
                let luck = self.frame.luck_of(self.bodies, ball);
                places[ball][0] += CHANCE * self.bodies.radius(ball) * signed_unit(luck);
                places[ball][1] += CHANCE * self.bodies.radius(ball) * signed_unit(luck << 32);
                self.bodies.lower(ball, flags::BURIED);
            }
        }
        for _ in 0..pace.partings.max(1) {
            let pass = &mut Part {
                spring: Stiffness::spring(pace.frequency()),
                down: self.frame.down,
                period: self.bodies.period,
            };
            self.over_pairs(tier, 0.0, pass);
            let places = Rows::new(self.scratch).places;
            surfaces::admit_places(
                self.bodies,
                self.surfaces,
                self.contacts.touches(tier),
                places,
                self.frame.length,
            );
            self.budget.note(tier.pairs.len());
        }

        let (mut span, places) = (tier.balls.clone(), Rows::new(self.scratch).places);
        let corners = self.broadphase.corners();
        while let Some(ball) = self.bodies.next_with(flags::STRAYED, &mut span) {
            let shift = Vec2::from(tethered::<f32>(places, &corners, self.bodies, ball));
            if is_member(self.bodies, ball, tier) && shift != Vec2::ZERO {
                let disc = Disc::of(self.bodies, ball, self.frame.length);
                (places[ball][0], places[ball][1]) =
                    (disc.position + self.surfaces.admit(&disc, shift)).into();
            }
        }
        let (walls, idle) = (self.surfaces.edges.walls(), idle_shift(self.frame));
        let shift = Shift { stiffness: tier.stiffness, places, corners, walls, idle };
        self.bodies.share_sparse_sweep(tier.members(), tier.balls.clone(), shift);
    }
}

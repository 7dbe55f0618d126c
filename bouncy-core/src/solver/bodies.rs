//! The solver's sweeps over the balls of a tier.
//!
//! It is the leapfrog method: between substeps a solved ball has the velocity of half way, so one
//! that nothing pushes keeps its parabola. Its acceleration is that of all lasting forces. A kick by
//! that is the warm start, and needs no pass over the contacts.

use super::pass::Rows;
use crate::bodies::{Columns, Shared, flags};
use crate::broadphase::{LEASH, REACH, TETHER};
use crate::forces::{Field, SLOWEST, flushed};
use crate::frame::{Frame, GLANCE};
use crate::islands::Stiffness;
use crate::pool::divisible;
use crate::simd::{Kernel, Lanes, Wide, rarely};
use crate::surfaces::Fence;

/// A ball is lively if a knock at its speed would rebound by this many radii in a glance.
const LIVELY_REBOUND: f32 = 0.05;
/// Below this restitution, a knock in a crowd is as good as dead.
const LIVELY_RESTITUTION: f32 = 0.25;

#[cfg_attr(small, inline(never))]
#[cfg_attr(not(small), inline(always))]
pub(super) fn members<L: Lanes>(stiffness: Stiffness, balls: &Columns, at: usize) -> L::Mask {
    L::matches(balls.flags, at, flags::SOLVED | flags::STIFFNESS, flags::SOLVED | stiffness.bits())
}

/// A kernel that changes only the balls of one tier.
trait TierKernel {
    fn stiffness(&self) -> Stiffness;
    fn run_on<L: Lanes>(&mut self, is_member: L::Mask, balls: &mut Columns, at: usize);

    /// Where every lane is a member, a second copy of the code has nothing to select.
    #[inline(always)]
    fn run_on_members<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let (is_member, all) = (members::<L>(self.stiffness(), balls, at), L::all());
        if L::bits(is_member) == L::bits(all) {
            self.run_on::<L>(all, balls, at);
        } else if L::bits(is_member) != 0 {
            self.run_on::<L>(is_member, balls, at);
        }
    }
}

/// A change of each ball's motion by its acceleration.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kick {
    pub whole: f32,
    /// The seconds of a further kick, by only the acceleration that can be expected to last.
    pub lasting: f32,
}

impl Kick {
    pub const NONE: Self = Self { whole: 0.0, lasting: 0.0 };

    /// A ball's velocity and rim speed after it.
    #[cfg_attr(not(small), inline(always))]
    fn on<L: Lanes>(self, frame: &Frame, balls: &Columns, at: usize) -> (Wide<L>, L) {
        let (rim, whole) =
            (L::load(balls.spin, at) * L::load(balls.radius, at), L::splat(self.whole));
        let velocity = balls.velocities::<L>(at) + balls.accelerations(at) * whole;
        let rim = rim + L::load(balls.a_rim, at) * whole;
        if self.lasting == 0.0 {
            return (velocity, rim);
        }
        let ((linear, turning), lasting) = (lasting::<L>(frame, balls, at), L::splat(self.lasting));
        (velocity + linear * lasting, rim + turning * lasting)
    }
}

/// A solved ball's acceleration and that of its rim, unless they are those of a knock. The force that
/// has just stopped one will be gone in the next substep.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn lasting<L: Lanes>(frame: &Frame, balls: &Columns, at: usize) -> (Wide<L>, L) {
    /// Support alone leaves an acceleration on the circle that has the field's as its diameter.
    /// This is how far a lasting one may be from its centre, over the field's.
    const STRONGEST: f32 = 0.75;
    let (linear, turning) = (balls.accelerations::<L>(at), L::load(balls.a_rim, at));
    let pull = frame.field.on_all_but(flags::HELD, balls, at);
    let (strongest, off) = (L::splat(STRONGEST * frame.pull), linear - pull * L::splat(0.5));
    let is_knock = (strongest * strongest).below(off.dot(off) + turning * turning * L::splat(0.5));
    (Wide::select(is_knock, pull, linear), turning.unless(is_knock))
}

#[cfg_attr(not(small), inline(always))]
fn store_motion<L: Lanes>(
    is_member: L::Mask,
    velocity: Wide<L>,
    rim: L,
    balls: &mut Columns,
    at: usize,
) {
    Wide::select(is_member, velocity, balls.velocities(at)).store(balls.vx, balls.vy, at);
    L::select(is_member, rim / L::load(balls.radius, at), L::load(balls.spin, at))
        .store(balls.spin, at);
}

#[cfg_attr(not(small), inline(always))]
fn store_acceleration<L: Lanes>(
    is_member: L::Mask,
    linear: Wide<L>,
    rim: L,
    balls: &mut Columns,
    at: usize,
) {
    Wide::select(is_member, linear, balls.accelerations(at)).store(balls.ax, balls.ay, at);
    L::select(is_member, rim, L::load(balls.a_rim, at)).store(balls.a_rim, at);
}

/// How far each point is inside its ball's box.
#[cfg_attr(not(small), inline(always))]
pub(super) fn room_in_box<L: Lanes>(corners: &[&[f32]; 4], at: usize, point: Wide<L>) -> L {
    let room = (point - Wide::load(corners[0], corners[1], at))
        .lesser(Wide::load(corners[2], corners[3], at) - point);
    room.x.lesser(room.y)
}

/// Whether balls whose centres are at `point` are more than `margin` radii outside their boxes.
#[cfg_attr(not(small), inline(always))]
fn is_outside<L: Lanes>(
    corners: &[&[f32]; 4],
    at: usize,
    point: Wide<L>,
    radius: L,
    margin: f32,
) -> L::Mask {
    room_in_box(corners, at, point).below(radius * L::splat(1.0 - margin))
}

/// What the rows are filled with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filling {
    /// Motions, after a kick.
    Kicked(Kick),
    /// Motions as they are, and places.
    Placed,
    /// Places, and motions of zero.
    Still,
}

/// Brings the balls to `time`, and fills their rows.
pub(super) struct Load<'s> {
    pub stiffness: Stiffness,
    pub frame: &'s Frame,
    pub time: f32,
    pub walls: Fence,
    pub filling: Filling,
    pub rows: Rows<'s>,
}

divisible!(Load<'_>: rows);
impl Shared for Load<'_> {}

impl Kernel<Columns<'_>> for Load<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        self.run_on_members::<L>(balls, at);
    }
}

impl TierKernel for Load<'_> {
    #[inline(always)]
    fn stiffness(&self) -> Stiffness {
        self.stiffness
    }

    #[inline(always)]
    fn run_on<L: Lanes>(&mut self, is_member: L::Mask, balls: &mut Columns, at: usize) {
        let (start, radius, clock) =
            (balls.positions::<L>(at), L::load(balls.radius, at), L::load(balls.clock, at));
        let is_moving = L::without(is_member, L::has(balls.flags, at, flags::STALLED));
        let end = start + balls.velocities(at) * (L::splat(self.time) - clock);
        let position = Wide::select(is_moving, self.walls.confine(start, end, radius), start);
        position.store(balls.x, balls.y, at);
        L::select(is_member, L::splat(self.time), clock).store(balls.clock, at);

        let kick = if let Filling::Kicked(kick) = self.filling {
            kick
        } else {
            L::store_rows(
                [position.x, position.y, radius, L::load(balls.restitution, at)],
                self.rows.places,
                at,
            );
            Kick::NONE
        };
        let (Wide { x, y }, rim) = kick.on::<L>(self.frame, balls, at);
        let [x, y, rim] = if self.filling == Filling::Still { [L::zero(); 3] } else { [x, y, rim] };
        let weight = (L::splat(1.0) / L::load(balls.mass, at)).only(L::lacks(
            balls.flags,
            at,
            flags::ASLEEP,
        ));
        L::store_rows([x, y, rim, weight], self.rows.motions, at);
    }
}

/// Takes the accelerations that a warm start has left in the rows, and adds the field's.
pub(super) struct Accelerate<'s> {
    pub stiffness: Stiffness,
    pub field: Field,
    pub rows: Rows<'s>,
    pub is_lively: bool,
}

divisible!(Accelerate<'_>: rows);

impl Shared for Accelerate<'_> {
    fn join(&mut self, part: Self) {
        self.is_lively |= part.is_lively;
    }
}

impl Kernel<Columns<'_>> for Accelerate<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let is_member = members::<L>(self.stiffness, balls, at);
        let [x, y, rim, _] = L::load_rows(self.rows.motions, at);
        let linear = Wide { x, y } + self.field.on_all_but(flags::HELD | flags::ASLEEP, balls, at);
        store_acceleration(is_member, linear, rim, balls, at);

        let restitution = L::load(balls.restitution, at);
        let rebound =
            balls.velocities::<L>(at).taxicab() * restitution * L::splat(GLANCE / LIVELY_REBOUND);
        let is_lively = L::splat(LIVELY_RESTITUTION).below(restitution)
            & L::load(balls.radius, at).below(rebound);
        self.is_lively |= L::bits(is_member & is_lively) != 0;
    }
}

/// Takes the motions from the rows. What the passes changed is a change of the lasting forces.
pub(super) struct Adopt<'s> {
    pub stiffness: Stiffness,
    pub frame: &'s Frame,
    pub rows: Rows<'s>,
    pub corners: [&'s [f32]; 4],
    pub kick: Kick,
    pub substep: f32,
    /// One over the substep, or zero if the changes were impacts.
    pub rate: f32,
}

divisible!(Adopt<'_>: rows corners);
impl Shared for Adopt<'_> {}

impl Kernel<Columns<'_>> for Adopt<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        self.run_on_members::<L>(balls, at);
    }
}

impl TierKernel for Adopt<'_> {
    #[inline(always)]
    fn stiffness(&self) -> Stiffness {
        self.stiffness
    }

    #[inline(always)]
    fn run_on<L: Lanes>(&mut self, is_member: L::Mask, balls: &mut Columns, at: usize) {
        let ([x, y, rim, _], (warm, warm_rim)) =
            (L::load_rows(self.rows.motions, at), self.kick.on::<L>(self.frame, balls, at));
        let (velocity, rate, radius) =
            (Wide { x, y }, L::splat(self.rate), L::load(balls.radius, at));
        let jolt = (velocity - balls.velocities(at)).taxicab();
        let linear = balls.accelerations::<L>(at) + (velocity - warm) * rate;
        store_acceleration(
            is_member,
            linear,
            L::load(balls.a_rim, at) + (rim - warm_rim) * rate,
            balls,
            at,
        );
        store_motion(is_member, velocity, rim, balls, at);

        // Others have foreseen their events from this ball's course, and found it by its box.
        let end = balls.positions::<L>(at) + velocity * L::splat(self.substep);
        let has_left = is_outside(&self.corners, at, end, radius, TETHER);
        let always_unnoticed = L::splat(2.0 * self.frame.pull * self.frame.length);
        if cfg!(small) || rarely(L::bits(has_left | always_unnoticed.below(jolt)) != 0) {
            let unnoticed = self.frame.knock_speed(
                radius * L::splat(2.0 * self.frame.crowding),
                L::load(balls.restitution, at),
            ) + self.frame.creep(radius)
                + always_unnoticed;
            let has_strayed = unnoticed.below(jolt) | has_left;
            L::mark(balls.flags, at, 0, flags::ALERT, is_member & has_strayed);
        }
    }
}

/// Gives the balls the velocities of the end of the frame, and finds whether the list will hold
/// for another.
pub(super) struct Finish<'s> {
    pub stiffness: Stiffness,
    pub corners: [&'s [f32]; 4],
    pub kick: Kick,
    pub frame: &'s Frame,
    pub is_stale: bool,
}

divisible!(Finish<'_>: corners);

impl Shared for Finish<'_> {
    fn join(&mut self, part: Self) {
        self.is_stale |= part.is_stale;
    }
}

impl Kernel<Columns<'_>> for Finish<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let is_member = members::<L>(self.stiffness, balls, at);
        let ((velocity, rim), radius) =
            (self.kick.on::<L>(self.frame, balls, at), L::load(balls.radius, at));
        let velocity = Wide { x: flushed(velocity.x, SLOWEST), y: flushed(velocity.y, SLOWEST) };
        store_motion(is_member, velocity, flushed(rim, SLOWEST), balls, at);
        let [min_x, min_y, max_x, max_y] = self.corners;
        let size = Wide::<L>::load(max_x, max_y, at) - Wide::load(min_x, min_y, at);
        // A ball that was listed on the move has only the pairs that lay along its way.
        let was_moving =
            (radius * L::splat(2.0 * REACH + 3.0 * LEASH)).below(size.x.greater(size.y));
        let next = balls.positions::<L>(at) + velocity * L::splat(self.frame.length);
        self.is_stale |=
            L::bits(is_member & (was_moving | is_outside(&self.corners, at, next, radius, 0.0)))
                != 0;
    }
}

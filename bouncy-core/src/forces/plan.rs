//! Planning each ball's acceleration for a frame, where the forces differ from ball to ball.
//!
//! A ball in flight takes the parabola that has the same two ends as its true path, so that no other
//! part need know of the forces, and at the end takes the true path's last velocity.

use super::fields::{Fields, Slope, Subject};
use super::{SLOWEST, flushed};
use crate::Vec2;
use crate::bodies::{Bodies, Columns, flags};
use crate::events::capped;
use crate::geometry::NOISE;
use crate::limits::{MAX_GRAVITY, MAX_GRAVITY_SCALE};
use crate::simd::{Kernel, Lanes, Wide, rarely, set_bits};
use crate::storage::Fitting;

/// One step of Runge and Kutta's rule follows a force that changes by this part of itself.
pub(crate) const SMOOTH: f32 = 0.1;
/// Beyond this it is no longer safe, and a rule of the first order takes over.
const SAFE: f32 = 0.6;
const MOST_PARTS: f32 = 64.0;
/// Thick air can stop a ball harder than any gravity pulls, and too hard to square.
const HARDEST: f32 = MAX_GRAVITY * MAX_GRAVITY_SCALE;

/// A parabola's acceleration, and what its last velocity lacks.
pub(crate) struct Plan<L> {
    pub acceleration: Wide<L>,
    pub lack: Wide<L>,
}

impl Fields<'_> {
    /// Nyström's form of the fourth-order rule, from a ball's `first` acceleration.
    #[inline(always)]
    fn runge_kutta<L: Lanes>(
        &self,
        subject: &Subject<L>,
        [position, velocity, first]: [Wide<L>; 3],
        duration: f32,
    ) -> Plan<L> {
        let (whole, half) = (L::splat(duration), L::splat(0.5 * duration));
        let middle = position + (velocity + first * L::splat(0.25 * duration)) * half;
        let second = self.slope(subject, middle, velocity + first * half).acceleration;
        let third = self.slope(subject, middle, velocity + second * half).acceleration;
        let end = position + (velocity + third * half) * whole;
        let last = self.slope(subject, end, velocity + third * whole).acceleration;
        Plan {
            acceleration: first + ((second - first) + (third - first)) * L::splat(1.0 / 3.0),
            lack: (last - first) * L::splat(duration / 6.0),
        }
    }

    /// Plans a ball's flight in as many parts as it needs. It may change the ball's velocity.
    #[inline(never)]
    pub fn plan_flight(
        &self,
        balls: &mut Columns,
        ball: usize,
        force: Vec2,
        duration: f32,
    ) -> Plan<f32> {
        let subject = &self.subject::<f32>(balls, ball, Wide::splat(force));
        let start = balls.positions::<f32>(ball);
        let mut launch = capped(balls.velocities(ball), balls.radius(ball)).0;
        let Slope { acceleration, rate } = self.slope(subject, start, launch);
        if rate * duration <= SMOOTH {
            return self.runge_kutta(subject, [start, launch, acceleration], duration);
        }
        let (mut travel, mut velocity, mut left) = (Wide::splat(Vec2::ZERO), launch, duration);
        while left > 0.0 {
            let position = start + travel;
            let Slope { acceleration, rate } = self.slope(subject, position, velocity);
            let part = (SMOOTH / rate).greater(duration / MOST_PARTS).lesser(left);
            let (mean, last) = if rate * part <= SAFE {
                let Plan { acceleration, lack } =
                    self.runge_kutta(subject, [position, velocity, acceleration], part);
                (velocity + acceleration * (0.5 * part), velocity + acceleration * part + lack)
            } else {
                let last = self.stiff_step(subject, position, velocity, part);
                (last, last)
            };
            (travel, velocity, left) = (travel + mean * part, last, left - part);
            if velocity.taxicab() == 0.0 && rate * part > SAFE {
                break;
            }
        }
        // A parabola would overshoot and turn back where the ball is all but stopped.
        let (chord, speed) = (travel * (1.0 / duration), launch.length());
        let is_stopped = (self.airflow(subject, launch).1 * speed + self.table_friction) * duration
            > speed
            && chord.dot(launch) < 0.5 * speed * speed;
        if is_stopped {
            // It sets out more slowly, but on no other heading, which could be into what it has just left.
            launch = launch * (chord.dot(launch) / (speed * speed)).greater(0.0);
            launch.store(balls.vx, balls.vy, ball);
        }
        let gain = (chord - launch) * 2.0;
        Plan { acceleration: gain * (1.0 / duration), lack: velocity - (launch + gain) }
    }

    /// The velocity after a step in which the air and the table act by the velocity at its end.
    fn stiff_step(
        &self,
        subject: &Subject<f32>,
        position: Wide<f32>,
        velocity: Wide<f32>,
        duration: f32,
    ) -> Wide<f32> {
        let free = velocity + self.conservative(subject, position, 0.0).acceleration * duration;
        let (relative, _) = self.airflow(subject, free);
        let (first, most) =
            (self.airflow(subject, free - relative).1, self.airflow(subject, free).1);
        // The part of the airspeed that is kept solves a quadratic.
        let linear = 1.0 + first * duration;
        let kept = 2.0 / (linear + (linear * linear + 4.0 * (most - first) * duration).root());
        let slowed = free - relative * (1.0 - kept);
        slowed * (1.0 - self.table_friction * duration * kept / slowed.length()).greater(0.0)
    }
}

/// How hard the planned forces pull.
#[derive(Default)]
pub(crate) struct Pulls {
    /// The most on any ball in lasting contact, and the most of that which is not its weight.
    pub held: f32,
    pub aside: f32,
    /// The mean on the waking balls.
    pub mean: f32,
}

struct Planner<'s> {
    fields: Fields<'s>,
    duration: f32,
    /// The plan columns hold the steady forces.
    has_forces: bool,
    /// The flags of the balls that something holds.
    held: u32,
    first: usize,
    /// As in [`Pulls`], for every eighth ball, so that all lane widths add in one order.
    most: [[f32; 8]; 2],
    sums: [[f32; 8]; 2],
}

impl Kernel<Columns<'_>> for Planner<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let Self { fields, duration, .. } = *self;
        let (zero, is_own) =
            (Wide::splat(Vec2::ZERO), L::lacks(balls.flags, at, flags::MARKED | flags::ASLEEP));
        L::mark(balls.flags, at, flags::MARKED, 0, is_own);
        if L::bits(is_own) == 0 {
            return;
        }
        let old = balls.plan::<L>(at);
        let force = if self.has_forces { old.acceleration } else { zero };
        let (subject, position, velocity) = (
            &fields.subject(balls, at, force),
            balls.positions::<L>(at),
            // The survey, which comes next, will cap it.
            capped(balls.velocities::<L>(at), L::load(balls.radius, at)).0,
        );
        let is_held = L::has(balls.flags, at, self.held) & is_own;
        let is_flying = L::without(is_own, is_held);
        let acceleration = fields.held(subject, position, velocity, zero, duration).only(L::lacks(
            balls.flags,
            at,
            flags::HELD,
        ));
        // A solved ball keeps the table's hold on it where others have a lack.
        let mut plan =
            Plan { acceleration, lack: old.lack.only(L::has(balls.flags, at, flags::SOLVED)) };
        let mut rough = 0;
        if !fields.is_uniform() && L::bits(is_flying) != 0 {
            let Slope { acceleration: first, rate } = fields.slope(subject, position, velocity);
            let flight = fields.runge_kutta(subject, [position, velocity, first], duration);
            let is_smooth = is_flying & (rate * L::splat(duration)).at_most(L::splat(SMOOTH));
            let is_stuck = is_flying
                & velocity.taxicab().at_most(L::zero())
                & acceleration.length().below(L::splat(fields.table_friction));
            plan.acceleration =
                Wide::select(is_smooth, flight.acceleration, acceleration.only(is_held));
            plan.lack = Wide::select(is_smooth, flight.lack, plan.lack);
            rough = L::bits(L::without(is_flying, is_smooth | is_stuck));
        }
        let (mut forces_x, mut forces_y) = ([0.0; 8], [0.0; 8]);
        force.store(&mut forces_x, &mut forces_y, 0);
        plan.acceleration = Wide::select(is_own, plan.acceleration, old.acceleration);
        balls.set_plan(at, plan);
        if rarely(rough != 0) {
            for lane in set_bits(rough) {
                let force = Vec2::new(forces_x[lane % 8], forces_y[lane % 8]);
                let plan = fields.plan_flight(balls, at + lane, force, duration);
                balls.set_plan(at + lane, plan);
            }
        }

        let (lane, size) = ((at - self.first) % 8, acceleration.length());
        let aside = (acceleration - fields.weight(L::load(balls.gravity_scale, at))).length();
        for (most, value) in self.most.iter_mut().zip([size, aside]) {
            L::load(most, lane).greater(value.only(is_held)).store(most, lane);
        }
        for (sum, value) in self.sums.iter_mut().zip([size, L::splat(1.0)]) {
            (L::load(sum, lane) + value.only(is_own)).store(sum, lane);
        }
    }
}

/// Plans the waking balls but for the marked ones, whose marks it clears. `forces` are by slot, and
/// empty if there are none.
pub(crate) fn plan_all(
    bodies: &mut Bodies,
    fields: Fields,
    forces: &[Fitting],
    duration: f32,
) -> Pulls {
    let (awake, has_forces) = (bodies.awake(), !forces.is_empty());
    for ball in awake.clone().filter(|_| has_forces) {
        if !bodies.is(ball, flags::MARKED | flags::ASLEEP) {
            let acceleration = Wide::splat(forces[bodies.slot(ball) as usize].force);
            let plan = Plan { acceleration, ..bodies.plan::<f32>(ball) };
            bodies.set_plan(ball, plan);
        }
    }
    let held = flags::BOUND | flags::SOLVED | flags::LYING | flags::HELD | flags::STALLED;
    let planner = Planner {
        fields,
        duration,
        has_forces,
        held,
        first: awake.start,
        most: [[0.0; 8]; 2],
        sums: [[0.0; 8]; 2],
    };
    let Planner { most, sums, .. } = bodies.sweep(awake, planner);
    let [held, aside] = most.map(|most| most.into_iter().fold(0.0, f32::greater).lesser(HARDEST));
    let [sum, count] = sums.map(|sums| sums.iter().sum::<f32>());
    Pulls { held, aside, mean: (sum / count.greater(1.0)).lesser(HARDEST) }
}

/// Gives flying balls their true last velocities, and slows every spin on a table.
struct Arrive {
    is_whole: bool,
    /// The speed that the table takes in the frame.
    braking: f32,
}

impl Kernel<Columns<'_>> for Arrive {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let (plan, braking) = (balls.plan::<L>(at), L::splat(self.braking));
        if self.is_whole {
            let is_flying = L::lacks(
                balls.flags,
                at,
                flags::BOUND | flags::STEADY | flags::LYING | flags::HELD,
            );
            let Wide { x, y } = balls.velocities::<L>(at) + plan.lack.only(is_flying);
            let least = (NOISE * self.braking).greater(SLOWEST);
            Wide { x: flushed(x, least), y: flushed(y, least) }.store(balls.vx, balls.vy, at);
        }
        let lack = plan.lack.only(L::has(balls.flags, at, flags::SOLVED));
        balls.set_plan(at, Plan { lack, ..plan });
        let spin = L::load(balls.spin, at);
        (spin - spin.within(braking / L::load(balls.radius, at))).store(balls.spin, at);
    }
}

/// Ends a frame. One that `is_whole` has lasted as long as was planned.
pub(crate) fn arrive(bodies: &mut Bodies, is_whole: bool, braking: f32) {
    bodies.sweep(bodies.awake(), Arrive { is_whole, braking });
}

struct Hardest([f32; 8]);

impl Kernel<Columns<'_>> for Hardest {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        L::load(&self.0, 0).greater(balls.courses::<L>(at).1.taxicab()).store(&mut self.0, 0);
    }
}

/// No free ball's acceleration is above this.
pub(crate) fn hardest(bodies: &mut Bodies) -> f32 {
    bodies.sweep(bodies.awake(), Hardest([0.0; 8])).0.into_iter().fold(0.0, f32::greater)
}

impl Columns<'_> {
    #[inline(always)]
    pub fn plan<L: Lanes>(&self, at: usize) -> Plan<L> {
        let [x, y, lack_x, lack_y] = L::load_rows(self.plans, at);
        Plan { acceleration: Wide { x, y }, lack: Wide { x: lack_x, y: lack_y } }
    }

    #[inline(always)]
    pub fn set_plan<L: Lanes>(&mut self, at: usize, Plan { acceleration, lack }: Plan<L>) {
        L::store_rows([acceleration.x, acceleration.y, lack.x, lack.y], self.plans, at);
    }

    /// Plans one acceleration, which leaves no lack.
    #[inline]
    pub fn plan_steady(&mut self, ball: usize, acceleration: Vec2) {
        self.set_plan::<f32>(
            ball,
            Plan { acceleration: Wide::splat(acceleration), lack: Wide::splat(Vec2::ZERO) },
        );
    }
}

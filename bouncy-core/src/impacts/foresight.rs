//! Foreseeing each ball's next event.

use super::{Bouncer, Impacts, Queue};
use crate::bodies::{Bodies, Columns, flags};
use crate::broadphase::{FAN, LEASH, LOOKOUT, REACH, Sieve, TETHER, Tree, Walk};
use crate::events::Budget;
use crate::frame::Frame;
use crate::geometry::{Motion, NOISE, circle_time, skin};
use crate::simd::{Job, Lanes, Probe, Wide};
use crate::surfaces::{Give, Other, rounded_speed};
use crate::{Bounds, Vec2, vec2};

/// Events take approaches from this part of the solver's limit, so that none falls between them.
const HAND_OVER: f32 = 0.7;
/// The fastest knock left to the solver between balls that it does not have yet, in radii a frame.
const WAITING_KNOCK: f32 = 0.1;
/// Elastic balls this many radii deep in each other have no room to rattle in. After `FEW_IMPACTS` in a
/// frame they pass through each other while the solver moves them apart, unless they bear a load.
const DEEP: f32 = 0.02;
const FEW_IMPACTS: u32 = 8;
/// Two courses share a search unless its area is this many times as wide as the smaller's.
const SHARED_GIRTH: f32 = 3.0;

/// The stretch of a ball's path that is searched.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    ball: usize,
    motion: Motion,
    duration: f32,
    area: Bounds,
}

/// Whether a course may meet the balls of a leaf, which are at times of their own.
struct Threat<'s, 'a> {
    balls: &'s Columns<'a>,
    course: &'s Course,
    now: f32,
    radius: f32,
}

impl Probe for Threat<'_, '_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let (Self { balls, now, radius, .. }, Course { motion, duration, .. }) =
            (self, self.course);
        let ((velocity, acceleration), lag) =
            (balls.courses::<L>(at), L::splat(*now) - L::load(balls.clock, at));
        let kick = acceleration * lag;
        let offset = balls.positions::<L>(at) + (velocity + kick * L::splat(0.5)) * lag
            - Wide::splat(motion.position);
        let closing = Wide::splat(motion.velocity) - (velocity + kick);
        let sag = (acceleration - Wide::splat(motion.acceleration)).taxicab()
            * L::splat(0.5 * duration * duration);
        let reach = (L::load(balls.radius, at) + L::splat(*radius)) * L::splat(REACH) + sag;
        let approach = offset.dot(closing);
        let nearest =
            (approach / closing.dot(closing)).greater(L::zero()).lesser(L::splat(*duration));
        let miss = offset - closing * nearest;
        L::bits(miss.dot(miss).at_most(reach * reach) & L::zero().below(approach.greater(sag)))
    }
}

/// Walks on until it has found all the leaves that it can hold, each with the balls that threaten
/// each course.
struct Search<'s, 'a> {
    tree: &'s Tree<'a>,
    bodies: &'s Bodies<'a>,
    courses: &'s [&'s Course],
    walk: &'s mut Walk,
    found: &'s mut [Sieve; 2],
}

impl Job for Search<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (tree, walk, found) = (self.tree.view(), self.walk, self.found);
        let (balls, len) = (&**self.bodies, self.bodies.len());
        while found[0].has_room()
            && let Some(leaf) = walk.next_leaf::<L>(&tree)
        {
            for (course, found) in self.courses.iter().zip(&mut *found) {
                let threat = Threat {
                    balls,
                    course,
                    now: balls.clock(course.ball),
                    radius: balls.radius(course.ball),
                };
                let first = leaf * FAN;
                found.add(
                    leaf,
                    threat.test_group::<L>(first, (len - first).min(FAN), balls.clock.len()),
                );
            }
        }
    }
}

/// Offers an impact at `time` from the ball's clock, and notes if it ties with another.
#[inline]
fn offer(
    queue: &mut Queue,
    bodies: &mut Bodies,
    frame: &Frame,
    ball: usize,
    other: Other,
    time: f32,
    speed: f32,
) {
    Meeting::new(bodies, frame, ball, time, speed).offer(queue, bodies, ball, other);
}

/// When a ball will meet something, in the frame, and how near another time would tie with that.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub time: f32,
    pub window: f32,
}

impl Meeting {
    #[inline(always)]
    fn new(bodies: &Bodies, frame: &Frame, ball: usize, time: f32, speed: f32) -> Self {
        let window = 0.5 * skin(bodies.radius(ball), bodies.position(ball).taxicab()) / speed;
        Self { time: (bodies.clock(ball) + time).lesser(frame.length), window }
    }

    /// A ball's impact with another, if they have one in this frame.
    #[inline(always)]
    pub fn of_pair(bodies: &Bodies, frame: &Frame, ball: usize, other: usize) -> Option<Self> {
        let (time, speed) = impact_of_pair(bodies, frame, ball, &bodies.motion(ball), other)?;
        Some(Self::new(bodies, frame, ball, time, speed))
    }

    #[inline(always)]
    pub fn offer(self, queue: &mut Queue, bodies: &mut Bodies, ball: usize, other: Other) {
        if queue.offer(ball, self.time, other, self.window) {
            bodies.raise(ball, flags::TIED);
        }
    }
}

/// Offers a ball its impact with another, if they have one in this frame.
#[inline]
pub(crate) fn foresee_pair(
    queue: &mut Queue,
    bodies: &mut Bodies,
    frame: &Frame,
    ball: usize,
    motion: &Motion,
    other: usize,
) {
    if let Some((time, speed)) = impact_of_pair(bodies, frame, ball, motion, other) {
        offer(queue, bodies, frame, ball, Other::Ball(other), time, speed);
    }
}

/// The time of that impact from the ball's clock, and a measure of its speed.
#[inline(always)]
fn impact_of_pair(
    bodies: &Bodies,
    frame: &Frame,
    ball: usize,
    motion: &Motion,
    other: usize,
) -> Option<(f32, f32)> {
    let now = bodies.clock(ball);
    let mut relative = bodies.motion_at(other, now);
    let noise = NOISE * (motion.velocity.taxicab() + relative.velocity.taxicab());
    relative = motion.relative_to(&relative);
    let time = circle_time(&relative, bodies.radii(ball, other), frame.length - now, noise)?;
    let is_unusual =
        bodies.either(ball, other) & (flags::BOUND | flags::DRAINED | flags::SPENT) != 0;
    (!is_unusual || is_impact(bodies, frame, ball, other, &relative, time))
        .then(|| (time, relative.velocity.taxicab()))
}

/// A quick way to the most common answer of [`is_impact`], with no need to time the meeting.
#[inline(always)]
fn is_plain_knock(bodies: &Bodies, frame: &Frame, a: usize, b: usize) -> bool {
    const ROUNDING: f32 = 0.999;
    let is_solved = |ball| bodies.word(ball) & flags::STEADY == flags::SOLVED;
    !cfg!(small) && is_solved(a) && is_solved(b) && {
        let knock =
            frame.knock_speed(bodies.smaller_radius(a, b), bodies.restitution_between(a, b));
        let limit = ROUNDING * HAND_OVER * frame.crowding * knock;
        bodies.relative_velocity(a, b).length_squared() < limit * limit
    }
}

/// Whether two balls that meet should bounce, and not be left to the solver.
#[inline(never)]
fn is_impact(
    bodies: &Bodies,
    frame: &Frame,
    a: usize,
    b: usize,
    relative: &Motion,
    time: f32,
) -> bool {
    let relative = relative.after(time);
    let (either, both) = (bodies.either(a, b), bodies.both(a, b));
    let Some((normal, distance)) = relative.position.direction() else { return false };
    let radius = bodies.smaller_radius(a, b);
    let restitution = bodies.restitution_between(a, b);
    let is_unloaded = |ball| bodies.acceleration(ball) == frame.field.pull(bodies, ball);
    let is_rattling = restitution >= 1.0
        && distance < bodies.radii(a, b) - DEEP * radius
        && Budget::spent_on(bodies, a).max(Budget::spent_on(bodies, b)) >= FEW_IMPACTS
        && is_unloaded(a)
        && is_unloaded(b);
    let is_solvers = both & flags::SOLVED != 0 && !Budget::have_shares(bodies, a, b);
    if either & (flags::DRAINED | flags::SPENT) != 0 || is_rattling || is_solvers {
        return false;
    }
    let mut knock = frame.knock_speed(radius, restitution);
    if both & flags::SOLVED == 0 {
        knock = knock.lesser(WAITING_KNOCK * radius * frame.knock_rate);
    }
    let limit = frame.settling_speed(Wide::splat(normal), radius) + frame.crowding * knock;
    both & flags::BOUND == 0
        || either & flags::ASLEEP != 0
        || -relative.velocity.dot(normal) > HAND_OVER * limit
}

impl Bouncer<'_, '_> {
    /// Whether an obstacle is a moving one that is passing over a pinched ball.
    pub fn is_passed_over(&self, ball: usize, slot: usize) -> bool {
        let (radius, now) = (self.bodies.radius(ball), self.bodies.clock(ball));
        let touch =
            self.surfaces.touch(Other::Obstacle(slot), self.bodies.position(ball), radius, now);
        touch.gap < DEEP * radius && self.bearing(ball, &touch, now).carried != Vec2::ZERO
    }
}

/// Offers a ball its impacts with the obstacles in `area`. It stands still if it cannot pay.
pub(crate) fn foresee_obstacles(
    queue: &mut Queue,
    bouncer: &mut Bouncer,
    ball: usize,
    area: Bounds,
    horizon: f32,
) {
    let surfaces = bouncer.surfaces;
    let (mut walk, layers) = (surfaces.obstacles.search(area), bouncer.bodies.details(ball).layers);
    while let Some(slot) = surfaces.obstacles.next_near(&mut walk, layers) {
        let bodies = &*bouncer.bodies;
        let (motion, now, radius) = (bodies.motion(ball), bodies.clock(ball), bodies.radius(ball));
        let (carried, other) = (surfaces.obstacles.get(slot).velocity, Other::Obstacle(slot));
        let is_held_up = bodies.is(ball, flags::LYING | flags::SOLVED);
        let movers = surfaces.edges.movers().filter(|_| bodies.is(ball, flags::PINCHED));
        let time = if movers.is_some_and(|movers| (movers.is_passed_over)(bouncer, ball, slot)) {
            None
        } else if let Some(machinery) = surfaces.obstacles.machinery_of(slot) {
            (machinery.foresee)(bouncer, ball, slot, horizon)
        } else {
            surfaces.obstacle_time(slot, &motion, radius, now, horizon, is_held_up)
        };
        let Bouncer { bodies, budget, frame, .. } = bouncer;
        if let Some(time) = time {
            offer(queue, bodies, frame, ball, other, time, (motion.velocity - carried).taxicab());
        }
        if !budget.pay_for(bodies, ball, &mut walk.visits) && bodies.is(ball, flags::STALLED) {
            return queue.turn(ball);
        }
    }
}

impl Impacts<'_, '_> {
    /// Searches for a ball's next event, and leaves the path searched in the tree for others to find.
    pub(super) fn foresee(&mut self, ball: usize, lookouts: u32) {
        if let Some(course) = &self.set_out(ball, lookouts) {
            self.search_around(&[course], course.area);
        }
    }

    /// The same for two balls that touch, which can often share one search.
    #[inline(never)]
    pub(super) fn foresee_both(&mut self, a: usize, b: usize) {
        let (a, b) = (self.set_out(a, 0), self.set_out(b, 0));
        if let (Some(a), Some(b)) = (&a, &b) {
            let (area, girth) = (a.area.union(b.area), |area: Bounds| area.size().taxicab());
            if girth(area) < SHARED_GIRTH * girth(a.area).lesser(girth(b.area)) {
                return self.search_around(&[a, b], area);
            }
        }
        for course in &[&a, &b] {
            course.as_ref().inspect(|course| self.search_around(&[course], course.area));
        }
    }

    /// Foresees only edges and, for a solved ball, obstacles, for the next `duration`.
    pub(super) fn foresee_surfaces(&mut self, ball: usize, duration: f32) {
        let (motion, radius) = (self.bouncer.bodies.motion(ball), self.bouncer.bodies.radius(ball));
        let duration = self.foresee_edge(ball, &motion, duration);
        if self.bouncer.bodies.is(ball, flags::SOLVED) {
            let area = motion.hull(duration).padded(REACH * radius);
            foresee_obstacles(self.queue, &mut self.bouncer, ball, area, duration);
        }
    }

    /// Returns how long the ball keeps this course at most.
    #[inline]
    fn foresee_edge(&mut self, ball: usize, motion: &Motion, horizon: f32) -> f32 {
        let Bouncer { bodies, surfaces, frame, .. } = &mut self.bouncer;
        let (radius, pull) = (bodies.radius(ball), frame.field.pull(bodies, ball));
        let skin = skin(radius, motion.position.taxicab());
        let give = if bodies.is(ball, flags::SOLVED) {
            Give { skin, speed: f32::MAX }
        } else if bodies.is(ball, flags::LYING) {
            Give { skin, speed: rounded_speed(motion.velocity, radius) }
        } else {
            Give::NONE
        };
        let Some((time, edge)) = surfaces.edges.next(motion, radius, pull, horizon, give) else {
            return horizon;
        };
        offer(self.queue, bodies, frame, ball, Other::Edge(edge), time, motion.velocity.taxicab());
        time
    }

    /// Foresees the edges, and chooses the stretch of path to search.
    fn set_out(&mut self, ball: usize, lookouts: u32) -> Option<Course> {
        let bodies = &*self.bouncer.bodies;
        if bodies.is(ball, flags::INERT) {
            return None;
        }
        let (motion, now, radius) = (bodies.motion(ball), bodies.clock(ball), bodies.radius(ball));
        let is_solved = bodies.is(ball, flags::SOLVED);
        let mut duration = self.foresee_edge(ball, &motion, self.bouncer.frame.length - now);
        let reach = LOOKOUT * radius * (1u32 << lookouts) as f32;
        if reach < motion.velocity.taxicab() * duration && lookouts < u32::BITS - 1 {
            duration = reach / motion.velocity.taxicab();
            self.queue.offer(ball, now + duration, Other::Lookout(lookouts + 1), 0.0);
        }
        let area = motion.hull(duration).padded(REACH * radius);
        if !is_solved {
            self.broadphase.replace(ball, area);
        } else if !self.broadphase.tree().get(ball).padded(0.5 * TETHER * radius).contains(area) {
            let (path, Bouncer { bodies, surfaces, .. }) =
                (area.padded(LEASH * radius), &mut self.bouncer);
            self.broadphase.replace(ball, path);
            bodies.note_company();
            if surfaces.is_any_in(path.padded(TETHER * radius), radius) {
                bodies.raise(ball, flags::STRAYED);
            }
        }
        Some(Course { ball, motion, duration, area })
    }

    fn search_around(&mut self, courses: &[&Course], area: Bounds) {
        if self.bouncer.frame.has_pairs {
            self.search_balls(courses, area);
            self.bouncer.surfaces.edges.seams().inspect(|seams| (seams.search)(self, courses));
        }
        if !self.bouncer.surfaces.obstacles.is_empty() {
            for course in courses {
                foresee_obstacles(
                    self.queue,
                    &mut self.bouncer,
                    course.ball,
                    course.area,
                    course.duration,
                );
            }
        }
    }

    /// Searches from the images of some courses.
    pub fn search_over_seams(&mut self, courses: &[&Course]) {
        let (period, root) = (self.bouncer.bodies.period, self.broadphase.tree().root());
        // An image can meet the root only if the course comes within a period of its far side.
        let lap = |period: f32| if period > 0.0 { period } else { f32::MAX };
        let lap = vec2(lap(period.0.x), lap(period.0.y));
        let inner = Bounds::new(root.max - lap, root.min + lap);
        for course in courses.iter().filter(|course| !inner.contains(course.area)) {
            for shift in period.images().map(|image| period.shift(image)) {
                let area = course.area.shifted(shift);
                if area.meets(root) {
                    let motion =
                        Motion { position: course.motion.position + shift, ..course.motion };
                    self.search_balls(&[&Course { motion, area, ..**course }], area);
                }
            }
        }
    }

    #[inline(never)]
    fn search_balls(&mut self, courses: &[&Course], area: Bounds) {
        let (tree, Bouncer { bodies, budget, frame, .. }) =
            (self.broadphase.tree(), &mut self.bouncer);
        let mut walk = tree.search(area);
        let mut is_done = courses.iter().all(|course| bodies.is(course.ball, flags::SPENT));
        while !is_done {
            let mut found = [Sieve::EMPTY; 2];
            bodies.backend().run(Search {
                tree,
                bodies,
                courses,
                walk: &mut walk,
                found: &mut found,
            });
            is_done = found[0].has_room();
            for (course, found) in courses.iter().zip(&mut found) {
                while let Some(other) = found.next_child() {
                    if other != course.ball
                        && !is_plain_knock(bodies, frame, course.ball, other)
                        && bodies.can_meet(course.ball, other)
                    {
                        foresee_pair(self.queue, bodies, frame, course.ball, &course.motion, other);
                    }
                    walk.visits += 1;
                }
            }
            is_done |= !budget.pay_for(bodies, courses[0].ball, &mut walk.visits);
        }
    }
}

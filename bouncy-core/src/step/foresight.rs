//! Foreseeing each ball's next event.

use super::motion::{Meeting, NOISE, circle_time};
use super::{Engine, Motion, first_meeting};
use crate::simd::{Job, Lanes};
use crate::store::{Other, Sieve, Tree, Walk, flags};
use crate::{Bounds, Edge, Vec2};

/// A ball searches this many radii along its path at first, and twice as far each time that it
/// gets there, so that a fast one in a crowd searches little and one in the open seldom.
pub(super) const LOOKOUT: f32 = 8.0;
/// Events take approaches from this part of the solver's limit, so that none falls between them.
const OVERLAP: f32 = 0.7;

/// A ball's path, and a box around the stretch of it that is searched.
#[derive(Clone, Copy)]
struct Course {
    ball: usize,
    motion: Motion,
    area: Bounds,
}

/// Walks on until it has found all the leaves that it can hold, each with the balls that it met.
struct Search<'s, 'a>(&'s Tree<'a>, &'s mut Walk);

impl Job for Search<'_, '_> {
    type Output = Sieve;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Sieve {
        let (tree, mut walk, mut found) = (self.0.view(), *self.1, Sieve::EMPTY);
        while found.has_room()
            && let Some(leaf) = walk.next_leaf::<L>(&tree)
        {
            found.add(leaf, tree.meeting::<L>(0, leaf, walk.area));
        }
        *self.1 = walk;
        found
    }
}

impl Course {
    const BLANK: Self = Self {
        ball: 0,
        motion: Motion { position: Vec2::ZERO, velocity: Vec2::ZERO, acceleration: Vec2::ZERO },
        area: Bounds::new(Vec2::ZERO, Vec2::ZERO),
    };
}

/// One area to search for two courses, unless it is much wider than either's.
#[cfg_attr(small, inline(never))]
fn shared_area([a, b]: &[Course; 2]) -> Option<Bounds> {
    let (area, girth) = (a.area.union(b.area), |area: Bounds| area.size().taxicab());
    (girth(area) < 3.0 * girth(a.area).lesser(girth(b.area))).then_some(area)
}

impl Engine<'_> {
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn acceleration(&self, ball: usize) -> Vec2 {
        self.field.on_all_but::<f32>(flags::STEADY, &self.balls, ball).into()
    }

    /// A ball's motion from the time on its clock.
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn motion(&self, ball: usize) -> Motion {
        let velocity =
            if self.balls.is(ball, flags::INERT) { Vec2::ZERO } else { self.balls.velocity(ball) };
        Motion {
            position: self.balls.position(ball),
            velocity,
            acceleration: self.acceleration(ball),
        }
    }

    /// Searches for a ball's next event, and leaves the path searched in the tree for others to find.
    pub(super) fn foresee(&mut self, ball: usize, lookouts: u32) {
        if let Some(course) = self.set_out(ball, lookouts) {
            self.search_around(&[course], course.area);
        }
    }

    /// The same for two balls that touch, which can often share one search.
    #[cfg_attr(small, inline(never))]
    pub(super) fn foresee_both(&mut self, a: usize, b: usize) {
        let mut courses = [Course::BLANK; 2];
        let mut count = 0;
        for &ball in &[a, b] {
            if let Some(course) = self.set_out(ball, 0) {
                courses[count % 2] = course;
                count += 1;
            }
        }
        if count == 2
            && let Some(area) = shared_area(&courses)
        {
            return self.search_around(&courses, area);
        }
        for course in courses.iter().take(count) {
            self.search_around(core::slice::from_ref(course), course.area);
        }
    }

    /// Foresees the edges, and chooses the stretch of path to search.
    #[cfg_attr(small, inline(never))]
    fn set_out(&mut self, ball: usize, lookouts: u32) -> Option<Course> {
        if self.balls.is(ball, flags::INERT) {
            return None;
        }
        let (motion, now, radius) =
            (self.motion(ball), self.balls.clock[ball], self.balls.radius(ball));
        let mut stretch = self.foresee_edge(ball, &motion);
        let reach = LOOKOUT * radius * (1u32 << lookouts) as f32;
        if reach < motion.velocity.taxicab() * stretch && lookouts < 31 {
            stretch = reach / motion.velocity.taxicab();
            self.queue.offer(ball, now + stretch, Other::Lookout(lookouts + 1));
        }
        let area = motion.hull(stretch).padded(1.001 * radius);
        if self.balls.is(ball, flags::ROVING) || !self.frame.is_solving {
            self.tree.replace(ball, area);
        }
        Some(Course { ball, motion, area })
    }

    fn search_around(&mut self, courses: &[Course], area: Bounds) {
        if self.search_balls(courses, area) && self.obstacles.book.slots.len > 0 {
            for Course { ball, motion, area } in courses {
                self.for_obstacles_near(*ball, *area, &mut |engine, slot| {
                    engine.foresee_obstacle(*ball, motion, slot)
                });
            }
        }
    }

    /// Says whether there was work enough to finish.
    #[cfg_attr(small, inline(never))]
    fn search_balls(&mut self, courses: &[Course], area: Bounds) -> bool {
        let (mut walk, mut is_done) = (self.tree.search(area), self.settings.no_collisions);
        while !is_done {
            let mut found = self.settings.backend.run(Search(&self.tree, &mut walk));
            is_done = found.has_room();
            while let Some(other) = found.next_child() {
                let path = self.tree.get(other);
                for course in courses {
                    if (other != course.ball) & path.meets(course.area)
                        && self.can_meet(course.ball, other)
                    {
                        self.foresee_pair(course.ball, &course.motion, other);
                    }
                }
                walk.visits += 1;
            }
            if !self.pay_for(courses[0].ball, &mut walk) {
                courses[1..].iter().for_each(|course| self.give_up(course.ball));
                return false;
            }
        }
        true
    }

    /// Returns how long the ball keeps this course at most.
    pub(super) fn foresee_edge(&mut self, ball: usize, motion: &Motion) -> f32 {
        let now = self.balls.clock[ball];
        let left = self.frame.horizon - now;
        let too_slow = |edge: Edge, approach| self.leaves_to_solver(ball, edge.normal(), approach);
        let Some((time, edge)) = self.next_edge(ball, motion, left, too_slow) else { return left };
        self.queue.offer(ball, (now + time).lesser(self.frame.horizon), Other::Edge(edge));
        time
    }

    #[inline]
    pub(super) fn foresee_pair(&mut self, ball: usize, motion: &Motion, other: usize) {
        let now = self.balls.clock[ball];
        let theirs = self.motion(other).after(now - self.balls.clock[other]);
        let relative = motion.relative_to(&theirs);
        if relative.position.dot(relative.velocity) >= 0.0 && relative.acceleration == Vec2::ZERO {
            return;
        }
        let reach = self.balls.radius(ball) + self.balls.radius(other);
        let noise = NOISE * (motion.velocity.taxicab() + theirs.velocity.taxicab());
        let Some(time) = circle_time(&relative, reach, self.frame.horizon - now, noise) else {
            return;
        };

        let unusual =
            flags::ENGAGED | flags::DRAINED | if self.frame.is_solving { flags::PILED } else { 0 };
        let is_unusual = (self.balls.flags[ball] | self.balls.flags[other]) & unusual != 0;
        if !is_unusual || self.is_impact(ball, other, &relative.after(time)) {
            self.queue.offer(ball, (now + time).lesser(self.frame.horizon), Other::Ball(other));
        }
    }

    /// Whether two balls that meet, one of them in the solver's care, should bounce.
    fn is_impact(&self, ball: usize, other: usize, relative: &Motion) -> bool {
        let Some((normal, distance)) = relative.position.direction() else { return false };
        let is_fast =
            -relative.velocity.dot(normal) > OVERLAP * self.pair_impact_speed(ball, other, normal);
        (is_fast || self.balls.is(other, flags::INERT))
            && !self.balls.is(other, flags::DRAINED)
            && !self.pass_through(ball, other, distance)
    }

    pub(super) fn foresee_obstacle(&mut self, ball: usize, motion: &Motion, slot: usize) {
        let (now, radius) = (self.balls.clock[ball], self.balls.radius(ball));
        let carried = self.obstacles.get(slot).velocity;
        let relative = Motion { velocity: motion.velocity - carried, ..*motion };
        let noise = NOISE * (motion.velocity.taxicab() + carried.taxicab());
        let counts = |&Meeting { time, normal, on_end }: &Meeting| {
            let end = crate::obstacle::Proximity { normal, distance: radius, on_end };
            !self.leaves_to_solver(ball, normal, -relative.velocity_at(time).dot(normal))
                && !self.is_hidden(ball, motion.position_at(time), now + time, slot, end)
        };
        let capsule = self.capsule_at(slot, now);
        if let Some(meeting) =
            first_meeting(&relative, radius, &capsule, self.frame.horizon - now, noise, &counts)
        {
            self.queue.offer(
                ball,
                (now + meeting.time).lesser(self.frame.horizon),
                Other::Obstacle(slot),
            );
        }
    }

    fn leaves_to_solver(&self, ball: usize, normal: Vec2, approach: f32) -> bool {
        self.balls.is(ball, flags::ENGAGED)
            && approach <= OVERLAP * self.surface_impact_speed(ball, normal)
    }
}

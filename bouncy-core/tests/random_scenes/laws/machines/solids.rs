//! Machines stop the balls that they should, and let none sleep that they should move.

use super::tracks::Track;
use super::{Step, is_zone};
use crate::laws::sides::MOST_DEPTH;
use crate::laws::{Law, Record, Wall};
use crate::outline::{Course, Nearest, Point};
use bouncy_core::{BallId, Boundary, ObstacleId, Party, Surface, World};
use std::collections::BTreeSet;

/// A one-way surface must stop a ball where its normal leans this far the way that balls pass.
const CLEAR_LEAN: f64 = 0.1;
/// In radii.
const TOUCHING: f64 = 1e-3;
/// In radii a second: no ball sleeps on a surface this fast.
const STIRRING: f64 = 0.5;

#[derive(Default)]
pub struct Solids {
    /// Each ball that has been wholly beyond a one-way surface, and has not neared its ends since.
    beyond: BTreeSet<(ObstacleId, BallId)>,
}

impl Solids {
    pub fn check(&mut self, id: ObstacleId, step: &Step, record: &mut Record) {
        let course = &step.courses[&id];
        for track in step.tracks.values().filter(|it| !it.slept || course.top_speed > 0.0) {
            let laws = match course.obstacle.one_way {
                None => [Law::NoCrossing, Law::NoSinking],
                Some(_) if self.is_beyond(id, course, track) => [Law::NoWayBack; 2],
                Some(_) => continue,
            };
            check_ball(id, course, track, laws, record);
        }
    }

    fn is_beyond(&mut self, id: ObstacleId, course: &Course, track: &Track) -> bool {
        let start = track.before.position.into();
        let Nearest { distance, normal } = course.nearest(start, 0.0);
        let stride = track.length() + (track.top_speed() + course.top_speed) * track.dt;
        let reach = stride + 2.0 * track.radius + (distance - track.radius).max(0.0);
        let is_near = |&end: &Point| (end - start).length() < reach;
        if course.outline.ends().iter().any(is_near) || course.lean(normal, 0.0) < Some(CLEAR_LEAN)
        {
            self.beyond.remove(&(id, track.id));
        } else if distance >= track.radius {
            self.beyond.insert((id, track.id));
        }
        self.beyond.contains(&(id, track.id))
    }
}

fn check_ball(id: ObstacleId, course: &Course, track: &Track, laws: [Law; 2], record: &mut Record) {
    let ([crossing, sinking], ball, obstacle) = (laws, track.id.index(), id.index());
    let least = (1.0 - f64::from(MOST_DEPTH)) * track.radius;
    let mut note = |law, what: &str| {
        let (from, velocity) = (track.before.position, track.before.velocity);
        let detail = format!("obstacle {obstacle}, from {from:?} at {velocity:?}");
        record.note(law, format_args!("ball {ball} {what} {detail}"));
    };
    if track.crossed(course) {
        note(crossing, "went through");
    }
    let Some(after) = track.after else { return };
    let distance = course.nearest(after.position.into(), track.dt).distance;
    if distance.is_nan() || distance <= least {
        note(sinking, &format!("is {:.1}% into", 100.0 * (1.0 - distance / track.radius)));
    } else if track.flew_freely && track.flight_near(course, least).next().is_some() {
        note(crossing, "flew freely through");
    }
}

/// An impact lies on the surface, and on a side that stops balls.
pub fn check_impacts(step: &Step, world: &World, record: &mut Record) {
    for impact in world.impacts() {
        let Party::Obstacle { id, .. } = impact.other else { continue };
        let (course, time) = (&step.courses[&id], f64::from(impact.time));
        let radius = step.tracks[&impact.ball].radius;
        let center = Point::from(impact.point) + Point::from(impact.normal) * radius;
        let gap = course.nearest(center, time).distance / radius - 1.0;
        let is_open = course.lean(impact.normal.into(), time).is_some_and(|lean| lean < -1e-3);
        if is_zone(course) || is_open || gap > f64::from(MOST_DEPTH) {
            record.note(Law::NoHindrance, format_args!("{gap:.3} radii off, {impact:?}"));
        }
    }
}

pub fn check_sleepers(step: &Step, world: &World, record: &mut Record) {
    let walls = Wall::all(world);
    for track in step.tracks.values().filter(|track| track.slept) {
        let (ball, center) = (track.before, Point::from(track.before.position));
        let is_stirred = |distance: f64, normal: Point, velocity: Point, surface: Surface| {
            let grips = surface.friction.unwrap_or(ball.friction) > 0.0
                && track.gravity.unit().dot(normal) < -0.5;
            let rubbing = velocity.dot(normal.perp()) + f64::from(surface.belt);
            let speed = velocity.dot(normal).abs() + if grips { rubbing.abs() } else { 0.0 };
            (distance / track.radius - 1.0).abs() < TOUCHING && speed > STIRRING * track.radius
        };
        let mut note = |place: &dyn std::fmt::Debug| {
            record.note(
                Law::KeptAwake,
                format_args!("ball {} sleeps on {place:?}", track.id.index()),
            );
        };
        for (id, course) in step.courses.iter().filter(|(_, course)| !is_zone(course)) {
            let Nearest { distance, normal } = course.nearest(center, step.dt);
            let velocity = course.velocity_at(center - normal * distance, step.dt);
            if course.lean(normal, step.dt).is_none_or(|lean| lean > CLEAR_LEAN)
                && is_stirred(distance, normal, velocity, course.obstacle.surface)
            {
                note(id);
            }
        }
        for wall in &walls {
            let distance = wall.distance(ball.position).into();
            if let Boundary::Wall(surface) = world.edge(wall.edge)
                && is_stirred(distance, wall.inward.into(), Point::default(), surface)
            {
                note(&wall.edge);
            }
        }
    }
}

//! A ball that nothing holds flies freely: through sensors, through one-way surfaces from behind,
//! and out of its sleep when a machine has left it in the air.

use super::tracks::Track;
use super::{Step, is_zone};
use crate::laws::{Law, Record, Wall};
use crate::outline::{Course, Nearest, Point};
use bouncy_core::World;

/// A surface whose gap to a ball is within this many radii of zero may be holding it.
const NEAR: f64 = 0.2;

pub fn check(step: &Step, world: &World, record: &mut Record) {
    let walls = Wall::all(world);
    for track in step.tracks.values() {
        let Some(after) = track.after.filter(|_| !track.flew_freely && !track.was_struck) else {
            continue;
        };
        // Without gravity, a ball that is all but still is put to sleep.
        let dozed = track.gravity == Point::default() && world.is_asleep(track.id);
        let is_held = dozed
            || walls.iter().any(|wall| may_meet_wall(track, wall))
            || step.tracks.values().any(|other| other.id != track.id && may_meet(track, other))
            || step.courses.values().any(|course| may_hold(course, track));
        if !is_held {
            let [from, to] = [track.before, after].map(|it| (it.position, it.velocity));
            let ball = track.id.index();
            record.note(Law::NoHindrance, format_args!("ball {ball} went from {from:?} to {to:?}"));
        }
    }
}

fn may_meet_wall(track: &Track, wall: &Wall) -> bool {
    let reach = (1.0 + NEAR) * track.radius + track.top_speed() * track.dt;
    f64::from(wall.distance(track.before.position)) < reach
}

fn may_meet(track: &Track, other: &Track) -> bool {
    let ways = (track.top_speed() + other.top_speed()) * track.dt + other.length();
    let apart = f64::from((track.before.position - other.before.position).length());
    apart < (1.0 + NEAR) * (track.radius + other.radius) + ways
}

fn may_hold(course: &Course, track: &Track) -> bool {
    let stops = |(time, Nearest { distance, normal }): (f64, Nearest)| {
        let is_halfway = distance < (1.0 - NEAR) * track.radius;
        course.lean(normal, time).is_none_or(|lean| lean > -0.05 && !is_halfway)
    };
    !is_zone(course) && track.flight_near(course, (1.0 + NEAR) * track.radius).any(stops)
}

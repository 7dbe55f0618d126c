//! Sensors and pockets report what the geometry says, when it says so.

use super::Step;
use super::tracks::Track;
use crate::laws::{Law, Record};
use crate::outline::{Course, Point};
use bouncy_core::{BallId, Crossing, ObstacleId, Passage, Report, World};
use std::collections::BTreeSet;

/// How far from a zone's boundary a ball may be when it is said to cross, in its radii.
const BLUR: f64 = 0.02;

type Pairs = BTreeSet<(ObstacleId, BallId)>;

#[derive(Default)]
pub struct Zones {
    /// By the crossings so far.
    inside: Pairs,
}

impl Zones {
    pub fn check(&mut self, step: &Step, world: &World, report: &Report, record: &mut Record) {
        if !world.crossings().is_sorted_by_key(|crossing| crossing.time) {
            record.note(Law::SensorsAgree, format_args!("the crossings are out of order"));
        }
        let mut visited = self.inside.clone();
        for crossing in world.crossings() {
            let pair = (crossing.obstacle, crossing.ball);
            let is_in_turn = match crossing.passage {
                Passage::Entered => self.inside.insert(pair),
                Passage::Left => self.inside.remove(&pair),
                _ => true,
            };
            if !is_in_turn {
                record.note(Law::SensorsAgree, format_args!("twice running, {crossing:?}"));
            }
            visited.insert(pair);
            check_instant(&crossing, step, world, record);
        }
        self.check_removals(step, world, report, record);
        for (&id, course) in &step.courses {
            for track in step.tracks.values() {
                let pair = (id, track.id);
                if course.obstacle.sensor {
                    let states = [&self.inside, &visited].map(|pairs| pairs.contains(&pair));
                    check_sensor(id, course, track, states, record);
                }
                if course.obstacle.pocket {
                    check_pocket(id, course, track, record);
                }
            }
        }
    }

    fn check_removals(&self, step: &Step, world: &World, report: &Report, record: &mut Record) {
        let gone = step.tracks.values().filter(|track| track.after.is_none());
        let gone: Vec<BallId> = gone.map(|track| track.id).collect();
        let told = world.crossings().filter(|crossing| crossing.passage == Passage::Pocketed);
        let mut told: Vec<BallId> = told.map(|crossing| crossing.ball).collect();
        told.sort();
        if gone != told || gone.len() != report.pocketed as usize {
            let detail = format!("{gone:?} went, with {told:?} reported of {}", report.pocketed);
            record.note(Law::PocketsAgree, format_args!("{detail}"));
        }
        if let Some(pair) = self.inside.iter().find(|pair| !world.contains(pair.1)) {
            record.note(Law::SensorsAgree, format_args!("gone without leaving, {pair:?}"));
        }
    }
}

fn check_instant(crossing: &Crossing, step: &Step, world: &World, record: &mut Record) {
    let (course, track) = (&step.courses[&crossing.obstacle], &step.tracks[&crossing.ball]);
    let (center, time) = (Point::from(crossing.position), f64::from(crossing.time));
    let (law, is_zone, reach) = match crossing.passage {
        Passage::Pocketed => (Law::PocketsAgree, course.obstacle.pocket, 0.0),
        _ => (Law::SensorsAgree, course.obstacle.sensor, 1.0),
    };
    let gap = course.nearest(center, time).distance / track.radius - reach;
    let drops = |other: Crossing| {
        (other.ball, other.passage, other.time) == (crossing.ball, Passage::Pocketed, crossing.time)
    };
    // A new ball is found wherever it was put, and a pocketed one leaves from wherever it is.
    let may_be_deep = match crossing.passage {
        Passage::Left => world.crossings().any(drops),
        _ => time == 0.0,
    };
    let astray = if track.flew_freely { (track.flown(time) - center).length() } else { 0.0 };
    let is_on_boundary = gap <= BLUR && (gap >= -BLUR || may_be_deep);
    if !(is_zone && is_on_boundary && astray <= BLUR * track.radius) {
        record.note(law, format_args!("{gap:.3} radii out and {astray} astray, {crossing:?}"));
    }
}

fn check_sensor(
    id: ObstacleId,
    course: &Course,
    track: &Track,
    [is_inside, has_visited]: [bool; 2],
    record: &mut Record,
) {
    let Some(after) = track.after else { return };
    let mut note = |what: &str| {
        let (ball, sensor) = (track.id.index(), id.index());
        record.note(Law::SensorsAgree, format_args!("ball {ball} {what} sensor {sensor}"));
    };
    let gap = course.nearest(after.position.into(), track.dt).distance / track.radius - 1.0;
    if is_inside && gap > BLUR {
        note(&format!("has not left, but is {gap:.3} radii from"));
    } else if !is_inside && gap < -BLUR {
        note(&format!("has not entered, but is {:.3} radii into", -gap));
    } else if !has_visited && came_within(course, track, (1.0 - BLUR) * track.radius) {
        note("passed unseen through");
    }
}

fn check_pocket(id: ObstacleId, course: &Course, track: &Track, record: &mut Record) {
    if track.after.is_some() && came_within(course, track, -BLUR * track.radius) {
        let (ball, pocket) = (track.id.index(), id.index());
        record.note(Law::PocketsAgree, format_args!("ball {ball} has been in pocket {pocket}"));
    }
}

/// Whether a ball's centre is known to have come within `reach` of a zone.
fn came_within(course: &Course, track: &Track, reach: f64) -> bool {
    if track.flew_freely {
        return track.flight_near(course, reach).next().is_some();
    }
    // An impact between balls that overlap places one of them only roughly.
    let is_deep = |&(time, center): &(f64, Point)| {
        let doubt = if time == track.dt { 0.0 } else { 0.2 * track.radius };
        course.nearest(center, time).distance < reach - doubt
    };
    track.sightings.iter().any(is_deep) || (course.outline.is_closed && track.crossed(course))
}

//! What can be known of each ball's way through a step.

use crate::outline::{Course, Nearest, Point};
use bouncy_core::{Ball, BallId, Party, World};
use std::collections::BTreeMap;

/// A way is followed in strides of no less than this many radii.
const LEAST_STRIDE: f64 = 0.02;

pub struct Track {
    pub id: BallId,
    pub before: Ball,
    /// Unless it has been removed.
    pub after: Option<Ball>,
    pub radius: f64,
    /// It was asleep both before and after.
    pub slept: bool,
    /// Times and places: the start, each impact, and the end.
    pub sightings: Vec<(f64, Point)>,
    pub was_struck: bool,
    /// It ended where and as gravity alone would have had it.
    pub flew_freely: bool,
    pub gravity: Point,
    pub dt: f64,
}

impl Track {
    pub fn begin_all(world: &World, dt: f32) -> BTreeMap<BallId, Self> {
        let begin = |(id, before): (BallId, Ball)| Self {
            id,
            before,
            after: None,
            radius: before.radius.into(),
            slept: world.is_asleep(id),
            sightings: vec![(0.0, before.position.into())],
            was_struck: false,
            flew_freely: false,
            gravity: world.gravity().into(),
            dt: dt.into(),
        };
        world.iter().map(begin).map(|track| (track.id, track)).collect()
    }

    pub fn end_all(tracks: &mut BTreeMap<BallId, Self>, world: &World) {
        for impact in world.impacts() {
            let other = if let Party::Ball { id, .. } = impact.other { Some(id) } else { None };
            for (id, side) in [(Some(impact.ball), 1.0), (other, -1.0)] {
                let Some(track) = id.and_then(|id| tracks.get_mut(&id)) else { continue };
                let arm = Point::from(impact.normal) * (side * track.radius);
                track.sightings.push((impact.time.into(), Point::from(impact.point) + arm));
                track.was_struck = true;
            }
        }
        for track in tracks.values_mut() {
            track.end(world);
        }
    }

    fn end(&mut self, world: &World) {
        self.after = world.get(self.id);
        let Some(after) = self.after else { return };
        self.slept &= world.is_asleep(self.id);
        let (position, velocity) = (Point::from(after.position), Point::from(after.velocity));
        self.sightings.push((self.dt, position));
        let gained = velocity - self.before.velocity.into();
        let rounding = 1e-5 * (position.length() + self.top_speed() * self.dt);
        self.flew_freely = !self.was_struck
            && (position - self.flown(self.dt)).length() <= 1e-3 * self.radius + rounding
            && (gained - self.gravity * self.dt).length() <= 1e-4 * self.top_speed();
    }

    /// Where free flight would have taken it.
    pub fn flown(&self, time: f64) -> Point {
        let mean_velocity = Point::from(self.before.velocity) + self.gravity * (time / 2.0);
        Point::from(self.before.position) + mean_velocity * time
    }

    /// Of free flight.
    pub fn top_speed(&self) -> f64 {
        f64::from(self.before.velocity.length()) + self.gravity.length() * self.dt
    }

    /// The length of the way from sighting to sighting.
    pub fn length(&self) -> f64 {
        self.sightings.windows(2).map(|leg| (leg[1].1 - leg[0].1).length()).sum()
    }

    /// The instants at which free flight would bring its centre within `reach` of a machine.
    pub fn flight_near(&self, course: &Course, reach: f64) -> impl Iterator<Item = (f64, Nearest)> {
        let speed = (self.top_speed() + course.top_speed).max(f64::MIN_POSITIVE);
        let at = move |time: f64| (time, course.nearest(self.flown(time), time));
        let next = move |&(time, nearest): &(f64, Nearest)| {
            let stride = (nearest.distance - reach).max(LEAST_STRIDE * self.radius);
            (time < self.dt).then(|| at((time + stride / speed).min(self.dt)))
        };
        std::iter::successors(Some(at(0.0)), next).filter(move |it| it.1.distance < reach)
    }

    /// Whether it ended on the other side of a machine's spine from where it began. Between
    /// sightings it may have flown or been carried along, so both must say so.
    pub fn crossed(&self, course: &Course) -> bool {
        /// In radians of the machine's motion.
        const LONGEST_CHORD: f64 = 0.05;
        let (mut if_flown, mut if_carried) = (false, false);
        for leg in self.sightings.windows(2) {
            let [(start, from), (end, to)] = [leg[0], leg[1]];
            let chords = 2 + ((end - start) * course.rate() / LONGEST_CHORD) as usize;
            let at = |n: usize| {
                let part = n as f64 / chords as f64;
                let sag = self.gravity * ((end - start).powi(2) * part * (part - 1.0) / 2.0);
                course.carried_back(from + (to - from) * part + sag, start + (end - start) * part)
            };
            if_carried ^= course.outline.parts(at(0), at(chords));
            if !course.outline.is_closed {
                if_flown ^= (0..chords).filter(|&n| course.outline.parts(at(n), at(n + 1))).count()
                    % 2
                    == 1;
            }
        }
        if_carried && (if_flown || course.outline.is_closed)
    }
}

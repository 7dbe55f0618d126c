//! The laws of machines.

mod queries;
mod solids;
mod tracks;
mod unheld;
mod zones;

use super::{Law, Record};
use crate::outline::{Course, Outline};
use bouncy_core::{BallId, ObstacleId, Report, Vec2, World};
use std::collections::BTreeMap;
use tracks::Track;

/// One step, as the laws see it.
struct Step {
    /// Every obstacle, as it began the step.
    courses: BTreeMap<ObstacleId, Course>,
    tracks: BTreeMap<BallId, Track>,
    dt: f64,
}

pub struct Watch {
    machines: Vec<ObstacleId>,
    step: Option<Step>,
    solids: solids::Solids,
    zones: zones::Zones,
}

fn points(world: &World, id: ObstacleId) -> Vec<Vec2> {
    world.polyline_points(id).collect()
}

impl Watch {
    pub fn new(machines: &[ObstacleId]) -> Self {
        let (solids, zones) = Default::default();
        Self { machines: machines.to_vec(), step: None, solids, zones }
    }

    pub fn before_step(&mut self, world: &World, dt: f32) {
        if self.machines.is_empty() {
            return;
        }
        let course = |(id, obstacle)| (id, Course::new(obstacle, &points(world, id)));
        let courses = world.obstacles().map(course).collect();
        self.step = Some(Step { courses, tracks: Track::begin_all(world, dt), dt: dt.into() });
    }

    pub fn after_step(&mut self, world: &World, report: &Report, record: &mut Record) {
        let Some(mut step) = self.step.take() else { return };
        Track::end_all(&mut step.tracks, world);
        self.zones.check(&step, world, report, record);
        solids::check_impacts(&step, world, record);
        solids::check_sleepers(&step, world, record);
        queries::check(&step, world, record);
        unheld::check(&step, world, record);
        for &id in &self.machines {
            let course = &step.courses[&id];
            check_course(id, course, world, step.dt, record);
            let is_excused = report.pinched > 0 && course.top_speed > 0.0;
            if !is_zone(course) && !is_excused {
                self.solids.check(id, &step, record);
            }
        }
    }
}

fn is_zone(course: &Course) -> bool {
    course.obstacle.sensor || course.obstacle.pocket
}

fn check_course(id: ObstacleId, course: &Course, world: &World, dt: f64, record: &mut Record) {
    /// As a part of its distance from the origin and of its way.
    const ROUNDING: f64 = 1e-5;
    let now = Outline::new(world.get_obstacle(id).unwrap().shape, &points(world, id));
    let scale = now.reach(Default::default()) + course.top_speed * dt;
    for (before, after) in course.outline.landmarks().into_iter().zip(now.landmarks()) {
        let error = (course.carried_back(after, dt) - before).length();
        if error.is_nan() || error > ROUNDING * scale {
            record
                .note(Law::KeepsCourse, format_args!("obstacle {} is {error} astray", id.index()));
        }
    }
}

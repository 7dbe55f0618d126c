//! An independent record of which balls are in which sensors.

use bouncy_core::{BallId, ObstacleId, Passage, Report, World};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Sensors {
    inside: BTreeSet<(ObstacleId, BallId)>,
    /// Crossings have been lost, so the record is no longer whole.
    has_gaps: bool,
}

impl Sensors {
    /// Removing a ball or a sensor gives no crossing, and nor does switching a sensor off.
    pub fn forget_the_gone(&mut self, world: &World) {
        let is_sensor = |id| world.get_obstacle(id).is_some_and(|obstacle| obstacle.sensor);
        self.inside.retain(|&(sensor, ball)| is_sensor(sensor) && world.contains(ball));
    }

    /// Checks the crossings of a step of `dt`.
    pub fn follow(&mut self, world: &World, report: &Report, dt: f32) {
        self.has_gaps |= report.lost_events > 0;
        for crossing in world.crossings() {
            let zone = world.get_obstacle(crossing.obstacle).expect("a crossing of nothing");
            let pair = (crossing.obstacle, crossing.ball);
            let is_in_order = match crossing.passage {
                Passage::Entered => zone.sensor && (self.inside.insert(pair) || self.has_gaps),
                Passage::Left => zone.sensor && (self.inside.remove(&pair) || self.has_gaps),
                _ => zone.pocket && !world.contains(crossing.ball),
            };
            assert!(is_in_order, "out of turn: {crossing:?}");
            assert!((0.0..=dt).contains(&crossing.time), "outside a step of {dt}: {crossing:?}");
            assert_eq!(zone.tag, crossing.obstacle_tag);
        }
        let have_all_left = self.inside.iter().all(|&(_, ball)| world.contains(ball));
        assert!(have_all_left || self.has_gaps, "a ball went without leaving its sensor");
    }
}

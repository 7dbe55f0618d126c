//! Every lane width, and either storage, gives the same bits.

use crate::recipe::*;
use crate::support::*;
use bouncy_core::unstable::{Lanes, force_lanes};
use proptest::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};

/// No lane width divides it, so every loop has a remainder.
const BALLS: usize = 2_003;
const WIDTH: f32 = 200.0;
/// Enough balls, added or removed at once, to have the rest sorted again.
const BATCH: usize = 301;
/// A pile this shallow sleeps in a few seconds.
const MOST_SECONDS_TO_SLEEP: f32 = 15.0;

/// A world, and a running hash of its states and events after each step.
struct Trace {
    world: HeapWorld,
    hasher: DefaultHasher,
    hashes: Vec<u64>,
    /// With balls, obstacles and edges.
    impacts: [usize; 3],
    drained: usize,
}

impl Trace {
    fn step(&mut self) {
        let Self { world, hasher, .. } = self;
        let report = world.checked_step(DT);
        assert!(report.is_complete(), "{report:?} at {}", world.time());
        (world.state_hash(), world.asleep_count()).hash(hasher);
        for Impact { time, ball, other, point, normal, impulse, .. } in world.impacts() {
            let numbers = [time, point.x, point.y, normal.x, normal.y, impulse];
            (ball, other, numbers.map(f32::to_bits)).hash(hasher);
            match other {
                Party::Ball { .. } => self.impacts[0] += 1,
                Party::Obstacle { .. } => self.impacts[1] += 1,
                _ => self.impacts[2] += 1,
            }
        }
        for Drained { id, edge, position, velocity, .. } in world.drained() {
            let numbers = [position.x, position.y, velocity.x, velocity.y];
            (id, edge, numbers.map(f32::to_bits)).hash(hasher);
            self.drained += 1;
        }
        self.hashes.push(hasher.finish());
    }

    fn play(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as usize).for_each(|_| self.step());
    }

    #[track_caller]
    fn play_until_asleep(&mut self) {
        let deadline = self.world.time() + f64::from(MOST_SECONDS_TO_SLEEP);
        while self.awake() > 0 {
            assert!(self.world.time() < deadline, "{} are still awake", self.awake());
            self.step();
        }
    }

    fn awake(&self) -> usize {
        self.world.len() - self.world.asleep_count()
    }

    /// Adds balls at free spots between two heights, in no spatial order.
    fn scatter(&mut self, count: usize, heights: [f32; 2], template: Ball, rng: &mut SeededRng) {
        let band = Bounds::new(vec2(0.0, heights[0]), vec2(WIDTH, heights[1]));
        let spawn = Spawn::new(template, band).with_radius(0.3..=0.5).with_speed(0.0..=10.0);
        for _ in 0..count {
            spawn.place(&mut self.world, rng).unwrap();
        }
    }
}

/// Gravel falls through pegs and sleeps. A plough wakes it, it is thinned out and rained on, and
/// then it pours through the floor.
fn landslide(lanes: Lanes) -> Vec<u64> {
    let (mut world, mut rng) = (closed_box(WIDTH, 40.0, 10.0), SeededRng::new(1));
    force_lanes(&mut world, lanes);
    for x in (5..WIDTH as u16).step_by(10).map(f32::from) {
        world.add_obstacle(Obstacle::peg(vec2(x, 9.0), 0.6)).unwrap();
        world.add_obstacle(Obstacle::segment(vec2(x + 3.0, 2.0), vec2(x + 5.0, 4.0), 0.1)).unwrap();
    }
    let plough = Obstacle::segment(vec2(1.0, 5.0), vec2(1.0, 12.0), 0.2);
    let plough = world.add_obstacle(plough).unwrap();
    let mut trace =
        Trace { world, hasher: DefaultHasher::new(), hashes: vec![], impacts: [0; 3], drained: 0 };
    let gravel =
        ball(0.0, 0.0).with_restitution(0.3).with_friction(0.5).with_rolling_resistance(0.1);
    trace.scatter(BALLS, [0.0, 20.0], gravel, &mut rng);
    trace.play_until_asleep();

    trace.world.update_obstacle(plough, |it| it.velocity = vec2(3.0, 0.0)).unwrap();
    trace.play(0.5);
    assert!(trace.awake() > 0, "the plough woke nothing");

    trace.world.retain(|id, _| id.index() >= BATCH);
    trace.scatter(BATCH, [14.0, 30.0], ball(0.0, 0.0).with_gravity_scale(2.0), &mut rng);
    trace.play(1.0);
    assert!(trace.awake() > BALLS / 2, "only {} are awake", trace.awake());

    trace.world.set_drag(0.2).unwrap();
    trace.world.set_edge(Edge::MinY, Boundary::Drain).unwrap();
    trace.play(0.5);
    trace.world.set_collisions(false);
    trace.play(0.5);
    assert!(trace.drained > BATCH, "only {} drained", trace.drained);
    assert!(!trace.impacts.contains(&0), "impacts of each kind: {:?}", trace.impacts);
    trace.hashes
}

#[test]
fn lane_widths_agree_on_every_step_of_a_landslide() {
    let mut widths = Lanes::available();
    let expected = landslide(widths.next().unwrap());
    for lanes in widths {
        let hashes = landslide(lanes);
        let parting = hashes.iter().zip(&expected).position(|(hash, expected)| hash != expected);
        assert_eq!(parting, None, "the step at which {} lanes differ", lanes.name());
    }
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn storages_and_lane_widths_give_the_same_bits(recipe in recipes()) {
        let mut fixed = Box::new(FixedWorld::<MOST_BALLS, 6>::new());
        recipe.fill(&mut *fixed);
        recipe.enliven(&mut *fixed);
        let lost: u32 = (0..240).map(|_| fixed.checked_step(DT).lost_contacts).sum();
        prop_assume!(lost == 0);
        for lanes in Lanes::available() {
            let mut world = recipe.world();
            recipe.enliven(&mut world);
            force_lanes(&mut world, lanes);
            (0..240).for_each(|_| _ = world.checked_step(DT));
            prop_assert_eq!(world.state_hash(), fixed.state_hash(), "in {} lanes", lanes.name());
        }
    }
}

//! Makes the calls, and checks the world after each.

use crate::call::Call;
use crate::ledger::Ledger;
use crate::obstacles::Capacity;
use crate::{seams, tracking};
use bouncy_core::unstable::{Lanes, force_lanes, validate};
use bouncy_core::*;

/// Panics if a call does, or leaves the world in a state that it should never be in.
pub fn check(world: HeapWorld, calls: &[Call]) {
    check_within(Capacity::ENDLESS, world, calls);
}

/// The same, for an empty world of any storage.
pub fn check_within<S: Storage + Clone>(capacity: Capacity, mut world: World<S>, calls: &[Call]) {
    // The twin never hears of a refused call, so even a hidden change would part the two in time.
    // It also runs on other lanes, and is the only one to be cloned.
    let mut twin = world.clone();
    let mut spare = world.clone();
    force_lanes(&mut twin, Lanes::available().next().unwrap());
    let (mut ledger, mut twin_ledger) = (Ledger::new(capacity), Ledger::new(capacity));
    // A heap world follows a fixed one for as long as that has contacts enough.
    let is_fixed = capacity.pieces < Capacity::ENDLESS.pieces;
    let mut follower = is_fixed.then(|| (HeapWorld::new(), Ledger::new(Capacity::ENDLESS)));

    for call in calls.iter().flat_map(|call| call.parts()) {
        match call {
            // Each takes as long as hundreds of others, and a third would show nothing new.
            Call::Step { .. } if ledger.steps_cut_short == 2 => {}
            Call::Clone { in_place: false } => twin = twin.clone(),
            Call::Clone { in_place: true } => {
                spare.clone_from(&twin);
                std::mem::swap(&mut spare, &mut twin);
            }
            _ if ledger.apply(call, &mut world).is_ok() => {
                assert!(twin_ledger.apply(call, &mut twin).is_ok(), "the twin refused {call:?}");
                follower.take_if(|_| ledger.report.lost_contacts > 0);
                if let Some((heap, heap_ledger)) = &mut follower {
                    assert!(heap_ledger.apply(call, heap).is_ok(), "the heap refused {call:?}");
                    let [own, theirs] = [Observation::of(&world), Observation::of(heap)];
                    let is_same = if ledger.report.lost_events > 0 {
                        own.without_events() == theirs.without_events()
                    } else if ledger.has_lost_events {
                        // A touch that found no room begins late.
                        own.without_touches() == theirs.without_touches()
                            && ledger.report == heap_ledger.report
                    } else {
                        own == theirs && ledger.report == heap_ledger.report
                    };
                    assert!(is_same, "a heap world differs after {call:?}");
                }
            }
            _ => {}
        }
        validate(&mut world);
        validate(&mut twin);
        let seen = Observation::of(&world);
        seen.assert_sound(&ledger);
        ledger.links.assert_agrees(&world);
        ledger.forces.assert_agrees(&world);
        tracking::assert_contacts_sound(&world);
        seams::assert_balls_within(&world);
        assert!(seen == Observation::of(&twin), "the twin differs after {call:?}");
        assert_eq!(ledger.report, twin_ledger.report, "the twin's report");
    }
    assert_eq!(world.state_hash(), twin.state_hash());
}

pub fn is_finite(vector: Vec2) -> bool {
    vector.x.is_finite() && vector.y.is_finite()
}

/// All that can be read from a world.
#[derive(PartialEq)]
struct Observation {
    /// With whether each is asleep, and held.
    balls: Vec<(BallId, Ball, [bool; 2])>,
    obstacles: Vec<(ObstacleId, Obstacle)>,
    points: Vec<Vec2>,
    /// The line and the tension of each.
    links: Vec<([Vec2; 2], f32)>,
    impacts: Vec<Impact>,
    crossings: Vec<Crossing>,
    drained: Vec<Drained>,
    touches: Vec<TouchEvent>,
    contacts: Vec<Contact>,
    counts: [usize; 3],
    the_box: (Option<Bounds>, [Boundary; 4]),
    forces: (Vec2, f32, Vec2),
    switches: (Integrator, bool, bool, u64),
    clock: (f64, u64),
    sums: (f64, f64, Vec2),
}

impl Observation {
    fn of<S: Storage>(world: &World<S>) -> Self {
        Self {
            balls: world
                .iter()
                .map(|(id, ball)| (id, ball, [world.is_asleep(id), world.is_held(id)]))
                .collect(),
            obstacles: world.obstacles().collect(),
            points: world.obstacles().flat_map(|(id, _)| world.polyline_points(id)).collect(),
            links: world
                .links()
                .map(|(id, _)| (world.link_line(id).unwrap(), world.link_tension(id).unwrap()))
                .collect(),
            impacts: world.impacts().collect(),
            crossings: world.crossings().collect(),
            drained: world.drained().collect(),
            touches: world.touch_events().collect(),
            contacts: world.contacts().collect(),
            counts: [world.len(), world.asleep_count(), world.obstacle_count()],
            the_box: (world.bounds(), Edge::ALL.map(|edge| world.edge(edge))),
            forces: (world.gravity(), world.drag(), world.wind()),
            switches: (
                world.integrator(),
                world.collisions_enabled(),
                world.sleep_enabled(),
                world.seed(),
            ),
            clock: (world.time(), world.steps()),
            sums: (world.kinetic_energy(), world.potential_energy(), world.momentum()),
        }
    }

    fn without_events(self) -> Self {
        Self {
            impacts: Vec::new(),
            crossings: Vec::new(),
            drained: Vec::new(),
            ..self.without_touches()
        }
    }

    fn without_touches(self) -> Self {
        Self { touches: Vec::new(), ..self }
    }

    fn assert_sound(&self, ledger: &Ledger) {
        // More than finite: whatever is read from a world can be written back.
        for (_, ball, _) in &self.balls {
            assert!(ball.validate().is_ok(), "{:?} in {ball:?}", ball.validate());
        }
        for (_, obstacle) in &self.obstacles {
            assert!(obstacle.validate().is_ok(), "{:?} in {obstacle:?}", obstacle.validate());
        }
        for impact in &self.impacts {
            let numbers =
                [impact.time, impact.speed, impact.impulse].iter().all(|it| it.is_finite());
            assert!(numbers && is_finite(impact.point) && is_finite(impact.normal), "{impact:?}");
        }
        assert!(self.impacts.is_sorted_by_key(|impact| impact.time), "impacts out of order");
        assert!(self.points.iter().copied().all(is_finite), "{:?}", self.points);
        for (line, tension) in &self.links {
            assert!(
                line.iter().copied().all(is_finite) && tension.is_finite(),
                "{line:?} {tension}"
            );
        }
        for crossing in &self.crossings {
            assert!(is_finite(crossing.position) && is_finite(crossing.velocity), "{crossing:?}");
        }
        for pair in self.crossings.windows(2) {
            assert!(pair[0].time <= pair[1].time, "crossings out of order: {pair:?}");
        }
        for drained in &self.drained {
            assert!(is_finite(drained.position) && is_finite(drained.velocity), "{drained:?}");
        }
        let (kinetic, potential, momentum) = self.sums;
        assert!((kinetic + potential).is_finite() && is_finite(momentum), "{:?}", self.sums);
        let asleep = self.balls.iter().filter(|(.., [asleep, _])| *asleep).count();
        assert_eq!(self.counts, [self.balls.len(), asleep, self.obstacles.len()], "counts");
        assert!(self.balls.iter().map(|(id, ..)| id).eq(&ledger.balls.live), "ball ids");
        assert!(self.obstacles.iter().map(|(id, _)| id).eq(&ledger.obstacles.live), "obstacle ids");
    }
}

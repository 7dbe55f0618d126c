//! Makes the calls, and checks the world after each.

use crate::call::{Call, Pick};
use bouncy_core::unstable::{Lanes, force_lanes, validate};
use bouncy_core::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Panics if a call does, or leaves the world in a state that it should never be in.
pub fn check<S: Storage + Clone>(mut world: World<S>, calls: &[Call]) {
    // The twin never hears of a refused call, so even a hidden change would part the two in time.
    // It also runs on other lanes, and is the only one to be cloned.
    let mut twin = world.clone();
    let mut spare = world.clone();
    force_lanes(&mut twin, Lanes::available().next().unwrap());
    let (mut ledger, mut twin_ledger) = (Ledger::default(), Ledger::default());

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
            }
            _ => {}
        }
        validate(&mut world);
        validate(&mut twin);
        let seen = Observation::of(&world);
        seen.assert_sound(&ledger);
        assert!(seen == Observation::of(&twin), "the twin differs after {call:?}");
        assert_eq!(ledger.report, twin_ledger.report, "the twin's report");
    }
    assert_eq!(world.state_hash(), twin.state_hash());
}

fn is_finite(vector: Vec2) -> bool {
    vector.x.is_finite() && vector.y.is_finite()
}

/// All that can be read from a world.
#[derive(PartialEq)]
struct Observation {
    /// With whether each is asleep, and held.
    balls: Vec<(BallId, Ball, [bool; 2])>,
    obstacles: Vec<(ObstacleId, Obstacle)>,
    impacts: Vec<Impact>,
    drained: Vec<Drained>,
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
            impacts: world.impacts().collect(),
            drained: world.drained().collect(),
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

    fn assert_sound(&self, ledger: &Ledger) {
        // More than finite: whatever is read from a world can be written back.
        for (_, ball, _) in &self.balls {
            assert!(ball.validate().is_ok(), "{:?} in {ball:?}", ball.validate());
        }
        for (_, obstacle) in &self.obstacles {
            assert!(obstacle.validate().is_ok(), "{:?} in {obstacle:?}", obstacle.validate());
        }
        for impact in &self.impacts {
            let numbers = impact.time.is_finite() && impact.impulse.is_finite();
            assert!(numbers && is_finite(impact.point) && is_finite(impact.normal), "{impact:?}");
        }
        assert!(self.impacts.is_sorted_by_key(|impact| impact.time), "impacts out of order");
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

/// Ids from a larger world, which name nothing in most of those under test.
static FOREIGN: LazyLock<(BallId, ObstacleId)> = LazyLock::new(|| {
    let mut world = HeapWorld::new();
    let add_both = |_| {
        let ball = world.add(Ball::new(Vec2::ZERO, 1.0)).unwrap();
        (ball, world.add_obstacle(Obstacle::peg(Vec2::ZERO, 1.0)).unwrap())
    };
    (0..2_000).map(add_both).collect::<Vec<_>>().pop().unwrap()
});

/// An independent record of which ids should be live.
struct Ids<Id> {
    seen: Vec<Id>,
    live: BTreeSet<Id>,
}

impl<Id: Copy + Ord> Ids<Id> {
    fn new(foreign: Id) -> Self {
        Self { seen: vec![foreign], live: BTreeSet::new() }
    }

    fn note(&mut self, id: Id) {
        assert!(!self.seen.contains(&id), "an id was given out twice");
        self.seen.push(id);
        self.live.insert(id);
    }

    fn pick(&self, pick: Pick) -> Id {
        self.seen[pick % self.seen.len()]
    }

    /// Makes a call that must be refused as stale exactly when its id is.
    fn call(&self, pick: Pick, call: impl FnOnce(Id) -> Result<(), Error>) -> Result<(), Error> {
        let id = self.pick(pick);
        let outcome = call(id);
        assert_eq!(outcome == Err(Error::StaleId), !self.live.contains(&id), "staleness");
        outcome
    }

    fn remove<T>(&mut self, pick: Pick, remove: impl FnOnce(Id) -> Option<T>) -> Result<(), Error> {
        self.call(pick, |id| remove(id).map(drop).ok_or(Error::StaleId))?;
        self.live.remove(&self.pick(pick));
        Ok(())
    }
}

struct Ledger {
    balls: Ids<BallId>,
    obstacles: Ids<ObstacleId>,
    /// Of the last step that was not refused.
    report: Report,
    steps_cut_short: u32,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            balls: Ids::new(FOREIGN.0),
            obstacles: Ids::new(FOREIGN.1),
            report: Report::default(),
            steps_cut_short: 0,
        }
    }
}

struct Refused;

impl From<Error> for Refused {
    fn from(error: Error) -> Self {
        assert!(!error.to_string().is_empty());
        Self
    }
}

impl Ledger {
    fn apply(&mut self, call: Call, world: &mut World<impl Storage>) -> Result<(), Refused> {
        let world: &mut World = world;
        let Self { balls, obstacles, .. } = self;
        match call {
            Call::Step { dt, .. } => {
                let report = world.step(dt);
                assert_eq!(report.refused, !(0.0..=limits::MAX_STEP).contains(&dt), "refusal");
                if report.refused {
                    return Err(Refused);
                }
                let before = balls.live.len();
                balls.live.retain(|&id| world.contains(id));
                assert_eq!(before - balls.live.len(), report.drained as usize, "balls lost");
                let recorded = world.impacts().len() + world.drained().len();
                let accounted = recorded as u32 + report.lost_events;
                assert_eq!(accounted, report.impacts + report.drained, "events lost");
                assert!(report.lost_events == 0 || !report.is_complete());
                self.report = report;
                self.steps_cut_short += u32::from(report.cut_short > 0);
            }
            Call::Add(ball) => {
                let id = world.add(ball)?;
                balls.note(id);
                // A wall may have moved it.
                assert_eq!(
                    world.get(id).map(|added| added.with_position(ball.position)),
                    Some(ball)
                );
            }
            Call::Place { spawn, seed } => {
                let is_valid = spawn.sample(&mut SeededRng::new(seed)).validate().is_ok();
                balls.note(spawn.place(world, &mut SeededRng::new(seed))?);
                assert!(is_valid, "an invalid ball was placed");
            }
            Call::Set(pick, ball) => balls.call(pick, |id| world.set(id, ball))?,
            Call::Move(pick, to) => {
                balls.call(pick, |id| world.update(id, |it| it.position = to))?
            }
            Call::Resize(pick, to) => {
                balls.call(pick, |id| world.update(id, |it| it.radius = to))?
            }
            Call::Rewrite(pick) => {
                let before = world.state_hash();
                balls.call(pick, |id| world.set(id, world.get(id).ok_or(Error::StaleId)?))?;
                assert_eq!(world.state_hash(), before, "rewriting a ball changed it");
            }
            Call::ScaleVelocities(by) => {
                let scaled = world.iter().map(|(_, ball)| ball.with_velocity(ball.velocity * by));
                let invalid = scaled.filter(|ball| ball.validate().is_err()).count();
                assert_eq!(world.update_each(|_, ball| ball.velocity *= by), invalid);
            }
            Call::ApplyImpulse(pick, by) => balls.call(pick, |id| world.apply_impulse(id, by))?,
            Call::Remove(pick) => balls.remove(pick, |id| world.remove(id))?,
            Call::Retain(mask) => {
                let keep = |id: BallId| mask >> (id.index() % 64) & 1 == 1;
                world.retain(|id, _| keep(id));
                balls.live.retain(|&id| keep(id));
            }
            Call::Clear => {
                world.clear();
                balls.live.clear();
                assert!(world.is_empty());
            }
            Call::Hold(pick, target) => balls.call(pick, |id| world.hold(id, target))?,
            Call::Release(pick) => world.release(balls.pick(pick)),
            Call::AddObstacle(obstacle) => obstacles.note(world.add_obstacle(obstacle)?),
            Call::SetObstacle(pick, new) => {
                obstacles.call(pick, |id| world.set_obstacle(id, new))?
            }
            Call::DriveObstacle(pick, velocity) => {
                obstacles
                    .call(pick, |id| world.update_obstacle(id, |it| it.velocity = velocity))?;
            }
            Call::MoveObstacle(pick, to) => {
                let shift =
                    |it: &mut Obstacle| it.shape = it.shape.translated(to - it.shape.center());
                obstacles.call(pick, |id| world.update_obstacle(id, shift))?;
            }
            Call::RemoveObstacle(pick) => obstacles.remove(pick, |id| world.remove_obstacle(id))?,
            Call::ClearObstacles => {
                world.clear_obstacles();
                obstacles.live.clear();
            }
            Call::SetBounds(bounds) => world.set_bounds(bounds)?,
            Call::SetEdge(edge, boundary) => world.set_edge(edge, boundary)?,
            Call::SetGravity(gravity) => world.set_gravity(gravity)?,
            Call::SetDrag(drag) => world.set_drag(drag)?,
            Call::SetWind(wind) => world.set_wind(wind)?,
            Call::SetIntegrator(integrator) => world.set_integrator(integrator),
            Call::SetCollisions(on) => world.set_collisions(on),
            Call::SetSleep(on) => world.set_sleep(on),
            Call::SetSeed(seed) => world.set_seed(seed),
            Call::PopEvents => {
                let first = (world.impacts().next(), world.drained().next());
                assert_eq!((world.pop_impact(), world.pop_drained()), first);
            }
            Call::Describe => assert!(format!("{world:?}").contains("balls")),
            Call::Query { ray, radius } => self.query(world, ray, radius),
            Call::AddMany { .. } | Call::HoldAll(_) | Call::Clone { .. } => unreachable!(),
        }
        Ok(())
    }

    fn query(&self, world: &World, ray: Ray, radius: f32) {
        let point = ray.origin;
        for id in world.balls_in_circle(point, radius).chain(world.ball_at(point)) {
            assert!(self.balls.live.contains(&id) && world.get(id).is_some());
        }
        for id in world.obstacles_in_circle(point, radius) {
            assert!(self.obstacles.live.contains(&id) && world.get_obstacle(id).is_some());
        }
        if let Some(hit) = world.cast_ray(ray) {
            let in_reach = (0.0..=ray.length).contains(&hit.distance);
            assert!(in_reach && is_finite(hit.point) && is_finite(hit.normal), "{hit:?}");
        }
    }
}

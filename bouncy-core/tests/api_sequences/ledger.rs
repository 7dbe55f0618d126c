//! Makes one call, and checks its answer against a record of what the world should hold.

use crate::call::{Call, Pick};
use crate::driver::is_finite;
use crate::obstacles::Room;
use crate::sensors::Sensors;
use bouncy_core::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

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
pub struct Ids<Id> {
    seen: Vec<Id>,
    pub live: BTreeSet<Id>,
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

pub struct Refused;

impl From<Error> for Refused {
    fn from(error: Error) -> Self {
        assert!(!error.to_string().is_empty());
        Self
    }
}

pub struct Ledger {
    pub balls: Ids<BallId>,
    pub obstacles: Ids<ObstacleId>,
    room: Room,
    sensors: Sensors,
    /// Of the last step that was not refused.
    pub report: Report,
    pub steps_cut_short: u32,
}

impl Ledger {
    pub fn new(room: Room) -> Self {
        Self {
            room,
            sensors: Sensors::default(),
            balls: Ids::new(FOREIGN.0),
            obstacles: Ids::new(FOREIGN.1),
            report: Report::default(),
            steps_cut_short: 0,
        }
    }

    pub fn apply(&mut self, call: Call, world: &mut World<impl Storage>) -> Result<(), Refused> {
        let world: &mut World = world;
        let Self { balls, obstacles, room, sensors, .. } = self;
        match call {
            Call::Step { dt, .. } => {
                let report = world.step(dt);
                assert_eq!(report.refused, !(0.0..=limits::MAX_STEP).contains(&dt), "refusal");
                if report.refused {
                    return Err(Refused);
                }
                let before = balls.live.len();
                balls.live.retain(|&id| world.contains(id));
                assert_eq!(
                    before - balls.live.len(),
                    (report.drained + report.pocketed) as usize,
                    "balls lost"
                );
                assert_events_accounted_for(world, &report);
                sensors.follow(world, &report, dt);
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
            Call::AddObstacle(_) | Call::AddPolyline(..) => obstacles.note(room.add(world, call)?),
            Call::SetObstacle(pick, new) => {
                obstacles.call(pick, |id| room.change(world, id, |_| new))?
            }
            Call::EditObstacle(pick, edit) => {
                obstacles.call(pick, |id| room.change(world, id, |it| edit.applied_to(it)))?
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
                let first =
                    (world.impacts().next(), world.drained().next(), world.crossings().next());
                assert_eq!((world.pop_impact(), world.pop_drained(), world.pop_crossing()), first);
            }
            Call::Describe => assert!(format!("{world:?}").contains("balls")),
            Call::Query { ray, radius } => self.query(world, ray, radius),
            Call::AddMany { .. } | Call::HoldAll(_) | Call::Clone { .. } => unreachable!(),
        }
        self.sensors.forget_the_gone(world);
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
            if let Party::Obstacle { id, tag, .. } = hit.other {
                let met = world.get_obstacle(id).expect("a ray met a stale obstacle");
                assert!(met.tag == tag && !met.sensor && !met.pocket, "a ray met {met:?}");
            }
        }
        if let Some(hit) = world.cast_circle(ray, radius) {
            let in_reach = (0.0..=ray.length).contains(&hit.distance);
            assert!(
                in_reach && [hit.center, hit.point, hit.normal].into_iter().all(is_finite),
                "{hit:?}"
            );
        }
    }
}

fn assert_events_accounted_for(world: &World, report: &Report) {
    let pocketed = world.crossings().filter(|it| it.passage == Passage::Pocketed).count();
    let recorded = (world.impacts().len() + world.drained().len() + pocketed) as u32;
    let missing = report.impacts + report.drained + report.pocketed - recorded;
    // Entries and exits have no count of their own, but may be among the lost.
    let has_sensors = world.obstacles().any(|(_, obstacle)| obstacle.sensor);
    assert!(
        missing == report.lost_events || (has_sensors && missing < report.lost_events),
        "events lost"
    );
}

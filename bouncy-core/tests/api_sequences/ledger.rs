//! Makes one call, and checks its answer against a record of what the world should hold.

use crate::call::{Call, Pick};
use crate::driver::is_finite;
use crate::forces::Forces;
use crate::links::Links;
use crate::obstacles::Capacity;
use crate::seams;
use crate::sensors::Sensors;
use crate::tracking::Touches;
use bouncy_core::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Ids from a larger world, which name nothing in most of those under test.
static FOREIGN: LazyLock<(BallId, ObstacleId, LinkId, AttractorId)> = LazyLock::new(|| {
    let mut world = HeapWorld::new();
    let add_attractor = |_| world.add_attractor(Attractor::new(Vec2::ZERO, 1.0)).unwrap();
    let attractor = (0..limits::MAX_ATTRACTORS).map(add_attractor).max().unwrap();
    let add_each = |_| {
        let ball = world.add(Ball::new(Vec2::ZERO, 1.0)).unwrap();
        let link = world.add_link(Link::rod(ball, Vec2::ZERO, 1.0)).unwrap();
        (ball, world.add_obstacle(Obstacle::peg(Vec2::ZERO, 1.0)).unwrap(), link, attractor)
    };
    (0..2_000).map(add_each).collect::<Vec<_>>().pop().unwrap()
});

/// An independent record of which ids should be live.
pub struct Ids<Id> {
    seen: Vec<Id>,
    pub live: BTreeSet<Id>,
}

impl<Id: Copy + Ord> Ids<Id> {
    pub fn new(foreign: Id) -> Self {
        Self { seen: vec![foreign], live: BTreeSet::new() }
    }

    pub fn note(&mut self, id: Id) {
        assert!(!self.seen.contains(&id), "an id was given out twice");
        self.seen.push(id);
        self.live.insert(id);
    }

    pub fn seen(&self) -> impl Iterator<Item = Id> {
        self.seen.iter().copied()
    }

    pub fn pick(&self, pick: Pick) -> Id {
        self.seen[pick % self.seen.len()]
    }

    /// Makes a call that must be refused as stale exactly when its id is.
    pub fn call(
        &self,
        pick: Pick,
        call: impl FnOnce(Id) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let id = self.pick(pick);
        let outcome = call(id);
        assert_eq!(outcome == Err(Error::StaleId), !self.live.contains(&id), "staleness");
        outcome
    }

    pub fn remove<T>(
        &mut self,
        pick: Pick,
        remove: impl FnOnce(Id) -> Option<T>,
    ) -> Result<(), Error> {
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
    pub links: Links,
    pub forces: Forces,
    capacity: Capacity,
    sensors: Sensors,
    pub touches: Touches,
    /// Of the last step that was not refused.
    pub report: Report,
    pub steps_cut_short: u32,
    pub has_lost_events: bool,
}

impl Ledger {
    pub fn new(capacity: Capacity) -> Self {
        Self {
            capacity,
            sensors: Sensors::default(),
            touches: Touches::new(capacity.room),
            balls: Ids::new(FOREIGN.0),
            obstacles: Ids::new(FOREIGN.1),
            links: Links::new(FOREIGN.2, capacity.room),
            forces: Forces::new(FOREIGN.3, capacity.room),
            report: Report::default(),
            steps_cut_short: 0,
            has_lost_events: false,
        }
    }

    pub fn apply(&mut self, call: Call, world: &mut World<impl Storage>) -> Result<(), Refused> {
        crate::watchdog::note_call();
        let world: &mut World = world;
        let Self { balls, obstacles, links, forces, capacity, sensors, touches, .. } = self;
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
                touches.follow(world, dt >= limits::MIN_STEP);
                self.has_lost_events |= report.lost_events > 0;
                self.report = report;
                self.steps_cut_short += u32::from(report.cut_short > 0);
            }
            Call::Add(ball) => {
                let id = seams::with_ball(world, &ball, |world| world.add(ball))?;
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
            Call::Set(pick, ball) => balls
                .call(pick, |id| seams::with_ball(world, &ball, |world| world.set(id, ball)))?,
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
            Call::AddObstacle(_) | Call::AddPolyline(..) => {
                obstacles.note(capacity.add(world, call)?)
            }
            Call::SetObstacle(pick, new) => {
                obstacles.call(pick, |id| capacity.change(world, id, |_| new))?
            }
            Call::EditObstacle(pick, edit) => {
                obstacles.call(pick, |id| capacity.change(world, id, |it| edit.applied_to(it)))?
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
            Call::SetBounds(bounds) => seams::set_bounds(world, bounds)?,
            Call::SetEdge(edge, boundary) => seams::set_edge(world, edge, boundary)?,
            Call::SetEdgePair(edge, boundary) => seams::set_edge_pair(world, edge, boundary)?,
            Call::Links(call) => links.apply(call, world, balls)?,
            Call::Forces(call) => forces.apply(call, world, balls)?,
            Call::SetGravity(gravity) => world.set_gravity(gravity)?,
            Call::SetDrag(drag) => world.set_drag(drag)?,
            Call::SetWind(wind) => world.set_wind(wind)?,
            Call::SetIntegrator(integrator) => world.set_integrator(integrator),
            Call::SetCollisions(on) => world.set_collisions(on),
            Call::SetSleep(on) => world.set_sleep(on),
            Call::SetTouchTracking(on) => touches.switch(world, on)?,
            Call::SetSeed(seed) => world.set_seed(seed),
            Call::PopEvents => {
                let first =
                    (world.impacts().next(), world.drained().next(), world.crossings().next());
                assert_eq!((world.pop_impact(), world.pop_drained(), world.pop_crossing()), first);
                let first = world.touch_events().next();
                assert_eq!(world.pop_touch_event(), first);
            }
            Call::Describe => assert!(format!("{world:?}").contains("balls")),
            Call::Query { ray, radius } => self.query(world, ray, radius),
            Call::AddMany { .. } | Call::HoldAll(_) | Call::Clone { .. } => unreachable!(),
        }
        self.sensors.forget_the_gone(world);
        self.links.forget_the_gone(&self.balls);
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
    // Entries, exits and touches have no count of their own, but may be among the lost.
    let has_uncounted =
        world.touch_tracking_enabled() || world.obstacles().any(|(_, obstacle)| obstacle.sensor);
    assert!(
        missing == report.lost_events || (has_uncounted && missing < report.lost_events),
        "events lost"
    );
}

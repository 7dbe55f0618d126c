//! What the pointer's tools do to a simulation. Every length here is in the scene's own unit.

use std::f32::consts::TAU;

use bouncy_core::limits::{MAX_STIFFNESS, MAX_STRENGTH};
use bouncy_core::{BallId, Error, Link, LinkEnd, LinkKind, Vec2, World, vec2};

use super::Subject;
use super::handles::moved;
use super::pick::{balls_in, offset};
use super::work::Usual;
use crate::Simulation;
use crate::picture::round_step;
use crate::seams::Seams;

/// Adds the scene's click ball at `point` or, in a crowd, at the first gap above it.
pub(super) fn add_ball(simulation: &mut Simulation, point: Vec2) -> Option<BallId> {
    const TRIES: u8 = 32;
    let (size, gravity) = (simulation.size(), simulation.world().gravity());
    let up = if gravity == Vec2::ZERO { vec2(0.0, -1.0) } else { -gravity / gravity.length() };
    let stride = up * (size.length() / f32::from(TRIES));
    (0..TRIES).find_map(|index| simulation.click(point + stride * f32::from(index)))
}

/// It fails only if none of them is there.
pub(super) fn remove(simulation: &mut Simulation, things: &[Subject]) -> Result<(), Error> {
    let world = simulation.world_mut();
    let removed = things.iter().filter(|thing| match **thing {
        Subject::Ball(id) => world.remove(id).is_some(),
        Subject::Obstacle(id) => world.remove_obstacle(id).is_some(),
        Subject::Link(id) => world.remove_link(id).is_some(),
        Subject::Attractor(id) => world.remove_attractor(id).is_some(),
        Subject::World => false,
    });
    if removed.count() > 0 { Ok(()) } else { Err(Error::StaleId) }
}

/// Of an obstacle or an attractor.
pub(super) fn center(world: &World, thing: Subject) -> Option<Vec2> {
    match thing {
        Subject::Obstacle(id) => Some(world.get_obstacle(id)?.shape.center()),
        Subject::Attractor(id) => Some(world.get_attractor(id)?.position),
        _ => None,
    }
}

/// Moves the [`center`] of a thing.
pub(super) fn put(simulation: &mut Simulation, thing: Subject, place: Vec2) -> Result<(), Error> {
    let world = simulation.world_mut();
    match thing {
        Subject::Obstacle(id) => {
            world.update_obstacle(id, |it| *it = moved(*it, place - it.shape.center()))
        }
        Subject::Attractor(id) => {
            let attractor = world.get_attractor(id).ok_or(Error::StaleId)?;
            world.set_attractor(id, attractor.with_position(place))
        }
        _ => Err(Error::StaleId),
    }
}

/// That of a spring on which this mass swings once a second.
pub(super) fn usual_stiffness(mass: f32) -> f32 {
    (TAU * TAU * mass).min(MAX_STIFFNESS)
}

/// A round figure for an attractor that matches gravity a quarter of the box away.
pub(super) fn usual_strength(usual: Usual) -> f32 {
    (round_step(usual.gravity * (usual.length / 4.0).powi(2) / 2.0) as f32).min(MAX_STRENGTH)
}

/// Joins a ball to something at the distance that they have now.
pub(super) fn link(
    simulation: &mut Simulation,
    id: BallId,
    other: LinkEnd,
    kind: LinkKind,
) -> Result<Subject, Error> {
    let world = simulation.world();
    let ball = world.get(id).ok_or(Error::StaleId)?;
    let end = match other {
        LinkEnd::Ball(other) => world.get(other).ok_or(Error::StaleId)?.position,
        LinkEnd::Anchor(anchor) => anchor,
        _ => return Err(Error::StaleId),
    };
    let stiffness = if kind == LinkKind::Spring { usual_stiffness(ball.mass) } else { 0.0 };
    let link = Link::rod(id, other, (end - ball.position).length());
    simulation.join(link.with_kind(kind).with_stiffness(stiffness)).map(Subject::Link)
}

/// Where a rod or a rope from `end` takes a ball that is at `place`, if it moves it.
pub(super) fn tethered(place: Vec2, link: &Link, end: Vec2) -> Option<Vec2> {
    let (arm, distance) = (place - end, (place - end).length());
    let is_taut = match link.kind {
        LinkKind::Rod => distance > 0.0,
        LinkKind::Rope => distance > link.length,
        _ => false,
    };
    is_taut.then(|| end + arm * (link.length / distance))
}

/// Puts a ball at `target` while time stands still, or as near as the rods and ropes from its
/// anchors allow. Links to other balls draw those after it once time runs.
pub(super) fn carry(world: &mut World, id: BallId, target: Vec2) -> Result<(), Error> {
    /// Two anchors' links are each met in turn, which closes in on a place that suits both.
    const ROUNDS: usize = 32;
    let ball = world.get(id).ok_or(Error::StaleId)?;
    let tether = |id| Some((world.get_link(id)?, world.link_line(id)?[1]));
    let tethers = world
        .links_of(id)
        .filter_map(tether)
        .filter(|(link, _)| matches!(link.other, LinkEnd::Anchor(_)));
    let tethers: Vec<_> = tethers.collect();
    let mut place = ball.position - offset(world, target, &ball);
    for (link, anchor) in tethers.iter().cycle().take(ROUNDS * tethers.len()) {
        place = tethered(place, link, *anchor).unwrap_or(place);
    }
    world.update(id, |ball| ball.position = place)
}

/// For one step, drives the balls in a circle outward, or else inward. It fails if there are none.
pub(super) fn blow(
    simulation: &mut Simulation,
    center: Vec2,
    radius: f32,
    pushes: bool,
) -> Result<(), ()> {
    // A slow rate must not turn the push into a blast.
    let dt = simulation.dt().min(0.05);
    let world = simulation.world_mut();
    // Enough to lift balls against gravity, and to cross the circle in a quarter of a second.
    let acceleration = 3.0 * world.gravity().length() + 30.0 * radius;
    // Undamped, pulled balls would orbit ever faster instead of gathering.
    let (sign, kept) = if pushes { (1.0, 1.0) } else { (-1.0, (-6.0 * dt).exp()) };
    let (seams, mut outcome) = (Seams::of(world), Err(()));
    for id in balls_in(world, center, radius) {
        let blown = world.update(id, |ball| {
            let offset = seams.nearest(ball.position - center);
            let outward = offset / offset.length().max(radius / 4.0);
            ball.velocity = ball.velocity * kept + outward * (sign * acceleration * dt);
        });
        // A ball at the speed limit stays there.
        outcome = outcome.or(blown.map_err(drop));
    }
    outcome
}

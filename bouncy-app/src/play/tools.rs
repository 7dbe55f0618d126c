//! What the pointer's tools do to a simulation. Every length here is in the scene's own unit.

use std::collections::BTreeSet;

use bouncy_core::{
    AttractorId, Ball, BallId, Link, LinkEnd, LinkId, LinkKind, Obstacle, ObstacleId, Vec2, World,
    vec2,
};

use crate::Simulation;
use crate::picture::Sag;
use crate::seams::Seams;
use crate::simulation::Solid;

/// Adds the scene's click ball at `point` or, in a crowd, at the first gap above it.
pub(super) fn add_ball(simulation: &mut Simulation, point: Vec2) {
    const TRIES: u8 = 32;
    let (size, gravity) = (simulation.size(), simulation.world().gravity());
    let up = if gravity == Vec2::ZERO { vec2(0.0, -1.0) } else { -gravity / gravity.length() };
    let stride = up * (size.length() / f32::from(TRIES));
    (0..TRIES).find_map(|index| simulation.click(point + stride * f32::from(index)));
}

/// The ball under `point`, or else the nearest within `reach`.
pub(super) fn ball_near(world: &World, point: Vec2, reach: f32) -> Option<BallId> {
    let gap = |&id: &BallId| {
        world.get(id).map_or(0.0, |ball| offset(world, point, &ball).length() - ball.radius)
    };
    let nearest = || balls_in(world, point, reach).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    balls_in(world, point, 0.0).last().or_else(nearest)
}

/// From `point` to the nearest image of a ball's centre.
pub(super) fn offset(world: &World, point: Vec2, ball: &Ball) -> Vec2 {
    Seams::of(world).nearest(ball.position - point)
}

/// Where to look for what is drawn at `point`. Nothing is drawn beyond a periodic edge.
fn images(world: &World, point: Vec2, reach: f32) -> impl Iterator<Item = Vec2> + Clone + use<> {
    let seams = Seams::of(world);
    let is_shown =
        (seams.along(point, |at, period| at.clamp(0.0, period)) - point).length() <= reach;
    seams.neighbours().filter(move |_| is_shown).map(move |shift| point + shift)
}

/// Each ball once, from the bottom of the picture to the top.
fn balls_in(world: &World, center: Vec2, radius: f32) -> impl Iterator<Item = BallId> + use<> {
    let found = images(world, center, radius).flat_map(|at| world.balls_in_circle(at, radius));
    found.collect::<BTreeSet<_>>().into_iter()
}

fn obstacles_in(world: &World, center: Vec2, radius: f32) -> BTreeSet<ObstacleId> {
    images(world, center, radius).flat_map(|at| world.obstacles_in_circle(at, radius)).collect()
}

fn attractors_in(world: &World, center: Vec2, radius: f32) -> Vec<AttractorId> {
    let (seams, images) = (Seams::of(world), images(world, center, radius));
    let is_near =
        |position| images.clone().any(|at| (seams.fold(position) - at).length() <= radius);
    world.attractors().filter(|(_, it)| is_near(it.position)).map(|(id, _)| id).collect()
}

/// The links that are drawn through a circle.
fn links_in(world: &World, center: Vec2, radius: f32) -> Vec<LinkId> {
    const SAG_LINES: u16 = 16;
    let images: Vec<_> = images(world, center, radius).collect();
    let is_near =
        |(from, to)| images.iter().any(|&at| Solid::line(from, to, 0.0).distance(at) <= radius);
    let is_met = |(id, link): &(LinkId, Link)| {
        world.link_line(*id).is_some_and(|line| match Sag::slack(link, line) {
            None => is_near(line.into()),
            Some(_) if images.iter().all(|&at| (at - line[0]).length() > link.length + radius) => {
                false
            }
            Some(slack) => {
                let points = Sag::new(line, slack, world.gravity()).points(SAG_LINES);
                points.clone().zip(points.skip(1)).any(is_near)
            }
        })
    };
    world.links().filter(is_met).map(|(id, _)| id).collect()
}

/// Removes one thing. What is right under the pointer goes before what is merely near it, and a
/// mark or a link counts as under it.
pub(super) fn erase(world: &mut World, point: Vec2, reach: f32) {
    let obstacle = |reach| obstacles_in(world, point, reach).pop_last();
    if let Some(id) = ball_near(world, point, 0.0) {
        world.remove(id);
    } else if let Some(id) = attractors_in(world, point, reach).pop() {
        world.remove_attractor(id);
    } else if let Some(id) = links_in(world, point, reach / 2.0).pop() {
        world.remove_link(id);
    } else if let Some(id) = obstacle(0.0).or_else(|| obstacle(reach)) {
        world.remove_obstacle(id);
    } else if let Some(id) = ball_near(world, point, reach) {
        world.remove(id);
    } else if let Some(id) = links_in(world, point, reach).pop() {
        world.remove_link(id);
    }
}

/// Removes everything that touches a circle.
pub(super) fn erase_all(world: &mut World, center: Vec2, radius: f32) {
    for id in balls_in(world, center, radius) {
        world.remove(id);
    }
    for id in obstacles_in(world, center, radius) {
        world.remove_obstacle(id);
    }
    for id in attractors_in(world, center, radius) {
        world.remove_attractor(id);
    }
    for id in links_in(world, center, radius) {
        world.remove_link(id);
    }
}

/// Puts a ball at `target` while time stands still, or as near as the rods and ropes from its
/// anchors allow. Links to other balls draw those after it once time runs.
pub(super) fn carry(world: &mut World, id: BallId, target: Vec2) {
    /// Two anchors' links are each met in turn, which closes in on a place that suits both.
    const ROUNDS: usize = 32;
    let Some(ball) = world.get(id) else { return };
    let tether = |id| Some((world.get_link(id)?, world.link_line(id)?[1]));
    let tethers = world.links_of(id).filter_map(tether).filter(|(link, _)| {
        matches!(link.other, LinkEnd::Anchor(_)) && link.kind != LinkKind::Spring
    });
    let tethers: Vec<_> = tethers.collect();
    let mut place = ball.position - offset(world, target, &ball);
    for (link, anchor) in tethers.iter().cycle().take(ROUNDS * tethers.len()) {
        let (arm, distance) = (place - *anchor, (place - *anchor).length());
        if distance > link.length || (link.kind == LinkKind::Rod && distance > 0.0) {
            place = *anchor + arm * (link.length / distance);
        }
    }
    // A place beyond the limit of coordinates leaves it where it is.
    world.update(id, |ball| ball.position = place).ok();
}

/// An obstacle too far out for the world to take is simply not drawn.
pub(super) fn build(simulation: &mut Simulation, obstacle: Obstacle) {
    simulation.add_obstacle(obstacle, None).ok();
}

/// For one step, drives the balls in a circle outward, or inward for a negative `sign`.
pub(super) fn blow(simulation: &mut Simulation, center: Vec2, radius: f32, sign: f32) {
    // A slow rate must not turn the push into a blast.
    let dt = simulation.dt().min(0.05);
    let world = simulation.world_mut();
    // Enough to lift balls against gravity, and to cross the circle in a quarter of a second.
    let acceleration = 3.0 * world.gravity().length() + 30.0 * radius;
    // Undamped, pulled balls would orbit ever faster instead of gathering.
    let kept = if sign < 0.0 { (-6.0 * dt).exp() } else { 1.0 };
    let seams = Seams::of(world);
    for id in balls_in(world, center, radius) {
        let blown = world.update(id, |ball| {
            let offset = seams.nearest(ball.position - center);
            let outward = offset / offset.length().max(radius / 4.0);
            ball.velocity = ball.velocity * kept + outward * (sign * acceleration * dt);
        });
        // A ball at the speed limit stays there.
        blown.ok();
    }
}

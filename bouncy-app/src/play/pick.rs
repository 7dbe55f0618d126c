//! Finding what is drawn at a point. Every length here is in the scene's own unit.

use std::collections::BTreeSet;

use bouncy_core::{AttractorId, Ball, BallId, Layers, Link, LinkId, ObstacleId, Vec2, World};

use super::Subject;
use crate::picture::Sag;
use crate::seams::Seams;
use crate::simulation::Solid;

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
pub(super) fn balls_in(
    world: &World,
    center: Vec2,
    radius: f32,
) -> impl Iterator<Item = BallId> + use<> {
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

/// What is right under the pointer goes before what is merely near it, and a mark or a link counts
/// as under it. Obstacles that balls pass over count only `with_zones`, and after solid ones.
pub(super) fn thing_at(
    world: &World,
    point: Vec2,
    reach: f32,
    with_zones: bool,
) -> Option<Subject> {
    let is_solid = |id: &ObstacleId| {
        world
            .get_obstacle(*id)
            .is_some_and(|it| !it.sensor && !it.pocket && it.layers.meets(Layers::ALL))
    };
    let obstacle = |reach, any: bool| {
        let found = obstacles_in(world, point, reach).into_iter().rfind(|id| any || is_solid(id));
        found.map(Subject::Obstacle)
    };
    let ball = |reach| ball_near(world, point, reach).map(Subject::Ball);
    let link = |reach| links_in(world, point, reach).pop().map(Subject::Link);
    ball(0.0)
        .or_else(|| attractors_in(world, point, reach).pop().map(Subject::Attractor))
        .or_else(|| link(reach / 2.0))
        .or_else(|| obstacle(0.0, false))
        .or_else(|| obstacle(reach, false))
        .or_else(|| ball(reach))
        .or_else(|| link(reach))
        .or_else(|| obstacle(reach, with_zones))
}

/// Everything that touches a circle.
pub(super) fn things_in(world: &World, center: Vec2, radius: f32) -> impl Iterator<Item = Subject> {
    (balls_in(world, center, radius).map(Subject::Ball))
        .chain(obstacles_in(world, center, radius).into_iter().map(Subject::Obstacle))
        .chain(attractors_in(world, center, radius).into_iter().map(Subject::Attractor))
        .chain(links_in(world, center, radius).into_iter().map(Subject::Link))
}

//! The marks on the chosen thing, and what dragging one does. Points are in the world.

use std::f32::consts::TAU;

use bouncy_core::{Error, LinkEnd, Obstacle, ObstacleId, Quantity, Shape, Vec2, vec2};

use super::Subject;
use crate::picture::{self, ARROW_SECONDS, Layer, View, rounded_to, theme};
use crate::{Flipper, Simulation};

/// A polyline with more has no handles, since they would hide it.
const MOST_CORNERS: usize = 64;
/// In radians: the least that dragging leaves of an arc's bend.
const FLATTEST: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    /// The tip of a ball's arrow.
    Velocity,
    /// Of a segment, an arc or a polyline.
    Corner(usize),
    /// The middle of an arc.
    Bend,
    /// Of a peg or a ring.
    Rim,
    Anchor,
}

/// How far a handle stands clear of a rim, so that the thing itself can be dragged too.
fn clearance(view: &View) -> f32 {
    2.0 * view.screen.cell.x / view.camera.scale()
}

fn on_arc(center: Vec2, radius: f32, angle: f32) -> Vec2 {
    center + Vec2::from_angle(angle) * radius
}

pub(super) fn of(subject: Subject, simulation: &Simulation, view: &View) -> Vec<(Handle, Vec2)> {
    let world = simulation.world();
    let corners = |points: &mut dyn Iterator<Item = Vec2>| -> Vec<_> {
        points.enumerate().map(|(index, point)| (Handle::Corner(index), point)).collect()
    };
    let found = || {
        Some(match subject {
            Subject::Ball(id) => {
                let ball = view.shown_ball(world, id)?;
                let speed = ball.velocity.length();
                let way = if speed > 0.0 { ball.velocity / speed } else { vec2(1.0, 0.0) };
                let reach = (speed * ARROW_SECONDS).max(ball.radius + clearance(view));
                let area = view.free_area().grown(-view.screen.cell.x);
                let ends = [ball.position, ball.position + way * reach];
                let [_, tip] = area.clip(ends.map(|end| view.camera.pixel(end)))?;
                vec![(Handle::Velocity, view.camera.point(tip))]
            }
            Subject::Obstacle(id) => match world.get_obstacle(id)?.shape {
                Shape::Segment { from, to, .. } => corners(&mut [from, to].into_iter()),
                Shape::Arc { center, radius, start, sweep, .. } if sweep < TAU => {
                    let at = |share: f32| on_arc(center, radius, start + share * sweep);
                    [corners(&mut [at(0.0), at(1.0)].into_iter()), vec![(Handle::Bend, at(0.5))]]
                        .concat()
                }
                Shape::Arc { center, radius, .. } | Shape::Peg { center, radius, .. } => {
                    vec![(Handle::Rim, on_arc(center, radius + clearance(view), 0.0))]
                }
                _ if world.polyline_points(id).nth(MOST_CORNERS).is_some() => return None,
                _ => corners(&mut world.polyline_points(id)),
            },
            Subject::Link(id) => match world.get_link(id)?.other {
                LinkEnd::Anchor(anchor) => vec![(Handle::Anchor, anchor)],
                _ => return None,
            },
            Subject::World | Subject::Attractor(_) => return None,
        })
    };
    found().unwrap_or_default()
}

/// Takes a handle to `point`.
pub(super) fn drag(
    subject: Subject,
    handle: Handle,
    point: Vec2,
    simulation: &mut Simulation,
    view: &View,
) -> Result<Subject, Error> {
    let (world, snapped) = (simulation.world_mut(), view.snapped(point));
    match (subject, handle) {
        (Subject::Ball(id), _) => world.update(id, |ball| {
            // Round values, so that level and still can be hit with a mouse.
            let finest = view.screen.cell.x / 2.0 / view.camera.scale() / ARROW_SECONDS;
            ball.velocity = rounded_to((point - ball.position) / ARROW_SECONDS, finest);
        })?,
        (Subject::Link(id), _) => {
            let ([center, _], link) =
                world.link_line(id).zip(world.get_link(id)).ok_or(Error::StaleId)?;
            let LinkEnd::Anchor(old) = link.other else { return Err(Error::StaleId) };
            // It keeps its slack or its stretch, so nothing jumps when time goes on.
            let longer = (snapped - center).length() - (old - center).length();
            world.update_link(id, |link| {
                (link.other, link.length) = (snapped.into(), (link.length + longer).max(0.0));
            })?;
        }
        (Subject::Obstacle(id), _) => {
            let mut obstacle = world.get_obstacle(id).ok_or(Error::StaleId)?;
            if let (Shape::Polyline { .. }, Handle::Corner(index)) = (obstacle.shape, handle) {
                let mut points: Vec<_> = world.polyline_points(id).collect();
                *points.get_mut(index).ok_or(Error::StaleId)? = snapped;
                return simulation.reshape(id, &points).map(Subject::Obstacle);
            }
            drag_shape(&mut obstacle.shape, handle, snapped, clearance(view));
            return reshape(simulation, id, obstacle);
        }
        _ => {}
    }
    Ok(subject)
}

fn drag_shape(shape: &mut Shape, handle: Handle, point: Vec2, clearance: f32) {
    match (&mut *shape, handle) {
        (Shape::Segment { from: end, .. }, Handle::Corner(0))
        | (Shape::Segment { to: end, .. }, _) => *end = point,
        (Shape::Peg { center, radius, .. } | Shape::Arc { center, radius, .. }, Handle::Rim) => {
            *radius = ((point - *center).length() - clearance).max(clearance / 10.0);
        }
        (&mut Shape::Arc { center, radius, start, mut sweep, thickness, .. }, _) => {
            let mut ends = [start, start + sweep].map(|angle| on_arc(center, radius, angle));
            if let Handle::Corner(index) = handle {
                ends[index] = point;
            } else {
                let chord = ends[1] - ends[0];
                let rise = (point - ends[0]).cross(chord) / chord.length();
                ends = if rise < 0.0 { [ends[1], ends[0]] } else { ends };
                sweep = (4.0 * (2.0 * rise.abs() / chord.length()).atan()).max(FLATTEST);
            }
            *shape = arc_between(ends, sweep, thickness);
        }
        _ => {}
    }
}

/// The arc that turns clockwise by `sweep` from one end to the other.
pub(super) fn arc_between([from, to]: [Vec2; 2], sweep: f32, thickness: f32) -> Shape {
    let chord = to - from;
    let center = (from + to) / 2.0 + vec2(-chord.y, chord.x) / (2.0 * (sweep / 2.0).tan());
    let arm = from - center;
    Shape::arc(center, arm.length(), arm.y.atan2(arm.x), sweep, thickness)
}

/// The same obstacle, with its pivot, somewhere else.
pub(super) fn moved(mut obstacle: Obstacle, offset: Vec2) -> Obstacle {
    obstacle.shape = obstacle.shape.translated(offset);
    obstacle.pivot = obstacle.pivot.map(|pivot| pivot + offset);
    obstacle
}

pub(super) fn reshape(
    simulation: &mut Simulation,
    id: ObstacleId,
    obstacle: Obstacle,
) -> Result<Subject, Error> {
    let old = simulation.world().get_obstacle(id).ok_or(Error::StaleId)?;
    if simulation.is_flipper(id) && !Flipper::can_be(obstacle.shape) {
        return Err(Error::OutOfRange(Quantity::Position));
    }
    simulation.world_mut().set_obstacle(id, obstacle)?;
    simulation.reseat_flipper(id, old.shape);
    Ok(Subject::Obstacle(id))
}

/// Marks the chosen thing, and those of its `handles` that can be dragged.
pub(super) fn draw(
    subject: Subject,
    handles: &[(Handle, Vec2)],
    simulation: &Simulation,
    view: &View,
    layer: &mut Layer,
) {
    let (world, screen, scale) = (simulation.world(), view.screen, view.camera.scale());
    let color = theme::ink_on(simulation.look().background);
    let pen = 1.3 * view.wire();
    let gap = (3.0 * pen).max(screen.grain.x);
    let mut ring = |center, radius: f32| {
        layer.ring(view.camera.pixel(center), radius * scale + gap, pen, color);
    };
    match subject {
        Subject::Ball(id) => {
            let Some(ball) = view.shown_ball(world, id) else { return };
            ring(ball.position, ball.radius);
            for &(_, tip) in
                handles.iter().filter(|_| ball.velocity != Vec2::ZERO && !screen.is_coarse())
            {
                let [tail, tip] = [ball.position, tip].map(|end| view.camera.pixel(end));
                let short = (tip - tail) * (screen.cell.x / 2.0 / (tip - tail).length().max(1.0));
                layer.arrow([tail, tip - short], 1.4 * screen.cell.x, pen, color);
            }
        }
        Subject::Obstacle(id) => match world.get_obstacle(id).map(|it| it.shape) {
            Some(Shape::Peg { center, radius, .. }) => ring(center, radius),
            Some(shape) if handles.is_empty() => ring(shape.center(), clearance(view) / 4.0),
            _ => {}
        },
        Subject::Link(id) => {
            if let Some([from, to]) = world.link_line(id) {
                ring((from + to) / 2.0, clearance(view) / 4.0);
            }
        }
        Subject::Attractor(id) => {
            world.get_attractor(id).into_iter().for_each(|it| ring(it.position, clearance(view)));
        }
        Subject::World => {}
    }
    for &(_, point) in handles {
        let (center, radius) =
            (view.camera.pixel(point), if screen.is_coarse() { 0.5 } else { 0.7 } * screen.cell.x);
        if layer.area.contains(center) {
            layer.shapes.push(picture::Shape::Disc { center, radius, color });
            if !screen.is_coarse() {
                let (radius, color) = (radius - 1.5 * pen, theme::COOL);
                layer.shapes.push(picture::Shape::Disc { center, radius, color });
            }
        }
    }
}

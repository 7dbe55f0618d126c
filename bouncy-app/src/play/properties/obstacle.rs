//! An obstacle's properties, and those of a surface, which walls have too.

use std::f32::consts::{PI, TAU};

use bouncy_core::limits::*;
use bouncy_core::{Obstacle, ObstacleId, Shape, Surface, Vec2, vec2};

use super::ball::{FRICTION, POSITION, RESTITUTION, VELOCITY};
use super::form::{Form, either_way};
use super::{Draft, Subject};
use crate::Simulation;
use crate::limits::RADIUS;
use crate::play::handles::{moved, reshape};

const WAY_NAMES: [&str; 6] = ["neither way", "up", "down", "left", "right", "aslant"];
const WAYS: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];

pub(super) fn fill(id: ObstacleId, simulation: &Simulation, form: &mut Form) -> Option<Draft> {
    let (world, length) = (simulation.world(), form.usual.length);
    let (mut obstacle, mut color) = (world.get_obstacle(id)?, simulation.obstacle_color(id));
    let mut center = obstacle.shape.center();
    if form.pair(POSITION, &mut center, either_way(MAX_COORDINATE)) {
        obstacle = moved(obstacle, center - obstacle.shape.center());
    }
    let mut scale = None;
    if let Shape::Polyline { .. } = obstacle.shape {
        // A long one is measured by some of its points, since this is done in every frame.
        const MEASURED_POINTS: usize = 256;
        let arms = world.polyline_points(id).take(MEASURED_POINTS).map(|it| (it - center).length());
        let old = arms.fold(0.0, f32::max);
        let (mut size, words) = (old, ["size", "From its middle to its farthest corner"]);
        scale = form.slider(words, &mut size, RADIUS, 0.0..=length / 2.0).then_some(size / old);
    }
    outline(&mut obstacle.shape, form);

    form.group("Surface");
    surface(&mut obstacle.surface, form);

    form.extra("Motion");
    form.pair(VELOCITY, &mut obstacle.velocity, either_way(MAX_SURFACE_SPEED));
    if !simulation.is_flipper(id) {
        let spin = ["spin", "Radians a second, clockwise"];
        form.slider(spin, &mut obstacle.spin, either_way(MAX_OBSTACLE_SPIN), either_way(TAU));
    }
    let shake = &mut obstacle.shake;
    let words = ["shake x", "shake y", "How far it shakes to each side"];
    form.pair(words, &mut shake.amplitude, either_way(MAX_AMPLITUDE));
    let words = ["frequency", "Shakes a second"];
    form.slider(words, &mut shake.frequency, 0.0..=MAX_FREQUENCY, 0.0..=20.0);

    form.extra("More");
    passage(&mut obstacle, form);
    form.color(&mut color);

    Some(Box::new(move |simulation| {
        simulation.set_obstacle_color(id, color);
        let Some(scale) = scale else { return reshape(simulation, id, obstacle) };
        let points = simulation.world().polyline_points(id);
        let points: Vec<_> = points.map(|point| center + (point - center) * scale).collect();
        simulation.reshape(id, &points).map(Subject::Obstacle)
    }))
}

fn outline(shape: &mut Shape, form: &mut Form) {
    let length = form.usual.length;
    let thickness = |form: &mut Form, value: &mut f32, times: f32| {
        let (mut whole, words) = (*value * times, ["thickness", "From one face to the other"]);
        form.slider(words, &mut whole, 0.0..=MAX_RADIUS, 0.0..=length / 10.0);
        *value = whole / times;
    };
    match shape {
        Shape::Segment { from, to, radius, .. } => {
            let (middle, mut line) = ((*from + *to) / 2.0, *to - *from);
            let (old, right) = (line, vec2(1.0, 0.0));
            form.length(["length", "From end to end"], &mut line, right, [MAX_COORDINATE, length]);
            form.direction(["slope", "Degrees clockwise from level"], &mut line, right);
            if line != old {
                (*from, *to) = (middle - line / 2.0, middle + line / 2.0);
            }
            thickness(form, radius, 2.0);
        }
        Shape::Peg { radius, .. } => {
            let words = ["radius", "In the scene's unit"];
            form.slider(words, radius, 0.0..=MAX_RADIUS, 0.0..=length / 4.0);
        }
        Shape::Arc { radius, start, sweep, thickness: whole, .. } => {
            let words = ["radius", "To the middle of its thickness"];
            form.slider(words, radius, RADIUS, 0.0..=length / 2.0);
            angle(["start", "Degrees clockwise from the right"], start, form);
            let mut degrees = sweep.min(TAU).to_degrees();
            let words = ["sweep", "Degrees from its start; 360 is a ring"];
            if form.slider(words, &mut degrees, 0.001..=360.0, 0.0..=360.0) {
                *sweep = degrees / 360.0 * TAU;
            }
            thickness(form, whole, 1.0);
        }
        Shape::Polyline { angle: turn, radius, .. } => {
            angle(["turn", "Degrees clockwise"], turn, form);
            thickness(form, radius, 2.0);
        }
        _ => {}
    }
}

/// One that spins has gone round many times, which is not shown.
fn angle(words: [&'static str; 2], radians: &mut f32, form: &mut Form) {
    let mut within = PI - (PI - *radians).rem_euclid(TAU);
    if form.degrees(words, &mut within, either_way(180.0)) {
        *radians = within;
    }
}

pub(super) fn surface(surface: &mut Surface, form: &mut Form) {
    let speed = form.usual.length;
    form.optional(RESTITUTION, &mut surface.restitution, 0.0..=MAX_RESTITUTION);
    form.optional(FRICTION, &mut surface.friction, 0.0..=MAX_FRICTION);
    let kick = ["kick", "The speed that each impact adds"];
    form.slider(kick, &mut surface.kick, 0.0..=MAX_SURFACE_SPEED, 0.0..=speed);
    let belt = ["belt", "The speed at which it runs; it needs friction"];
    form.slider(belt, &mut surface.belt, either_way(MAX_SURFACE_SPEED), either_way(speed / 2.0));
}

fn passage(obstacle: &mut Obstacle, form: &mut Form) {
    let mut ways = vec![None];
    ways.extend(WAYS.map(Some));
    if !ways.contains(&obstacle.one_way) {
        ways.push(obstacle.one_way);
    }
    let words = ["balls pass", "The one way in which it lets balls through"];
    form.choice(words, &mut obstacle.one_way, &WAY_NAMES[..ways.len()], &ways);
    form.flag(["sensor", "It stops nothing"], &mut obstacle.sensor);
    form.flag(["pocket", "It removes a ball whose centre enters it"], &mut obstacle.pocket);
}

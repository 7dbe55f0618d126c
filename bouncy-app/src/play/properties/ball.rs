//! A ball's properties.

use bouncy_core::limits::*;
use bouncy_core::{BallId, vec2};

use super::form::{Form, either_way};
use super::{Draft, Subject};
use crate::Simulation;
use crate::limits::{MASS, RADIUS};
use crate::picture::kinetic_energy;

pub(super) const RESTITUTION: [&str; 2] = ["restitution", "The share of speed that a bounce keeps"];
pub(super) const FRICTION: [&str; 2] = ["friction", "Coulomb's coefficient"];
pub(super) const POSITION: [&str; 3] = ["x", "y", "From the top left corner; y grows downward"];
pub(super) const VELOCITY: [&str; 3] = ["velocity x", "velocity y", "To the right, and downward"];

pub(super) fn fill(id: BallId, simulation: &Simulation, form: &mut Form) -> Option<Draft> {
    let (world, usual, right) = (simulation.world(), form.usual, vec2(1.0, 0.0));
    let (old, old_force) = (world.get(id)?, world.force(id)?);
    let (mut ball, mut force, mut color) = (old, old_force, simulation.paint(id).fill);

    form.slider(
        ["mass", "It stays when the radius changes"],
        &mut ball.mass,
        MASS,
        0.0..=10.0 * usual.mass,
    );
    form.slider(
        ["radius", "In the scene's unit"],
        &mut ball.radius,
        RADIUS,
        0.0..=4.0 * usual.radius,
    );
    let speeds = [MAX_SPEED, usual.length];
    form.is_motion = true;
    form.length(["speed", "Lengths a second"], &mut ball.velocity, right, speeds);
    form.direction(["direction", "Degrees clockwise from the right"], &mut ball.velocity, right);
    form.is_motion = false;
    form.slider(RESTITUTION, &mut ball.restitution, 0.0..=MAX_RESTITUTION, 0.0..=1.0);
    form.slider(FRICTION, &mut ball.friction, 0.0..=MAX_FRICTION, 0.0..=1.0);

    form.group("Motion");
    form.is_motion = true;
    form.pair(POSITION, &mut ball.position, either_way(MAX_COORDINATE));
    form.pair(VELOCITY, &mut ball.velocity, either_way(MAX_SPEED));
    form.number(["spin", "Radians a second, clockwise"], &mut ball.spin, either_way(MAX_SPIN));
    let momentum = f64::from(old.mass) * f64::from(old.velocity.length());
    form.reading(["momentum", "Mass times speed"], momentum);
    form.reading(["kinetic energy", "Of motion and spin"], kinetic_energy(&old));

    form.extra("More");
    form.is_motion = false;
    let rolling = ["rolling drag", "Resisting torque / (normal force × radius)"];
    form.slider(rolling, &mut ball.rolling_resistance, 0.0..=MAX_FRICTION, 0.0..=0.2);
    let scale = ["gravity scale", "Multiplies gravity; a negative one rises"];
    form.slider(scale, &mut ball.gravity_scale, either_way(MAX_GRAVITY_SCALE), either_way(2.0));
    form.pair(["force x", "force y", "A steady force on it"], &mut force, either_way(MAX_FORCE));
    form.color(&mut color);

    Some(Box::new(move |simulation| {
        if ball != old {
            simulation.world_mut().set(id, ball)?;
        }
        if force != old_force {
            simulation.world_mut().set_force(id, force)?;
        }
        simulation.set_ball_color(id, color);
        Ok(Subject::Ball(id))
    }))
}

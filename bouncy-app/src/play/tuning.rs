//! Live changes to the physics.

use std::f32::consts::PI;

use bouncy_core::{Boundary, Edge, HeapWorld, Integrator, Surface, Vec2, vec2};

use super::keys::Change;
use crate::Simulation;
use crate::picture::rounded;
use crate::seams::Seams;

const TILT: f32 = PI / 12.0;
const GRAVITY_FACTOR: f32 = 1.25;
const SIZE_FACTOR: f32 = 1.1;
/// Discs poured at random fill about this much of a box.
const FULLEST: f32 = 0.82;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// Turns gravity towards this side.
    Tilt(Vec2),
    Gravity(Change),
    Bounce(Change),
    Size(Change),
    Collisions,
    Integrator,
}

impl Setting {
    /// Fits "undid ...".
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tilt(_) | Self::Gravity(_) => "gravity",
            Self::Bounce(_) => "restitution",
            Self::Size(_) => "the balls' size",
            Self::Collisions => "collisions",
            Self::Integrator => "the rule of flight",
        }
    }
}

/// What now holds, or else why nothing changed.
type Reply = Result<String, String>;

/// Gravity comes back from nothing with the `usual` strength.
pub(super) fn tune(simulation: &mut Simulation, setting: Setting, usual: f32) -> Reply {
    match setting {
        Setting::Tilt(towards) => tilt(simulation.world_mut(), towards, usual),
        Setting::Gravity(change) => scale_gravity(simulation.world_mut(), change, usual),
        Setting::Bounce(change) => Ok(change_bounce(simulation, change)),
        Setting::Size(change) => change_size(simulation, change),
        Setting::Collisions => Ok(toggle_collisions(simulation.world_mut())),
        Setting::Integrator => Ok(toggle_integrator(simulation.world_mut())),
    }
}

fn tilt(world: &mut HeapWorld, towards: Vec2, usual: f32) -> Reply {
    let old = world.gravity();
    let angle = towards.cross(old).atan2(towards.dot(old));
    let new = if old == Vec2::ZERO {
        towards * usual
    } else if angle.abs() < 1.01 * TILT || angle.abs() > PI - TILT / 2.0 {
        towards * old.length()
    } else {
        let turn = Vec2::from_angle(-TILT.copysign(angle));
        old * turn.x + vec2(-old.y, old.x) * turn.y
    };
    set_gravity(world, new)
}

fn scale_gravity(world: &mut HeapWorld, change: Change, usual: f32) -> Reply {
    let (old, weakest) = (world.gravity(), usual / GRAVITY_FACTOR.powi(10));
    let new = match change {
        Change::More if old == Vec2::ZERO => vec2(0.0, weakest),
        Change::Less if old.length() < 1.01 * weakest => Vec2::ZERO,
        _ => old * GRAVITY_FACTOR.powi(change.sign()),
    };
    set_gravity(world, new)
}

fn set_gravity(world: &mut HeapWorld, gravity: Vec2) -> Reply {
    if gravity == world.gravity() {
        return Err(describe_gravity(gravity));
    }
    world.set_gravity(gravity).map_err(|error| error.to_string())?;
    Ok(describe_gravity(gravity))
}

pub(super) fn describe_gravity(gravity: Vec2) -> String {
    let strength = rounded(gravity.length().into());
    let degrees = gravity.x.atan2(gravity.y).to_degrees().round();
    let side = if degrees < 0.0 { "left" } else { "right" };
    match degrees.abs() {
        _ if gravity == Vec2::ZERO => "no gravity".to_owned(),
        0.0 => format!("gravity {strength}, down"),
        180.0 => format!("gravity {strength}, up"),
        90.0 => format!("gravity {strength}, {side}"),
        size => format!("gravity {strength}, tilted {size} degrees {side}"),
    }
}

fn change_bounce(simulation: &mut Simulation, change: Change) -> String {
    let changed = move |old: f32| {
        let hundredths = (100.0 * old).round() + 10.0 * change.sign() as f32;
        (hundredths / 100.0).clamp(0.0, old.max(1.0))
    };
    let resurface = |surface: &mut Surface| surface.restitution = surface.restitution.map(changed);
    simulation.change_new_restitution(changed);
    let world = simulation.world_mut();
    // None of these can be refused: the new values lie between zero and the old ones, or one.
    world.update_each(|_, ball| ball.restitution = changed(ball.restitution));
    for (id, _) in world.obstacles().collect::<Vec<_>>() {
        world.update_obstacle(id, |obstacle| resurface(&mut obstacle.surface)).ok();
    }
    for edge in Edge::ALL {
        if let Boundary::Wall(mut surface) = world.edge(edge) {
            resurface(&mut surface);
            world.set_edge(edge, Boundary::Wall(surface)).ok();
        }
    }
    let sum: f64 = world.iter().map(|(_, ball)| f64::from(ball.restitution)).sum();
    format!("restitution {:.2}", sum / world.len().max(1) as f64)
}

fn change_size(simulation: &mut Simulation, change: Change) -> Reply {
    let (factor, size) = (SIZE_FACTOR.powi(change.sign()), simulation.size());
    let resized: Vec<_> = (simulation.world().iter())
        .map(|(id, ball)| {
            (id, ball.with_radius(ball.radius * factor).with_mass(ball.mass * factor * factor))
        })
        .collect();
    let radii = || resized.iter().map(|(_, ball)| ball.radius);
    let largest = radii().fold(simulation.click_radius() * factor, f32::max);
    let covered = radii().map(|radius| PI * radius * radius).sum::<f32>() / (size.x * size.y);
    let crowded = simulation.world().collisions_enabled() && covered > FULLEST;
    let fits_seams =
        simulation.largest_radius() * factor < Seams::of(simulation.world()).radius_limit();
    let is_refused = match change {
        Change::More => crowded || !fits_seams || 2.0 * largest > size.x.min(size.y),
        Change::Less => largest < 1e-4 * size.x.max(size.y),
    };
    if is_refused || resized.iter().any(|(_, ball)| ball.validate().is_err()) {
        let limit = if change == Change::More { "larger" } else { "smaller" };
        return Err(format!("the balls can be no {limit}"));
    }
    simulation.scale_new_balls(factor);
    for &(id, ball) in &resized {
        simulation.world_mut().set(id, ball).ok();
    }
    let mean =
        if resized.is_empty() { largest } else { radii().sum::<f32>() / resized.len() as f32 };
    Ok(format!("radius {}", rounded(mean.into())))
}

fn toggle_collisions(world: &mut HeapWorld) -> String {
    world.set_collisions(!world.collisions_enabled());
    if world.collisions_enabled() { "balls collide" } else { "balls pass through each other" }
        .to_owned()
}

fn toggle_integrator(world: &mut HeapWorld) -> String {
    let (integrator, line) = match world.integrator() {
        Integrator::Euler => (Integrator::Exact, "exact flight: true parabolas, true instants"),
        _ => (Integrator::Euler, "Euler's rule: its error shows in the energy plot (e)"),
    };
    world.set_integrator(integrator);
    line.to_owned()
}

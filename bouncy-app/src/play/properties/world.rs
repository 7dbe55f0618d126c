//! The properties of the world: its laws, its edges, and all its balls at once.

use bouncy_core::limits::*;
use bouncy_core::{Boundary, Edge, Error, Integrator, vec2};

use super::ball::{FRICTION, RESTITUTION};
use super::form::{Form, either_way};
use super::obstacle::surface;
use super::{Draft, Subject};
use crate::limits::RADIUS;
use crate::seams::Seams;
use crate::{Fit, Settings, Simulation};

const EDGE_NAMES: [&str; 4] = ["left", "right", "top", "bottom"];
const WALL_NAMES: [&str; 4] = ["Left wall", "Right wall", "Top wall", "Floor"];
const BOUNDARY_NAMES: [&str; 5] = ["wall", "open", "drain", "wrap", "periodic"];
/// The balls that stand for all, so that a frame's time does not grow with their number.
const SAMPLED_BALLS: usize = 64;

pub(super) fn fill(simulation: &Simulation, form: &mut Form) -> Draft {
    let (mut settings, usual, down) = (simulation.settings(), form.usual, vec2(0.0, 1.0));
    let strengths = [MAX_GRAVITY, 3.0 * usual.gravity];
    form.length(
        ["gravity", "Lengths a second, each second"],
        &mut settings.gravity,
        down,
        strengths,
    );
    let words = ["direction", "Gravity's, in degrees clockwise from the right"];
    form.direction(words, &mut settings.gravity, down);
    form.flag(["collisions", "Between balls; walls always act"], &mut settings.collisions);

    form.group("All balls");
    let [mut restitution, mut friction] = typical_surface(simulation);
    let restitution = form
        .slider(RESTITUTION, &mut restitution, 0.0..=MAX_RESTITUTION, 0.0..=1.0)
        .then_some(restitution);
    let friction =
        form.slider(FRICTION, &mut friction, 0.0..=MAX_FRICTION, 0.0..=1.0).then_some(friction);
    let (mut radius, words) = (simulation.click_radius(), ["new radius", "Of those that you add"]);
    let radius =
        form.slider(words, &mut radius, RADIUS, 0.0..=4.0 * usual.radius).then_some(radius);

    air(&mut settings, form);
    edges(&mut settings, form);

    form.extra("More");
    if simulation.look().fit == Fit::Letterbox {
        form.pair(["width", "height", "Of the box"], &mut settings.size, MIN_RADIUS..=MAX_BOUND);
    }
    let words = ["flight", "Euler's rule is the tutorials', and its error shows in the energy"];
    let rules = [Integrator::Exact, Integrator::Euler];
    form.choice(words, &mut settings.integrator, &["exact", "Euler"], &rules);
    form.flag(["sleep", "Still balls cost nothing"], &mut settings.sleep);

    Box::new(move |simulation| {
        if let Some(radius) = radius {
            let fits = radius < Seams::of(simulation.world()).radius_limit();
            fits.then(|| simulation.set_click_radius(radius)).ok_or(Error::BallTooLarge)?;
        }
        if let Some(restitution) = restitution {
            simulation.change_new_restitution(|_| restitution);
            simulation.world_mut().update_each(|_, ball| ball.restitution = restitution);
        }
        if let Some(friction) = friction {
            simulation.set_new_friction(friction);
            simulation.world_mut().update_each(|_, ball| ball.friction = friction);
        }
        simulation.change_settings(&settings).map(|()| Subject::World)
    })
}

/// The mean restitution and friction.
fn typical_surface(simulation: &Simulation) -> [f32; 2] {
    let sample = simulation.world().iter().take(SAMPLED_BALLS);
    let sums = sample.clone().fold([0.0; 2], |[restitution, friction], (_, ball)| {
        [restitution + f64::from(ball.restitution), friction + f64::from(ball.friction)]
    });
    match sample.len() {
        0 => simulation.click_surface(),
        count => sums.map(|sum| (sum / count as f64) as f32),
    }
}

fn air(settings: &mut Settings, form: &mut Form) {
    let usual = form.usual;
    form.extra("Air and table");
    let words = ["drag", "The rate at which speed decays, each second"];
    form.slider(words, &mut settings.drag, 0.0..=MAX_DAMPING, 0.0..=5.0);
    // At the end of its slider, a usual ball is slowed within a twentieth of the box.
    let thickest = 20.0 * usual.mass / (usual.radius * usual.length);
    let words = ["air", "A force of air × radius × speed²"];
    form.slider(words, &mut settings.air, 0.0..=MAX_AIR, 0.0..=thickest.min(MAX_AIR));
    for (name, part) in [("wind x", &mut settings.wind.x), ("wind y", &mut settings.wind.y)] {
        let words = [name, "It acts through drag and air"];
        form.slider(words, part, either_way(MAX_SURFACE_SPEED), either_way(usual.length));
    }
    let words = ["table friction", "Seen from above: the speed lost each second"];
    form.slider(words, &mut settings.table_friction, 0.0..=MAX_GRAVITY, 0.0..=usual.length / 2.0);
}

fn edges(settings: &mut Settings, form: &mut Form) {
    form.extra("Edges");
    for edge in Edge::ALL.map(|edge| edge as usize) {
        let old = settings.edges[edge];
        let wall = if let Boundary::Wall(_) = old { old } else { Boundary::WALL };
        let kinds = [wall, Boundary::Open, Boundary::Drain, Boundary::Wrap, Boundary::Periodic];
        let words = [EDGE_NAMES[edge], "What a ball meets there"];
        form.choice(words, &mut settings.edges[edge], &BOUNDARY_NAMES, &kinds);
        // Periodic edges come and go in pairs.
        let new = settings.edges[edge];
        if (old == Boundary::Periodic) != (new == Boundary::Periodic) {
            settings.edges[edge ^ 1] = new;
        }
    }
    for (boundary, name) in settings.edges.iter_mut().zip(WALL_NAMES) {
        if let Boundary::Wall(wall) = boundary {
            form.extra(name);
            surface(wall, form);
        }
    }
}

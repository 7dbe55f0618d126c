//! Scene files, and the simulations made from them.

mod classics;
mod format;
mod fuzz;
mod gallery;
mod lessons;
mod linked_gallery;
mod links;
mod look;
mod machines;
mod periodic;
mod refusals;
mod saving;
mod spawning;

use std::path::Path;

use bouncy_app::{Scene, Simulation, Source};
use bouncy_core::Ball;

const EVERY_KEY: &str = include_str!("../fixtures/format-1.toml");
const LINKS: &str = include_str!("../fixtures/links.toml");
const MARKED: &str = include_str!("../fixtures/marked.toml");
const MACHINES: &str = include_str!("../fixtures/machines.toml");

fn parse(text: &str) -> Scene {
    Scene::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn start(text: &str) -> Simulation {
    Simulation::new(&parse(text)).unwrap_or_else(|error| panic!("{error}"))
}

fn built_in(name: &str) -> Simulation {
    Source::find(Path::new(name)).and_then(|source| source.start()).unwrap()
}

fn balls(simulation: &Simulation) -> Vec<Ball> {
    simulation.balls_in_order().map(|(_, ball)| ball).collect()
}

/// Runs for `seconds` more, and calls `watch` after each step.
fn watch(simulation: &mut Simulation, seconds: f32, mut watch: impl FnMut(&Simulation)) {
    for _ in 0..(seconds * simulation.rate()).round() as u32 {
        simulation.step();
        watch(simulation);
    }
}

fn run(simulation: &mut Simulation, seconds: f32) {
    watch(simulation, seconds, |_| {});
}

fn text_of(scene: &Scene) -> String {
    let mut bytes = Vec::new();
    scene.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn is_inside(ball: &Ball, simulation: &Simulation) -> bool {
    let within = |at: f32, side: f32| (at - side / 2.0).abs() <= side / 2.0 - 0.9 * ball.radius;
    within(ball.position.x, simulation.size().x) && within(ball.position.y, simulation.size().y)
}

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let outcome = Scene::parse(text).and_then(|scene| Simulation::new(&scene));
    let message = outcome.map(drop).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

/// The least and the greatest.
fn extent(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (value, expected) = (value.into(), expected.into());
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

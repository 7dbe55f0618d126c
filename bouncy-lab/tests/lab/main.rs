//! The panels, worked with the mouse by the words on them.

mod room;
mod tasks;
mod touch;

use bouncy_app::Source;
use bouncy_app::picture::Screen;
use bouncy_app::play::Playground;
use bouncy_core::{Ball, vec2};
use bouncy_lab::Rehearsal;

const USUAL_SIZE: [f32; 2] = [1100.0, 720.0];

fn built_in(name: &str) -> Playground {
    let mut playground = Playground::new(Source::find(name.as_ref()).unwrap()).unwrap();
    playground.save_in(env!("CARGO_TARGET_TMPDIR").as_ref());
    playground
}

/// `size` is in points.
fn screen(size: [f32; 2], density: f32) -> Screen {
    Screen::new(vec2(size[0], size[1]) * density, vec2(8.0, 16.0) * density)
}

fn window(playground: &mut Playground) -> Rehearsal<'_> {
    Rehearsal::new(playground, screen(USUAL_SIZE, 1.0), 1.0)
}

fn balls(user: &Rehearsal) -> Vec<Ball> {
    user.lab.playground.simulation().world().iter().map(|(_, ball)| ball).collect()
}

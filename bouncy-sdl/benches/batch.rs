//! The size of a frame's one draw call and the time to build it, by the number of balls in view.
//! The sizes take turns. Run with `cargo bench -p bouncy-sdl --bench batch`.

use std::time::Instant;

use bouncy_app::picture::{Picture, Screen, View};
use bouncy_app::{Failure, Scene, Simulation};
use bouncy_core::vec2;
use bouncy_lab::{Atlas, Batch};
use bouncy_sdl::SdlFormat;

const COUNTS: [usize; 3] = [1000, 10_000, 100_000];
const FRAMES: usize = 101;

fn main() -> Result<(), Failure> {
    let mut atlas = Atlas::new(16.0);
    let screen = Screen::new(vec2(1920.0, 1080.0), atlas.cell());
    let mut runs = Vec::new();
    for count in COUNTS {
        let scene = Scene::parse(&format!("spawn = [{{ count = {count}, radius = 0.5 }}]"))?;
        let simulation = Simulation::new(&scene)?;
        let view = View::new(&simulation, screen);
        runs.push((
            simulation,
            view,
            Picture::default(),
            Batch::<SdlFormat>::default(),
            Vec::new(),
        ));
    }
    for _ in 0..FRAMES {
        for (simulation, view, picture, batch, times) in &mut runs {
            let started = Instant::now();
            view.paint(simulation, picture);
            batch.build(picture, &mut atlas);
            times.push(started.elapsed());
        }
    }

    println!("  balls   vertices       time   a ball   against the first");
    let mut first = None;
    for (count, (.., batch, mut times)) in COUNTS.into_iter().zip(runs) {
        // The first decile: on a busy machine, most of the longer frames are interrupted.
        times.sort();
        let (vertices, ms) = (batch.vertices.len(), 1e3 * times[FRAMES / 10].as_secs_f64());
        let ns = 1e6 * ms / count as f64;
        let ratio = ns / *first.get_or_insert(ns);
        println!("{count:>7}{vertices:>11}{ms:>8.3} ms{ns:>6.0} ns{ratio:>20.2}");
    }
    Ok(())
}

//! What the panels add to a running frame: logging, egui's pass, its triangles, and their copy for SDL.
//! The cases take turns. Run with `cargo bench -p bouncy-sdl --bench panels`.

use std::time::{Duration, Instant};

use bouncy_app::picture::{Screen, View};
use bouncy_app::play::keys::Action;
use bouncy_app::play::{Playground, Subject};
use bouncy_app::{Failure, Overlay, Source};
use bouncy_core::vec2;
use bouncy_lab::Atlas;
use bouncy_lab::Rehearsal;
use bouncy_sdl::Meshes;

const MEASURES: [Overlay; 7] = {
    use Overlay::*;
    [Collision, Ball, Energy, Momentum, Histogram, Pressure, Impacts]
};
/// A scene, the measures that are open, and whether a ball is chosen.
const CASES: [(&str, &[Overlay], bool); 8] = [
    ("ball-pit", &[], false),
    ("ball-pit", &[Overlay::Ball, Overlay::Energy], true),
    ("collision", &[Overlay::Collision, Overlay::Momentum], true),
    ("gas", &[Overlay::Histogram, Overlay::Pressure], false),
    ("gas", &MEASURES, true),
    ("avalanche", &[], false),
    ("avalanche", &[Overlay::Energy], false),
    ("avalanche", &MEASURES, true),
];
/// Enough to fill the plots.
const FIRST_STEPS: usize = 600;
const FRAMES: u32 = 301;
const FRAME: Duration = Duration::from_micros(16_667);

fn prepare((name, measures, chooses): (&str, &[Overlay], bool)) -> Result<Playground, Failure> {
    let mut playground = Playground::new(Source::find(name.as_ref())?)?;
    for overlay in MEASURES {
        if playground.view().shows(overlay) != measures.contains(&overlay) {
            playground.act(Action::Show(overlay));
        }
    }
    let first = playground.simulation().world().iter().next().filter(|_| chooses);
    playground.choose(first.map_or(Subject::World, |(id, _)| Subject::Ball(id)));
    Ok(playground)
}

fn main() -> Result<(), Failure> {
    let screen = Screen::new(vec2(1920.0, 1080.0), Atlas::new(18.0).cell());
    let mut playgrounds = CASES.map(prepare).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut runs = Vec::new();
    for playground in &mut playgrounds {
        let lab = Rehearsal::new(playground, screen, 1.125).lab;
        (0..FIRST_STEPS).for_each(|_| _ = lab.playground.act(Action::Step));
        lab.playground.act(Action::Pause);
        // The playground logs within its step, so a second view shows what that costs.
        let mut log = View::new(lab.playground.simulation(), screen);
        log.overlays = lab.playground.view().overlays.clone();
        runs.push((lab, log, Meshes::default(), Vec::new()));
    }
    let began = Instant::now();
    for frame in 0..FRAMES {
        for (lab, log, meshes, times) in &mut runs {
            lab.playground.advance(began + FRAME * frame);
            let started = Instant::now();
            log.observe(lab.playground.simulation());
            if lab.update(1.0 + (FRAME * frame).as_secs_f64()) {
                meshes.build(lab.primitives(), lab.pixels_per_point());
            }
            times.push(started.elapsed());
        }
    }

    println!("scene        balls  measures   mean  9th decile");
    for ((name, measures, _), (lab, .., mut times)) in CASES.into_iter().zip(runs) {
        times.sort();
        let ninth = 1e3 * times[times.len() * 9 / 10].as_secs_f64();
        let mean = 1e3 * times.iter().sum::<Duration>().as_secs_f64() / f64::from(FRAMES);
        let (balls, measures) = (lab.playground.simulation().world().len(), measures.len());
        println!("{name:<10}{balls:>8}{measures:>10}  {mean:>4.2} ms{ninth:>9.2} ms");
    }
    Ok(())
}

//! The scenes are what the docs say, and the measure of quality can be trusted.

use std::f32::consts::PI;

use bouncy_benches::quality::Quality;
use bouncy_benches::scene::{Disc, Scene};
use clap::ValueEnum;

#[test]
fn every_scene_starts_inside_its_box_without_overlap() {
    for scene in Scene::value_variants() {
        let setup = scene.setup(1_000);
        let quality = Quality::of(&setup.discs, &setup);
        assert_eq!((quality.worst_overlap, quality.escapes), (0.0, 0), "{scene:?}");
    }
}

#[test]
fn the_gas_covers_a_fifth_of_its_box_at_speed_ten() {
    let setup = Scene::Gas.setup(10_000);
    let cover = 10_000.0 * PI * 0.25 / (setup.width * setup.height);
    assert!((cover - 0.2).abs() < 1e-6);
    assert!((Quality::of(&setup.discs, &setup).rms_speed - 10.0).abs() < 1e-5);
}

#[test]
fn overlap_is_a_fraction_of_the_smaller_radius_and_escapes_are_counted() {
    let disc = |x, radius| Disc { x, y: 5.0, vx: 0.0, vy: 0.0, radius, mass: 1.0 };
    let discs = [disc(5.0, 2.0), disc(7.75, 1.0), disc(2.875, 0.5), disc(-3.0, 0.5)];
    let quality = Quality::of(&discs, &Scene::Gas.setup(100));
    assert_eq!((quality.mean_overlap, quality.worst_overlap, quality.escapes), (0.5, 0.75, 1));
}

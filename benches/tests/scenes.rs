//! The scenes are what the docs say, and the measure of quality can be trusted.

use std::f32::consts::PI;

use bouncy_benches::engine::Engine;
use bouncy_benches::quality::{Quality, Stretch};
use bouncy_benches::run::{Run, check_none_lost};
use bouncy_benches::scene::Scene;
use bouncy_benches::setup::{Disc, Setup};
use clap::ValueEnum;

fn setup_of(scene: Scene) -> Setup {
    scene.setup(if scene.has_any_size() { 1_000 } else { scene.sizes()[0] }).unwrap()
}

fn discs_after(steps: usize, setup: &Setup) -> Vec<Disc> {
    let mut run = Run::start(Engine::Bouncy, setup).unwrap();
    (0..steps).for_each(|_| run.step().unwrap());
    run.discs().unwrap()
}

#[test]
fn every_scene_starts_inside_its_box_without_overlap() {
    let is_built = |&&scene: &&Scene| cfg!(feature = "built-in") || scene != Scene::Avalanche;
    for &scene in Scene::value_variants().iter().filter(is_built) {
        let setup = setup_of(scene);
        let quality = Quality::of(&setup.discs, &setup);
        assert_eq!((quality.worst_overlap, quality.escapes), (0.0, 0), "{scene}");
    }
}

#[test]
fn the_gases_cover_their_share_of_the_box_at_speed_ten() {
    for (scene, count, share) in [(Scene::Gas, 10_000, 0.2), (Scene::Dense, 4_900, 0.65)] {
        let setup = scene.setup(count).unwrap();
        let cover = setup.discs.len() as f32 * PI * 0.25 / (setup.width * setup.height);
        assert!((cover - share).abs() < 1e-6, "{scene}");
        assert!((Quality::of(&setup.discs, &setup).rms_speed - 10.0).abs() < 1e-5, "{scene}");
    }
}

#[test]
fn the_chains_start_straight_and_a_rod_is_stretched_either_way() {
    let setup = setup_of(Scene::Chains);
    assert_eq!((setup.discs.len(), setup.rods.len()), (5_000, 5_000));
    assert!(Stretch::of(&setup.discs, &setup.rods).worst < 2e-4);
    for share in [0.9, 1.1] {
        let mut discs = setup.discs.clone();
        let (last, before) = (discs[49], discs[48]);
        discs[49].x = before.x + share * (last.x - before.x);
        discs[49].y = before.y + share * (last.y - before.y);
        let stretch = Stretch::of(&discs, &setup.rods[..50]);
        assert!((stretch.worst - 0.1).abs() < 1e-4 && (stretch.mean - 0.002).abs() < 1e-4);
    }
}

#[test]
fn an_overlap_across_a_periodic_edge_is_measured() {
    let walled = Setup::closed_box(10.0, 10.0);
    let discs = [Disc::still(0.25, 5.0, 0.5), Disc::still(9.5, 5.0, 0.5)];
    assert_eq!(Quality::of(&discs, &walled).worst_overlap, 0.0);
    assert_eq!(Quality::of(&discs, &Setup { periodic: true, ..walled }).worst_overlap, 0.5);
}

#[test]
fn a_poured_ball_arrives_clear_of_those_before_it() {
    let setup = setup_of(Scene::Pour);
    let discs = discs_after(20, &setup);
    assert_eq!((discs.len(), setup.all_discs().count()), (200, 5_000));
    assert_eq!(Quality::of(&discs, &setup).worst_overlap, 0.0);
}

#[test]
fn a_scaled_scene_moves_in_the_same_way() {
    const SCALE: f32 = 0.125;
    let mut setup = setup_of(Scene::Stir);
    // The paddle meets this ball as it falls.
    setup.discs = vec![Disc::still(1_000.0, 400.0, 6.0)];
    let [whole, scaled] = [&setup, &setup.scaled(SCALE)].map(|setup| discs_after(20, setup)[0]);
    assert!(whole.vx > 500.0, "{whole:?}");
    let scaled = scaled.scaled(1.0 / SCALE);
    assert!((whole.x - scaled.x).hypot(whole.y - scaled.y) < 0.01, "{whole:?} {scaled:?}");
}

#[test]
fn the_thrown_ball_never_wakes_the_sleeping_pile() {
    let setup = setup_of(Scene::Sleeping);
    let mut run = Run::start(Engine::Bouncy, &setup).unwrap();
    (0..setup.steps).for_each(|_| run.step().unwrap());
    assert_eq!((run.discs().unwrap().len(), run.counts().asleep), (1_001, Some(1_000)));
}

#[test]
fn a_missing_or_altered_ball_is_noticed() {
    let setup = setup_of(Scene::Toy);
    let mut discs = discs_after(1, &setup);
    assert!(check_none_lost(&discs, &setup).is_ok());
    assert!(check_none_lost(&discs[..discs.len() - 1], &setup).is_err());
    discs[7].mass *= 1.001;
    assert!(check_none_lost(&discs, &setup).is_err());
}

#[cfg(feature = "built-in")]
#[test]
fn the_avalanche_moves_as_it_does_in_the_viewers() {
    const STEPS: usize = 40;
    let scene = bouncy_app::Scene::parse(include_str!("../scenes/avalanche.toml")).unwrap();
    let mut viewed = bouncy_app::Simulation::new(&scene).unwrap();
    (0..STEPS).for_each(|_| _ = viewed.step());
    let viewed: Vec<Disc> = viewed.world().iter().map(|(_, ball)| ball.into()).collect();
    assert!(discs_after(STEPS, &setup_of(Scene::Avalanche)) == viewed);
}

#[test]
fn overlap_is_a_fraction_of_the_smaller_radius_and_escapes_are_counted() {
    let disc = |x, radius| Disc::still(x, 5.0, radius);
    let discs = [disc(5.0, 2.0), disc(7.75, 1.0), disc(2.875, 0.5), disc(-3.0, 0.5)];
    let quality = Quality::of(&discs, &Scene::Gas.setup(100).unwrap());
    assert_eq!((quality.mean_overlap, quality.worst_overlap, quality.escapes), (0.5, 0.75, 1));
}

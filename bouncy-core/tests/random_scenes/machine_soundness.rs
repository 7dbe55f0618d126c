//! The generator makes fair scenes of machines, and their laws catch steps that are rigged.

use crate::laws::Law;
use crate::machine::Machine;
use crate::outline::Outline;
use crate::scene::{Matter, Scene};
use crate::soundness::shelf;
use crate::{generator, trial};
use bouncy_core::*;

#[test]
fn no_ball_starts_in_a_machine_that_stops_it() {
    for seed in 0..500 {
        let scene = generator::machines::scene(seed);
        assert!(scene.all_balls().next().is_some(), "seed {seed}");
        for machine in scene.machines.iter().filter(|machine| !machine.is_zone()) {
            let outline = Outline::new(machine.obstacle.shape, &machine.points);
            for ball in scene.all_balls() {
                let room = outline.nearest(ball.position.into()).distance as f32;
                assert!(room >= 0.999 * ball.radius, "seed {seed}: a ball has {room}");
            }
        }
    }
}

const BAR: Obstacle = Obstacle::segment(vec2(1.0, 4.0), vec2(9.0, 4.0), 0.0);

/// One ball dropped on a machine.
fn drop_on(obstacle: Obstacle) -> Scene {
    let mut scene = shelf(Matter::Any, 0.0);
    (scene.obstacles, scene.machines) = (Vec::new(), vec![Machine::from(obstacle)]);
    (scene.driven_until, scene.busy_until, scene.seconds) = (4.0, 4.0, 4.0);
    scene
}

/// Checks that a scene keeps every law, and breaks this one if the machine is rigged during each
/// step, behind the judge's back.
#[track_caller]
fn assert_catches(scene: &Scene, law: Law, rig: fn(Obstacle) -> Obstacle) {
    assert_eq!(trial::run(scene).first().map(ToString::to_string), None);
    let breaches = trial::run_with(scene, |world, dt| {
        let (id, honest) = world.obstacles().next().unwrap();
        world.set_obstacle(id, rig(honest)).unwrap();
        let report = world.step(dt);
        let shape = world.get_obstacle(id).unwrap().shape;
        world.set_obstacle(id, honest.with_shape(shape)).unwrap();
        report
    });
    assert!(breaches.iter().any(|breach| breach.law == law));
}

fn ghost(obstacle: Obstacle) -> Obstacle {
    obstacle.with_layers(Layers::NONE)
}

#[test]
fn an_escape_from_a_ring_is_caught() {
    assert_catches(&drop_on(Obstacle::ring(vec2(5.0, 6.5), 3.0, 0.0)), Law::NoCrossing, ghost);
}

#[test]
fn a_blade_that_passes_through_a_ball_within_a_step_is_caught() {
    let blade = Obstacle::segment(vec2(3.0, 7.0), vec2(7.0, 7.0), 0.0);
    let mut scene = drop_on(blade.with_spin(60.0 * std::f32::consts::PI));
    scene.seconds = 0.01;
    assert_catches(&scene, Law::NoCrossing, ghost);
}

#[test]
fn a_machine_that_turns_too_slowly_is_caught() {
    assert_catches(&drop_on(BAR.with_spin(0.01)), Law::KeepsCourse, |it| it.with_spin(0.0));
}

#[test]
fn a_fall_back_through_a_one_way_shelf_is_caught() {
    assert_catches(&drop_on(BAR.with_one_way(vec2(0.0, 1.0))), Law::NoWayBack, ghost);
}

#[test]
fn a_one_way_shelf_that_stops_a_ball_going_its_way_is_caught() {
    let scene = drop_on(BAR.with_one_way(vec2(0.0, -1.0)));
    assert_catches(&scene, Law::NoHindrance, |it| it.with_one_way(vec2(0.0, 1.0)));
}

#[test]
fn a_blind_sensor_is_caught() {
    assert_catches(&drop_on(BAR.with_sensor(true)), Law::SensorsAgree, ghost);
}

#[test]
fn a_pocket_that_takes_nothing_is_caught() {
    let pocket = Obstacle::peg(vec2(5.0, 4.0), 0.05).with_pocket(true);
    assert_catches(&drop_on(pocket), Law::PocketsAgree, ghost);
}

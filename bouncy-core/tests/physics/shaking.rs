//! Obstacles that shake.

use crate::support::*;
use std::f32::consts::TAU;

/// A dead ball on a plate whose acceleration has a peak of so many g, and the plate's amplitude.
fn on_plate(peak: f32, frequency: f32) -> (HeapWorld, BallId, f32) {
    let (mut world, amplitude) = (space(10.0), peak * 10.0 / (TAU * frequency).powi(2));
    let plate = Obstacle::segment(vec2(-5.0, 0.0), vec2(5.0, 0.0), 0.0);
    world.add_obstacle(plate.with_shake(Shake::new(vec2(0.0, amplitude), frequency))).unwrap();
    let id =
        world.add(dead(0.0, 0.5).with_velocity(vec2(0.0, amplitude * TAU * frequency))).unwrap();
    (world, id, amplitude)
}

fn height(amplitude: f32, frequency: f32, time: f64) -> f32 {
    0.5 + amplitude * (std::f64::consts::TAU * f64::from(frequency) * time).sin() as f32
}

#[test]
fn a_ball_stays_on_a_plate_that_falls_slower_than_it_would() {
    for frequency in [0.5, 2.0, 15.0] {
        let (mut world, id, amplitude) = on_plate(0.9, frequency);
        for _ in 0..600 {
            assert_eq!(run(&mut world, DT), []);
            assert!(
                (get(&world, id).position.y - height(amplitude, frequency, world.time())).abs()
                    < 1e-3
            );
        }
    }
}

#[test]
fn a_ball_leaves_a_plate_when_that_falls_faster_than_it_would() {
    for frequency in [0.5, 2.0] {
        let (mut world, id, amplitude) = on_plate(1.5, frequency);
        let (phase, pulse) = ((1.0f32 / 1.5).asin(), TAU * frequency);
        let (parting, speed) = (phase / pulse, amplitude * pulse * phase.cos());
        assert_eq!(run(&mut world, 0.5 / frequency), []);
        let flown = world.time() as f32 - parting;
        assert_close(
            get(&world, id).position.y,
            0.5 + amplitude / 1.5 + (speed - 5.0 * flown) * flown,
        );
        assert_close(get(&world, id).velocity.y, speed - 10.0 * flown);
        assert_eq!(run(&mut world, 0.5 / frequency).len(), 1);
    }
}

#[test]
fn a_shaken_wall_strikes_with_its_speed_at_that_instant() {
    let mut world = space(0.0);
    let wall = Obstacle::segment(vec2(0.0, -5.0), vec2(0.0, 5.0), 0.0);
    world.add_obstacle(wall.with_shake(Shake::new(vec2(1.0, 0.0), 90.0))).unwrap();
    let id = world.add(ball(1.0, 0.0)).unwrap();
    let impacts = run(&mut world, 0.1);
    assert_close(impacts[0].0, 1.0 / 12.0 / 90.0);
    assert_near(get(&world, id).velocity, (2.0 * TAU * 90.0 * 0.75f32.sqrt(), 0.0));
}

#[test]
fn a_pile_rides_a_gently_shaken_tray() {
    let (mut world, amplitude) = (space(10.0), 0.5 * 10.0 / (TAU * TAU));
    let tray = [vec2(-4.0, 12.0), vec2(-4.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 12.0)];
    let shake = Shake::new(vec2(0.0, amplitude), 1.0);
    world.add_polyline(Obstacle::polyline(0.0).with_shake(shake), &tray).unwrap();
    let mut rng = SeededRng::new(1);
    for n in 0..49 {
        let x = (n % 7) as f32 * 1.1 - 3.3 + rng.uniform(-0.04, 0.04);
        world
            .add(
                dead(x, 0.6 + (n / 7) as f32 * 1.1)
                    .with_friction(0.3)
                    .with_rolling_resistance(0.05),
            )
            .unwrap();
    }
    run(&mut world, 10.0);
    for _ in 0..120 {
        assert_eq!(run(&mut world, DT), []);
        let speed = amplitude * TAU * (TAU * world.time() as f32).cos();
        assert!(world.iter().all(|(_, ball)| (ball.velocity.y - speed).abs() < 0.1));
    }
}

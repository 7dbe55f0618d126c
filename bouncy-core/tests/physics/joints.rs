//! Joints between segments neither give energy, take it, nor steer. In pixels.

use crate::pixels::*;

/// A ball let go 23° below the rim of a half circle, whose bottom is the zero of height.
fn ball_in_a_bowl(segments: usize, restitution: f32) -> HeapWorld {
    const BOWL: f32 = 250.0;
    const BALL: f32 = 10.0;
    let (mut world, center) = (space(-GRAVITY), vec2(0.0, -BOWL));
    add_bowl(&mut world, center, BOWL, segments);
    let start = center + Vec2::from_angle(23f32.to_radians()) * (BOWL - BALL);
    world.add(Ball::new(start, BALL).with_restitution(restitution)).unwrap();
    world
}

#[track_caller]
fn assert_a_dead_ball_gains_nothing(segments: usize) {
    let mut world = ball_in_a_bowl(segments, 0.0);
    let start = energy(&world);
    let mut lowest = start;
    watch(&mut world, 30.0, |world| {
        let rise = (energy(world) - lowest) / start;
        assert!(rise < 1e-3, "energy has risen by {rise} at {}", world.time());
        lowest = lowest.min(energy(world));
    });
}

#[test]
fn a_curve_of_64_segments_gives_no_energy() {
    assert_a_dead_ball_gains_nothing(64);
}

#[test]
fn a_curve_of_80_segments_gives_no_energy() {
    assert_a_dead_ball_gains_nothing(80);
}

/// The ball spans dozens of segments, and crosses several joints in a step.
#[test]
fn a_curve_far_finer_than_its_ball_gives_no_energy() {
    const BOWL: f32 = 100.0;
    const MOST_RISE: f64 = 1e-3;
    for (radius, restitution, friction) in [(10.0, 0.8, 0.5), (40.0, 0.0, 0.0), (40.0, 0.3, 0.5)] {
        let (mut world, center) = (space(-GRAVITY), vec2(0.0, -BOWL));
        add_bowl(&mut world, center, BOWL, 260);
        let start = center + Vec2::from_angle(0.7) * (BOWL - radius - 0.05);
        world.add(made_of(restitution, friction)(start, radius)).unwrap();
        let check = energy_rises_at_most(MOST_RISE, &world);
        watch(&mut world, 3.0, check);
    }
}

#[track_caller]
fn assert_an_elastic_ball_loses_nothing(rate: u16) {
    let mut world = ball_in_a_bowl(180, 1.0);
    let start = energy(&world);
    for _ in 0..30 * rate {
        full_step(&mut world, 1.0 / f32::from(rate));
        let kept = energy(&world) / start;
        assert!((kept - 1.0).abs() <= 1e-3, "{kept} of the energy at {}", world.time());
    }
}

#[test]
fn a_fine_curve_takes_no_energy_at_30_hz() {
    assert_an_elastic_ball_loses_nothing(30);
}

#[test]
fn a_fine_curve_takes_no_energy_at_60_hz() {
    assert_an_elastic_ball_loses_nothing(60);
}

#[test]
fn a_fine_curve_takes_no_energy_at_144_hz() {
    assert_an_elastic_ball_loses_nothing(144);
}

#[test]
fn a_fine_curve_takes_no_energy_at_240_hz() {
    assert_an_elastic_ball_loses_nothing(240);
}

#[test]
fn a_ball_bounces_straight_up_from_a_seam() {
    let mut world = screen(800.0, 600.0);
    add_line(&mut world, (340.0, 400.0), (400.0, 400.0));
    add_line(&mut world, (400.0, 400.0), (460.0, 400.0));
    let id = world.add(disc(400.01, 100.0, 10.0).with_restitution(0.9)).unwrap();
    watch(&mut world, 20.0, |world| {
        let sideways = get(world, id).velocity.x;
        assert!(sideways.abs() < 1e-3, "{sideways} sideways at {}", world.time());
    });
    assert_near(get(&world, id).position, (400.01, 390.0));
}

//! Many balls in lasting contact.

use crate::support::*;

#[test]
fn a_pile_of_ten_thousand_neither_melts_nor_shakes() {
    let mut world = pile(10_000);
    world.set_sleep(false);
    run(&mut world, 10.0);
    let (mean, worst) = overlap(&world);
    assert!(mean <= 0.01 && worst <= 0.08, "overlaps of {mean} and {worst}");
    assert!(rms_speed(&world) <= 0.01, "rms speed {}", rms_speed(&world));
    assert_finite_and_inside(&world);
}

/// A pile this deep sways like a spring, which changes of stiffness could pump.
#[test]
fn a_deep_pile_lands_without_leaping_and_comes_to_rest() {
    for rows in [150, 400] {
        let (mut world, mut rng) = (lidless_box(1.05 * 16.0, 10.0), SeededRng::new(3));
        for side in [Edge::MinX, Edge::MaxX] {
            world.set_edge(side, Boundary::Wall(Surface::new().with_friction(0.0))).unwrap();
        }
        for n in 0..16 * rows {
            let place =
                [n % 16, n / 16].map(|cell| (cell as f32 + 0.5) * 1.05 + rng.uniform(-0.02, 0.02));
            let ball = Ball::new(place.into(), rng.uniform(0.4, 0.5));
            world.add(ball.with_friction(0.3).with_restitution(0.1)).unwrap();
        }
        run(&mut world, 10.0);
        for _ in 0..25 {
            run(&mut world, 1.0);
            assert!(rms_speed(&world) < 2.0, "{} at {}", rms_speed(&world), world.time());
        }
        assert!(rms_speed(&world) <= 0.01, "rms speed {}", rms_speed(&world));
        assert!(overlap(&world).0 <= 0.01, "{:?}", overlap(&world));
    }
}

#[test]
fn uneven_steps_do_not_shake_a_pile() {
    let (mut world, mut rng) = (pile(2000), SeededRng::new(8));
    world.set_sleep(false);
    for _ in 0..900 {
        world.checked_step(DT * rng.uniform(0.8, 1.2));
    }
    assert!(rms_speed(&world) <= 0.01, "rms speed {}", rms_speed(&world));
}

#[test]
fn a_pile_in_pixels_comes_to_rest() {
    let (mut world, mut rng) = (lidless_box(800.0, 1800.0), SeededRng::new(2));
    for n in 0..2000 {
        let place =
            [n % 62, n / 62].map(|cell| (cell as f32 + 0.5) * 12.8 + rng.uniform(-0.3, 0.3));
        world.add(Ball::new(place.into(), rng.uniform(5.0, 6.0)).with_restitution(0.3)).unwrap();
    }
    run(&mut world, 15.0);
    let (mean, worst) = overlap(&world);
    assert!(mean <= 0.02 && worst <= 0.15, "overlaps of {mean} and {worst}");
    assert_eq!(world.asleep_count(), 2000, "rms speed {}", rms_speed(&world));
}

/// Random close packing fills about 82% of the plane, so a sound pile cannot stand much lower.
#[track_caller]
fn assert_stands_at_rest(world: &World, width: f32) {
    let balls = || world.iter().map(|(_, ball)| ball);
    let area: f32 = balls().map(|ball| std::f32::consts::PI * ball.radius * ball.radius).sum();
    let height = 2.0 * balls().map(|ball| ball.position.y).sum::<f32>() / world.len() as f32;
    assert_within(area / (width * height), 0.82, 0.06);
    assert!(
        overlap(world).1 <= 0.08 && rms_speed(world) < 0.1,
        "{:?}",
        (overlap(world), rms_speed(world))
    );
}

#[test]
fn balls_added_in_each_other_under_gravity_rise_into_a_sound_pile() {
    for (gravity, crowding) in [(10.0, 1.0), (10.0, 3.0), (30.0, 3.0), (200.0, 2.0)] {
        let (mut world, mut rng) = (lidless_box(40.0, gravity), SeededRng::new(5));
        for _ in 0..1000 {
            let place = vec2(rng.uniform(0.5, 39.5), rng.uniform(0.5, 20.0 / crowding));
            let ball = Ball::new(place, rng.uniform(0.44, 0.55));
            world.add(ball.with_friction(0.1).with_restitution(0.3)).unwrap();
        }
        (0..900).for_each(|_| _ = world.checked_step(DT));
        assert_stands_at_rest(&world, 40.0);
    }
}

#[test]
fn a_dense_stream_lands_in_a_sound_pile() {
    for speed in [60.0, 120.0, 240.0] {
        let (mut world, mut rng) = (lidless_box(40.0, 30.0), SeededRng::new(5));
        for n in 0..1500 {
            let place = vec2(
                2.0 + (n % 30) as f32 * 1.2 + rng.uniform(0.0, 0.1),
                2.0 + (n / 30) as f32 * 1.2,
            );
            let ball = Ball::new(place, rng.uniform(0.44, 0.55)).with_velocity(vec2(0.0, -speed));
            world.add(ball.with_friction(0.1).with_restitution(0.1)).unwrap();
        }
        (0..1200).for_each(|_| _ = world.checked_step(DT));
        assert_stands_at_rest(&world, 40.0);
    }
}

#[test]
fn balls_squeezed_by_the_box_stay_inside_and_part_gently() {
    for steps_to_shrink in [1, 120] {
        let mut world = gas(100, 0.5, 0.0);
        world.update_each(|_, ball| ball.velocity = Vec2::ZERO);
        let side = world.bounds().unwrap().size().x;
        let shrinking = (1..=steps_to_shrink)
            .map(|step| side + (4.0 - side) * step as f32 / steps_to_shrink as f32);
        for side in shrinking.chain([4.0; 120]).chain([3.0 * side; 300]) {
            world.set_bounds(Bounds::new(Vec2::ZERO, vec2(side, side))).unwrap();
            world.checked_step(DT);
            assert_finite_and_inside(&world);
            assert!(top_speed(&world) <= 5.0, "speed {} in a box of {side}", top_speed(&world));
        }
        assert!(overlap(&world).1 <= 0.01, "{:?}", overlap(&world));
    }
}

#[test]
fn a_thin_funnel_holds_a_heavy_load() {
    let (mut world, mut rng) = (space(10.0), SeededRng::new(4));
    for side in [-1.0, 1.0] {
        world.add_obstacle(Obstacle::segment(Vec2::ZERO, vec2(400.0 * side, 400.0), 0.0)).unwrap();
    }
    let cells = (2..).flat_map(|row: i32| {
        (2 - row..=row - 2).map(move |column| vec2(column as f32, row as f32) * 1.05)
    });
    for (n, place) in cells.take(2000).enumerate() {
        let thrown = if n % 40 == 0 { 100.0 } else { 0.0 };
        world
            .add(
                ball(place.x, place.y)
                    .with_restitution(0.1)
                    .with_launch(thrown, rng.uniform(-2.5, -0.6)),
            )
            .unwrap();
    }
    for _ in 0..600 {
        world.checked_step(DT);
        assert!(world.iter().all(|(_, ball)| ball.position.y > ball.position.x.abs()));
    }
}

#[test]
fn a_settling_pile_gains_no_energy() {
    let mut world = pile(400);
    let start = energy(&world);
    let mut least = start;
    for _ in 0..600 {
        world.checked_step(DT);
        assert!(
            energy(&world) <= least + 2e-4 * start,
            "up by {} at {}",
            (energy(&world) - least) / start,
            world.time()
        );
        least = energy(&world);
    }
}

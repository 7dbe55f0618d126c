//! A ball stays on its side of an obstacle, whatever pushes it. In pixels.

use crate::pixels::*;
use std::f32::consts::TAU;

#[test]
fn a_narrow_funnel_holds_all_that_is_poured_in() {
    let mut world = screen(400.0, 1000.0);
    for x in [150.0, 250.0] {
        add_line(&mut world, (x, 50.0), (200.0, 950.0));
    }
    let (nozzle, mut rng) = (region([160.0, 240.0], [60.0, 100.0]), SeededRng::new(1));
    for n in 1..=steps_in(20.0) {
        let due = ((100.0 * n as f32 * DT) as usize).min(500);
        for _ in world.len()..due {
            let radius = rng.uniform(3.2, 4.0);
            if let Some(spot) = free_spot(&world, nozzle, radius, &mut rng) {
                world.add(made_of(0.3, 0.0)(spot, radius)).unwrap();
            }
        }
        full_step(&mut world, DT);
        assert_no_ball(&world, "outside the funnel", |ball| {
            let half_width = 50.0 * (950.0 - ball.position.y) / 900.0;
            (ball.position.x - 200.0).abs() > half_width
        });
    }
    assert_eq!(world.len(), 500);
    assert_in_bounds(&world);
}

#[track_caller]
fn assert_a_plough_leaves_none_behind(speed: f32) {
    let mut world = screen(1200.0, 600.0);
    let blade = line((10.0, -50.0), (10.0, 650.0)).with_velocity(vec2(speed, 0.0));
    let blade = world.add_obstacle(blade).unwrap();
    stack(&mut world, 1000, region([30.0, 430.0], [0.0, 600.0]), [4.0, 5.0], made_of(0.5, 0.3));
    watch(&mut world, 1.0, |world| {
        let x = world.get_obstacle(blade).unwrap().shape.center().x;
        assert_no_ball(world, "behind the blade", |ball| ball.position.x < x);
    });
    assert_finite_and_inside(&world);
}

#[test]
fn a_plough_pushes_a_whole_crowd() {
    assert_a_plough_leaves_none_behind(600.0);
}

#[test]
fn a_fast_plough_pushes_a_whole_crowd() {
    assert_a_plough_leaves_none_behind(1000.0);
}

#[test]
fn a_rising_floor_lifts_a_whole_pile() {
    let mut world = screen(200.0, 600.0);
    let lift = line((-10.0, 570.0), (210.0, 570.0)).with_velocity(vec2(0.0, -200.0));
    let lift = world.add_obstacle(lift).unwrap();
    stack(&mut world, 400, region([0.0, 200.0], [100.0, 569.0]), [5.0, 5.0], made_of(0.3, 0.0));
    watch(&mut world, 0.5, |world| {
        let y = world.get_obstacle(lift).unwrap().shape.center().y;
        assert_no_ball(world, "under the floor", |ball| ball.position.y > y);
    });
}

/// A closed box of segments, shaken at 3 Hz with a peak speed of 1,000.
#[track_caller]
fn assert_a_shaken_box_loses_none(direction: Vec2) {
    const SIDE: f32 = 400.0;
    let mut world = space(-GRAVITY);
    let corners = [(0.0, 0.0), (SIDE, 0.0), (SIDE, SIDE), (0.0, SIDE)];
    let sides = [0, 1, 2, 3].map(|n| add_line(&mut world, corners[n], corners[(n + 1) % 4]));
    stack(&mut world, 1000, region([0.0, SIDE], [0.0, SIDE]), [4.0, 5.0], made_of(0.5, 0.3));
    for n in 0..steps_in(3.0) {
        let velocity = direction * (1000.0 * (3.0 * TAU * n as f32 * DT).sin());
        for side in sides {
            world.update_obstacle(side, |side| side.velocity = velocity).unwrap();
        }
        full_step(&mut world, DT);
        let [top, right, bottom, left] =
            sides.map(|side| world.get_obstacle(side).unwrap().shape.center());
        assert_no_ball(&world, "outside the box", |ball| {
            !((left.x..right.x).contains(&ball.position.x)
                && (top.y..bottom.y).contains(&ball.position.y))
        });
    }
}

#[test]
fn a_box_shaken_sideways_keeps_its_balls() {
    assert_a_shaken_box_loses_none(vec2(1.0, 0.0));
}

#[test]
fn a_box_shaken_up_and_down_keeps_its_balls() {
    assert_a_shaken_box_loses_none(vec2(0.0, -1.0));
}

//! A ball's angle follows its spin. In pixels.

use crate::pixels::*;
use std::f32::consts::{PI, TAU};

#[track_caller]
fn assert_a_roughened_floor_turns_a_ball(collisions: bool) {
    let mut world = screen(800.0, 600.0);
    world.set_collisions(collisions);
    let id = world.add(disc(50.0, 590.0, 10.0).with_velocity(vec2(150.0, 0.0))).unwrap();
    play(&mut world, 0.5);
    world.set_edge(Edge::MaxY, Boundary::Wall(Surface::new().with_friction(0.3))).unwrap();
    play(&mut world, 1.0);

    // A sliding disc ends up rolling at two thirds of its speed.
    let mut before = get(&world, id);
    assert_within(before.spin, 100.0 / 10.0, 0.02);
    watch(&mut world, 1.0, |world| {
        let now = get(world, id);
        let turned = (now.angle - before.angle + PI).rem_euclid(TAU) - PI;
        assert_close(turned, now.spin * DT);
        before = now;
    });
}

#[test]
fn a_roughened_floor_turns_a_smooth_ball() {
    assert_a_roughened_floor_turns_a_ball(true);
}

#[test]
fn a_roughened_floor_turns_a_smooth_ball_with_collisions_off() {
    assert_a_roughened_floor_turns_a_ball(false);
}

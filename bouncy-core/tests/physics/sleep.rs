//! Falling asleep, and waking.

use crate::support::*;

/// A ball asleep on another, asleep on a shelf 5 up.
fn stack_on_a_shelf() -> (HeapWorld, ObstacleId, [BallId; 2]) {
    let mut world = closed_box(10.0, 10.0, 10.0);
    let shelf = world.add_obstacle(Obstacle::segment(vec2(3.0, 5.0), vec2(7.0, 5.0), 0.0)).unwrap();
    let ids = [5.5, 6.5].map(|y| world.add(ball(5.0, y)).unwrap());
    run(&mut world, 2.0);
    assert_eq!(world.asleep_count(), 2);
    (world, shelf, ids)
}

#[test]
fn a_sleeper_falls_when_its_shelf_goes() {
    let (mut world, shelf, _) = stack_on_a_shelf();
    world.remove_obstacle(shelf).unwrap();
    assert_within(run(&mut world, 1.1)[0].0 - 2.0, 1.0, 0.02);
}

#[test]
fn a_sleeper_falls_when_the_ball_beneath_goes() {
    let (mut world, _, [lower, _]) = stack_on_a_shelf();
    world.remove(lower).unwrap();
    assert_within(run(&mut world, 0.5)[0].0 - 2.0, 0.2f32.sqrt(), 0.02);
}

#[test]
fn sleepers_wake_on_whatever_would_move_them() {
    type Change = fn(&mut World, ObstacleId, BallId) -> Result<(), Error>;
    let changes: [Change; 9] = [
        |world, _, _| world.set_gravity(vec2(5.0, 0.0)),
        |world, _, _| world.set_bounds(Bounds::new(Vec2::ZERO, vec2(4.0, 10.0))),
        |world, _, _| world.set_wind(vec2(9.0, 0.0)).and(world.set_drag(1.0)),
        |world, _, id| world.apply_impulse(id, vec2(1.0, 0.0)),
        |world, _, id| world.hold(id, vec2(8.0, 8.0)),
        |world, shelf, _| world.update_obstacle(shelf, |shelf| shelf.velocity.y = -1.0),
        |world, _, _| world.add(ball(5.5, 6.5)).map(drop),
        |world, _, _| world.add(moving(3.5, 5.5, 9.0, 0.0)).map(drop),
        |world, _, _| {
            world
                .add_obstacle(Obstacle::peg(vec2(2.0, 5.6), 0.2).with_velocity(vec2(9.0, 0.0)))
                .map(drop)
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let (mut world, shelf, [lower, upper]) = stack_on_a_shelf();
        change(&mut world, shelf, lower).unwrap();
        run(&mut world, 0.7);
        let moved = (get(&world, upper).position - vec2(5.0, 6.5)).length();
        assert!(moved > 0.1, "change {number} moved it by {moved}");
    }
}

fn settled_pile(count: usize) -> HeapWorld {
    let mut world = pile(count);
    // Without it, a ball in a hollow on the floor rolls to and fro.
    world.update_each(|_, ball| ball.rolling_resistance = 0.001);
    run(&mut world, 15.0);
    world
}

#[track_caller]
fn assert_wakes_without_sagging(world: &mut HeapWorld) {
    world.set_sleep(false);
    for _ in 0..60 {
        world.checked_step(DT);
        assert!(rms_speed(world) <= 0.01, "{}", rms_speed(world));
    }
}

#[test]
fn a_pile_sleeps_under_a_passing_ball_and_wakes_without_sagging() {
    let mut world = settled_pile(500);
    assert_eq!(world.asleep_count(), 500);
    let flier = world.add(moving(5.0, 30.0, 9.0, 0.0).with_gravity_scale(0.0)).unwrap();
    run(&mut world, 5.0);
    world.remove(flier).unwrap();
    assert_eq!(world.asleep_count(), 500);
    assert_wakes_without_sagging(&mut world);
}

#[test]
fn a_deep_pile_wakes_without_sagging_after_a_ball_has_rolled_on_elsewhere() {
    let mut world = settled_pile(3000);
    world.add_obstacle(Obstacle::segment(vec2(1.0, 60.0), vec2(20.0, 60.0), 0.0)).unwrap();
    let roller = world.add(moving(2.0, 60.5, 1.0, 0.0)).unwrap();
    run(&mut world, 10.0);
    world.remove(roller).unwrap();
    assert_eq!(world.asleep_count(), 3000);
    assert_wakes_without_sagging(&mut world);
}

#[test]
fn a_slow_drifter_and_a_ball_at_its_apex_stay_awake() {
    let mut world = floor(10.0);
    world.add(moving(0.0, 5.0, 0.001, 0.0).with_gravity_scale(0.0)).unwrap();
    world.add(ball(3.0, 0.6)).unwrap();
    run(&mut world, 5.0);
    assert_eq!(world.asleep_count(), 0);
}

#[test]
fn a_stack_sleeps_while_a_ball_rolls_away_from_it_however_slowly() {
    for speed in [0.02, 0.03, 0.035, 0.04, 0.05, 0.06] {
        let mut world = floor(10.0);
        let stack =
            [0.5, 1.5, 2.5, 3.5].map(|y| world.add(ball(0.0, y).with_restitution(0.1)).unwrap());
        let mut roller = moving(1.005, 0.5, speed, 0.0).with_restitution(0.1).with_friction(0.3);
        roller.spin = -speed / roller.radius;
        world.add(roller).unwrap();
        run(&mut world, 1.5);
        assert!(stack.iter().all(|&id| world.is_asleep(id)), "at a speed of {speed}");
    }
}

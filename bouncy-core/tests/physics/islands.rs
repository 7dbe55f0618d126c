//! What happens in one place disturbs nothing in another. In pixels.

use crate::pixels::*;

/// A pile asleep in the lower half of its box, and a segment far above it.
fn sleeping_pile_under_a_segment() -> (HeapWorld, ObstacleId) {
    let mut world = screen(400.0, 800.0);
    let segment = add_line(&mut world, (100.0, 50.0), (300.0, 50.0));
    stack(&mut world, 1500, region([0.0, 400.0], [100.0, 800.0]), [4.0, 5.0], made_of(0.3, 0.3));
    play_until_asleep(&mut world, 60.0);
    (world, segment)
}

#[track_caller]
fn assert_sleeps_on(world: &mut World) {
    let before = positions(world);
    assert_asleep(world);
    watch(world, 1.0, assert_asleep);
    assert_eq!(farthest_move(world, &before), 0.0);
}

#[test]
fn removing_a_distant_segment_wakes_no_ball() {
    let (mut world, segment) = sleeping_pile_under_a_segment();
    world.remove_obstacle(segment).unwrap();
    assert_sleeps_on(&mut world);
}

#[test]
fn raising_the_lid_wakes_no_ball() {
    let (mut world, _) = sleeping_pile_under_a_segment();
    world.set_bounds(region([0.0, 400.0], [-1.0, 800.0])).unwrap();
    assert_sleeps_on(&mut world);
}

#[test]
fn a_heavy_stack_in_one_corner_does_not_move_a_pile_in_another() {
    // Near the origin, where rounding moves the pile least.
    let mut alone = space(-GRAVITY);
    alone.set_bounds(region([-150.0, 650.0], [-600.0, 0.0])).unwrap();
    add_line(&mut alone, (150.0, -600.0), (150.0, 0.0));
    add_line(&mut alone, (640.0, -600.0), (640.0, 0.0));
    stack(&mut alone, 400, region([-150.0, 150.0], [-600.0, 0.0]), [4.0, 5.0], gravel);
    play_until_asleep(&mut alone, 30.0);
    alone.set_sleep(false);
    play(&mut alone, 3.0);

    let mut beside_a_stack = alone.clone();
    for (y, mass) in [(-5.0, 50.0), (-15.0, 50_000.0)] {
        beside_a_stack.add(disc(645.0, y, 5.0).with_mass(mass).with_restitution(0.0)).unwrap();
    }
    watch(&mut beside_a_stack, 3.0, |world| {
        full_step(&mut alone, DT);
        let moved = farthest_move(world, &positions(&alone));
        assert!(moved <= 1e-3, "the stack moved a ball by {moved} radii at {}", world.time());
    });
}

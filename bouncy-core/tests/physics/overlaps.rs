//! Overlap from a load stays small, and that from a wrap or an edit is undone gently. In pixels.

use crate::pixels::*;

#[test]
fn a_tall_column_does_not_sleep_crushed() {
    let mut world = screen(100.0, 2500.0);
    scatter(&mut world, 1500, region([0.0, 100.0], [0.0, 2500.0]), [4.0, 6.0], made_of(0.1, 0.5));
    play(&mut world, 30.0);
    assert_in_bounds(&world);
}

#[test]
fn small_balls_are_not_crushed_among_large_ones_in_a_bowl() {
    let mut world = screen(800.0, 1000.0);
    add_bowl(&mut world, vec2(400.0, 590.0), 400.0, 32);
    scatter(&mut world, 300, region([0.0, 800.0], [0.0, 590.0]), [1.0, 20.0], made_of(0.3, 0.3));
    play(&mut world, 20.0);
    assert_in_bounds(&world);
}

#[test]
fn wrapping_edges_keep_the_energy_of_a_gas() {
    let mut world = closed_box(20.0, 20.0, 0.0);
    for edge in Edge::ALL {
        world.set_edge(edge, Boundary::Wrap).unwrap();
    }
    scatter(&mut world, 40, region([0.0, 20.0], [0.0, 20.0]), [0.3, 1.5], made_of(1.0, 0.0));
    let mut rng = SeededRng::new(2);
    world.update_each(|_, ball| {
        ball.velocity = vec2(rng.uniform(-5.0, 5.0), rng.uniform(-5.0, 5.0));
    });
    let start = energy(&world);
    watch(&mut world, 300.0, |world| assert_close(energy(world), start));
}

/// A resting pile of 40, and the ball nearest to the middle of its floor, made 1.4 times as wide.
fn pile_and_merged_ball() -> (HeapWorld, BallId, Ball) {
    let mut world = screen(170.0, 600.0);
    let material = |at, radius| gravel(at, radius).with_restitution(0.1);
    stack(&mut world, 40, region([0.0, 170.0], [0.0, 600.0]), [12.0, 20.0], material);
    play_until_asleep(&mut world, 30.0);
    let distance = |ball: &Ball| (ball.position - vec2(85.0, 600.0)).length();
    let (id, old) = world.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1))).unwrap();
    (world, id, material(old.position, 1.4 * old.radius))
}

#[track_caller]
fn assert_makes_room_steadily(world: &mut World) {
    let mut least = overlap(world).1;
    assert!(least > 2.0 * WORST_OVERLAP, "the new ball overlaps by only {least}");
    watch(world, 0.5, |world| {
        let worst = overlap(world).1;
        let allowed = (least + MEAN_OVERLAP).max(WORST_OVERLAP);
        assert!(worst <= allowed, "overlap grew from {least} to {worst} at {}", world.time());
        least = least.min(worst);
    });
    assert_in_bounds(world);
    // The pile may still slump, but a lurch would lift it.
    let mut lowest = energy(world);
    watch(world, 3.0, |world| {
        assert!(energy(world) < 1.01 * lowest, "a lurch at {}", world.time());
        lowest = lowest.min(energy(world));
    });
    assert_in_bounds(world);
}

#[test]
fn a_pile_makes_room_for_a_wider_ball_in_place_of_one() {
    let (mut world, id, merged) = pile_and_merged_ball();
    world.remove(id).unwrap();
    world.add(merged).unwrap();
    assert_makes_room_steadily(&mut world);
}

#[test]
fn a_pile_makes_room_for_a_ball_that_grows() {
    let (mut world, id, merged) = pile_and_merged_ball();
    world.set(id, merged).unwrap();
    assert_makes_room_steadily(&mut world);
}

//! Lasting contacts and touch events among links, fields and periodic edges.

use crate::loads::{force_on, run_until_asleep, support_of, weight};
use crate::support::*;
use crate::touches::{Listener, phases, tracked};

const FLOOR: Party = Party::Edge(Edge::MinY);
const RIGHT: Party = Party::Edge(Edge::MaxX);

/// Checks a world once it has come to rest, and again when it is asleep.
#[track_caller]
fn awake_and_asleep(world: &mut World, seconds: f32, check: impl Fn(&World)) {
    world.set_sleep(false);
    run(world, seconds);
    check(world);
    world.set_sleep(true);
    run_until_asleep(world);
    run(world, 0.1);
    check(world);
}

fn join_sides(world: &mut World) {
    world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
}

#[test]
fn a_wall_and_a_rope_share_a_ball_that_hangs_against_it() {
    for kind in [LinkKind::Rope, LinkKind::Rod] {
        let mut world = closed_box(10.0, 10.0, 10.0);
        let id = world.add(dead(9.5, 4.0)).unwrap();
        world.add_link(Link::rod(id, vec2(12.5, 8.0), 5.0).with_kind(kind)).unwrap();
        awake_and_asleep(&mut world, 2.0, |world| assert_within(force_on(world, RIGHT), 7.5, 0.01));
    }
}

#[test]
fn a_rod_hands_a_weight_to_the_floor_whichever_end_is_down() {
    for is_turned in [false, true] {
        let mut world = floor(10.0);
        let mut ids = [0.5, 3.5].map(|y| world.add(dead(0.0, y)).unwrap());
        ids.rotate_left(is_turned.into());
        world.add_link(Link::rod(ids[0], ids[1], 3.0)).unwrap();
        awake_and_asleep(&mut world, 2.0, |world| {
            assert_within(force_on(world, FLOOR), 20.0, 0.01)
        });
    }
}

#[test]
fn a_spring_takes_a_part_of_a_weight_off_the_floor() {
    let mut world = floor(10.0);
    let id = world.add(dead(0.0, 0.5)).unwrap();
    world.add_link(Link::spring(id, vec2(0.0, 3.5), 1.0, 2.0)).unwrap();
    awake_and_asleep(&mut world, 1.0, |world| assert_within(force_on(world, FLOOR), 6.0, 0.01));
}

#[test]
fn a_steady_force_goes_through_a_row_to_the_wall() {
    let mut world = closed_box(10.0, 10.0, 10.0);
    let ids = [7.5, 8.5, 9.5].map(|x| world.add(dead(x, 0.5)).unwrap());
    world.set_force(ids[0], vec2(4.0, -5.0)).unwrap();
    awake_and_asleep(&mut world, 2.0, |world| {
        assert_within(force_on(world, RIGHT), 4.0, 0.01);
        assert_within(force_on(world, FLOOR), 35.0, 0.01);
        assert!((support_of(world, ids[0]) - vec2(-4.0, 15.0)).length() < 0.04);
    });
}

#[test]
fn a_planet_bears_what_its_attractor_draws_onto_it() {
    let mut world = space(0.0);
    world.add_attractor(Attractor::new(Vec2::ZERO, 100.0)).unwrap();
    world.add_obstacle(Obstacle::peg(Vec2::ZERO, 3.5)).unwrap();
    let [lower, upper, lone] = [4.0, 5.0, -4.0].map(|x| world.add(dead(x, 0.0)).unwrap());
    awake_and_asleep(&mut world, 2.0, |world| {
        for (id, force) in [(lower, 6.25), (upper, 4.0), (lone, -6.25)] {
            assert_within(support_of(world, id).x, force, 0.01);
        }
    });
}

#[test]
fn the_floor_bears_a_rough_pile_that_meets_itself_across_the_seam() {
    let (mut world, mut game) = (tracked(pile(300)), Listener::default());
    join_sides(&mut world);
    world.update_each(|_, ball| ball.position.x += 0.5);
    game.run(&mut world, 20.0);
    assert_eq!(world.asleep_count(), 300);
    assert_within(force_on(&world, FLOOR), weight(&world), 0.01);
    let (width, mut across) = (world.bounds().unwrap().max.x, 0);
    for contact in world.contacts() {
        assert!(game.touching.contains(&(contact.ball, contact.other)), "{contact:?}");
        assert!((0.0..=width).contains(&contact.point.x), "{contact:?}");
        if let Party::Ball { id, .. } = contact.other {
            let offset = get(&world, contact.ball).position - get(&world, id).position;
            if offset.length() > 0.5 * width {
                assert!(offset.x * contact.normal.x < 0.0, "{contact:?}");
                across += 1;
            }
        }
    }
    assert!(across >= 3, "only {across} cross the seam");
}

#[test]
fn a_ball_rests_on_the_image_of_a_shelf() {
    let (mut world, mut game) = (tracked(closed_box(10.0, 10.0, 10.0)), Listener::default());
    join_sides(&mut world);
    let shelf =
        world.add_obstacle(Obstacle::segment(vec2(8.0, 5.0), vec2(12.0, 5.0), 0.0)).unwrap();
    world.add(dead(1.0, 6.0)).unwrap();
    assert_eq!(phases(&game.run(&mut world, 2.0)), [true]);
    let [contact] = world.contacts().collect::<Vec<_>>()[..] else { panic!("not one contact") };
    assert!(matches!(contact.other, Party::Obstacle { id, .. } if id == shelf));
    assert_near(contact.point, (1.0, 5.0));
    assert_close(contact.force, 10.0);
}

#[test]
fn balls_that_go_round_the_box_together_never_cease_to_touch() {
    let (mut world, mut game) = (tracked(closed_box(10.0, 10.0, 10.0)), Listener::default());
    join_sides(&mut world);
    for x in [0.5, 9.5] {
        world.add(dead(x, 0.5).with_velocity(vec2(7.0, 0.0))).unwrap();
    }
    assert_eq!(phases(&game.run(&mut world, 5.0)), [true; 3]);
}

#[test]
fn a_rod_ends_the_touch_of_its_balls_until_it_is_removed() {
    let (mut world, mut game) = (tracked(space(0.0)), Listener::default());
    let [a, b] = [0.0, 1.0].map(|x| world.add(dead(x, 0.0)).unwrap());
    assert_eq!(phases(&game.run(&mut world, 1.0)), [true]);
    let rod = world.add_link(Link::rod(a, b, 1.0)).unwrap();
    assert_eq!(phases(&game.run(&mut world, 1.0)), [false]);
    world.remove_link(rod);
    assert_eq!(phases(&game.run(&mut world, 1.0)), [true]);
}

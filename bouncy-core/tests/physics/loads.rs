//! The lasting contacts that a world lists, and their forces.

use crate::support::*;
use std::collections::HashSet;

const FLOOR: Party = Party::Edge(Edge::MinY);

pub fn weight(world: &World) -> f32 {
    world.iter().map(|(_, ball)| ball.mass * world.gravity().length()).sum()
}

pub fn force_on(world: &World, other: Party) -> f32 {
    world.contacts().filter(|it| it.other == other).map(|it| it.force).sum()
}

/// The sum of the listed forces on a ball.
pub fn support_of(world: &World, ball: BallId) -> Vec2 {
    world.contacts().fold(Vec2::ZERO, |sum, it| match it.other {
        Party::Ball { id, .. } if id == ball => sum - it.normal * it.force,
        _ if it.ball == ball => sum + it.normal * it.force,
        _ => sum,
    })
}

#[track_caller]
pub fn run_until_asleep(world: &mut World) {
    while world.asleep_count() < world.len() {
        run(world, DT);
        assert!(world.time() < 120.0, "it never sleeps");
    }
}

#[track_caller]
fn only_contact(world: &World) -> Contact {
    let [contact] = world.contacts().collect::<Vec<_>>()[..] else { panic!("not one contact") };
    contact
}

fn smooth_pile(count: usize) -> HeapWorld {
    let mut world = pile(count);
    world.update_each(|_, ball| ball.friction = 0.0);
    world
}

fn stack(world: &mut World) -> [BallId; 4] {
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(10.0, 10.0))).unwrap();
    world.set_gravity(vec2(0.0, -10.0)).unwrap();
    [0, 1, 2, 3].map(|n| world.add(dead(5.0, 0.5 + n as f32).with_tag(n)).unwrap())
}

#[test]
fn the_floor_bears_a_smooth_pile_awake_and_asleep() {
    let mut world = smooth_pile(400);
    world.set_sleep(false);
    run(&mut world, 20.0);
    for sleeps in [false, true] {
        if sleeps {
            world.set_sleep(true);
            run_until_asleep(&mut world);
        }
        for _ in 0..30 {
            assert_eq!(world.asleep_count(), if sleeps { 400 } else { 0 });
            assert_within(force_on(&world, FLOOR), weight(&world), 0.01);
            let [left, right] =
                [Edge::MinX, Edge::MaxX].map(|it| force_on(&world, Party::Edge(it)));
            assert_within(left, right, 0.01);
            run(&mut world, DT);
        }
    }
    for (id, ball) in world.iter() {
        let error = support_of(&world, id) + world.gravity() * ball.mass;
        assert!(error.length() < 0.05 * 10.0 * ball.mass, "{ball:?} is unbalanced by {error:?}");
    }
}

#[test]
fn the_floor_bears_a_rough_pile_between_smooth_walls() {
    let mut world = pile(600);
    for edge in [Edge::MinX, Edge::MaxX] {
        world.set_edge(edge, Boundary::Wall(Surface::new().with_friction(0.0))).unwrap();
    }
    run_until_asleep(&mut world);
    assert_within(force_on(&world, FLOOR), weight(&world), 0.01);
    let mut seen = HashSet::new();
    for contact in world.contacts() {
        assert!(seen.insert((contact.ball, contact.other)), "{contact:?} is listed twice");
        let ball = get(&world, contact.ball);
        assert_near(contact.point + contact.normal * ball.radius, ball.position.into());
        assert!(!matches!(contact.other, Party::Ball { id, .. } if id <= contact.ball));
    }
    assert!(seen.len() > 600);
}

#[test]
fn the_floor_bears_a_pile_whose_depths_sleep_under_a_busy_top() {
    let mut world = pile(1500);
    for edge in [Edge::MinX, Edge::MaxX] {
        world.set_edge(edge, Boundary::Wall(Surface::new().with_friction(0.0))).unwrap();
    }
    run_until_asleep(&mut world);
    let highest = world.iter().max_by(|a, b| a.1.position.y.total_cmp(&b.1.position.y));
    let (top, ball) = highest.unwrap();
    world.hold(top, ball.position).unwrap();
    run(&mut world, 5.0);
    assert!((1000..1490).contains(&world.asleep_count()), "{} asleep", world.asleep_count());
    assert_within(force_on(&world, FLOOR), weight(&world), 0.01);
}

#[test]
fn each_ball_of_a_stack_bears_those_above_it_on_either_storage() {
    let (mut fixed, mut heap) = (FixedWorld::<4>::new(), HeapWorld::new());
    for world in [&mut fixed as &mut World, &mut heap] {
        stack(world);
        run_until_asleep(world);
        assert_eq!(world.contacts().count(), 4);
        for contact in world.contacts() {
            let upper = if let Party::Ball { tag, .. } = contact.other { tag } else { 0 };
            assert_within(contact.force, 10.0 * (4 - upper) as f32, 0.01);
            assert_eq!(contact.normal, vec2(0.0, if upper == 0 { 1.0 } else { -1.0 }));
        }
    }
    assert!(fixed.contacts().eq(heap.contacts()));
}

#[test]
fn an_edit_takes_away_only_the_contacts_that_it_makes_void() {
    let mut world = HeapWorld::new();
    let ids = stack(&mut world);
    run_until_asleep(&mut world);
    let pairs = |world: &World| {
        let mut lower: Vec<_> =
            world.contacts().filter(|it| it.other != FLOOR).map(|it| it.tag).collect();
        lower.sort();
        lower
    };
    // The new ball takes the slot of the old one, and even its place.
    let second = world.remove(ids[1]).unwrap();
    assert_eq!(pairs(&world), [2]);
    assert_close(force_on(&world, FLOOR), 10.0);
    world.add(second).unwrap();
    assert_eq!(pairs(&world), [2]);
    run_until_asleep(&mut world);
    assert_eq!(pairs(&world), [0, 1, 2]);

    world.update(ids[3], |ball| ball.position = vec2(1.0, 0.5)).unwrap();
    assert_eq!(pairs(&world), [0, 1]);
    assert_near(support_of(&world, ids[3]), (0.0, 10.0));
    world.set_collisions(false);
    assert_eq!(pairs(&world), []);
    world.clear();
    assert_eq!(world.contacts().count(), 0);
}

#[test]
fn a_lone_ball_presses_on_the_floor_until_it_is_thrown() {
    for mut world in both_ways(floor(10.0)) {
        let id = world.add(dead(0.0, 1.0).with_mass(2.0)).unwrap();
        assert_eq!(world.contacts().count(), 0);
        run_until_asleep(&mut world);
        let contact = only_contact(&world);
        assert_eq!((contact.ball, contact.other, contact.point), (id, FLOOR, Vec2::ZERO));
        assert_close(contact.force, 20.0);
        world.apply_impulse(id, vec2(0.0, 2.0)).unwrap();
        assert_eq!(world.contacts().count(), 0);
    }
}

#[test]
fn a_slope_bears_the_part_of_the_weight_that_is_square_to_it() {
    for friction in [0.0, 1.0] {
        let mut world = space(10.0);
        world
            .add_obstacle(Obstacle::segment(vec2(-4.0, 3.0), vec2(40.0, -30.0), 0.0).with_tag(7))
            .unwrap();
        world.add(dead(0.3, 0.5).with_friction(friction)).unwrap();
        run(&mut world, 0.5);
        for _ in 0..60 {
            run(&mut world, DT);
            let contact = only_contact(&world);
            assert!(matches!(contact.other, Party::Obstacle { tag: 7, .. }));
            assert_near(contact.normal * contact.force, (0.6 * 8.0, 0.8 * 8.0));
        }
    }
}

#[test]
fn the_sides_of_a_v_share_a_ball_and_one_on_top_of_it() {
    let mut world = space(10.0);
    let v = [vec2(-4.0, 3.0), Vec2::ZERO, vec2(3.0, 4.0)];
    world.add_polyline(Obstacle::polyline(0.0), &v).unwrap();
    let lower = world.add(dead(-0.1, 0.7)).unwrap();
    for mass in [1.0, 2.0] {
        run_until_asleep(&mut world);
        let mut sides: Vec<_> = world.contacts().filter(|it| it.normal.y > 0.0).collect();
        sides.sort_by(|a, b| a.force.total_cmp(&b.force));
        assert_eq!(sides.len(), 2);
        assert_within(sides[0].force, 6.0 * mass, 0.01);
        assert_within(sides[1].force, 8.0 * mass, 0.01);
        let top = get(&world, lower).position + vec2(0.0, 1.0);
        world.add(dead(top.x, top.y)).unwrap();
    }
}

#[test]
fn a_loop_also_bears_what_turns_the_ball() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::ring(Vec2::ZERO, 3.0, 0.0)).unwrap();
    let id = world.add(moving(0.0, -2.5, 13.0, 0.0)).unwrap();
    for _ in 0..180 {
        run(&mut world, DT);
        let Ball { position, velocity, .. } = get(&world, id);
        let expected = velocity.length_squared() / 2.5 - 10.0 * position.y / 2.5;
        assert_within(only_contact(&world).force, expected, 0.01);
    }
}

#[test]
fn a_shaking_shelf_also_bears_what_lifts_the_ball() {
    let (mut world, pulse) = (space(10.0), std::f32::consts::TAU);
    let shelf = Obstacle::segment(vec2(-2.0, 0.0), vec2(2.0, 0.0), 0.0);
    world.add_obstacle(shelf.with_shake(Shake::new(vec2(0.0, 0.1), 1.0))).unwrap();
    let id = world.add(dead(0.0, 0.5)).unwrap();
    run(&mut world, 1.0);
    for _ in 0..60 {
        run(&mut world, DT);
        let height = get(&world, id).position.y - 0.5;
        assert_within(only_contact(&world).force, 10.0 - pulse * pulse * height, 0.01);
    }
}

#[test]
fn what_does_not_stop_a_ball_bears_nothing() {
    let shelf = Obstacle::segment(vec2(-2.0, 0.0), vec2(2.0, 0.0), 0.0);
    let cases = [
        (shelf.with_one_way(vec2(0.0, 1.0)), 1),
        (shelf.with_one_way(vec2(0.0, -1.0)), 0),
        (shelf.with_sensor(true), 0),
        (shelf.with_layers(Layers::NONE), 0),
    ];
    for (obstacle, contacts) in cases {
        let mut world = space(10.0);
        world.add_obstacle(obstacle).unwrap();
        world.add(dead(0.0, 0.5)).unwrap();
        assert_eq!(world.contacts().count(), contacts, "{obstacle:?}");
    }
}

#[test]
fn each_of_thousands_of_stacks_is_borne_by_its_own_shelf() {
    const STACKS: u64 = 3000;
    let mut world = space(10.0);
    for n in 0..STACKS {
        let (x, y) = (3.0 * (n % 60) as f32, 3.0 * (n / 60) as f32);
        world
            .add_obstacle(Obstacle::segment(vec2(x - 1.0, y), vec2(x + 1.0, y), 0.0).with_tag(n))
            .unwrap();
        world.add(dead(x, y + 0.5)).unwrap();
        world.add(dead(x, y + 1.5).with_mass(1.0 + (n % 3) as f32)).unwrap();
    }
    run_until_asleep(&mut world);
    assert_eq!(world.contacts().count() as u64, 2 * STACKS);
    for contact in world.contacts() {
        if let Party::Obstacle { tag, .. } = contact.other {
            assert_within(contact.force, 10.0 * (2 + tag % 3) as f32, 0.01);
        }
    }
}

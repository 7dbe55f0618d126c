//! The quiet part of a pile sleeps while another part moves, and wakes when it must. In pixels.

use crate::pixels::*;

const BALLS: usize = 1500;
const WIDTH: f32 = 500.0;
const FLOOR: f32 = 600.0;

/// Keeps one ball spinning, which is motion that shifts nothing.
fn spin_for(world: &mut World, id: BallId, seconds: f32) {
    for _ in 0..steps_in(seconds) {
        world.update(id, |ball| ball.spin = 10.0).unwrap();
        full_step(world, DT);
    }
}

/// A pile on a shelf, most of it asleep around a smooth ball that spins near `place`.
fn pile_asleep_in_part(place: Vec2) -> (HeapWorld, BallId, ObstacleId) {
    let mut world = screen(WIDTH, 2.0 * FLOOR);
    let shelf = add_line(&mut world, (0.0, FLOOR), (WIDTH, FLOOR));
    stack(&mut world, BALLS, region([0.0, WIDTH], [0.0, FLOOR]), [4.0, 5.0], gravel);
    play_until_asleep(&mut world, 30.0);
    let distance = |ball: &Ball| (ball.position - place).length();
    let (id, _) = world.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1))).unwrap();
    world.update(id, |ball| (ball.friction, ball.rolling_resistance) = (0.0, 0.0)).unwrap();
    spin_for(&mut world, id, 3.0);
    let asleep = world.asleep_count();
    assert!(asleep > BALLS * 3 / 4 && !world.is_asleep(id), "{asleep} asleep");
    (world, id, shelf)
}

const TOP: Vec2 = vec2(WIDTH / 2.0, 0.0);
const BOTTOM: Vec2 = vec2(WIDTH / 2.0, FLOOR);

#[test]
fn one_restless_ball_keeps_only_its_neighbours_awake() {
    for place in [TOP, BOTTOM] {
        let (mut world, id, _) = pile_asleep_in_part(place);
        let (ball, before) = (world.get(id).unwrap(), positions(&world));
        for neighbour in world.balls_in_circle(ball.position, 4.0 * ball.radius) {
            assert!(!world.is_asleep(neighbour), "a sleeper beside the restless ball");
        }
        spin_for(&mut world, id, 3.0);
        assert!(world.asleep_count() > BALLS * 3 / 4 && farthest_move(&world, &before) < 0.05);
        world.update(id, |ball| ball.spin = 0.0).unwrap();
        play_until_asleep(&mut world, 2.0);
        assert_in_bounds(&world);
    }
}

#[test]
fn sleepers_wake_when_the_waking_balls_under_them_go() {
    let (pile, ..) = pile_asleep_in_part(BOTTOM);
    let awake: Vec<_> = pile.iter().map(|(id, _)| id).filter(|&id| !pile.is_asleep(id)).collect();
    let remove = |world: &mut World, id| _ = world.remove(id);
    let move_away = |world: &mut World, id| world.update(id, |it| it.position.y += 300.0).unwrap();
    for edit in [remove, move_away] {
        let mut world = pile.clone();
        awake.iter().for_each(|&id| edit(&mut world, id));
        full_step(&mut world, DT);
        assert_eq!(world.asleep_count(), 0);
    }
}

#[test]
fn all_of_a_pile_falls_at_once_when_its_shelf_goes() {
    const SECONDS: f32 = 0.5;
    for restless_for in [0.0, 2.0] {
        let (mut world, id, shelf) = pile_asleep_in_part(TOP);
        // By then the rest has fallen asleep too, later than the depths did.
        world.update(id, |ball| ball.spin = 0.0).unwrap();
        play(&mut world, restless_for);
        for side in [Edge::MinX, Edge::MaxX] {
            world.set_edge(side, Boundary::Open).unwrap();
        }
        let before = positions(&world);
        world.remove_obstacle(shelf).unwrap();
        play(&mut world, SECONDS);
        let falls = positions(&world).into_iter().zip(before).map(|(now, then)| now.y - then.y);
        assert_within(falls.sum::<f32>() / BALLS as f32, 0.5 * GRAVITY * SECONDS * SECONDS, 0.02);
        assert_eq!(world.asleep_count(), 0);
    }
}

#[test]
fn a_boulder_sinks_as_deep_as_it_would_with_no_ball_asleep() {
    let (sleepy, id, _) = pile_asleep_in_part(TOP);
    let top = sleepy.get(id).unwrap().position;
    let mut wakeful = sleepy.clone();
    wakeful.set_sleep(false);
    let [sleepy, wakeful] = [sleepy, wakeful].map(|mut world| {
        let boulder = gravel(top - vec2(0.0, 40.0), 30.0).with_velocity(vec2(0.0, 1000.0));
        let boulder = world.add(boulder).unwrap();
        play(&mut world, 1.0);
        world.get(boulder).unwrap().position.y + 30.0 - top.y
    });
    assert_within(sleepy, wakeful, 0.25);
}

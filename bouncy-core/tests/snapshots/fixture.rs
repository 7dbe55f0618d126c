//! A snapshot in the first format, which every release must load whole. The file never changes: a
//! new format gets a new one beside it. Its solver's memory is that of no release.
//!
//! It was saved after a second of steps, in which only the machines moved.

use crate::support::*;
use std::f32::consts::FRAC_PI_2;

const BYTES: &[u8] = include_bytes!("format-1.bin");

/// The id of the first thing in a slot, and of the second.
const FIRST: u64 = 1 << 32;
const SECOND: u64 = 3 << 32;

const BOX: Bounds = Bounds::new(vec2(-1.0, -2.0), vec2(30.0, 20.0));
const FELT: Surface = Surface::new()
    .with_restitution(0.25)
    .with_friction(0.5)
    .with_rest_speed(0.1)
    .with_roll_damping(0.2)
    .with_jitter(0.3)
    .with_kick(0.4)
    .with_belt(-0.6);
const EDGES: [Boundary; 4] =
    [Boundary::Periodic, Boundary::Periodic, Boundary::Wall(FELT), Boundary::Drain];

/// In a sensor; two that touch; one that is held; and one at each side of the seam.
const BALLS: [(u64, Ball); 6] = [
    (FIRST, Ball::new(vec2(5.0, 5.0), 0.5)),
    (FIRST + 1, Ball::new(vec2(10.0, 5.0), 0.5).with_tag(11)),
    (FIRST + 2, Ball::new(vec2(11.0, 5.0), 0.5).with_tag(12)),
    (SECOND + 3, Ball::new(vec2(15.0, 5.0), 0.25)),
    (
        FIRST + 4,
        Ball::new(vec2(29.0, 9.0), 0.75)
            .with_velocity(vec2(1.0, -2.0))
            .with_mass(3.0)
            .with_spin(4.0)
            .with_angle(0.5)
            .with_restitution(0.6)
            .with_friction(0.7)
            .with_rolling_resistance(0.08)
            .with_gravity_scale(-0.9)
            .with_layers(Layers::new(5, 6))
            .with_tag(u64::MAX - 1),
    ),
    (FIRST + 5, Ball::new(vec2(1.0, 9.0), 0.5)),
];
const SENSOR: Obstacle = Obstacle::peg(vec2(5.0, 5.0), 1.0).with_sensor(true).with_tag(21);
const ARC: Obstacle = Obstacle::arc(vec2(20.0, 15.0), 2.0, 0.5, 1.5, 0.25)
    .with_one_way(Vec2::Y)
    .with_layers(Layers::new(1, 2));
const POCKET: Obstacle = Obstacle::ring(vec2(25.0, 2.0), 1.0, 0.5).with_pocket(true);
const PADDLE: Obstacle = Obstacle::segment(vec2(12.0, 1.0), vec2(14.0, 1.5), 0.125)
    .with_velocity(vec2(0.5, 0.0))
    .with_surface(FELT);
const SUN: Attractor = Attractor::new(vec2(7.0, 8.0), -9.0).with_tag(31);

fn ball(number: usize) -> BallId {
    BallId::from_bits(BALLS[number].0)
}

fn links() -> [(u64, Link); 3] {
    [
        (FIRST, Link::rod(ball(4), ball(5), 3.0).with_tag(41)),
        (FIRST + 2, Link::rope(ball(0), vec2(5.0, 7.0), 2.5)),
        (FIRST + 3, Link::spring(ball(2), ball(1), 1.0, 50.0).with_damping(0.75)),
    ]
}

fn loaded() -> FixedWorld<7, 8, 7, 5, Room<4, 2, 8>> {
    let mut world = FixedWorld::new();
    assert_eq!(world.load(BYTES), Ok(Continuation::Approximate));
    unstable::validate(&mut world);
    world
}

#[test]
fn it_has_its_settings_and_its_clock() {
    let world = loaded();
    assert_eq!((world.bounds(), Edge::ALL.map(|edge| world.edge(edge))), (Some(BOX), EDGES));
    assert_eq!((world.gravity(), world.wind()), (vec2(0.5, -9.5), vec2(1.5, 2.5)));
    assert_eq!([world.drag(), world.air(), world.table_friction()], [0.125, 0.0625, 0.25]);
    assert_eq!((world.integrator(), world.seed()), (Integrator::Exact, 0x0123_4567_89ab_cdef));
    assert!(world.collisions_enabled() && !world.sleep_enabled() && world.touch_tracking_enabled());
    assert_eq!((world.time(), world.steps()), (1.0, 64));
}

#[test]
fn it_has_its_balls_links_and_attractors() {
    let world = loaded();
    assert_eq!(world.iter().map(|(id, it)| (id.to_bits(), it)).collect::<Vec<_>>(), BALLS);
    assert_eq!(world.links().map(|(id, it)| (id.to_bits(), it)).collect::<Vec<_>>(), links());
    let over_the_seam = [vec2(29.0, 9.0), vec2(32.0, 9.0)];
    assert_eq!(world.link_line(LinkId::from_bits(FIRST)), Some(over_the_seam));
    assert!(world.attractors().eq([(AttractorId::from_bits(FIRST + 1), SUN)]));
    for number in 0..BALLS.len() {
        let force = if number == 5 { vec2(2.0, 3.0) } else { Vec2::ZERO };
        assert_eq!(world.force(ball(number)), Some(force));
        assert_eq!(world.is_held(ball(number)), number == 3);
    }
}

#[test]
fn it_has_its_obstacles_as_far_as_they_had_moved() {
    let world = loaded();
    let get = |slot: u64| world.get_obstacle(ObstacleId::from_bits(FIRST + slot)).unwrap();
    assert_eq!(world.obstacle_count(), 6);
    assert_eq!([get(0), get(4), get(6), get(7)], [SENSOR, ARC, POCKET, PADDLE]);

    let is_at = |point: Vec2, x, y| point.distance(vec2(x, y)) < 1e-4;
    let vane = get(1);
    assert_eq!((vane.spin, vane.velocity), (FRAC_PI_2, Vec2::X));
    assert!(vane.pivot.is_some_and(|pivot| is_at(pivot, 11.0, 15.0)));
    let points: Vec<_> = world.polyline_points(ObstacleId::from_bits(FIRST + 1)).collect();
    let [a, b, c] = points[..] else { panic!("{points:?}") };
    assert!(is_at(a, 11.0, 15.0) && is_at(b, 11.0, 17.0) && is_at(c, 10.0, 17.0), "{points:?}");

    let Obstacle { shape, shake, .. } = get(3);
    assert_eq!((shake.amplitude, shake.frequency), (vec2(0.0, 0.5), 0.25));
    assert!(is_at(shape.center(), 3.0, 15.5) && (shake.phase - FRAC_PI_2).abs() < 1e-4);
}

#[test]
fn it_gives_out_the_ids_that_were_next() -> Result<(), Error> {
    let mut world = loaded();
    assert_eq!(world.add(BALLS[0].1)?.to_bits(), SECOND + 6);
    assert_eq!(world.add_link(links()[0].1)?.to_bits(), SECOND + 1);
    assert_eq!(world.add_attractor(SUN)?.to_bits(), SECOND);
    Ok(())
}

#[test]
fn it_knows_who_is_held_where_who_is_in_a_sensor_and_who_touches() {
    let mut world = loaded();
    assert!(world.step(1e-3).is_complete());
    assert!(world.get(ball(3)).is_some_and(|held| held.velocity.normalize_or_zero().y > 0.99));
    assert_eq!(world.crossings().len(), 0);
    // Only the end of a touch with a ball that was removed after the last step.
    let events: Vec<_> = world.touch_events().map(|it| (it.ball, it.tag, it.began)).collect();
    assert_eq!(events, [(ball(2), 12, false)]);
}

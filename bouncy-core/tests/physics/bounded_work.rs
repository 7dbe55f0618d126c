//! Scenes that cannot be run in full, on which a step's work must stay near linear in the balls.

use crate::support::*;

/// Trying each pair of twenty thousand balls once would be ten thousand for each ball.
const WORK_PER_BALL: usize = 4_096;
/// A lone ball may have thousands of impacts in a step.
const WORK_IN_ANY_WORLD: usize = 32_768;

#[track_caller]
fn bounded_step(world: &mut World) -> Report {
    counted_step(world).0
}

#[track_caller]
fn counted_step(world: &mut World) -> (Report, u32) {
    let (report, work) = unstable::step_counting_work(world, DT);
    unstable::validate(world);
    let most = WORK_IN_ANY_WORLD + WORK_PER_BALL * world.len();
    assert!(work as usize <= most, "{work} for {} balls at {}", world.len(), world.time());
    (report, work)
}

/// Half of them are still, and half fly apart.
fn on_one_spot(count: usize) -> HeapWorld {
    let (mut world, mut rng) = (closed_box(300.0, 300.0, 10.0), SeededRng::new(6));
    for n in 0..count {
        world
            .add(ball(150.0, 150.0).with_launch((n % 2 * 50) as f32, rng.uniform(0.0, 6.3)))
            .unwrap();
    }
    world
}

#[test]
fn twenty_thousand_balls_on_one_spot_are_cut_short() {
    let mut world = on_one_spot(20_000);
    assert!(bounded_step(&mut world).cut_short > 0);
    for _ in 0..10 {
        bounded_step(&mut world);
    }
    assert_finite_and_inside(&world);
}

#[test]
fn work_grows_about_as_the_number_of_balls_on_one_spot() {
    /// Linear work has an exponent of 1, and work on every pair has 2.
    const MOST_EXPONENT: f64 = 1.25;
    const COUNTS: [usize; 2] = [1_000, 4_000];
    let [few, many] = COUNTS.map(|count| {
        let mut world = on_one_spot(count);
        let work = (0..6).map(|_| f64::from(counted_step(&mut world).1));
        work.sum::<f64>()
    });
    assert!(few >= COUNTS[0] as f64, "only {few} was counted");
    let exponent = (many / few).log((COUNTS[1] / COUNTS[0]) as f64);
    assert!(exponent <= MOST_EXPONENT, "work grows as the power {exponent}");
}

#[test]
fn a_box_smaller_than_its_balls_holds_them_at_its_middle() {
    for mut world in both_ways(closed_box(0.6, 0.2, 10.0)) {
        for _ in 0..100 {
            world.add(moving(0.3, 0.1, 5.0, 5.0)).unwrap();
        }
        for _ in 0..60 {
            bounded_step(&mut world);
        }
        assert!(world.iter().all(|(_, ball)| ball.position == vec2(0.3, 0.1)));
    }
}

#[test]
fn a_ball_that_falls_for_ever_stops_at_the_limit_and_says_so() {
    for mut world in both_ways(space(1e5)) {
        let id = world.add(ball(0.0, 0.0).with_radius(100.0)).unwrap();
        let last = (0..10_000).map(|_| bounded_step(&mut world)).last().unwrap();
        assert_eq!((last.out_of_range, get(&world, id).position.y), (1, -limits::MAX_COORDINATE));
    }
}

#[test]
fn a_piston_that_crushes_a_ball_against_a_wall_loses_nothing() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    world
        .add_obstacle(
            Obstacle::segment(vec2(5.0, -1.0), vec2(5.0, 11.0), 0.0).with_velocity(vec2(-2.0, 0.0)),
        )
        .unwrap();
    world.add(ball(2.0, 5.0)).unwrap();
    for _ in 0..300 {
        bounded_step(&mut world);
        assert_finite_and_inside(&world);
    }
}

/// They cross a hundred thousand radii in each substep, and would search the way anew each time.
#[test]
fn touching_specks_that_outrun_their_substeps_stand_still_for_most_of_the_longest_step() {
    const SPEED: f32 = 2e-3;
    let mut world = HeapWorld::new();
    world.set_gravity(vec2(0.0, 4e-8)).unwrap();
    let speck = Ball::new(Vec2::ZERO, 2.5e-9).with_velocity(vec2(SPEED, 0.0));
    let ids = [speck; 2].map(|speck| world.add(speck).unwrap());
    assert!(world.step(limits::MAX_STEP).cut_short > 0);
    unstable::validate(&mut world);
    for id in ids {
        assert!(get(&world, id).position.x < 0.1 * SPEED * limits::MAX_STEP);
    }
}

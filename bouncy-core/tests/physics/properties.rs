//! Laws that hold in any scene, checked on seeded random ones.

use crate::recipe::*;
use crate::support::*;
use proptest::prelude::*;

/// When two balls flying straight first touch.
fn meeting_time(a: &Ball, b: &Ball) -> Option<f64> {
    let (offset, velocity) = (a.position - b.position, a.velocity - b.velocity);
    let [closing, speed, distance, reach] =
        [offset.dot(velocity), velocity.length(), offset.length(), a.radius + b.radius]
            .map(f64::from);
    let time = (-closing
        - (closing.powi(2) - speed.powi(2) * (distance.powi(2) - reach.powi(2))).sqrt())
        / speed.powi(2);
    (time >= 0.0).then_some(time)
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn balls_stay_finite_and_inside(recipe in recipes(), restitution in 0f32..1.2) {
        let mut world = Recipe { restitution, ..recipe }.world();
        for _ in 0..30 {
            world.checked_step(DT);
            assert_finite_and_inside(&world);
        }
    }

    #[test]
    fn nothing_crosses_a_segment(recipe in recipes(), tilt in -8f32..8.0) {
        let mut world = recipe.world();
        let (from, to) = (vec2(-1.0, SIDE / 2.0 - tilt), vec2(SIDE + 1.0, SIDE / 2.0 + tilt));
        world.add_obstacle(Obstacle::segment(from, to, 0.0)).unwrap();
        let covered: Vec<_> = world.iter().filter(|(_, it)| (to - from).cross(it.position - from).abs() < it.radius * (to - from).length()).collect();
        covered.into_iter().for_each(|(id, _)| _ = world.remove(id));
        let sides = |world: &World| world.iter().map(|(_, ball)| (to - from).cross(ball.position - from) > 0.0).collect::<Vec<_>>();
        let before = sides(&world);
        for _ in 0..240 {
            world.checked_step(DT);
            prop_assert_eq!(&sides(&world), &before);
        }
    }

    #[test]
    fn energy_never_rises_in_flight(recipe in recipes()) {
        let mut world = Recipe { collisions: false, obstacles: 0, ..recipe }.world();
        let start = energy(&world);
        for _ in 0..240 {
            let before = energy(&world);
            world.checked_step(DT);
            prop_assert!(energy(&world) <= before + 1e-6 * start);
        }
    }

    /// Contacts are a little springy, and may give back within a few steps some of what they took.
    #[test]
    fn no_hand_over_adds_energy(recipe in recipes()) {
        let mut world = recipe.world();
        let mut energies = vec![energy(&world)];
        for step in 0..240usize {
            world.checked_step(DT);
            let gain = (energy(&world) - energies[step.saturating_sub(15)..].iter().copied().fold(0.0, f64::max)) / energies[0];
            prop_assert!(gain <= 2e-4, "up by {} at step {}", gain, step);
            energies.push(energy(&world));
        }
    }

    #[test]
    fn elastic_balls_keep_their_energy(recipe in recipes()) {
        let mut world = Recipe { restitution: 1.0, friction: 0.0, ..recipe }.world();
        let before = energy(&world);
        run(&mut world, 2.0);
        assert_within(energy(&world), before, 1e-4);
    }

    #[test]
    fn momentum_is_kept_where_nothing_external_acts(recipe in recipes()) {
        let mut world = Recipe { obstacles: 0, gravity: Vec2::ZERO, ..recipe }.world();
        Edge::ALL.into_iter().for_each(|edge| world.set_edge(edge, Boundary::Open).unwrap());
        world.update_each(|_, ball| ball.velocity = ball.velocity * 0.1 + (vec2(SIDE, SIDE) / 2.0 - ball.position));
        let (before, scale) = (world.momentum(), world.iter().map(|(_, it)| it.mass * it.velocity.length()).sum::<f32>());
        run(&mut world, 2.0);
        prop_assert!((world.momentum() - before).length() <= 1e-5 * scale);
    }

    /// Trying every pair gives each step's first impact, and shows any that was missed as an overlap.
    #[test]
    fn pair_finding_agrees_with_brute_force(recipe in recipes()) {
        let mut world = Recipe { obstacles: 0, restitution: 1.0, friction: 0.0, collisions: true, ..recipe }.world();
        for _ in 0..60 {
            let balls: Vec<Ball> = world.iter().map(|(_, ball)| ball).collect();
            let pairs = balls.iter().enumerate().flat_map(|(at, a)| balls[..at].iter().filter_map(move |b| meeting_time(a, b)));
            let expected = pairs.fold(f64::from(DT), f64::min);
            world.checked_step(DT);
            let first = world.impacts().next();
            let time = f64::from(first.map_or(DT, |impact| impact.time));
            let is_wall = first.is_some_and(|impact| matches!(impact.other, Party::Edge(_)));
            prop_assert!(time <= expected + 1e-5 && (is_wall || time >= expected - 1e-5), "{} for {}", time, expected);
            prop_assert!(overlap(&world).1 <= 1e-3);
        }
    }
}

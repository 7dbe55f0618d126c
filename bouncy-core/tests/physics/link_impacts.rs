//! Impacts on linked balls.

use crate::support::*;
use LinkKind::{Rod, Rope};

#[test]
fn an_impact_goes_through_a_rod_at_once() {
    for (count, scale) in [(2, 1.0), (5, 1.0), (2, 100.0), (200, 1.0)] {
        let mut world = space(0.0);
        let sized = |x: f32| ball(x * scale, 0.0).with_radius(0.5 * scale);
        let cue = world.add(sized(-2.01).with_velocity(vec2(3.0 * scale, 0.0))).unwrap();
        let ids: Vec<_> = (0..count).map(|n| world.add(sized(2.0 * n as f32)).unwrap()).collect();
        ids.windows(2).for_each(|pair| _ = join(&mut world, Rod, pair[0], pair[1]));
        let impacts = run(&mut world, 0.35);
        let speed = 6.0 * scale / (count + 1) as f32;
        assert_eq!(impacts.len(), 1);
        assert_close(impacts[0].1.impulse, speed * count as f32);
        assert_near(get(&world, cue).velocity, (speed - 3.0 * scale, 0.0));
        ids.iter().for_each(|&id| assert_near(get(&world, id).velocity, (speed, 0.0)));
    }
}

#[test]
fn a_rope_passes_on_a_pull_and_no_push() {
    for (from, expected) in [(-2.0, [0.0, 3.0, 0.0]), (2.0, [1.0, -2.0, -2.0])] {
        let mut world = space(0.0);
        let cue = world.add(moving(from, 0.0, -1.5 * from, 0.0)).unwrap();
        let [near, far] = [0.0, 6.0].map(|x| world.add(ball(x, 0.0)).unwrap());
        join(&mut world, Rope, near, far);
        run(&mut world, 0.5);
        for (id, speed) in [cue, near, far].into_iter().zip(expected) {
            assert!((get(&world, id).velocity.x - speed).abs() < 3e-3, "{:?}", get(&world, id));
        }
    }
}

#[test]
fn a_triangle_of_rods_is_struck_as_one_body() {
    let mut world = space(0.0);
    let cue = world.add(moving(4.0, 0.0, -4.0, 0.0)).unwrap();
    let ids: Vec<_> =
        corners(3, 2.0).iter().map(|place| world.add(ball(place.x, place.y)).unwrap()).collect();
    (0..3).for_each(|n| _ = join(&mut world, Rod, ids[n], ids[(n + 1) % 3]));
    run(&mut world, 1.0);
    assert_near(get(&world, cue).velocity, (2.0, 0.0));
    ids.iter().for_each(|&id| assert_near(get(&world, id).velocity, (-2.0, 0.0)));
}

fn cradle(drawn: usize, scale: f32, gap: f32, restitution: f32) -> (HeapWorld, Vec<BallId>) {
    let mut world = space(10.0 * scale);
    let hang = |n: usize| {
        let angle: f32 = if n < drawn { -0.6 } else { 0.0 };
        let anchor = vec2(4.0 + n as f32 * (1.0 + gap), 5.0) * scale;
        let bob = ball(0.0, 0.0).with_radius(0.5 * scale).with_restitution(restitution);
        chain(&mut world, Rod, anchor, vec2(angle.sin(), -angle.cos()) * 5.0 * scale, [bob])[0]
    };
    let ids = (0..5).map(hang).collect();
    (world, ids)
}

/// Each ball's greatest height in the next half of a swing, over that from which they were let go.
fn heights(world: &mut World, ids: &[BallId], scale: f32) -> Vec<f32> {
    let mut heights = vec![0f32; ids.len()];
    let half = 2.27246;
    let end = ((world.time() / half).floor() + 1.5) * half;
    while world.time() < end {
        run(world, DT);
        for (height, &id) in heights.iter_mut().zip(ids) {
            *height = height.max(get(world, id).position.y / (5.0 * scale * (1.0 - 0.6f32.cos())));
        }
    }
    heights
}

#[test]
fn as_many_leave_a_cradle_as_struck_it() {
    for (drawn, scale, gap) in [
        (1, 1.0, 0.0),
        (2, 1.0, 0.0),
        (3, 1.0, 0.0),
        (1, 40.0, 0.0),
        (2, 40.0, 0.0),
        (2, 0.03, 0.0),
        (2, 1.0, 0.002),
    ] {
        let (mut world, ids) = cradle(drawn, scale, gap, 1.0);
        run(&mut world, 1.136);
        for click in 0..20 {
            let heights = heights(&mut world, &ids, scale);
            for (n, &height) in heights.iter().enumerate() {
                let flies = if click % 2 == 0 { n >= 5 - drawn } else { n < drawn };
                let is_right = if flies { (0.99..1.005).contains(&height) } else { height < 0.01 };
                assert!(is_right, "{drawn} at {scale}, click {click}: {heights:?}");
            }
        }
    }
}

#[test]
fn a_lossy_cradle_loses_only_what_its_restitution_says() {
    let (mut world, ids) = cradle(1, 1.0, 0.0, 0.95);
    run(&mut world, 1.136);
    assert_within(heights(&mut world, &ids, 1.0)[4], 0.975f32.powi(8), 0.01);
}

#[test]
fn a_pendulum_bounces_off_a_slanted_wall_without_loss() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::segment(vec2(-3.0, -2.0), vec2(-1.0, -8.0), 0.0)).unwrap();
    chain(&mut world, Rod, Vec2::ZERO, vec2(5.0, 0.0), [ball(0.0, 0.0)]);
    assert!(run(&mut world, 60.0).len() > 15);
    assert!(energy(&world).abs() < 1e-3 * 50.0, "{}", energy(&world));
}

#[test]
fn a_gas_of_molecules_keeps_its_energy() {
    for kind in [Rod, LinkKind::Spring] {
        let mut world = gas(100, 0.2, 0.0);
        let ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
        for pair in ids.chunks(2) {
            world
                .set(pair[1], get(&world, pair[1]).with_velocity(get(&world, pair[0]).velocity))
                .unwrap();
            let link = join(&mut world, kind, pair[0], pair[1]);
            world.update_link(link, |link| link.stiffness = 500.0).unwrap();
        }
        let first = energy(&world);
        assert!(run(&mut world, 30.0).len() > 5000);
        assert_within(energy(&world), first, 0.01);
        assert!(stretch(&world) < 2e-3 && overlap(&world).1 < 0.01);
        assert_finite_and_inside(&world);
    }
}

#[test]
fn rough_dumbbells_and_chains_land_in_a_pile_and_sleep() {
    for (kind, length) in [(Rod, 2), (Rope, 10), (Rod, 10)] {
        let mut world = pile(400);
        // Nothing else stops a ball that is left quivering between two rods, in a hollow of the pile.
        world.set_drag(0.5).unwrap();
        let ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
        world.update_each(|_, ball| {
            (ball.position.y, ball.rolling_resistance) = (ball.position.y + 5.0, 0.05)
        });
        for pair in ids.chunks(length).flat_map(|chain| chain.windows(2)) {
            join(&mut world, kind, pair[0], pair[1]);
        }
        run_to_sleep(&mut world, 20.0);
        let (mean, worst) = overlap(&world);
        assert!(
            stretch(&world) < 0.01 && mean < 0.012 && worst < 0.08,
            "{kind:?}: {} {mean} {worst}",
            stretch(&world)
        );
        assert_finite_and_inside(&world);
    }
}

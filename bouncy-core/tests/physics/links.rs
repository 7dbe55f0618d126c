//! Rods, ropes and springs.

use crate::support::*;
use LinkKind::{Rod, Rope};
use std::iter::repeat_n;

/// Runs, and gives the worst stretch and the worst change of energy.
fn worst(world: &mut World, seconds: f32) -> (f32, f64) {
    let (first, mut worst) = (energy(world), (0f32, 0f64));
    for _ in 0..(seconds / DT) as usize {
        run(world, DT);
        worst = (worst.0.max(stretch(world)), worst.1.max((energy(world) - first).abs()));
    }
    worst
}

#[test]
fn a_pendulum_has_its_period_and_keeps_its_energy() {
    for (kind, scale) in [(Rod, 1.0), (Rope, 1.0), (Rod, 98.0), (Rod, 0.001)] {
        let mut world = space(10.0 * scale);
        let anchor = vec2(4.0, 3.0) * scale;
        let bob = chain(
            &mut world,
            kind,
            anchor,
            vec2(5.0 * scale, 0.0),
            [ball(0.0, 0.0).with_radius(0.5 * scale)],
        )[0];
        let first = energy(&world);
        assert_close(
            period(&mut world, 100, |world| get(world, bob).position.x - anchor.x),
            5.24412,
        );
        let lost = (first - energy(&world)) / f64::from(50.0 * scale * scale);
        assert!(lost.abs() < 1e-3 && stretch(&world) < 1e-4, "{kind:?} at {scale}: {lost}");
    }
}

#[test]
fn a_short_pendulum_keeps_its_energy_at_any_step() {
    for dt in [1.0 / 30.0, DT, 1e-3, 0.4] {
        let mut world = space(10.0);
        chain(&mut world, Rod, Vec2::ZERO, vec2(0.2, 0.0), [ball(0.0, 0.0).with_radius(0.02)]);
        while world.time() < 100.0 {
            assert!(world.checked_step(dt).is_complete());
        }
        assert!(energy(&world).abs() < 0.01 * 2.0, "{} at {dt}", energy(&world));
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    for mass in [1.0, 10.0, 0.1] {
        let mut world = space(10.0);
        let bobs = [1.0, mass].map(|mass| ball(0.0, 0.0).with_radius(0.1).with_mass(mass));
        chain(&mut world, Rod, Vec2::ZERO, vec2(1.0, 0.2), bobs);
        let (stretch, change) = worst(&mut world, 120.0);
        assert!(
            stretch < 1e-3 && change < 0.01 * f64::from(10.0 + 20.0 * mass),
            "{mass}: {stretch} {change}"
        );
    }
}

#[test]
fn a_spring_has_its_period_and_keeps_its_amplitude() {
    for (stiffness, expected) in [(20.0, 1.40496), (2000.0, 0.140496)] {
        let mut world = space(0.0);
        let id = world.add(ball(4.0, 0.0)).unwrap();
        world.add_link(Link::spring(id, Vec2::ZERO, 3.0, stiffness)).unwrap();
        assert_close(period(&mut world, 100, |world| get(world, id).position.x - 3.0), expected);
        assert_within((2.0 * energy(&world) / f64::from(stiffness)).sqrt(), 1.0, 2e-3);
    }
}

#[test]
fn a_spring_on_a_smooth_floor_does_the_same() {
    let mut world = floor(10.0);
    let id = world.add(ball(4.0, 0.5)).unwrap();
    world.add_link(Link::spring(id, vec2(0.0, 0.5), 3.0, 20.0)).unwrap();
    let first = energy(&world);
    assert_close(period(&mut world, 100, |world| get(world, id).position.x - 3.0), 1.40496);
    assert!(worst(&mut world, 3.0).1 < 0.01 * 10.0);
    assert_within(energy(&world), first, 0.01);
}

#[test]
fn a_damped_spring_decays_as_it_should_and_sleeps_at_its_static_stretch() {
    let mut world = space(10.0);
    let id = world.add(ball(0.0, -3.0).with_mass(2.0)).unwrap();
    let link = world.add_link(Link::spring(id, Vec2::ZERO, 3.0, 40.0).with_damping(2.0)).unwrap();
    run(&mut world, 3.0);
    let (decay, pulse) = (0.5f32, (20.0f32 - 0.25).sqrt());
    let swing = (-decay * 3.0).exp() * ((3.0 * pulse).cos() + decay / pulse * (3.0 * pulse).sin());
    assert!((get(&world, id).position.y - (-3.5 + 0.5 * swing)).abs() < 2e-3);
    run_to_sleep(&mut world, 20.0);
    assert_close(get(&world, id).position.y, -3.5);
    assert_within(world.link_tension(link).unwrap(), 20.0, 2e-3);
}

#[test]
fn a_spring_too_stiff_to_follow_gains_no_energy() {
    let mut world = space(10.0);
    let ids = [0.0, 2.0, 4.0].map(|x| world.add(ball(x, 0.0)).unwrap());
    for (ball, other) in [
        (ids[0], LinkEnd::Anchor(vec2(-2.0, 0.0))),
        (ids[1], ids[0].into()),
        (ids[2], ids[1].into()),
    ] {
        world.add_link(Link::spring(ball, other, 2.0, 1e12).with_damping(1e9)).unwrap();
    }
    run(&mut world, 10.0);
    assert!(top_speed(&world) < 15.0 && get(&world, ids[2]).position.length() < 8.1);
}

#[test]
fn a_chain_of_ropes_bears_a_heavy_ball() {
    for (pitch, angle, heavy) in [
        (1.0, 0.0, 100.0),
        (1.2, 0.0, 100.0),
        (1.2, -0.8, 100.0),
        (1.0, -1.0, 100.0),
        (1.5, -0.5, 1000.0),
    ] {
        let mut world = space(10.0);
        let balls = repeat_n(ball(0.0, 0.0), 49).chain([ball(0.0, 0.0).with_mass(heavy)]);
        chain(&mut world, Rope, Vec2::ZERO, Vec2::from_angle(angle) * pitch, balls);
        let (stretch, change) = worst(&mut world, 20.0);
        assert!(stretch < 0.01, "{pitch} {angle} {heavy}: {stretch}");
        assert!(change < 0.02 * f64::from(500.0 * heavy), "{pitch} {angle} {heavy}: {change}");
    }
}

#[test]
fn a_slack_rope_pulls_nothing_and_comes_taut_without_a_bounce() {
    let mut world = space(10.0);
    let id = world.add(ball(0.0, 0.0)).unwrap();
    let rope = world.add_link(Link::rope(id, Vec2::ZERO, 5.2)).unwrap();
    run(&mut world, 1.0);
    assert_near(get(&world, id).position, (0.0, -5.0));
    assert_eq!(world.link_tension(rope), Some(0.0));
    run_to_sleep(&mut world, 0.5);
    assert_near(get(&world, id).position, (0.0, -5.2));
    assert_close(world.link_tension(rope).unwrap(), 10.0);
}

#[test]
fn a_spinning_frame_of_rods_keeps_its_shape_and_its_energy() {
    for count in [2, 3] {
        let mut world = space(0.0);
        let spun = |place: Vec2| {
            ball(0.0, 0.0).with_position(place).with_velocity(vec2(-place.y, place.x) * 5.0)
        };
        let ids: Vec<_> =
            corners(count, 2.0).into_iter().map(|place| world.add(spun(place)).unwrap()).collect();
        for n in 0..count * (count - 1) / 2 {
            join(&mut world, Rod, ids[n], ids[(n + 1) % count]);
        }
        let (stretch, change) = worst(&mut world, 60.0);
        assert!(
            stretch < 5e-3 && change < 0.01 * 50.0 * count as f64,
            "{count}: {stretch} {change}"
        );
        assert!(world.momentum().length() < 0.01);
    }
}

#[test]
fn a_bridge_bears_its_load_and_sleeps() {
    for kind in [Rod, Rope] {
        let mut world = space(10.0);
        world.set_drag(0.5).unwrap();
        let plank = dead(0.0, 0.0).with_friction(0.5).with_rolling_resistance(0.1);
        let deck = chain(&mut world, kind, Vec2::ZERO, vec2(1.05, 0.0), repeat_n(plank, 19));
        let last = join(&mut world, kind, deck[18], vec2(21.0, 0.0));
        let load = world
            .add(plank.with_position(vec2(10.0, 4.0)).with_radius(1.5).with_mass(20.0))
            .unwrap();
        assert!(worst(&mut world, 5.0).0 < 0.02);
        run_to_sleep(&mut world, 40.0);
        assert!(stretch(&world) < 5e-3 && get(&world, load).position.y > 0.0);
        let lift = |id| {
            let [from, to] = world.link_line(id).unwrap();
            world.link_tension(id).unwrap() * (to - from).y / (to - from).length()
        };
        assert_within(lift(world.links().next().unwrap().0) + lift(last), 390.0, 0.02);
    }
}

#[test]
fn linked_balls_sleep_and_wake_together() {
    let mut world = floor(10.0);
    world.set_drag(1.0).unwrap();
    let rough = dead(0.0, 0.0).with_friction(0.5).with_rolling_resistance(0.2);
    let hung = chain(&mut world, Rod, vec2(-10.0, 20.0), vec2(0.0, -2.0), repeat_n(rough, 3));
    let lying = chain(&mut world, Rope, vec2(0.0, 3.0), vec2(1.5, 0.1), repeat_n(rough, 6));
    for _ in 0..1200 {
        run(&mut world, DT);
        assert!(
            [&hung, &lying]
                .iter()
                .all(|ids| ids.iter().all(|&id| world.is_asleep(id) == world.is_asleep(ids[0])))
        );
    }
    assert_eq!(world.asleep_count(), 9);
    for (ids, left) in [(&hung, 6), (&lying, 0)] {
        world.apply_impulse(ids[2], vec2(1.0, 0.0)).unwrap();
        assert_eq!(world.asleep_count(), left);
    }
}

#[test]
fn removing_a_ball_removes_its_links() {
    let mut world = space(10.0);
    let ids = chain(&mut world, Rod, Vec2::ZERO, vec2(0.0, -2.0), repeat_n(ball(0.0, 0.0), 4));
    run_to_sleep(&mut world, 1.0);
    assert_eq!(world.links_of(ids[1]).count(), 2);
    world.remove(ids[1]);
    assert_eq!(world.link_count(), 2);
    run(&mut world, 1.0);
    assert_near(get(&world, ids[0]).position, (0.0, -2.0));
    assert_near(get(&world, ids[3]).position, (0.0, -13.0));
    world.clear();
    assert_eq!(world.link_count(), 0);
}

#[test]
fn a_link_of_the_wrong_length_draws_its_balls_without_flinging_them() {
    for (kind, length, gravity) in
        [(Rod, 2.0, 0.0), (Rod, 9.0, 0.0), (Rope, 2.0, 0.0), (Rod, 2.0, 10.0), (Rope, 2.0, 10.0)]
    {
        let mut world = floor(gravity);
        let ids = [0.0, 5.0, 10.0].map(|x| world.add(ball(x, 0.5)).unwrap());
        for pair in ids.windows(2) {
            world.add_link(Link::rod(pair[0], pair[1], length).with_kind(kind)).unwrap();
        }
        run(&mut world, 1.0);
        assert!(
            stretch(&world) < 5e-3 && top_speed(&world) < 0.01,
            "{kind:?} {length} {gravity}: {} {}",
            stretch(&world),
            top_speed(&world)
        );
    }
}

#[test]
fn links_that_cannot_all_be_met_stay_calm() {
    let mut world = floor(10.0);
    let ids = [0.0, 5.0, 10.0, 11.0]
        .map(|x| world.add(dead(x, 0.5).with_friction(0.5).with_rolling_resistance(0.1)).unwrap());
    world.add_link(Link::rod(ids[0], vec2(0.0, -4.0), 2.0)).unwrap();
    for x in [2.0, 8.0] {
        world.add_link(Link::rope(ids[1], vec2(x, 3.0), 1.0)).unwrap();
    }
    world.add_link(Link::rope(ids[2], ids[3], 0.5)).unwrap();
    for _ in 0..300 {
        run(&mut world, DT);
        assert!(top_speed(&world) < 5.0, "{}", top_speed(&world));
        assert_finite_and_inside(&world);
    }
}

#[test]
fn a_held_ball_drags_its_chain() {
    let mut world = space(10.0);
    let ids: Vec<_> = (0..10).map(|n| world.add(ball(0.0, -1.5 * n as f32)).unwrap()).collect();
    ids.windows(2).for_each(|pair| _ = join(&mut world, Rope, pair[0], pair[1]));
    world.set_drag(1.0).unwrap();
    world.hold(ids[0], vec2(20.0, 5.0)).unwrap();
    assert!(worst(&mut world, 15.0).0 < 0.02);
    assert!((get(&world, ids[9]).position - vec2(20.0, -8.5)).length() < 0.3);
}

#[test]
fn a_rod_stops_a_held_ball() {
    let mut world = space(0.0);
    let id = chain(&mut world, Rod, Vec2::ZERO, vec2(5.0, 0.0), [ball(0.0, 0.0)])[0];
    world.hold(id, vec2(0.0, 9.0)).unwrap();
    assert!(worst(&mut world, 2.0).0 < 1e-3);
    assert_near(get(&world, id).position, (0.0, 5.0));
}

#[test]
fn bad_links_are_refused_by_name() {
    let mut world = FixedWorld::<3, 0, 3, 0, Room<1>>::new();
    let [a, b, gone] = [0.0, 2.0, 4.0].map(|x| world.add(ball(x, 0.0)).unwrap());
    world.remove(gone);
    assert_eq!(world.add_link(Link::rod(a, gone, 1.0)), Err(Error::StaleId));
    assert_eq!(world.add_link(Link::rod(a, a, 1.0)), Err(Error::SelfLink));
    assert_eq!(world.add_link(Link::rod(a, b, 0.0)), Err(Error::OutOfRange(Quantity::Length)));
    assert_eq!(
        world.add_link(Link::spring(a, b, 0.0, f32::NAN)),
        Err(Error::OutOfRange(Quantity::Stiffness))
    );
    assert!(world.add_link(Link::rod(a, b, 2.0)).is_ok());
    assert_eq!(world.add_link(Link::rod(a, b, 2.0)), Err(Error::Full));

    let mut plain = FixedWorld::<1>::new();
    let id = plain.add(ball(0.0, 0.0)).unwrap();
    assert_eq!(plain.add_link(Link::rod(id, Vec2::ZERO, 2.0)), Err(Error::Full));
    assert_eq!([plain.set_air(0.0), plain.set_air(1.0)], [Ok(()), Err(Error::Full)]);
}

#[test]
fn drag_damps_a_spring_at_its_own_rate_however_often_that_swings_in_a_step() {
    for (rate, has_floor) in
        [30.0f32, 250.0, 330.0, 600.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut world = space(if has_floor { 10.0 } else { 0.0 });
        world.set_drag(1.0).unwrap();
        if has_floor {
            world.add_obstacle(Obstacle::segment(vec2(-9.0, -0.5), vec2(9.0, -0.5), 0.0)).unwrap();
        }
        // The swing is too small for frames to be shortened.
        let (stiffness, reach) = (rate * rate, 0.003);
        let bob = world.add(ball(3.0 + reach, 0.0).with_mass(1.0)).unwrap();
        world.add_link(Link::spring(bob, Vec2::ZERO, 3.0, stiffness)).unwrap();
        world.set_sleep(false);
        run(&mut world, 2.0);
        let Ball { position, velocity, .. } = get(&world, bob);
        let left = (position.x - 3.0).hypot(velocity.x / rate) / reach;
        assert!((left - (-1f32).exp()).abs() < 0.04, "{left} at {rate}, floor {has_floor}");
    }
}

#[test]
fn an_elastic_dumbbell_keeps_its_energy_though_it_turns_a_radian_in_a_step() {
    let mut world = space(10.0);
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(1.0, 1.0))).unwrap();
    let end = |x, y| ball(x, y).with_radius(0.02).with_restitution(1.0);
    let [a, b] = [end(0.5, 0.9), end(0.55, 0.93)].map(|end| world.add(end).unwrap());
    world.add_link(Link::rod(a, b, 0.05f32.hypot(0.03))).unwrap();
    let first = energy(&world);
    let (_, change) = worst(&mut world, 10.0);
    assert!(change < 0.02 * first, "{change} of {first}");
}

#[test]
fn a_dumbbell_that_falls_through_an_attractor_keeps_its_energy() {
    let mut world = space(0.0);
    world.add_attractor(Attractor::new(Vec2::ZERO, 10.0)).unwrap();
    let [a, b] =
        [(2.0, 0.1), (2.2, 0.4)].map(|(x, y)| world.add(ball(x, y).with_radius(0.1)).unwrap());
    world.add_link(Link::rod(a, b, 0.2f32.hypot(0.3))).unwrap();
    // Against the depth of the well for one ball.
    let depth = f64::from(get(&world, a).mass) * 2.0 * 10.0 / 0.1;
    let (_, change) = worst(&mut world, 10.0);
    assert!(change < 0.01 * depth, "{change} of {depth}");
}

#[test]
fn a_rough_bounce_that_slackens_a_rope_gains_no_energy() {
    for slope in (-8..=8).map(|n| 0.15 * n as f32) {
        let mut world = space(10.0);
        let bob = world.add(ball(-5.0, 0.0).with_restitution(1.0).with_friction(1.5)).unwrap();
        world.add_link(Link::rope(bob, Vec2::ZERO, 5.0)).unwrap();
        let (middle, half) = (vec2(0.5, -5.0), Vec2::from_angle(slope).perp() * 3.0);
        world.add_obstacle(Obstacle::segment(middle - half, middle + half, 0.0)).unwrap();
        let (first, fall) = (energy(&world), 50.0 * f64::from(get(&world, bob).mass));
        for _ in 0..100 {
            run(&mut world, DT);
            assert!(energy(&world) < first + 1e-3 * fall, "on a slope of {slope}");
        }
    }
}

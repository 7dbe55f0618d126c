//! Attractors, air, tables and steady forces.

use crate::support::*;

fn sun(strength: f32) -> HeapWorld {
    let mut world = space(0.0);
    world.add_attractor(Attractor::new(Vec2::ZERO, strength)).unwrap();
    world
}

#[test]
fn orbits_follow_keplers_laws_and_keep_their_energy() {
    for speed in [10.0, 8.0, 4.0, 12.0] {
        for mut world in both_ways(sun(1000.0)) {
            let id = world.add(moving(10.0, 0.0, 0.0, speed)).unwrap();
            let (first, axis) = (energy(&world), 1.0 / (0.2 - f64::from(speed * speed) / 1000.0));
            assert_close(first, -500.0 / axis);
            let year = period(&mut world, 100, |world| get(world, id).position.y);
            assert_close(year, std::f64::consts::TAU * (axis.powi(3) / 1000.0).sqrt());
            assert_close(energy(&world), first);
        }
    }
}

#[test]
fn a_repeller_turns_a_ball_back_where_its_energy_runs_out() {
    let mut world = sun(-1000.0);
    let id = world.add(moving(20.0, 0.0, -10.0, 0.0)).unwrap();
    let nearest = (0..300)
        .map(|_| {
            run(&mut world, DT);
            get(&world, id).position.x
        })
        .fold(f32::MAX, f32::min);
    assert_close(nearest, 10.0);
}

#[test]
fn a_ball_at_or_through_an_attractors_centre_stays_finite() {
    for (x, strength) in [(0.0, 1000.0), (10.0, 1000.0), (0.0, -1e20), (1e-6, 1e28)] {
        let mut world = sun(strength);
        world.add(ball(x, 0.0)).unwrap();
        let first = energy(&world);
        (0..600).for_each(|_| _ = world.checked_step(DT));
        assert_finite_and_inside(&world);
        if strength == 1000.0 {
            assert_within(energy(&world), first, 0.01);
        }
    }
}

#[test]
fn an_elastic_gas_round_an_attractor_keeps_its_energy() {
    let mut world = gas(200, 0.2, 0.0);
    let middle = world.bounds().unwrap().size() * 0.5;
    world.retain(|_, ball| (ball.position - middle).length() > 4.6);
    world.add_attractor(Attractor::new(middle, 300.0)).unwrap();
    world.add_obstacle(Obstacle::peg(middle, 4.0)).unwrap();
    let (first, scale) = (energy(&world), world.kinetic_energy());
    run(&mut world, 30.0);
    assert!((energy(&world) - first).abs() < 1e-3 * scale, "{first} {}", energy(&world));
}

#[test]
fn balls_heap_round_a_planet_and_sleep() {
    for (seed, restitution) in [(1, 0.2), (2, 0.5), (3, 0.8), (4, 0.0)] {
        let mut world = sun(1000.0);
        world.add_obstacle(Obstacle::peg(Vec2::ZERO, 5.0)).unwrap();
        let rough = ball(0.0, 0.0).with_restitution(restitution).with_friction(0.5);
        let spawn = Spawn::new(rough, Bounds::new(vec2(-15.0, -15.0), vec2(15.0, 15.0)));
        let mut rng = SeededRng::new(seed);
        (0..150).for_each(|_| _ = spawn.place(&mut world, &mut rng).unwrap());
        run_to_sleep(&mut world, 60.0);
        let (mean, worst) = overlap(&world);
        assert!(mean < 0.01 && worst < 0.05, "{mean} {worst}");
        assert!(world.iter().all(|(_, ball)| (5.49..10.0).contains(&ball.position.length())));
    }
}

fn table() -> HeapWorld {
    let mut world = space(0.0);
    world.set_table_friction(2.0).unwrap();
    world
}

#[test]
fn a_table_stops_a_ball_and_its_spin() {
    for (mut world, spin) in both_ways(table()).into_iter().zip([4.0, 20.0]) {
        let id = world.add(moving(0.0, 0.0, 3.6, 4.8).with_spin(spin)).unwrap();
        run(&mut world, 2.9);
        assert_close(get(&world, id).velocity.length(), 0.2);
        run(&mut world, 0.1 + DT);
        assert_eq!(get(&world, id).velocity, Vec2::ZERO);
        assert_near(get(&world, id).position, (5.4, 7.2));
        run_to_sleep(&mut world, f64::from(0.25 * spin - 3.0).max(0.0) + 1.0);
    }
}

#[test]
fn a_shot_goes_as_far_whatever_it_strikes() {
    let mut world = table();
    world.set_bounds(Bounds::new(vec2(-20.0, -5.0), vec2(5.0, 5.0))).unwrap();
    world.add(moving(0.0, 0.0, 4.5, 0.0)).unwrap();
    let far = world.add(ball(2.345, 0.0)).unwrap();
    run_to_sleep(&mut world, 5.0);
    // Of 5.0625 in all, the first ball goes 1.345, and the second 2.155 to the cushion.
    assert_near(get(&world, far).position, (4.5 - 1.5625, 0.0));
}

fn cushioned_table() -> HeapWorld {
    let mut world = table();
    world.set_bounds(Bounds::new(vec2(-20.0, -0.5), vec2(20.0, 5.0))).unwrap();
    world
}

#[test]
fn a_ball_that_slides_along_a_cushion_stops_whenever_in_a_step_that_falls() {
    for speed in (0..400).map(|n| 1.0 + 0.003 * n as f32) {
        let mut world = cushioned_table();
        let id = world.add(moving(0.0, 0.0, speed, -0.01).with_restitution(0.0)).unwrap();
        run_to_sleep(&mut world, 3.0);
        assert!((get(&world, id).position.x - speed * speed / 4.0).abs() < 0.01);
    }
}

#[test]
fn a_ball_that_is_pushed_against_a_cushion_comes_to_rest_there() {
    for height in (1..100).map(|n| 0.03 * n as f32) {
        let mut world = cushioned_table();
        let id = world.add(moving(0.0, height, 1.0, 0.0).with_restitution(0.3)).unwrap();
        world.set_force(id, vec2(0.1, -10.0) * get(&world, id).mass).unwrap();
        run_to_sleep(&mut world, 10.0);
        assert!(get(&world, id).position.y.abs() < 1e-3);
    }
}

#[test]
fn a_table_holds_what_is_pushed_less_than_it_can_bear() {
    for (count, force, acceleration) in [(1, 1.9, 0.0), (1, 3.0, 1.0), (3, 5.5, 0.0), (3, 9.0, 1.0)]
    {
        for is_linked in [false, true] {
            let mut world = table();
            let ids: Vec<_> = (0..count).map(|n| world.add(dead(n as f32, 0.0)).unwrap()).collect();
            ids.windows(2)
                .filter(|_| is_linked)
                .for_each(|pair| _ = join(&mut world, LinkKind::Rod, pair[0], pair[1]));
            world.set_force(ids[0], vec2(force, 0.0)).unwrap();
            run(&mut world, 2.0);
            let gone = get(&world, ids[0]).position.x;
            assert!((gone - 2.0 * acceleration).abs() < 0.02, "{count} under {force}: {gone}");
            assert_eq!(world.asleep_count(), if acceleration == 0.0 { count } else { 0 });
        }
    }
}

#[test]
fn air_gives_each_mass_its_terminal_speed() {
    for (mass, terminal) in [(1.0, 10.0), (4.0, 20.0), (1e-6, 0.01)] {
        let mut world = space(10.0);
        world.set_air(0.2).unwrap();
        let id = world.add(ball(0.0, 0.0).with_mass(mass)).unwrap();
        run(&mut world, 1.0);
        assert_near(get(&world, id).velocity, (0.0, -terminal * (10.0f32 / terminal).tanh()));
        world.set_wind(vec2(3.0, 0.0)).unwrap();
        run(&mut world, 30.0);
        assert_near(get(&world, id).velocity, (3.0, -terminal));
    }
}

#[test]
fn drag_is_the_same_among_other_forces() {
    let mut worlds = [space(10.0), space(10.0)];
    worlds[1].add_attractor(Attractor::new(Vec2::ZERO, 0.0)).unwrap();
    let [plain, planned] = worlds.map(|mut world| {
        world.set_drag(0.7).unwrap();
        let id = world.add(moving(0.0, 0.0, 20.0, 20.0)).unwrap();
        run(&mut world, 3.0);
        get(&world, id).position
    });
    assert_near(planned, plain.into());
}

#[test]
fn a_pile_bears_a_steady_force_and_sleeps_under_it() {
    let mut world = pile(200);
    run_to_sleep(&mut world, 20.0);
    let (top, before) =
        world.iter().max_by(|a, b| a.1.position.y.total_cmp(&b.1.position.y)).unwrap();
    world.set_force(top, vec2(0.0, -30.0)).unwrap();
    assert!(!world.is_asleep(top));
    run_to_sleep(&mut world, 10.0);
    assert!(
        (get(&world, top).position - before.position).length() < 0.5 && overlap(&world).0 < 0.01
    );
    world.set_force(top, vec2(0.0, 12.0 * before.mass)).unwrap();
    run(&mut world, 0.5);
    let rising = get(&world, top).velocity.y;
    run(&mut world, 1.0);
    assert!(rising < 1.2);
    assert_close(get(&world, top).velocity.y - rising, 2.0);
}

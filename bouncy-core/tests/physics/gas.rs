//! Many elastic balls.

use crate::support::*;

#[test]
fn a_gas_keeps_its_energy_and_never_overlaps() {
    for (count, cover) in [(1000, 0.2), (1000, 0.5), (10_000, 0.2)] {
        let mut world = gas(count, cover, 0.0);
        let before = world.kinetic_energy();
        for _ in 0..600 {
            run(&mut world, DT);
            assert!(count > 1000 && !world.steps().is_multiple_of(50) || overlap(&world).1 <= 0.01);
        }
        assert_within(world.kinetic_energy(), before, 1e-5);
    }
}

/// The figure is from Kolafa and Rottner's equation of state for hard discs (2006).
#[test]
fn pressure_follows_the_hard_disc_equation_of_state() {
    let mut world = gas(1000, 0.2, 0.0);
    let open_side = f64::from(world.bounds().unwrap().size().x) - 1.0;
    let on_walls = run(&mut world, 60.0)
        .into_iter()
        .filter(|(_, impact)| matches!(impact.other, Party::Edge(_)));
    let pressure = on_walls.map(|(_, impact)| f64::from(impact.impulse)).sum::<f64>()
        / (60.0 * 4.0 * open_side);
    assert_within(pressure * open_side * open_side / world.kinetic_energy(), 1.570, 0.015);
}

#[test]
fn a_resting_ball_does_not_cool_a_gas() {
    let mut world = gas(400, 0.5, 10.0);
    let (id, first) = world.iter().nth(10).unwrap();
    world.set(id, ball(first.position.x, 0.5)).unwrap();
    let before = energy(&world);
    run(&mut world, 20.0);
    assert_close(energy(&world), before);
}

#[test]
fn a_gas_keeps_its_energy_while_the_solver_runs() {
    let mut world = gas(400, 0.5, 10.0);
    world.set_sleep(false);
    world.add(ball(5.0, 0.5).with_layers(Layers::NONE)).unwrap();
    let before = energy(&world);
    run(&mut world, 20.0);
    assert_close(energy(&world), before);
}

#[test]
fn outsized_and_fast_balls_disturb_nothing() {
    let mut world = gas(2500, 0.2, 0.0);
    let middle = world.bounds().unwrap().size() / 2.0;
    world.retain(|_, ball| (ball.position - middle).length() > 25.5);
    world.add(Ball::new(middle, 25.0).with_restitution(1.0)).unwrap();
    let (first, _) = world.iter().nth(1).unwrap();
    world.update(first, |ball| (ball.mass, ball.velocity) = (1e-4, ball.velocity * 100.0)).unwrap();
    let before = world.kinetic_energy();
    for _ in 0..600 {
        run(&mut world, DT);
        assert!(overlap(&world).1 <= 0.01);
    }
    assert_within(world.kinetic_energy(), before, 1e-5);
}

#[test]
fn impacts_come_in_time_order() {
    for mut world in both_ways(gas(1000, 0.2, 10.0)) {
        assert!(run(&mut world, 2.0).is_sorted_by(|a, b| a.0 <= b.0 + 1e-8));
    }
}

//! The point of each built-in scene of links and attractors.

use bouncy_core::{LinkEnd, LinkKind, Vec2, vec2};

use crate::*;

fn energy(simulation: &Simulation) -> f64 {
    simulation.world().kinetic_energy() + simulation.world().potential_energy()
}

/// The most that a rod is off its length or a rope is over it, as a share of that.
fn stretch(simulation: &Simulation) -> f32 {
    let world = simulation.world();
    let stretches = world.links().map(|(id, link)| {
        let [from, to] = world.link_line(id).unwrap();
        let stretch = (to - from).length() / link.length - 1.0;
        match link.kind {
            LinkKind::Rod => stretch.abs(),
            LinkKind::Rope => stretch,
            _ => 0.0,
        }
    });
    extent(stretches).1
}

#[test]
fn as_many_swing_out_of_each_cradle_as_strike_it_and_as_high_after_twenty_clicks() {
    let mut simulation = built_in("cradle");
    for seconds in [2.0, 26.0] {
        // How far right of where it hangs each ball goes, as a share of how far some were drawn.
        let mut furthest = [0_f32; 15];
        run(&mut simulation, seconds - 2.0);
        watch(&mut simulation, 3.0, |simulation| {
            for ((id, link), furthest) in simulation.world().links().zip(&mut furthest) {
                let [ball, anchor] = simulation.world().link_line(id).unwrap();
                *furthest = furthest.max((ball.x - anchor.x) / (0.6 * link.length));
            }
        });
        for (cradle, strikers) in furthest.chunks(5).zip(1..) {
            for (index, &swing) in cradle.iter().enumerate() {
                assert_near(swing, u8::from(index >= 5 - strikers), 0.01);
            }
        }
    }
}

#[test]
fn the_pendulum_wave_splits_in_two_and_comes_back_in_line() {
    let mut simulation = built_in("pendulums");
    for sides in [[1.0, -1.0], [-1.0, -1.0]] {
        run(&mut simulation, 24.0);
        for (ball, side) in balls(&simulation)[..10].iter().zip(sides.iter().cycle()) {
            let arm = ball.position - vec2(280.0, 40.0);
            assert_near(arm.x.atan2(arm.y).to_degrees(), 28.0 * side, 0.5);
        }
    }
}

#[test]
fn the_double_pendulums_part_and_keep_their_energy() {
    let mut simulation = built_in("pendulums");
    let (first, mut gaps) = (energy(&simulation), Vec::new());
    watch(&mut simulation, 20.0, |simulation| {
        let all = balls(simulation);
        gaps.push((all[11].position - all[13].position).length());
        assert!(stretch(simulation) < 0.01);
        assert_near(energy(simulation) / first, 1, 0.01);
    });
    assert!(gaps[30] < 1.0 && extent(gaps).1 > 200.0);
}

#[test]
fn the_orbits_keep_keplers_laws() {
    let mut simulation = built_in("orbits");
    let sun = vec2(400.0, 310.0);
    let first = balls(&simulation);
    let swept = |ball: &Ball| (ball.position - sun).cross(ball.velocity);
    let (mut before, mut turns, mut nearest) = (first.clone(), [0.0; 5], f32::MAX);
    watch(&mut simulation, 16.0, |simulation| {
        let now = balls(simulation);
        for (index, ball) in now.iter().enumerate() {
            let [from, to] = [before[index].position - sun, ball.position - sun];
            turns[index] += to.cross(from).atan2(to.dot(from)) / std::f32::consts::TAU;
            assert_near(swept(ball) / swept(&first[index]), 1, 1e-3);
        }
        nearest = nearest.min((now[4].position - sun).length());
        before = now;
    });
    for (turns, years) in turns.into_iter().zip([8, 4, 2, 1, 2]) {
        assert_near(turns, years, 0.005);
    }
    let [circle, farthest] = [2, 4].map(|index| (first[index].position - sun).length());
    assert_near((nearest + farthest) / (2.0 * circle), 1, 0.002);
}

#[test]
fn the_bridge_bears_every_ball_and_its_anchors_take_all_the_weight() {
    let mut simulation = built_in("bridge");
    watch(&mut simulation, 40.0, |simulation| assert!(stretch(simulation) < 0.01));
    let world = simulation.world();
    assert_eq!((world.len(), world.asleep_count()), (98, 98));
    let anchored = world.links().filter(|(_, link)| matches!(link.other, LinkEnd::Anchor(_)));
    let lift = anchored.fold(Vec2::ZERO, |sum, (id, _)| {
        let [ball, anchor] = world.link_line(id).unwrap();
        sum + (anchor - ball).normalize_or_zero() * world.link_tension(id).unwrap()
    });
    // The towers have no friction, so they bear none of it.
    let weight = world.iter().map(|(_, ball)| ball.mass).sum::<f32>() * world.gravity().y;
    assert_near(-lift.y / weight, 1, 0.01);
}

#[test]
fn the_bridge_drops_its_load_when_the_deck_is_cut() {
    let mut simulation = built_in("bridge");
    run(&mut simulation, 14.0);
    let world = simulation.world_mut();
    let cut = world.links().filter(|(_, it)| it.kind == LinkKind::Rope || it.ball.index() == 13);
    for (id, _) in cut.collect::<Vec<_>>() {
        world.remove_link(id);
    }
    run(&mut simulation, 10.0);
    assert!(simulation.world().len() < 35, "{}", simulation.world().len());
}

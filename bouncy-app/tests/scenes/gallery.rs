//! The point of each built-in scene that is not a classic.

use std::f32::consts::PI;

use bouncy_app::{BUILT_IN, Hand, Simulation, Source};
use bouncy_core::{Ball, Party, Vec2, vec2};

use crate::*;

fn count(simulation: &Simulation, is_counted: impl Fn(&Ball) -> bool) -> f32 {
    simulation.world().iter().filter(|(_, ball)| is_counted(ball)).count() as f32
}

#[test]
fn every_scene_says_what_to_watch_for_and_takes_a_click() {
    assert_eq!(Source::default().name(), "ball-pit");
    for scene in &BUILT_IN {
        let mut simulation = built_in(&scene.name.to_uppercase());
        let look = simulation.look();
        // The line must fit a terminal of 80 columns.
        assert!(!look.title.is_empty() && (20..=78).contains(&look.about.len()), "{}", scene.name);
        assert!(simulation.max_overlap() < 1e-3, "{}", scene.name);
        assert!(simulation.click(simulation.size() * 0.8).is_some(), "{}", scene.name);
    }
}

#[test]
fn the_ball_pit_comes_to_rest() {
    let mut simulation = built_in("ball-pit");
    run(&mut simulation, 40.0);
    assert_eq!((simulation.world().len(), simulation.world().asleep_count()), (90, 90));
    assert!(simulation.max_overlap() < 0.08);
    assert!(balls(&simulation).iter().all(|ball| is_inside(ball, &simulation)));
}

#[test]
fn the_gas_keeps_its_energy_and_reaches_maxwell_boltzmann() {
    let mut simulation = built_in("gas");
    let energy = simulation.world().kinetic_energy();
    run(&mut simulation, 10.0);
    assert_near(simulation.world().kinetic_energy() / energy, 1, 1e-5);
    for share in [0.25_f32, 0.5, 0.75, 1.0, 1.5, 2.0] {
        let slower = count(&simulation, |ball| ball.velocity.length() < share * 110.0);
        assert_near(slower / 800.0, 1.0 - (-share * share).exp(), 0.05);
    }
}

#[test]
fn the_galton_board_builds_a_bell() {
    let mut simulation = built_in("galton");
    run(&mut simulation, 55.0);
    let all = balls(&simulation);
    assert!(!simulation.is_streaming() && all.iter().all(|ball| ball.position.y > 320.0));
    let offsets = || all.iter().map(|ball| ball.position.x - 480.0);
    let moment = |power| offsets().map(|x| x.powi(power)).sum::<f32>() / all.len() as f32;
    let deviation = moment(2).sqrt();
    assert!(deviation > 60.0, "narrower than a bin: {deviation}");
    assert_near(moment(1) / deviation, 0, 0.15);
    // A normal distribution's kurtosis is 3, a flat one's 1.8.
    assert_near(moment(4) / deviation.powi(4), 3, 0.6);
    // Eight fair choices put a ball in each bin by the eighth row of Pascal's triangle.
    for (ways, bin) in [1, 8, 28, 56, 70, 56, 28, 8, 1].into_iter().zip(-4..) {
        let landed = offsets().filter(|x| (x / 60.0).round() as i32 == bin).count();
        let expected = 480.0 * f64::from(ways) / 256.0;
        assert_near(landed as f64, expected, 3.0 * expected.sqrt());
    }
}

#[test]
fn the_break_scatters_the_rack_and_the_balls_stop() {
    let mut simulation = built_in("billiards");
    let rack = balls(&simulation);
    run(&mut simulation, 30.0);
    let stayed = |ball: &Ball| (ball.position - rack[ball.tag as usize].position).length() < 52.0;
    assert!(count(&simulation, stayed) <= 4.0 && simulation.world().len() >= 10);
    assert_eq!(count(&simulation, |ball| ball.velocity.length() > 0.1), 0.0);
    assert!(balls(&simulation).iter().all(|ball| is_inside(ball, &simulation)));
}

#[test]
fn each_pocket_of_the_billiard_table_takes_a_ball() {
    for (x, y) in [0.0, 500.0, 1000.0].into_iter().flat_map(|x| [(x, 0.0), (x, 540.0)]) {
        let mut scene = built_in("billiards").to_scene();
        let inward = vec2(1.0 - x / 500.0, 1.0 - y / 270.0);
        scene.balls.truncate(1);
        let ball = &mut scene.balls[0].0;
        (ball.position, ball.velocity) = (vec2(x, y) + inward * 150.0, inward * -200.0);
        let mut simulation = Simulation::new(&scene).unwrap();
        let pocketed: u32 = (0..120).map(|_| simulation.step().pocketed).sum();
        assert_eq!((pocketed, simulation.world().len()), (1, 0), "{x}, {y}");
    }
}

#[test]
fn pi_counts_314_impacts() {
    let mut simulation = built_in("pi");
    // It gets there while the user is still watching, and stays.
    for seconds in [12.0, 120.0] {
        run(&mut simulation, seconds);
        assert_eq!(simulation.impact_count(), (100.0 * PI) as u64);
    }
}

#[test]
fn the_cannon_throws_each_top_ball_by_the_square_of_its_stack() {
    let mut simulation = built_in("cannon");
    let (start, mut highest) = (balls(&simulation), [f32::MAX; 10]);
    run(&mut simulation, 0.4);
    watch(&mut simulation, 1.6, |simulation| {
        for (highest, ball) in highest.iter_mut().zip(balls(simulation)) {
            *highest = highest.min(ball.position.y);
        }
    });
    for (top, gain) in [(0, 1.0), (2, 4.0), (5, 9.0), (9, 16.0)] {
        let rise = start[top].position.y + 25.0 - highest[top];
        assert_near(rise / 25.0 / gain, 1, 0.03);
    }
}

#[test]
fn the_hourglass_runs_at_a_steady_rate_and_loses_no_grain() {
    let mut simulation = built_in("hourglass");
    let mut below = Vec::new();
    watch(&mut simulation, 30.0, |simulation| {
        below.push(count(simulation, |ball| ball.position.y > 300.0));
    });
    let steps_to = |grains: f32| below.iter().position(|&count| count >= grains).unwrap() as f32;
    // Water in a straight vessel would take 50% longer over the second of these.
    let (early, late) = (steps_to(750.0) - steps_to(350.0), steps_to(1150.0) - steps_to(750.0));
    assert_near(late / early, 1, 0.2);
    let in_bulb = |ball: &Ball| (ball.position.x - 400.0).abs() < 170.0 && ball.position.y > 300.0;
    assert_eq!(count(&simulation, in_bulb), 1500.0);
}

#[test]
fn the_pollen_wanders_with_the_energy_of_one_molecule() {
    let mut simulation = built_in("brownian");
    assert_eq!(balls(&simulation)[0].velocity, Vec2::ZERO);
    let (mut energy, mut path, mut kicks) = (0.0, 0.0, 0);
    watch(&mut simulation, 30.0, |simulation| {
        let (_, pollen) = simulation.world().iter().next().unwrap();
        energy += pollen.mass * pollen.velocity.length_squared() / 2.0 / 1800.0;
        path += pollen.velocity.length() / 60.0;
        let impacts = simulation.world().impacts();
        kicks += impacts.filter(|it| it.tag == 0 && matches!(it.other, Party::Ball { .. })).count();
    });
    assert_near(energy / (400.0 * 400.0 / 2.0), 1, 0.25);
    let drift = (balls(&simulation)[0].position - simulation.size() / 2.0).length();
    assert!(kicks > 1000 && drift < path / 4.0, "{kicks} kicks, {drift} of {path}");
}

#[test]
fn the_avalanche_runs_down_the_slope_and_none_falls_through_it() {
    let mut simulation = built_in("avalanche");
    assert_eq!(count(&simulation, |ball| ball.position.x < 1000.0), 20_000.0);
    run(&mut simulation, 4.0);
    assert!(count(&simulation, |ball| ball.position.x > 1000.0) > 1500.0);
    let slope = |x: f32| 190.0 + 0.37 * x;
    assert_eq!(count(&simulation, |ball| ball.position.y > slope(ball.position.x)), 0.0);
    assert!(balls(&simulation).iter().all(|ball| is_inside(ball, &simulation)));
}

#[test]
fn the_avalanche_starts_as_a_bank_that_lies_on_the_slope_and_has_no_steps() {
    let all = balls(&built_in("avalanche"));
    let strip = |left: f32| {
        let within = all.iter().filter(|ball| (left..left + 10.0).contains(&ball.position.x));
        extent(within.map(|ball| 190.0 + 0.37 * ball.position.x - ball.position.y))
    };
    let heights: Vec<_> = (0..98).map(|index| strip(10.0 * index as f32)).collect();
    assert!(heights.iter().all(|&(lowest, _)| lowest < 10.0), "{heights:?}");
    assert!(heights.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() < 12.0), "{heights:?}");
}

#[test]
fn the_drum_carries_its_balls_up_one_side_and_loses_none() {
    let mut simulation = built_in("drum");
    let (drum, _) = simulation.world().obstacles().next().unwrap();
    let mut lean = 0.0;
    watch(&mut simulation, 20.0, |simulation| {
        let corners: Vec<_> = simulation.world().polyline_points(drum).collect();
        let is_in = |ball: &Ball| {
            let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.all(|(&a, &b)| (b - a).cross(ball.position - a) > ball.radius * (b - a).length())
        };
        assert_eq!(count(simulation, is_in), 120.0);
        lean += count(simulation, |ball| ball.position.x < 400.0) / 120.0 / 1200.0;
    });
    assert!(lean > 0.6, "{lean}");
}

#[test]
fn the_brazil_nut_rises_from_the_bottom_to_the_top_but_only_when_shaken() {
    let text = BUILT_IN.iter().find(|scene| scene.name == "brazil-nut").unwrap().text;
    let share_above = |simulation: &Simulation| {
        let top = balls(simulation)[0].position.y;
        count(simulation, |ball| ball.position.y < top) / simulation.world().len() as f32
    };
    for seed in 0..4 {
        let mut simulation = start(&format!("seed = {seed}\n{text}"));
        run(&mut simulation, 1.0);
        assert!(share_above(&simulation) > 0.75, "seed {seed}");
        while share_above(&simulation) > 0.1 {
            assert!(simulation.time() < 40.0, "seed {seed}: {}", share_above(&simulation));
            run(&mut simulation, 0.5);
        }
        assert_eq!(count(&simulation, |ball| (ball.position.x - 400.0).abs() > 150.0), 0.0);
    }
    let mut still = start(&text.replace("shake =", "# shake ="));
    run(&mut still, 10.0);
    assert!(share_above(&still) > 0.75);
}

/// The seconds that a ball stays in play on average over five minutes, and the longest.
fn pinball_lives(is_played: bool) -> (f32, f32) {
    let mut simulation = built_in("pinball");
    let mut lives = std::collections::BTreeMap::<u64, f32>::new();
    for _ in 0..300 * 60 {
        for (hand, x) in [(Hand::Left, 205.0), (Hand::Right, 315.0)] {
            let is_near = |ball: &Ball| (ball.position - vec2(x, 650.0)).length() < 28.0;
            simulation.raise_flippers(hand, is_played && count(&simulation, is_near) > 0.0);
        }
        simulation.step();
        let is_off_the_table = |ball: &Ball| {
            let (x, y) = (ball.position.x, ball.position.y);
            !(20.0..540.0).contains(&x)
                || (y < 280.0 && vec2(x - 280.0, y - 280.0).length() > 260.0)
        };
        assert_eq!(count(&simulation, |it| it.position.y < 640.0 && is_off_the_table(it)), 0.0);
        for (_, ball) in simulation.world().iter() {
            let life = lives.entry(ball.tag).or_default();
            *life += simulation.dt();
            let is_in_the_lane = ball.position.x > 500.0 && ball.position.y > 330.0;
            assert!(!is_in_the_lane || *life < 2.0, "ball {} came back through the gate", ball.tag);
        }
    }
    assert_eq!(lives.len(), 43);
    (lives.values().sum::<f32>() / 43.0, extent(lives.into_values()).1)
}

#[test]
fn every_pinball_drains_in_the_end_and_the_flippers_keep_it_in_play() {
    let ((left_alone, longest), (played, _)) = (pinball_lives(false), pinball_lives(true));
    assert!(left_alone > 3.0 && longest < 40.0, "{left_alone}, {longest}");
    assert!(played > 1.5 * left_alone, "{played} against {left_alone}");
}

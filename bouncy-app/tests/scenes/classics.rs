//! The five classics, and the positions that their original browser programs reach.

use std::collections::HashSet;

use bouncy_app::{Color, Fit, Paint, Simulation};
use bouncy_core::{Ball, Boundary, Edge, Integrator, Party, Vec2, vec2};

use crate::*;

fn first_paint(simulation: &Simulation) -> Paint {
    simulation.paint(simulation.balls_in_order().next().unwrap().0)
}

/// A built-in scene's box with one ball in place of its own, by way of a scene file.
fn with_only(name: &str, ball: &str) -> Simulation {
    let mut scene = built_in(name).to_scene();
    scene.balls.clear();
    start(&format!("{}\n[[ball]]\n{ball}", text_of(&scene)))
}

fn assert_follows(mut simulation: Simulation, trace: &str, tolerance: impl Fn(u64) -> f32) {
    for row in trace.lines().skip(1) {
        let numbers: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        while simulation.steps() < numbers[0] as u64 {
            simulation.step();
        }
        let position = balls(&simulation)[0].position;
        let error = (position - vec2(numbers[1], numbers[2])).length();
        assert!(error <= tolerance(simulation.steps()), "{position:?} at {row}");
    }
    assert!(simulation.steps() >= 600);
}

/// Each impact on an edge: which, and the ball before and after.
fn bounces(simulation: &mut Simulation, seconds: f32) -> Vec<(Edge, Ball, Ball)> {
    let (mut before, mut bounces) = (balls(simulation), Vec::new());
    watch(simulation, seconds, |simulation| {
        let after = balls(simulation);
        for impact in simulation.world().impacts() {
            if let Party::Edge(edge) = impact.other {
                bounces.push((edge, before[impact.tag as usize], after[impact.tag as usize]));
            }
        }
        before = after;
    });
    bounces
}

#[test]
fn the_classics_have_no_collisions_and_no_friction() {
    for name in ["sticky-floor", "elastic-box", "wrap-around", "confetti", "reflection"] {
        let mut simulation = built_in(name);
        simulation.click(vec2(99.0, 99.0)).unwrap();
        assert!(!simulation.world().collisions_enabled());
        assert!(balls(&simulation).iter().all(|ball| ball.friction == 0.0));
    }
}

#[test]
fn wrap_around_follows_the_original() {
    let simulation = built_in("wrap-around");
    assert_eq!(simulation.look().background, Color::rgb(0xcc, 0xcc, 0xcc));
    assert_eq!(first_paint(&simulation).fill, Color::rgb(0, 0, 255));
    assert_eq!(simulation.world().edge(Edge::MinY), Boundary::Open);
    assert_follows(simulation, include_str!("../fixtures/wrap-around.csv"), |_| 0.02);
}

#[test]
fn elastic_box_follows_the_original() {
    let mut simulation = built_in("elastic-box");
    let (id, _) = simulation.balls_in_order().next().unwrap();
    simulation.world_mut().update(id, |ball| ball.position = vec2(133.5, 310.6)).unwrap();
    let paint = Paint {
        fill: Color::rgb(255, 255, 255),
        outline: Some(Color::rgb(0, 0x33, 0)),
        ..Paint::default()
    };
    assert_eq!(first_paint(&simulation), paint);
    assert!(simulation.look().background.luminance() < 0.25 && simulation.look().show.is_empty());
    assert_follows(simulation, include_str!("../fixtures/elastic-box.csv"), |_| 0.02);
}

#[test]
fn an_elastic_ball_that_starts_in_a_wall_never_sticks() {
    for position in ["[3, 3]", "[497, 250]", "[499, 499]"] {
        let ball =
            format!("position = {position}\nradius = 24.7\nvelocity = [60, 60]\nrestitution = 1");
        let mut simulation = with_only("elastic-box", &ball);
        assert!(bounces(&mut simulation, 2.0).len() <= 2);
        let ball = balls(&simulation)[0];
        assert_near(ball.position.x, 250, 135.0);
        assert_eq!((ball.velocity.x.abs(), ball.velocity.y.abs()), (60.0, 60.0));
    }
}

#[test]
fn sticky_floor_follows_the_original() {
    let ball = "position = [611.3, -40]\nvelocity = [438, 0]\nradius = 20";
    let mut simulation = with_only("sticky-floor", ball);
    let Boundary::Wall(floor) = simulation.world().edge(Edge::MaxY) else { panic!("no floor") };
    assert_eq!((floor.rest_speed, floor.roll_damping, floor.jitter), (120.0, 0.3015, 7.5));
    simulation.world_mut().set_edge(Edge::MaxY, Boundary::Wall(floor.with_jitter(0.0))).unwrap();
    // Once it rolls, the original applies its friction on alternate frames.
    let tolerance = |step| if step < 386 { 0.02 } else { 8.0 };
    assert_follows(simulation, include_str!("../fixtures/sticky-floor.csv"), tolerance);
}

#[test]
fn a_sticky_floor_click_drops_a_random_ball_from_above_anywhere_across_the_box() {
    let mut simulation = built_in("sticky-floor");
    assert!((2..10).contains(&simulation.world().len()));
    simulation.resize(vec2(1600.0, 600.0));
    (0..500).for_each(|_| assert!(simulation.click(vec2(5.0, 300.0)).is_some()));
    let mut all = balls(&simulation);
    assert!(all.iter().all(|ball| ball.position.y == -2.0 * ball.radius && ball.velocity.y == 0.0));
    let (left, right) = extent(all.iter().map(|ball| ball.position.x));
    assert!((0.0..60.0).contains(&left) && (1540.0..1600.0).contains(&right));
    let (least, most) = extent(all.iter().map(|ball| ball.velocity.x));
    assert!((-600.0..-580.0).contains(&least) && (580.0..600.0).contains(&most));
    let colors: HashSet<_> =
        simulation.world().iter().map(|it| simulation.paint(it.0).fill).collect();
    assert!(colors.len() > 5);

    all.sort_by(|a, b| a.radius.total_cmp(&b.radius));
    assert!(all.is_sorted_by(|small, big| small.restitution >= big.restitution));
    assert_near(all[0].restitution, 0.9, 0.01);
    assert!(all[all.len() - 1].restitution < 0.7);
}

#[test]
fn the_sticky_ceiling_returns_a_ball_without_loss_and_the_sides_do_not() {
    let ball = "position = [700, 99]\nvelocity = [600, -900]\nradius = 20\ngravity_scale = 0";
    let mut simulation = with_only("sticky-floor", ball);
    run(&mut simulation, 0.3);
    assert_eq!(balls(&simulation)[0].velocity, vec2(-480.0, 900.0));
}

#[test]
fn sticky_balls_settle_and_a_shrinking_box_brings_them_in() {
    let mut simulation = built_in("sticky-floor");
    assert_eq!(simulation.look().fit, Fit::Follow);
    run(&mut simulation, 30.0);
    for ball in balls(&simulation) {
        assert_eq!((ball.position.y, ball.velocity.y), (600.0 - ball.radius, 0.0));
    }
    simulation.resize(vec2(150.0, 100.0));
    assert!(balls(&simulation).iter().all(|ball| is_inside(ball, &simulation)));
}

#[test]
fn confetti_is_varied_and_loses_speed_on_the_floor_and_both_sides() {
    let mut simulation = built_in("confetti");
    let all = balls(&simulation);
    assert!((24..=60).contains(&all.len()));
    let features: [fn(&Ball) -> f32; 3] = [|b| b.radius, |b| b.position.y, |b| b.velocity.x];
    for feature in features {
        assert_eq!(
            all.iter().map(|b| feature(b).to_bits()).collect::<HashSet<_>>().len(),
            all.len()
        );
    }
    let bounces = bounces(&mut simulation, 4.0);
    for edge in [Edge::MinX, Edge::MaxX, Edge::MaxY] {
        let across = |ball: &Ball| ball.velocity.dot(edge.normal()).abs();
        let fast: Vec<_> =
            bounces.iter().filter(|it| it.0 == edge && across(&it.1) > 250.0).collect();
        assert!(!fast.is_empty(), "{edge:?}");
        assert!(fast.iter().all(|(_, before, after)| across(after) < 0.97 * across(before)));
    }
}

#[test]
fn reflection_follows_the_folded_straight_line() {
    let mut simulation = built_in("reflection");
    let (black, white) = (Color::rgb(0, 0, 0), Color::rgb(255, 255, 255));
    assert_eq!((simulation.look().background, simulation.look().border), (white, Some(black)));
    assert_eq!(first_paint(&simulation).fill, black);
    assert_eq!(simulation.world().integrator(), Integrator::Exact);
    let velocity = Vec2::from_angle(35_f32.to_radians()) * 151.5;
    watch(&mut simulation, 30.0, |simulation| {
        // The centre keeps one radius, 15, from each wall.
        let fold = |speed: f32| {
            485.0 - ((5.0 + f64::from(speed) * simulation.time()) % 940.0 - 470.0).abs()
        };
        let position = balls(simulation)[0].position;
        assert_near(position.x, fold(velocity.x), 0.05);
        assert_near(position.y, fold(velocity.y), 0.05);
    });
}

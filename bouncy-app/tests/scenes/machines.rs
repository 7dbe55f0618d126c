//! What the keys of machines mean, and saving them in motion.

use std::f32::consts::TAU;

use bouncy_app::{Hand, Simulation};
use bouncy_core::{Boundary, Edge, Obstacle, Shape, Vec2, vec2};

use crate::*;

const WEIGHTLESS: &str = "world.gravity = [0, 0]\n";

fn first_obstacle(simulation: &Simulation) -> Obstacle {
    simulation.world().obstacles().next().unwrap().1
}

/// Points that fix where every obstacle is and which way it lets balls through.
fn landmarks(simulation: &Simulation) -> Vec<Vec2> {
    let world = simulation.world();
    let of = |(id, obstacle): (_, Obstacle)| {
        let mut points = match obstacle.shape {
            Shape::Segment { from, to, .. } => vec![from, to],
            Shape::Arc { center, radius, start, sweep, .. } => {
                [start, start + sweep].map(|it| center + Vec2::from_angle(it) * radius).into()
            }
            _ => world.polyline_points(id).collect(),
        };
        points.push(obstacle.pivot.unwrap_or(obstacle.shape.center()));
        points.extend(obstacle.one_way.map(|way| way * 100.0));
        points
    };
    world.obstacles().flat_map(of).collect()
}

#[test]
fn an_arc_runs_clockwise_from_its_first_angle_to_its_second() {
    // Whether it is to the right of its centre, below, to the left and above.
    let cases = [
        ("", [true; 4]),
        ("angles = [0, 360]", [true; 4]),
        ("angles = [90, -270]", [true; 4]),
        ("angles = [10, 170]", [false, true, false, false]),
        ("angles = [170, 10]", [true, false, true, true]),
        ("angles = [-100, 10]", [true, false, false, true]),
        ("angles = [980, 730]", [true, false, false, true]),
    ];
    for (angles, expected) in cases {
        let simulation = start(&format!("[[arc]]\ncenter = [400, 300]\nradius = 100\n{angles}"));
        let covers = [0.0, 0.25, 0.5, 0.75].map(|turns| {
            let point = vec2(400.0, 300.0) + Vec2::from_angle(turns * TAU) * 100.0;
            simulation.world().obstacles_in_circle(point, 1.0).count() == 1
        });
        assert_eq!(covers, expected, "{angles}");
    }
}

#[test]
fn angles_are_saved_as_they_were_typed() {
    let text = text_of(&start(MACHINES).to_scene());
    assert!(text.contains("angles = [0.0, 180.0]") && text.contains("swing = -50.0"), "{text}");
}

#[test]
fn a_shake_is_a_sine_about_the_written_position() {
    for (key, phase) in [("", 0.0), (", phase = 90", 0.25), (", phase = -405", -0.125)] {
        let mut simulation = start(&format!(
            "[[peg]]\nposition = [400, 300]\nradius = 5
            shake = {{ amplitude = [0, 10], frequency = 1.5{key} }}"
        ));
        watch(&mut simulation, 1.0, |simulation| {
            let sine = (TAU * (1.5 * simulation.time() as f32 + phase)).sin();
            assert_near(first_obstacle(simulation).shape.center().y, 300.0 + 10.0 * sine, 1e-3);
            assert_near(simulation.to_scene().obstacles[0].obstacle.shape.center().y, 300, 1e-3);
        });
    }
}

#[test]
fn a_polyline_turns_clockwise_about_the_mean_of_its_points_or_a_pivot_that_travels() {
    let corner = "[[polyline]]\npoints = [[0, 0], [30, 0], [30, 30]]\nspin = 1.5707964\n";
    let cases =
        [("", vec2(30.0, -10.0)), ("pivot = [30, 0]\nvelocity = [5, 0]", vec2(35.0, -30.0))];
    for (keys, expected) in cases {
        let mut simulation = start(&format!("{corner}{keys}"));
        run(&mut simulation, 1.0);
        assert_near((landmarks(&simulation)[0] - expected).length(), 0, 1e-3);
    }
}

#[test]
fn edges_take_a_kick_and_a_belt() {
    let mut simulation = start(
        "edges = { bottom = { belt = 90, friction = 1 }, top = { kick = 50 } }
        [[ball]]\nposition = [100, 590]\nradius = 10
        [[ball]]\nposition = [700, 20]\nradius = 10\nvelocity = [0, -40]\ngravity_scale = 0",
    );
    run(&mut simulation, 1.0);
    let [rolling, kicked] = balls(&simulation)[..] else { panic!() };
    assert_near(rolling.velocity.x, 30, 0.5);
    assert_near(kicked.velocity.y, 0.8 * 40.0 + 50.0, 0.01);
    let saved = start(&text_of(&simulation.to_scene()));
    assert!(matches!(saved.world().edge(Edge::MaxY), Boundary::Wall(it) if it.belt == 90.0));
}

#[test]
fn a_gate_stops_one_way_a_sensor_neither_and_a_pocket_removes() {
    // The speeds of a ball that comes up from below and one that comes down from above.
    let cases: [(_, &[f32]); 3] = [
        ("one_way = [0, -1]", &[-50.0, -40.0]),
        ("sensor = true", &[-50.0, 50.0]),
        ("pocket = true", &[]),
    ];
    for (key, expected) in cases {
        let mut simulation = start(&format!(
            "{WEIGHTLESS}ball = [
                {{ position = [200, 330], radius = 5, velocity = [0, -50] }},
                {{ position = [600, 270], radius = 5, velocity = [0, 50] }},
            ]
            [[polyline]]\npoints = [[0, 300], [400, 300], [800, 300]]\nradius = 2\n{key}"
        ));
        run(&mut simulation, 1.5);
        let speeds: Vec<_> = balls(&simulation).iter().map(|it| it.velocity.y.round()).collect();
        assert_eq!(speeds, expected, "{key}");
    }
}

#[test]
fn a_ball_that_takes_a_pocketed_one_s_place_has_its_own_number_and_colour() {
    let mut simulation = start(
        "peg = [{ position = [400, 300], radius = 50, pocket = true }]
        ball = [{ position = [400, 200], radius = 5, color = 'red' }]
        spawn = [{ per_second = 1, start = 1, position = [50, 50], color = 'blue' }]",
    );
    run(&mut simulation, 1.5);
    let saved = simulation.to_scene();
    assert_eq!((saved.balls.len(), balls(&simulation)[0].tag), (1, 1));
    assert_eq!(saved.balls[0].1.fill.to_string(), "#0000ff");
}

#[test]
fn machines_saved_in_motion_reopen_in_the_same_place_and_go_on_alike() {
    for seconds in [0.05, 1.3, 7.7] {
        let mut first = start(MACHINES);
        first.raise_flippers(Hand::Left, true);
        run(&mut first, seconds);
        first.raise_flippers(Hand::Left, false);
        let mut second = start(&text_of(&first.to_scene()));
        for _ in 0..30 {
            let [ours, theirs] = [&first, &second].map(landmarks);
            assert_eq!(ours.len(), theirs.len());
            for (a, b) in ours.into_iter().zip(theirs) {
                assert!((a - b).length() < 0.01, "after {seconds} s, {a:?} is not {b:?}");
            }
            run(&mut first, 0.05);
            run(&mut second, 0.05);
        }
    }
}

#[test]
fn spawned_balls_keep_clear_of_arcs_and_polylines_but_not_of_sensors() {
    let simulation = start(
        "peg = [{ position = [400, 300], radius = 1000, sensor = true }]
        arc = [{ center = [200, 300], radius = 150, angles = [90, 0], thickness = 60 }]
        polyline = [{ points = [[500, 99], [750, 99], [600, 500]], closed = true, radius = 20 }]
        spawn = [{ count = 1500, radius = 4 }]",
    );
    let (world, all) = (simulation.world(), balls(&simulation));
    // Each is on the sensor, and on nothing else.
    assert!(all.iter().all(|it| world.obstacles_in_circle(it.position, 3.99).count() == 1));
    let in_the_gap = vec2(200.0, 300.0) + Vec2::from_angle(TAU / 8.0) * 150.0;
    assert!(world.balls_in_circle(in_the_gap, 25.0).count() > 0);
}

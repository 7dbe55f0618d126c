//! Euler's rule against the positions that three browser tutorials reach. Here y points down.

use crate::support::*;

fn follow(mut world: HeapWorld, ball: Ball, trace: &str, tolerance: impl Fn(u64) -> f32) {
    world.set_integrator(Integrator::Euler);
    for mut world in both_ways(world) {
        let id = world.add(ball).unwrap();
        for row in trace.lines().skip(1) {
            let [step, x, y] =
                row.split(',').map(|cell| cell.parse::<f32>().unwrap()).collect::<Vec<_>>()[..]
            else {
                panic!("not three cells: {row}")
            };
            while world.steps() < step as u64 {
                world.checked_step(DT);
            }
            let error = get(&world, id).position - vec2(x, y);
            assert!(error.length() <= tolerance(world.steps()), "off by {error:?} at step {step}");
        }
        assert!(world.steps() >= 600);
    }
}

#[test]
fn wrap_around() {
    let mut world = closed_box(700.0, 500.0, -360.0);
    for (edge, boundary) in
        [(Edge::MinX, Boundary::Wrap), (Edge::MaxX, Boundary::Wrap), (Edge::MinY, Boundary::Open)]
    {
        world.set_edge(edge, boundary).unwrap();
    }
    let ball = moving(50.0, 50.0, 120.0, 0.0).with_radius(20.0).with_restitution(0.8);
    follow(world, ball, include_str!("traces/wrap-around.csv"), |_| 0.02);
}

#[test]
fn elastic_box() {
    let ball = moving(133.5, 310.6, 60.0, 60.0).with_radius(24.7);
    follow(closed_box(500.0, 500.0, 0.0), ball, include_str!("traces/elastic-box.csv"), |_| 0.02);
}

#[test]
fn sticky_floor() {
    let mut world = closed_box(800.0, 600.0, -1800.0);
    world.set_edge(Edge::MinY, Boundary::Wall(Surface::new().with_restitution(1.0))).unwrap();
    world
        .set_edge(
            Edge::MaxY,
            Boundary::Wall(Surface::new().with_rest_speed(120.0).with_roll_damping(0.3015)),
        )
        .unwrap();
    let ball = moving(611.3, -40.0, 438.0, 0.0).with_radius(20.0).with_restitution(0.8);
    // Once the ball has stuck, the original applies its friction on alternate frames.
    follow(world, ball, include_str!("traces/sticky-floor.csv"), |step| {
        if step < 386 { 0.02 } else { 8.0 }
    });
}

//! What the scenes that teach say on their pictures is what their balls do.

use bouncy_app::Simulation;
use bouncy_core::{Party, Shape, Vec2, vec2};

use crate::*;

fn reads(simulation: &Simulation) -> String {
    simulation.look().labels.iter().map(|label| label.text.clone() + "\n").collect()
}

#[test]
fn a_mass_of_two_at_speed_three_sends_a_mass_of_one_off_at_four_and_follows_at_one() {
    let mut simulation = built_in("collision");
    for (seconds, expected) in [(0.95, [3.0, 0.0]), (0.1, [1.0, 4.0])] {
        run(&mut simulation, seconds);
        for (ball, speed) in balls(&simulation).iter().zip(expected) {
            assert_near((ball.velocity - vec2(speed, 0.0)).length(), 0, 1e-5);
        }
    }
    run(&mut simulation, 60.0);
    assert_near(simulation.world().kinetic_energy(), 9, 1e-3);
    assert_near(simulation.world().momentum().x, 6, 1e-3);
    assert!(balls(&simulation).iter().all(|ball| ball.position.y == 1.5));
}

#[test]
fn the_rack_is_a_legal_one_for_eight_ball() {
    let rack = built_in("billiards").to_scene().balls.split_off(1);
    let paint = |number| rack.iter().find(|it| it.1.number == Some(number)).unwrap().1;
    for solid in 1..=7 {
        assert!(!paint(solid).stripe && paint(solid + 8).stripe);
        assert_eq!(paint(solid).fill, paint(solid + 8).fill);
    }
    let mut rows = rack.chunk_by(|a, b| a.0.position.x == b.0.position.x);
    let (third, last) = (rows.nth(2).unwrap(), rows.next_back().unwrap());
    assert!(third[1].1 == paint(8) && paint(8).fill.luminance() < 0.1 && !paint(8).stripe);
    assert_ne!(last[0].1.stripe, last[4].1.stripe);
}

#[test]
fn the_break_pockets_neither_the_white_ball_nor_the_black() {
    let mut simulation = built_in("billiards");
    run(&mut simulation, 30.0);
    let left: Vec<_> = simulation.to_scene().balls.iter().map(|it| it.1.number).collect();
    assert!(left.contains(&None) && left.contains(&Some(8)), "{left:?}");
}

#[test]
fn the_arcs_of_reflection_span_the_angles_that_its_ball_makes_with_each_normal() {
    let mut simulation = built_in("reflection");
    let (mut before, mut wedges) = (balls(&simulation)[0], Vec::new());
    watch(&mut simulation, 6.0, |simulation| {
        let after = balls(simulation)[0];
        for impact in simulation.world().impacts() {
            let Party::Edge(edge) = impact.other else { panic!("the paint was hit") };
            // The lines in and out cross where the ball turned.
            let gap = after.position - before.position;
            let seconds = gap.cross(after.velocity) / before.velocity.cross(after.velocity);
            let corner = before.position + before.velocity * seconds;
            wedges.extend([-before.velocity, after.velocity].map(|it| (corner, edge.normal(), it)));
        }
        before = after;
    });
    let (obstacles, labels) = (simulation.to_scene().obstacles, &simulation.look().labels);
    assert_eq!(wedges.len(), 4);
    for (corner, normal, leg) in wedges {
        let is_near = |a: Vec2, b: Vec2| (a / a.length() - b / b.length()).length() < 1e-3;
        let has = |fits: &dyn Fn(Shape) -> bool| obstacles.iter().any(|it| fits(it.obstacle.shape));
        assert!(has(&|shape| {
            matches!(shape, Shape::Segment { from, to, .. }
                if is_near(to - corner, normal) && is_near(corner - from, normal))
        }));
        assert!(has(&|shape| {
            let Shape::Arc { center, start, sweep, .. } = shape else { return false };
            let [first, last] = [start, start + sweep].map(Vec2::from_angle);
            let spans = |a, b| is_near(first, a) && is_near(last, b);
            (center - corner).length() < 0.05 && (spans(normal, leg) || spans(leg, normal))
        }));
        let text = format!("{:.0}°", (normal.dot(leg) / leg.length()).acos().to_degrees());
        let mut offsets = labels.iter().filter(|it| it.text == text).map(|it| it.position - corner);
        assert!(offsets.any(|it| is_near(it, normal + leg / leg.length())), "{text}");
    }
}

#[test]
fn the_marks_of_reflection_change_no_bit_of_its_motion() {
    let mut marked = built_in("reflection");
    let mut scene = marked.to_scene();
    scene.obstacles.clear();
    let mut bare = Simulation::new(&scene).unwrap();
    run(&mut marked, 120.0);
    run(&mut bare, 120.0);
    assert_eq!(balls(&marked), balls(&bare));
}

#[test]
fn pi_names_its_masses_and_what_it_counts() {
    let simulation = built_in("pi");
    assert!(balls(&simulation).iter().map(|ball| ball.mass).eq([1.0, 10_000.0]));
    for part in ["mass 1\n", "mass 10,000\n", "ball on ball", "ball on wall", "314"] {
        assert!(reads(&simulation).contains(part), "{part}");
    }
}

//! The approach speed that each kind of impact gives.

use crate::support::*;

#[test]
fn two_balls_give_their_closing_speed_whatever_they_are_made_of() {
    for (mass, restitution) in [(1.0, 1.0), (50.0, 0.5), (0.1, 0.0)] {
        let mut world = space(0.0);
        world
            .add(moving(0.0, 0.0, 3.0, 0.0).with_mass(mass).with_restitution(restitution))
            .unwrap();
        world.add(moving(2.0, 0.6, -2.0, 0.0)).unwrap();
        let [(_, impact)] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
        assert_close(impact.speed, 5.0 * 0.8);
        assert_near(impact.normal, (-0.8, -0.6));
    }
}

#[test]
fn a_wall_gives_the_speed_of_the_fall_and_an_exact_normal() {
    for mut world in both_ways(floor(10.0)) {
        world.add(moving(0.0, 5.5, 7.0, 0.0).with_restitution(0.5)).unwrap();
        let impacts = run(&mut world, 2.2);
        assert_close(impacts[0].1.speed, 10.0);
        assert_close(impacts[1].1.speed, 5.0);
        assert!(impacts.iter().all(|(_, impact)| impact.normal == vec2(0.0, 1.0)));
    }
}

#[test]
fn an_obstacle_adds_its_own_speed_but_not_its_kick() {
    let mut world = space(0.0);
    world.add(moving(0.0, 0.0, 1.0, 0.0)).unwrap();
    let peg = Obstacle::peg(vec2(3.0, 0.0), 0.5).with_velocity(vec2(-2.0, 0.0));
    world.add_obstacle(peg.with_surface(Surface::new().with_kick(9.0))).unwrap();
    assert_close(run(&mut world, 1.0)[0].1.speed, 3.0);
}

#[test]
fn tied_impacts_each_give_the_speed_from_before_either() {
    let mut world = space(0.0);
    world.add(moving(-3.0, 0.0, 4.0, 0.0)).unwrap();
    world.add(ball(0.0, 0.5)).unwrap();
    world.add(ball(0.0, -0.5)).unwrap();
    let impacts = run(&mut world, 1.0);
    assert_eq!(impacts.len(), 2);
    impacts.iter().for_each(|(_, impact)| assert_close(impact.speed, 4.0 * 0.75f32.sqrt()));
}

#[test]
fn the_knocks_of_a_landing_crowd_have_the_speeds_that_their_impulses_took() {
    const RESTITUTION: f32 = 0.5;
    let mut world = pile(400);
    world.update_each(|_, ball| {
        *ball = ball.with_mass(1.0).with_restitution(RESTITUTION).with_velocity(vec2(0.0, -8.0))
    });
    let (mut bounced, mut stopped) = (0, 0);
    for (_, impact) in run(&mut world, 2.0) {
        assert_close(impact.normal.length(), 1.0);
        if let Party::Ball { .. } = impact.other {
            let gain = impact.impulse / (0.5 * impact.speed);
            bounced += usize::from((gain - 1.0 - RESTITUTION).abs() < 1e-3);
            stopped += usize::from((gain - 1.0).abs() < 1e-3);
            assert!(gain > 0.0 && gain < 3.0, "{impact:?}");
        }
    }
    assert!(bounced > 100 && stopped > 100, "{bounced} bounced and {stopped} stopped");
}

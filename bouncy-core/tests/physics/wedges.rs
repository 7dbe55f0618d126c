//! Balls between opposed surfaces: wedges, channels and pinches. In pixels.

use crate::pixels::*;

const RADIUS: f32 = 10.0;
/// A ball's bounces in a wedge die away after far fewer impacts than this.
const RATTLE: u32 = 1_000;

/// Runs a ball into a V, where it must sleep with its rim on both sides.
#[track_caller]
fn assert_comes_to_rest_in(apex: Vec2, tips: [Vec2; 2], ball: Ball, seconds: f32) {
    let mut world = space(-GRAVITY);
    for tip in tips {
        add_line(&mut world, tip.into(), apex.into());
    }
    let id = world.add(ball).unwrap();
    let impacts = play(&mut world, seconds);

    let [left, right] = tips.map(|tip| (tip - apex) / (tip - apex).length());
    // The point that is one radius from both sides.
    let fit = (left + right) * (RADIUS / left.cross(right).abs());
    let at = get(&world, id).position;
    let is_in_place = (at - apex - fit).length() <= MEAN_OVERLAP * fit.length();
    assert!(is_in_place, "it is at {at:?}, and fits at {:?}", apex + fit);
    assert!(impacts < RATTLE, "{impacts} impacts");
    assert_asleep(&world);
}

/// The ball starts off the axis, where the V is half as wide again as it is.
#[track_caller]
fn assert_rests_in_a_vee(opening_degrees: f32, tilt_degrees: f32) {
    let (apex, half) = (vec2(400.0, 500.0), opening_degrees.to_radians() / 2.0);
    let axis = (tilt_degrees - 90.0).to_radians();
    let out = |turn: f32, length: f32| apex + Vec2::from_angle(axis + turn) * length;
    let fit = RADIUS / half.sin();
    let tips = [-half, half].map(|turn| out(turn, 2.0 * fit));
    assert_comes_to_rest_in(apex, tips, Ball::new(out(0.1 * half, 1.5 * fit), RADIUS), 20.0);
}

#[test]
fn a_bouncy_ball_sleeps_in_a_narrow_vee() {
    let tips = [vec2(375.0, 100.0), vec2(425.0, 100.0)];
    assert_comes_to_rest_in(vec2(400.0, 500.0), tips, disc(403.0, 120.0, RADIUS), 10.0);
}

#[test]
fn a_dead_ball_does_not_creep_through_a_vee_of_two_degrees() {
    let tips = [vec2(384.762, 0.0), vec2(415.238, 0.0)];
    let ball = disc(400.1, 100.0, RADIUS).with_restitution(0.0);
    assert_comes_to_rest_in(vec2(400.0, 872.987), tips, ball, 15.0);
}

#[test]
fn a_ball_rests_in_a_vee_of_one_degree() {
    assert_rests_in_a_vee(1.0, 0.0);
}

#[test]
fn a_ball_rests_in_a_vee_of_five_degrees() {
    assert_rests_in_a_vee(5.0, 0.0);
}

#[test]
fn a_ball_rests_in_a_vee_of_twenty_degrees() {
    assert_rests_in_a_vee(20.0, 0.0);
}

#[test]
fn a_ball_rests_in_a_square_vee() {
    assert_rests_in_a_vee(90.0, 0.0);
}

#[test]
fn a_ball_rests_in_a_tilted_vee_of_one_degree() {
    assert_rests_in_a_vee(1.0, 30.0);
}

#[test]
fn a_ball_rests_in_a_steeply_tilted_vee_of_eight_degrees() {
    assert_rests_in_a_vee(8.0, -60.0);
}

#[test]
fn a_ball_falls_freely_down_a_channel_of_its_own_width() {
    let mut world = screen(800.0, 900.0);
    for x in [90.0, 110.0] {
        add_line(&mut world, (x, 50.0), (x, 850.0));
    }
    let id = world.add(disc(100.0, 70.0, RADIUS).with_velocity(vec2(30.0, 0.0))).unwrap();
    watch(&mut world, 1.0, assert_in_bounds);
    assert_close(get(&world, id).position.y - 70.0, GRAVITY / 2.0);
}

#[track_caller]
fn assert_keeps_its_energy(mut world: HeapWorld) {
    let start = energy(&world);
    watch(&mut world, 2.0, |world| assert_close(energy(world), start));
}

#[test]
fn an_elastic_ball_knocked_into_a_throat_that_it_just_fits_keeps_its_energy() {
    const HALF_THICKNESS: f32 = 2.451759;
    let mut world = screen(139.83238, 327.65152);
    for (from, to) in [
        (vec2(-24.64682, 259.96857), vec2(64.64748, 259.96857)),
        (vec2(50.36793, 244.67801), vec2(89.555435, 214.21686)),
    ] {
        world.add_obstacle(Obstacle::segment(from, to, HALF_THICKNESS)).unwrap();
    }
    for ball in [
        moving(44.75027, 252.22054, 86.63995, 3.0504236).with_radius(5.1936054),
        moving(56.950424, 251.50156, 0.0, 0.0).with_radius(6.0152564),
        moving(30.378433, 251.71786, 99.00003, -10.90896).with_radius(5.1744637),
    ] {
        world.add(ball).unwrap();
    }
    assert_keeps_its_energy(world);
}

/// Rounding decides whether it passes or is turned back, but neither takes energy.
#[test]
fn an_elastic_ball_that_slides_into_a_throat_of_its_own_width_keeps_its_energy() {
    let mut world = screen(140.0, 257.5);
    world.add_obstacle(Obstacle::peg(vec2(50.0, 244.6), 2.5)).unwrap();
    world.add(moving(40.0, 252.3, 100.0, 0.0).with_radius(5.2)).unwrap();
    assert_keeps_its_energy(world);
}

/// A blade drives a dead ball against something still, whose face is at x = 595, and goes on.
#[track_caller]
fn assert_a_pinch_leaves_the_ball_on_its_side(mut world: HeapWorld) {
    const FACE: f32 = 595.0;
    /// Half of its thickness.
    const BLADE: f32 = 5.0;
    let blade = Obstacle::segment(vec2(500.0, 100.0), vec2(500.0, 500.0), BLADE);
    let blade = world.add_obstacle(blade.with_velocity(vec2(20.0, 0.0))).unwrap();
    let id = world.add(disc(550.0, 300.0, RADIUS).with_restitution(0.0)).unwrap();
    let (mut impacts, mut pinched) = (0, 0);
    for _ in 0..steps_in(7.6) {
        let report = world.checked_step(DT);
        impacts += report.impacts;
        pinched += report.pinched;
        // In radii: the gap that the blade leaves, less the ball's width.
        let x = world.get_obstacle(blade).unwrap().shape.center().x;
        let room = (FACE - x - BLADE) / RADIUS - 2.0;
        let is_behind = x - BLADE > FACE + WORST_OVERLAP * RADIUS;
        if room > MEAN_OVERLAP || is_behind {
            assert_eq!(report.pinched, 0, "with the blade at {x}");
        } else if room < -WORST_OVERLAP {
            assert!(pinched > 0, "no pinch is reported with the blade at {x}");
        }
        assert_eq!(report.cut_short, 0, "{report:?} at {}", world.time());
        let depth = (get(&world, id).position.x + RADIUS - FACE) / RADIUS;
        assert!(depth < WORST_OVERLAP, "sunk by {depth} at {}", world.time());
    }
    assert!(impacts < 100, "{impacts} impacts");
    assert_close(world.get_obstacle(blade).unwrap().shape.center().x, 652.0);
}

#[test]
fn a_blade_passes_over_a_ball_pinched_against_a_segment() {
    let mut world = closed_box(800.0, 600.0, 0.0);
    world.add_obstacle(Obstacle::segment(vec2(600.0, 0.0), vec2(600.0, 600.0), 5.0)).unwrap();
    assert_a_pinch_leaves_the_ball_on_its_side(world);
}

#[test]
fn a_blade_passes_over_a_ball_pinched_against_a_wall() {
    assert_a_pinch_leaves_the_ball_on_its_side(closed_box(595.0, 600.0, 0.0));
}

#[test]
fn a_blade_that_slides_along_a_ball_on_a_wall_does_not_pinch_it() {
    let mut world = screen(800.0, 600.0);
    let height = 600.0 - 2.0 * RADIUS;
    let blade = line((0.0, height), (500.0, height)).with_velocity(vec2(100.0, 0.0));
    world.add_obstacle(blade).unwrap();
    world.add(disc(400.0, 600.0 - RADIUS, RADIUS)).unwrap();
    for _ in 0..steps_in(2.0) {
        assert_eq!(world.checked_step(DT).pinched, 0, "at {}", world.time());
    }
}

#[test]
fn a_ball_with_a_way_out_is_squeezed_along_the_floor_and_not_pinched() {
    let mut world = screen(2000.0, 600.0);
    let press = line((0.0, 590.0), (100.0, 490.0)).with_velocity(vec2(0.0, 20.0));
    let press = world.add_obstacle(press).unwrap();
    world.add(disc(30.0, 600.0 - RADIUS, RADIUS).with_restitution(0.0)).unwrap();
    for _ in 0..steps_in(3.0) {
        assert_eq!(world.checked_step(DT).pinched, 0, "at {}", world.time());
        assert_in_bounds(&world);
    }
    // The press slopes at 45°, so the ball must leave as fast as it comes down.
    let descent = world.get_obstacle(press).unwrap().velocity.y;
    assert_within(top_speed(&world), descent, 0.01);
}

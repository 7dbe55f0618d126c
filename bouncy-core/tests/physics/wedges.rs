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

/// A blade drives a dead ball against something still, whose face is at x = 595, and goes on.
#[track_caller]
fn assert_a_pinch_leaves_the_ball_on_its_side(mut world: HeapWorld) {
    const FACE: f32 = 595.0;
    let blade = Obstacle::segment(vec2(500.0, 100.0), vec2(500.0, 500.0), 5.0);
    let blade = world.add_obstacle(blade.with_velocity(vec2(20.0, 0.0))).unwrap();
    let id = world.add(disc(550.0, 300.0, RADIUS).with_restitution(0.0)).unwrap();
    let mut impacts = 0;
    for _ in 0..steps_in(7.6) {
        let report = world.checked_step(DT);
        impacts += report.impacts;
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

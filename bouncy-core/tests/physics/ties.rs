//! Impacts at the same instant favour neither side. In pixels.

use crate::pixels::*;

fn elastic(x: f32, y: f32) -> Ball {
    disc(x, y, 10.0).with_restitution(1.0)
}

#[test]
fn a_ball_that_meets_two_at_once_sends_them_off_alike() {
    let mut world = closed_box(800.0, 600.0, 0.0);
    let cue = world.add(elastic(300.0, 300.0).with_velocity(vec2(100.0, 0.0))).unwrap();
    let [upper, lower] = [290.0, 310.0].map(|y| world.add(elastic(400.0, y)).unwrap());
    play(&mut world, 1.5);
    // Equal impulses at ±30° that keep both momentum and energy.
    assert_near(get(&world, cue).velocity, (-20.0, 0.0));
    assert_near(get(&world, upper).velocity, (60.0, -34.641));
    assert_near(get(&world, lower).velocity, (60.0, 34.641));
}

#[test]
fn a_dead_centre_break_is_its_own_mirror_image() {
    const SPEED: f32 = 1000.0;
    /// A ball slower than this is judged as if it had this speed.
    const ALL_BUT_STILL: f32 = 0.01 * SPEED;
    let mut world = space(0.0);
    let cue = world.add(elastic(300.0, 300.0).with_velocity(vec2(SPEED, 0.0))).unwrap();
    let mut rows = vec![vec![cue]];
    for row in 0..5 {
        let x = 400.0 + 300f32.sqrt() * row as f32;
        let y = |place: i32| 300.0 + 10.0 * (2 * place - row) as f32;
        rows.push((0..=row).map(|place| world.add(elastic(x, y(place))).unwrap()).collect());
    }
    let start = energy(&world);
    play(&mut world, 0.5);
    for row in rows {
        for (&one, &twin) in row.iter().zip(row.iter().rev()) {
            let [one, twin] = [one, twin].map(|id| get(&world, id).velocity);
            let error = (one - vec2(twin.x, -twin.y)).length() / one.length().max(ALL_BUT_STILL);
            assert!(error <= 0.01, "{one:?} does not mirror {twin:?}");
        }
    }
    assert_close(energy(&world), start);
}

//! Spawns, streams and clicks.

use bouncy_app::Simulation;
use bouncy_core::{Ball, vec2};

use crate::*;

const WEIGHTLESS: &str = "world.gravity = [0, 0]\n";

/// By trying every pair.
#[track_caller]
fn assert_apart(simulation: &Simulation) {
    let all = balls(simulation);
    for (index, a) in all.iter().enumerate() {
        let overlaps = |b: &&Ball| (a.position - b.position).length() < a.radius + b.radius;
        assert_eq!(all[..index].iter().find(overlaps), None, "{a:?}");
        let inner = a.radius * 0.999;
        assert_eq!(simulation.world().obstacles_in_circle(a.position, inner).next(), None);
        assert!(is_inside(a, simulation), "{a:?}");
    }
}

#[test]
fn spawned_balls_overlap_nothing_however_dense() {
    let furniture = "ball = [{ position = [200, 400], radius = 60 }]
        peg = [{ position = [600, 500], radius = 30 }]
        segment = [{ from = [100, 100], to = [700, 580], radius = 2 }]
        [[spawn]]\ncount = 20\nradius = 10\nregion.y = [500, 600]\n";
    let spawns = [
        (1, ""),
        (2000, ""),
        (1000, "radius = 8"),
        (1250, "radius = 8"),
        (1650, "radius = 8"),
        (480, "radius = [1, 22]"),
        (1200, "radius = [6, 8]\narrange = 'grid'"),
        (1500, "radius = [6, 8]\narrange = 'hex'"),
        (70, "radius = 5\nregion.y = 20"),
        (100, "radius = 5\nregion.x = [-200, 100]"),
    ];
    for (count, keys) in spawns {
        let simulation = start(&format!("{furniture}[[spawn]]\ncount = {count}\n{keys}"));
        assert_eq!(simulation.world().len(), 21 + count);
        assert_apart(&simulation);
    }
}

#[test]
fn a_count_alone_fits_any_box() {
    for size in ["[0.008, 0.006]", "[80000, 60000]", "[10000, 1]", "[1, 10000]"] {
        for count in [1, 30, 1000] {
            assert_apart(&start(&format!("world.size = {size}\n[[spawn]]\ncount = {count}")));
        }
    }
}

#[test]
fn a_million_balls_are_placed() {
    let simulation = start("[[spawn]]\ncount = 1000000");
    assert_eq!(simulation.world().len(), 1_000_000);
    assert_eq!(simulation.max_overlap(), 0.0);
}

#[test]
fn the_seed_decides_the_balls() {
    let seeded = |seed| balls(&start(&format!("seed = {seed}\n[[spawn]]\ncount = 9")));
    assert_eq!(seeded(1), seeded(1));
    assert_ne!(seeded(1), seeded(2));
}

#[test]
fn a_speed_without_an_angle_goes_every_way() {
    let all = balls(&start("[[spawn]]\ncount = 2000\nspeed = 10"));
    all.iter().for_each(|ball| assert_near(ball.velocity.length(), 10, 1e-4));
    for (right, down) in [(true, true), (true, false), (false, true), (false, false)] {
        let heads = |ball: &&Ball| (ball.velocity.x > 0.0, ball.velocity.y > 0.0) == (right, down);
        assert_near(all.iter().filter(heads).count() as f32, 500, 70.0);
    }
}

#[test]
fn a_stream_keeps_its_rate_at_any_step_rate() {
    for rate in [1, 7, 60, 1000] {
        let stream = "[[spawn]]\nper_second = 30\nstart = 1\ncount = 100\nradius = 2";
        let mut simulation = start(&format!("{WEIGHTLESS}world.rate = {rate}\n{stream}"));
        let counts = [(); 5].map(|()| {
            run(&mut simulation, 1.0);
            simulation.world().len()
        });
        assert_eq!(counts, [0, 30, 60, 90, 100], "at {rate} steps a second");
        assert!(!simulation.is_streaming());
        assert_apart(&simulation);
    }
}

#[test]
fn a_blocked_stream_waits_and_loses_no_ball() {
    let stream = "[[spawn]]\nper_second = 100\ncount = 3\nposition = [99, 99]\nradius = 5";
    let mut simulation = start(&format!("{WEIGHTLESS}{stream}"));
    for _ in 0..3 {
        run(&mut simulation, 1.0);
        assert_eq!(simulation.world().len(), 1);
        simulation.world_mut().clear();
    }
    assert!(!simulation.is_streaming());
}

#[test]
fn ids_count_on_after_balls_are_drained() {
    let mut simulation = start("edges.bottom = 'drain'\n[[spawn]]\nper_second = 10\nregion.y = 20");
    run(&mut simulation, 10.0);
    let ids: Vec<u64> = balls(&simulation).iter().map(|ball| ball.tag).collect();
    assert!(ids.len() < 15);
    assert_eq!(ids, (100 - ids.len() as u64..100).collect::<Vec<_>>());
}

#[test]
fn clicks_land_at_the_pointer_then_round_it_until_there_is_no_room() {
    let mut simulation = start("click.radius = 10");
    let added = (0..100).filter_map(|_| simulation.click(vec2(300.0, 200.0))).count();
    assert!((7..30).contains(&added), "{added}");
    assert_eq!(balls(&simulation)[0].position, vec2(300.0, 200.0));
    let outside = simulation.click(vec2(-50.0, 1e9)).unwrap();
    assert_eq!(simulation.world().get(outside).unwrap().position, vec2(10.0, 590.0));
    assert_eq!(simulation.click(vec2(f32::NAN, 0.0)), None);
    assert_apart(&simulation);
}

#[test]
fn overlap_is_a_share_of_the_smaller_radius() {
    let pair =
        "ball = [{ position = [50, 50], radius = 8 }, { position = [59.5, 50], radius = 2 }]";
    assert_eq!(start(pair).max_overlap(), 0.25);
    assert_eq!(start(&format!("{pair}\nworld.collisions = false")).max_overlap(), 0.0);
}

#[test]
fn a_polygon_holds_its_balls_whole_however_they_are_placed() {
    // An L, whose notch is inside the rectangle round it.
    let polygon = "polygon = [[0, 0], [100, 0], [100, 200], [300, 200], [300, 300], [0, 300]]";
    let world = "world = { gravity = [0, 0], collisions = false }";
    for how in ["arrange = 'random'", "arrange = 'hex'", "arrange = 'grid'", "per_second = 999"] {
        let mut simulation =
            start(&format!("{world}\n[[spawn]]\ncount = 400\nradius = 5\n{polygon}\n{how}"));
        run(&mut simulation, 1.0);
        assert_eq!(simulation.world().len(), 400, "{how}");
        for at in balls(&simulation).iter().map(|ball| ball.position) {
            let to_notch = (100.0 - at.x).max(0.0).hypot((at.y - 200.0).max(0.0));
            assert!(to_notch > 4.999 && at.x.max(at.y) <= 295.0, "{at:?} by {how}");
        }
    }
}

#[test]
fn a_polygon_needs_three_corners_some_room_and_no_other_region() {
    let spawn = |keys: &str| format!("[[spawn]]\ncount = 9\nradius = 5\npolygon = {keys}");
    assert_refused(&spawn("[[0, 0], [99, 99]]"), "line 4: spawn.polygon: expected three or more");
    assert_refused(&spawn("[[0, 0], [50, 50], [99, 99]]"), "line 1: spawn.count: cannot fit 9");
    let many = format!("[{}]", "[0, 0], ".repeat(33));
    assert_refused(&spawn(&many), "line 4: spawn.polygon: over the limit of 32 corners");
    let both = spawn("[[0, 0], [99, 0], [0, 99]]\nregion = 'box'");
    assert_refused(&both, "line 4: spawn.polygon: give");
}

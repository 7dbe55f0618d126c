//! Bad scenes, and what is said about them.

use std::path::Path;

use bouncy_app::limits::{MAX_OBSTACLES, MAX_POINTS, MAX_SPAWNS, MAX_TOKENS};
use bouncy_app::{Scene, Source};

use crate::*;

const BALL: &str = "[[ball]]\nposition = [1, 1]\nradius = 1\n";

#[test]
fn a_misspelt_name_gets_the_nearest_right_one() {
    let cases = [
        ("[world]\ngravty = [0, 1]", "line 2: world.gravty: unknown key; did you mean `gravity`?"),
        ("[[ball]]\nRadius = 1", "line 2: ball.Radius: unknown key; did you mean `radius`?"),
        ("[click]\ncolour = 'red'", "line 2: click.colour: unknown key; did you mean `color`?"),
        ("\n[[balls]]", "line 2: balls: unknown key; did you mean `ball`?"),
        ("[[ball]]\npos = [1, 1]", "line 2: ball.pos: unknown key; did you mean `position`?"),
        (
            "[edges]\ntop = { jiter = 1 }",
            "line 2: edges.top.jiter: unknown key; did you mean `jitter`?",
        ),
        ("[edges]\ntop = 'warp'", "line 2: edges.top: unknown value 'warp'; did you mean `wrap`?"),
        ("show = ['trail']", "line 1: show: unknown value 'trail'; did you mean `trails`?"),
        (
            "[edges]\nceiling = 1",
            "line 2: edges.ceiling: unknown key; expected one of left, right,",
        ),
        ("gravity = [0, 1]", "line 1: gravity: unknown key; it belongs under [world]"),
        ("[world]\nseed = 1", "line 2: world.seed: unknown key; it belongs at the top"),
        ("world.border = 'gren'", "line 1: world.border: 'gren' is not a CSS colour; did you mean"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_refused(text, message));
    let message = Source::find(Path::new("galtn")).unwrap_err().to_string();
    assert_eq!(message, "galtn: no such file or built-in scene; did you mean `galton`?");
}

#[test]
fn a_value_out_of_range_names_its_key() {
    let keys = [
        "mass",
        "spin",
        "restitution",
        "friction",
        "rolling_resistance",
        "gravity_scale",
        "speed",
        "rotation",
    ];
    for key in keys {
        for value in ["nan", "inf", "-1e30", "1e999"] {
            let message = format!("line 4: ball.{key}: {value} is out of range; the limits are");
            assert_refused(&format!("{BALL}{key} = {value}"), &message);
        }
    }
    let cases = [
        (
            "world.rate = 0",
            "line 1: world.rate: 0 is out of range; the limits are 0.001 and 1000000",
        ),
        ("world.size = [800, 0]", "line 1: world.size: 0 is out of range"),
        ("world.drag = -1", "line 1: world.drag: -1 is out of range"),
        ("seed = -1", "line 1: seed: -1 is out of range"),
        ("click.radius = [0, 1]", "line 1: click.radius: 0 is out of range"),
        ("click.layers = [33]", "line 1: click.layers: 33 is out of range"),
        ("[[spawn]]\ncount = 1e12", "line 2: spawn.count: 1e12 is out of range"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_refused(text, message));
}

#[test]
fn a_value_of_the_wrong_shape_says_what_was_expected() {
    let cases = [
        ("world.gravity = 980", "line 1: world.gravity: expected two numbers, [x, y], found 980"),
        ("world.size = [1, 2, 3]", "line 1: world.size: expected two numbers"),
        ("world.rate = '60'", "line 1: world.rate: expected a number, found '60'"),
        ("world.sleep = 1", "line 1: world.sleep: expected true or false"),
        ("[[spawn]]\ncount = 1.5", "line 2: spawn.count: expected a whole number"),
        ("[ball]\nradius = 1", "line 1: ball: write [[ball]], with double brackets"),
        ("spawn = 100", "line 1: spawn: write [[spawn]], with double brackets"),
        ("[[world]]", "line 1: world: expected a table"),
        ("click.region = [1, 2]", "line 1: click.region: expected { x = [left, right],"),
        ("click.mass = [1, 2, 3]", "line 1: click.mass: expected a range of two numbers"),
        ("title = 1979-05-27", "line 1: title: expected text in quotes, found 1979-05-27"),
        (
            "ball = [{ position = [1, 1], radius = 1, mass = [1, 2] }]",
            "line 1: ball.mass: expected a",
        ),
        ("click.color = []", "line 1: click.color: expected at least one colour"),
        ("[edges]\ntop = open", "line 2: top: string values must be quoted"),
        ("[world]\ndrag = 0,5", "line 2: drag: "),
        ("seed = 1\nseed = 2", "line 2: seed: duplicate key"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_refused(text, message));
}

#[test]
fn a_dotted_header_belongs_to_the_latest_table_of_its_list() {
    let colour = "ball.color: expected a CSS colour in quotes, found a table";
    assert_refused(&format!("{BALL}[ball.color]\nred = 1"), &format!("line 4: {colour}"));
    assert_refused(&format!("{BALL}[world]\n[ 'ball' . color ]"), &format!("line 5: {colour}"));
    assert_refused(&format!("{BALL}[[ball.colour]]"), "line 4: ball.colour: unknown key; did you");
    assert_refused(&format!("{BALL}[ball.radius]"), "line 4: ball.radius: duplicate key");
}

#[test]
fn keys_that_are_missing_or_at_odds_are_named() {
    let cases = [
        ("\n[[ball]]\nposition = [1, 1]", "line 2: ball.radius: this key is missing"),
        ("[[segment]]\nfrom = [1, 1]", "line 1: segment.to: this key is missing"),
        ("[[spawn]]", "line 1: spawn.count: this key is missing"),
        (
            "[click]\nvelocity = [1, 1]\nspeed = 1",
            "line 3: click.speed: give `velocity` or `speed`",
        ),
        ("[click]\nangle = 1", "line 2: click.angle: this is the direction of `speed`"),
        ("[[spawn]]\ncount = 1\nstart = 1", "line 3: spawn.start: only a stream has a start"),
        ("[[spawn]]\ncount = 1\nregion = 'pointer'", "line 3: spawn.region: only [click] has"),
        ("click.color = { by_x = 'red', by_y = 'red' }", "line 1: click.color: give just one of"),
        ("ball = []\n[[ball]]", "line 1: ball: give this list or [[ball]] tables"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_refused(text, message));
}

#[test]
fn a_bad_machine_is_refused_by_its_key_and_line() {
    let arc = "[[arc]]\ncenter = [9, 9]\n";
    assert_refused(&format!("{arc}radius = 0"), "line 3: arc.radius: 0 is out of range");
    assert_refused(arc, "line 1: arc.radius: this key is missing");
    let on_an_arc = [
        ("angles = [30, 30]", "angles: [30, 30] is an arc of no length; for a whole ring"),
        ("angles = 90", "angles: expected two angles in degrees"),
        ("angles = [0, nan]", "angles: nan is out of range"),
        ("thickness = -1", "thickness: -1 is out of range"),
        ("one_way = [0, 0]", "one_way: [0, 0] is no direction"),
        ("one_way = true", "one_way: expected two numbers"),
        ("spin = -1001", "spin: -1001 is out of range; the limits are -1000 and 1000"),
        ("pivot = [1e10, 0]", "pivot: 1e10 is out of range"),
        ("kick = -1", "kick: -1 is out of range"),
        ("belt = inf", "belt: inf is out of range"),
        ("sensor = 1", "sensor: expected true or false"),
        ("shake = 5", "shake: expected a table"),
        ("shake = { amplitude = [0, 1] }", "shake.frequency: this key is missing"),
        ("shake = { amplitude = [0, 1], frequency = 201 }", "shake.frequency: 201 is out of"),
        ("shake = { amplitude = [0, 2e6], frequency = 1 }", "shake.amplitude: 2e6 is out of"),
        ("flipper = { key = 'lift', swing = 1 }", "flipper.key: unknown value 'lift'; did you"),
        ("flipper = { key = 'left', swing = 180 }", "flipper.swing: 180 is out of range"),
        ("spin = 1\nflipper = { key = 'left', swing = 9 }", "spin: give `flipper` or `spin`"),
    ];
    for (line, message) in on_an_arc {
        assert_refused(&format!("{arc}radius = 5\n{line}"), &format!("line 4: arc.{message}"));
    }
    let peg = "[[peg]]\nposition = [1e9, 0]\nradius = 1\n";
    let others = [
        ("[[polyline]]\npoints = [[1, 1]]", "line 2: polyline.points: expected two or more points"),
        ("[[polyline]]\npoints = 3", "line 2: polyline.points: expected two or more points"),
        ("[[polyline]]\npoints = [\n[1, 1],\n[2]]", "line 4: polyline.points: expected two num"),
        ("[edges]\ntop = { spin = 1 }", "line 2: edges.top.spin: unknown key"),
        (
            &format!("{peg}flipper = {{ key = 'left', swing = 9 }}"),
            "line 4: peg.flipper: a disc cannot be a flipper",
        ),
        (
            &format!("{peg}shake = {{ amplitude = [1e6, 0], frequency = 1, phase = 90 }}"),
            "line 4: peg.shake: at this phase, the position is out of range",
        ),
    ];
    others.into_iter().for_each(|(text, message)| assert_refused(text, message));
}

#[test]
fn each_segment_of_a_polyline_counts_towards_the_limit() {
    let polyline = |points| format!("[[polyline]]\npoints = [{}]\n", "[0,0],".repeat(points));
    let message = "line 2: polyline.points: over the limit of 400000 points";
    assert_refused(&polyline(MAX_POINTS + 1), message);
    let message = "line 6: polyline.points: over the limit of 1000000 obstacles";
    assert_refused(&polyline(MAX_OBSTACLES / 3 + 2).repeat(3), message);
}

#[test]
fn lines_are_counted_across_listed_balls() {
    let many = BALL.repeat(100);
    assert_refused(&format!("seed = 1\n{many}[world]\nrate = 0\n{many}"), "line 303: world.rate");
    assert_refused(&format!("{many}[world]\n{many}mass = 0"), "line 602: ball.mass");
    assert_refused(&format!("{many}mass = ").replace('\n', "\r\n"), "line 301: mass");
}

#[test]
fn a_newer_format_says_so_before_its_new_keys() {
    assert_refused("joints = 1\nformat = 2", "line 2: format: format 2 is newer than this version");
    assert_refused("format = 2\n[[ball]]\ncharge = 1", "line 1: format: format 2 is newer");
}

#[test]
fn a_legacy_encoding_is_named_and_not_guessed_at() {
    let message = Scene::decode(b"seed = 1\ntitle = 'Caf\xe9'").unwrap_err().to_string();
    assert_eq!(message, "line 2: this is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn characters_pasted_from_a_web_page_are_pointed_out() {
    let cases = [
        ("seed =\u{a0}1", "no-break"),
        ("title = “a”", "curly"),
        ("world.wind = [−1, 0]", "minus"),
        ("```toml\nseed = 1\n```", "code fence"),
    ];
    for (text, hint) in cases {
        assert!(Scene::parse(text).unwrap_err().to_string().contains(hint), "{text}");
    }
}

#[test]
fn a_message_never_repeats_control_characters_or_much_text() {
    for text in [r#""\u001b[2J" = 1"#.to_owned(), format!("world.fit = '{}'", "é".repeat(9999))] {
        let message = Scene::parse(&text).unwrap_err().to_string();
        assert!(message.len() < 300 && !message.contains(char::is_control), "{message}");
    }
}

#[test]
fn scenes_past_a_limit_are_refused() {
    let spawn = "[[spawn]]\ncount = 1000000\n";
    assert_refused(&spawn.repeat(3), "line 6: spawn.count: over the limit of 2000000 balls");
    let spawns = "[[spawn]]\ncount = 0\n".repeat(MAX_SPAWNS + 1);
    assert_refused(&spawns, "line 2001: spawn: over the limit of 1000 spawns");
    let pegs = "[[peg]]\n".repeat(MAX_OBSTACLES + 1);
    assert_refused(&pegs, "line 1000001: peg: over the limit of 1000000 obstacles");
    let stream = "world.rate = 0.001\n[[spawn]]\nper_second = 1e6\nradius = 0.01\n";
    assert_refused(stream, "line 2: spawn.per_second: over the limit of 2000000 balls in a single");
    for bound in ["count = 9", "position = [9, 9]"] {
        assert!(start(&format!("{stream}{bound}")).is_streaming());
    }
    let tokens = format!("show = [{}]", "1,".repeat(MAX_TOKENS / 2));
    assert_refused(&tokens, "line 1: over the limit of 5000000 TOML tokens");
}

#[test]
fn deep_nesting_is_an_error_and_not_a_stack_overflow() {
    for opening in ["[", "{a="] {
        assert_refused(&format!("show = {}", opening.repeat(100_000)), "line 1: ");
    }
    assert_refused(&format!("{}b = 1", "a.".repeat(100_000)), "line 1: ");
}

#[test]
fn a_spawn_that_cannot_fit_says_so() {
    let lid = "[[peg]]\nposition = [400, 300]\nradius = 1000\n";
    let crowds = [
        ("", "count = 2000\nradius = 10"),
        ("", "count = 1\nradius = 400"),
        ("", "count = 2\nposition = [50, 50]"),
        ("", "count = 1\nregion.x = [900, 950]"),
        ("", "count = 1201\nradius = 10\narrange = 'grid'"),
        (lid, "count = 1\nradius = 0.001\narrange = 'hex'"),
        (lid, "count = 1000000"),
    ];
    for (obstacles, spawn) in crowds {
        assert_refused(
            &format!("[[spawn]]\n{spawn}\n{obstacles}"),
            "line 1: spawn.count: cannot fit",
        );
    }
    assert_eq!(start("[[spawn]]\ncount = 1\nradius = 300").world().len(), 1);
}

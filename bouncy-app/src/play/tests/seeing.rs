//! The overlays and the text.

use super::super::{Frontend, keys};
use super::*;
use crate::picture::theme;

/// The lines in the scene that `key` adds to a ball with these extra lines of scene file.
fn lines_added(key: &str, ball: &str, seconds: f32) -> (User, Vec<(Vec2, Vec2)>) {
    let mut user = User::opening(&format!("{STILL}{ball}"));
    let plain = user.picture().layers.swap_remove(0).shapes;
    user.types(key);
    user.wait(seconds);
    user.types(" ");
    let shapes = user.picture().layers.swap_remove(0).shapes;
    let lines =
        shapes.into_iter().filter(|shape| !plain.contains(shape)).filter_map(|shape| match shape {
            Shape::Line { from, to, .. } => {
                Some([from, to].map(|at| user.playground.view.camera.point(at)).into())
            }
            _ => None,
        });
    let lines = lines.collect();
    (user, lines)
}

#[test]
fn a_trail_runs_from_the_start_to_the_ball() {
    let (user, lines) = lines_added("t", "velocity = [60, 0]", 1.0);
    assert_near(lines[0].0, 201.0, 200.0, 0.01);
    assert_near(lines[lines.len() - 1].1, user.balls()[0].position.x, 200.0, 0.01);
    assert!(lines.windows(2).all(|pair| pair[0].1 == pair[1].0));
}

#[test]
fn an_arrow_shows_a_fifth_of_a_second_of_travel() {
    let (_, lines) = lines_added("v", "velocity = [300, -400]", 0.0);
    assert_near(lines[0].1, 260.0, 120.0, 0.01);
}

#[test]
fn the_spin_mark_turns_clockwise_with_a_positive_spin() {
    let (_, lines) = lines_added("o", "spin = 1.5708", 1.01);
    let (from, to) = lines[0];
    assert_near((to - from) / (to - from).length(), 0.0, 1.0, 0.03);
}

#[test]
fn faster_balls_are_lighter_in_colour() {
    let ball = |speed| format!("[[ball]]\nposition = [{speed}, 50]\nradius = 5\nspeed = {speed}\n");
    let mut user = User::opening(&[STILL.to_owned(), ball(100), ball(300)].concat());
    user.types("k");
    let lightness =
        user.picture().layers.swap_remove(0).shapes.into_iter().filter_map(|shape| match shape {
            Shape::Disc { color, .. } => Some(color.luminance()),
            _ => None,
        });
    assert!(matches!(lightness.collect::<Vec<_>>()[..], [a, b, c] if a < b && b < c));
}

#[test]
fn the_total_energy_is_level_in_exact_flight_and_not_under_eulers_rule() {
    let scene = "[[ball]]\nposition = [400, 100]\nradius = 20\nmass = 1\nrestitution = 1";
    let drift = |keys: &str| {
        let mut user = User::opening(scene);
        user.types(keys);
        user.wait(9.0);
        let plot = user.picture().layers.swap_remove(1).shapes;
        let heights = plot.into_iter().filter_map(|shape| match shape {
            Shape::Line { to, color: theme::TEXT, .. } => Some(to.y),
            _ => None,
        });
        let (top, bottom) = (heights.clone().fold(f32::MAX, f32::min), heights.fold(0.0, f32::max));
        (bottom - top, user.reads())
    };
    let ((exact, exact_text), (euler, euler_text)) = (drift("e"), drift("ei"));
    // In each fall Euler loses g v dt / 2, which is 1.6% of the energy and 2 pixels of the plot.
    assert!(exact < 0.05 && euler > 2.0, "{exact} and {euler} pixels");
    // m g h is 1 × 980 × 500.
    assert!(
        exact_text.contains("total 4.90e5 change +0.00%") && euler_text.contains("Euler"),
        "{exact_text}"
    );
}

#[test]
fn pressure_and_the_counter_report_the_impacts() {
    // Four impacts a second, each of 2 m v = 2,880, on 1,600 of wall.
    let mut user =
        User::opening(&format!("{STILL}velocity = [1440, 0]\nmass = 1\nrestitution = 1"));
    user.types("pnm");
    user.wait(3.0);
    let text = user.reads();
    for part in ["Pressure 7.20", "ideal gas 6.48", "Impacts 12", "Maxwell-Boltzmann"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn the_status_line_names_the_scene_and_its_figures() {
    let mut user = User::opening(&format!("about = 'Nothing happens.'{STILL}"));
    for _ in 0..60 {
        user.wait(0.01);
        user.playground.count_frame(true);
    }
    let text = user.reads();
    for part in ["Nothing happens.", "Still", "1 ball ", " ms/step", "100 fps", "? keys"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn the_question_mark_lists_every_key_in_as_many_pages_as_it_takes() {
    for (columns, rows, pages) in [(160.0, 40.0, 1), (80.0, 24.0, 2), (40.0, 15.0, 6)] {
        let mut user = User::opening(STILL);
        user.playground.input(screen(8.0 * columns, 16.0 * rows));
        let text: String = (0..pages).map(|_| (user.types("?"), user.reads()).1).collect();
        for (_, action) in keys::list(Frontend::Terminal).into_iter().flat_map(|it| it.1) {
            assert!(text.contains(action), "{action} on {columns} columns");
        }
        user.types("?");
        assert_eq!(user.picture().layers.len(), 2);
    }
}

#[test]
fn an_empty_file_is_pointed_out() {
    assert!(User::opening("").reads().contains("the scene is empty"));
    assert!(!User::opening(STILL).reads().contains("the scene is empty"));
}

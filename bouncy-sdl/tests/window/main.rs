//! The viewer in a real window, under Xvfb.
#![cfg(target_os = "linux")]

mod display;
mod tasks;

use std::f64::consts::PI;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use display::{HEIGHT, Rgb, Shot, VIEWER, WIDTH, Window, eventually};

const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const BOX: Rgb = [0, 0, 1];
const PANEL: Rgb = [24, 28, 40];

/// A large red ball and a small blue one at rest; a click adds a green one.
const STILL: &str = r##"
title = "Still"
world = { size = [400, 400], gravity = [0, 0], background = "#000001" }
click = { color = "lime", radius = 10, speed = 0 }
ball = [
    { position = [200, 200], radius = 100, color = "red" },
    { position = [350, 50], radius = 12, color = "blue" },
]
"##;

fn still() -> (Window, Shot) {
    let window = Window::open(&["scene.toml"], STILL);
    let shot =
        window.wait_for_still("the scene", |shot| shot.count(RED) > 0 && shot.count(BLUE) > 0);
    (window, shot)
}

fn middle(shot: &Shot, color: Rgb) -> Option<(usize, usize)> {
    shot.extent(color).map(|[left, top, width, height]| (left + width / 2, top + height / 2))
}

/// The panels alone cover far less.
fn shows_the_keys(shot: &Shot) -> bool {
    shot.count(PANEL) > WIDTH * HEIGHT / 2
}

fn is_near(shot: &Shot, color: Rgb, (x, y): (usize, usize)) -> bool {
    middle(shot, color).is_some_and(|at| at.0.abs_diff(x) <= 2 && at.1.abs_diff(y) <= 2)
}

#[test]
fn balls_are_round_in_their_place_with_their_true_area_and_a_smooth_rim() {
    let (_window, shot) = still();
    let [left, top, side, height] = shot.extent(BOX).unwrap();
    assert!(side.abs_diff(height) <= 1 && side > 560);
    let scale = side as f64 / 400.0;
    for (color, channel, x, y, radius) in
        [(RED, 0, 200.0, 200.0, 100.0), (BLUE, 2, 350.0, 50.0, 12.0)]
    {
        assert!(is_near(&shot, color, (left + (x * scale) as usize, top + (y * scale) as usize)));
        let [left, top, width, height] = shot.extent(color).unwrap();
        assert!(width.abs_diff(height) <= 1);
        let around = (top - 3..top + height + 3)
            .flat_map(|y| (left - 3..left + width + 3).map(move |x| (x, y)));
        let levels: Vec<_> = around.map(|(x, y)| shot.at(x, y)[channel]).collect();
        let area = levels.iter().map(|&level| f64::from(level) / 255.0).sum::<f64>();
        assert!((area / (PI * (radius * scale).powi(2)) - 1.0).abs() < 0.015, "{area}");
        assert!(levels.iter().filter(|level| (40..215).contains(*level)).count() > width);
    }
}

#[test]
fn a_bowl_is_half_a_ring_of_its_true_area() {
    let scene = "world = { size = [400, 400], background = '#000001' }
        arc = [{ center = [200, 200], radius = 150, angles = [0, 180], thickness = 20, color = 'red' }]";
    let window = Window::open(&["scene.toml"], scene);
    let shot = window.wait_for_still("the bowl", |shot| shot.count(RED) > 0);
    let scale = shot.extent(BOX).unwrap()[2] as f64 / 400.0;
    let [left, top, width, height] = shot.extent(RED).unwrap();
    assert!(
        (width as f64 - 320.0 * scale).abs() < 3.0 && (height as f64 - 170.0 * scale).abs() < 3.0
    );
    assert_eq!(shot.at(left + width / 2, top + height - 5), RED);
    let around =
        (top - 3..top + height + 3).flat_map(|y| (left - 3..left + width + 3).map(move |x| (x, y)));
    let area: f64 = around.map(|(x, y)| f64::from(shot.at(x, y)[0]) / 255.0).sum();
    assert!((area / (PI * (150.0 * 20.0 + 100.0) * scale * scale) - 1.0).abs() < 0.015, "{area}");
}

#[test]
fn the_mouse_adds_drags_and_removes_a_ball_where_it_points() {
    let (window, _) = still();
    window.xdotool("key space mousemove 200 600 click 1");
    window.wait_for("a new ball", |shot| is_near(shot, GREEN, (200, 600)));
    window.xdotool("mousedown 1 mousemove 680 620 mouseup 1");
    window.wait_for("it moved", |shot| is_near(shot, GREEN, (680, 620)));
    window.xdotool("click 3");
    window.wait_for("it gone", |shot| shot.count(GREEN) == 0 && shot.count(RED) > 0);
}

#[test]
fn the_picture_is_fitted_to_a_resized_window() {
    let (window, _) = still();
    window.xdotool("key space windowsize WINDOW 300 600");
    let is_fitted =
        |shot: &Shot| middle(shot, RED).is_some_and(|(x, y)| x.abs_diff(150) <= 2 && y < 250);
    let shot = window.wait_for_still("a smaller picture", is_fitted);
    let [.., width, height] = shot.extent(RED).unwrap();
    assert!(width.abs_diff(height) <= 1 && (130..150).contains(&width), "{width} by {height}");
}

#[test]
fn keys_remove_restart_show_help_and_change_scene() {
    let (window, first) = still();
    assert_eq!(window.xdotool("getwindowname WINDOW"), "Still - bouncy");
    window.xdotool("mousemove 430 360 key x");
    window.wait_for("no red ball", |shot| shot.count(RED) == 0);
    window.xdotool("mousemove 70 70 key r key r");
    window.wait_for("the start", |shot| shot.count(RED) == first.count(RED));
    window.xdotool("key question");
    window.wait_for("the list of keys", shows_the_keys);
    window.xdotool("key Escape key Tab");
    eventually("another title", || {
        (!window.xdotool("getwindowname WINDOW").contains("Still")).then_some(())
    });
}

#[test]
fn space_stops_the_ball_and_the_program_then_sleeps() {
    let window = Window::open(&["wrap-around", "--paused"], "");
    let start = window
        .wait_for_still("the blue ball", |shot| shot.count(BLUE) > 0 && shot.count([204; 3]) > 0);
    window.xdotool("key space");
    window.wait_for("it moving", |shot| shot.extent(BLUE) != start.extent(BLUE));
    // The list of keys shows that the pause has been taken in.
    window.xdotool("key space key question");
    let paused = window.wait_for_still("the keys", shows_the_keys);
    let (before, since) = (window.sleeps(), Instant::now());
    thread::sleep(Duration::from_secs(1));
    assert!(window.shot() == paused);
    // A running window sleeps at least sixty times a second.
    assert!(f64::from(window.sleeps() - before) < 40.0 * since.elapsed().as_secs_f64());
}

#[test]
fn a_flipper_is_up_for_as_long_as_its_key_is_down() {
    let scene = "[[segment]]\nfrom = [300, 300]\nto = [500, 300]\nradius = 5\ncolor = 'red'
        flipper = { key = 'left', swing = 90 }";
    let window = Window::open(&["scene.toml"], scene);
    let is_upright = |shot: &Shot| shot.extent(RED).map(|[.., width, height]| height > 9 * width);
    window.wait_for("it level", |shot| is_upright(shot) == Some(false));
    window.xdotool("keydown z sleep 1");
    window.wait_for_still("it up", |shot| is_upright(shot) == Some(true));
    window.xdotool("keyup z");
    window.wait_for("it down", |shot| is_upright(shot) == Some(false));
}

#[test]
fn a_held_ctrl_s_saves_once() {
    let (window, _) = still();
    window.xdotool("keydown ctrl+s sleep 1.5 keyup ctrl+s key question");
    window.wait_for("the keys", shows_the_keys);
    assert_eq!(window.saves(), 1);
}

#[test]
fn super_keys_are_left_to_the_desktop_and_caps_lock_changes_nothing() {
    let (window, _) = still();
    window.xdotool("key super+c key super+q key Caps_Lock mousemove 430 360 key x");
    window.wait_for("no red ball", |shot| shot.count(RED) == 0 && shot.count(BLUE) > 0);
}

#[test]
fn the_software_renderer_gives_segments_round_ends_whichever_way_they_run() {
    let scene = "segment = [
        { from = [100, 60], to = [100, 250], radius = 30, color = 'red' },
        { from = [200, 200], to = [200, 100], radius = 30, color = 'lime' },
        { from = [400, 100], to = [300, 100], radius = 30, color = 'blue' },
    ]";
    let window = Window::open_with(&["scene.toml"], scene, &[("SDL_RENDER_DRIVER", "software")]);
    let shot = window.wait_for_still("the segments", |shot| shot.count(BLUE) > 0);
    for color in [RED, GREEN, BLUE] {
        let [left, top, width, height] = shot.extent(color).unwrap();
        let (right, bottom) = (left + width - 5, top + height - 5);
        for (x, y) in [(left + 4, top + 4), (right, top + 4), (left + 4, bottom), (right, bottom)] {
            assert_ne!(shot.at(x, y), color);
        }
        assert!((top + 2..bottom).all(|y| shot.at(left + width / 2, y) == color));
        assert!((left + 2..right).all(|x| shot.at(x, top + height / 2) == color));
    }
}

#[test]
fn the_compositor_is_bypassed_only_if_the_user_asks() {
    let asks = [("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "1")];
    for (env, bypasses) in [(&[][..], false), (&asks, true)] {
        let window = Window::open_with(&["scene.toml"], STILL, env);
        let properties = window.properties();
        assert_eq!(properties.contains("_NET_WM_BYPASS_COMPOSITOR"), bypasses, "{properties}");
    }
}

#[test]
fn q_and_escape_quit() {
    for key in ["q", "Escape"] {
        let (mut window, _) = still();
        window.xdotool(&format!("key {key}"));
        assert!(window.exit_status().success());
    }
}

#[test]
fn without_a_display_it_says_so_and_names_the_other_viewer() {
    let output = Command::new(VIEWER).env_clear().output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(message.contains("no display") && message.contains("bouncy-term"), "{message}");
}

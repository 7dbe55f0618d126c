//! Time, scenes and files.

use bouncy_core::SeededRng;

use super::super::keys::all_keys;
use super::*;
use crate::{BUILT_IN, Scene, Simulation};

fn drifting() -> User {
    User::opening(&format!("{STILL}velocity = [6, 0]"))
}

#[test]
fn a_ball_is_drawn_moving_evenly_between_steps() {
    let mut user = drifting();
    user.wait(0.1);
    let per_frame = 0.06 * user.playground.view.camera.scale();
    for _ in 0..20 {
        let before = user.red_disc().0;
        user.wait(0.01);
        assert_near(user.red_disc().0 - before, per_frame, 0.0, 0.002);
    }
}

#[test]
fn pause_single_step_slow_motion_and_restart_govern_the_steps() {
    let mut user = drifting();
    for (keys, steps) in [(" ", 0), ("..", 2), (" ", 62), ("<<", 77), ("r", 15)] {
        user.types(keys);
        user.wait(1.01);
        assert!(user.playground.simulation().steps().abs_diff(steps) <= steps / 50, "{keys:?}");
    }
}

#[test]
fn a_paused_playground_paints_nothing_until_there_is_input() {
    let (mut user, mut picture) = (drifting(), Picture::default());
    user.types(" ");
    assert!(user.playground.paint(&mut picture));
    user.wait(1.0);
    user.point_at(10.0, 10.0);
    assert!(user.playground.is_idle() && !user.playground.paint(&mut picture));
    user.types("v");
    assert!(user.playground.paint(&mut picture));
}

#[test]
fn after_a_rewind_the_same_future_comes_again() {
    let mut user = User::opening("[[spawn]]\ncount = 30");
    let hash = |user: &User| user.playground.simulation().world().state_hash();
    user.types(&".".repeat(100));
    let future = hash(&user);
    user.types(",,,");
    assert_eq!(user.playground.simulation().steps(), 60);
    user.types(&".".repeat(40));
    assert_eq!(hash(&user), future);
    user.types(&",".repeat(20));
    assert!(user.playground.simulation().steps() == 0 && user.reads().contains("no going further"));
}

#[test]
fn a_ball_that_was_in_hand_falls_after_a_rewind() {
    let mut user = User::opening(&STILL.replace("gravity = [0, 0]", "gravity = [0, 100]"));
    user.press_at(Button::Left, 200.0, 200.0);
    user.wait(1.0);
    user.types(", ");
    user.wait(1.0);
    assert_near(user.balls()[0].position, 200.0, 250.0, 3.0);
}

#[test]
fn saving_keeps_the_present_state_and_never_overwrites() {
    let mut user = drifting();
    fs::write(user.folder.path().join("scene-1.toml"), "mine").unwrap();
    user.wait(1.0);
    user.press(Key::Ctrl('s'));
    assert!(user.reads().contains("scene-2.toml"));
    let read = |name| fs::read_to_string(user.folder.path().join(name)).unwrap();
    let saved = Simulation::new(&Scene::parse(&read("scene-2.toml")).unwrap()).unwrap();
    assert_eq!(saved.world().iter().next().unwrap().1.position, user.balls()[0].position);
    assert_eq!(read("scene-1.toml"), "mine");

    user.playground.folder.push("missing");
    user.press(Key::Ctrl('s'));
    assert!(user.reads().contains("not saved"));
}

#[test]
fn a_broken_edit_shows_its_error_over_the_running_scene_and_a_good_one_loads() {
    let mut user = drifting();
    let path = user.folder.path().join("scene.toml");
    fs::write(&path, format!("{STILL}radios = 3")).unwrap();
    user.wait(1.0);
    assert!(user.reads().contains("radios") && user.balls()[0].position.x > 205.0);
    fs::write(&path, STILL.replace("20\n", "7\n")).unwrap();
    user.wait(1.0);
    assert!(!user.reads().contains("radios") && user.balls()[0].radius == 7.0);
}

#[test]
fn tab_goes_through_the_file_and_every_built_in_scene() {
    let mut user = User::opening(STILL);
    for built_in in &BUILT_IN {
        user.press(Key::Tab);
        assert_eq!(user.playground.name, built_in.name);
    }
    user.press(Key::Tab);
    assert_eq!(user.playground.title(), "Still");
    user.press(Key::BackTab);
    assert_eq!(user.playground.name, BUILT_IN[BUILT_IN.len() - 1].name);
}

#[test]
fn a_following_box_takes_the_screens_shape_and_then_keeps_its_scale() {
    let mut user =
        User::opening(&STILL.replace("gravity = [0, 0]", "gravity = [0, 0], fit = 'follow'"));
    // The walls take 16 pixels each way, and the status 32 of the height.
    assert_near(user.playground.simulation().size(), 560.0, 400.0, 0.01);
    let radius = user.red_disc().1;
    user.playground.input(screen(16.0 + 140.0, 48.0 + 280.0));
    assert_near(user.playground.simulation().size(), 100.0, 200.0, 0.01);
    assert_near(user.balls()[0].position, 80.0, 180.0, 0.01);
    assert!((user.red_disc().1 - radius).abs() < 1e-3);
}

#[test]
fn any_input_on_any_screen_gives_a_finite_picture() {
    let leaves = |key: &Key| matches!(key, Key::Tab | Key::BackTab | Key::Ctrl(_));
    let keys: Vec<_> = all_keys().filter(|key| !leaves(key)).collect();
    let mut rng = SeededRng::new(5);
    for scene in ["", "[[spawn]]\ncount = 12", "world.fit = 'follow'\n[[spawn]]\ncount = 12"] {
        let mut user = User::opening(scene);
        for _ in 0..1500 {
            let (x, y) = (rng.uniform(0.0, 1.0), rng.uniform(0.0, 1.0));
            user.playground.input(match rng.uniform(0.0, 20.0) as u8 {
                0 => screen(x.powi(3) * 900.0, y.powi(3) * 700.0),
                1 => {
                    Input::Press([Button::Left, Button::Middle, Button::Right][(3.0 * x) as usize])
                }
                2 => Input::Release,
                3 => Input::Scroll(20.0 * (x - y)),
                4..8 => Input::Point(vec2(1000.0 * x - 100.0, 800.0 * y - 100.0)),
                _ => Input::Key(keys[(x * keys.len() as f32) as usize]),
            });
            user.wait(0.02);
            for shape in user.picture().layers.iter().flat_map(|layer| &layer.shapes) {
                let sum = match *shape {
                    Shape::Rect { area, .. } => area.min + area.max,
                    Shape::Disc { center, radius, .. } => center * radius,
                    Shape::Line { from, to, radius, .. } => (from + to) * radius,
                    Shape::Arc { curve, radius, .. } => curve.at(0.5).0 * radius,
                };
                assert!((sum.x + sum.y).is_finite(), "{shape:?}");
            }
        }
    }
}

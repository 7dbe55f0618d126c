//! Undo, redo and the timeline.

use super::*;

const BUSY: &str = "
world = { size = [400, 400], gravity = [0, 100] }
click = { radius = 5 }
ball = [{ position = [200, 200], radius = 20 }, { position = [300, 200], radius = 10 }]
peg = [{ position = [100, 300], radius = 20 }]
";

#[test]
fn every_kind_of_edit_is_undone_in_one_and_redone_to_the_bit() {
    let edits: [&dyn Fn(&mut User); 21] = [
        &|user| user.click(50.0, 50.0),
        &|user| user.drag([200.0, 200.0], [150.0, 100.0]),
        &|user| user.drag([100.0, 300.0], [150.0, 350.0]),
        &|user| user.set("gravity", "9.81").unwrap(),
        &|user| user.set("left", "periodic").unwrap(),
        &|user| user.set("friction", "0.25").unwrap(),
        &|user| user.press(Key::Left),
        &|user| user.types("G"),
        &|user| user.types("b"),
        &|user| user.types("]"),
        &|user| user.types("c"),
        &|user| user.types("i"),
        &|user| (user.types("2"), user.drag([20.0, 20.0], [90.0, 60.0])).1,
        &|user| (user.types("3"), user.drag([20.0, 20.0], [300.0, 20.0])).1,
        &|user| (user.types("4"), user.drag([150.0, 200.0], [350.0, 200.0])).1,
        &|user| (user.types("7"), user.drag([20.0, 20.0], [90.0, 20.0])).1,
        &|user| (user.types("8"), user.drag([200.0, 200.0], [300.0, 200.0])).1,
        &|user| (user.types("9"), user.click(50.0, 50.0)).1,
        &|user| (user.click(200.0, 200.0), user.set("mass", "2").unwrap()).1,
        &|user| (user.click(100.0, 300.0), user.press(Key::Delete)).1,
        &|user| (user.point_at(300.0, 200.0), user.types("x")).1,
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let mut user = User::in_window(BUSY);
        let before = user.scene();
        edit(&mut user);
        let after = user.scene();
        assert!(after != before && !user.playground.is_saved(), "{number}");
        user.types("u");
        assert!(user.scene() == before && user.playground.is_saved(), "{number}");
        assert_eq!(user.playground.next_changes()[0], None, "{number}");
        user.types("U");
        assert_eq!(user.scene(), after, "{number}");
    }
}

#[test]
fn the_usual_chords_work_in_a_window_and_a_new_edit_ends_the_redo() {
    let mut user = User::in_window(STILL);
    user.click(50.0, 50.0);
    user.click(90.0, 50.0);
    for (letter, count) in [('z', 2), ('z', 1), ('z', 1), ('y', 2), ('Z', 3), ('z', 2)] {
        user.press(Key::Ctrl(letter));
        assert_eq!(user.balls().len(), count);
    }
    user.types("cU");
    assert_eq!(user.balls().len(), 2);
}

#[test]
fn a_throw_is_undone_to_where_the_ball_was_but_is_no_work_to_save() {
    let mut user = User::opening(STILL);
    user.press_at(Button::Left, 200.0, 200.0);
    user.point_at(300.0, 200.0);
    user.wait(0.5);
    user.release();
    assert!(user.balls()[0].position.x > 290.0 && user.playground.is_saved());
    user.types("u");
    user.wait(0.5);
    assert_near(user.balls()[0].position, 200.0, 200.0, 0.0);
}

#[test]
fn the_timeline_goes_back_and_forth_to_the_very_steps_that_were_taken() {
    let mut user = User::in_window(BUSY);
    let moments: Vec<_> = (0..120).map(|_| (user.steps(1), user.balls()).1).collect();
    // Each is at most a step from a kept copy, so a busy machine has time to replay it.
    for step in [46, 16, 91, 120] {
        user.playground.seek(step as f64 / 60.0);
        assert_eq!(user.balls(), moments[step - 1], "{step}");
        let [first, last] = user.playground.timeline();
        assert!(first == 0.0 && (last - 2.0).abs() < 1e-6);
    }
}

#[test]
fn a_rewind_past_an_edit_can_be_undone() {
    let mut user = User::in_window(BUSY);
    user.steps(60);
    user.click(50.0, 50.0);
    user.steps(60);
    let present = user.scene();
    user.playground.seek(0.25);
    user.playground.end_stroke();
    user.steps(5);
    assert_eq!(user.balls().len(), 2);
    user.types("u");
    assert_eq!(user.scene(), present);
}

//! Work that has not been saved is lost only at the user's word.

use bouncy_app::Scene;
use bouncy_core::{Shape, vec2};
use rustix::process::Signal;

use crate::STILL;
use crate::pty::Terminal;

const QUESTION: &str = "Your changes to scene are not saved.";

/// The still ball, with a level segment drawn above it.
fn with_a_drawing() -> Terminal {
    let mut terminal = Terminal::showing(STILL);
    terminal.send("2");
    terminal.drag((30, 3), (49, 3));
    terminal.wait_for_text("Still*");
    terminal
}

fn asked_before_quitting() -> Terminal {
    let mut terminal = with_a_drawing();
    terminal.send("q");
    terminal.wait_for_text(QUESTION);
    terminal
}

fn assert_has_the_drawing(scene: &Scene) {
    assert_eq!((scene.balls.len(), scene.obstacles.len()), (1, 1));
    let Shape::Segment { from, to, .. } = scene.obstacles[0].obstacle.shape else {
        panic!("{:?}", scene.obstacles);
    };
    // The box's 400 units take 42 columns, whose middle is between the segment's ends. Its top is
    // half a row down.
    let (half, y) = (9.5 * 400.0 / 42.0, 3.0 * 400.0 / 21.0);
    let misses = [from - vec2(200.0 - half, y), to - vec2(200.0 + half, y)];
    assert!(misses.iter().all(|miss| miss.length() < 1.0), "{from:?} to {to:?}");
}

#[test]
fn undo_brings_a_drawing_back_after_a_change_of_scene() {
    let mut terminal = with_a_drawing();
    terminal.send("\t");
    terminal.wait_for_text("undo (u) brings your changes back");
    assert!(terminal.screen().contents().contains("Ball pit"));
    terminal.send("u");
    terminal.wait_for_text("Still*");
    assert_has_the_drawing(&terminal.save("scene-1.toml"));
}

#[test]
fn each_quit_key_asks_and_any_other_key_then_stays() {
    let mut terminal = with_a_drawing();
    for key in ["q", "\x1b", "\x03"] {
        terminal.send(key);
        terminal.wait_for_text(QUESTION);
        // At any other time it would erase the ball.
        terminal.send("x");
        terminal.wait_for_no_text(QUESTION);
    }
    assert_eq!(terminal.files(), ["scene.toml"]);
    assert_has_the_drawing(&terminal.save("scene-1.toml"));
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(terminal.files(), ["scene-1.toml", "scene.toml"]);
}

#[test]
fn s_saves_beside_the_original_names_the_file_and_quits() {
    let mut terminal = asked_before_quitting();
    terminal.send("s");
    assert_eq!(terminal.finish(), 0);
    assert!(terminal.screen().contents().contains("bouncy-term: saved scene-1.toml"));
    assert_has_the_drawing(&terminal.scene("scene-1.toml"));
    assert_eq!(terminal.scene("scene.toml"), Scene::parse(STILL).unwrap());
}

#[test]
fn a_second_q_quits_and_writes_nothing() {
    let mut terminal = asked_before_quitting();
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(terminal.files(), ["scene.toml"]);
    assert_eq!(terminal.scene("scene.toml"), Scene::parse(STILL).unwrap());
}

#[test]
fn work_left_behind_in_another_scene_is_asked_about_and_saved() {
    let mut terminal = with_a_drawing();
    terminal.send("\tq");
    terminal.wait_for_text(QUESTION);
    terminal.send("s");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(terminal.files(), ["scene-1.toml", "scene.toml"]);
    assert_has_the_drawing(&terminal.scene("scene-1.toml"));
}

#[test]
fn an_ending_signal_saves_the_work_and_names_the_file() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut terminal = with_a_drawing();
        terminal.signal(signal);
        terminal.finish();
        assert!(terminal.screen().contents().contains("bouncy-term: saved scene-1.toml"));
        assert_has_the_drawing(&terminal.scene("scene-1.toml"));
    }
}

#[test]
fn closing_the_terminal_saves_the_work() {
    let mut terminal = with_a_drawing();
    // Closing the keyboard types a last Enter, which with the ruler changes nothing.
    terminal.send("L");
    terminal.wait_for_text("tool: ruler");
    terminal.hang_up();
    assert_has_the_drawing(&terminal.scene("scene-1.toml"));
}

#[test]
fn a_signal_writes_nothing_if_nothing_was_changed() {
    let mut terminal = Terminal::showing(STILL);
    terminal.signal(Signal::TERM);
    terminal.finish();
    assert_eq!(terminal.files(), ["scene.toml"]);
}

//! Whole tasks in the table of properties, judged by the scene that is saved afterwards.

use bouncy_app::Scene;
use bouncy_core::{Vec2, vec2};

use crate::STILL;
use crate::pty::Terminal;

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const ESC: &str = "\x1b";
const OPEN: &str = "Esc closes";
const TYPING: &str = "Esc cancels";

/// The name and the value in the row that is marked.
fn marked_row(terminal: &Terminal) -> Option<(String, String)> {
    let line = terminal.screen().rows(0, 80).find(|line| line.contains("> "))?;
    let row = line.split_once("> ")?.1.trim_end_matches(|it: char| !it.is_ascii_graphic());
    row.rsplit_once(' ').map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
}

fn wait_for_row(terminal: &mut Terminal, name: &str, value: &str) {
    let row = Some((name.to_owned(), value.to_owned()));
    terminal.wait_for(&format!("{name} at {value}"), |terminal| marked_row(terminal) == row);
}

/// Goes down to the next row of that name, and types a value.
fn set(terminal: &mut Terminal, name: &str, value: &str) {
    let marked_name = |terminal: &Terminal| marked_row(terminal).unwrap().0;
    for _ in 0..30 {
        let here = marked_name(terminal);
        if here == name {
            terminal.send(&format!("{value}\r"));
            return wait_for_row(terminal, name, value);
        }
        terminal.send(DOWN);
        terminal.wait_for("the next row", |terminal| marked_name(terminal) != here);
    }
    panic!("no row is named {name}");
}

/// The still ball's table, with its mass marked.
fn ball_of_mass_five() -> Terminal {
    let mut terminal = Terminal::showing(&format!("{STILL}mass = 5"));
    terminal.send("I\t");
    wait_for_row(&mut terminal, "mass", "5");
    terminal
}

fn mass(scene: &Scene) -> f32 {
    scene.balls[0].0.mass
}

fn assert_velocities(scene: &Scene, expected: [Vec2; 2]) {
    assert!(scene.balls.iter().map(|(ball, _)| ball.mass).eq([2.0, 1.0]));
    for ((ball, _), velocity) in scene.balls.iter().zip(expected) {
        assert!((ball.velocity - velocity).length() < 1e-5, "{ball:?}");
    }
}

#[test]
fn a_mass_of_two_at_speed_three_is_set_up_from_nothing_and_sends_a_mass_of_one_off_at_four() {
    let mut terminal = Terminal::showing(STILL);
    terminal.send("N");
    terminal.wait_for_text("New scene");
    terminal.send("I");
    terminal.wait_for_text(OPEN);
    set(&mut terminal, "gravity", "0");

    let heavy = [("mass", "2"), ("speed", "3"), ("restitution", "1"), ("x", "1"), ("y", "3")];
    let light = [("mass", "1"), ("speed", "0"), ("restitution", "1"), ("x", "3"), ("y", "3")];
    for (title, rows) in [("Ball 0", heavy), ("Ball 1", light)] {
        // The table turns to the ball that is added.
        terminal.click(0, 40, 5);
        terminal.wait_for_text(title);
        rows.into_iter().for_each(|(name, value)| set(&mut terminal, name, value));
    }

    // They meet at 0.5 s, and a wall is next at 1.69 s. Single steps stop between the two however
    // slow the machine is.
    terminal.send(&format!("K{}", ".".repeat(60)));
    terminal.wait_for_text("1.00 s");
    let words = terminal.screen().contents().split_whitespace().collect::<Vec<_>>().join(" ");
    for row in ["v of ball 0 3.00 1.00 ", "v of ball 1 0 4.00 ", "momentum 6.00 6.00 "] {
        assert!(words.contains(row), "{row}:\n{}", terminal.screen().contents());
    }
    // v₁ = (m₁ - m₂) u / (m₁ + m₂) and v₂ = 2 m₁ u / (m₁ + m₂).
    assert_velocities(&terminal.save("untitled-1.toml"), [vec2(1.0, 0.0), vec2(4.0, 0.0)]);

    terminal.send("r");
    terminal.wait_for_text("0.00 s");
    assert_velocities(&terminal.save("untitled-2.toml"), [vec2(3.0, 0.0), Vec2::ZERO]);
}

#[test]
fn a_refused_value_shows_its_range_and_changes_nothing() {
    let mut terminal = ball_of_mass_five();
    let before = terminal.save("scene-1.toml");
    terminal.send(&format!("{}-5\r", DOWN.repeat(4)));
    terminal.wait_for_text("give a number from 0 to");
    assert!(terminal.screen().contents().contains(" 1000 "));
    wait_for_row(&mut terminal, "restitution", "-5_");

    terminal.send(ESC);
    wait_for_row(&mut terminal, "restitution", "0.8");
    terminal.send("u");
    terminal.wait_for_text("there is nothing to undo");
    assert!(!terminal.screen().contents().contains("Still*"));
    assert_eq!(terminal.save("scene-2.toml"), before);
}

#[test]
fn a_long_refusal_is_shown_whole() {
    let mut terminal = ball_of_mass_five();
    terminal.send("1,5\r");
    for part in ["from 1e-20", "1e20", "no comma", TYPING] {
        terminal.wait_for_text(part);
    }
}

#[test]
fn undo_and_redo_go_through_the_values_one_at_a_time() {
    let mut terminal = ball_of_mass_five();
    set(&mut terminal, "mass", "7");
    set(&mut terminal, "mass", "9");
    for ((key, expected), file) in [("u", 7u8), ("u", 5), ("U", 7), ("U", 9)].into_iter().zip(1..) {
        terminal.send(key);
        wait_for_row(&mut terminal, "mass", &expected.to_string());
        assert_eq!(mass(&terminal.save(&format!("scene-{file}.toml"))), f32::from(expected));
    }
}

#[test]
fn a_click_picks_a_row_and_an_arrow_changes_it() {
    let mut terminal = Terminal::showing(STILL);
    terminal.send("I");
    terminal.wait_for_text(OPEN);
    let row = terminal.screen().rows(0, 80).position(|line| line.contains("collisions")).unwrap();
    terminal.click(0, 60, row as u16);
    wait_for_row(&mut terminal, "collisions", "on");
    terminal.send(RIGHT);
    let scene = terminal.save("scene-1.toml");
    assert!(!scene.settings.collisions && scene.balls.len() == 1);
}

#[test]
fn one_esc_cancels_the_entry_and_the_next_closes_the_table() {
    let mut terminal = ball_of_mass_five();
    terminal.send("-5\r");
    terminal.wait_for_text("give a number");
    terminal.send(ESC);
    terminal.wait_for_text(OPEN);
    terminal.send(ESC);
    terminal.wait_for_no_text("Tab: next");
    assert_eq!(mass(&terminal.save("scene-1.toml")), 5.0);
}

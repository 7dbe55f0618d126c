//! What the viewer shows, and what it sends to show it.

use std::fs;
use std::time::Duration;

use portable_pty::PtySize;
use vt100::Color;

use crate::pty::{BEGIN_FRAME, END_FRAME, Terminal, VIEWER, eventually, size};
use crate::{BUSY, STILL};

const RED: Color = Color::Rgb(255, 0, 0);

fn colored(terminal: &Terminal, color: Color) -> Vec<(u16, u16)> {
    terminal.cells(|cell| cell.fgcolor() == color || cell.bgcolor() == color)
}

/// The columns and rows that the red ball spans.
fn red_extent(terminal: &Terminal) -> (f32, f32) {
    let (columns, rows): (Vec<_>, Vec<_>) = colored(terminal, RED).into_iter().unzip();
    let span = |all: &[u16]| all.iter().max().map_or(0, |max| max - all.iter().min().unwrap() + 1);
    (span(&columns).into(), span(&rows).into())
}

fn still(arguments: &[&str], size: PtySize, env: &[(&str, &str)]) -> Terminal {
    let mut terminal =
        Terminal::start(VIEWER, &[&["scene.toml"], arguments].concat(), STILL, size, env);
    terminal.wait_for_text("? keys");
    terminal
}

#[test]
fn a_ball_is_round_at_the_cell_aspect_that_the_terminal_reports() {
    for (width, height, aspect) in [(0, 0, 2.0), (10, 15, 1.5), (6, 18, 3.0)] {
        let size =
            PtySize { cols: 200, rows: 60, pixel_width: 200 * width, pixel_height: 60 * height };
        let (columns, rows) = red_extent(&still(&[], size, &[]));
        assert!(rows > 25.0 && (columns / aspect - rows).abs() < 1.6, "{columns} by {rows}");
    }
}

#[test]
fn a_speck_in_each_corner_shows_wherever_the_walls_fall_among_the_dots() {
    for height in 100..106 {
        let corners =
            [(0.1, 0.1), (399.9, 0.1), (0.1, -0.1), (399.9, -0.1)].map(|(x, y): (_, f32)| {
                let y = y.rem_euclid(height as f32);
                format!("[[ball]]\nposition = [{x}, {y}]\nradius = 0.1\ncolor = 'red'\n")
            });
        let world = format!("world = {{ size = [400, {height}], gravity = [0, 0] }}\n");
        let terminal = Terminal::showing(&(world + &corners.concat()));
        assert_eq!(colored(&terminal, RED).len(), 4, "in a box {height} high");
    }
}

#[test]
fn a_key_swings_a_flipper_which_falls_back_by_itself() {
    let mut terminal = Terminal::showing(
        "[[segment]]\nfrom = [200, 300]\nto = [600, 300]\ncolor = 'red'
        flipper = { key = 'right', swing = 90 }",
    );
    assert_eq!(red_extent(&terminal).1, 1.0);
    terminal.send("/");
    terminal.wait_for("it up", |terminal| red_extent(terminal).1 > 5.0);
    terminal.wait_for("it down", |terminal| red_extent(terminal).1 <= 2.0);
}

#[test]
fn each_style_uses_its_own_characters_and_y_goes_to_the_next() {
    let is_in_style = |terminal: &Terminal, core: &str| terminal.screen().contents().contains(core);
    let styles =
        [("half-block", "██████", "⣿⣿⣿"), ("braille", "⣿⣿⣿", "@@@"), ("ascii", "@@@", "███")];
    for (style, core, next) in styles {
        let mut terminal = still(&["--style", style, "--show", "energy"], size(80, 24), &[]);
        assert!(is_in_style(&terminal, core), "{}", terminal.screen().contents());
        assert_eq!(terminal.received().is_ascii(), style == "ascii");
        terminal.send("y");
        terminal.wait_for_text(next);
    }
}

#[test]
fn true_colour_is_sent_only_when_offered() {
    let terminal = still(&[], size(80, 24), &[("COLORTERM", "")]);
    assert!(!terminal.received().contains("8;2;"));
    assert!(colored(&terminal, Color::Idx(196)).contains(&(40, 12)));
    assert!(colored(&still(&[], size(80, 24), &[]), RED).contains(&(40, 12)));
}

#[test]
fn no_color_shows_the_ball_on_a_blank_box() {
    let terminal = still(&[], size(80, 24), &[("NO_COLOR", "1")]);
    assert_eq!(terminal.cells(|cell| (cell.fgcolor(), cell.bgcolor()) != Default::default()), []);
    let ink = terminal.cells(|cell| cell.contents() == "⣿");
    assert!(ink.contains(&(40, 12)) && !ink.contains(&(24, 12)) && !ink.contains(&(40, 3)));
}

#[test]
fn a_click_adds_a_ball_there_and_a_right_click_removes_it() {
    let mut terminal =
        Terminal::showing(&format!("{STILL}[click]\ncolor = 'lime'\nradius = 9\nspeed = 0"));
    let green = |terminal: &Terminal| colored(terminal, Color::Rgb(0, 255, 0));
    terminal.click(0, 25, 5);
    terminal.wait_for_text("2 balls");
    assert!(green(&terminal).contains(&(25, 5)));
    terminal.click(2, 25, 5);
    terminal.wait_for_text("1 ball ");
    assert_eq!(green(&terminal), []);
}

#[test]
fn keys_pause_restart_change_scene_and_list_themselves() {
    let mut terminal = Terminal::showing(STILL);
    // The step keeps the erasing out of the set-up, which a restart would keep.
    for (keys, text) in
        [(" ", "paused"), (".x", "0 balls"), ("r", "1 ball "), ("?", "tilt gravity")]
    {
        terminal.send(keys);
        terminal.wait_for_text(text);
    }
    terminal.send("\t");
    terminal.wait_for("another scene", |terminal| !terminal.screen().contents().contains("Still"));
}

#[test]
fn a_key_release_is_ignored() {
    let mut terminal = Terminal::showing(STILL);
    terminal.send("\x1b[113;1:3u\x1b[32;1:1u\x1b[32;1:3u?");
    terminal.wait_for_text("tilt gravity");
    assert!(terminal.screen().contents().contains("paused"));
}

#[test]
fn the_picture_follows_the_size_down_to_one_cell_and_back() {
    let mut terminal = Terminal::showing(STILL);
    terminal.send("?etvmpn");
    terminal.wait_for_text("tilt gravity");
    for (columns, rows) in [(1, 1), (2, 1), (1, 30), (30, 2), (5, 5), (20, 12)] {
        let cleared = terminal.received().matches("\x1b[2J").count();
        terminal.resize(columns, rows);
        terminal.wait_for("a redraw", |now| now.received().matches("\x1b[2J").count() > cleared);
    }
    terminal.resize(200, 50);
    terminal.wait_for_text("tilt gravity");
    terminal.send("?");
    terminal.wait_for("a larger ball", |terminal| red_extent(terminal).0 > 40.0);
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn nothing_is_sent_while_paused() {
    let mut terminal = still(&["--paused"], size(80, 24), &[]);
    assert!(terminal.receive(Duration::from_millis(1500)).is_err());
}

#[test]
fn only_the_clock_is_sent_while_the_picture_is_still() {
    // The ball moves, but by far less than a dot.
    let mut terminal = Terminal::showing(&format!("{STILL}velocity = [0.0001, 0]"));
    let (before, start) = (terminal.received().len(), terminal.clock());
    terminal.wait_for("1.5 s more on the clock", |terminal| terminal.clock() >= start + 1.5);
    let mut blank = vt100::Parser::new(24, 80, 0);
    blank.process(&terminal.received().as_bytes()[before..]);
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let written: Vec<_> = cells
        .filter(|&(row, column)| blank.screen().cell(row, column).unwrap().has_contents())
        .collect();
    // The two digits in " Still  0.0 s".
    assert!(
        !written.is_empty() && written.iter().all(|at| [(23, 8), (23, 10)].contains(at)),
        "{written:?}"
    );
}

#[test]
fn only_changed_cells_are_sent_and_always_in_a_synchronized_update() {
    let mut terminal = Terminal::showing(STILL);
    let before = terminal.received().len();
    terminal.send(" ");
    terminal.wait_for_text("paused");
    // The clock may have ticked before the key came.
    for update in terminal.received()[before..].split_inclusive(END_FRAME) {
        assert!(update.starts_with(BEGIN_FRAME) && update.ends_with(END_FRAME));
        assert!(update.len() < 500 && !update.contains('█'), "{update:?}");
    }
}

#[test]
fn on_a_stalled_link_keys_still_act_and_frames_are_dropped() {
    let mut terminal = Terminal::start(VIEWER, &["scene.toml"], BUSY, size(200, 60), &[]);
    terminal.wait_for_text("? keys");
    let frames = |terminal: &Terminal| terminal.received().matches(BEGIN_FRAME).count();
    let before = frames(&terminal);
    // Nothing is read while sixty frames fall due.
    std::thread::sleep(Duration::from_secs(1));
    terminal.send(" \x13");
    eventually("the saved file", || terminal.folder.path().join("scene-1.toml").exists());
    terminal.wait_for_text("paused");
    assert!(frames(&terminal) - before < 10);
}

#[test]
fn control_characters_in_a_title_never_reach_the_terminal() {
    let hostile = r#"title = "A\u001b]0;x\u0007\u009b2JZ"
        about = "\u001b[5m""#;
    let received = Terminal::showing(hostile).received();
    assert!(!["\x1b]", "\x07", "\u{9b}", "\x1b[5m"].iter().any(|code| received.contains(code)));
}

#[test]
fn an_edited_file_reloads_and_a_broken_one_leaves_the_scene_on_screen() {
    let mut terminal = Terminal::showing(STILL);
    let file = terminal.folder.path().join("scene.toml");
    fs::write(&file, format!("{STILL}radios = 3")).unwrap();
    terminal.wait_for_text("radios");
    assert!(colored(&terminal, RED).contains(&(40, 12)));
    fs::write(&file, STILL.replace("red", "blue")).unwrap();
    terminal.wait_for("blue", |terminal| !colored(terminal, Color::Rgb(0, 0, 255)).is_empty());
    assert!(!terminal.screen().contents().contains("radios"));
}

#[test]
fn the_classics_and_the_default_scene_move() {
    let scenes = ["sticky-floor", "elastic-box", "wrap-around", "confetti", "reflection"];
    for arguments in scenes.iter().map(std::slice::from_ref).chain([&[][..]]) {
        let mut terminal = Terminal::start(VIEWER, arguments, "", size(80, 24), &[]);
        terminal.wait_for_text("? keys");
        let balls = |terminal: &Terminal| terminal.cells(|cell| "▀▄█".contains(cell.contents()));
        let first = balls(&terminal);
        terminal.wait_for("motion", |terminal| balls(terminal) != first);
    }
}

//! However the viewer ends or pauses, the shell gets its terminal back as it was.

use std::io::Read;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use portable_pty::native_pty_system;
use rustix::process::Signal;

use crate::pty::{Terminal, VIEWER, command, eventually, size};
use crate::{BUSY, STILL};

const LEAVE_SCREEN: &str = "\x1b[?1049l";

fn assert_restored(terminal: &Terminal, times: usize) {
    let received = terminal.received();
    assert_eq!(received.matches(LEAVE_SCREEN).count(), times);
    assert!(!received.rsplit(LEAVE_SCREEN).next().unwrap().contains("\x1b[?2026"));
    let screen = terminal.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!((screen.fgcolor(), screen.bgcolor()), Default::default());
}

#[test]
fn each_quit_key_restores_the_terminal_once() {
    for key in ["q", "\x1b", "\x03"] {
        let mut terminal = Terminal::showing(BUSY);
        assert!(terminal.screen().alternate_screen() && !terminal.is_cooked());
        terminal.send(key);
        assert_eq!(terminal.finish(), 0);
        assert_restored(&terminal, 1);
        assert!(terminal.is_cooked());
    }
}

#[test]
fn each_ending_signal_restores_the_terminal_once() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut terminal = Terminal::showing(BUSY);
        terminal.signal(signal);
        terminal.finish();
        assert_restored(&terminal, 1);
        assert!(terminal.is_cooked());
    }
}

#[test]
fn a_signal_that_the_parent_ignores_is_ignored() {
    let script = format!("trap '' INT; exec '{VIEWER}' scene.toml");
    let mut terminal = Terminal::start("sh", &["-c", &script], STILL, size(80, 24), &[]);
    terminal.wait_for_text("? keys");
    terminal.signal(Signal::INT);
    terminal.send("?");
    terminal.wait_for_text("single step");
}

#[test]
fn a_key_or_click_whose_escape_arrives_alone_does_not_quit() {
    let mut terminal = Terminal::showing(STILL);
    for (rest, reply) in [("[<2;40;11M", "0 balls"), ("[B", "gravity")] {
        terminal.send("\x1b");
        // Time for the viewer to read that byte by itself.
        thread::sleep(Duration::from_millis(30));
        terminal.send(rest);
        terminal.wait_for_text(reply);
    }
}

#[test]
fn a_dumb_terminal_is_sent_a_reason_and_no_escapes() {
    let mut terminal = Terminal::start(VIEWER, &[], "", size(80, 24), &[("TERM", "dumb")]);
    assert_eq!(terminal.finish(), 1);
    assert!(terminal.received().contains("TERM is dumb") && !terminal.received().contains('\x1b'));
}

/// Runs itself again inside the terminal, to panic there.
#[test]
fn a_panic_restores_the_terminal_once_and_shows_its_message() {
    if env::var_os("BOUNCY_TEST_PANIC").is_some() {
        let _session = bouncy_term::Session::start().unwrap();
        thread::spawn(|| panic!("a fault in a thread")).join().ok();
    }
    let (this, name) = (env::current_exe().unwrap(), thread::current().name().unwrap().to_owned());
    let env = [("BOUNCY_TEST_PANIC", "1"), ("RUST_BACKTRACE", "0")];
    let mut terminal =
        Terminal::start(this.to_str().unwrap(), &[&name, "--nocapture"], "", size(80, 24), &env);
    assert_eq!(terminal.finish(), 101);
    assert_restored(&terminal, 1);
    assert!(terminal.is_cooked());
    assert!(terminal.screen().contents().contains("a fault in a thread"));
}

#[test]
fn mouse_reports_on_their_way_do_not_reach_the_shell() {
    let script = format!("'{VIEWER}' scene.toml; echo ready; read line; echo \"got:$line.\"");
    let mut terminal = Terminal::start("sh", &["-c", &script], STILL, size(80, 24), &[]);
    terminal.wait_for_text("? keys");
    terminal.send(&format!("q{}", "\x1b[<35;10;10M".repeat(50)));
    terminal.wait_for_text("ready");
    terminal.send("typed\n");
    terminal.wait_for_text("got:typed.");
}

#[test]
fn ctrl_z_suspends_and_fg_resumes() {
    // Paused, so that the status line's figures stay as they are.
    let script =
        format!("set -m; '{VIEWER}' scene.toml --paused; echo in the shell; read line; fg");
    let mut terminal = Terminal::start("sh", &["-c", &script], STILL, size(80, 24), &[]);
    terminal.wait_for_text("? keys");
    let picture = terminal.screen().contents();
    terminal.send("\x1a");
    terminal.wait_for_text("in the shell");
    assert_restored(&terminal, 1);
    assert!(terminal.is_cooked());

    terminal.send("\n");
    terminal.wait_for("the same picture", |terminal| terminal.screen().contents() == picture);
    assert!(terminal.screen().alternate_screen() && !terminal.is_cooked());
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
    assert_restored(&terminal, 2);
}

#[test]
fn the_viewer_exits_when_its_terminal_goes_away_with_or_without_a_signal() {
    for sends_sighup in [true, false] {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut viewer = command(VIEWER, &["--paused"], &env::temp_dir());
        viewer.set_controlling_tty(sends_sighup);
        let mut child = pair.slave.spawn_command(viewer).unwrap();
        let mut output = pair.master.try_clone_reader().unwrap();
        output.read_exact(&mut [0; 500]).unwrap();
        drop((output, pair));
        eventually("the exit", || child.try_wait().unwrap().is_some());
    }
}

#[test]
fn piped_output_gets_a_pointer_to_the_headless_runner() {
    let output = Command::new(VIEWER).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("bouncy-run"));
}

#[test]
fn a_bad_scene_is_explained_before_the_terminal_is_touched() {
    let mut terminal =
        Terminal::start(VIEWER, &["scene.toml"], "[world]\ngravty = 1", size(80, 24), &[]);
    assert_eq!(terminal.finish(), 2);
    assert!(terminal.received().contains("gravty") && !terminal.received().contains("\x1b[?1049h"));
}

#[test]
fn scenes_are_listed_and_printed_without_a_terminal() {
    let printed = |arguments: &[&str]| {
        let output = Command::new(VIEWER).args(arguments).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(printed(&["--list"]).contains("wrap-around"));
    assert!(printed(&["--print-scene", "wrap-around"]).contains("[edges]"));
}

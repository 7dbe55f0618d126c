//! The list of keys.

use crate::STILL;
use crate::pty::Terminal;

const MORE: &str = "? for more";

/// The text of all its pages, without the status line.
fn pages(terminal: &mut Terminal) -> String {
    let page = |terminal: &Terminal| -> String {
        terminal.screen().rows(0, 80).take(22).map(|line| line + "\n").collect()
    };
    let (mut all, mut last) = (String::new(), page(terminal));
    while all.is_empty() || last.contains(MORE) {
        terminal.send("?");
        terminal.wait_for("the next page", |terminal| page(terminal) != last);
        last = page(terminal);
        all += &last;
    }
    all
}

#[test]
fn the_help_lists_a_terminals_keys_whole_and_none_that_only_the_window_has() {
    let help = pages(&mut Terminal::showing(STILL));
    for own in ["properties", "undo", "redo", "new scene", "suspend", "next style", "as CSV"] {
        assert!(help.contains(own), "{own} is missing:\n{help}");
    }
    for foreign in
        ["full screen", "F11", "open a file", "Ctrl-O", "under a name", "Ctrl-Y", "Ctrl-Shift"]
    {
        assert!(!help.contains(foreign), "{foreign} is there:\n{help}");
    }
    // It suspends here, and undoes only in the window.
    assert_eq!(help.matches("Ctrl-Z").count(), 1);
    assert!(!help.contains("..."), "a line is cut short:\n{help}");
}
